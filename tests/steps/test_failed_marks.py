"""A failed experiment's stray peaks count for no more than an empty file."""

import pandas as pd
import pytest
from sample_tables import tables_in

import enhound
from enhound.formats.sheets.samplesheet import Row
from enhound.genome.chromosomes import Genome
from enhound.steps.shared.loading import load_sample

GENOME = Genome({"chr1": 100_000_000, "chr2": 2_000_000})


@pytest.mark.parametrize(
    ("files", "kept"),
    [
        ([("ATAC", "chr1", 5000), ("H3K27ac", "chr1", 50)], [5000]),
        ([("H3K27ac", "chr1", 2000), ("H3K27ac", "chr1", 50)], [2000]),  # a replicate
        ([("ATAC", "chr1", 5000), ("P300", "chr1", 5)], [5000]),
        ([("ATAC", "chr1", 5000), ("P300", "chr1", 50)], [50, 5000]),
        ([("ATAC", "chr1", 5000), ("H3K27ac", "chr2", 50)], [50, 5000]),  # one chromosome
        ([("ATAC", "chr1", 90), ("H3K27ac", "chr1", 30)], [30, 90]),  # a small region
    ],
)
def test_strays_are_told_from_rare_marks_and_partial_data(tmp_path, files, kept):
    sheet = []
    for mark, chrom, count in files:
        path = tmp_path / f"{count}.bed"
        path.write_text("".join(f"{chrom}\t{n}0000\t{n}0900\n" for n in range(1, count + 1)))
        sheet.append(Row("s", mark, path))
    assert sorted(map(len, load_sample(sheet, None, GENOME).peaks().values())) == kept


def test_a_run_with_stray_dnase_peaks_equals_one_without(real_data, tmp_path, caplog):
    files = []
    for mark, name in {"H3K27ac": "H3k27ac", "H3K4me1": "H3k4me1", "DNase": "Dnase"}.items():
        peaks = pd.read_table(next(real_data.glob(f"k562/wgEncode*{name}*")), header=None)
        peaks = peaks[peaks[0] == "chr22"][:: 500 if mark == "DNase" else 1]
        peaks.to_csv(tmp_path / mark, sep="\t", header=False, index=False)
        files.append(("s", mark, tmp_path / mark))
    genes = real_data / "hg19/gencode.v19.coding_tss.tsv.gz"
    for name, given in {"with": files, "without": files[:2]}.items():
        enhound.run(file=given, genome="hg19", annotation=genes, outdir=tmp_path / name)
    for result in ("s/s.enhancers.bed", "s/s.links.tsv"):
        found, expected = ((tmp_path / name / result).read_text() for name in ("with", "without"))
        assert found.count("\n") == expected.count("\n") > 100
        assert found == expected
    assert "DNase is left out as a failed experiment" in caplog.text


@pytest.mark.parametrize(
    ("count", "gap", "warns"), [(50, 1900, True), (500, 190, False), (5, 1900, False)]
)
def test_a_lone_file_of_few_peaks_is_used_with_a_warning(tmp_path, caplog, count, gap, warns):
    path = tmp_path / "peaks.bed"
    path.write_text("".join(f"chr1\t{n * gap}000\t{n * gap}900\n" for n in range(1, count + 1)))
    assert len(load_sample([Row("s", "H3K27ac", path)], None, GENOME).peaks()["H3K27ac"]) == count
    assert (f"has only {count} H3K27ac peaks" in caplog.text) == warns


def test_reads_that_give_only_stray_peaks_make_no_track_for_the_models(real_data, tmp_path):
    peaks = pd.read_table(next(real_data.glob("k562/wgEncode*Dnase*")), header=None)
    peaks[peaks[0] == "chr22"].to_csv(tmp_path / "open", sep="\t", header=False, index=False)
    control = real_data / "reads/CTCF_SE_CTRL_chr22_50k.bed.gz"
    files = [("s", "DNase", tmp_path / "open"), ("s", "H3K27ac", control)]
    for name, given in {"with": files, "without": files[:1]}.items():
        enhound.run(file=given, genome="hg19", outdir=tmp_path / name)
    found, expected = (tables_in(tmp_path / name / "s") for name in ("with", "without"))
    assert found == expected and found["s.enhancers.bed"]
