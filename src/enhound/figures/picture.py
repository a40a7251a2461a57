"""A figure, with its words and its numbers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

COLUMN, TWO_COLUMNS = 89 / 25.4, 183 / 25.4  # of a journal, in inches
VECTOR = ("svg", "pdf")
ENDINGS = (*VECTOR, "png")


class Drawing(NamedTuple):
    numbers: pd.DataFrame
    files: Mapping[str, bytes]  # by ending

    @property
    def is_wide(self) -> bool:
        width = re.search(rb'width="(\d+)', self.files.get("svg", b""))
        return bool(width and int(width[1]) / 72 > COLUMN)


@dataclass(frozen=True, eq=False)
class Picture:
    name: str  # of its kind, such as volcano
    title: str
    caption: str
    drawing: Drawing
    views: dict[str, dict[str, str]] = field(default_factory=dict)  # of the list, by a link's text
    points: tuple[str, str, str] | None = None  # a comparison, and its columns that are x and y
    subject: str = ""  # the sample or comparison, where a run may have several of the kind
    advice: str = ""  # for the report's reader, and no part of a paper's caption

    @property
    def full_name(self) -> str:
        return f"{self.name}.{self.subject}" if self.subject else self.name

    @property
    def legend(self) -> str:
        """As it would stand under the figure in a paper."""
        is_named = self.subject.rpartition(".")[2] in self.title
        return f"{self.title if is_named else f'{self.title}: {self.subject}'}. {self.caption}"
