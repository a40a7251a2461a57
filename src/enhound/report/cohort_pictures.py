"""The pictures that compare samples."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from enhound.figures import cohort_plots as plots
from enhound.figures.conditions import by_condition
from enhound.figures.picture import Picture
from enhound.report.cohort import Cohort

VARIED_SITES = 5000  # for the principal components


def cohort_pictures(cohort: Cohort) -> Iterator[Picture]:
    if cohort.called.any().sum() < 2:
        return
    points, explained = principal_components(cohort.scores)
    if len(explained) > 2 and explained.any():
        table = points.set_axis(["pc1", "pc2"], axis="columns").assign(
            pc1_share=explained[0], pc2_share=explained[1], group=pd.Series(cohort.groups)
        )
        yield Picture(
            "components",
            "Principal components of the samples",
            f"From the scores of the {min(len(cohort.scores), VARIED_SITES):,} sites that vary "
            f"most. {plots.components_note(len(table))}",
            plots.components(table.reset_index(names="sample")),
            advice="Replicates should lie together. Samples with different marks may lie apart "
            "for that reason alone.",
        )
    called = cohort.called[by_condition(cohort.called.columns, cohort.groups)]
    yield Picture(
        "similarity",
        "Similarity between samples",
        "Of the enhancers in either sample, the percentage in both.",
        plots.similarity(
            shared_percent(called).add_prefix(plots.WITH).reset_index(names="sample"), cohort.groups
        ),
        advice="Replicates and related tissues should share the most.",
    )
    if cohort.specific:
        yield _specific(cohort)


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


def _specific(cohort: Cohort) -> Picture:
    groups = pd.Series(cohort.groups)
    members = groups.groupby(groups, sort=False).groups
    called = {
        group: cohort.called[names].any(axis="columns").sum() for group, names in members.items()
    }
    specific = pd.Series(cohort.specific)
    counts = pd.DataFrame(
        {"specific": specific, "other": pd.Series(called)[specific.index] - specific}
    )
    return Picture(
        "specific",
        "Sample-specific enhancers",
        "An enhancer is specific if one sample or condition alone calls it, and its signal is "
        "clearly stronger there on the marks that the samples share.",
        plots.specificity(counts.reset_index(names="group")),
        {"List them": {"specific": "any", "merged": "on"}},
    )
