"""The names that users know their files by, where Galaxy or Nextflow has renamed them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_names: dict[str, str] = {}


@contextmanager
def using(names: Mapping[str, str]) -> Iterator[None]:
    _names.update(names)
    try:
        yield
    finally:
        _names.clear()


def renamed(text: str) -> str:
    """The text with each staged path replaced by its name."""
    if not _names:
        return text
    paths = "|".join(map(re.escape, sorted(_names, key=len, reverse=True)))
    return re.sub(rf"(?<![\w/])({paths})(?![\w/])", lambda found: _names[found[1]], text)
