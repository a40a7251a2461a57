"""What a step learnt about its data, kept for run.json and the report."""

import functools
import logging
import platform
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from enhound.base.aliases import renamed

_LIBRARIES = ("numpy", "pandas", "numba", "isal", "pysam", "scikit-learn")
_package_log = logging.getLogger("enhound")


class Notes(logging.Handler):
    """The facts recorded and the warnings logged while it listens."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.facts: dict[str, Any] = {}
        self.warnings: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.warnings.append(renamed(record.getMessage()))

    def as_dict(self) -> dict[str, Any]:
        warnings = list(dict.fromkeys(self.warnings))
        return {"facts": self.facts, "warnings": warnings, "libraries": _library_versions()}


@functools.cache
def _library_versions() -> dict[str, str]:
    """Of those installed here: a step's container holds only some."""
    from importlib import metadata

    versions = {"python": platform.python_version()}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return versions


@contextmanager
def collect() -> Iterator[Notes]:
    notes = Notes()
    _package_log.addHandler(notes)
    try:
        yield notes
    finally:
        _package_log.removeHandler(notes)


def record(**facts: Any) -> None:
    """Keep facts that JSON can hold."""
    for handler in _package_log.handlers:
        if isinstance(handler, Notes):
            handler.facts.update(facts)
