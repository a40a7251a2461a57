"""The package's log, kept to be said again later or in another process."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

_changing = threading.Lock()


class Message(NamedTuple):
    logger: str
    level: int
    text: str

    def say(self) -> None:
        logging.getLogger(self.logger).log(self.level, "%s", self.text)


@contextmanager
def messages_kept(
    worded: Callable[[str], str] = str, thread: int | None = None
) -> Iterator[list[Message]]:
    """Those of one thread, or of all."""
    kept: list[Message] = []

    class Keeper(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if thread in (None, record.thread):
                kept.append(Message(record.name, record.levelno, worded(record.getMessage())))

    with listening(Keeper()):
        yield kept


@contextmanager
def listening(handler: logging.Handler) -> Iterator[None]:
    """It hears each message first. The list is replaced, as a thread may be going through it."""
    log = logging.getLogger("enhound")
    with _changing:
        log.handlers = [handler, *log.handlers]
    try:
        yield
    finally:
        with _changing:
            log.handlers = [each for each in log.handlers if each is not handler]
