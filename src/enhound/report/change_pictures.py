"""The pictures of a test between groups."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from enhound.figures import change_plots as plots
from enhound.figures.cohort_plots import components_note
from enhound.figures.labels import counted, shortened
from enhound.figures.picture import Picture
from enhound.genome.places import PLACE
from enhound.report.cohort import Comparison

_HEADINGS = {"mean": "log10_mean_count", "fold": "log2_fold_change", "fdr": plots.FDR}


def change_pictures(comparison: Comparison, sites: pd.DataFrame) -> Iterator[Picture]:
    name, b = comparison.name, comparison.b
    table = sites[PLACE].join(comparison.table[[*_HEADINGS, "direction", "gene"]])
    # Hundreds of sites may share the lowest rate, and the largest changes then come first.
    table = table.dropna(subset="fold").sort_values(["fdr", "fold"], ascending=False, key=abs)
    table = table.round(3).rename(columns=_HEADINGS)
    views = {
        f"List the {side}": {"comparison": name, "changed": side, "merged": "on", "sort": order}
        for side, order in (("gained", "-fold"), ("lost", "fold"))
    }
    shown = {"mean": "log10 mean count", "fold": "log2 fold change"}
    shown["fdr"] = "-log10 false discovery rate"
    gained, lost = ((table["direction"] == sign).sum() for sign in (1, -1))
    where = f" in {b}" if b else ""
    caption = "Without replicates, the changes are not tested."
    if comparison.is_tested:
        caption = (
            f"Of {len(table):,} sites, {gained:,} {'is' if gained == 1 else 'are'} higher{where} "
            f"and {lost:,} lower, at a false discovery rate of {100 * comparison.most_fdr:g}%."
        )
    if table["gene"][table["direction"] != 0].notna().any():
        caption += " The surest are named by their best gene, unless that link is weak."
    sides = (f"Higher in {shortened(b)}", f"Lower in {shortened(b)}") if b else ("Up", "Down")
    kinds = {"MA": ("mean", "fold")} | (
        {"Volcano": ("fold", "fdr")} if comparison.is_tested else {}
    )
    most_fdr = comparison.most_fdr if comparison.is_tested else None
    for kind, (x, y) in kinds.items():
        labels = {_HEADINGS[axis]: shown[axis] for axis in (x, y)}
        numbers = table[[*PLACE, *labels, "direction", "gene"]]
        yield Picture(
            kind.lower(),
            f"{kind} plot: {comparison.title}",
            caption,
            plots.changes(numbers, comparison.title, labels, sides, most_fdr),
            views if comparison.is_tested else {},
            (name, x, y),
            subject=name,
        )


def library_pictures(
    name: str,
    title: str,
    libraries: pd.DataFrame,
    counts: pd.DataFrame | None,
    all_groups: Sequence[str],
) -> Iterator[Picture]:
    """`counts` has a column for each library."""
    columns = ["library", "group", "verdict", "pc1", "pc2", "pc1_share", "pc2_share"]
    numbers = libraries[columns].sort_values("group", kind="stable", ignore_index=True)
    sentences, advice = [], ""
    if len(numbers) > 2:
        sentences.append("Principal components of the libraries' counts.")
        sentences.append(components_note(len(numbers)))
        advice = "Replicates should lie together."
        if (numbers["verdict"] != "pass").any():
            sentences.append("Those in doubt are ringed.")
    if counts is not None:
        with np.errstate(invalid="ignore"):
            between = np.corrcoef(np.log1p(counts[numbers["library"]].to_numpy(float).T)).round(4)
        numbers = numbers.join(pd.DataFrame(between, columns=plots.WITH + numbers["library"]))
        sentences.append(f"Correlations are Pearson's, of log(1 + count) in {len(counts):,} sites.")
    if sentences:
        drawing = plots.libraries(numbers, title, all_groups)
        yield Picture(
            "libraries",
            f"Libraries: {title}",
            " ".join(sentences),
            drawing,
            subject=name,
            advice=advice,
        )


def pattern_picture(name: str, title: str, patterns: pd.DataFrame, unit: str) -> Picture:
    return Picture(
        "patterns",
        f"Patterns: {title}",
        f"The changing sites follow {counted(patterns['pattern'].nunique(), 'pattern')}. A line is "
        "their median and its band their middle half, each site against its own mean.",
        plots.patterns(patterns, title, unit),
        subject=name,
    )
