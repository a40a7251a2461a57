"""What users call their files, which Galaxy and Nextflow rename, and the flags of a form."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from types import MappingProxyType

_names: ContextVar[Mapping[str, str]] = ContextVar("names", default=MappingProxyType({}))


@contextmanager
def using(names: Mapping[str, str]) -> Iterator[None]:
    """A path that ends in a slash stands for whatever file is in that folder."""
    known = in_use()
    for path, name in names.items():
        files = map(str, Path(path).glob("*")) if path.endswith("/") else [path]
        known |= dict.fromkeys(files, name)
    before = _names.set(known)
    try:
        yield
    finally:
        _names.reset(before)


def in_use() -> dict[str, str]:
    return dict(_names.get())


def renamed(text: str) -> str:
    """The text with each staged path or flag replaced by its name."""
    if not (names := _names.get()):
        return text
    paths = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?<![\w/])({paths})(?![\w/-])", lambda found: names[found[1]], text)
