"""What the report shows of one sample without any script."""

from collections.abc import Iterator, Sequence
from functools import partial

import pandas as pd

from enhound.annotate.activity import SCORED
from enhound.base.marks import Role, marks_with
from enhound.report import sample_plots as plots
from enhound.report.calls import numbers, texts
from enhound.report.picture import Picture
from enhound.report.signal import Lane

METHODS = {"reptile,gep": "Both", "reptile": "REPTILE", "gep": "GEP", "peaks": "Peaks"}
PROFILE_CALLS, PROFILE_REACH, PROFILE_BINS = 500, 4000, 80
BEST_ROWS = 100
GENES = 3  # named in one cell of the table
PEAKS_SHOWN = marks_with(Role.OPEN | Role.ACTIVITY | Role.PRIMING | Role.PROMOTER)
_RISE = "H3K27ac should rise in the middle."
PROFILES = {  # by unit: the name, the axis and what to expect
    "fold": ("signal", "Mean log2 fold change", _RISE),
    "linear": ("coverage", "Mean, in the track's unit", _RISE),
    "methylation": ("methylation", "Share methylated", "Expect a dip in the middle."),
    "peaks": ("peaks", "Share in a peak", "Expect a rise in the middle."),
}


def sample_pictures(
    sample: str, calls: pd.DataFrame, lanes: Sequence[Lane], stitched: pd.DataFrame | None
) -> Iterator[Picture]:
    yield from _distributions(calls)
    yield from _profiles(calls, lanes)
    if stitched is not None and stitched["signal"].any():
        yield _super_enhancers(sample, stitched)


def _distributions(calls: pd.DataFrame) -> Iterator[Picture]:
    caption = "Higher is more certain. The scale ends at 1,000."
    yield Picture("scores", "Scores", caption, plots.score_histogram(calls["score"]))
    widths = calls["end"] - calls["start"]
    caption = f"The median is {widths.median():,.0f} bp."
    yield Picture("widths", "Widths", caption, plots.length_histogram(widths, "Width"))
    if len(distances := numbers(calls, "tss_distance").abs()):
        drawing = plots.length_histogram(distances, "Distance to the nearest TSS")
        caption = (
            f"To a transcription start site (TSS). The median is {distances.median():,.0f} bp."
        )
        yield Picture("tss_distance", "Distance to genes", caption, drawing)
    counts = calls["methods"].value_counts()
    if len(counts) > 1 and {"reptile", "gep"} <= set(",".join(counts.index).split(",")):
        labels = {key: name if "," in key else f"{name} only" for key, name in METHODS.items()}
        drawing = plots.shares(
            {name: counts.get(key, 0) for key, name in labels.items()}, len(calls)
        )
        caption = "REPTILE reads signal and GEP reads peaks. Strong peaks can do without either."
        yield Picture("agreement", "Agreement between the methods", caption, drawing)
    flags = {name: numbers(calls, column) for column, (name, _) in SCORED.items()}
    if support := {name: int(flag.sum()) for name, flag in flags.items() if len(flag)}:
        kinds, scores = len(support), numbers(calls, "activity_score")
        points = {f"{n} of {kinds}": int((scores == n).sum()) for n in range(kinds, -1, -1)}
        caption = "One point for each kind of evidence that overlaps the enhancer."
        yield Picture("activity", "Activity scores", caption, plots.shares(points, len(calls)))
        caption = "Chromatin peaks may be the ones that the calls were made from."
        yield Picture("evidence", "Evidence by kind", caption, plots.shares(support, len(calls)))


def _profiles(calls: pd.DataFrame, lanes: Sequence[Lane]) -> Iterator[Picture]:
    chosen = calls.iloc[:: -(-len(calls) // PROFILE_CALLS)]
    extent = "all" if len(chosen) == len(calls) else f"{len(chosen)} evenly chosen"
    tracks = [lane for lane in lanes if lane.unit != "peaks"]
    trackless = set(PEAKS_SHOWN) - {lane.mark for lane in tracks}
    shown = tracks + [lane for lane in lanes if lane.mark in trackless]
    for unit, (name, label, advice) in PROFILES.items():
        means = [
            (lane, pd.DataFrame(lane.around(chosen, PROFILE_REACH, PROFILE_BINS)).mean().to_numpy())
            for lane in shown
            if lane.unit == unit
        ]
        if means:
            yield Picture(
                f"{name}_profile",
                f"{name.capitalize()} around enhancers",
                f"The mean of {extent} enhancers. {advice}",
                plots.profiles(means, PROFILE_REACH, label),
            )


def _super_enhancers(sample: str, stitched: pd.DataFrame) -> Picture:
    count = stitched["is_super"].sum()
    return Picture(
        "super_enhancers",
        "Super-enhancers",
        f"Neighbouring enhancers are stitched and ranked. The {count:,} of {len(stitched):,} "
        "beyond the bend, in orange, are super-enhancers.",
        plots.ranked_signal(stitched),
        {"List their calls": {"sample": sample, "super": "on"}},
    )


def best_table(calls: pd.DataFrame) -> pd.DataFrame:
    best = calls.sort_values("score", ascending=False, kind="stable").head(BEST_ROWS)
    text = partial(texts, best)
    has_reptile = calls["methods"].str.contains("reptile").any()

    def whole(column: str) -> pd.Series:
        return numbers(best, column).round().astype("Int64")

    available = whole("categories_available")
    supported = [text(column).map({"1": name}) for column, (name, _) in SCORED.items()]
    kinds = pd.concat(supported, axis="columns").stack().dropna().groupby(level=0).agg(", ".join)
    columns = {
        "Enhancer": best["id"],
        "Score": best["score"],
        "Tier": whole("tier"),
        "Called by": text("methods").map(METHODS) if has_reptile else None,
        "Width (bp)": best["end"] - best["start"],
        "Best gene": text("best_gene"),
        "Link score": numbers(best, "link_score"),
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
