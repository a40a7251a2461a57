import numpy as np
import pytest
from plain_chip import Read, write_alignments

import enhound
from enhound.genome.chromosomes import Genome
from enhound.genome.read_counts import ReadCounts
from enhound.tracks.fold_change import fold_change_track
from enhound.tracks.model_track import model_track
from enhound.tracks.settings import FoldChangeSettings

BINS = 40_000
PEAKS = np.arange(150, BINS, 300)
STRETCH = slice(10_000, 20_000)
FLAT = np.ones(BINS)
PEAKED = FLAT + 7 * np.isin(np.arange(BINS) // 10, PEAKS // 10)
TRACKS = [model_track, lambda *pair: fold_change_track(*pair, FoldChangeSettings())]


def library(seed, **rates):
    starts = [np.random.default_rng([seed, n]).poisson(r) for n, r in enumerate(rates.values())]
    bins = np.concatenate([np.convolve(each, np.ones(4, int))[: len(each)] for each in starts])
    genome = Genome({name: 100 * len(rate) for name, rate in rates.items()})
    return ReadCounts(genome, 100, {}, bins, np.array([each.sum() for each in starts]), 0)


def means(track, chrom="chr1"):
    return np.convolve(dict(track)[chrom], np.ones(10) / 10)[9:]


def scaled(rate, factor, where=STRETCH):
    rate = rate.copy()
    rate[where] *= factor
    return rate


@pytest.mark.parametrize("track", TRACKS)
@pytest.mark.parametrize("strays", [0, 0.001])
def test_a_lacked_chromosome_changes_no_other(track, strays):
    chip, control = library(1, chr1=PEAKED, chr2=PEAKED), library(2, chr1=FLAT, chr2=FLAT)
    short_chip = library(1, chr1=PEAKED, chr2=strays * FLAT)
    short_control = library(2, chr1=FLAT, chr2=strays * FLAT)
    for pair in (short_chip, control), (chip, short_control):
        np.testing.assert_allclose(means(track(*pair)), means(track(chip, control)), atol=0.03)
    assert np.isnan(dict(track(short_chip, control))["chr2"]).all()
    alone = means(track(chip, None), "chr2")
    np.testing.assert_allclose(means(track(chip, short_control), "chr2"), alone, atol=0.05)


@pytest.mark.parametrize("track", TRACKS)
def test_spike_ins_change_nothing(track):
    chip = library(1, chr1=PEAKED, chrM=np.full(160, 900), dm6_chr2L=np.full(2 * BINS, 0.1))
    control = library(2, chr1=FLAT, chrM=np.full(160, 5), dm6_chr2L=np.full(2 * BINS, 3))
    plain = library(1, chr1=PEAKED), library(2, chr1=FLAT)
    assert (means(track(chip, control)) == means(track(*plain))).all()
    assert (means(track(chip, None)) == means(track(plain[0], None))).all()


def test_holes_are_neither_enrichment_nor_depletion():
    chip, control = library(1, chr1=PEAKED), library(2, chr1=FLAT)
    whole = means(model_track(chip, control))
    holed = means(model_track(chip, library(2, chr1=scaled(FLAT, 0))))
    assert np.abs(holed - whole).max() < 0.4
    assert not means(model_track(library(1, chr1=scaled(PEAKED, 0)), control))[10_010:19_980].any()


@pytest.mark.parametrize("copies", [0.5, 4, 10])
def test_without_a_control_copy_number_is_cancelled(copies):
    track = means(model_track(library(1, chr1=scaled(PEAKED, copies)), None))
    inside = (STRETCH.start < PEAKS) & (STRETCH.stop > PEAKS)
    assert np.median(track[STRETCH]) == pytest.approx(np.median(track[25_000:]), abs=0.25)
    assert track[PEAKS[inside]].mean() == pytest.approx(track[PEAKS[~inside]].mean(), abs=0.45)


def test_without_a_control_a_broad_domain_stands():
    chip = library(1, chr1=scaled(FLAT, 5, slice(10_000, 11_200)))
    assert means(model_track(chip, None))[10_000:11_200].mean() > 2.4


def test_the_warning_names_the_file_and_only_main_chromosomes(tmp_path, caplog):
    sizes = {"chr1": 200_000, "chr2": 200_000, "chrY": 200_000, "chrM": 16_000, "tig1": 9000}

    def bam(name, *chromosomes):
        reads = [Read(chrom, at) for chrom in chromosomes for at in range(0, 199_000, 400)]
        return write_alignments(tmp_path / name, sizes, reads)

    whole, short, other = bam("whole", "chr1", "chr2"), bam("short", "chr1"), bam("other", "chr2")
    found = enhound.chip_fold_change(chip=whole, control=short, output=tmp_path / "track")
    assert (found.chip_lacks, found.control_lacks) == (None, ["chr2"])
    [warning] = [text for text in caplog.messages if "no data" in text]
    assert warning.startswith(f"{short} has no data on chr2. ")
    with pytest.raises(enhound.InputError, match="none of the chromosomes"):
        enhound.chip_fold_change(chip=other, control=short, output=tmp_path / "track")
