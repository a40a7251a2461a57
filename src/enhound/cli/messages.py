"""Messages on standard error, and failures as exit codes."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from enhound.base.aliases import renamed
from enhound.base.errors import UsageError, explained


class _Printer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        print(prefix + renamed(record.getMessage()), file=sys.stderr)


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
