"""A run's files by kind, sample, mark and replicate, whether a user gave them or a step will."""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from enhound.base.kinds import Kind
from enhound.formats.sheets.samplesheet import ALL_MARKS, Row
from enhound.pipeline.tasks import File

# With its format named, a step does not identify a file again.
_FORMATS = {Kind.PEAKS: "peaks", Kind.EVIDENCE: "peaks", Kind.FRAGMENTS: "reads"}
_PREPARED = (Kind.SAMPLE, Kind.SAMPLE_SIGNAL, Kind.SAMPLE_EVIDENCE)


def row_of(file: File | str, sample: str = "", mark: str = "") -> Row:
    return Row(sample, mark, file)  # type: ignore[arg-type]  # a path once it runs


class Store:
    """A file with no sample or mark serves them all. Files come back in the order they came."""

    def __init__(self) -> None:
        self._numbers = itertools.count()
        self._rows: dict[Kind, dict[str, list[tuple[int, Row]]]] = defaultdict(dict)

    def add(self, kind: Kind, row: Row) -> None:
        row = replace(row, format=_FORMATS.get(kind, row.format))
        row = replace(row, mark=ALL_MARKS) if kind in _PREPARED else row
        self._rows[kind].setdefault(row.sample, []).append((next(self._numbers), row))

    def remove(self, kind: Kind, rows: Collection[Row]) -> None:
        owners = self._rows[kind]
        for sample in {row.sample for row in rows}:
            owners[sample] = [each for each in owners[sample] if each[1] not in rows]

    def drop(self, sample: str) -> None:
        for owners in self._rows.values():
            owners.pop(sample, None)

    def find(self, kind: Kind, sample: str = "", mark: str = "", replicate: str = "") -> list[Row]:
        """Whatever is left empty is not asked about."""
        owners = self._rows[kind]
        numbered = (owners.get(name, []) for name in ((sample, "") if sample else owners))
        return [
            row
            for _, row in heapq.merge(*numbered)
            if (not mark or row.mark in (mark, "")) and replicate in ("", row.replicate)
        ]

    def one(self, kind: Kind, sample: str = "", mark: str = "") -> Path | None:
        """The file, if there is any. Where there are several, the planner must choose."""
        rows = self.find(kind, sample, mark)
        if len(rows) > 1:
            raise LookupError(f"the plan has {len(rows)} files of the kind {kind} to choose from")
        return rows[0].file if rows else None

    def by_mark(self, kind: Kind, sample: str) -> dict[str, list[Row]]:
        marks: dict[str, list[Row]] = {}
        for row in self.find(kind, sample):
            marks.setdefault(row.mark, []).append(row)
        return marks

    def belonging_to(self, sample: str) -> list[tuple[Kind, Row]]:
        """A sample's own files, each with its kind."""
        return [(kind, row) for kind, rows in self._rows.items() for _, row in rows.get(sample, [])]

    def samples_with(self, kind: Kind) -> set[str]:
        return {sample for sample, rows in self._rows[kind].items() if rows}
