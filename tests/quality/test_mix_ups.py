"""Right sheets draw no alarm, and each mix-up draws the one that names it."""

import json
from dataclasses import asdict
from functools import cache
from itertools import combinations

import pytest
from sheet_windows import (
    as_track,
    read_file,
    read_files,
    read_grid,
    refusals,
    swap_control,
    swap_marks,
    swap_samples,
)

from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.quality.checks import check_profiles
from enhound.quality.grid import Grid
from enhound.quality.verdicts import triage

LINES = ("K562", "GM12878", "HUVEC")


def findings(grid, files):
    return check_profiles([file.profile(grid) for file in files], "genes.gtf")


def alarms(grid, files):
    return [finding for finding in findings(grid, files) if finding.is_alarm]


def blamed(found):
    return {(finding.check, finding.sample) for finding in found}


def of(files, sample):
    return [file for file in files if file.source.sample == sample]


@cache
def cohort(folder):
    sizes = folder / "genome.sizes"
    return read_grid(sizes, folder / "genes.gtf"), read_files(folder / "samplesheet.csv", sizes)


@pytest.fixture(scope="module")
def simulated(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cohort")
    cli("simulate", "--outdir", folder, "--samples", 3, "--seed", 21, "--bare-reads")
    return folder


@pytest.fixture(scope="module")
def lines(real_data):
    sizes = real_data / "hg19/hg19.chrom.sizes"
    sheets = (real_data / line.lower() / "samplesheet.csv" for line in LINES)
    grid = read_grid(sizes, real_data / "hg19/gencode.v19.coding_tss.tsv.gz")
    return grid, [file for sheet in sheets for file in read_files(sheet, sizes)]


def test_right_cohorts_pass_and_their_findings_are_json(simulated, test_data):
    for grid, files in cohort(simulated), cohort(test_data):
        tracks = [as_track(file) for file in files if file.source.control]
        found = findings(grid, files) + findings(grid, tracks)
        assert not [finding.message for finding in found if finding.is_alarm]
        assert len({finding.check for finding in found if finding.verdict == "pass"}) == 11
        json.dumps([asdict(finding) for finding in found], allow_nan=False)


def test_a_swapped_control_is_refused(test_data):
    grid, files = cohort(test_data)
    chip = "heart_H3K27ac.bam"
    found = alarms(grid, [swap_control(f) if f.source.file == chip else f for f in files])
    assert blamed(found) == blamed(refusals(found)) == {("chip-control", "heart")}
    assert chip in found[0].message


def test_a_difference_is_not_a_log_ratio(simulated):
    grid, files = cohort(simulated)
    chip = next(file for file in files if file.source.file == "heart_H3K27ac.bam")
    assert blamed(alarms(grid, [as_track(chip, subtract=True)])) == {("track-shape", "heart")}


def test_a_copy_under_another_name_is_found(test_data):
    grid, files = cohort(test_data)
    chip = next(file for file in files if file.source.file == "heart_H3K27ac.bam")
    found = alarms(grid, [chip, chip.listed_as(sample="limb", file="copy.bam")])
    assert blamed(found) == {("repeated-file", "heart"), ("repeated-file", "limb")}


@pytest.mark.parametrize("mark", ["Meth", "H3K27ac", "H3K4me1", "H3K4me3", "DNase", "P300"])
def test_only_the_mark_swapped_between_samples_is_named(simulated, mark):
    grid, files = cohort(simulated)
    found = alarms(grid, swap_samples(files, mark, "heart", "limb"))
    assert blamed(found) == {("sample-swap", "heart"), ("sample-swap", "limb")}
    assert all(mark in finding.files[0] for finding in found)
    assert len({f.message for f in found}) == 1
    refused, warnings = triage(found)
    assert len(warnings) == (0 if refused else 1)
    assert all(f.message.startswith("heart and limb may have been swapped") for f in found)


@pytest.mark.parametrize("marks", [("H3K27ac", "H3K27me3"), ("H3K4me1", "H3K4me3")])
def test_swapped_marks_are_found_in_their_sample(simulated, marks):
    grid, files = cohort(simulated)
    found = alarms(grid, swap_marks(files, "limb", *marks, kinds=["peaks"]))
    assert {finding.sample for finding in found} == {"limb"}


def test_shifted_genes_are_blamed_and_not_the_samples(simulated):
    tss = read_annotation(simulated / "genes.gtf").tss
    shifted = tss.assign(start=tss["start"] + 30_000, end=tss["end"] + 30_000)
    grid = Grid(read_genome(simulated / "genome.sizes"), shifted)
    assert blamed(alarms(grid, cohort(simulated)[1])) == {("genes-assembly", "")}


def test_real_cell_lines_pass(lines):
    assert not alarms(*lines)


@pytest.mark.parametrize(
    ("folder", "sizes", "genes"),
    [
        ("k562_hg38", "hg38/hg38.chrom.sizes", "hg38/CollapsedGeneBounds.hg38.bed.gz"),
        ("mouse", "mouse/mm10.chrom.sizes", "mouse/mm10.GENCODEM18.TSS.Basic.bed.gz"),
        ("wgbs", "wgbs/hg18.chr21.sizes", None),
    ],
)
def test_other_real_sheets_pass(real_data, folder, sizes, genes):
    files = read_files(real_data / folder / "samplesheet.csv", real_data / sizes)
    assert not alarms(read_grid(real_data / sizes, genes and real_data / genes), files)


@pytest.mark.parametrize("line", LINES[:2])
def test_real_h3k27ac_and_h3k27me3_swapped_are_refused(lines, line):
    grid, files = lines
    assert refusals(findings(grid, swap_marks(of(files, line), line, "H3K27ac", "H3K27me3")))


@pytest.mark.parametrize("pair", list(combinations(LINES, 2)))
def test_a_real_mark_swapped_between_lines_is_refused(lines, pair):
    grid, files = lines
    files = [file for file in files if file.source.mark in ("H3K27ac", "DNase", "H3K4me1")]
    found = refusals(findings(grid, swap_samples(files, "H3K27ac", *pair)))
    assert blamed(found) == {("sample-swap", line) for line in pair}


def test_real_genes_or_peaks_of_another_assembly_are_refused(lines, real_data):
    grid, files = lines
    sizes = real_data / "hg19/hg19.chrom.sizes"
    hg38_genes = read_annotation(real_data / "hg38/CollapsedGeneBounds.hg38.bed.gz").tss
    found = findings(Grid(read_genome(sizes), hg38_genes), of(files, "K562"))
    assert blamed(refusals(found)) == {("genes-assembly", "")}
    hg38_peaks = read_files(real_data / "k562_hg38/samplesheet.csv", sizes)
    found = findings(grid, hg38_peaks + of(files, "HUVEC"))
    assert blamed(refusals(found)) == {("promoter-signal", "K562")}


def test_real_reads_pass_until_they_are_swapped_or_subtracted(lines, real_data):
    chip, control = real_data / "chip/K562_H3K4me3.bam", real_data / "chip/K562_Input.bam"
    file = read_file("K562", "H3K4me3", "reads", chip, real_data / "hg19/hg19.chrom.sizes", control)
    assert not alarms(lines[0], [file]) + alarms(lines[0], [as_track(file)])
    swapped, subtracted = (
        blamed(refusals(findings(lines[0], [wrong])))
        for wrong in (swap_control(file), as_track(file, subtract=True))
    )
    assert swapped == {("chip-control", "K562")}
    assert subtracted == {("track-range", "K562"), ("track-shape", "K562")}
