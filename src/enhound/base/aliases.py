"""What users call their files, which Galaxy and Nextflow rename, and the flags of a form."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

_names: dict[str, str] = {}


@contextmanager
def using(names: Mapping[str, str]) -> Iterator[None]:
    """A path that ends in a slash stands for whatever file is in that folder."""
    before = dict(_names)
    for path, name in names.items():
        files = map(str, Path(path).glob("*")) if path.endswith("/") else [path]
        _names.update(dict.fromkeys(files, name))
    try:
        yield
    finally:
        _names.clear()
        _names.update(before)


def in_use() -> dict[str, str]:
    return dict(_names)


def renamed(text: str) -> str:
    """The text with each staged path or flag replaced by its name."""
    if not _names:
        return text
    paths = "|".join(map(re.escape, sorted(_names, key=len, reverse=True)))
    return re.sub(rf"(?<![\w/])({paths})(?![\w/-])", lambda found: _names[found[1]], text)
