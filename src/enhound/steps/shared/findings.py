"""What a step learnt about its data, and the notes that take it to run.json."""

import dataclasses
import functools
import platform
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, dataclass_transform, get_args

from enhound.quality.measure import Measure

_LIBRARIES = ("numpy", "pandas", "numba", "isal", "pysam", "scikit-learn")


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclasses.dataclass(frozen=True)
class Findings:
    """A frozen dataclass. run.json keeps its fields by name, so a new one needs a default."""

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(frozen=True, kw_only=True)(cls)

    @property
    def exit_code(self) -> int:
        return 0

    def measures(self, mark: str) -> list[Measure]:
        """Its columns in the report's table of data quality."""
        return []


def from_json(record: Any, facts: Mapping[str, Any]) -> Any:
    """A dataclass from its stored fields, of which an older release may have written fewer."""
    values = {}
    for field in dataclasses.fields(record):
        value = facts.get(
            field.name, None if field.default is dataclasses.MISSING else field.default
        )
        kind = next(filter(dataclasses.is_dataclass, get_args(field.type)[:1]), None)
        values[field.name] = from_json(kind, value) if kind and value else value
    return record(**values)


@functools.cache
def library_versions() -> dict[str, str]:
    """Of those installed here: a step's container holds only some."""
    from importlib import metadata

    versions = {"python": platform.python_version()}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return versions
