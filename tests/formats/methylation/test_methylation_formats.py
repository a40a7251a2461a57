import gzip
import os
import random
from collections import defaultdict

import numpy as np
import pyBigWig
import pytest
from hypothesis import given
from hypothesis import strategies as st
from methylation_files import (
    DACKEL,
    FIXTURE,
    MERGED,
    PER_STRAND,
    STYLES,
    Cytosine,
    calls_text,
    fasta_text,
    merged,
    sizes_text,
)

from enhound.base.errors import InputError
from enhound.formats.methylation.sniffing import COUNTS_KIND, COUNTS_VERSION, head_sites, sniff
from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.formats.text.fields import split_fields
from enhound.genome.cytosines import TILE
from enhound.steps.shared.methylation import open_sample

SIZES = {"chr1": 1050}


@pytest.fixture
def write(tmp_path):
    def write(content, name="dataset_1.dat"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.fixture
def binned(cli, write, tmp_path):
    """wgbs-bin's bins as {(chrom, start, end): level}, or its message where it is to fail."""

    def run(*contents, genome=None, options=(), code=0):
        files = [write(content, f"dataset_{n}.dat") for n, content in enumerate(contents)]
        genome, output = write(genome or sizes_text(SIZES), "genome"), tmp_path / "out.bw"
        result = cli(
            "wgbs-bin", *files, "--genome", genome, "--output", output, *options, code=code
        )
        if code:
            return " ".join(result.stderr.split())
        track = pyBigWig.open(str(output))
        return {
            (chrom, start, end): level
            for chrom in track.chroms()
            for start, end, level in track.intervals(chrom) or ()
        }

    return run


def tabs(*rows):
    return "".join(row.replace(" ", "\t") + "\n" for row in rows)


def only(level):
    return pytest.approx({("chr1", 100, 200): level}, abs=1e-4)


def plain_bins(cytosines, sizes, size=100):
    sums = defaultdict(lambda: np.zeros(2))
    for chrom, position, _, methylated, total in cytosines:
        start = position - position % size
        sums[chrom, start, min(start + size, sizes[chrom])] += (methylated, total)
    return pytest.approx({place: reads[0] / reads[1] for place, reads in sums.items()})


def parsed(path, genome, formats=()):
    with open_sample([path], genome, list(formats), 1) as (methylome, axis, _):
        rows = []
        for calls in map(methylome.own, sorted(methylome.tiles)):
            for at, *counts in zip(calls.position, calls.methylated, calls.total, strict=True):
                chrom = axis.chromosomes(at)
                rows.append((axis.names[chrom], at - axis.starts[chrom], *counts))
        return rows


def expected(cytosines):
    return sorted((chrom, position, *counts) for chrom, position, _, *counts in cytosines)


@st.composite
def cpgs(draw, starts):
    places = draw(st.sets(st.tuples(st.sampled_from(["chr1", "chr2"]), starts), min_size=1))
    totals = st.integers(1, 49)
    rows = [
        Cytosine(chrom, start + minus, minus, draw(st.integers(0, total)), total)
        for chrom, start in sorted(places)
        for minus, total in ((False, draw(totals)), (True, draw(totals)))
    ]
    return draw(st.permutations(rows))


@pytest.mark.parametrize("style", [*PER_STRAND, *MERGED])
def test_every_format_gives_the_fixture_its_level(binned, style):
    assert binned(calls_text(FIXTURE, style)) == only(0.4)


@given(cpgs(st.integers(0, 524).map(lambda half: 2 * half)), st.booleans())
def test_one_data_set_reads_the_same_in_every_format(write, cytosines, zipped):
    fasta = write(fasta_text({"chr1": 1050, "chr2": 1050}, cytosines), "fasta")
    for style in (style for style in STYLES if not style.startswith("bedgraph")):
        content = calls_text(cytosines, style).encode()
        rows = merged(cytosines) if style in MERGED or style == "bismark-merged" else cytosines
        path = write(gzip.compress(content) if zipped else content)
        assert parsed(path, fasta) == expected(rows), style


@given(
    cpgs(st.sampled_from([0, 98, 1001, TILE - 3, TILE - 1, TILE + 1, 2 * TILE, 2 * TILE + 28])),
    st.sampled_from([1000, 4096, 10**6]),
    st.sampled_from([1, 3]),
)
def test_bins_equal_plain_sums_across_blocks_and_tiles(
    binned, monkeypatch, cytosines, size, threads
):
    monkeypatch.setattr("enhound.formats.methylation.rows.BLOCK", 70)
    sizes = {"chr2": 2 * TILE + 30, "chr1": 2 * TILE + 30}
    replicates = calls_text(cytosines, "allc"), calls_text(cytosines[::2], "cgmap")
    options = ["--bin-size", size, "--threads", threads]
    bins = binned(*replicates, genome=sizes_text(sizes), options=options)
    assert bins == plain_bins(cytosines + cytosines[::2], sizes, size)


@given(st.lists(st.tuples(st.text("abc_|.", max_size=12), st.floats(0, 1e9)), min_size=1))
def test_fields_equal_python_splitting(rows):
    block = "".join(f"{word}\tx y\t {number:.12g}\tmore\n" for word, number in rows).encode()
    fields = split_fields(block, [2], [0], "\t")
    assert [fields.words[int(code)] for code in fields.columns[0]] == [word for word, _ in rows]
    assert fields.columns[2] == pytest.approx([number for _, number in rows], rel=1e-11)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.rstrip("\n"),
        lambda text: text.replace("\t", "  "),
        lambda text: text.replace("\t", ";"),
        lambda text: text.replace("\t", " \t "),
        lambda text: text.replace("chr1", '"chr1"'),
        lambda text: text.replace("\n", "\n\n# note\n\t\t\n#chr1\t5\t5\t0\t0\t9\n"),
        lambda text: "Heart, run 7\nchr\tstart\tend\tpercent\tM\tU\n" + text,
        lambda text: text.replace("101", "1.01e+02"),
    ],
)
def test_files_as_people_save_them(binned, save):
    assert binned(save(calls_text(FIXTURE, "bismark-cov"))) == only(0.4)


def test_concatenated_files_are_pooled(binned):
    parts = [calls_text(rows, "methylkit").encode() for rows in (FIXTURE, FIXTURE[:1])]
    assert binned(b"".join(map(gzip.compress, parts))) == only(0.5)


def test_unsorted_rows_and_chromosomes(binned):
    rows = [Cytosine("chr1", 300, False, 1, 2), Cytosine("chr2", 5, False, 1, 4), *FIXTURE]
    sizes = {"chr2": 500, "chr1": 1050}
    assert binned(calls_text(rows, "allc"), genome=sizes_text(sizes)) == plain_bins(rows, sizes)


def test_uncovered_sites_are_missing_not_unmethylated(binned):
    report = calls_text(FIXTURE, "bismark-report") + tabs("chr1 601 + 0 0 CG CGA")
    assert binned(report) == only(0.4)
    assert binned(calls_text(FIXTURE, "biscuit") + tabs("chr1 600 601 . 0")) == only(0.4)


def test_no_cg_row_names_the_contexts_seen(binned):
    message = binned(tabs("chr1 101 + CHH 3 4 1"), code=1)
    assert "0 of 1 rows are CG" in message and "CHH" in message


def test_six_columns_of_width_one_need_the_fasta_or_a_format(binned, write):
    one_based, zero_based = tabs("chr1 101 102 40.000000 4 6"), tabs("chr1 100 102 40 4 6")
    message = binned(one_based, code=1)
    assert "FASTA" in message and "--format" in message
    sizes, fasta = write(sizes_text(SIZES), "sizes"), write(fasta_text(SIZES, FIXTURE), "fasta")
    site = [("chr1", 100, 4, 10)]
    assert sniff(write(one_based)).ambiguous
    assert parsed(write(one_based), fasta) == site
    assert parsed(write(one_based), sizes, ["bismark-merged"]) == site
    assert parsed(write(zero_based), sizes) == site
    assert parsed(write(tabs("chr1 100 101 40 4 6")), fasta) == site


def test_a_named_format_that_the_rows_contradict(binned):
    zero_based = calls_text(FIXTURE, "bismark-zero-cov")
    assert "one base apart" in binned(zero_based, options=["--format", "bismark-cov"], code=1)
    assert "line 1" in binned(zero_based, options=["--format", "allc"], code=1)


def test_each_replicate_can_have_its_own_format(binned):
    files = calls_text(FIXTURE, "bismark-merged"), calls_text(FIXTURE[:1], "allc")
    assert binned(*files, options=["--format", "bismark-merged", "--format", "auto"]) == only(0.5)
    assert "once for each" in binned(*files, options=["--format", "auto"] * 3, code=2)


def test_counts_outrank_a_wrong_percentage(binned):
    assert binned(DACKEL.format("") + tabs("chr1 100 101 750 3 1")) == only(0.75)


@pytest.mark.parametrize("style", ["bedgraph", "bedgraph-fraction"])
def test_levels_without_counts_are_averaged_but_not_pooled_with_counts(binned, style):
    levels = calls_text(FIXTURE, style)
    assert binned(levels) == only((3 / 4 + 1 / 6) / 2)
    assert "no read counts" in binned(levels, calls_text(FIXTURE, "allc"), code=1)


def test_modkit_rows_share_their_coverage(binned):
    row = "chr1\t{0}\t{1}\t{2}\t10\t+\t{0}\t{1}\t255,0,0\t10 {3}0.00 {3} 3 {4} 0 0 0 0\n".format
    rows = row(100, 101, "h", 1, 6), row(100, 101, "m", 6, 1), row(110, 111, "a", 7, 0)
    assert binned("".join(rows)) == only(0.7)


def test_last_bin_and_contigs_in_any_order(binned):
    sizes = {"chr1": 1050, "chr10": 300, "chr2": 300, "GL000008.2": 40}
    rows = [Cytosine("chr1", 1039, False, 1, 2), *(Cytosine(c, 7, False, 1, 4) for c in sizes)]
    bins = binned(calls_text(rows, "allc"), genome=sizes_text(sizes))
    assert bins == plain_bins(rows, sizes) and ("chr1", 1000, 1050) in bins


def test_names_are_matched_to_the_genome(binned):
    names = {"1": "chr1", "MT": "chrM", "Chr2": "chr2", "2L": "chr2L", "NA": "NA"}
    rows = [Cytosine(name, 7, False, 1, 4) for name in (*names, "lambda")]
    genome = sizes_text(dict.fromkeys(names.values(), 100))
    assert binned(calls_text(rows, "allc"), genome=genome) == {
        (name, 0, 100): 0.25 for name in names.values()
    }


def test_thousands_of_contigs(binned):
    sizes = {f"s{n}": 30 + n % 300 for n in range(5000)}
    rows = [Cytosine(name, sizes[name] - 2, False, 1, 4) for name in list(sizes)[::2]]
    assert binned(calls_text(rows, "allc"), genome=sizes_text(sizes)) == plain_bins(rows, sizes)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("chr1 2001 + CGA 3 4 1", "2001 is past the end of chr1, which is 1050"),
        ("chr1 0 + CGA 3 4 1", "position is impossible"),
        ("chr1 301 + CGA 5 4 1", "more than 100%"),
        ("chr1 301 + CGA -1 4 1", "negative"),
        ("chr1 301 + CGA NA 4 1", "unreadable"),
        ("chr1 301 + CGA 0.5 4 1", "whole numbers"),
        ("chr1 301 + CGA 3 99999999999999999999 1", "limit"),
        ("chr1 301 ? CGA 3 4 1", "strand"),
        ("chr1 301 +", "missing"),
    ],
)
def test_a_bad_row_is_named_with_its_line(binned, monkeypatch, row, cause):
    monkeypatch.setattr("enhound.formats.methylation.rows.BLOCK", 50)
    message = binned("# calls\n" + calls_text(FIXTURE * 3, "allc") + tabs(row), code=1)
    assert "dataset_0.dat line 8" in message and cause in message


def test_truncated_and_empty_files(binned, tmp_path):
    rng = random.Random(1)
    rows = [Cytosine("chr1", rng.randrange(1000), False, 3, 45) for _ in range(60_000)]
    content = calls_text(rows, "allc")
    assert "truncated" in binned(gzip.compress(content.encode())[:-3000], code=1)
    assert "middle of a row" in binned(content[:-4], code=1)
    assert "no rows" in binned(DACKEL.format(""), code=1)
    assert "longer than" in binned(content + "x" * 3_000_000, code=1)
    assert not (tmp_path / "out.bw").exists()


def test_another_assembly(binned):
    elsewhere = [row._replace(chrom="scaffold9") for row in FIXTURE]
    assert "contigs that the genome lacks" in binned(calls_text(elsewhere, "allc"), code=1)
    fasta = fasta_text(SIZES, [Cytosine("chr1", 500, False, 0, 1)])
    assert "same assembly" in binned(calls_text(FIXTURE, "bismark-cov"), genome=fasta, code=1)


def test_cytosines_of_every_context_need_the_fasta(binned):
    fasta = ">chr1\n" + "ACGTCCAGGT" * 400
    others = [Cytosine("chr1", at, False, 0, 5) for at in range(4000) if at % 10 in (4, 5, 7, 8)]
    cg = [Cytosine("chr1", at, False, 4, 5) for at in range(4000) if at % 10 in (1, 2)]
    content = calls_text(sorted(cg + others), "bismark-cov")
    assert "every context" in binned(content, genome="chr1\t4000\n", code=1)
    assert binned(content, genome=fasta) == plain_bins(cg, {"chr1": 4000})


@pytest.mark.parametrize(
    ("description", "row", "cause"),
    [
        ("CHG methylation levels", "chr1 100 101 75 3 1", "CHG sites"),
        ("CpG methylation counts", "chr1 100 101 12", "not levels"),
        ("CpG logit transformed methylation fractions", "chr1 100 101 1.09", "not levels"),
    ],
)
def test_methyldackel_files_that_are_not_cg_levels(binned, description, row, cause):
    header = f'track type="bedGraph" description="x {description}"\n'
    assert cause in binned(header + tabs(row), code=1)


@pytest.mark.parametrize(
    "row",
    [
        "chr1 100 600",
        "chr1 100 600 3.5",
        "chr1 100 101 peak1 55.2",
        "chr1 100 101 7 55",
        "chr1 100 136 N 1000 +",
        "chr1 100 101 1 1000 -",
        "chr1 100 600 p 100 . 3.5 9 8",
        "chr1 100 600 p 100 . 3.5 9 8 250",
        "chr1 100 600 g 0 + 100 600 0 1 500 0",
        "chr1 1050",
        ">chr1",
        "",
    ],
)
def test_other_files_are_not_claimed(write, row):
    assert sniff(write(tabs(row) * 3)) is None


def test_a_pipe_is_refused_before_it_loses_its_head(cli, write, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    options = ["--genome", write(sizes_text(SIZES)), "--output", tmp_path / "out.bw"]
    assert "a pipe" in cli("wgbs-bin", tmp_path / "pipe", *options, code=1).stderr


def test_head_sites_are_zero_based_and_know_their_lines(write):
    path = write(calls_text(FIXTURE, "methylkit"))
    sites = head_sites(path, sniff(path))
    assert list(sites.itertuples()) == [(2, "chr1", 100, 101), (3, "chr1", 101, 102)]


def test_counts_stand_in_for_calls(cli, binned, write, tmp_path):
    deep = [*FIXTURE, Cytosine("chr1", 700, False, 70_000, 100_000)]
    calls, counts = write(calls_text(deep, "allc")), tmp_path / "counts"
    result = cli("wgbs-count", calls, "--genome", write("chr1\t1050\n", "g"), "--output", counts)
    assert sniff(counts).format == COUNTS_KIND and "coverage is low" not in result.stderr
    assert binned(counts.read_bytes()) == plain_bins(deep, SIZES)
    assert binned(counts.read_bytes(), calls_text(FIXTURE[:1], "cgmap"))["chr1", 100, 200] == 0.5
    message = binned(counts.read_bytes(), genome="chr1\t2000\n", code=1)
    assert "1050" in message and "2000" in message


@pytest.mark.parametrize(
    "change",
    [
        lambda packed: packed[:5],
        lambda packed: packed.astype(float),
        lambda packed: np.vstack([np.full_like(packed[:4], 255), packed[4:]]),
        lambda packed: packed[[0, 1, 2, 3, 5, 4]],
    ],
)
def test_crafted_counts_are_refused(cli, write, tmp_path, change):
    genome, good, bad = write(sizes_text(SIZES), "genome"), tmp_path / "good", tmp_path / "bad"
    cli("wgbs-count", write(calls_text(FIXTURE, "allc")), "--genome", genome, "--output", good)
    with (
        Archive(good, COUNTS_KIND, COUNTS_VERSION) as source,
        ArchiveWriter.create(bad, COUNTS_KIND, COUNTS_VERSION) as target,
    ):
        target.header.update(source.header)
        target.add("0", change(source["0"]))
    with pytest.raises(InputError, match="damaged"):
        parsed(bad, genome)


def test_low_coverage_is_reported_and_a_repeated_file_refused(cli, write, tmp_path):
    calls = write(calls_text([row._replace(methylated=1, total=1) for row in FIXTURE], "allc"))
    options = ["--genome", write(sizes_text(SIZES), "genome"), "--output", tmp_path / "counts"]
    assert "2.0 reads per covered CpG" in " ".join(
        cli("wgbs-count", calls, *options).stderr.split()
    )
    assert "twice" in cli("wgbs-count", calls, calls, *options, code=1).stderr


def _report(row):
    return (int(row[1]) - 1, int(row[3]), int(row[3]) + int(row[4])) if row[5] == "CG" else None


def _coverage(row):
    return int(row[2]) - 1, int(row[4]), int(row[4]) + int(row[5])


REAL_CALLS = {
    "allc_P0_FB_1.tsv.gz": lambda r: r[3][:2] == "CG" and (int(r[1]) - 1, int(r[4]), int(r[5])),
    "arabidopsis_bsseeker.txt.gz": lambda r: r[3] == "CG" and (int(r[2]) - 1, int(r[6]), int(r[7])),
    "chr21.chr22.HG002.top1000.bed.gz": lambda r: (int(r[1]), int(r[11]), int(r[9])),
    "sample1_CpG.bedGraph.gz": _coverage,
    "sample4_CpG.bedGraph.gz": _coverage,
    "test_WT.tab.gz": _report,
    "test_data.cytosineReport.gz": _report,
    "test_data.fastq_bismark.bismark.cov.gz": _coverage,
}


@pytest.mark.parametrize("name", REAL_CALLS)
def test_real_calls_equal_a_plain_reading(real_data, write, name):
    path = real_data / "calls" / name
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("track")]
    sites = [(row[0], *site) for row in rows if (site := REAL_CALLS[name](row)) and site[2]]
    genome = write(sizes_text({row[0]: 250_000_000 for row in rows}))
    assert sorted(parsed(path, genome)) == sorted(sites)
