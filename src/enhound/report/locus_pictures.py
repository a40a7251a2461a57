"""The figure of a locus, from a run's tables and tracks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from enhound.figures import locus
from enhound.figures.conditions import Conditions
from enhound.figures.locus import Window
from enhound.figures.marks import OF_FOLD, OF_PEAKS
from enhound.figures.picture import Picture
from enhound.genome.places import PLACE
from enhound.report.signal import Lane, by_mark_order

BINS = 800


class SampleAtLocus(NamedTuple):
    lanes: Sequence[Lane]
    calls: Mapping[str, pd.DataFrame]  # by their kind in the figure
    links: pd.DataFrame | None


def locus_picture(
    window: Window,
    samples: Mapping[str, SampleAtLocus],
    genes: pd.DataFrame | None,
    variants: pd.DataFrame | None,
    assembly: str | None,
    conditions: Conditions,
) -> Picture:
    edges = np.unique(np.linspace(window.start, window.end, BINS + 1, dtype=int))
    bins = pd.DataFrame({"chrom": window.chrom, "start": edges[:-1], "end": edges[1:]})
    parts = [*_signal(bins, samples), *_features(window, samples, genes, variants)]
    numbers = pd.concat(parts, ignore_index=True).reindex(columns=locus.COLUMNS)
    words = ["sample", "name", "unit"]
    numbers[words] = numbers[words].astype(object).fillna("")
    kinds, units = set(numbers["what"]), set(numbers["unit"])
    width = (window.end - window.start) / len(bins)
    sentences = {
        f"Signal is in bins of {width:,.0f} bp, and a mark's samples share a scale.": True,
        f"{OF_FOLD} Values below 0 are not drawn.": "fold" in units,
        "Coverage is as given, not scaled between samples.": "linear" in units,
        OF_PEAKS: "peaks" in units,
        f"The vertical line is at {window.chrom}:{(window.guide or 0) + 1:,}.": window.guide
        is not None,
        "Arcs are predicted links with both ends in view.": locus.LINK in kinds,
        "A gene's arrow is at its start, if that is in view.": units & {"+", "-"},
    }
    place = f"{window} of {assembly}" if assembly else str(window)
    return Picture(
        "locus",
        f"{window.focus}, {place}" if window.focus else place,
        " ".join(sentence for sentence, holds in sentences.items() if holds),
        locus.locus(numbers, window, list(samples), conditions),
    )


def _signal(bins: pd.DataFrame, samples: Mapping[str, SampleAtLocus]) -> Iterator[pd.DataFrame]:
    lanes = [(sample, lane) for sample, own in samples.items() for lane in own.lanes]
    for mark in by_mark_order(lane.mark for _, lane in lanes):
        for sample, lane in lanes:
            if lane.mark == mark:
                about = {"what": locus.SIGNAL, "sample": sample, "name": mark, "unit": lane.unit}
                yield bins.assign(**about, value=lane.heights(bins))


def _features(
    window: Window,
    samples: Mapping[str, SampleAtLocus],
    genes: pd.DataFrame | None,
    variants: pd.DataFrame | None,
) -> Iterator[pd.DataFrame]:
    def inside(table: pd.DataFrame) -> pd.DataFrame:
        overlaps = (table["end"] > window.start) & (table["start"] < window.end)
        return table[overlaps & (table["chrom"] == window.chrom)].assign(chrom=window.chrom)

    for sample, own in samples.items():
        for kind, calls in own.calls.items():
            calls = inside(calls)
            yield calls[PLACE].assign(what=kind, sample=sample, value=calls.get("score", np.nan))
        if own.links is not None:
            links = inside(own.links)
            links = links[links["tss"].between(window.start, window.end)]
            ends = {"start": (links["start"] + links["end"]) // 2, "end": links["tss"]}
            about = {"name": links["gene"], "value": links["score"]}
            yield links[["chrom"]].assign(what=locus.LINK, sample=sample, **ends, **about)
    if variants is not None:
        held = inside(variants).drop_duplicates(PLACE)
        yield held[PLACE].assign(what=locus.VARIANT, name=held["id"])
    if genes is not None:
        held = inside(genes)
        about = {"name": held["gene"], "value": held["tss"], "unit": held["strand"]}
        yield held[PLACE].assign(what=locus.GENE, **about)
