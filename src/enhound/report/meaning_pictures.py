"""The pictures of pathways, factors, RNA and states."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from enhound.annotate.states import ACTIVE, POISED, PRIMED
from enhound.figures import cohort_plots, meaning_plots
from enhound.figures.logos import logos
from enhound.figures.picture import Picture

SURE = 0.05
EACH, PATHWAYS, LOGOS, FACTORS = 5, 30, 24, 20  # the most of one subset, and in each picture


def _worded(name: str) -> str:
    """A comparison's name, as its files have it, in words."""
    if "_vs_" not in name:
        return re.sub(r"^(pattern \d+) in (.+)\.([^.]+)$", r"\1 of \3 by \2", name)
    return re.sub(r"_vs_(.+?)(?:\.([^.]+))?$", lambda m: f" vs {m[1]} {m[2] or ''}".rstrip(), name)


def _by_turns(tests: pd.DataFrame) -> pd.DataFrame:
    """Every subset's best row comes before any subset's second."""
    return tests.loc[tests.groupby("subset").cumcount().sort_values(kind="stable").index]


def _best(tests: pd.DataFrame, most: int) -> pd.DataFrame:
    sure = tests[tests["qvalue"] <= SURE].groupby("subset").head(EACH)
    best = _by_turns(sure).head(most).sort_index()
    return best.assign(subset=best["subset"].map(_worded))


def pathway_pictures(enrichment: pd.DataFrame | None) -> Iterator[Picture]:
    if enrichment is None:
        return
    if len(best := _best(enrichment[enrichment["test"] == "gene_set"], PATHWAYS)):
        yield Picture(
            "pathways",
            "Enriched pathways",
            f"Up to {EACH} gene sets for each subset of the sites, at a false discovery rate of "
            f"{SURE:.0%} or less. The fold is the sites at a set's genes over those expected.",
            meaning_plots.pathways(best[["subset", "name", "size", "fold", "qvalue"]]),
        )


def logo_pictures(families: pd.DataFrame | None) -> Iterator[Picture]:
    if families is not None and "matrix" in families and len(best := _best(families, LOGOS)):
        yield Picture(
            "logos",
            "Driving factors and their motifs",
            f"Up to {EACH} families of motifs for each subset of the sites, at a false discovery "
            f"rate of {SURE:.0%} or less. A logo is 2 bits high.",
            logos(best[["subset", "factor", "family", "motif", "fold", "qvalue", "matrix"]]),
        )


def enriched_factors(enrichment: pd.DataFrame) -> pd.DataFrame:
    """The factors that a subset holds more often than by chance, the surest first."""
    sure = enrichment[(enrichment["qvalue"] <= SURE) & (enrichment["fold"] > 1)]
    return sure.sort_values(["qvalue", "fold"], ascending=[True, False], kind="stable")


def factor_pictures(enrichment: pd.DataFrame) -> Iterator[Picture]:
    if names := list(_by_turns(enriched_factors(enrichment))["name"].unique()[:FACTORS]):
        tests = enrichment.set_index("name").loc[names, ["subset", "fold", "qvalue"]]
        tests = tests.reset_index()
        tests["subset"] = tests["subset"].map(_worded)
        yield Picture(
            "factors",
            "Enriched factors",
            "Motifs and bound factors in specific and changed sites, against the other sites. A "
            f"dot marks a false discovery rate of {SURE:.0%} or less.",
            meaning_plots.enriched_factors(tests.drop_duplicates(["name", "subset"]), SURE),
        )


def rna_picture(name: str, genes: pd.DataFrame, verdict: str) -> Picture:
    # Genes with equal changes share a fifth, so their order in the table cannot show as a trend.
    fifth = np.ceil(len(meaning_plots.FIFTHS) * genes["enhancer_change"].rank(pct=True))
    way = np.sign(genes["rna_log2_fold_change"]).where(genes["rna_fdr"] <= SURE, 0)
    numbers = genes[["gene", "enhancer_change", "rna_log2_fold_change", "rna_fdr", "follows"]]
    return Picture(
        "rna",
        f"RNA against enhancers: {_worded(name)}",
        f"A point is one of {len(genes):,} genes, whose nearby sites count by their distance. RNA "
        f"is up or down at a false discovery rate of {SURE:.0%}. Named genes are the clearest "
        f"that follow their enhancers. {verdict}",
        meaning_plots.rna(numbers.assign(direction=way, fifth=fifth), _worded(name)),
        subject=name,
    )


def state_pictures(sites: pd.DataFrame) -> Iterator[Picture]:
    states = sites.filter(regex="^state_").rename(columns=lambda name: name.removeprefix("state_"))
    if states.shape[1] > 1 and len(states):
        shares = {each: 100 * (states == each).mean() for each in (ACTIVE, PRIMED, POISED, "none")}
        yield Picture(
            "states",
            "States of the consensus sites",
            f"Each of the {len(states):,} sites is an enhancer in some sample. A primed one has "
            "H3K4me1 but is not active here, and a poised one has H3K27me3 too, so a sample "
            "without that mark shows none.",
            cohort_plots.states(pd.DataFrame(shares).reset_index(names="sample")),
        )
