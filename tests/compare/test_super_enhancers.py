import numpy as np
import pandas as pd
import pytest

from enhound.compare import super_enhancers as rose
from enhound.formats.bed import read_regions
from enhound.genome.chromosomes import Genome
from enhound.genome.intervals import overlaps
from enhound.genome.strength import strengths

SETTINGS = rose.SuperEnhancerSettings()


def super_enhancers(peaks):
    stitched = rose.stitch(peaks, SETTINGS)
    return rose.rank_stitched(stitched, rose.signal_from_peaks(stitched, peaks)).query("is_super")


def places(regions):
    return set(zip(regions["chrom"], regions["start"], regions["end"], strict=True))


def plain_super_enhancers(peaks):
    """Slide a line of the diagonal's slope along the curve, to where fewest points lie below."""
    stitched = []
    for chrom, start, end, score in sorted(
        peaks[["chrom", "start", "end", "strength"]].values.tolist()
    ):
        if not stitched or stitched[-1][0] != chrom or start - stitched[-1][2] > 12_500:
            stitched.append([chrom, start, end, 0])
        stitched[-1][2:] = max(end, stitched[-1][2]), stitched[-1][3] + score * (end - start)
    curve, ranks = np.sort([row[3] for row in stitched]), np.arange(len(stitched))
    slope = (curve[-1] - curve[0]) / ranks[-1]
    cutoff = curve[min(ranks, key=lambda r: (curve < curve[r] + slope * (ranks - r)).sum())]
    return {tuple(row[:3]) for row in stitched if row[3] > cutoff}


@pytest.mark.parametrize("seed", range(3))
def test_they_equal_a_plain_implementations(seed):
    rng = np.random.default_rng(seed)
    starts = rng.choice(20_000, 800, replace=False) * 500
    peaks = pd.DataFrame({"chrom": rng.choice(["chr1", "chr2"], 800), "start": starts})
    peaks = peaks.assign(
        end=starts + rng.integers(1, 6, 800) * 500, strength=rng.lognormal(0, 1, 800)
    )
    assert places(super_enhancers(peaks)) == plain_super_enhancers(peaks) != set()


@pytest.mark.parametrize("tissue", ["Heart", "Limb"])
def test_real_ones_overlap_dbsupers(real_data, tissue):
    peaks = read_regions(real_data / f"super_enhancers/E14.5_{tissue}.H3K27ac_peaks.bed.gz")
    peaks = peaks.assign(strength=strengths(peaks))
    listed = read_regions(real_data / f"super_enhancers/E14.5_{tissue}.dbSUPER.mm9.bed.gz")
    ours = super_enhancers(peaks)
    assert places(ours) == plain_super_enhancers(peaks)
    assert min(overlaps(ours, listed).mean(), overlaps(listed, ours).mean()) > 0.7


@pytest.mark.parametrize("count", [0, 1, 5])
def test_equal_enhancers_are_not_super(count):
    starts = np.arange(count) * 100_000
    assert super_enhancers(
        pd.DataFrame({"chrom": "1", "start": starts, "end": starts + 9, "strength": np.nan})
    ).empty


def test_a_peak_with_several_summits_counts_once():
    peaks = pd.DataFrame(
        {"chrom": "1", "start": [0, 0, 50], "end": [10, 10, 60], "strength": [2, 4, 1]}
    )
    assert rose.signal_from_peaks(rose.stitch(peaks, SETTINGS), peaks).tolist() == [40]


def test_only_what_lies_inside_a_region_counts():
    peaks = pd.DataFrame({"chrom": "1", "start": [0, 90_000], "end": [10**6, 90_300]})
    sites = pd.DataFrame({"chrom": "1", "start": [50_000, 90_100], "end": [50_500, 90_600]})
    signal = rose.signal_from_peaks(sites, peaks.assign(strength=[2, 10]))
    assert signal.tolist() == [500 * 2, 500 * 2 + 200 * 10]


@pytest.mark.parametrize("depth", [0.001, 0.01])
@pytest.mark.parametrize("gain", [0.5, 1, 2, 4])
def test_gains_are_found_in_amplified_stretches_alone(gain, depth):
    starts = np.arange(500) * 60_000
    regions = pd.DataFrame({"chrom": "1", "start": starts, "end": starts + 5000})
    flanked = rose.with_flanks(regions, Genome({"1": starts[-1] + 5000}))
    copies = np.where(np.arange(30_000) // 3000 == 2, gain, 1.0)  # for each kb
    copies[600:605] = 30  # a pile-up
    reads = np.r_[0, np.random.default_rng(0).poisson(1000 * depth * copies).cumsum()]
    gains = rose.copy_gains(
        flanked, reads[flanked["end"] // 1000] - reads[flanked["start"] // 1000]
    )
    inside = starts // 3_000_000 == 2
    assert np.median(gains[inside]) == pytest.approx(max(gain, 1), rel=0.1)
    assert (gains[~inside] > 1).mean() < 0.005 and gains[10] == 1


def test_linked_genes_come_in_order_of_their_total_score():
    regions = pd.DataFrame({"chrom": "1", "start": [0, 5000, 9000], "end": [1000, 6000, 9500]})
    starts = np.array([0, 0, 500, 9000])
    links = pd.DataFrame({"chrom": "1", "start": starts, "end": starts + 100, "gene": list("ABBA")})
    assert rose.linked_genes(regions, links.assign(score=[0.5, 0.3, 0.3, 0.9])) == ["B,A", "", "A"]
    assert rose.linked_genes(regions, links.assign(score=0.5)[:0]) == ["", "", ""]


def test_signal_is_above_the_control():
    signal = rose.signal_from_counts(np.array([30, 5]), 10**6, np.array([20, 20]), 2 * 10**6)
    np.testing.assert_allclose(signal, [20, 0])


def test_genes_are_those_near_or_else_the_nearest():
    regions = pd.DataFrame({"chrom": ["1", "1", "2"], "start": [0, 10**6, 0]})
    regions["end"] = regions["start"] + 1000
    starts = np.array([500, 600, 40_000, 300_000])
    tss = pd.DataFrame({"chrom": "1", "start": starts, "end": starts + 1, "gene": list("AABC")})
    assert rose.nearby_genes(regions, tss, SETTINGS) == ["A,B", "C", ""]
