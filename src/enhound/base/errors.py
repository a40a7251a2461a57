"""The failures that users can mend, and so see as a message and not as a traceback."""

import difflib
import errno
import re
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

SAMPLES_SHOWN = 20
SCRATCH = "enhound-scratch-"  # how the names of our folders in TMPDIR start
_GENOTYPE = re.compile(r"(([a-z]\d*)[/|]?\2[ ;_]?)+")
_TOO_MANY_FILES = (errno.EMFILE, errno.ENFILE)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
# What a share gives while it is unmounted, stale or out of reach.
_OUT_OF_REACH = (
    *(errno.ENOENT, errno.EACCES, errno.EPERM, errno.EIO, errno.ESTALE, errno.ENODEV, errno.ENXIO),
    *(errno.ENOTCONN, errno.ECONNABORTED, errno.ETIMEDOUT, errno.EHOSTDOWN, errno.EHOSTUNREACH),
)


class InputError(Exception):
    """Bad data (exit code 1)."""

    def __init__(self, message: str, path: Path | str | None = None, line: int | None = None):
        place = f"{path} line {line}" if line else path
        super().__init__(f"{place}: {message}" if path else message)


class UsageError(ValueError):
    """Options that are missing, out of range or do not go together (exit code 2)."""


class WorkerLost(RuntimeError):
    """A worker process died, as when the system runs out of memory (exit code 1)."""


def explained(error: Exception) -> str:
    if isinstance(error, InputError | UsageError | WorkerLost):
        return str(error)
    if isinstance(error, OSError) and error.errno in _TOO_MANY_FILES:
        return "Too many files are open at once. Raise the limit with `ulimit -n`."
    if isinstance(error, OSError) and error.errno in _NO_ROOM and _is_scratch(error.filename):
        return (
            f"{tempfile.gettempdir()}: there is no room left for scratch files. "
            "Free some, or name another folder in TMPDIR."
        )
    if isinstance(error, OSError) and error.errno == errno.EFBIG:
        file = "a scratch file" if _is_scratch(error.filename) else error.filename
        return (
            f"{file} grew past the largest file size allowed. Raise the limit with `ulimit -f`, "
            "or write to a disk that takes larger files."
        )
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror or error}."
    if isinstance(error, MemoryError):
        return "Out of memory. Give the job more, or fewer --threads."
    return (
        f"{type(error).__name__}: {error}. This may be a fault in enhound; "
        "please report it with the output of the same command with --debug."
    )


def is_exhaustion(error: Exception) -> bool:
    """Whether the machine ran out of something, which says nothing about the file at hand."""
    return isinstance(error, OSError) and error.errno in (*_TOO_MANY_FILES, *_NO_ROOM, errno.EFBIG)


def may_pass(error: BaseException) -> bool:
    """Whether it comes of a file that was out of reach, so that another try may succeed."""
    if isinstance(error, OSError) and error.errno in _OUT_OF_REACH:
        return True
    return error.__cause__ is not None and may_pass(error.__cause__)


def _is_scratch(file: str | None) -> bool:
    """An output is always named in its error."""
    return file is None or str(file).startswith(f"{tempfile.gettempdir()}/{SCRATCH}")


def near_miss(word: str, known: Iterable[str], likeness: float = 0.75) -> str | None:
    """The known word that `word` is probably a slip for."""
    spellings = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold(), spellings, n=1, cutoff=likeness)
    return spellings[close[0]] if close else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message about an unknown word; empty if nothing is close."""
    meant = near_miss(word, known)
    return f' Did you mean "{meant}"?' if meant else ""


def require_samples(
    wanted: Iterable[str], known: Sequence[str], conditions: Sequence[str] = ()
) -> None:
    """Any of the `conditions` may stand for its samples."""
    for sample in wanted:
        if sample not in known and sample not in conditions:
            groups = f" The conditions are {_first_of(conditions)}." if conditions else ""
            raise InputError(
                f'there is no sample "{sample}" among {_first_of(known)}.{groups}'
                + suggestion(sample, [*known, *conditions])
            )


def _first_of(names: Sequence[str]) -> str:
    more = len(names) - SAMPLES_SHOWN
    return ", ".join(names[:SAMPLES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def require_one_spelling(condition: str, known: Iterable[str], column: str = "condition") -> None:
    """A slip of case would split a group. In genotypes such as AA and Aa, case is the point."""
    if _GENOTYPE.fullmatch(condition.casefold()):
        return
    for other in known:
        if other != condition and other.casefold() == condition.casefold():
            raise InputError(
                f'"{condition}" and "{other}" in {column} differ only in case. '
                "Spell them alike, or rename one."
            )
