"""Interval arithmetic on data frames with `chrom`, `start` and `end`.

Chromosomes are laid end to end on one axis, so a genome of many contigs costs no more than
one of few. Results that are arrays follow the order of the first argument's rows.
"""

import numpy as np
import pandas as pd

from enhound.genome.chromosomes import Genome, name_lookup, plain_name

_STRIDE = 1 << 40  # more than twice any chromosome, so that nothing is near across two
Span = tuple[np.ndarray, np.ndarray]


def on_axis(regions: pd.DataFrame, axis_of: pd.DataFrame | None = None) -> Span:
    """Starts and ends on the axis that the chromosomes of `axis_of` define."""
    chrom = pd.Categorical(regions["chrom"])
    codes = chrom.codes.astype(np.int64)
    axis = chrom.categories if axis_of is None else pd.Categorical(axis_of["chrom"]).categories
    if not axis.equals(chrom.categories):
        lookup = name_lookup(axis)
        found = [lookup.get(name) or lookup.get(plain_name(name)) for name in chrom.categories]
        places = axis.get_indexer(pd.Index(found, dtype=object))
        codes = np.where(places < 0, len(axis) + np.arange(len(places)), places)[codes]
    offsets = codes * _STRIDE
    starts, ends = regions["start"].to_numpy(np.int64), regions["end"].to_numpy(np.int64)
    return offsets + starts, offsets + ends


def _runs(starts: np.ndarray, ends: np.ndarray, gap: int) -> tuple[np.ndarray, Span]:
    """Each interval's run of touching intervals, and the span of each run."""
    order = np.argsort(starts, kind="stable")
    ordered, reach = starts[order], np.maximum.accumulate(ends[order])
    opens = np.ones(len(starts), dtype=bool)
    opens[1:] = ordered[1:] > reach[:-1] + gap
    run = np.empty(len(starts), dtype=np.int64)
    run[order] = np.cumsum(opens) - 1
    return run, (ordered[opens], reach[np.roll(opens, -1)])


def expand_ranges(firsts: np.ndarray, lasts: np.ndarray) -> Span:
    """For each range [first, last), its number beside each of its members."""
    counts = np.maximum(lasts - firsts, 0)
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (firsts - (np.cumsum(counts) - counts))[owners]


def sort(regions: pd.DataFrame) -> pd.DataFrame:
    """By position, chromosomes in the order of their categories."""
    starts, ends = on_axis(regions)
    return regions.iloc[np.lexsort((ends, starts))].reset_index(drop=True)


def clusters(regions: pd.DataFrame, gap: int = 0) -> np.ndarray:
    """The row of `merge(regions, gap)` that each region falls in."""
    return _runs(*on_axis(regions), gap)[0]


def merge(regions: pd.DataFrame, gap: int = 0) -> pd.DataFrame:
    """Join regions at most `gap` apart: 0 joins those that touch, -1 only those that overlap."""
    _, (starts, ends) = _runs(*on_axis(regions), gap)
    codes = starts // _STRIDE
    chrom = pd.Categorical.from_codes(codes, dtype=pd.Categorical(regions["chrom"]).dtype)
    offsets = codes * _STRIDE
    return pd.DataFrame({"chrom": chrom, "start": starts - offsets, "end": ends - offsets})


def covered_bases(regions: pd.DataFrame, others: pd.DataFrame) -> np.ndarray:
    """How many bases of each region lie under any of `others`."""
    starts, ends = on_axis(regions)
    _, (lefts, rights) = _runs(*on_axis(others, regions), 0)
    lefts, rights = np.append(-_STRIDE, lefts), np.append(-_STRIDE, rights)
    totals = np.cumsum(rights - lefts)

    def covered_before(positions: np.ndarray) -> np.ndarray:
        last = np.searchsorted(lefts, positions, side="right") - 1
        return totals[last] - np.maximum(rights[last] - positions, 0)

    return covered_before(ends) - covered_before(starts)


def overlaps(regions: pd.DataFrame, others: pd.DataFrame) -> np.ndarray:
    """Whether each region shares a base with any of `others`."""
    return covered_bases(regions, others) > 0


def overlap_pairs(regions: pd.DataFrame, others: pd.DataFrame) -> Span:
    """Row positions of every overlapping pair, sorted by the first and then by the second."""

    def starting_inside(outer: Span, inner_starts: np.ndarray, skip: int) -> Span:
        order = np.argsort(inner_starts, kind="stable")
        ordered = inner_starts[order]
        owners, members = expand_ranges(
            np.searchsorted(ordered, outer[0] + skip), np.searchsorted(ordered, outer[1])
        )
        return owners, order[members]

    ours, theirs = on_axis(regions), on_axis(others, regions)
    first, second = starting_inside(ours, theirs[0], 0)
    other_second, other_first = starting_inside(theirs, ours[0], 1)
    first, second = np.append(first, other_first), np.append(second, other_second)
    order = np.argsort(first * len(others) + second, kind="stable")
    return first[order], second[order]


def best_overlap(
    regions: pd.DataFrame, others: pd.DataFrame, values: np.ndarray, missing: float = np.nan
) -> np.ndarray:
    """The highest value among the `others` that overlap each region."""
    first, second = overlap_pairs(regions, others)
    best = np.full(len(regions), np.nan)
    np.fmax.at(best, first, np.asarray(values, dtype=float)[second])
    return np.where(np.isnan(best), missing, best)


def nearest(regions: pd.DataFrame, others: pd.DataFrame) -> Span:
    """The row position of each region's closest other, and the distance between their bases.

    The distance is 0 for an overlap and 1 for neighbours; a tie goes to the left. Where the
    chromosome has no other, the position is -1 and the distance infinite.
    """
    starts, ends = on_axis(regions)
    lefts, rights = on_axis(others, regions)
    if not len(others):
        return np.full(len(regions), -1), np.full(len(regions), np.inf)
    order = np.argsort(lefts, kind="stable")
    lefts, rights = lefts[order], rights[order]
    reach = np.maximum.accumulate(rights)
    after = np.searchsorted(lefts, ends)
    # Of those that start before the region ends, the closest is the one that reaches furthest.
    before = np.searchsorted(reach, reach[after - 1])
    to_left = np.where(after > 0, np.maximum(starts - rights[before] + 1, 0), _STRIDE)
    to_right = np.append(lefts, np.iinfo(np.int64).max // 2)[after] - ends + 1
    distance = np.minimum(to_left, to_right)
    closest = order[np.where(to_left <= to_right, before, np.minimum(after, len(order) - 1))]
    alone = distance > _STRIDE // 2
    return np.where(alone, -1, closest), np.where(alone, np.inf, distance)


def centres(regions: pd.DataFrame) -> pd.DataFrame:
    """The middle base of each region."""
    middle = (regions["start"] + regions["end"]) // 2
    return regions.assign(start=middle, end=middle + 1)


def resize(regions: pd.DataFrame, width: int, genome: Genome | None = None) -> pd.DataFrame:
    """Regions of one width about the same centres, cut at the ends of the chromosome."""
    start = centres(regions)["start"] - width // 2
    end = start + width
    if genome is not None:
        end = end.clip(upper=genome.lengths_of(regions["chrom"]))
    return regions.assign(start=start.clip(lower=0), end=end)


def spanned_bases(regions: pd.DataFrame) -> int:
    """From the first start to the last end, summed over the chromosomes."""
    by_chrom = regions.groupby("chrom", observed=True)
    return int((by_chrom["end"].max() - by_chrom["start"].min()).sum())


def drop_blacklisted(calls: pd.DataFrame, blacklist: pd.DataFrame | None) -> pd.DataFrame:
    if blacklist is None:
        return calls
    return calls[~overlaps(calls, blacklist)].reset_index(drop=True)
