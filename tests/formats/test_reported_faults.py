"""Faults that users of other tools have met, each on a genome of 1,050 bp, through the commands.

Rows are written as their callers write them, with spaces for tabs. The fixture is one CpG at
1-based 101/102, methylated in 3 of 4 reads on the plus strand and 1 of 6 on the minus strand.
"""

import json
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pyBigWig
import pytest
from plain_chip import Read, pair, write_alignments, write_fasta

from enhound.formats.reads.counts import read_read_counts

SIZES = {"chr1": 1050}
FIXTURE = ["chr1 101 + CGA 3 4 1", "chr1 102 - CGT 1 6 1"]
DACKEL = 'track type="bedGraph" description="x CpG methylation levels"'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("sizes", "chr1 1050")
    save("fasta", ">chr1", "A" * 100 + "CG" + "A" * 198 + "CGCG" + "A" * 746)
    save("calls", *FIXTURE)
    write_alignments("bam", SIZES, [Read("chr1", 100 + 5 * n) for n in range(10)])


@pytest.fixture
def enhound(cli):
    def run(command, code=0):
        return " ".join(cli(*command.split(), code=code).stderr.split())

    return run


def save(name, *rows):
    tabbed = (row if row.startswith("track") else row.replace(" ", "\t") for row in rows)
    Path(name).write_text("".join(row + "\n" for row in tabbed))


def save_track(name, values, length=1050):
    with pyBigWig.open(name, "w") as track:
        track.addHeader([("chr1", length)])
        track.addEntries("chr1", 0, values=list(map(float, values)), span=100, step=100)


def bins(path="out"):
    with pyBigWig.open(str(path)) as track:
        found = ((chrom, track.intervals(chrom) or ()) for chrom in track.chroms())
        return {(c, start, end): round(v, 4) for c, steps in found for start, end, v in steps}


def table(path):
    return pd.read_csv(path, sep="\t")


@pytest.mark.parametrize(
    ("rows", "genome", "level"),
    [
        (FIXTURE, "sizes", 0.4),
        (FIXTURE[::-1], "sizes", 0.4),
        (["chr1 101 102 40.000000 4 6"], "fasta", 0.4),
        (["chr1 101 102 40.000000 4 6"], "sizes --format bismark-merged", 0.4),
        (["chr1 100 102 40 4 6"], "sizes", 0.4),
        (["chr1 100 + 3 1 CG CGA", "chr1 101 - 1 5 CG CGT"], "fasta", 0.4),
        ([DACKEL, "chr1 100 101 750 3 1"], "sizes", 0.75),
        (["1 101 + CGA 3 4 1", "Chr1 102 - CGT 1 6 1"], "sizes", 0.4),
    ],
)
def test_the_fixture_has_one_bin(enhound, rows, genome, level):
    save("dataset_1.dat", *rows)
    enhound(f"wgbs-bin dataset_1.dat --output out --genome {genome}")
    assert bins() == {("chr1", 100, 200): level}


def test_a_region_without_reads_is_missing(enhound):
    save("regions", "chr1 0 200", "chr1 500 700")
    enhound("wgbs-bin calls --genome sizes --output track")
    enhound("reptile-features --file a Meth track --regions regions --output out")
    np.testing.assert_allclose(table("out.regions.tsv")["Meth_a"], [0.4, np.nan], rtol=1e-5)


@pytest.mark.parametrize("command", ["check", "run --outdir results"])
@pytest.mark.parametrize(
    ("files", "words"),
    [
        ("--file a H3K27ac long", ["1050", "2000"]),
        ("--file a H3K27ac bam --regions beyond", ["1050", "2000"]),
        ("--file a H3K27ac bam --file a Meth merged", ["FASTA", "--format"]),
        ("--file a H3K27ac zeros", ["no signal"]),
        ("--file a H3K27ac cram", ["FASTA"]),
        ("--file a H3K27ac bam --model reptile-core-Meth", ["H3K4me1", "Meth"]),
    ],
)
def test_what_cannot_work_is_refused_before_any_work(enhound, command, files, words):
    save_track("long", [-1, 2], length=2000)
    save_track("zeros", [0, 0, 0, 0])
    save("beyond", "chr1 1999 2000")
    save("merged", "chr1 101 102 40.000000 4 6")
    write_alignments("cram", SIZES, [Read("chr1", 5)], write_fasta(Path("reference"), SIZES))
    message = enhound(f"{command} {files} --genome sizes", code=1)
    assert all(word in message for word in words), message
    assert not list(Path().glob("results/**/*.b*"))


@pytest.mark.parametrize(
    "command",
    [
        "wgbs-bin chh --output out",
        "call-dmrs --file a Meth chh --file b Meth calls --output out",
        "run --file a Meth chh --file a H3K27ac bam --outdir results",
    ],
)
def test_a_file_with_no_cg_row_names_its_contexts(enhound, command):
    save("chh", "chr1 101 + CHH 3 4 1")
    message = enhound(f"{command} --genome sizes", code=1)
    assert "0 of 1 rows are CG" in message and "CHH" in message


def test_strands_meet_as_one_cpg_but_neighbouring_cpgs_stay_apart(enhound):
    inner = ["chr1 302 - CGT {0} 40 1", "chr1 303 + CGA {0} 40 1"]
    save("a", "chr1 101 + CGA 0 20 1", "chr1 102 - CGT 0 20 1", *(row.format(0) for row in inner))
    save("b", "chr1 100 102 100 40 0", "chr1 300 302 100 40 0", "chr1 302 304 100 40 0")
    enhound("call-dmrs --file a Meth a --file b Meth b --genome sizes --output out --sites sites")
    assert table("sites")["start"].tolist() == [100, 300, 302]


def test_identical_samples_have_no_dmr_and_prediction_still_runs(enhound):
    save("copy", *FIXTURE)
    rows = "--file a Meth calls --file b Meth copy --file a H3K27ac bam --file b H3K27ac bam"
    enhound(f"run {rows} --outdir results --keep-failed-marks")
    assert len(table(next(Path("results").rglob("dmrs.bed")))) == 0
    assert len(list(Path("results").rglob("*enhancers.bed"))) == 2
    assert bins(next(Path("results/a").rglob("*Meth*.bw"))) == {("chr1", 100, 200): 0.4}
    assert json.loads(Path("results/run.json").read_text())


def test_samples_with_no_shared_site_are_an_error(enhound):
    save("other", "chr1 301 + CGA 3 4 1")
    command = "call-dmrs --file a Meth calls --file b Meth other --genome sizes --output out"
    assert "no site is covered in two samples" in enhound(command, code=1)


def test_empty_bins_give_finite_ratios(enhound):
    def reads(*bins):
        return [Read("chr1", 100 * number + 10) for number in bins for _ in range(10)]

    write_alignments("chip", SIZES, reads(2, 3, 8, 8, 8))
    write_alignments("control", SIZES, reads(1, 3))
    options = "--chip-fragment-length 0 --chip-control-flank 0 --model-track model"
    enhound(f"chip-fold-change --chip chip --control control --output out {options}")
    values = list(bins().values())
    expected = [0, math.log2(0.01 / 5e5), math.log2(2e5 / 0.01), math.log2(0.4)]
    assert values[:4] == pytest.approx(expected, abs=1e-3)
    assert np.argmax(values) == np.argmax(list(bins("model").values())) == 8
    assert list(bins())[-1] == ("chr1", 1000, 1050)


@pytest.mark.parametrize("row", ["chr1 100 136 N 1000 +", "chr1 100 136 read1 30 +"])
def test_one_row_of_text_is_enough_to_be_reads(enhound, row):
    save("reads", row)
    assert "REPTILE on H3K27ac" in enhound("check --file a H3K27ac reads --genome sizes")


def test_a_pair_counts_once(enhound):
    write_alignments("pair", SIZES, pair("chr1", 100, 400))
    enhound("chip-count pair --output counts")
    counts = read_read_counts(Path("counts"))
    assert counts.bins.tolist() == [0, 1, 1, 1, *[0] * 7] and counts.library_size == 1
    enhound("chip-fold-change --chip pair --control pair --output out --model-track model")
    assert len(bins()) == len(bins("model")) == 11


@pytest.mark.parametrize("names", [("chr1", "chrM", "NA"), ("1", "MT", "NA")])
def test_a_run_matches_the_names_of_calls_and_reads(enhound, names):
    save("calls", *(f"{name} 101 + CGA 3 4 1" for name in ("1", "MT", "NA")))
    write_alignments("bam", dict.fromkeys(["chr1", "chrM", "NA"], 1050), [Read("chr1", 100)] * 9)
    save("sizes", *(f"{name} 1050" for name in names))
    rows = "--file a Meth calls --file a H3K27ac bam"
    enhound(f"run {rows} --genome sizes --outdir results --keep-failed-marks")
    assert bins(next(Path("results/a").rglob("*Meth*.bw"))) == {(n, 100, 200): 0.75 for n in names}


def test_a_report_counted_from_zero_is_caught_beside_another_file(enhound):
    save("zero", "chr1 100 + 3 1 CG CGA", "chr1 101 - 1 5 CG CGT")
    dmrs = "call-dmrs --genome sizes --output out"
    for command in (
        "wgbs-bin calls zero --genome sizes --output out",
        f"{dmrs} --file a Meth calls --file b Meth zero",
        "run --file a Meth calls --file b Meth zero --file a H3K27ac bam --outdir results",
    ):
        assert "one base off" in enhound(command, code=1)
    save("sheet", "sample mark file format", "a Meth calls", "b Meth zero Bismark-zero-report")
    enhound(f"{dmrs} --input sheet")
    save("sheet", "sample mark file format", "a Meth calls", "b Meth zero bismark-zero-reprot")
    assert 'Did you mean "bismark-zero-report"' in enhound(f"{dmrs} --input sheet", code=1)


def test_a_file_without_strands_is_caught_a_base_off_too(enhound):
    places = [start + minus for start in range(10, 1000, 10) for minus in (0, 1)]
    for name, shift in (("a", 0), ("b", 1)):
        save(name, *(f"chr1 {at + shift} {at + shift} 75 3 1" for at in places))
    assert "one base off" in enhound("wgbs-bin a b --genome sizes --output out", code=1)
    save("b", *(f"chr1 {at} {at} 75 3 1" for at in places[1::2]))
    enhound("wgbs-bin a b --genome sizes --output out")


@pytest.mark.parametrize("level", ["75", "0.75"])
def test_a_column_of_all_reads_is_not_taken_for_unmethylated_ones(enhound, level):
    save("totals", *(f"chr1 {at} {at} {level} 3 4" for at in (101, 102, 301)))
    assert "counts all reads" in enhound("wgbs-bin totals --genome sizes --output out", code=1)


def test_fractions_are_not_taken_for_percentages(enhound):
    save("levels", "track type=bedGraph", "chr1 100 101 0.75")
    command = "wgbs-bin levels --genome sizes --output out"
    assert "bedgraph-fraction" in enhound(command, code=1)
    enhound(f"{command} --format bedgraph-fraction")
    assert bins() == {("chr1", 100, 200): 0.75}


def test_unlabelled_chg_sites_are_not_taken_for_cpgs(enhound):
    save("sizes", "chr1 300000")
    save("chg", *(f"chr1 {n * 25} {n * 25} . {int(n % 9 == 0)} 9" for n in range(1, 11_000)))
    command = "wgbs-bin chg --genome sizes --output out"
    assert "CHG" in enhound(command, code=1)
    enhound(f"{command} --format bismark-cov")


def test_a_genome_cannot_list_a_chromosome_in_two_spellings(enhound):
    save("sizes", "chr1 1050", "1 1050")
    assert "one chromosome" in enhound("wgbs-bin calls --genome sizes --output out", code=1)
    save("sizes", "chr1 1050", "chrM 16571", "chrMT 16569")
    enhound("wgbs-bin calls --genome sizes --output out")


def test_a_header_that_shares_only_the_mitochondrion_is_refused(enhound):
    save("sizes", "NC_000067.7 1050", "MT 16")
    write_alignments("bam", {"chr1": 1050, "chrM": 16}, [Read("chr1", 100)])
    assert "shares only chrM" in enhound("check --file a H3K27ac bam --genome sizes", code=1)


def test_many_rows_off_the_genome_draw_a_warning(enhound):
    save("calls", *FIXTURE, "chr2 101 + CGA 3 4 1")
    message = enhound("wgbs-bin calls --genome sizes --output out --quiet")
    assert "1 of 3 rows are on contigs that the genome lacks (chr2)" in message
