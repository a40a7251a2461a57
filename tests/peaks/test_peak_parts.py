import numpy as np
import pytest
from scipy import special, stats

from enhound.genome.library import FORWARD, REVERSE, WHOLE, Reads
from enhound.peaks import outlines
from enhound.peaks.background import least_count
from enhound.peaks.pileup import Pileup, footprints
from enhound.peaks.settings import SHAPES, PeakSettings, shape_of
from enhound.peaks.significance import adjusted, poisson_scores


def reads_of(rows):
    starts, ends, kinds = np.transpose(sorted(rows))
    return Reads(starts.astype(np.int32), ends.astype(np.int32), kinds.astype(np.uint8))


@pytest.mark.parametrize(
    ("shape", "marks"),
    [
        ("open", ["ATAC-seq", "dnase"]),
        ("factor", ["CTCF", "EP300", "Pol2", "HNF4A", "HDAC2"]),
        ("histone", ["h3k27ac", "H3K4me1", "H3K4me3", "H3K9ac", "H2A.Z", "H4K16ac"]),
        ("domain", ["H3K27me3", "H3K9me2", "H3K36me3", "H4K20me1", "H2AK119ub1"]),
    ],
)
def test_a_mark_gets_its_usual_shape_unless_another_is_asked_for(shape, marks):
    assert {shape_of(mark).name for mark in marks} == {shape}
    assert shape_of("CTCF", PeakSettings(peak_shape=shape)).name == shape


@pytest.mark.parametrize("least", [1, 3, 8, 500])
def test_depths_match_plain_counting(least):
    rng = np.random.default_rng(least)
    starts = rng.integers(-100, 6_000, 200).astype(np.int32)
    ends = starts + rng.integers(1, 300, 200).astype(np.int32)
    pileup, grid = Pileup(np.sort(starts), np.sort(ends)), np.arange(0, 6_005, 10)

    def plain(flank):
        return ((starts <= grid[:, None] + flank) & (ends > grid[:, None] - flank)).sum(axis=1)

    points, depths = pileup.deep_points(least, 10, 6_005)
    assert points.tolist() == grid[plain(0) >= least].tolist()
    assert depths.tolist() == plain(0)[plain(0) >= least].tolist()
    assert pileup.counts(grid, 400).tolist() == plain(400).tolist()


def test_cut_sites_are_5_prime_ends_and_a_short_fragment_counts_once():
    rows = [(1000, 1050, FORWARD), (2000, 2050, REVERSE), (3000, 3100, WHOLE), (4000, 4400, WHOLE)]
    spans = np.transpose(footprints(reads_of(rows), SHAPES["open"], 0)).tolist()
    assert spans == [[925, 1075], [1975, 2125], [2925, 3175], [3925, 4075], [4325, 4475]]


def test_copies_count_once_unless_reads_are_dense_enough_to_repeat():
    stack = [(500, 550, FORWARD)] * 40 + [(500, 550, REVERSE)]
    assert len(footprints(reads_of(stack), SHAPES["factor"], 0)[0]) == 2
    dense = [(start, start + 50, FORWARD) for start in range(1000)] * 3
    assert len(footprints(reads_of(dense), SHAPES["factor"], 0)[0]) == len(dense)


def test_poisson_scores_match_scipy_and_go_on_where_it_underflows():
    rng = np.random.default_rng(0)
    means = 10 ** rng.uniform(-2, 3, 500)
    counts = means + rng.uniform(0.1, 20, 500) * np.sqrt(means + 1)
    expected = -np.log10(special.gammainc(counts, means))
    assert poisson_scores(counts, means) == pytest.approx(expected, abs=1e-4)
    low, high = poisson_scores(np.array([1.0, 5000.0]), np.array([2.0, 2.0]))
    assert low == 0
    assert high == pytest.approx(-stats.poisson.logpmf(5000, 2) / np.log(10))


@pytest.mark.parametrize("mean", [0.2, 1, 7.5, 900])
def test_least_count_is_the_first_rare_enough(mean):
    count = least_count(mean, 1e-3)
    assert stats.poisson.sf(count - 1, mean) <= 1e-3 < stats.poisson.sf(count - 2, mean)


def test_q_values_match_scipy_when_the_other_tests_found_nothing():
    scores = np.random.default_rng(0).uniform(0, 8, 50).round(1)
    expected = stats.false_discovery_control(np.r_[10**-scores, np.ones(950)])[:50]
    assert 10 ** -adjusted(scores, 1000) == pytest.approx(expected)


def test_narrow_peaks_split_at_deep_valleys_only():
    depths = np.array([10, 60, 40, 62, 10, 50, 10, 4, 10])
    points = 10 * np.arange(9)
    assert outlines.first_points(points, depths, SHAPES["factor"]).tolist() == [0, 4]
    assert outlines.first_points(points, depths, SHAPES["histone"]).tolist() == [0]


def test_a_summit_is_the_centre_of_its_crest():
    depths = np.array([5, 40, 40, 40, 40, 40, 5, 9])
    tops, summits = outlines.summits(10 * np.arange(8), depths, np.array([0, 7]))
    assert (tops.tolist(), summits.tolist()) == ([1, 7], [30, 70])
