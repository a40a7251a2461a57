from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from enhound.genome.chromosomes import Genome
from enhound.genome.signal import Steps
from enhound.tracks.linear_signal import Converted, bin_signal
from enhound.tracks.units import Unit, unit_of_bins

BINS = 60_000
TOPS = np.arange(500, BINS, 1_000)


def libraries(depth):
    """Counts in bins, with a hill of 5 to 40 times the background at each of `TOPS`."""
    rng = np.random.default_rng(0)
    folds = np.zeros(BINS)
    folds[TOPS] = rng.uniform(4, 39, len(TOPS))
    rate = 1 + np.convolve(folds, np.exp(-((np.arange(-15, 16) / 4) ** 2)), "same")
    return rng.poisson(depth * rate), rng.poisson(depth, BINS)


def converting(**track):
    def steps(chrom):
        starts = 100 * np.arange(len(track[chrom]))
        return Steps(starts, starts + 100, np.float32(track[chrom]))

    genome = Genome({chrom: 100 * len(bins) for chrom, bins in track.items()})
    return Converted(SimpleNamespace(path=None, genome=genome, steps=steps))


def converted(bins):
    return converting(chr1=bins).bins("chr1")


@pytest.mark.parametrize("seed", range(5))
def test_binning_matches_base_by_base_means_with_gaps_as_zero(seed):
    rng = np.random.default_rng(seed)
    edges = np.unique(np.r_[0, rng.integers(3_050, size=60), 3_050])
    kept = rng.random(len(edges) - 1) < 0.6
    steps = Steps(edges[:-1][kept], edges[1:][kept], np.float32(rng.random(kept.sum())))
    bases = np.zeros(3_050)
    for start, end, value in zip(steps.starts, steps.ends, steps.values, strict=True):
        bases[start:end] = value
    expected = [bases[at : at + 100].mean() for at in range(0, 3_050, 100)]
    assert bin_signal(steps, 3_050) == pytest.approx(expected, abs=1e-6)
    assert bin_signal(Steps.empty(), 3_050).tolist() == [0] * 31


@pytest.mark.parametrize("scale", [0.003, 1, 500])
def test_enrichment_is_that_of_the_model_track_on_any_scale(scale):
    bins = np.ones(BINS)
    bins[[10, 20]] = 3, 10
    assert converted(scale * bins)[[0, 10, 20]] == pytest.approx([0, 1.8, 4.2], abs=0.05)


def test_gaps_and_amplifications_are_neither_depleted_nor_enriched():
    bins = np.ones(BINS)
    bins[:35_000], bins[40_000:50_000] = 0, 4
    bins[45_000] = 40
    enrichment = converted(bins)
    assert enrichment[45_000] == pytest.approx(4.2, abs=0.05)
    assert abs(np.delete(enrichment, 45_000)).max() < 0.05


def test_a_chromosome_with_no_signal_is_missing():
    track = converting(a=np.zeros(5), b=np.ones(7))
    assert np.isnan(track.bins("a")).all() and not len(track.steps("a"))
    assert track.steps("chrb").values.tolist() == [0] * 7
    assert np.isnan(converted(np.zeros(5))).all()


@pytest.mark.parametrize("width", [1, 5])
@pytest.mark.parametrize("depth", [0.1, 2, 30])
def test_kinds_are_told_apart_at_any_depth_and_bin_width(depth, width):
    chip, control = libraries(depth)
    drifting = depth * (1 + 0.1 * np.sin(np.arange(BINS) / 300))
    tracks = {
        Unit.COVERAGE: [
            chip * 0.03,
            (chip + 1) / (control + 1),
            -np.log10(stats.poisson.sf(chip, depth).clip(min=1e-300)),
            np.r_[chip, -1e-6],
        ],
        Unit.FOLD_CHANGE: [
            np.log2((chip + 1) / (control + 1)),
            np.log2((chip + 0.01) / (control + 0.01)),
            np.log2((chip / depth + 0.5) / (drifting / depth + 0.5)) * 1.5,
            converted(chip),
        ],
        Unit.DIFFERENCE: [(chip - control) * 0.001, (chip - drifting) * 0.001],
        Unit.EMPTY: [0 * chip],
    }
    for kind, examples in tracks.items():
        found = [unit_of_bins(np.float32(bins).repeat(width)) for bins in examples]
        assert found == [kind] * len(examples)
