import numpy as np
import pandas as pd
import pytest

from enhound.base.errors import InputError
from enhound.genome.chromosomes import Genome
from enhound.genome.library import FORWARD, REVERSE, WHOLE, Fragments, Library, from_pieces

GENOME = Genome({"chr1": 5_037, "empty": 900, "chr2": 1_200})
SIZES = list(GENOME.sizes.values())


def collect(genome, batches):
    return Library.collect(genome, (Fragments((), *map(np.array, batch)) for batch in batches))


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


def test_reads_come_back_sorted_from_batches_in_any_order(rows):
    library = collect(GENOME, np.array_split(rows, 7, axis=1))
    for number in range(3):
        given = sorted(map(tuple, rows[1:, rows[0] == number].T))
        assert list(zip(*library.reads(number), strict=True)) == given
        assert library.fragments[number] == len(given)
    assert library.keys.nbytes == 8 * len(library) == 8 * 800


def test_fragments_that_start_outside_the_genome_are_left_out():
    rows = [[0, 5_000, 5_100, WHOLE], [0, 5_037, 5_100, WHOLE], [-1, 5, 50, 0], [2, -9, 40, 1]]
    library = collect(GENOME, [np.transpose(rows)])
    assert library.fragments.tolist() == [1, 0, 0]
    assert np.ravel(library.reads(0)).tolist() == [5_000, 5_100, WHOLE]


def test_the_far_end_of_a_huge_genome_keeps_its_place():
    genome = Genome({f"chr{number}": 2 * 10**9 for number in range(500)})
    library = collect(genome, [[[499, 0], [1_999_999_000, 7], [1_999_999_300, 9], [2, 0]]])
    assert np.ravel(library.reads(499)).tolist() == [1_999_999_000, 1_999_999_300, WHOLE]
    with pytest.raises(InputError, match="too long"):
        Library.collect(Genome({"chr1": 2**31}), [])


def test_pieces_are_small_and_give_the_library_back(rows, monkeypatch):
    monkeypatch.setattr("enhound.genome.library._PIECE", 300)
    library = collect(GENOME, [rows])
    pieces = list(library.pieces())
    assert sum(array.nbytes for piece in pieces for array in piece) <= 4 * len(library)
    assert np.array_equal(Library.collect(GENOME, from_pieces(GENOME, pieces)).keys, library.keys)


@pytest.mark.parametrize(
    ("steps", "shapes"), [([8_000], [4]), ([9, -1], [4, 4]), ([1], [0]), ([1], [7]), ([1, 1], [4])]
)
def test_pieces_that_do_not_fit_are_refused(steps, shapes):
    with pytest.raises(ValueError, match="do not fit"):
        list(from_pieces(GENOME, [(np.array(steps), np.array(shapes))]))


