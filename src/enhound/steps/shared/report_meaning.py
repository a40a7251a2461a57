"""Reading a run's pathways, factors and RNA for its report."""

import re
from pathlib import Path

import pandas as pd

from enhound.base.errors import UsageError
from enhound.figures.logos import FAMILIES
from enhound.formats.results import tables
from enhound.formats.results.run_record import Run
from enhound.report import meaning, meaning_pictures
from enhound.report.meaning import Meaning
from enhound.steps.enrich_rna import RnaFindings
from enhound.steps.shared.methods_text import recorded_findings

_FILE_TYPE = re.compile(r"(\.(bed|\w+Peak|gz))+$")


def read_meaning(
    run: Run,
    sites: pd.DataFrame,
    enrichment: pd.DataFrame | None,
    factors: Path | None,
    rna: dict[str, Path],
) -> Meaning:
    tests = [found for found in map(recorded_findings, run.steps) if isinstance(found, RnaFindings)]
    verdicts = dict(zip(run.rna_comparisons, map(_verdict, tests), strict=False))
    for name in rna.keys() - verdicts.keys():
        raise UsageError(f'The run has no RNA for "{name}". It has: {", ".join(verdicts)}.')
    genes = {name: tables.RNA.read(path) for name, path in rna.items()}
    families = tables.FACTORS.read(factors) if factors else None
    pictures = [
        *meaning_pictures.pathway_pictures(enrichment),
        *meaning_pictures.logo_pictures(families),
        *(meaning_pictures.rna_picture(name, own, verdicts[name]) for name, own in genes.items()),
        *meaning_pictures.state_pictures(sites),
    ]
    return Meaning(
        pathways=meaning.pathway_table(enrichment),
        factors=None if families is None else meaning.factor_table(families),
        followers=meaning.follower_table(genes) if genes else None,
        pictures=pictures,
        leading_motifs=None if families is None else set(_leading(families)["motif"]),
    )


def tests_of_sites(enrichment: pd.DataFrame | None, motifs: set[str] | None) -> pd.DataFrame | None:
    """Those of bound factors and of these motifs, if there are any."""
    if enrichment is None:
        return None
    kept = enrichment["test"] != "gene_set"
    if motifs is not None:
        kept &= (enrichment["test"] != "motif") | enrichment["name"].isin(motifs)
    tests = enrichment[kept].astype({"observed": int})
    return (
        tests.assign(name=tests["name"].str.replace(_FILE_TYPE, "", regex=True))
        if len(tests)
        else None
    )


def _leading(families: pd.DataFrame) -> pd.DataFrame:
    return families.groupby("subset").head(FAMILIES)


def _verdict(found: RnaFindings) -> str:
    if found.auroc is None:
        return "There is no test, since that needs genes that go up and genes that go down."
    reversal = " The RNA table was the other way round, and was reversed."
    return (
        f"Enhancers tell the {found.up:,} genes that go up from the {found.down:,} that go down "
        f"with an AUROC of {found.auroc:.2f}, where chance gives 0.5 (p = {found.pvalue:.1g})."
        f"{reversal if found.was_reversed else ''}"
    )
