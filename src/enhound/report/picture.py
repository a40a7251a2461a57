"""A plot of the report, with its words."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Drawing(NamedTuple):
    png: bytes
    x: tuple[float, float] = (0, 1)  # the values at the picture's left and right edges
    y: tuple[float, float] = (0, 1)  # and at its top and bottom


@dataclass(frozen=True)
class Picture:
    name: str  # fit for a file
    title: str
    caption: str
    drawing: Drawing
    views: dict[str, dict[str, str]] = field(default_factory=dict)  # of the list, by a link's text
    points: tuple[str, str, str] | None = None  # a comparison, and its columns that are x and y
