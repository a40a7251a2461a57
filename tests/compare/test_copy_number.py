import numpy as np
import pandas as pd
import pytest

from enhound.compare.copy_number import BackgroundBins, copy_ratios
from enhound.genome.chromosomes import Genome
from enhound.genome.library import Fragments

LENGTH = 20_000_000
GENOME = Genome({"chr1": LENGTH, "chr2": LENGTH})
STARTS = np.arange(10_000, LENGTH - 10_000, 20_000)
SITES = pd.DataFrame({"chrom": "chr1", "start": STARTS, "end": STARTS + 1000})


def windows(seed, gained=(0, 0), copies=2, peaks=()):
    """Five fragments a kb, with a mappability that all libraries share."""
    rates = np.random.default_rng(0).lognormal(0, 0.3, 2 * LENGTH // 100_000).repeat(100) * 5
    rates[gained[0] // 1000 : gained[1] // 1000] *= copies / 2
    rates[np.array(peaks, int) // 1000] *= 30
    places = np.repeat(np.arange(len(rates)) * 1000, np.random.default_rng(seed).poisson(rates))
    numbers, starts = np.divmod(places, LENGTH)
    bins = BackgroundBins(GENOME)
    list(bins.counting([Fragments(("chr1", "chr2"), numbers, starts, starts + 50, 0 * starts)]))
    return [bins.windows(SITES)]


@pytest.mark.parametrize(
    ("gained", "copies"),
    [((0, 15_000_000), 3), ((5_000_000, 5_400_000), 20), ((8_000_000, 12_000_000), 1)],
)
@pytest.mark.parametrize("normals", [1, 3])
def test_a_stretch_of_other_copy_number_is_measured(gained, copies, normals):
    samples = {"tumour": windows(9, gained, copies)} | {n: windows(n + 1) for n in range(normals)}
    ratios = copy_ratios(samples, SITES, GENOME)
    expected = np.where(SITES["start"].between(*gained), copies / 2, 1)
    assert (np.abs(np.log2(ratios["tumour"] / ratios[0] / expected)) < 0.16).mean() > 0.99


def test_controls_show_a_narrow_amplicon():
    amplicon = (5_020_000, 5_140_000)
    samples = {"tumour": windows(9, amplicon, 20), "normal": windows(1)}
    ratios = copy_ratios(samples, SITES, GENOME, are_controls=True)
    gains = ratios["tumour"] / ratios["normal"]
    assert gains[SITES["start"].between(*amplicon)].median() == pytest.approx(10, rel=0.25)
    assert (gains[~SITES["start"].between(5_000_000, 5_150_000)] == 1).all()


def test_a_cluster_of_peaks_is_no_gain():
    peaks = np.arange(3_000_000, 4_000_000, 13_000)
    ratios = copy_ratios({"a": windows(1), "b": windows(2, peaks=peaks)}, SITES, GENOME)
    assert (ratios == 1).all(axis=None)
