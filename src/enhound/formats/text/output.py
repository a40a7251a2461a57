"""Writing a file whole or not at all."""

import errno
import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path` once the block ends without an error."""
    if path.is_char_device() or path.is_fifo():  # /dev/stdout and pipes cannot be replaced
        yield path
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".enhound-{secrets.token_hex(6)}.part")
    try:
        with naming(path, scratch):
            yield scratch
            scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def naming(path: Path, scratch: Path | None = None) -> Iterator[None]:
    """The error of a failed write names no file by itself."""
    try:
        yield
    except OSError as error:
        if error.filename in (None, str(scratch)):
            error.filename = str(path)
        raise


def require_room(size: int, path: Path) -> None:
    """Stop before long work whose result, of `size` bytes, would not fit at `path`."""
    folder = next(each for each in (path.absolute(), *path.absolute().parents) if each.is_dir())
    if size > (free := shutil.disk_usage(folder).free):
        message = (
            f"the prepared tracks need {size / 1e6:,.0f} MB, but only {free / 1e6:,.0f} MB are "
            "free. Free some, or write to another disk"
        )
        raise OSError(errno.ENOSPC, message, str(folder))


def write_text(text: str, path: Path) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def json_text(content: Any) -> str:
    return json.dumps(content, indent=2, ensure_ascii=False, default=_plain) + "\n"


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)
