"""A result table's declaration, by which it is written, read and described."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.text.tables import as_written, write_spreadsheet, write_table
from enhound.genome.chromosomes import Genome

# A name is text even if it reads "1" or "NA". In any other column, NA is a missing value.
Type = Literal["name", "text", "integer", "number", "flag"]
_STAND_IN = re.compile(r"[A-Z]{4,}")


class Column(NamedTuple):
    """A word in capitals stands for many, as in score_SAMPLE."""

    name: str
    type: Type
    meaning: str


@dataclass(frozen=True)
class Table:
    file: str
    row: str  # what a row is
    columns: Sequence[Column]
    # Steps add to it in turn, and a user's own table may take its place. So it keeps its columns'
    # order and any unknown ones, and its text gets no apostrophe against spreadsheets.
    is_passed_on: bool = False

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def column(self, name: str) -> Column | None:
        def fits(column: Column) -> bool:
            return bool(re.fullmatch(_STAND_IN.sub(".+", column.name), name))

        exact = (column for column in self.columns if column.name == name)
        return next(exact, None) or next(filter(fits, self.columns), None)

    def write(self, table: pd.DataFrame, path: Path) -> None:
        """A declared column that the frame lacks is left out. Flags are written as 1 or 0."""
        table = table.astype(dict.fromkeys(table.select_dtypes(bool), "int8"))
        if self.is_passed_on:
            write_table(table, path)
        else:
            write_spreadsheet(table[sorted(table.columns, key=self._place)], path)

    def read(
        self,
        path: Path,
        needed: Sequence[str] = (),
        genome: Genome | None = None,
        *,
        all_columns: bool = False,
    ) -> pd.DataFrame:
        """The `needed` columns, or else all, with the chromosomes of the run's `genome`."""
        try:
            table = self._parse(path, None if all_columns else needed)
            table[list(needed)]
        except (KeyError, ValueError) as error:
            columns = ", ".join(needed or self.names[:3])
            message = f"this is not a table of a run's results, with the columns {columns}."
            raise InputError(message, path) from error
        if genome is None:
            return table
        if not table["chrom"].isin(genome.names).all():
            raise InputError("it has chromosomes that the run's genome lacks.", path)
        return table.assign(chrom=pd.Categorical(table["chrom"], genome.names))

    def _place(self, name: str) -> int:
        if (column := self.column(name)) is None:
            raise KeyError(f"{self.file} has no column {name} in formats/results/tables.py")
        return self.columns.index(column)

    def _parse(self, path: Path, only: Sequence[str] | None) -> pd.DataFrame:
        names = only or list(pd.read_table(path, nrows=0).columns)
        types = {name: column.type if (column := self.column(name)) else "" for name in names}
        text = [name for name in names if types[name] in ("name", "text")]
        table = pd.read_table(
            path,
            usecols=list(only) if only else None,
            dtype=dict.fromkeys(text, str),
            keep_default_na=False,
            na_values={name: ["NA"] for name in names if types[name] != "name"},
        )
        return table.assign(**{name: as_written(table[name]) for name in text})
