"""Messages on standard error, and failures as exit codes."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from enhound.base.aliases import renamed
from enhound.base.errors import UsageError, explained, may_pass


class _Printer(logging.Handler):
    """Says each warning once, though several steps may come upon it.

    Other lines tell what a step found, which two samples may have in common.
    """

    def __init__(self) -> None:
        super().__init__()
        self._warned: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        text = renamed(record.getMessage())
        if record.levelno < logging.WARNING:
            print(text, file=sys.stderr)
        elif text not in self._warned:
            self._warned.add(text)
            print(f"Warning: {text}", file=sys.stderr)


class _TryAgain(click.ClickException):
    exit_code = os.EX_TEMPFAIL


@contextmanager
def reported(debug: bool, retriable: bool = False) -> Iterator[None]:
    """Print the package's log, and turn a failure into one message unless `debug`."""
    log = logging.getLogger("enhound")
    printer = _Printer()
    log.setLevel(logging.INFO)
    log.addHandler(printer)
    try:
        yield
    except Exception as error:
        if debug or isinstance(error, BrokenPipeError):
            raise
        failure = click.UsageError if isinstance(error, UsageError) else click.ClickException
        if retriable and may_pass(error):
            failure = _TryAgain
        raise failure(renamed(explained(error))) from error
    finally:
        log.removeHandler(printer)
