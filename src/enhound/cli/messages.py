"""Messages on standard error, and failures as exit codes."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from enhound.base.aliases import renamed
from enhound.base.errors import UsageError, explained


class _Printer(logging.Handler):
    """Says each thing once, though several steps may come upon it."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        text = "Warning: " * (record.levelno >= logging.WARNING) + renamed(record.getMessage())
        if text not in self._said:
            self._said.add(text)
            print(text, file=sys.stderr)


@contextmanager
def reported(debug: bool) -> Iterator[None]:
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
        raise failure(renamed(explained(error))) from error
    finally:
        log.removeHandler(printer)
