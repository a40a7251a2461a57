import gzip
import struct
import zlib

import fuzz
from plain_chip import Read, pair, write_alignments

from enhound.formats.deflate import BGZF_END, BGZF_HEADER
from enhound.formats.reads.any_format import sniff
from enhound.formats.reads.counts import write_read_counts
from enhound.formats.reads.fragments import write_fragments
from enhound.genome.chromosomes import Genome
from enhound.steps.shared.read_counting import count_library, read_library
from enhound.tracks.settings import CountSettings, ReadFilter

GENOME = Genome({"chr1": 1050, "chrM": 400})


def seeds(folder):
    reads = [Read("chr1", 5), Read("chrM", 380, 16, cigar="5S9M3D9M"), *pair("chr1", 700, 1000)]
    bam = write_alignments(folder / "bam", GENOME.sizes, reads)
    write_read_counts(read(bam), folder / "counts")
    tags = "chr1\t100\t136\tN\t1000\t+\nchrM\t200\t236\tN\t1000\t-\n" * 3
    (folder / "tags").write_bytes(gzip.compress(tags.encode()))
    (folder / "bed").write_text("track name=x\n1 5 41 a/1 30 +\n# note\nMT 9 45 a/2 30 -\n")
    (folder / "fragments").write_text("chr1\t100\t400\nchr1\t900\t1050\n")
    (folder / "pairs").write_text("chr1 5 41 chr1 90 126 a 9 + -\n. -1 -1 chrM 9 45 b 9 . -\n")
    rules = ReadFilter()
    write_fragments(read_library([bam], GENOME, None, rules, 1), rules, folder / "stored")
    names = "counts", "tags", "bed", "fragments", "pairs", "stored"
    return [bam, bam, *(folder / name for name in names)]


def mutate(data, rng):
    if not data.endswith(BGZF_END) or rng.random() < 0.2:
        return fuzz.mutate(data, rng)
    content = fuzz.damage(gzip.decompress(data), rng)
    packed = zlib.compress(content, wbits=-15)
    check = struct.pack("<II", zlib.crc32(content), len(content))
    return BGZF_HEADER + struct.pack("<H", len(packed) + 25) + packed + check + BGZF_END


def read(path):
    sniff(path)
    counts = count_library([path], GENOME, None, CountSettings(), 1)
    assert 0 <= counts.bins.min() <= counts.bins.max() <= counts.library_size
    return counts
