import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.base.errors import InputError
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome

GENOME = Genome({"chr1": 100, "chr2": 100, "chrM": 100})


def frame(rows):
    table = pd.DataFrame(rows, columns=["chrom", "start", "end"])
    return table.astype({"chrom": "category", "start": "int64", "end": "int64"})


def region_lists(names):
    region = st.tuples(st.sampled_from(names), st.integers(0, 60), st.integers(1, 30))
    return st.lists(region.map(lambda r: (r[0], r[1], r[1] + r[2])), max_size=12)


OURS = region_lists(["chr1", "chr2", "chrM"])
THEIRS = region_lists(["1", "MT", "X"])


def bases(*regions):
    return {(GENOME.find(c), base) for c, start, end in regions for base in range(start, end)}


@given(OURS, THEIRS)
def test_overlaps_equal_sets_of_bases(ours, theirs):
    a, b = frame(ours), frame(theirs)
    shared = [len(bases(region) & bases(*theirs)) for region in ours]
    pairs = [
        (i, j) for i, x in enumerate(ours) for j, y in enumerate(theirs) if bases(x) & bases(y)
    ]
    assert intervals.covered_bases(a, b).tolist() == shared
    assert intervals.overlaps(a, b).tolist() == [count > 0 for count in shared]
    assert list(zip(*intervals.overlap_pairs(a, b), strict=True)) == pairs
    best = [max((j for k, j in pairs if k == i), default=-1) for i in range(len(ours))]
    assert intervals.best_overlap(a, b, np.arange(len(b)), -1).tolist() == best


@given(OURS)
def test_merged_regions_cover_the_same_bases_and_never_touch(ours):
    merged = list(intervals.merge(frame(ours)).itertuples(index=False))
    assert bases(*merged) == bases(*ours)
    assert all((chrom, end) not in bases(*merged) for chrom, _, end in merged)
    assert sum(end - start for _, start, end in merged) == len(bases(*ours))
    for region, row in zip(ours, intervals.clusters(frame(ours)), strict=True):
        assert bases(region) <= bases(merged[row])


@given(OURS, THEIRS)
def test_nearest_equals_a_search_of_every_pair(ours, theirs):
    def distance(x, y):
        return min((abs(p - q) for c, p in bases(x) for d, q in bases(y) if c == d), default=np.inf)

    closest, distances = intervals.nearest(frame(ours), frame(theirs))
    for region, index, found in zip(ours, closest, distances, strict=True):
        assert found == min((distance(region, other) for other in theirs), default=np.inf)
        assert index == -1 if np.isinf(found) else distance(region, theirs[index]) == found


@given(OURS)
def test_resizing_stays_on_the_chromosome(ours):
    resized = intervals.resize(frame(ours), 80, GENOME)
    assert (resized.start >= 0).all() and (resized.end <= 100).all()


def test_names_are_matched_and_a_few_foreign_rows_skipped():
    genome = Genome({"chr2L": 50, "chr1": 50, "chrM": 50, "NA": 50})
    rows = [(name, 0, 5) for name in ["1", "MT", "Chr1", "2L", "NA", "lambda"]]
    placed = intervals.sort(genome.place(frame(rows), "x.bed"))
    assert placed.chrom.tolist() == ["chr2L", "chr1", "chr1", "chrM", "NA"]


def test_another_assembly_is_an_error_with_both_numbers():
    with pytest.raises(InputError, match="position 101 is past the end of chr1, which is 100"):
        GENOME.place(frame([("1", 100, 101)]), "x.bed")
    with pytest.raises(InputError, match="2 of 3 rows are on contigs"):
        GENOME.place(frame([("1", 0, 1), ("I", 0, 1), ("II", 0, 1)]), "x.bed")
    with pytest.raises(InputError, match="99 bp long here but 100 bp"):
        GENOME.require_same(Genome({"1": 99}), "x.bw")
