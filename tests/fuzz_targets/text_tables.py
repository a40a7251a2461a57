"""Regions, genomes and samplesheets: every reader gets every kind of file."""

import contextlib
import gzip

from enhound.base.errors import InputError
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions
from enhound.formats.sheets.samplesheet import read_sheet
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome

VALID = [
    b"track name=x\nchr1\t10\t20\n2\t5\t9\n",
    gzip.compress(b"chr1\t100\t200\tp\t0\t.\t7.5\t-1\t-1\t40\n" * 3),
    b"chr\tstart\tend\tabs_summit\tfold_enrichment\nchr1\t101\t200\t141\t7.5\n",
    b"chr1\t1000\nchr2\t50\n",
    b"chr1\t6\t4\t4\t5\nchr2\t2\t16\t2\t3\n",
    b">chr1 first\nACGT\nac\n>chr2\nNN\n",
    b'Title\nsample,mark,file,control\n"a b",Meth,x.cov,\nb,H3K27ac,~/x.bam,y.bam\n',
]


def seeds(folder):
    for number, content in enumerate(VALID):
        (folder / f"seed{number}").write_bytes(content)
    return sorted(folder.glob("seed*"))


def read(path):
    for reader in (read_genome, read_sheet):
        with contextlib.suppress(InputError):
            reader(path)
    intervals.merge(read_regions(path, Genome({"chr1": 1000, "chr2": 50})))
