"""What holds for several samples is said once, with their names."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from enhound.base.messages import Message, warnings_so_far
from enhound.pipeline.tasks import Plan, Task
from enhound.report.methods import listed, whom

log = logging.getLogger(__name__)

_MOST_NAMES = 6  # beyond that, "all samples but" may be shorter
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")


def announcement(plan: Plan) -> list[str]:
    kinds: dict[str, dict[str, None]] = {}
    for each in plan.files:
        kinds.setdefault(each["sample"], {})[f"{each['mark']} ({each['kind']})"] = None
    given = [f"Files of {sample}: {', '.join(own)}" for sample, own in kinds.items()]
    skipped = [f"Skipped: {reason}" for reason in merged(plan.skipped, kinds)]
    return [*merged([*given, *plan.decisions], kinds), *skipped]


def merged(lines: Iterable[str], samples: Collection[str]) -> list[str]:
    """Lines that differ only in the sample before their first colon become one."""
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for line in lines:
        head = line.partition(": ")[0]
        starts = (word.start() for word in re.finditer(r"\S+", head))
        start = next((place for place in starts if head[place:] in samples), len(head))
        alike[head[:start], line[len(head) :]].append(head[start:])
    return [f"{before}{_named(who, samples)}{after}" for (before, after), who in alike.items()]


def _named(names: list[str], samples: Collection[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return listed(names)
    return whom(names, samples) or f"all {len(samples):,} samples"


class Voice:
    """Says the tasks' messages. All but a new warning wait for the last task of their step."""

    def __init__(self) -> None:
        self._warned: set[str] = set()  # outside any task, as by the planner
        self._samples: dict[str, None] = {}
        self._planned: Counter[tuple[str, str]] = Counter()  # tasks, by step and sample
        self._awaited: Counter[str] = Counter()  # tasks, by step
        self._held: dict[str, dict[Message, list[Task]]] = defaultdict(dict)  # by step
        self._first_warned: dict[str, str] = {}
        self._said: set[tuple[str, Message]] = set()

    def expect(self, plan: Plan, round: int) -> None:
        tasks = [task for task in plan.tasks if task.round == round]
        self._samples = dict.fromkeys(each["sample"] for each in plan.files)
        self._planned = Counter((task.step, task.sample) for task in tasks)
        self._awaited = Counter(task.step for task in tasks)
        self._warned = warnings_so_far()

    def hear(self, task: Task, messages: list[Message]) -> None:
        """A task has ended, with these messages."""
        new = (each for each in dict.fromkeys(messages) if each.text not in self._warned)
        parts = (part for each in new for part in self._to_hold(task, each))
        for part in dict.fromkeys(parts):
            self._held[task.step].setdefault(part, []).append(task)
        self._awaited[task.step] -= 1
        if not self._awaited[task.step]:
            self._say(task.step)

    def say_rest(self) -> None:
        """For steps whose last task never ran."""
        for step in list(self._held):
            self._say(step)

    def _to_hold(self, task: Task, message: Message) -> Iterator[Message]:
        """Sentence by sentence, so that advice comes once even if it follows a sample's numbers."""
        text = message.text.removeprefix(f"{task.sample}: ")
        if message.level < logging.WARNING:
            yield from (message._replace(text=each) for each in _SENTENCE_END.split(text))
        elif first := self._first_warned.get(text):
            yield Message(log.name, logging.INFO, f"the same warning as from {first}")
        else:
            self._first_warned[text] = task.title
            message._replace(text=f"{message.text} [{task.title}]").say()

    def _say(self, step: str) -> None:
        """A line for each set of tasks, with all that they have in common."""
        lines: dict[tuple[int, ...], Message] = {}
        for message, tasks in self._held.pop(step, {}).items():
            who, key = self._who(tasks), tuple(map(id, tasks))
            if (who, message) in self._said:  # by an earlier step
                continue
            self._said.add((who, message))
            if line := lines.get(key):
                lead = line.text if line.text.endswith(".") else f"{line.text};"
            else:
                lead = f"{step} {who}".strip() + ":"
            lines[key] = message._replace(text=f"{lead} {message.text}")
        for line in lines.values():
            line.say()

    def _who(self, tasks: list[Task]) -> str:
        """Their samples, with the marks unless they are all that the step had of a sample."""
        counts = Counter(task.sample for task in tasks)
        names = []
        for task in tasks:
            is_whole = counts[task.sample] == self._planned[task.step, task.sample]
            is_enough = task.sample and is_whole and len(tasks) > 1
            names.append(task.sample if is_enough else f"{task.sample} {task.mark}".strip())
        return _named(list(dict.fromkeys(names)), self._samples)
