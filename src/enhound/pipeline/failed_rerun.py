"""A failed run leaves the earlier results in place, so their report must say that they are."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from enhound.base.errors import InputError
from enhound.formats.text.output import atomic
from enhound.pipeline.tasks import RECORD
from enhound.pipeline.workspace import Workspace, stamp

REPORT = "report.html"
# It gives no cause, which could name the server's folders. workflows/failure.nf writes the same.
_NOTICE = (
    '<p class="verdict bad" id="failed"><b>These are earlier results.</b> A later run into this '
    "folder failed on {:%Y-%m-%d at %H:%M}, and changed none of them. Its log says why.</p>"
)
_ANY_NOTICE = re.compile(rb'<p class="verdict bad" id="failed">.*?</p>')


@contextmanager
def failure_shown(outdir: Path) -> Iterator[None]:
    before = stamp(outdir / RECORD.name)
    try:
        yield
    except BaseException:
        if before and stamp(outdir / RECORD.name) == before:
            # Neither another run that is at work there nor a full disk may hide the failure.
            with suppress(InputError, OSError), Workspace.locked(outdir):
                _rewrite(outdir / REPORT, _with_notice)
        raise


def remove_notice(outdir: Path) -> None:
    """The report is then as it was made, and so is neither made again nor taken for edited."""
    if (outdir / REPORT).is_file():
        _rewrite(outdir / REPORT, _without_notice)


def _without_notice(page: bytes) -> bytes:
    return _ANY_NOTICE.sub(b"", page, count=1)


def _with_notice(page: bytes) -> bytes:
    notice = _NOTICE.format(datetime.now()).encode()
    return _without_notice(page).replace(b"<main>", b"<main>" + notice, 1)


def _rewrite(report: Path, change: Callable[[bytes], bytes]) -> None:
    """It keeps its time, by which Nextflow tells an edited result."""
    status, page = report.stat(), report.read_bytes()
    if (changed := change(page)) != page:
        with atomic(report) as scratch:
            scratch.write_bytes(changed)
            scratch.chmod(status.st_mode)
            os.utime(scratch, ns=(status.st_atime_ns, status.st_mtime_ns))
