"""What users call their files, which Galaxy and Nextflow rename, and the flags of a form."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from types import MappingProxyType

_names: ContextVar[Mapping[str, str]] = ContextVar("names", default=MappingProxyType({}))
_VALUE = r"(?P<value>\d[\d.]*|[A-Z][A-Z:=]+|[a-z]+(?:-[a-z]+)+)\b"  # 0.5, B:A or track-shape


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
    """The text with each staged path or flag replaced by its name.

    The field that a flag stands for takes no article, and its value goes before it.
    """
    if not (names := _names.get()):
        return text

    def in_words(found: re.Match[str]) -> str:
        name = names[found["key"]]
        return f"{found['value']} in {name}" if found["value"] else name

    keys = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    start = r"(?<![\w/])(?:an? (?=--))?(?P<flag>(?=--))?"
    return re.sub(rf"{start}(?P<key>{keys})(?![\w/-])(?(flag)(?: {_VALUE})?)", in_words, text)
