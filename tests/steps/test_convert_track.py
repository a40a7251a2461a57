"""Linear signal in place of reads."""

import numpy as np
import pytest

import enhound
from enhound.formats.bed import read_regions
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.reads.counts import read_read_counts
from enhound.genome import intervals
from enhound.tracks.fold_change import moving_mean
from enhound.tracks.units import Unit, unit_of

FORMULAS = {
    "coverage": lambda chip, control: chip * 0.03,
    "fold": lambda chip, control: chip / np.maximum(moving_mean(control, 50), control.mean()),
    "minus": lambda chip, control: (chip - control) * 0.03,
    "zero": lambda chip, control: chip * 0.0,
}


@pytest.fixture(scope="module")
def folder(cli, tmp_path_factory, test_data):
    """A track for each formula, and the calls from the reads that they are made of."""
    folder = tmp_path_factory.mktemp("tracks")
    for mark in "H3K27ac", "control":
        cli("chip-count", test_data / f"heart/heart_{mark}.bam", "--output", folder / mark)
    chip, control = (read_read_counts(folder / mark) for mark in ("H3K27ac", "control"))
    for name, formula in FORMULAS.items():
        bins = (formula(chip.chromosome(n), control.chromosome(n)) for n in range(2))
        write_bigwig(folder / name, chip.genome, 100, zip(chip.genome.names, bins, strict=True))
    reads = "--chip", folder / "H3K27ac", "--control", folder / "control"
    cli("chip-fold-change", *reads, "--output", folder / "log", "--model-track", folder / "reads")
    return folder


def predict(cli, track, code=0):
    flags = "--file", "s", "H3K27ac", track, "--sample", "s", "--output", f"{track}.bed"
    result = cli("reptile-predict", *flags, code=code)
    return result.stderr if code else read_regions(track.with_suffix(".bed"))


@pytest.mark.parametrize("name", ["coverage", "fold"])
def test_a_linear_track_gives_the_reads_calls_alone_and_in_a_run(cli, folder, tmp_path, name):
    reads, calls = predict(cli, folder / "reads"), predict(cli, folder / name)
    assert intervals.overlaps(reads.nlargest(len(reads) // 2, "score"), calls).mean() >= 0.8
    assert intervals.overlaps(calls, reads).mean() >= 0.8
    cli("run", "--file", "s", "H3K27ac", folder / name, "--outdir", tmp_path)
    assert read_regions(tmp_path / "s/s.reptile.bed").equals(calls)
    assert (tmp_path / "s/tracks/s.H3K27ac.model.bw").is_file()


@pytest.mark.parametrize(
    ("name", "words"), [("minus", "ChIP minus control"), ("zero", "no signal")]
)
def test_what_cannot_be_converted_is_refused_by_name(cli, folder, name, words):
    assert words in predict(cli, folder / name, code=1)
    assert words in cli("check", "--file", "s", "H3K27ac", folder / name, code=1).stderr
    assert words in cli("convert-track", folder / name, "--output", folder / "out", code=1).stderr


@pytest.mark.parametrize("name", ["log", "reads"])
def test_a_log_ratio_is_left_as_it_is(cli, folder, name):
    result = cli("convert-track", folder / name, "--output", folder / "out", code=1)
    assert "log2 fold change" in result.stderr


def test_real_coverage_is_not_doubted_for_the_shape_of_its_conversion(real_data, tmp_path):
    enhound.run(file=[("s", "H3K27ac", real_data / "coverage/K562_2_chr21.bw")], outdir=tmp_path)
    checks = (tmp_path / "checks.tsv").read_text()
    assert "sample-name" in checks and "track-" not in checks


def test_sound_log_ratios_of_a_small_genome_are_not_taken_for_differences(tmp_path):
    enhound.simulate(
        outdir=tmp_path, samples=50, seed=2, genome_size=6_000_000, bigwigs=True,
        marks="H3K4me1", peaks="none", skip_annotation=True,
    )  # fmt: skip
    kinds = [unit_of(BigWig(path), "H3K27ac") for path in tmp_path.glob("*/*.bw")]
    assert kinds == [Unit.FOLD_CHANGE] * 50


def test_an_overridden_track_is_a_fold_change_for_every_step(cli, folder, tmp_path):
    flags = "run", "--file", "s", "H3K27ac", folder / "minus", "--outdir", tmp_path
    assert "ChIP minus control" in cli(*flags, code=1).stderr
    cli(*flags, "--override-check", "track-shape", "--keep-failed-marks")
    assert enhound.read_results(tmp_path).stitched["s"]["signal"].min() > 0
    cli("report", "--run", tmp_path / "run.json", "--output", tmp_path / "page")
