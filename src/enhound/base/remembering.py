"""What one step of a run parsed, kept in a scratch folder for the others, in any process."""

import contextlib
import functools
import hashlib
import io
import os
import pickle
import secrets
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

from enhound.base.errors import SCRATCH
from enhound.base.messages import messages_kept

WORTH_KEEPING = 0.02  # seconds that the call took
SHARE_OF_DISK, MOST_BYTES = 0.1, 2 << 30  # of what was free, and in any case

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Store(NamedTuple):
    folder: Path  # only this user can open it, so its pickles are our own
    room: float  # in bytes


_store: Store | None = None


def in_use() -> Store | None:
    return _store


def use(store: Store | None) -> None:
    global _store
    _store = store


@contextlib.contextmanager
def remembering() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix=SCRATCH, ignore_cleanup_errors=True) as folder:
        use(Store(Path(folder), min(SHARE_OF_DISK * shutil.disk_usage(folder).free, MOST_BYTES)))
        try:
            yield
        finally:
            use(None)


def recalled(inputs: Any, make: Callable[[], Result]) -> Result:
    """While `remembering`, inputs met before give a copy of that result, and its messages again.

    A path among the inputs stands for the file as it is now.
    """
    if (store := _store) is None:
        return make()
    path = store.folder / _key(inputs)
    with contextlib.suppress(FileNotFoundError):
        result, messages = pickle.loads(path.read_bytes())
        os.utime(path)
        for message in messages:
            message.say()
        return cast(Result, result)
    started = time.monotonic()
    with messages_kept(thread=threading.get_ident()) as messages:
        made = make()
    if time.monotonic() - started >= WORTH_KEEPING:
        _keep(pickle.dumps((made, messages), pickle.HIGHEST_PROTOCOL), path, store)
    return made


def remembered(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """`recalled` by its arguments."""

    @functools.wraps(function)
    def recall(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        inputs = function.__module__, function.__name__, arguments, named
        return recalled(inputs, lambda: function(*arguments, **named))

    return recall


def stamp(path: Path) -> str:
    """It changes whenever the file does; empty if there is none."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


class _Describer(pickle.Pickler):
    def persistent_id(self, value: Any) -> str | None:
        return f"{value} {stamp(value)}" if isinstance(value, Path) else None


def _key(call: Any) -> str:
    describer = _Describer(description := io.BytesIO())
    describer.fast = True  # equal values read alike, whether or not they are one object
    describer.dump(call)
    return hashlib.sha256(description.getvalue()).hexdigest()


def _keep(content: bytes, path: Path, store: Store) -> None:
    """What has gone unused for longest makes room."""
    with contextlib.suppress(OSError):  # it costs only the time to parse again
        if (room := store.room - len(content)) < 0:
            return
        kept = [(entry.stat(), entry) for entry in os.scandir(store.folder)]
        for status, entry in sorted(kept, key=lambda each: -each[0].st_mtime):
            if (room := room - status.st_size) < 0:
                os.unlink(entry)
        unfinished = path.with_name(secrets.token_hex(8))
        unfinished.write_bytes(content)
        unfinished.replace(path)
