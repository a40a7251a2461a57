"""A finished run as data frames."""

import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.results.run_record import CHANGES, Run, read_run
from enhound.formats.text.tables import as_written

_NAMES = ("chrom", "id", "specific_to", "enhancers")  # text, even if it reads "1" or "NA"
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

    consensus = None
    if "consensus" in run.cohort:
        consensus = _table(folder / run.cohort["consensus"])
        consensus["specific_to"] = as_written(consensus["specific_to"])
    changes = {
        key.removesuffix(CHANGES): _table(folder / file)
        for key, file in run.cohort.items()
        if key.endswith(CHANGES)
    }
    return Results(
        run, of_samples("enhancers"), of_samples("links"), of_samples("genes"), consensus, changes
    )


def _table(path: Path) -> pd.DataFrame:
    columns = pd.read_table(path, nrows=0).columns
    text = [name for name in columns if name in _NAMES or name.endswith(_NAMING)]
    missing = {name: ["NA"] for name in columns if name not in _NAMES}
    return pd.read_table(
        path, dtype=dict.fromkeys(text, str), keep_default_na=False, na_values=missing
    )
