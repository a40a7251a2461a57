import numpy as np
import pandas as pd
import pytest

from enhound.base.errors import InputError
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.library import FORWARD, REVERSE, WHOLE, Fragments, Library
from enhound.peaks.calling import call_peaks
from enhound.peaks.settings import PeakSettings

SIZE = 10_000_000
GENOME = Genome({"chr1": SIZE, "chr2": SIZE, "unread": 200 * SIZE, "chrM": 16_569})
SITES = np.arange(50_000, SIZE, 100_000)
MARKS = ["CTCF", "ATAC", "H3K27ac", "H3K27me3"]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def noise(rng, per_kb, start=0, end=SIZE):
    return rng.integers(start, end, int(per_kb * (end - start) / 1000))


def around(rng, sites, count, reach):
    return np.repeat(sites, count) + rng.integers(-reach, reach + 1, count * len(sites))


def library_of(rng, *middles, layout="paired", length=160, number=0):
    middle = np.concatenate(middles)
    half = rng.normal(length / 2, length / 12, len(middle)).astype(int)
    starts, ends = middle - half, middle + half
    chrom = np.full(len(middle), number)
    left = np.array([chrom, starts, starts + 36, 0 * chrom + FORWARD])
    right = np.array([chrom, ends - 36, ends, 0 * chrom + REVERSE])
    batches = {
        "paired": [[chrom, starts, ends, 0 * chrom + WHOLE]],
        "single": [np.where(rng.random(len(middle)) < 0.5, left, right)],
        "mates": [left, right],
    }
    return collect(GENOME, batches[layout])


def collect(genome, batches):
    return Library.collect(
        genome, (Fragments((), *np.array(batch).clip(min=0)) for batch in batches)
    )


def pool(libraries):
    return Library(GENOME, np.sort(np.concatenate([each.keys for each in libraries])))


def spans(sites, reach=1):
    return pd.DataFrame({"chrom": "chr1", "start": sites - reach, "end": sites + reach})


def assert_finds_just(peaks, sites, reach=1):
    """Every site, and no more false peaks than the default rate makes likely."""
    assert intervals.overlaps(spans(sites, reach), peaks).all()
    assert intervals.overlaps(peaks, spans(sites, reach)).mean() >= 0.93


@pytest.mark.parametrize("layout", ["paired", "single", "mates"])
def test_a_factor_gets_narrow_peaks_with_summits_on_its_sites(rng, layout):
    chip = library_of(rng, noise(rng, 5), around(rng, SITES, 40, 60), layout=layout, length=260)
    called = call_peaks(chip, library_of(rng, noise(rng, 5), layout=layout), "CTCF")
    peaks = called.peaks
    assert_finds_just(peaks, SITES)
    assert np.median(abs(peaks["summit"].to_numpy()[:, None] - SITES).min(axis=1)) < 20
    assert (peaks["end"] - peaks["start"]).max() < 700
    assert called.has_mates == (layout == "mates")
    assert layout == "paired" or called.fragment_length == pytest.approx(260, abs=20)


@pytest.mark.parametrize("length", [80, 300])
def test_open_chromatin_mates_give_the_peaks_of_their_pairs(rng, length):
    middles = noise(rng, 2), around(rng, SITES, 9, 50)
    pairs, mates = (
        library_of(np.random.default_rng(1), *middles, layout=layout, length=length)
        for layout in ("paired", "mates")
    )
    expected, found = (call_peaks(each, None, "ATAC").peaks for each in (pairs, mates))
    assert len(expected) > 50
    assert intervals.overlaps(expected, found).mean() > 0.9
    assert intervals.overlaps(found, expected).mean() > 0.9


def test_open_chromatin_peaks_lie_on_the_cuts_and_not_on_the_fragments(rng):
    middles = around(rng, SITES + 300, 40, 10)
    chip = library_of(rng, noise(rng, 2), middles, length=600)
    peaks = call_peaks(chip, None, "ATAC").peaks
    assert intervals.overlaps(spans(SITES, 30), peaks).all()
    assert not intervals.overlaps(spans(SITES + 300), peaks).any()


@pytest.mark.parametrize(
    ("mark", "sites", "reach", "count"),
    [("H3K27ac", SITES, 2_000, 200), ("H3K27me3", SITES[::10], 40_000, 1_500)],
)
def test_a_broad_stretch_is_one_peak(rng, mark, sites, reach, count):
    chip = library_of(rng, noise(rng, 6), around(rng, sites, count, reach))
    peaks = call_peaks(chip, library_of(rng, noise(rng, 6)), mark).peaks
    assert_finds_just(peaks, sites, reach)
    assert len(peaks) <= 1.1 * len(sites)
    assert np.median(peaks["end"] - peaks["start"]) == pytest.approx(2 * reach, rel=0.2)


def test_a_super_enhancer_is_not_its_own_background(rng):
    chip = library_of(rng, noise(rng, 6), noise(rng, 100, 4_000_000, 4_040_000))
    peaks = call_peaks(chip, None, "H3K27ac").peaks
    assert intervals.covered_bases(spans(np.array([4_020_000]), 20_000), peaks) == 40_000


@pytest.mark.parametrize("mark", MARKS)
@pytest.mark.parametrize("layout", ["paired", "single", "mates"])
@pytest.mark.parametrize("per_kb", [0.1, 10])
def test_unenriched_reads_give_next_to_nothing(rng, mark, layout, per_kb):
    chip = library_of(rng, noise(rng, per_kb), layout=layout, length=110)
    sparse_control = library_of(rng, noise(rng, per_kb / 20), layout=layout)
    for control in (None, sparse_control):
        assert len(call_peaks(chip, control, mark).peaks) <= 1


def test_the_false_discovery_rate_holds_among_weak_peaks(rng):
    sites = np.arange(5_000, SIZE, 10_000)
    chip = library_of(rng, noise(rng, 10), around(rng, sites, 10, 40))
    lenient, strict = (
        call_peaks(chip, None, "CTCF", PeakSettings(peak_fdr=fdr)).peaks for fdr in (0.2, 0.01)
    )
    assert len(lenient) > len(strict) > 100
    assert 0 < 1 - intervals.overlaps(lenient, spans(sites, 150)).mean() <= 0.2
    assert 1 - intervals.overlaps(strict, spans(sites, 150)).mean() <= 0.01


@pytest.mark.parametrize("control_depth", [1, 0.2])
def test_piles_that_the_control_shares_are_not_peaks(rng, control_depth):
    true, shared = SITES[::2], SITES[1::2]
    chip = library_of(rng, noise(rng, 8), around(rng, SITES, 60, 100))
    piles = around(rng, shared, int(60 * control_depth), 100)
    control = library_of(rng, noise(rng, 8 * control_depth), piles)
    assert_finds_just(call_peaks(chip, control, "CTCF").peaks, true, 100)
    assert_finds_just(call_peaks(chip, None, "CTCF").peaks, SITES, 100)


@pytest.mark.parametrize("mark", MARKS[:3])
def test_an_amplified_megabase_is_not_enrichment(rng, mark):
    chip = library_of(rng, noise(rng, 10), noise(rng, 70, 3_000_000, 4_000_000))
    assert len(call_peaks(chip, None, mark).peaks) <= 2


def test_an_empty_background_with_duplicates_and_a_sparse_igg(rng):
    strays = library_of(rng, noise(rng, 0.05))
    chip = pool([library_of(rng, around(rng, SITES, 15, 400)), *[strays] * 10])
    # Scaled up, one IgG read on a site would outweigh it.
    igg = library_of(rng, noise(rng, 0.03), SITES[::4])
    assert_finds_just(call_peaks(chip, igg, "H3K27ac").peaks, SITES, 400)


def test_the_mitochondrion_changes_nothing(rng):
    nuclear = library_of(rng, noise(rng, 2), around(rng, SITES, 20, 50))
    organelle = library_of(rng, noise(rng, 5_000, 0, 16_569), number=3)
    both = call_peaks(pool([nuclear, organelle]), None, "ATAC").peaks
    assert len(both) >= len(SITES)
    pd.testing.assert_frame_equal(both, call_peaks(nuclear, None, "ATAC").peaks)
    with pytest.raises(InputError, match="ATAC library has no usable reads outside"):
        call_peaks(organelle, None, "ATAC")
    with pytest.raises(InputError, match="control library has no usable reads"):
        call_peaks(nuclear, Library.collect(GENOME, []), "ATAC")


def test_the_depth_is_that_of_the_part_that_has_reads(rng):
    chip = library_of(rng, noise(rng, 10, 2_000_000, 3_000_000), number=2)
    assert call_peaks(chip, None, "CTCF").depth.density == pytest.approx(0.01, rel=0.01)


@pytest.mark.parametrize("mark", MARKS)
def test_peaks_stay_on_their_chromosome_at_any_thread_count(rng, mark):
    edges = np.array([40, SIZE - 40])
    parts = [library_of(rng, noise(rng, 3), around(rng, edges, 200, 30), number=n) for n in (0, 1)]
    peaks, threaded = (call_peaks(pool(parts), parts[0], mark, threads=n) for n in (1, 3))
    pd.testing.assert_frame_equal(peaks.peaks, threaded.peaks)
    assert set(peaks.peaks["chrom"]) == {"chr2"}
    assert peaks.peaks.eval("0 <= start <= summit < end <= @SIZE").all()
    assert peaks.peaks["start"].min() == 0
    assert peaks.peaks["end"].max() > SIZE - peaks.shape.step


@pytest.mark.parametrize("mark", MARKS)
def test_a_single_read_gives_an_empty_table(rng, mark):
    peaks = call_peaks(library_of(rng, [500], layout="single"), None, mark).peaks
    assert peaks.empty
    assert list(peaks) == ["chrom", "start", "end", "summit", "signal", "pvalue", "qvalue"]


def test_real_ctcf_peaks_agree_with_macs3(real_data):
    genome = Genome({"chr22": 51_304_566})

    def read(name):
        rows = pd.read_table(real_data / f"reads/CTCF_SE_{name}_chr22_50k.bed.gz", header=None)
        kinds = np.where(rows[5] == "+", FORWARD, REVERSE)
        return collect(genome, [[0 * kinds, rows[1], rows[2], kinds]])

    theirs = pd.read_table(real_data / "reads/CTCF_SE.macs3.narrowPeak.gz", header=None)
    theirs = theirs.rename(columns={0: "chrom", 1: "start", 2: "end"})
    ours = call_peaks(read("ChIP"), read("CTRL"), "CTCF").peaks
    assert intervals.overlaps(theirs, ours).mean() >= 0.9
    assert intervals.overlaps(ours, theirs).mean() >= 0.85
    mine, other = intervals.overlap_pairs(ours, theirs)
    apart = ours["summit"].to_numpy()[mine] - (theirs["start"] + theirs[9]).to_numpy()[other]
    assert np.median(abs(apart)) <= 30
    assert len(call_peaks(read("CTRL"), None, "CTCF").peaks) <= 2
