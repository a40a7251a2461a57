import json

import numpy as np
import pysam
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain_chip import Read, plain_fold_change, write_alignments, write_sizes

from enhound.formats.bigwig.reader import BigWig
from enhound.genome.chromosomes import Genome
from enhound.genome.read_counts import ReadCounts
from enhound.tracks.chip_quality import LEAST_ENRICHED_SHARE, enriched_share
from enhound.tracks.fold_change import fold_change_track, moving_mean
from enhound.tracks.model_track import model_track
from enhound.tracks.settings import FoldChangeSettings

SIZES = {"chr1": 5050, "chrM": 400}


@pytest.fixture
def fold_change(cli, tmp_path):
    def run(chip, control, *options):
        files = [word for path in chip for word in ("--chip", path)]
        files += [word for path in control for word in ("--control", path)]
        output = tmp_path / f"track{len(list(tmp_path.iterdir()))}"
        cli("chip-fold-change", *files, "--output", output, *options)
        return output

    return run


@pytest.fixture
def random_bam(tmp_path):
    def write(seed, sizes=SIZES):
        rng = np.random.default_rng(seed)
        reads = [
            Read(chrom, start, int(rng.choice([0, 16])))
            for chrom, size in sizes.items()
            for start in rng.integers(size - 36, size=size // 100).tolist()
        ]
        return write_alignments(tmp_path / f"reads{seed}", sizes, reads)

    return write


def values(path, chrom="chr1"):
    return BigWig(path).steps(chrom).values


@given(st.lists(st.integers(0, 99), min_size=1, max_size=20), st.integers(0, 25))
def test_a_moving_mean_takes_fewer_bins_at_the_ends(counts, flank):
    expected = [np.mean(counts[max(at - flank, 0) : at + flank + 1]) for at in range(len(counts))]
    assert moving_mean(np.array(counts), flank).tolist() == pytest.approx(expected)


def test_the_track_equals_a_plain_implementation(fold_change, random_bam):
    chip, control = random_bam(1), random_bam(2)
    track = fold_change([chip], [control])
    for chrom in SIZES:
        expected = plain_fold_change(chip, control, chrom)
        np.testing.assert_allclose(values(track, chrom), expected, atol=1e-6)


def test_empty_bins_are_finite_and_a_peak_stays_in_place(fold_change, tmp_path):
    def library(name, bins):
        reads = [Read("chr1", 100 * at) for at in bins for _ in range(10)]
        return [write_alignments(tmp_path / name, SIZES, reads)]

    chip, control = library("chip", [2, 3, 40]), library("control", [1, 3, 20])
    track = values(fold_change(chip, control, "--open-chromatin", "--chip-control-flank", 0))
    high = np.log2((1e6 / 3 + 0.01) / 0.01)
    assert track[:4].tolist() == pytest.approx([0, -high, high, 0])
    assert track[39:42].tolist() == pytest.approx([0, high, 0])
    assert len(track) == 51


def test_without_a_control_the_chip_is_compared_with_its_own_mean(cli, tmp_path):
    chip = write_alignments(tmp_path / "chip", {"chr1": 1000}, [Read("chr1", 100)])
    result = cli("chip-fold-change", "--chip", chip, "--output", tmp_path / "track")
    assert "own mean" in result.stderr
    expected = np.log2((np.array([0, 1e6, 1e6, 1e6, 0]) + 0.01) / (3e5 + 0.01))
    assert values(tmp_path / "track")[:5].tolist() == pytest.approx(expected)


def test_replicates_pool_alike_as_reads_and_as_counts(cli, fold_change, random_bam, tmp_path):
    one, two, control = random_bam(1), random_bam(2), random_bam(3)
    pysam.cat("-o", str(tmp_path / "pooled"), str(one), str(two))
    for path in (two, control):
        cli("chip-count", path, "--output", f"{path}.counts")
    expected = fold_change([tmp_path / "pooled"], [control], "--threads", 1).read_bytes()
    assert fold_change([one, two], [control], "--threads", 3).read_bytes() == expected
    assert fold_change([one, f"{two}.counts"], [f"{control}.counts"]).read_bytes() == expected


def test_names_and_order_follow_the_genome(cli, fold_change, random_bam, tmp_path):
    chip, control = random_bam(1), random_bam(2, {"Chr1": 5050, "MT": 400, "lambda": 900})
    genome = "--genome", write_sizes(tmp_path / "sizes", {"MT": 400, "1": 5050})
    cli("chip-count", control, "--output", tmp_path / "counts")
    track = fold_change([chip], [control], *genome)
    assert BigWig(track).genome.names == ["MT", "1"]
    assert values(track).tolist() == values(fold_change([chip], [control])).tolist()
    assert fold_change([chip], [tmp_path / "counts"], *genome).read_bytes() == track.read_bytes()


def test_files_that_do_not_go_together_are_refused(cli, random_bam, tmp_path):
    chip, other = random_bam(1), random_bam(2, {"chr1": 6000})
    command = "chip-fold-change", "--output", tmp_path / "track", "--chip"
    assert "6000 bp long here but 5050" in cli(*command, chip, "--control", other, code=1).stderr

    cli("chip-count", chip, "--output", tmp_path / "counts", "--open-chromatin")
    assert "--chip-fragment-length 0" in cli(*command, tmp_path / "counts", code=1).stderr

    (tmp_path / "tags").write_text("chr1\t0\t36\tN\t1000\t+\n")
    assert "Add --genome" in cli(*command, tmp_path / "tags", code=2).stderr
    assert not (tmp_path / "track").exists()


def test_depth_is_recorded_and_a_shallow_library_is_named(fold_change, random_bam, tmp_path):
    control = write_alignments(tmp_path / "thin", SIZES, [Read("chr1", 5), Read("chr1", 5, 1024)])
    fold_change([random_bam(1)], [control], "--notes", tmp_path / "notes")
    notes = json.loads((tmp_path / "notes").read_text())
    facts = [
        notes["facts"][key] for key in ("chip_fragments", "control_fragments", "control_reads")
    ]
    assert facts == [54, 1, 2]
    shallow, failed = notes["warnings"]
    assert "control library" in shallow and "thin) is shallow" in shallow
    assert "no enrichment" in failed


def test_a_genome_of_scaffolds_gives_the_usual_track(fold_change, random_bam, tmp_path):
    sizes = {f"scaffold{number}": 40 + number % 300 for number in range(5000)}
    chip, control = random_bam(1, sizes), random_bam(2, sizes)
    track = fold_change([chip], [control], "--model-track", tmp_path / "model")
    for chrom in ("scaffold0", "scaffold299", "scaffold4999"):
        expected = plain_fold_change(chip, control, chrom)
        np.testing.assert_allclose(values(track, chrom), expected, atol=1e-6)
    assert np.isfinite(values(tmp_path / "model", "scaffold299")).sum() == 4
    assert len(values(tmp_path / "model", "scaffold0")) == 0


@pytest.mark.parametrize(
    ("chip", "control", "chrom"),
    [
        ("rep1.subsampled.25.merged.nodup", "ctl1.subsampled.25.merged.nodup", "chr19"),
        ("rep1-R1.subsampled.67.merged.nodup", "ctl1.subsampled.25.merged.nodup", "chr19"),
        ("K562_H3K4me3", "K562_Input", "chr1"),
    ],
)
def test_real_bams_equal_a_plain_implementation(fold_change, real_data, chip, control, chrom):
    chip, control = (real_data / "chip" / f"{name}.bam" for name in (chip, control))
    track = fold_change([chip], [control])
    expected = plain_fold_change(chip, control, chrom)
    np.testing.assert_allclose(values(track, chrom), expected, atol=1e-6)


def test_real_bam_and_tag_align_give_the_same_track(fold_change, real_data, tmp_path):
    genome = "--genome", write_sizes(tmp_path / "sizes", {"chr19": 58_617_616})
    tracks = []
    for suffix in ("bam", "tagAlign.gz"):
        chip, control = (
            real_data / "chip" / f"{name}.subsampled.25.merged.nodup.{suffix}"
            for name in ("rep1", "ctl1")
        )
        tracks.append(fold_change([chip], [control], *genome).read_bytes())
    assert tracks[0] == tracks[1]


BINS = 60_000
PEAKS = np.arange(500, 40_000, 200)
GAP, ARTEFACT = slice(45_000, 50_000), slice(55_000, 55_012)


def sequenced(per_kb, peak_heights, seed):
    rate = np.ones(BINS)
    for offset in range(10):
        rate[PEAKS + offset] = peak_heights
    rate[GAP], rate[ARTEFACT] = 0, 20
    starts = np.random.default_rng(seed).poisson(rate * per_kb / 10)
    bins = np.convolve(starts, np.ones(4, np.int32))[:BINS]
    total = int(starts.sum())
    return ReadCounts(Genome({"chr1": BINS * 100}), 100, {}, bins, np.array([total]), total)


def window_means(track):
    return np.convolve(dict(track)["chr1"], np.ones(20) / 20, "same")


def test_the_model_track_keeps_its_level_and_its_best_peaks_at_lower_depth():
    heights = np.geomspace(2, 30, len(PEAKS))
    deep = sequenced(4, heights, 1), sequenced(16, 1, 2)
    shallow = sequenced(2, heights, 3), sequenced(2, 1, 4)

    def drift_and_agreement(track_of):
        one, other = (window_means(track_of(*libraries)) for libraries in (deep, shallow))
        best = [np.argsort(-means[5::20])[:100] for means in (one, other)]
        return abs(np.median(one) - np.median(other)), np.isin(*best).mean()

    drift, agreement = drift_and_agreement(model_track)
    paper = drift_and_agreement(lambda *pair: fold_change_track(*pair, FoldChangeSettings()))
    assert drift < min(0.3, paper[0])
    assert agreement > 0.75 > paper[1]


@pytest.mark.parametrize("control_depth", [2, 16])
def test_the_model_track_is_flat_over_artefacts_and_gaps(control_depth):
    means = window_means(model_track(sequenced(20, 20, 1), sequenced(control_depth, 1, 2)))
    assert means[PEAKS + 5].min() > 1.5
    assert abs(means[ARTEFACT.start + 6]) < 1
    assert not means[GAP.start + 100 : GAP.stop - 100].any()
    beside_gap, far_from_it = means[GAP.stop + 50 : GAP.stop + 500], means[57_000:]
    assert beside_gap.mean() == pytest.approx(far_from_it.mean(), abs=0.2)


@pytest.mark.parametrize(("chip_depth", "control_depth"), [(2, 2), (2, 20), (20, 2), (20, 20)])
def test_bias_that_the_control_shares_is_not_enrichment(chip_depth, control_depth):
    chip = sequenced(chip_depth, 8, 1)
    assert enriched_share(chip, sequenced(control_depth, 8, 2)) < LEAST_ENRICHED_SHARE
    assert enriched_share(chip, sequenced(control_depth, 1, 2)) > LEAST_ENRICHED_SHARE


def test_the_model_track_of_a_failed_chip_has_no_peaks():
    libraries = sequenced(10, 3, 1), sequenced(2, 3, 2)
    assert window_means(model_track(*libraries))[PEAKS + 5].mean() > 0.4
    assert abs(window_means(model_track(*libraries, is_flat=True))[PEAKS + 5].mean()) < 0.15
