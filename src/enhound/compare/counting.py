"""Counting a library's fragments in regions."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.kernels import kernel
from enhound.genome.chromosomes import Genome
from enhound.genome.contigs import foreign_contigs
from enhound.genome.library import Fragments, Integers, extend

_CHROMOSOME_BITS = 40


class RegionCounts(NamedTuple):
    inside: Integers  # the fragments that share a base with each region
    background: int  # those on the sample's own chromosomes that touch no region


def count_fragments(
    regions: pd.DataFrame, genome: Genome, batches: Iterable[Fragments], fragment_length: int
) -> RegionCounts:
    """Regions may overlap, and nothing need be sorted. Memory follows the regions.

    A fragment touches the regions that start before it ends, less those that end before it starts.
    """
    chrom = pd.Categorical(regions["chrom"])
    offsets = genome.numbers(chrom.categories)[chrom.codes] << _CHROMOSOME_BITS
    lefts, rights = (offsets + regions[edge].to_numpy(np.int64) for edge in ("start", "end"))
    sorted_lefts, sorted_rights = np.sort(lefts), np.sort(rights)
    begun_tally, ended_tally = np.zeros((2, len(regions) + 1), np.int64)
    is_own = ~pd.Index(genome.names).isin(foreign_contigs(genome))
    background = 0
    for batch in batches:
        spans = extend(batch.starts, batch.ends, batch.kinds, fragment_length)
        edges = sorted_lefts, sorted_rights, begun_tally, ended_tally
        background += _tally(batch.numbers, *spans, *edges, is_own)
    starting_before_end = np.cumsum(ended_tally)[np.searchsorted(sorted_rights, rights)]
    ending_before_start = np.cumsum(begun_tally)[np.searchsorted(sorted_lefts, lefts)]
    return RegionCounts(starting_before_end - ending_before_start, background)


@kernel
def _tally(
    numbers: Integers,
    starts: Integers,
    ends: Integers,
    lefts: Integers,
    rights: Integers,
    begun_tally: Integers,
    ended_tally: Integers,
    is_own: NDArray[np.bool_],
) -> int:
    """Gives the background. Neighbouring fragments mostly share their place, and need no search."""
    background = begun = ended = 0
    for fragment, number in enumerate(numbers):
        if number < 0:
            continue
        start = (number << _CHROMOSOME_BITS) + starts[fragment]
        end = (number << _CHROMOSOME_BITS) + ends[fragment]
        if (begun and lefts[begun - 1] >= end) or (begun < len(lefts) and lefts[begun] < end):
            begun = int(np.searchsorted(lefts, end, "left"))
        if (ended and rights[ended - 1] > start) or (
            ended < len(rights) and rights[ended] <= start
        ):
            ended = int(np.searchsorted(rights, start, "right"))
        begun_tally[begun] += 1
        ended_tally[ended] += 1
        background += begun == ended and is_own[number]
    return background
