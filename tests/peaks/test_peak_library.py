import numpy as np
import pandas as pd
import pytest

from enhound.base.errors import InputError
from enhound.genome.chromosomes import Genome
from enhound.peaks.library import FORWARD, REVERSE, WHOLE, Library

GENOME = Genome({"chr1": 5_037, "empty": 900, "chr2": 1_200})
SIZES = list(GENOME.sizes.values())


@pytest.fixture
def rows():
    rng = np.random.default_rng(0)
    numbers = rng.choice([0, 2], 800)
    starts = rng.integers(np.take(SIZES, numbers))
    ends = np.minimum(starts + rng.integers(1, 400, 800), np.take(SIZES, numbers))
    return np.array([numbers, starts, ends, rng.integers(3, size=800)])


def plain_fragments(rows, number, length):
    for chrom, start, end, kind in rows.T:
        if chrom == number:
            yield (
                min(start, end - length) if kind == REVERSE else start,
                max(end, start + length) if kind == FORWARD else end,
            )


def plain_count(rows, number, length, left, right):
    return sum(start < right and end > left for start, end in plain_fragments(rows, number, length))


def test_reads_come_back_sorted_from_batches_in_any_order(rows):
    library = Library.collect(GENOME, np.array_split(rows, 7, axis=1))
    for number in range(3):
        given = sorted(map(tuple, rows[1:, rows[0] == number].T))
        assert list(zip(*library.reads(number), strict=True)) == given
        assert library.fragments[number] == len(given)
    assert library.keys.nbytes == 8 * len(library) == 8 * 800


def test_overhanging_reads_are_cut_and_unplaced_ones_left_out():
    rows = [[0, 5_000, 5_100, WHOLE], [0, 5_037, 5_100, WHOLE], [-1, 5, 50, 0], [2, -9, 40, 1]]
    library = Library.collect(GENOME, [np.transpose(rows)])
    assert library.fragments.tolist() == [1, 0, 1]
    assert np.ravel(library.reads(0)).tolist() == [5_000, 5_037, WHOLE]
    assert np.ravel(library.reads(2)).tolist() == [0, 40, REVERSE]


def test_the_far_end_of_a_huge_genome_keeps_its_place():
    genome = Genome({f"chr{number}": 2 * 10**9 for number in range(500)})
    library = Library.collect(genome, [[[499, 0], [1_999_999_000, 7], [1_999_999_300, 9], [2, 0]]])
    assert np.ravel(library.reads(499)).tolist() == [1_999_999_000, 1_999_999_300, WHOLE]
    with pytest.raises(InputError, match="too long"):
        Library.collect(Genome({"chr1": 2**31}), [])


def test_pooling_is_reading_the_files_together(rows):
    parts = [Library.collect(GENOME, [part]) for part in np.array_split(rows, 3, axis=1)]
    assert np.array_equal(Library.pool(parts).keys, Library.collect(GENOME, [rows]).keys)
    with pytest.raises(ValueError, match="one genome"):
        Library.pool([parts[0], Library.collect(Genome({"chr1": 9}), [])])


@pytest.mark.parametrize("length", [0, 300])
def test_bin_counts_match_plain_counting(rows, length):
    for number, counts in enumerate(Library.collect(GENOME, [rows]).bin_counts(100, length)):
        lefts = range(0, SIZES[number], 100)
        assert counts.tolist() == [plain_count(rows, number, length, at, at + 100) for at in lefts]


@pytest.mark.parametrize("length", [0, 300])
def test_region_counts_match_plain_counting(rows, length):
    rng = np.random.default_rng(1)
    numbers = {"chr1": 0, "empty": 1, "2": 2, "absent": -1}
    starts = rng.integers(800, size=60)
    regions = pd.DataFrame(
        {"chrom": rng.choice(list(numbers), 60), "start": starts, "end": starts + 90},
        index=rng.permutation(60),
    )
    expected = [plain_count(rows, numbers[chrom], length, *span) for chrom, *span in regions.values]
    assert Library.collect(GENOME, [rows]).region_counts(regions, length).tolist() == expected
