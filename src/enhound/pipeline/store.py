"""A run's files by kind, sample, mark and replicate, whether a user gave them or a step will."""

import heapq
import itertools
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.tasks import File

# With its format named, a step does not identify a file again.
_FORMATS = {"peaks": "peaks", "evidence": "peaks", "signal": "bigwig", "fragments": "reads"}


def row_of(file: File | str, sample: str = "", mark: str = "") -> Row:
    return Row(sample, mark, file)  # type: ignore[arg-type]  # a path once it runs


class Store:
    """A file with no sample or mark serves them all. Files come back in the order they came."""

    def __init__(self) -> None:
        self._numbers = itertools.count()
        self._rows: dict[str, dict[str, list[tuple[int, Row]]]] = defaultdict(dict)

    def add(self, kind: str, row: Row) -> None:
        row = replace(row, format=_FORMATS.get(kind, row.format))
        self._rows[kind].setdefault(row.sample, []).append((next(self._numbers), row))

    def drop(self, sample: str) -> None:
        for owners in self._rows.values():
            owners.pop(sample, None)

    def find(self, kind: str, sample: str = "", mark: str = "", replicate: str = "") -> list[Row]:
        """Whatever is left empty is not asked about."""
        owners = self._rows[kind]
        numbered = (owners.get(name, []) for name in ((sample, "") if sample else owners))
        return [
            row
            for _, row in heapq.merge(*numbered)
            if (not mark or row.mark in (mark, "")) and replicate in ("", row.replicate)
        ]

    def latest(self, kind: str, sample: str = "", mark: str = "") -> Path | None:
        return next((row.file for row in reversed(self.find(kind, sample, mark))), None)

    def by_mark(self, kind: str, sample: str) -> dict[str, list[Row]]:
        marks: dict[str, list[Row]] = {}
        for row in self.find(kind, sample):
            marks.setdefault(row.mark, []).append(row)
        return marks

    def belonging_to(self, sample: str) -> list[tuple[str, Row]]:
        """A sample's own files, each with its kind."""
        return [(kind, row) for kind, rows in self._rows.items() for _, row in rows.get(sample, [])]

    def samples_with(self, kind: str) -> set[str]:
        return set(self._rows[kind])
