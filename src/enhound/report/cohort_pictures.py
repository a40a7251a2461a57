"""The pictures that compare samples, and those of each comparison."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from enhound.report import cohort_plots as plots
from enhound.report.cohort import Cohort, Comparison
from enhound.report.picture import Picture

VARIED_SITES = 5000  # for the principal components
SPECIFIC_SITES = 50  # of each group, in the heat map
FACTORS, SURE = 20, 0.05
_FILE_TYPE = re.compile(r"(\.(bed|\w+Peak|gz))+$")
_FOLD = "log2 fold change"


def cohort_pictures(cohort: Cohort) -> Iterator[Picture]:
    if cohort.called.any().sum() < 2:
        return
    points, explained = principal_components(cohort.scores)
    if len(explained) > 2 and explained.any():
        yield Picture(
            "components",
            "Principal components of the samples",
            "From the scores of the sites that vary most. Replicates should lie together. Samples "
            "with different marks may lie apart for that reason alone.",
            plots.components(points, pd.Series(cohort.groups), explained),
        )
    yield Picture(
        "similarity",
        "Similarity between samples",
        "Of the enhancers in either sample, the percentage in both. "
        "Replicates and related tissues should share the most.",
        plots.similarity(shared_percent(cohort.called)),
    )
    if cohort.specific:
        yield from _specific(cohort)


def shared_percent(called: pd.DataFrame) -> pd.DataFrame:
    """The percentage of consensus enhancers that each pair shares."""
    matrix = called.to_numpy(np.float32)
    both = matrix.T @ matrix
    either = both.diagonal()[:, None] + both.diagonal() - both
    return pd.DataFrame(100 * both / np.maximum(either, 1), called.columns, called.columns)


def principal_components(scores: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """Each sample on the first two, and the share of the variance that each explains."""
    varied = scores.loc[scores.var(axis="columns").nlargest(VARIED_SITES).index].to_numpy(float)
    centred = varied - varied.mean(axis=1, keepdims=True)
    variances, directions = (each[..., ::-1] for each in np.linalg.eigh(centred.T @ centred))
    variances = variances.clip(min=0)
    points = (directions * np.sqrt(variances))[:, :2]
    points *= np.where(points[0] > 0, -1, 1)  # a component's sign is arbitrary
    return pd.DataFrame(points, scores.columns), variances / max(variances.sum(), 1)


def _specific(cohort: Cohort) -> Iterator[Picture]:
    groups, sites = pd.Series(cohort.groups), cohort.sites
    members = groups.groupby(groups, sort=False).groups
    called = {
        group: cohort.called[names].any(axis="columns").sum() for group, names in members.items()
    }
    yield Picture(
        "specific",
        "Sample-specific enhancers",
        "An enhancer is specific if one sample or condition alone calls it, and its signal is "
        "clearly stronger there on the marks that the samples share.",
        plots.specificity(pd.Series(called)[list(cohort.specific)], pd.Series(cohort.specific)),
        {"List them": {"specific": "any", "merged": "on"}},
    )
    leads = [sites.loc[sites["specific_to"] == group, "lead"] for group in cohort.specific]
    rows = pd.concat(own.nlargest(SPECIFIC_SITES) for own in leads).index
    if len(rows):
        samples = [name for group in cohort.specific for name in members[group]]
        yield Picture(
            "specific_scores",
            "The most specific sites in every sample",
            f"A row is a site. It shows up to {SPECIFIC_SITES} of each sample or condition, named "
            "at the left: those with the clearest lead. A sample without a call there is blank.",
            plots.specific_sites(
                cohort.scores.where(cohort.called, 0)
                .loc[rows, samples]
                .set_axis(sites["specific_to"][rows])
            ),
        )


def change_pictures(comparison: Comparison, number: int) -> Iterator[Picture]:
    table, name = comparison.table.dropna(subset="fold"), comparison.name
    views = {
        f"List the {side}": {"comparison": name, "changed": side, "merged": "on", "sort": order}
        for side, order in (("gained", "-fold"), ("lost", "fold"))
    }
    shown = {"mean": "log10 mean count", "fold": _FOLD, "fdr": "-log10 false discovery rate"}
    gained, lost = ((table["direction"] == sign).sum() for sign in (1, -1))
    where = f" in {comparison.b}" if comparison.b else ""
    caption = (
        f"{gained:,} sites are higher{where}, and {lost:,} lower."
        if comparison.is_tested
        else "Without replicates, the changes are not tested."
    )
    for kind, x, y in [
        ("MA", "mean", "fold"),
        *[("Volcano", "fold", "fdr")] * comparison.is_tested,
    ]:
        yield Picture(
            f"{kind.lower()}_{number}",
            f"{kind} plot: {comparison.title}",
            caption,
            plots.changes(table[x], table[y], table["direction"], (shown[x], shown[y])),
            views if comparison.is_tested else {},
            (name, x, y),
        )


def enriched_factors(enrichment: pd.DataFrame) -> pd.DataFrame:
    """The factors that a subset holds more often than by chance, the surest first."""
    sure = enrichment[(enrichment["qvalue"] <= SURE) & (enrichment["fold"] > 1)]
    return sure.sort_values(["qvalue", "fold"], ascending=[True, False], kind="stable")


def factor_pictures(enrichment: pd.DataFrame) -> Iterator[Picture]:
    sure = enriched_factors(enrichment)
    # Every subset's best factor comes before any subset's second.
    by_turns = sure.loc[sure.groupby("subset").cumcount().sort_values(kind="stable").index]
    if names := list(by_turns["name"].unique()[:FACTORS]):
        tests = enrichment.drop_duplicates(["name", "subset"]).set_index(["name", "subset"])
        subsets = enrichment["subset"].unique()
        folds, qvalues = (tests[c].unstack().loc[names, subsets] for c in ("fold", "qvalue"))
        yield Picture(
            "factors",
            "Enriched factors",
            "Motifs and bound factors in specific and changed sites, against the other sites. A "
            f"dot marks a false discovery rate of {SURE:.0%} or less.",
            plots.factors(
                folds.rename(lambda name: _FILE_TYPE.sub("", name)).clip(1, 16).apply(np.log2),
                qvalues <= SURE,
            ),
        )
