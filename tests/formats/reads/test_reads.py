import gzip
import os
import struct
from unittest import mock

import numpy as np
import pysam
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain_chip import Read, pair, plain_counts, write_alignments, write_fasta, write_sizes

from enhound.base.errors import InputError
from enhound.formats.deflate import BGZF_END, write_bgzf
from enhound.formats.reads import bam, rows
from enhound.formats.reads.any_format import sniff
from enhound.formats.reads.counts import read_read_counts
from enhound.formats.reads.fragments import write_fragments
from enhound.genome.chromosomes import Genome
from enhound.steps.shared.read_counting import count_library, read_library
from enhound.tracks.settings import CountSettings, ReadFilter

SIZES = {"chr1": 1050, "chrM": 400}
TAGS = "chr1\t100\t136\tN\t1000\t+\nchrM\t200\t236\tN\t1000\t-\nchr1\t1000\t1036\tN\t1000\t+\n"
TAG_BINS = [0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0]


def count(path, sizes=SIZES, fasta=None, threads=1, **settings):
    return count_library([path], Genome(sizes), fasta, CountSettings(**settings), threads)


def saved(tmp_path, content):
    path = tmp_path / "dataset_1.dat"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


any_read = st.builds(
    Read,
    chrom=st.sampled_from(list(SIZES)),
    start=st.integers(0, 399),
    flag=st.sampled_from([0, 16, 99, 147, 83, 163, 65, 129, 73, 153, 2, 4, 256, 512, 1024, 2048]),
    quality=st.sampled_from([0, 9, 10, 60, 255]),
    cigar=st.sampled_from(["36M", "1M", "5S20M2I9M", "10M400N10M", "3H9=1X4D20M2S"]),
    insert=st.sampled_from([0, 1, 180, -180, 2000, 2001, -2001]),
    mate_start=st.integers(-1, 399),
).filter(lambda read: read.chrom == "chr1" or "400N" not in read.cigar)  # chrM is too short


@given(st.lists(any_read, max_size=30), st.sampled_from([0, 300]), st.sampled_from([7, 100]))
def test_counts_equal_a_plain_pysam_loop(tmp_path, reads, extension, bin_size):
    path = write_alignments(tmp_path / "reads", SIZES, [Read("chr1", 1040), *reads])
    counts = count(path, chip_fragment_length=extension, chip_bin_size=bin_size)
    expected, size = plain_counts(path, extension, bin_size)
    assert counts.bins.tolist() == np.concatenate(list(expected.values())).tolist()
    assert (counts.size_on(counts.telling), counts.reads) == (size, len(reads) + 1)
    library = read_library([path], Genome(SIZES), None, ReadFilter(), 1)
    write_fragments(library, ReadFilter(), tmp_path / "stored")
    stored = count(tmp_path / "stored", chip_fragment_length=extension, chip_bin_size=bin_size)
    assert (stored.bins.tolist(), stored.reads) == (counts.bins.tolist(), counts.reads)


def spans(path, fasta=None):
    starts, ends, _ = read_library([path], Genome(SIZES), fasta, ReadFilter(), 1).reads(0)
    return list(zip(starts, ends, strict=True))


@pytest.mark.parametrize("flags", [(99, 147), (163, 83)])
@pytest.mark.parametrize("inserts", [(90, -90), (90, 90), (-90, -90), (0, 0)])
@pytest.mark.parametrize("form", ["bam", "cram"])
def test_a_pair_is_one_fragment_whatever_its_tlens(tmp_path, flags, inserts, form):
    reads = [
        Read("chr1", start, flag, insert=insert, mate_start=254 - start)
        for start, flag, insert in zip((100, 154), flags, inserts, strict=True)
    ]
    fasta = write_fasta(tmp_path / "fasta", SIZES) if form == "cram" else None
    assert spans(write_alignments(tmp_path / "reads", SIZES, reads, fasta), fasta) == [(100, 190)]


@pytest.mark.parametrize("form", ["bam", "cram"])
def test_bases_that_a_cigar_skips_are_not_counted(tmp_path, form):
    reads = [Read("chr1", 10, flag, cigar="5S20M3D10M300N10M400D25M") for flag in (0, 16)]
    fasta = write_fasta(tmp_path / "fasta", SIZES) if form == "cram" else None
    path = write_alignments(tmp_path / "reads", SIZES, reads, fasta)
    assert spans(path, fasta) == [(10, 43), (753, 778)]


@pytest.mark.parametrize("quote", ["", '"'])
def test_bedpe_gives_fragments_and_lone_mates(tmp_path, quote):
    rows = [
        ". -1 -1 . -1 -1 a 0 . .",
        "chr1 100 136 chr1 264 300 b 60 + -",
        "chr1 464 500 chr1 400 436 c 60 - +",
        ". -1 -1 chr1 600 636 d 0 . -",
        "chr1 700 736 . -1 -1 e 0 + .",
        "chr1 800 836 chrM 5 41 f 60 + -",
    ]
    text = "".join("\t".join(quote + cell + quote for cell in row.split()) + "\n" for row in rows)
    path = saved(tmp_path, text)
    assert sniff(path) == "bedpe"
    assert spans(path) == [(100, 300), (400, 500), (600, 636), (700, 736), (800, 836)]
    assert count(path).chromosome(0).tolist() == [0, 1, 1, 1, 2, 1, 1, 1, 2, 2, 1]


@pytest.mark.parametrize("row", ["chr1 {} {} r {} +", "chr1 {0} {1} chr1 {0} {1} r {2} + -"])
@pytest.mark.parametrize(
    ("scores", "kept"),
    [
        ("60 0 10 9", [0, 200]),
        ("0 0 0 0", [0, 100, 200, 300]),
        ("1 0 3 2", [0, 100, 200, 300]),
        ("1000 0 500 9", [0, 100, 200, 300]),
        (". . . .", [0, 100, 200, 300]),
    ],
)
def test_a_score_that_is_a_mapping_quality_filters_reads(tmp_path, row, scores, kept):
    rows = [row.format(100 * n, 100 * n + 36, score) for n, score in enumerate(scores.split())]
    path = saved(tmp_path, "\n".join(rows).replace(" ", "\t") + "\n")
    assert [start for start, _ in spans(path)] == kept


@pytest.mark.parametrize(
    "rest",
    ["AAACGAAAGACTCGGA\t3\t+", "AAACGAAAGACTCGGA-1\t3", "AAACGAAAGACTCGGA-1\t3\t-", "s#ACGTACGT"],
)
def test_a_cells_fragment_is_whole_and_is_known_at_any_depth(tmp_path, rest):
    path = saved(tmp_path, f"# id=x\nchr1\t100\t150\t{rest}\nchr1\t1000\t1090\t{rest}\n")
    assert sniff(path) == "fragments"
    assert count(path).chromosome(0).tolist() == [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize(("least", "expected"), [(50, "bed"), (300, None)])
def test_sparse_fragments_without_barcodes_are_told_from_regions(tmp_path, least, expected):
    rng = np.random.default_rng(0)
    starts = np.sort(rng.integers(2_000_000, size=1000))
    rows = (f"chr1\t{start}\t{start + rng.integers(least, 400)}\n" for start in starts)
    assert sniff(saved(tmp_path, "".join(rows))) == expected


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_bam_without_bgzf_is_read(tmp_path, small_bam, pack):
    path = saved(tmp_path, pack(gzip.decompress(small_bam.read_bytes())))
    assert count(path).bins.tolist() == count(small_bam).bins.tolist()


@given(st.lists(st.tuples(st.sampled_from(list(SIZES)), st.integers(0, 364), st.booleans())))
def test_every_format_gives_the_same_counts(tmp_path, places):
    reads = [Read(chrom, at, 16 * minus) for chrom, at, minus in [("chr1", 0, False), *places]]
    fasta = write_fasta(tmp_path / "fasta", SIZES)
    expected = count(write_alignments(tmp_path / "bam", SIZES, reads)).bins.tolist()
    cram = write_alignments(tmp_path / "cram", SIZES, reads, fasta)
    assert count(cram, fasta=fasta).bins.tolist() == expected
    for middle in ("N\t1000", "name/1\t37"):
        rows = (
            f"{r.chrom}\t{r.start}\t{r.start + 36}\t{middle}\t{'+-'[r.flag > 0]}\n" for r in reads
        )
        assert count(saved(tmp_path, "".join(rows))).bins.tolist() == expected


def test_a_proper_pair_counts_once_as_its_fragment(tmp_path):
    counts = count(write_alignments(tmp_path / "reads", SIZES, pair("chr1", 100, 400)))
    assert counts.chromosome(0).tolist() == [0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]
    assert counts.library_size == 1


@pytest.mark.parametrize("form", ["indexed", "unindexed", "cram"])
def test_the_library_size_is_what_passes_the_filter(tmp_path, form):
    bad = [Read("chr1", 500, flag) for flag in (1024, 256, 2048, 512)]
    reads = [*(Read("chr1", 10 * n) for n in range(10)), *bad, Read("chr1", 500, quality=0)]
    fasta = write_fasta(tmp_path / "fasta", SIZES) if form == "cram" else None
    path = write_alignments(tmp_path / "reads", SIZES, reads, fasta)
    if form == "indexed":
        pysam.index(str(path))
    assert count(path, fasta=fasta).library_size == 10


@pytest.fixture
def cram(tmp_path):
    """Pairs in slices that span chromosomes, which htslib cannot decode without the reference."""
    fasta = write_fasta(tmp_path / "original.fa", SIZES)
    reads = pair("chr1", 100, 400) + pair("chrM", 0, 100)
    options = [b"multi_seq_per_slice=1"]
    path = write_alignments(tmp_path / "cram", SIZES, reads, fasta, format_options=options)
    fasta.unlink()
    return path


def test_cram_without_its_fasta_is_refused(cli, tmp_path, cram):
    for genome in ([], ["--genome", write_sizes(tmp_path / "sizes", SIZES)]):
        result = cli("chip-count", cram, "--output", tmp_path / "counts", *genome, code=1)
        assert "needs the FASTA" in result.stderr


def test_cram_takes_a_gzipped_fasta_with_other_names_and_writes_no_index(cli, tmp_path, cram):
    fasta = write_fasta(tmp_path / "fasta", {"1": 1050, "MT": 400})
    fasta.write_bytes(gzip.compress(fasta.read_bytes()))
    before = set(tmp_path.iterdir())
    cli("chip-count", cram, "--genome", fasta, "--output", tmp_path / "counts")
    assert read_read_counts(tmp_path / "counts").fragments.tolist() == [1, 1]
    assert set(tmp_path.iterdir()) - before == {tmp_path / "counts"}


def test_cram_never_looks_elsewhere_for_a_sequence_that_the_fasta_lacks(
    tmp_path, cram, monkeypatch, capfd
):
    monkeypatch.setenv("REF_PATH", str(tmp_path / "nowhere"))
    fasta = write_fasta(tmp_path / "fasta", {"chr1": 1050})
    assert count(cram, {"chr1": 1050}, fasta).library_size == 1
    assert "original.fa" not in capfd.readouterr().err


def test_a_real_paired_bam_gives_the_same_counts_as_cram(tmp_path, real_data):
    sizes = {"chr19": 58_617_616, "chrM": 16_569}
    path, fasta = real_data / "chip" / "rep1-R1.subsampled.67.merged.nodup.bam", tmp_path / "fasta"
    pysam.view(
        "-CT",
        str(write_fasta(fasta, sizes)),
        "-o",
        str(tmp_path / "cram"),
        str(path),
        catch_stdout=False,
    )
    assert np.array_equal(
        count(tmp_path / "cram", sizes, fasta, threads=2).bins, count(path, sizes).bins
    )


@pytest.mark.parametrize("lost", [1, 38, 100])
def test_a_truncated_cram_is_an_error(tmp_path, cram, lost):
    with pytest.raises(InputError, match="truncated"):
        count(saved(tmp_path, cram.read_bytes()[:-lost]), fasta=write_fasta(tmp_path / "fa", SIZES))


@pytest.fixture
def small_bam(tmp_path):
    return write_alignments(tmp_path / "bam", SIZES, [Read("chr1", 20 * n) for n in range(40)])


def test_a_bam_cut_anywhere_is_an_error(tmp_path, small_bam):
    data = small_bam.read_bytes()
    for size in range(len(data)):
        with pytest.raises(InputError):
            count(saved(tmp_path, data[:size]))


def test_a_bam_cut_inside_a_read_and_given_an_end_marker_is_an_error(tmp_path, small_bam):
    write_bgzf([gzip.decompress(small_bam.read_bytes())[:-9]], tmp_path / "cut")
    with pytest.raises(InputError, match="last read is cut short"):
        count(tmp_path / "cut")
    with pytest.raises(InputError, match="truncated or damaged"):
        count(saved(tmp_path, small_bam.read_bytes()[:-60] + BGZF_END))


def test_a_changed_byte_in_a_bam_never_changes_the_counts(tmp_path, small_bam):
    data, expected = small_bam.read_bytes(), count(small_bam).bins.tolist()
    errors = 0
    for at in range(len(data)):
        damaged = saved(tmp_path, data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :])
        try:
            assert count(damaged).bins.tolist() == expected
        except InputError:
            errors += 1
    assert errors > len(data) / 2


@pytest.mark.parametrize(("field", "value"), [(0, -5), (0, 8), (4, 2), (4, -2), (16, 60_000)])
def test_a_malformed_read_is_refused_before_it_is_used_as_an_index(tmp_path, field, value):
    header = gzip.decompress(write_alignments(tmp_path / "bam", SIZES, []).read_bytes())
    data = gzip.decompress(
        write_alignments(tmp_path / "bam", SIZES, [Read("chr1", 5)]).read_bytes()
    )
    at = len(header) + field
    write_bgzf([data[:at] + struct.pack("<i", value) + data[at + 4 :]], tmp_path / "bad")
    with pytest.raises(InputError, match="a read is malformed"):
        count(tmp_path / "bad")


@pytest.mark.parametrize("threads", [1, 3])
def test_reads_and_headers_may_straddle_blocks(tmp_path, small_bam, monkeypatch, threads):
    data, expected = gzip.decompress(small_bam.read_bytes()), count(small_bam).bins.tolist()
    write_bgzf([data[at : at + 13] for at in range(0, len(data), 13)], tmp_path / "shreds")
    monkeypatch.setattr(bam, "_CHUNK", 20)
    assert count(tmp_path / "shreds", threads=threads).bins.tolist() == expected


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(TAGS.encode()),
        "\ufeff" + TAGS.replace("\n", "\r\n"),
        TAGS.replace("\t", " ").rstrip(),
        TAGS.replace("chrM", "MT").replace("chr1", "1"),
        "track name=reads\n" + TAGS.replace("\n", "\n\n# a comment, with\ta tab\ntrack a=b\n"),
        "chrom\tstart\tend\tname\tscore\tstrand\n" + TAGS,
        TAGS + "lambda\t5\t41\tN\t1000\t+\n",
    ],
    ids=["gzip", "windows", "spaces", "ensembl", "comments", "header", "spike-in"],
)
def test_rows_as_people_save_them(tmp_path, content):
    counts = count(saved(tmp_path, content))
    assert (counts.bins.tolist(), counts.library_size) == (TAG_BINS, 3)


@pytest.mark.parametrize("name", ["NA", "2L", "001", "track1"])
def test_odd_contig_names_stay_names(tmp_path, name):
    path = saved(tmp_path, f"{name}\t0\t36\tN\t1000\t+\n")
    assert count(path, {name: 400}).bins.tolist() == [1, 1, 1, 0]


def test_rows_without_a_strand_are_whole_fragments(tmp_path):
    assert count(saved(tmp_path, "chr1\t100\t250\n")).bins.tolist()[:4] == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("chr1\t1050\t1086\tN\t1000\t+\n", "line 61: position 1051 .* 1050 bp"),
        ("chr1\t100\tx\tN\t1000\t+\n", "line 61: the end"),
        ("chr1\t100\t50\tN\t1000\t+\n", "line 61: the end must not be before"),
        ("chr1\t-4\t50\tN\t1000\t+\n", "line 61: the start"),
        ("\t4\t50\tN\t1000\t+\n", "line 61: a read needs a chromosome"),
        ("chr1\t100\t136\tN\t10\n", "line 61: the strand"),
        ("chr1\t100\t136\tN\t10", "line 61: the file ends in the middle of a row"),
    ],
)
def test_a_bad_row_is_named_by_line_in_any_block(tmp_path, monkeypatch, row, message):
    monkeypatch.setattr("enhound.formats.reads.rows._BLOCK", 256)
    monkeypatch.setattr("enhound.formats.reads.rows._HEAD_ROWS", 5)
    with pytest.raises(InputError, match=message):
        count(saved(tmp_path, TAGS * 20 + row), threads=2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no reads"),
        (gzip.compress(TAGS.encode() * 99)[:-9], "truncated"),
        ("chr1\t100\t600\tpeak\t50\t.\t4.5\t9\t7\t250\n", "look like peaks"),
        ("@HD\tVN:1.6\n@SQ\tSN:chr1\tLN:1050\nr\t0\tchr1\t5\t30\t36M\n", "BAM, CRAM, tagAlign"),
        (TAGS.replace("chr1", "NC_1"), "2 of 3 rows are on contigs that the genome lacks"),
    ],
    ids=["empty", "cut", "peaks", "sam", "names"],
)
def test_unusable_text_says_why(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        count(saved(tmp_path, content))


def test_a_pipe_is_refused(cli, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert (
        "a pipe" in cli("chip-count", tmp_path / "pipe", "--output", tmp_path / "o", code=1).stderr
    )


def test_a_bam_with_no_usable_read_says_why(tmp_path):
    path = write_alignments(tmp_path / "bam", SIZES, [Read("chr1", 5, quality=3)] * 2)
    with pytest.raises(InputError, match=r"none of its 2 reads .* --chip-min-mapq 10"):
        count(path)


def test_a_read_that_starts_past_the_end_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"position 1101 .* 1050 bp"):
        count(write_alignments(tmp_path / "bam", SIZES, [Read("chr1", 1100)]))


@pytest.mark.parametrize(
    ("spacing", "width", "rest", "expected"),
    [
        (90, 36, "\tN\t1000\t{strand}", "tagAlign"),
        (90, 36, "\tACGTACGTACGTACGTACGT\t1000\t{strand}", "tagAlign"),
        (9000, 101, "\tread{n}/1\t42\t{strand}", "bed"),
        (60, 200, "", "bed"),
        (60, 200, "\tpair{n}\t0\t.", "bed"),
        (0, 50, "\t{n}\t{strand}\tGENE{n}\t900\t1", None),
        (9000, 200, "", None),
        (9000, 200, "\tpeak{n}\t1\t+", None),
        (9000, 200, "\tpeak{n}\t50\t.\t4.5\t9\t7\t25", None),
        (9000, 5000, "\tgene{n}\t0\t{strand}", None),
        (100, 100, "\t0.5", None),
        (30, 1, "\t75\t3\t1", None),
        (30, 1, "\tm\t4\t{strand}\t0\t1\t0,0,0\t4\t75", None),
    ],
)
def test_reads_are_told_from_other_bed_files(tmp_path, spacing, width, rest, expected):
    rows = (
        f"chr1\t{n * spacing}\t{n * spacing + width}{rest.format(n=n, strand='+-'[n % 2])}\n"
        for n in range(600)
    )
    assert sniff(saved(tmp_path, "".join(rows))) == expected


def test_binary_formats_are_told_by_content(tmp_path, small_bam, cram):
    assert (sniff(small_bam), sniff(cram)) == ("bam", "cram")
    assert sniff(saved(tmp_path, bytes(range(256)))) is None


def test_only_the_real_read_files_are_taken_for_reads(real_data):
    files = [path for path in real_data.rglob("*") if path.is_file()]
    reads = {path for path in real_data.glob("chip/*") if path.suffix != ".bai"}
    assert set(filter(sniff, files)) == reads | {
        path for path in real_data.glob("reads/*") if "macs3" not in path.name
    }


ROWS = {
    "tagAlign": "{0}\t{1}\t{2}\tN\t1000\t{3}",
    "bed": "{0}\t{1}\t{2}\tread.1\t{4}\t{3}",
    "fragments": "{0}\t{1}\t{2}\tACGTACGTACGT-1\t1",
    "bedpe": "{0}\t{1}\t{2}\t{0}\t300\t340\tread\t{4}\t{3}\t-",
}
CELLS = st.tuples(
    st.sampled_from(["chr1"] * 6 + ["chr2", "2", "#chr1", "track", ".", ""]),
    st.sampled_from(["7", "70"] * 6 + ["1e2", "7.5", "-1", ".", "", "9" * 20]),
    st.sampled_from(["140", "200"]),
    st.sampled_from(["+", "-"] * 6 + [".", "x", ""]),
    st.sampled_from(["60", "3"] * 6 + [".", "2.5"]),
)


@given(st.sampled_from(list(ROWS)), st.lists(CELLS, max_size=4))
def test_plain_rows_are_read_as_pandas_reads_them(tmp_path, layout, cells):
    usual = [("chr1", 10, 50, "+", 60)] * 1000
    path = saved(
        tmp_path, "".join(ROWS[layout].format(*row) + "\n" for row in usual + cells).encode()
    )

    def outcome():
        try:
            return [
                (contigs[read[0]], *read[1:])
                for contigs, reads in rows.row_batches(path, Genome(SIZES), 1)
                for read in reads.tolist()
            ]
        except InputError as error:
            return str(error)

    with mock.patch.object(rows, "_plain_table", return_value=None):
        expected = outcome()
    assert outcome() == expected
