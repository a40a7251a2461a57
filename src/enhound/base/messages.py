"""The package's log, kept for the call that wrote it, even if others run in other threads."""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from enhound.base.aliases import renamed

_log = logging.getLogger("enhound")
_changing = threading.Lock()


class Message(NamedTuple):
    logger: str
    level: int
    text: str

    def say(self) -> None:
        logging.getLogger(self.logger).log(self.level, "%s", self.text)


_keepers: ContextVar[tuple["_Keeper", ...]] = ContextVar("keepers", default=())


class Silent(logging.Handler):
    """A handler that shows no message, so the program may still need one that does."""


class _Keeper(Silent):
    def __init__(self, prints_warnings: bool):
        super().__init__()
        self.prints_warnings = prints_warnings
        self.kept: list[Message] = []

    def emit(self, record: logging.LogRecord) -> None:
        if self not in _keepers.get():
            return
        message = Message(record.name, record.levelno, renamed(record.getMessage()))
        is_new_warning = message.level >= logging.WARNING and message not in self.kept
        self.kept.append(message)
        if is_new_warning and self.prints_warnings:
            print(f"Warning: {message.text}", file=sys.stderr)


@contextmanager
def messages_kept(*, print_warnings: bool = False) -> Iterator[list[Message]]:
    """Those that the block logs, also in the threads of `ordered_map`.

    Python prints warnings by itself only while a logger has no handler, and a keeper is one. With
    `print_warnings`, the outermost keeper does that where the program has no handler of its own.
    """
    others = [each for each in _log.handlers if not isinstance(each, Silent)]
    is_unheard = not (_keepers.get() or others or logging.root.handlers)
    keeper = _Keeper(print_warnings and is_unheard)
    before = _keepers.set((*_keepers.get(), keeper))
    try:
        with listening(keeper):
            yield keeper.kept
    finally:
        _keepers.reset(before)


@contextmanager
def messages_held() -> Iterator[list[Message]]:
    """As `messages_kept`, but no handler outside the block hears them until they are said."""
    outside = [*_log.handlers, *logging.root.handlers]
    with messages_kept() as messages:
        keeper = _keepers.get()[-1]

        def is_others(record: logging.LogRecord) -> bool:
            return keeper not in _keepers.get() or record.name.split(".")[0] != _log.name

        with _changing:  # the lists are replaced, as in `listening`
            for handler in outside:
                handler.filters = [*handler.filters, is_others]
        try:
            yield messages
        finally:
            with _changing:
                for handler in outside:
                    handler.filters = [each for each in handler.filters if each is not is_others]


def warnings_among(messages: list[Message]) -> list[str]:
    return list(dict.fromkeys(each.text for each in messages if each.level >= logging.WARNING))


def warnings_so_far() -> set[str]:
    """Those of the blocks around this call that keep their messages."""
    return {text for keeper in _keepers.get() for text in warnings_among(keeper.kept)}


@contextmanager
def listening(handler: logging.Handler) -> Iterator[None]:
    """It hears each message first. The list is replaced, as a thread may be going through it."""
    with _changing:
        _log.handlers = [handler, *_log.handlers]
    try:
        yield
    finally:
        with _changing:
            _log.handlers = [each for each in _log.handlers if each is not handler]
