"""What the report shows for one sample, and for the cohort."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from enhound.annotate.activity import SCORED
from enhound.annotate.consensus import consensus_enhancers
from enhound.genome import intervals
from enhound.report import plots
from enhound.report.signal import Lane

METHODS = {"reptile,gep": "Both", "reptile": "REPTILE", "gep": "GEP", "peaks": "Peaks"}
PROFILE_CALLS, PROFILE_REACH, PROFILE_BINS = 500, 4000, 80
LOCUS_REACH, LOCUS_BINS = 10_000, 200
GENES = 3  # named in one cell of the table
PROFILES = {
    "signal": ("Signal around enhancers", "Mean signal", "H3K27ac should rise in the middle."),
    "methylation": ("Methylation around enhancers", "Mean level", "Expect a dip in the middle."),
    "peaks": ("Peaks around enhancers", "Share in a peak", "Expect a rise in the middle."),
}


@dataclass(frozen=True)
class Picture:
    name: str  # fit for a file
    title: str
    caption: str
    png: bytes


@dataclass(frozen=True)
class Section:
    """One sample's part of the page."""

    sample: str
    pictures: list[Picture]
    loci: list[Picture]
    best: pd.DataFrame
    locus: str  # around the best call, as a genome browser takes it


def sample_section(
    sample: str, calls: pd.DataFrame, lanes: Sequence[Lane], methods: int, *, brief: bool
) -> Section:
    """A brief section has fewer loci and rows, so that a large cohort's page stays small."""
    ranked = calls.sort_values("score", ascending=False, kind="stable")
    loci, rows = (1, 25) if brief else (4, 100)
    chrom, start, end = ranked.iloc[0][["chrom", "start", "end"]]
    return Section(
        sample,
        [*_distributions(calls, methods), *_profiles(calls, lanes)],
        list(_loci(_far_apart(ranked.head(rows)).head(loci), calls, lanes)),
        _best_table(ranked.head(rows)),
        f"{chrom}:{max(start - LOCUS_REACH, 0) + 1}-{end + LOCUS_REACH}",
    )


def _numbers(calls: pd.DataFrame, column: str) -> pd.Series:
    """A column's numbers, less the missing ones; none if there is no such column."""
    return pd.to_numeric(calls.get(column, pd.Series()), errors="coerce").dropna()


def _distributions(calls: pd.DataFrame, methods: int) -> Iterator[Picture]:
    caption = "Higher is more certain. The scale ends at 1,000."
    yield Picture("scores", "Scores", caption, plots.score_histogram(calls["score"]))
    widths = calls["end"] - calls["start"]
    caption = f"The median is {widths.median():,.0f} bp."
    yield Picture("widths", "Widths", caption, plots.length_histogram(widths, "Width"))
    if len(distances := _numbers(calls, "tss_distance").abs()):
        png = plots.length_histogram(distances, "Distance to the nearest TSS")
        caption = (
            f"To a transcription start site (TSS). The median is {distances.median():,.0f} bp."
        )
        yield Picture("tss_distance", "Distance to genes", caption, png)
    if methods > 1:
        counts = calls["methods"].value_counts()
        labels = {key: name if "," in key else f"{name} only" for key, name in METHODS.items()}
        png = plots.shares({name: counts.get(key, 0) for key, name in labels.items()}, len(calls))
        caption = "REPTILE reads signal and GEP reads peaks. Strong peaks can do without either."
        yield Picture("agreement", "Agreement between the methods", caption, png)
    flags = {name: _numbers(calls, column) for column, (name, _) in SCORED.items()}
    if support := {name: int(flag.sum()) for name, flag in flags.items() if len(flag)}:
        kinds, scores = len(support), _numbers(calls, "activity_score")
        points = {f"{n} of {kinds}": int((scores == n).sum()) for n in range(kinds, -1, -1)}
        caption = "One point for each kind of evidence that overlaps the enhancer."
        yield Picture("activity", "Activity scores", caption, plots.shares(points, len(calls)))
        caption = "Chromatin peaks may be the ones that the calls were made from."
        yield Picture("evidence", "Evidence by kind", caption, plots.shares(support, len(calls)))


def _profiles(calls: pd.DataFrame, lanes: Sequence[Lane]) -> Iterator[Picture]:
    chosen = calls.iloc[:: -(-len(calls) // PROFILE_CALLS)]
    extent = "all" if len(chosen) == len(calls) else f"{len(chosen)} evenly chosen"
    for kind, (title, label, advice) in PROFILES.items():
        means = [
            (lane, pd.DataFrame(lane.around(chosen, PROFILE_REACH, PROFILE_BINS)).mean().to_numpy())
            for lane in lanes
            if lane.kind == kind
        ]
        if means:
            png = plots.profiles(means, PROFILE_REACH, label)
            yield Picture(
                f"{kind}_profile", title, f"The mean of {extent} enhancers. {advice}", png
            )


def _far_apart(ranked: pd.DataFrame) -> pd.DataFrame:
    """The best call of each neighbourhood, so that no two pictures show the same place."""
    return ranked[~pd.Series(intervals.clusters(ranked, LOCUS_REACH)).duplicated().to_numpy()]


def _loci(best: pd.DataFrame, calls: pd.DataFrame, lanes: Sequence[Lane]) -> Iterator[Picture]:
    values = [lane.around(best, LOCUS_REACH, LOCUS_BINS) for lane in lanes]
    middles = intervals.centres(best)["start"].tolist()
    for row, (call, middle) in enumerate(zip(best.to_dict("records"), middles, strict=True)):
        chrom, start, end = call["chrom"], middle - LOCUS_REACH, middle + LOCUS_REACH
        seen = calls[(calls["chrom"] == chrom) & (calls["end"] > start) & (calls["start"] < end)]
        shown = [(lane, matrix[row]) for lane, matrix in zip(lanes, values, strict=True)]
        caption = f"Score {call['score']:,}."
        if (distance := _numbers(best.iloc[[row]], "tss_distance")).size:
            gene = f" ({call['nearest_gene']})" * (call["nearest_gene"] != "NA")
            caption += f" The nearest TSS{gene} is {abs(distance.iloc[0]):,.0f} bp away."
        png = plots.locus(shown, start, end, seen, chrom)
        yield Picture(f"locus_{row + 1}", call["id"], caption, png)


def _best_table(best: pd.DataFrame) -> pd.DataFrame:
    def text(column: str) -> pd.Series:
        cells = best.get(column, pd.Series(dtype=str))
        return cells[~cells.isin(["NA", ""])]

    def whole(column: str) -> pd.Series:
        return _numbers(best, column).round().astype("Int64")

    available = whole("categories_available")
    supported = [text(column).map({"1": name}) for column, (name, _) in SCORED.items()]
    kinds = pd.concat(supported, axis="columns").stack().dropna().groupby(level=0).agg(", ".join)
    columns = {
        "Enhancer": best["id"],
        "Score": best["score"],
        "Called by": text("methods").map(METHODS),
        "Width (bp)": best["end"] - best["start"],
        "Best gene": text("best_gene"),
        "Link score": _numbers(best, "link_score").round(2),
        "Nearest gene": text("nearest_gene"),
        "To TSS (bp)": whole("tss_distance"),
        f"Activity (of {available.max()})": whole("activity_score")[available > 0],
        "Evidence": kinds,
        "Genes by loop": text("loop_genes").map(_first_genes),
        "Genes by eQTL": text("eqtl_genes").map(_first_genes),
    }
    return pd.DataFrame(columns, index=best.index).dropna(axis="columns", how="all")


def _first_genes(cell: str) -> str:
    genes = cell.split(",")
    return ", ".join(genes[:GENES]) + f" and {len(genes) - GENES} more" * (len(genes) > GENES)


def compare_samples(calls: Mapping[str, pd.DataFrame]) -> tuple[pd.DataFrame, pd.Series]:
    """The percentage of consensus enhancers that each pair shares, and each sample's own."""
    # The consensus gives 0 for no call, and a call may score 0 too.
    consensus = consensus_enhancers({s: c.assign(score=c["score"] + 1) for s, c in calls.items()})
    called = consensus[[f"score_{sample}" for sample in calls]].to_numpy(np.float32) > 0
    both = called.T.astype(np.float32) @ called.astype(np.float32)
    either = both.diagonal()[:, None] + both.diagonal() - both
    names = list(calls)
    shared = pd.DataFrame(100 * both / np.maximum(either, 1), index=names, columns=names)
    return shared, consensus["specific_to"].value_counts().reindex(names, fill_value=0)


def cohort_pictures(shared: pd.DataFrame, specific: pd.Series, total: pd.Series) -> list[Picture]:
    return [
        Picture(
            "similarity",
            "Similarity between samples",
            "Of the enhancers in either sample, the percentage in both. "
            "Replicates and related tissues should share the most.",
            plots.similarity(shared),
        ),
        Picture(
            "specific",
            "Sample-specific enhancers",
            "An enhancer is specific if no other sample has a call there.",
            plots.specificity(total, specific),
        ),
    ]
