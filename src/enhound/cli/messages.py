"""Messages on standard error, and failures as exit codes."""

import logging
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import click

from enhound.errors import UsageError, explained


def renamed(text: str, aliases: Mapping[str, str]) -> str:
    """The text with staged files called by the names that their user knows."""
    if not aliases:
        return text
    paths = "|".join(map(re.escape, sorted(aliases, key=len, reverse=True)))
    return re.sub(rf"(?<![\w/])({paths})(?![\w/])", lambda found: aliases[found[1]], text)


class _Printer(logging.Handler):
    def __init__(self, level: int, aliases: Mapping[str, str]):
        super().__init__(level)
        self.aliases = aliases

    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        print(prefix + renamed(record.getMessage(), self.aliases), file=sys.stderr)


@contextmanager
def reported(quiet: bool, debug: bool, aliases: Mapping[str, str]) -> Iterator[None]:
    """Print the package's log, and turn a failure into one message unless `debug`."""
    log = logging.getLogger("enhound")
    printer = _Printer(logging.WARNING if quiet else logging.INFO, aliases)
    log.setLevel(logging.INFO)
    log.addHandler(printer)
    try:
        yield
    except Exception as error:
        if debug or isinstance(error, BrokenPipeError):
            raise
        failure = click.UsageError if isinstance(error, UsageError) else click.ClickException
        raise failure(renamed(explained(error), aliases)) from error
    finally:
        log.removeHandler(printer)
