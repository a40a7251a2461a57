"""The pictures that compare samples."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from enhound.figures import cohort_plots as plots
from enhound.figures.picture import Picture
from enhound.genome.places import region_ids
from enhound.report.cohort import Cohort

VARIED_SITES = 5000  # for the principal components
SPECIFIC_SITES = 50  # of each group, in the heat map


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
            "From the scores of the sites that vary most. Replicates should lie together. Samples "
            "with different marks may lie apart for that reason alone.",
            plots.components(table.reset_index(names="sample")),
        )
    yield Picture(
        "similarity",
        "Similarity between samples",
        "Of the enhancers in either sample, the percentage in both. "
        "Replicates and related tissues should share the most.",
        plots.similarity(
            shared_percent(cohort.called).add_prefix(plots.WITH).reset_index(names="sample")
        ),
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
    specific = pd.Series(cohort.specific)
    counts = pd.DataFrame(
        {"specific": specific, "other": pd.Series(called)[specific.index] - specific}
    )
    yield Picture(
        "specific",
        "Sample-specific enhancers",
        "An enhancer is specific if one sample or condition alone calls it, and its signal is "
        "clearly stronger there on the marks that the samples share.",
        plots.specificity(counts.reset_index(names="group")),
        {"List them": {"specific": "any", "merged": "on"}},
    )
    leads = [sites.loc[sites["specific_to"] == group, "lead"] for group in cohort.specific]
    rows = pd.concat(own.nlargest(SPECIFIC_SITES) for own in leads).index
    if len(rows):
        samples = [name for group in cohort.specific for name in members[group]]
        scores = cohort.scores.loc[rows, samples].where(cohort.called.loc[rows, samples], 0)
        about = sites.loc[rows, ["specific_to"]].assign(id=region_ids(sites.loc[rows]))
        yield Picture(
            "specific_scores",
            "The most specific sites in every sample",
            f"A row is a site. It shows up to {SPECIFIC_SITES} of each sample or condition, named "
            "at the left: those with the clearest lead. A sample without a call there is blank.",
            plots.specific_sites(about.join(scores.add_prefix(plots.SCORE))),
        )
