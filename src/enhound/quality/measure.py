"""A number that tells how good a sample's data are."""

from typing import NamedTuple


class Measure(NamedTuple):
    name: str
    value: float | None
    least: float | None = None  # that sound data reach

    @property
    def is_low(self) -> bool:
        return self.value is not None and self.least is not None and self.value < self.least
