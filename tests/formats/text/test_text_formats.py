"""BED, genome, FASTA, table and samplesheet readers."""

import gzip

import numpy as np
import pandas as pd
import pysam
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.base.errors import InputError
from enhound.formats.annotation import fasta
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions
from enhound.formats.sheets.samplesheet import Row, read_sheet
from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.formats.text import reading
from enhound.formats.text.output import atomic
from enhound.formats.text.tables import write_spreadsheet


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "dataset_1.dat"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@given(
    rows=st.lists(
        st.tuples(st.sampled_from(["1", "chr2", "NA", "001"]), st.integers(0, 10**9)), max_size=8
    ),
    separator=st.sampled_from(["\t", " ", ",", ";"]),
    newline=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    preamble=st.sampled_from(["", "\ufeff", "track name=x\n", "# note\n", "chrom start end\n"]),
    zipped=st.booleans(),
)
def test_a_bed_reads_the_same_however_it_is_saved(
    saved, rows, separator, newline, preamble, zipped
):
    expected = [(chrom, start, start + 7) for chrom, start in rows]
    data = (preamble + newline.join(separator.join(map(str, row)) for row in expected)).encode()
    regions = read_regions(saved(gzip.compress(data) if zipped else data))
    assert list(regions[["chrom", "start", "end"]].itertuples(index=False)) == expected


@pytest.mark.parametrize(
    ("content", "signal", "summit"),
    [
        ("chr1\t100\t200\tp\t0\t.\t7.5\t-1\t-1\t40\n", 7.5, 140),
        ("chr1\t100\t200\tp\t0\t.\t7.5\t-1\t-1\t-1\n", 7.5, np.nan),
        ("chr1\t100\t200\tp\t0\t.\t7.5\t3\t-1\n", 7.5, np.nan),
        ("chr1\t100\t200\tp\t0\t+\t100\t200\t0\n", np.nan, np.nan),
        ("chr1\t100\t200\tp\t0\t.\t100\t200\t0\t1\t100\t0\t7.5\t3\t2\n", 7.5, np.nan),
        (
            "# MACS\nchr\tstart\tend\tlength\tabs_summit\tfold_enrichment\n"
            "chr1\t101\t200\t100\t141\t7.5\n",
            7.5,
            140,
        ),
    ],
    ids=["narrowPeak", "no summit", "broadPeak", "BED9", "gappedPeak", "peaks.xls"],
)
def test_peak_formats_give_one_peak(saved, content, signal, summit):
    peak = read_regions(saved(content)).loc[0, ["start", "end", "signal", "summit"]]
    np.testing.assert_array_equal(peak.astype(float), [100, 200, signal, summit])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# x\nchr1\t1\t5\nchr1\tten\t50\n", 'line 3: the start .* number, but it is "ten"'),
        ("chr1\t1\t5\nchr1\t7\n", "line 2: the end"),
        ("chr1\t9\t5\n", "line 1: the end must not be before the start"),
        ("chr1\tNA\tNA\nchr1\t1\t5\n", "line 1: the start"),
        ("chr1\t-1\t5\n", "whole number"),
        ("chr1\t1000\n", "three columns"),
        (gzip.compress(b"chr1\t1\t5\n" * 500)[:-12], "truncated"),
        ("chr1\t1\t5\n".encode("utf-16"), "UTF-8"),
        ("x" * 3 * reading.MAX_LINE, "limit"),
        ("chr1\t1 000\t2 000\nchr1\t1\t5\n", "line 1: the start"),
        ("chr1\t1\t5\tp\t0\t.\t7,5\t-1\t-1\n", "line 1: the signal needs a decimal point"),
        ("chr1\t1\t5\tp\t0\t.\nchr1\t10\t50", "line 2: the file ends in the middle of a row"),
    ],
    ids=range(12),
)
def test_a_bad_bed_names_the_line_and_cause(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_regions(saved(content))


def test_one_odd_row_leaves_the_other_peaks_their_signal(saved):
    peaks = read_regions(saved("chr1\t1\t5\tp \t0\t+ \t7.5\t-1\t-1\n" * 2 + "chr1\t7\t9\n"))
    np.testing.assert_array_equal(peaks["signal"], [7.5, 7.5, np.nan])
    assert peaks["strand"].tolist() == ["+", "+", "."] and peaks["name"][0] == "p"


def test_names_that_look_like_numbers_stay_as_written(saved):
    regions = read_regions(saved("chr1\t1\t5\t000100\nchr1\t1\t5\t1.10\n"))
    assert regions["name"].tolist() == ["000100", "1.10"]


def test_bgzip_cut_between_blocks_is_not_a_short_result(tmp_path, saved):
    with pysam.BGZFile(str(tmp_path / "whole"), "wb") as file:
        file.write(b"chr1\t1\t5\n")
    assert len(read_regions(tmp_path / "whole")) == 1
    with pytest.raises(InputError, match="truncated"):
        read_regions(saved((tmp_path / "whole").read_bytes()[:-28]))


@pytest.mark.parametrize(
    "content",
    ["NA\t6\n01\t2\n", "NA\t6\t4\t4\t5\n01\t2\t16\t2\t3\n", ">NA a>b\r\nACGT\r\nac\r\n>01\r\nNN"],
)
def test_sizes_index_and_fasta_give_one_genome(saved, content):
    assert read_genome(saved(content)).sizes == {"NA": 6, "01": 2}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("chr1\t0\t50\n", "3 column"),
        ("a\t5\na\t6\n", "twice"),
        ("", "no chromosome"),
        ("chr1\tn/a\nchr2\t50\n", "line 1: the length must be a number"),
        ("chr1\t750.000\n", "separator of thousands"),
        ("chr1\0\t750\n", "binary"),
    ],
)
def test_what_is_not_a_genome_is_refused(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_genome(saved(content))


@given(st.lists(st.text("ACGTacgtN", max_size=30), min_size=1, max_size=4), st.integers(1, 9))
def test_fasta_records_survive_any_block_boundary(saved, monkeypatch, records, size):
    monkeypatch.setattr(fasta, "_BLOCK", size)
    wrapped = ["\n".join(r[i : i + 7] for i in range(0, len(r), 7)) for r in records]
    path = saved("".join(f">s{i} note\n{body}\n" for i, body in enumerate(wrapped)))
    read = [(name, bases.tobytes().decode()) for name, bases in fasta.sequences(path)]
    assert read == [(f"s{i}", record.upper()) for i, record in enumerate(records)]


@given(
    separator=st.sampled_from([",", ";", "\t", " , "]),
    newline=st.sampled_from(["\n", "\r\n", "\n\n"]),
    preamble=st.sampled_from(["", "\ufeff", "My samples, 2026\n\n", "sep=;\n"]),
    case=st.sampled_from([str.lower, str.upper, str.title]),
)
def test_a_sheet_reads_the_same_however_it_is_saved(saved, separator, newline, preamble, case):
    rows = [
        map(case, ["notes", "sample", "mark", "file", "control"]),
        ["x", "001", case("h3k27ac"), "cœur 1.bam", "input.bam"],
        [""] * 5,
        ["", "NA", "WGBS", "calls.cov"],
    ]
    path = saved(preamble + newline.join(separator.join(row) for row in rows))
    assert read_sheet(path) == [
        Row("001", "H3K27ac", path.parent / "cœur 1.bam", path.parent / "input.bam"),
        Row("NA", "Meth", path.parent / "calls.cov"),
    ]


def test_the_original_reptile_data_info_file_is_a_sheet(saved):
    path = saved("sample mark  bw_file\nmESC   Meth a.bw\n")
    assert read_sheet(path) == [Row("mESC", "Meth", path.parent / "a.bw")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sampel,mark,file\n", 'Did you mean "sample"'),
        ("sample,mark,file,contrl\n", 'Did you mean "control"'),
        ("sample,file\n", 'no column "mark"'),
        ("sample,mark,file\na,Meth,x\n,Meth,y\n", "line 3: the sample is empty"),
        ("sample,mark,file\na,Meth,x,y\n", "line 2: it has 4 cells"),
        ("sample,mark,file,File\n", "two columns"),
    ],
)
def test_a_bad_sheet_says_what_to_mend(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_sheet(saved(content))


def test_no_cell_becomes_a_formula(tmp_path):
    table = pd.DataFrame({"=a": ["=1+1", "@x", "-", "-2+3", "+cmd"], "n": [-1, 2, 3, 4, 5]})
    write_spreadsheet(table, tmp_path / "t")
    assert (tmp_path / "t").read_text() == "'=a\tn\n'=1+1\t-1\n'@x\t2\n-\t3\n'-2+3\t4\n'+cmd\t5\n"


def test_a_failed_write_keeps_the_earlier_file(saved):
    path = saved("earlier")
    with pytest.raises(OSError, match=path.name), atomic(path) as scratch:
        scratch.write_text("half")
        raise OSError(28, "No space left on device")
    assert path.read_text() == "earlier"
    assert list(path.parent.iterdir()) == [path]


def test_an_archive_is_checked_for_kind_version_size_and_damage(tmp_path):
    path = tmp_path / "a"
    with ArchiveWriter.create(path, "counts", 2) as writer:
        writer.add("x", np.full(9000, 7, np.uint8))
    assert Archive(path, "counts", 3)["x"].sum() == 63000
    for kind, version, limit, message in [
        ("model", 2, None, "not a model file"),
        ("counts", 1, None, "newer enhound"),
        ("counts", 2, 100, "limit"),
    ]:
        with pytest.raises(InputError, match=message):
            Archive(path, kind, version, max_bytes=limit)
    path.write_bytes(path.read_bytes().replace(b"\7\7\7", b"\7\6\7", 1))
    with pytest.raises(InputError, match="damaged"):
        Archive(path, "counts", 2)["x"]
