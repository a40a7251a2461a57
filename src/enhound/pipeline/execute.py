"""Carry out a plan on this machine, with its independent tasks side by side."""

import hashlib
import json
import logging
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from enhound import __version__
from enhound.base import aliases, workers
from enhound.base.errors import InputError
from enhound.base.messages import Message, messages_held
from enhound.base.options import INTERNAL
from enhound.base.quotas import available_memory
from enhound.formats.text.output import json_text, require_room, write_text
from enhound.pipeline.failed_rerun import remove_notice
from enhound.pipeline.job import Job, Outcome
from enhound.pipeline.planner import announce
from enhound.pipeline.progress import Progress
from enhound.pipeline.said_once import Voice
from enhound.pipeline.schedule import MEMORY, Dependencies, Grant, Schedule
from enhound.pipeline.sources import Sources
from enhound.pipeline.tasks import (
    OUTLINE,
    SIZES,
    Failures,
    File,
    Plan,
    Product,
    Task,
    is_failure,
    shown,
    with_files,
)
from enhound.pipeline.workspace import Workspace, files_in
from enhound.steps.order import LAST_ROUND, ROUNDS

log = logging.getLogger(__name__)

TIMES = f"{INTERNAL}/times.json"  # of the tasks that the last run performed
BYTES_PER_SECOND = 50e6  # of its inputs, for a step that has not been timed yet

Sums = dict[Product, str]


def execute(planner: Callable[[Failures], Plan], outdir: Path, threads: int) -> None:
    """Redo the tasks whose inputs, options or version changed, then publish all the results."""
    plan = planner({})
    announce(plan)
    _protect(plan, outdir)
    with Workspace.locked(outdir) as workspace:
        remove_notice(outdir)
        unmade = (size for file, size in plan.room.items() if not workspace.find(file).exists())
        require_room(sum(unmade), outdir)
        sources = Sources(workspace, plan.sources)
        write_text(plan.sizes, workspace.new(SIZES))
        with workers.Workers() as pool, (progress := Progress()).shown():
            execution = _Execution(workspace, sources, pool, progress, threads)
            for round in range(len(ROUNDS)):
                if round == LAST_ROUND:
                    sources.read(plan.sources, threads)
                    write_text(plan.outline_text(sources.checksums, shown), workspace.new(OUTLINE))
                if execution.go_through(plan, round):
                    plan = planner(execution.failures)
                    for warning in plan.warnings:
                        log.warning("%s", warning)
        sources.require_unchanged(plan.sources)
        write_text(json_text(execution.times), outdir / TIMES)
        made = [product for task in plan.tasks for product in task.products]
        workspace.publish([SIZES, OUTLINE, *made], plan.sources)


def _protect(plan: Plan, outdir: Path) -> None:
    targets = {(outdir / each.name).resolve() for task in plan.tasks for each in task.products}
    for source in plan.sources:
        if targets & {source.resolve(), *source.resolve().parents}:
            raise InputError("the run would replace this input. Choose another --outdir.", source)


class _Execution:
    """Tasks run in this process, one after the other, until workers promise to save time."""

    def __init__(
        self,
        workspace: Workspace,
        sources: Sources,
        pool: workers.Workers,
        progress: Progress,
        threads: int,
    ):
        self.workspace, self.sources, self.pool, self.progress = workspace, sources, pool, progress
        self.threads, self.memory = threads, available_memory()
        self.may_share = threads > 1 and self.memory >= 2 * MEMORY["medium"] and workers.can_start()
        self.is_sharing = False
        self.voice = Voice()
        self.failures: dict[str, Any] = {}
        self.times: list[dict[str, Any]] = []
        self._seconds: dict[str, list[float]] = defaultdict(list)  # by step

    def go_through(self, plan: Plan, round: int) -> bool:
        """Do a round's tasks, but for those that a failed one feeds. Tells if any had a failure."""
        before = len(self.failures)
        self.voice.expect(plan, round)
        try:
            self._do_tasks(plan, round)
        finally:
            self.voice.say_rest()
        return len(self.failures) > before

    def _do_tasks(self, plan: Plan, round: int) -> None:
        tasks = [task for task in plan.tasks if task.round == round]
        # Only a task that has run before can be up to date, and so must wait for checksums.
        earlier = (task for task in tasks if self.workspace.find(task.notes).exists())
        self.sources.read((file for task in earlier for file in _sources(task)), self.threads)
        self.progress.expect(plan, round)
        waiting, schedule = Dependencies(tasks), Schedule(self.threads, self.memory)
        while True:
            for place, task in waiting.released():
                if self._is_done(task):
                    self.progress.start(task, is_done=True)
                    self.voice.hear(task, [])
                    self._note(task, self._notes(task), waiting)
                else:
                    schedule.add(place, self._size(task), task)
            self.is_sharing = self.is_sharing or self._is_worth_sharing(schedule)
            if not (schedule.ready or schedule.running):
                return
            grant, read, outcome = self._next_to_end(schedule, plan)
            schedule.release(grant)
            self._note(grant.task, self._accept(grant, read, outcome), waiting)

    def _next_to_end(self, schedule: Schedule, plan: Plan) -> tuple[Grant, Sums, Outcome]:
        """Starts all that there is room for."""
        while grant := schedule.take(alone=not self.is_sharing):
            self.progress.start(grant.task, is_done=False)
            read, job = self._read_by(grant.task), self._job(grant, plan)
            if not self.is_sharing:
                self.progress.draw()
                return grant, read, self._perform_here(grant.task, job)
            self.pool.submit((grant, read), grant.task.title, job.perform)
        self.progress.draw()
        (ended, read), reply = self.pool.next_reply()
        self.voice.hear(ended.task, reply.messages)
        return ended, read, reply.result()

    def _perform_here(self, task: Task, job: Job) -> Outcome:
        messages: list[Message] = []
        try:
            with messages_held() as messages:
                return job.perform()
        finally:
            self.voice.hear(task, messages)

    def _is_done(self, task: Task) -> bool:
        if self.sources.unread(_sources(task)):
            return False
        return self.workspace.is_done(self._fingerprint(task, self._read_by(task)), task.products)

    def _read_by(self, task: Task) -> Sums:
        """The checksums of the products that it reads, once its other inputs prove unchanged."""
        self.sources.require_unchanged(_sources(task))
        ours = (file for file in task.inputs if isinstance(file, Product))
        return {each: self.workspace.checksum(self.workspace.find(each)) for each in ours}

    def _job(self, grant: Grant, plan: Plan) -> Job:
        task, workspace = grant.task, self.workspace
        made = [workspace.new(product) for product in task.products]
        values = with_files(task.arguments, workspace.find)
        values |= {name: workspace.new(product) for name, product in task.outputs.items()}
        values |= {"threads": grant.threads, "notes": workspace.new(task.notes)}
        ours = (file for file in task.inputs if isinstance(file, Product))
        names = {str(workspace.find(f)): aliases.renamed(plan.name_of(f, _as_typed)) for f in ours}
        return Job(task.step, values, names, [*self.sources.unread(_sources(task)), *made])

    def _accept(self, grant: Grant, read: Sums, outcome: Outcome) -> dict[str, Any]:
        """Gives its notes. Bad data in a sample's task is noted; any other failure raises."""
        task = grant.task
        self.workspace.learn(outcome.checksums)
        self.sources.require_unchanged(_sources(task))
        if outcome.error and not task.sample:
            raise InputError(outcome.error)
        if outcome.error:
            return {"error": outcome.error}
        self.workspace.mark_done(self._fingerprint(task, read), task.products)
        self.progress.end(task, outcome.seconds)
        self._seconds[task.step].append(outcome.seconds)
        self.times.append(
            {"task": task.title, "round": task.round, "threads": grant.threads}
            | {"seconds": outcome.seconds, "cpu_seconds": outcome.cpu_seconds}
            | {"reads": [each.name for each in read], "makes": [e.name for e in task.products]}
        )
        return self._notes(task)

    def _note(self, task: Task, notes: dict[str, Any], waiting: Dependencies) -> None:
        if is_failure(notes):
            self.failures[task.notes.name] = notes
        if "error" not in notes:
            waiting.made(task)

    def _is_worth_sharing(self, schedule: Schedule) -> bool:
        """Whether enough is ready beside the longest task."""
        if not self.may_share:
            return False
        seconds = [self._expected_seconds(task, size) for _, size, task in schedule.ready]
        return sum(seconds) - max(seconds, default=0) >= workers.WORTH_STARTING

    def _expected_seconds(self, task: Task, size: int) -> float:
        timed = self._seconds[task.step][1:]  # a step's first call also loads its libraries
        return timed[-1] if timed else size / BYTES_PER_SECOND

    def _size(self, task: Task) -> int:
        paths = map(self.workspace.find, task.inputs)
        return sum(file.stat().st_size for path in paths for file in files_in(path))

    def _notes(self, task: Task) -> dict[str, Any]:
        return dict(json.loads(self.workspace.find(task.notes).read_bytes()))

    def _fingerprint(self, task: Task, read: Sums) -> str:
        arguments = with_files(
            task.arguments,
            lambda file: read[file] if isinstance(file, Product) else self.sources.checksums[file],
        )
        identity = (__version__, task.step, arguments, task.outputs)
        return hashlib.sha256(repr(identity).encode()).hexdigest()


def _sources(task: Task) -> list[Path]:
    return [file for file in task.inputs if isinstance(file, Path)]


def _as_typed(file: File) -> str:
    return file.name if isinstance(file, Product) else str(file)
