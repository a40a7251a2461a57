"""Worker processes, for work that holds the interpreter lock."""

import contextlib
import itertools
import logging
import multiprocessing
import os
import pickle
import signal
import statistics
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.context import SpawnProcess
from types import ModuleType
from typing import Any, NamedTuple, Self

from enhound.base import aliases
from enhound.base.errors import SCRATCH, WorkerLost
from enhound.base.messages import Message, messages_kept
from enhound.base.quotas import available_memory
from enhound.base.threads import Item, Result, keep_freed_memory

_LOADING = 1.0  # seconds that a process takes to load the libraries and kernels
WORTH_STARTING = 5 * _LOADING  # of work
_WORKER_MEMORY = 2 << 30  # with room for the idle workers of a run

_starting = threading.Lock()


class Reply(NamedTuple):
    """What a call logged, and what it returned or raised."""

    messages: list[Message]
    value: Any = None
    error: Exception | None = None

    def result(self) -> Any:
        if self.error:
            raise self.error
        return self.value


def can_start() -> bool:
    """Not from a worker of `multiprocessing.Pool`, which may have no children."""
    return not multiprocessing.current_process().daemon


class Workers:
    """Starts a process whenever none is idle. None outlives the block, nor this process."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._busy: dict[Any, tuple[_Worker, str, Any]] = {}  # by the pipe of its replies
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @property
    def busy(self) -> int:
        return len(self._busy)

    def submit(self, key: Any, title: str, function: Callable[..., Any], *arguments: Any) -> None:
        worker = self._idle.pop() if self._idle else self._cleanup.enter_context(_worker())
        try:
            worker.calls.send((aliases.in_use(), function, arguments))
        except BrokenPipeError:
            raise worker.lost(title) from None
        self._busy[worker.replies] = worker, title, key

    def next_reply(self) -> tuple[Any, Reply]:
        """Waits for a call to end, and gives its key too."""
        worker, title, key = self._busy.pop(wait(list(self._busy))[0])
        try:
            reply = worker.replies.recv_bytes()
        except (EOFError, OSError):
            return key, Reply([], error=worker.lost(title))
        self._idle.append(worker)
        return key, pickle.loads(reply)


def spread_map(
    function: Callable[[Item, int], Result], items: Sequence[Item], threads: int, title: str
) -> list[Result]:
    """`map`, which hands the rest to workers once that promises to save time.

    The function takes an item and the threads that it may use. It, the items and the results must
    pickle. Messages and errors come in the items' order.
    """
    results: list[Result] = []
    seconds: list[float] = []
    count = min(threads, available_memory() // _WORKER_MEMORY)
    for item in items:
        started = time.monotonic()
        results.append(function(item, threads))
        seconds.append(time.monotonic() - started - _LOADING * (not seconds))
        if count > 1 and (rest := items[len(results) :]):
            beside_one = max(statistics.median_low(seconds), 0) * (len(rest) - 1)
            if beside_one >= WORTH_STARTING and can_start():
                return [*results, *_by_workers(function, rest, count, title)]
    return results


def _by_workers(
    function: Callable[[Item, int], Result], items: Sequence[Item], count: int, title: str
) -> Iterator[Result]:
    waiting, replies = enumerate(items), dict[int, Reply]()
    with Workers() as workers:
        for place in range(len(items)):
            while place not in replies:
                for later, item in itertools.islice(waiting, count - workers.busy):
                    workers.submit(later, title, function, item, 1)
                replies.update([workers.next_reply()])
            for message in replies[place].messages:
                message.say()
            yield replies.pop(place).result()


class _Process(SpawnProcess):
    """A fresh interpreter, since a fork would inherit the locks of the caller's threads."""

    def start(self) -> None:
        with _starting:
            # Python would run the caller's script again in the worker, which needs nothing of it.
            main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            resource_tracker.ensure_running()  # its own start would lift the mask
            # Ctrl-C is for the parent alone. The worker inherits the mask.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)


class _Worker(NamedTuple):
    """It alone holds the far ends of its pipes, so they close if it dies, even within a reply."""

    process: _Process
    calls: Connection
    replies: Connection

    def lost(self, title: str) -> WorkerLost:
        self.process.join()
        if (code := self.process.exitcode or 0) == -signal.SIGKILL:
            return WorkerLost(
                f"{title} was killed, most likely for lack of memory. Give the job more, or fewer "
                "--threads. A run then goes on from its last finished step."
            )
        cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
        return WorkerLost(
            f"the process of {title} ended early ({cause}). With --threads 1, none is started."
        )


@contextlib.contextmanager
def _worker() -> Iterator[_Worker]:
    """It is killed wherever it stands, so its scratch files are ours to remove."""
    their_calls, calls = multiprocessing.Pipe(duplex=False)
    replies, their_replies = multiprocessing.Pipe(duplex=False)
    folder = tempfile.TemporaryDirectory(prefix=SCRATCH, ignore_cleanup_errors=True)
    with calls, replies, folder as scratch:
        given = their_calls, their_replies, scratch
        process = _Process(target=_serve, args=given)
        try:
            with their_calls, their_replies:
                process.start()
            yield _Worker(process, calls, replies)
        finally:
            if process.pid:
                process.kill()
                process.join()


def _serve(calls: Connection, replies: Connection, scratch: str) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    tempfile.tempdir = scratch
    keep_freed_memory()
    logging.getLogger("enhound").setLevel(logging.INFO)
    with contextlib.suppress(EOFError, BrokenPipeError):  # the parent is gone
        while True:
            replies.send_bytes(_call(*calls.recv()))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(names: dict[str, str], function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    with aliases.using(names), messages_kept() as messages:
        try:
            return pickle.dumps(Reply(messages, function(*arguments)))
        except Exception as error:
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            return pickle.dumps(Reply(messages, error=error))
