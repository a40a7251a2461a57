"""Where each methylation format keeps its columns, and how they become counts."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.float64]
Counts = tuple[Column, Column]

# A level without counts is stored as so many reads, which makes every pooled level a plain mean.
NOMINAL_READS = 50_000


@dataclass(frozen=True)
class Layout:
    """Columns count from 0. `counts` turns the `values` columns into (methylated, total)."""

    origin: int
    values: tuple[int, ...]
    counts: Callable[..., Counts]
    chrom: int = 0
    position: int = 1
    end: int | None = None
    strand: int | None = None
    context: int | None = None
    has_counts: bool = True
    modifications: bool = False  # `context` names a modification, and not the bases
    merged: bool = False  # a row is both strands, although it is one base wide


def _of_total(methylated: Column, total: Column) -> Counts:
    return methylated, total


def _and_unmethylated(methylated: Column, unmethylated: Column) -> Counts:
    return methylated, methylated + unmethylated


def _from_fraction(fraction: Column, total: Column) -> Counts:
    return np.rint(fraction * total), total


def _from_percent(percent: Column, total: Column) -> Counts:
    return _from_fraction(percent / 100, total)


def _from_truncated_percent(percent: Column, total: Column) -> Counts:
    # Rounding up undoes the truncation; the cap keeps a rounded percentage from gaining a read.
    capped = np.minimum(np.ceil(percent * total / 100), np.rint((percent + 0.5) * total / 100))
    return capped, total


def _from_bases(
    is_minus: Column, watson_t: Column, watson_c: Column, crick_a: Column, crick_g: Column
) -> Counts:
    methylated = np.where(is_minus, crick_g, watson_c)
    return methylated, methylated + np.where(is_minus, crick_a, watson_t)


def _from_pileup(total: Column, percent: Column, modified: Column) -> Counts:
    # The percentage is read only because a number, unlike text, may end at a space.
    return modified, total


def _from_called_share(percent: Column, per_mille: Column, depth: Column) -> Counts:
    # modbam2bed's depth includes the reads without a call; its score is the others' share.
    return _from_percent(percent, np.ceil(per_mille * depth / 1000))


def _percent_alone(percent: Column) -> Counts:
    return _from_percent(percent, np.full(len(percent), float(NOMINAL_READS)))


def _fraction_alone(fraction: Column) -> Counts:
    return _percent_alone(fraction * 100)


_COVERAGE = Layout(0, (4, 5), _and_unmethylated, end=2)
_PILEUP = Layout(0, (9, 10, 11), _from_pileup, end=2, strand=5, context=3, modifications=True)
_REPORT = Layout(1, (3, 4), _and_unmethylated, strand=2, context=5)

LAYOUTS: dict[str, Layout] = {
    "allc": Layout(1, (4, 5), _of_total, strand=2, context=3),
    "bismark-cov": replace(_COVERAGE, origin=1),
    "bismark-merged": replace(_COVERAGE, origin=1),
    "bismark-zero-cov": _COVERAGE,
    "bismark-report": _REPORT,
    "bismark-zero-report": replace(_REPORT, origin=0),
    "methyldackel": _COVERAGE,
    "methylkit": Layout(1, (5, 4), _from_percent, chrom=1, position=2, strand=3),
    "modkit": _PILEUP,
    "modbam2bed": replace(_PILEUP, values=(10, 4, 9), counts=_from_called_share),
    "modbam2bed-extended": replace(_PILEUP, values=(12, 11), counts=_and_unmethylated),
    "pb-cpg-tools": Layout(0, (6, 7), _and_unmethylated, end=2, merged=True),
    "bedmethyl": Layout(0, (10, 9), _from_percent, end=2, strand=5),
    "gembs": Layout(0, (10, 9), _from_truncated_percent, end=2, strand=5, context=11),
    "cgmap": Layout(1, (6, 7), _of_total, position=2, strand=1, context=3),
    "atcgmap": Layout(1, (1, 6, 7, 10, 13), _from_bases, position=2, strand=1, context=3),
    "biscuit": Layout(0, (3, 4), _from_fraction, end=2),
    "biscuit-counts": _COVERAGE,
    "biscuit-context": Layout(0, (7, 8), _from_fraction, end=2, strand=3, context=4),
    "biscuit-context-counts": Layout(0, (8, 9), _and_unmethylated, end=2, strand=3, context=4),
    "bedgraph": Layout(0, (3,), _percent_alone, end=2, has_counts=False),
    "bedgraph-fraction": Layout(0, (3,), _fraction_alone, end=2, has_counts=False),
}
FORMATS = ("auto", *LAYOUTS)
