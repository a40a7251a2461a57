import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.genome.chromosomes import Genome
from enhound.genome.signal import Steps
from enhound.quality.checks import check_profiles
from enhound.quality.grid import WIDTH, Grid
from enhound.quality.profile import Source, make_profile, mark_levels
from enhound.quality.verdicts import Range

GENOME = Genome({"chr1": 9000, "chr2": 4000})
PEAKS = st.lists(
    st.tuples(st.sampled_from(["chr1", "2", "other"]), st.integers(0, 9500), st.integers(1, 5000))
)


@given(PEAKS)
def test_peaks_in_windows_equal_a_count_of_bases(rows):
    rows = [("chr1", 0, 1), ("chr1", 5, 1), *rows]
    peaks = pd.DataFrame(rows, columns=["chrom", "start", "width"])
    peaks = peaks.assign(end=peaks["start"] + peaks["width"], strength=1.0 + peaks.index)
    expected = []
    for name, size in GENOME.sizes.items():
        bases = np.zeros(size)
        for peak in peaks.itertuples():
            bases[peak.start : peak.end] += peak.strength * (GENOME.find(peak.chrom) == name)
        sums = [bases[start : start + WIDTH].sum() for start in range(0, size, WIDTH)]
        expected += sums if bases.any() else [np.nan] * len(sums)
    np.testing.assert_allclose(Grid(GENOME).from_peaks(peaks), expected)


def test_counts_become_fragments_and_tracks_means():
    grid, bins = Grid(GENOME), np.arange(90)
    sums = np.array([bins[start : start + 20].sum() for start in range(0, 90, 20)])
    fragments = grid.from_counts([("1", bins)], 100, fragments=1000)
    np.testing.assert_allclose(fragments, [*(1000 * sums / bins.sum()), np.nan, np.nan])
    means = grid.from_steps(
        [("chr2", Steps(np.arange(40) * 100, np.arange(1, 41) * 100, np.arange(40.0)))]
    )
    np.testing.assert_allclose(means, [*[np.nan] * 5, 9.5, 29.5])


def test_levels_depend_only_on_ranks():
    signal = np.append(np.random.default_rng(1).normal(size=1000), np.nan)
    levels = mark_levels(signal)
    np.testing.assert_array_equal(levels, mark_levels(np.exp(signal)))
    assert (levels > 0).sum() == 80
    assert np.isnan(levels[-1])


def test_a_profile_of_a_large_genome_is_small():
    grid = Grid(Genome({"chr1": 10**9}))
    windows = np.random.default_rng(1).poisson(2, grid.size).astype(float)
    assert make_profile(Source("a", "ATAC", "reads", "a"), grid, windows).levels.nbytes <= 200_000


@pytest.mark.filterwarnings("error")
def test_empty_files_make_no_alarm():
    nothing = pd.DataFrame({"chrom": [], "start": [], "end": [], "strength": []})
    grid = Grid(GENOME, nothing)
    profiles = [
        make_profile(Source(sample, mark, "peaks", sample + mark), grid, grid.from_peaks(nothing))
        for sample in "ab"
        for mark in ("DNase", "H3K4me1")
    ]
    findings = check_profiles(profiles)
    assert {f.verdict for f in findings if f.check == "sample-swap"} == {"could not run"}
    assert not any(f.is_alarm for f in findings)


@pytest.mark.parametrize(
    ("value", "error", "verdict"),
    [
        (2, 0, "pass"),
        (1.7, 0, "doubtful"),
        (1, 0, "clear failure"),
        (1, 0.5, "doubtful"),
        (1, 2, "could not run"),
        (math.nan, 0, "could not run"),
    ],
)
def test_verdicts_allow_for_chance_in_both_directions(value, error, verdict):
    assert Range(4, 2, 1.5).verdict(value, error) == verdict
    assert Range(-4, -2, -1.5).verdict(-value, error) == verdict
