"""Files past a stated limit, cut short, or of the wrong kind end in a message, in every role."""

import gzip
import random
import struct
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from plain_chip import Read, write_alignments

from enhound.formats.annotation import fasta
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.stored.archive import Archive, ArchiveWriter
from enhound.formats.text import reading
from enhound.genome.chromosomes import Genome

ROLES = {
    "calls": "wgbs-bin bad --genome sizes --output out",
    "reads": "chip-count bad --genome sizes --output out",
    "genome": "wgbs-bin calls --genome bad --output out",
    "sheet": "check --input bad --genome sizes",
    "regions": "reptile-features --file a Meth track --regions bad --output out",
    "checked as Meth": "check --file a H3K27ac bam --file a Meth bad",
    "checked as a mark": "check --file a H3K27ac bam --file a H3K4me1 bad",
}
ROWS = {
    "calls": "chr1\t{}\t+\tCGA\t3\t4\t1\n",
    "reads": "chr1\t{}\t999\tN\t1000\t+\n",
    "genome": "contig{}\t1050\n",
    "regions": "chr1\t{}\t999\tpeak\t0\t.\t7.5\t-1\t-1\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sizes").write_text("chr1\t1050\n")
    for role in ("calls", "regions"):
        Path(role).write_text(ROWS[role].format(101))
    write_alignments("bam", {"chr1": 1050}, [Read("chr1", 100)] * 9)
    write_bigwig(Path("track"), Genome({"chr1": 1050}), 100, [("chr1", np.full(11, 0.5))])


@pytest.fixture
def refusal(cli):
    def run(role, content):
        Path("bad").write_bytes(content)
        message = " ".join(cli(*ROLES[role].split(), code=1).stderr.split())
        assert "bad" in message and not list(Path().glob("out*"))
        return message

    return run


def bomb(unit, start=b""):
    """Gigabytes of text in a few megabytes."""
    return gzip.compress(start) + gzip.compress(unit * (2**20 // len(unit))) * 3000


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize(
    "content",
    [random.Random(1).randbytes(3000), b"\x1f\x8b", b"PK\3\4junk", b"BAM\1", b"CRAM\3", b"<p>404"],
    ids=["noise", "gzip", "zip", "bam", "cram", "html"],
)
def test_junk_is_refused(refusal, role, content):
    refusal(role, content)


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("whole", ["bam", "track"])
def test_a_cut_binary_file_is_refused(refusal, role, whole):
    refusal(role, Path(whole).read_bytes()[:-28])


@pytest.mark.parametrize("role", ROWS)
def test_cut_text_is_refused(refusal, role):
    content = "".join(ROWS[role].format(number) for number in range(1, 900)).encode()
    assert "truncated" in refusal(role, gzip.compress(content)[:-20])
    assert "line 899" in refusal(role, content[: content.rindex(b"\t")])


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("unit", [b"x", b"\n", b"chr1\t1\t" + b"5" * 900_000 + b"\n"], ids=range(3))
def test_a_gzip_bomb_is_refused_in_little_memory(refusal, monkeypatch, role, unit):
    for limit, value in {"MAX_HEAD": 2**22, "MAX_SKIPPED": 1000}.items():
        monkeypatch.setattr(reading, limit, value)
    monkeypatch.setattr(reading.read_text, "__defaults__", (2**25,))
    content = bomb(unit)
    tracemalloc.start()
    refusal(role, content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6


@pytest.mark.parametrize("role", ["calls", "reads"])
def test_endless_empty_lines_below_good_rows_are_refused(refusal, monkeypatch, role):
    for module in ("methylation.rows.BLOCK", "reads.rows._BLOCK"):
        monkeypatch.setattr(f"enhound.formats.{module}", 50_000)
    rows = ROWS[role].format(101).encode() * 2001
    assert "2,000,000 lines" in refusal(role, bomb(b"\n", rows))


def test_a_bedgraph_is_neither_reads_nor_peaks(refusal):
    content = "".join(f"chr1\t{at}\t{at + 50}\t2.5\n" for at in range(0, 1000, 50)).encode()
    assert "bedGraph" in refusal("reads", content)
    assert "bedGraph" in refusal("checked as a mark", content)


def test_too_many_lines_rows_or_bases(refusal, monkeypatch):
    assert "30,000,000 lines" in refusal("regions", bomb(b"\n"))
    assert "100,000 rows" in refusal("sheet", b"sample,mark,file\n" + b"a,b,c\n" * 100_001)
    monkeypatch.setattr(fasta, "MAX_POSITION", 10**7)
    assert "longer than the limit" in refusal("genome", bomb(b"ACGT\n", b">chr1\n"))


def test_too_many_contigs(refusal, monkeypatch):
    header = gzip.compress(b"BAM\1" + struct.pack("<II", 0, 500_001))
    assert "500,000 contigs" in refusal("reads", header)
    for module in ("genome.chromosomes", "formats.annotation.sizes"):
        monkeypatch.setattr(f"enhound.{module}.MAX_CONTIGS", 50)
    assert "50 contigs" in refusal("genome", bomb(b">a\nA\n"))
    assert "50 contigs" in refusal("genome", bomb(b"a\t5\n", b"name\tlength\n"))


@pytest.mark.parametrize(
    "change", [{"sizes": 5}, {"bin_size": 0}, {"rules": None}, {"reads": "x"}, {"bin_size": 99}]
)
def test_crafted_read_counts_are_refused(cli, refusal, change):
    cli("chip-count", "bam", "--output", "good")
    with (
        Archive(Path("good"), "read counts", 1) as source,
        ArchiveWriter.create(Path("crafted"), "read counts", 1) as target,
    ):
        target.header.update(source.header | change)
        for name in ("bins", "fragments"):
            target.add(name, source[name])
    assert "damaged" in refusal("reads", Path("crafted").read_bytes())
