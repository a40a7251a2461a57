"""What a run tells of its tasks: a line for each, and on a terminal a bar with the time left."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from enhound import steps
from enhound.base.messages import Silent, listening
from enhound.pipeline.tasks import Plan, Task

log = logging.getLogger(__name__)

_WEIGHTS = {"planning": 1, "low": 1, "medium": 2, "high": 6}  # by a step's `resources`
_CLEAR_LINE = "\r\033[K"
_LONG = 5  # seconds


class Progress(Silent):
    """As the log's first handler, it takes the bar out of each message's way."""

    def __init__(self) -> None:
        super().__init__()
        self._bar = click.progressbar(length=1, width=30, file=sys.stderr)
        self._has_bar = sys.stderr.isatty() and log.isEnabledFor(logging.INFO)
        self._started = self._tasks = 0

    @contextmanager
    def shown(self) -> Iterator[None]:
        try:
            with listening(self):
                yield
        finally:
            self._write("")

    def emit(self, record: logging.LogRecord) -> None:
        self._write("")

    def expect(self, plan: Plan, round: int) -> None:
        left = [task for task in plan.tasks if task.round >= round]
        self._tasks = self._started + len(left)
        self._bar.length = self._bar.pos + sum(map(_weight, left))

    def start(self, task: Task, *, is_done: bool) -> None:
        self._started += 1
        title = f"{task.title}: up to date" if is_done else task.title
        log.info("[%s/%s] %s", self._started, self._tasks, title)
        if is_done:  # it says nothing of the time left
            self._bar.length = (self._bar.length or 0) - _weight(task)

    def end(self, task: Task, seconds: float) -> None:
        if seconds > _LONG:
            log.info("%s took %.0f s", task.title, seconds)
        self._bar.make_step(_weight(task))

    def draw(self) -> None:
        line = self._bar.format_progress_line()
        self._write(f"{line} left" if self._bar.eta_known else line)

    def _write(self, line: str) -> None:
        if self._has_bar:
            click.echo(_CLEAR_LINE + line, nl=False, err=True)


def _weight(task: Task) -> int:
    return _WEIGHTS[steps.load(task.step).declared.resources]
