"""A finished run as data frames."""

import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.formats.results import tables
from enhound.formats.results.declaration import Table
from enhound.formats.results.run_record import CHANGES, Run, read_run


@dataclass(frozen=True, eq=False)
class Results:
    """`enhancers`, `links`, `genes` and `stitched` have a table for each sample.

    `links` and `genes` need a run with an annotation, and `consensus` one of several samples.
    `changes` has a table for each comparison, under a name such as "ko_vs_wt.H3K27ac".
    """

    run: Run
    enhancers: dict[str, pd.DataFrame]
    links: dict[str, pd.DataFrame]
    genes: dict[str, pd.DataFrame]
    stitched: dict[str, pd.DataFrame]
    consensus: pd.DataFrame | None
    consensus_calls: pd.DataFrame | None
    changes: dict[str, pd.DataFrame]
    enrichment: pd.DataFrame | None
    checks: pd.DataFrame | None


def read_results(outdir: str | os.PathLike[str]) -> Results:
    """The tables of a finished run, from its results folder."""
    folder = Path(outdir)
    if not (folder / "run.json").is_file():
        raise InputError("it has no run.json, so it is not the folder of a finished run.", folder)
    run = read_run(folder / "run.json")

    def of_samples(key: str, table: Table) -> dict[str, pd.DataFrame]:
        return {s.name: table.read(folder / s.files[key]) for s in run.samples if key in s.files}

    def of_cohort(key: str, table: Table) -> pd.DataFrame | None:
        return table.read(folder / run.cohort[key]) if key in run.cohort else None

    return Results(
        run,
        enhancers=of_samples(Kind.ENHANCERS, tables.ENHANCERS),
        links=of_samples(Kind.LINKS, tables.LINKS),
        genes=of_samples(Kind.GENES, tables.GENES),
        stitched=of_samples(Kind.STITCHED, tables.STITCHED),
        consensus=of_cohort(Kind.CONSENSUS, tables.CONSENSUS),
        consensus_calls=of_cohort(Kind.CONSENSUS_CALLS, tables.CONSENSUS_CALLS),
        changes={n: tables.CHANGES.read(folder / run.cohort[n + CHANGES]) for n in run.comparisons},
        enrichment=of_cohort(Kind.ENRICHMENT, tables.ENRICHMENT),
        checks=of_cohort(Kind.CHECKS, tables.CHECKS),
    )
