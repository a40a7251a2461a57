"""What the report shows of one sample without any script."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from enhound.annotate.activity import SCORED
from enhound.figures import sample_plots as plots
from enhound.figures.labels import is_symbol
from enhound.figures.picture import Drawing, Picture
from enhound.report.calls import numbers, texts
from enhound.report.signal import Lane, usual_lanes

METHODS = {"reptile,gep": "Both", "reptile": "REPTILE", "gep": "GEP", "peaks": "Peaks"}
PROFILE_CALLS, PROFILE_REACH, PROFILE_BINS = 500, 4000, 80
BEST_ROWS = 100
GENES = 3  # named in one cell of the table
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
    pictures = [*_distributions(sample, calls), *_profiles(sample, calls, lanes)]
    if stitched is not None and stitched["signal"].any():
        pictures.append(_super_enhancers(sample, stitched))
    return (replace(picture, subject=sample) for picture in pictures)


def _distributions(sample: str, calls: pd.DataFrame) -> Iterator[Picture]:
    def lengths(values: pd.Series, label: str) -> Drawing:
        return plots.length_histogram(plots.length_bins(values), sample, label)

    def shares(counts: Mapping[str, int], label: str) -> Drawing:
        table = pd.DataFrame(counts.items(), columns=["kind", "enhancers"])
        return plots.shares(
            table.assign(percent=100 * table["enhancers"] / len(calls)), sample, label
        )

    count = f"{len(calls):,} enhancers"
    caption = f"Of {count}. Higher is more certain, and the scale ends at 1,000."
    drawing = plots.score_histogram(plots.score_bins(calls["score"]), sample)
    yield Picture("scores", "Scores", caption, drawing)
    widths = calls["end"] - calls["start"]
    caption = f"The median of {count} is {widths.median():,.0f} bp."
    yield Picture("widths", "Widths", caption, lengths(widths, "Width"))
    if len(distances := numbers(calls, "tss_distance").abs()):
        drawing = lengths(distances, "Distance to the nearest TSS")
        caption = (
            f"From each of {len(distances):,} enhancers to the nearest transcription start site "
            f"(TSS). The median is {distances.median():,.0f} bp."
        )
        yield Picture("tss_distance", "Distance to genes", caption, drawing)
    counts = calls["methods"].value_counts()
    if len(counts) > 1 and {"reptile", "gep"} <= set(",".join(counts.index).split(",")):
        labels = {key: name if "," in key else f"{name} only" for key, name in METHODS.items()}
        drawing = shares({name: counts.get(key, 0) for key, name in labels.items()}, "Called by")
        caption = "REPTILE reads signal and GEP reads peaks. Strong peaks can do without either."
        yield Picture("agreement", "Agreement between the methods", caption, drawing)
    flags = {name: numbers(calls, column) for column, (name, _) in SCORED.items()}
    if support := {name: int(flag.sum()) for name, flag in flags.items() if len(flag)}:
        kinds, scores = len(support), numbers(calls, "activity_score")
        points = {f"{n} of {kinds}": int((scores == n).sum()) for n in range(kinds, -1, -1)}
        caption = "One point for each kind of evidence that overlaps the enhancer."
        yield Picture("activity", "Activity scores", caption, shares(points, "Activity score"))
        caption = f"Of {count}, those that overlap each kind. "
        caption += "Chromatin peaks may be the ones that the calls were made from."
        yield Picture("evidence", "Evidence by kind", caption, shares(support, "Evidence"))


def _profiles(sample: str, calls: pd.DataFrame, lanes: Sequence[Lane]) -> Iterator[Picture]:
    chosen = calls.iloc[:: -(-len(calls) // PROFILE_CALLS)]
    extent = f"all {len(calls)}" if len(chosen) == len(calls) else f"{len(chosen)} evenly chosen"
    distances = np.linspace(-PROFILE_REACH, PROFILE_REACH, 2 * PROFILE_BINS + 1)[1::2]
    for unit, (name, label, advice) in PROFILES.items():
        means = {
            lane.mark: pd.DataFrame(lane.around(chosen, PROFILE_REACH, PROFILE_BINS)).mean()
            for lane in usual_lanes(lanes)
            if lane.unit == unit
        }
        if means:
            table = pd.DataFrame({"distance": distances} | means)
            yield Picture(
                f"{name}_profile",
                f"{name.capitalize()} around enhancers",
                f"The mean of {extent} enhancers.",
                plots.profiles(table, sample, label, unit in ("methylation", "peaks")),
                advice=advice,
            )


def _super_enhancers(sample: str, stitched: pd.DataFrame) -> Picture:
    count = stitched["is_super"].sum()
    genes = texts(stitched, "genes").dropna().map(lambda own: max(own.split(","), key=is_symbol))
    ranked = stitched[["chrom", "start", "end", "rank", "is_super"]].assign(
        percent=(100 * stitched["signal"] / stitched["signal"].max()).round(2),
        gene=genes.reindex(stitched.index, fill_value=""),
    )
    return Picture(
        "super_enhancers",
        "Super-enhancers",
        f"Neighbouring enhancers are stitched and ranked. The {count:,} of {len(stitched):,} "
        "beyond the bend, in orange, are super-enhancers."
        + (
            " The strongest are named by their first gene, preferring symbols."
            if len(genes)
            else ""
        ),
        plots.ranked_signal(ranked.sort_values("rank", ignore_index=True), sample),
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
        "Other linked genes": text("other_genes").map(_first_genes),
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
