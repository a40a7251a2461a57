"""Peaks from reads, as a command and within a run."""

import json
import shutil

import pytest

import enhound
from enhound.formats.bed import read_regions
from enhound.formats.sheets.samplesheet import Row
from enhound.genome import intervals
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.checked_inputs import CheckedInputs
from enhound.pipeline.inspection import inspect
from enhound.pipeline.plan_reads import plan_reads
from enhound.pipeline.request import Request


@pytest.fixture
def bam(test_data):
    return lambda mark, sample="heart": test_data / sample / f"{sample}_{mark}.bam"


@pytest.fixture
def failed_atac(bam, tmp_path):
    return "ATAC", shutil.copy(bam("control"), tmp_path / "failed"), bam("control")


@pytest.fixture
def run(cli, tmp_path, test_data):
    def with_rows(*rows, flags=()):
        lines = ["sample,mark,file,control", *(",".join(map(str, ("s", *row))) for row in rows)]
        (tmp_path / "sheet.csv").write_text("\n".join(lines))
        files = "--input", tmp_path / "sheet.csv", "--annotation", test_data / "genes.gtf"
        cli("run", *files, "--outdir", tmp_path / "out", "--threads", 1, *flags)
        record = json.loads((tmp_path / "out/run.json").read_text())
        return record["models"]["s"], read_regions(tmp_path / "out/s/s.enhancers.bed")

    return with_rows


def test_stored_fragments_give_the_peaks_and_tracks_of_their_reads(tmp_path, bam):
    reads = {mark: bam(mark) for mark in ("H3K27ac", "control")}
    for mark, path in reads.items():
        enhound.collect_fragments([path], output=tmp_path / mark)
    results = []
    for chip, control in reads.values(), (tmp_path / mark for mark in reads):
        peaks, track = tmp_path / "peaks", tmp_path / "track"
        found = enhound.call_peaks(reads=[chip], control=[control], mark="h3k27ac", output=peaks)
        counted = enhound.chip_fold_change(chip=[chip], control=[control], output=track)
        results.append((found, counted, peaks.read_bytes(), track.read_bytes()))
    assert results[0] == results[1]
    called = read_regions(peaks)
    assert len(called) == found.peaks_called > 20
    assert called[["signal", "summit"]].notna().all(axis=None)


def test_stored_files_that_cannot_serve_say_why(cli, tmp_path, bam):
    cli("chip-count", bam("control"), "--output", tmp_path / "counts")
    cli("collect-fragments", bam("control"), "--chip-min-mapq", 0, "--output", tmp_path / "lax")
    for name, reason in ("counts", "keep no fragments"), ("lax", "--chip-min-mapq 0"):
        flags = "--reads", tmp_path / name, "--mark", "CTCF", "--output", tmp_path / "peaks"
        assert reason in cli("call-peaks", *flags, code=1).stderr


def test_real_ctcf_peaks_agree_with_macs3(cli, tmp_path, real_data):
    chip, control = (real_data / f"reads/CTCF_SE_{r}_chr22_50k.bed.gz" for r in ("ChIP", "CTRL"))
    flags = "--mark", "CTCF", "--genome", real_data / "hg19/hg19.chrom.sizes"
    cli("call-peaks", "--reads", chip, "--control", control, *flags, "--output", tmp_path / "peaks")
    ours = read_regions(tmp_path / "peaks")
    theirs = read_regions(real_data / "reads/CTCF_SE.macs3.narrowPeak.gz")
    assert intervals.overlaps(theirs, ours).mean() > 0.9
    assert intervals.overlaps(ours, theirs).mean() > 0.85


def test_the_store_has_each_replicates_fragments(bam):
    files = bam("H3K27ac"), bam("H3K27ac", "limb"), bam("H3K27ac", "brain")
    rows = [Row("s", "ATAC", file, replicate=name) for file, name in zip(files, "aab", strict=True)]
    request = Request(rows)
    builder = PlanBuilder(CheckedInputs(request, {f: inspect(f) for f in request.given_files()}))
    plan_reads(builder, [])
    lanes, single, peaks = builder.plan.tasks
    assert (lanes.arguments["reads"], single.arguments["reads"]) == ([*files[:2]], [files[2]])
    stored = [builder.store.find("fragments", "s", "ATAC", name)[0].file for name in "ab"]
    assert stored == [lanes.outputs["output"], single.outputs["output"]] == peaks.arguments["reads"]


def test_reads_alone_get_both_methods(run, tmp_path, test_data, bam):
    reads = [(mark, bam(mark), bam("control")) for mark in ("H3K27ac", "H3K4me1")]
    _, given = run(*reads, *((mark, file.with_suffix(".broadPeak"), "") for mark, file, _ in reads))
    assert not (tmp_path / "out/s/peaks").exists()
    models, calls = run(*reads)
    assert set(models) == {"REPTILE", "GEP"}
    assert (tmp_path / "out/s/peaks/s.H3K4me1.narrowPeak").stat().st_size
    planted = read_regions(test_data / "truth/heart.enhancers.bed")
    found = [intervals.overlaps(planted, each).mean() for each in (calls, given)]
    assert found[0] > 0.7 and found[0] >= 0.9 * found[1]
    assert "Peaks of H3K27ac and H3K4me1 were called" in (tmp_path / "out/report.html").read_text()


def test_a_mark_without_peaks_leaves_gep_a_smaller_model(run, bam, failed_atac):
    rows = [(mark, bam(mark), bam("control")) for mark in ("H3K27ac", "H3K4me1")]
    models, _ = run(*rows, failed_atac)
    assert models["GEP"] == "gep-k4me1"


@pytest.mark.parametrize("flags", [(), ("--gep-model", "gep-k27ac-open")])
def test_peaks_that_fit_no_model_cost_reptile_nothing(run, bam, failed_atac, flags):
    acetylation = "H3K27ac", bam("H3K27ac"), bam("control")
    _, alone = run(acetylation)
    models, calls = run(acetylation, failed_atac, flags=flags)
    assert set(models) == {"REPTILE"}
    assert len(calls) > 20 and calls.equals(alone)


def test_counts_in_a_sheet_give_a_track_and_no_peaks(run, cli, tmp_path, bam):
    cli("chip-count", bam("control"), "--output", tmp_path / "counts")
    _, calls = run(("H3K27ac", bam("H3K27ac"), tmp_path / "counts"))
    assert len(calls) > 20 and not (tmp_path / "out/s/peaks").exists()
