"""A finished run as data frames."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.formats.bed import read_regions
from enhound.formats.results import tables
from enhound.formats.results.declaration import Table
from enhound.formats.results.run_record import CHANGES, RNA, Run, read_run


@dataclass(frozen=True, eq=False)
class Results:
    """`enhancers`, `links`, `genes` and `stitched` have a table for each sample.

    `links` and `genes` need a run with an annotation, and `consensus` one of several samples.
    `changes` has a table for each comparison, under a name such as "ko_vs_wt.H3K27ac". So do
    the four after it, where a comparison has them. `counts` and `designs` have one for each mark.
    `rna` has one for each comparison with RNA.
    """

    run: Run
    enhancers: dict[str, pd.DataFrame]
    links: dict[str, pd.DataFrame]
    genes: dict[str, pd.DataFrame]
    stitched: dict[str, pd.DataFrame]
    consensus: pd.DataFrame | None
    consensus_calls: pd.DataFrame | None
    changes: dict[str, pd.DataFrame]
    changed_genes: dict[str, pd.DataFrame]
    patterns: dict[str, pd.DataFrame]
    libraries: dict[str, pd.DataFrame]
    super_enhancer_changes: dict[str, pd.DataFrame]
    counts: dict[str, pd.DataFrame]
    designs: dict[str, pd.DataFrame]
    promoter_proximal: dict[str, pd.DataFrame]
    dmrs: pd.DataFrame | None
    enrichment: pd.DataFrame | None
    checks: pd.DataFrame | None
    factors: pd.DataFrame | None
    rna: dict[str, pd.DataFrame]
    variants: pd.DataFrame | None
    credible_sets: pd.DataFrame | None
    traits: pd.DataFrame | None


def read_results(outdir: str | os.PathLike[str]) -> Results:
    """The tables of a finished run, from its results folder."""
    folder = Path(outdir)
    if not (folder / "run.json").is_file():
        raise InputError("it has no run.json, so it is not the folder of a finished run.", folder)
    run = read_run(folder / "run.json")
    at_hand = [name for name in run.results if (folder / name).exists()]

    def of_samples(key: str, table: Table) -> dict[str, pd.DataFrame]:
        return {s.name: table.read(folder / s.files[key]) for s in run.samples if key in s.files}

    def of_cohort(key: str, table: Table) -> pd.DataFrame | None:
        return table.read(folder / run.cohort[key]) if key in run.cohort else None

    def in_changes(ending: str, read: Callable[[Path], pd.DataFrame]) -> dict[str, pd.DataFrame]:
        paths = [Path(name) for name in at_hand if name.startswith("changes/")]
        return {
            p.name.removesuffix(ending): read(folder / p) for p in paths if p.name.endswith(ending)
        }

    def regions(files: Mapping[str, str], key: str) -> pd.DataFrame | None:
        return read_regions(folder / files[key]) if files.get(key) in at_hand else None

    proximal = {s.name: regions(s.files, Kind.PROMOTER_PROXIMAL) for s in run.samples}
    return Results(
        run,
        enhancers=of_samples(Kind.ENHANCERS, tables.ENHANCERS),
        links=of_samples(Kind.LINKS, tables.LINKS),
        genes=of_samples(Kind.GENES, tables.GENES),
        stitched=of_samples(Kind.STITCHED, tables.STITCHED),
        consensus=of_cohort(Kind.CONSENSUS, tables.CONSENSUS),
        consensus_calls=of_cohort(Kind.CONSENSUS_CALLS, tables.CONSENSUS_CALLS),
        changes={n: tables.CHANGES.read(folder / run.cohort[n + CHANGES]) for n in run.comparisons},
        changed_genes=in_changes(".genes.tsv", tables.CHANGED_GENES.read),
        patterns=in_changes(".patterns.tsv", tables.PATTERNS.read),
        libraries=in_changes(".libraries.tsv", tables.LIBRARIES.read),
        super_enhancer_changes=in_changes(
            ".super_enhancers.tsv", tables.SUPER_ENHANCER_CHANGES.read
        ),
        counts=in_changes(".counts.tsv", tables.COUNTS.read),
        designs=in_changes(".design.tsv", tables.DESIGN.read),
        promoter_proximal={name: found for name, found in proximal.items() if found is not None},
        dmrs=regions(run.cohort, Kind.DMRS),
        enrichment=of_cohort(Kind.ENRICHMENT, tables.ENRICHMENT),
        checks=of_cohort(Kind.CHECKS, tables.CHECKS),
        factors=of_cohort(Kind.FACTORS, tables.FACTORS),
        rna={n: tables.RNA.read(folder / run.cohort[n + RNA]) for n in run.rna_comparisons},
        variants=of_cohort(Kind.VARIANT_TABLE, tables.VARIANTS),
        credible_sets=of_cohort(Kind.CREDIBLE_SETS, tables.CREDIBLE_SETS),
        traits=of_cohort(Kind.TRAITS, tables.TRAITS),
    )
