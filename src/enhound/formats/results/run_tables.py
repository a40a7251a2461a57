"""A finished run as data frames."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.results.run_record import CHANGES, Run, read_run
from enhound.formats.text.tables import as_written
from enhound.genome.chromosomes import Genome

_NAMES = (
    "chrom",
    "id",
    "specific_to",
    "enhancers",
    "subset",
    "name",
)  # text, even if it reads "1" or "NA"
_NAMING = ("gene", "genes", "gene_id", "enhancer")


@dataclass(frozen=True, eq=False)
class Results:
    """`enhancers`, `links` and `genes` have a table for each sample.

    `links` and `genes` need a run with an annotation, and `consensus` one of several samples.
    `changes` has a table for each comparison, under a name such as "ko_vs_wt.H3K27ac".
    """

    run: Run
    enhancers: dict[str, pd.DataFrame]
    links: dict[str, pd.DataFrame]
    genes: dict[str, pd.DataFrame]
    consensus: pd.DataFrame | None
    changes: dict[str, pd.DataFrame]


def read_results(outdir: str | os.PathLike[str]) -> Results:
    """The tables of a finished run, from its results folder."""
    folder = Path(outdir)
    if not (folder / "run.json").is_file():
        raise InputError("it has no run.json, so it is not the folder of a finished run.", folder)
    run = read_run(folder / "run.json")

    def of_samples(key: str) -> dict[str, pd.DataFrame]:
        return {s.name: _table(folder / s.files[key]) for s in run.samples if key in s.files}

    consensus = _table(folder / run.cohort["consensus"]) if "consensus" in run.cohort else None
    changes = {name: _table(folder / run.cohort[name + CHANGES]) for name in run.comparisons}
    return Results(
        run, of_samples("enhancers"), of_samples("links"), of_samples("genes"), consensus, changes
    )


def read_result(
    path: Path, needed: Sequence[str], genome: Genome | None = None, *, all_columns: bool = False
) -> pd.DataFrame:
    """A table as a run wrote it, with the chromosomes of that run's `genome`."""
    try:
        table = _table(path, None if all_columns else needed)
        table[list(needed)]
    except (KeyError, ValueError) as error:
        raise InputError(
            f"this is not a table of a run's results, with the columns {', '.join(needed)}.", path
        ) from error
    if genome is None:
        return table
    if not table["chrom"].isin(genome.names).all():
        raise InputError("it has chromosomes that the run's genome lacks.", path)
    return table.assign(chrom=pd.Categorical(table["chrom"], genome.names))


def _table(path: Path, only: Sequence[str] | None = None) -> pd.DataFrame:
    columns = only or list(pd.read_table(path, nrows=0).columns)
    text = [name for name in columns if name in _NAMES or _names_genes(name)]
    missing = {name: ["NA"] for name in columns if name not in _NAMES}
    table = pd.read_table(
        path,
        usecols=list(only) if only else None,
        dtype=dict.fromkeys(text, str),
        keep_default_na=False,
        na_values=missing,
    )
    return table.assign(**{name: as_written(table[name]) for name in text})


def _names_genes(column: str) -> bool:
    return column.endswith(_NAMING) and not column.startswith(("score_", "called_"))
