"""Our BAM and bigWig code against pysam and pyBigWig, in one process and on one thread."""

import numpy as np
import pyBigWig
import pysam
from harness import Comparison, enhound, measure_call

from enhound.formats.bigwig.reader import BigWig
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.reads.bam import bam_batches
from enhound.genome.alignments import FLAG, QUALITY
from enhound.genome.chromosomes import Genome

BIN = 100
GENOME = Genome({f"chr{number}": 100_000_000 for number in (1, 2, 3)})


def compared(work, ours, peer, theirs, agrees):
    ours()  # which loads its kernels
    (own, cost), (other, peers_cost) = measure_call(ours), measure_call(theirs)
    assert agrees(own, other)
    return Comparison(work, cost, peer, peers_cost, "The same values")


def run(bench):
    design = ["--genome-size", 200_000_000, "--samples", 1, "--marks", "H3K27ac", "--peaks", "none"]
    enhound(
        "simulate", "--outdir", bench.folder, *design, "--skip-annotation", "--seed", bench.seed
    )
    yield reading_reads(bench.folder / "heart/heart_H3K27ac.bam")
    yield from tracks(bench.folder, np.random.default_rng(bench.seed))


def reading_reads(bam):
    def ours():
        return np.concatenate([batch.reads for batch in bam_batches(bam, 1)])

    def theirs():
        with pysam.AlignmentFile(bam) as reads:
            return [
                (r.reference_id, r.reference_start, r.reference_end, r.flag, r.mapq, r.tlen)
                for r in reads
            ]

    def agrees(own, other):
        return own[:, [FLAG, QUALITY]].tolist() == [list(read[3:5]) for read in other]

    return compared("Reading a BAM of 2.4 million reads", ours, "pysam", theirs, agrees)


def tracks(folder, random):
    bins = {n: random.normal(size=size // BIN).astype("f4") for n, size in GENOME.sizes.items()}

    def write_ours():
        write_bigwig(folder / "ours.bw", GENOME, BIN, bins.items())
        return folder / "ours.bw"

    def write_theirs():
        with pyBigWig.open(str(folder / "theirs.bw"), "w") as track:
            track.addHeader(list(GENOME.sizes.items()))
            for name, values in bins.items():
                track.addEntries(name, 0, values=values.tolist(), span=BIN, step=BIN)
        return folder / "theirs.bw"

    def read_ours(path=folder / "theirs.bw"):
        return [BigWig(path).steps(name).values for name in bins]

    def read_theirs():
        with pyBigWig.open(str(folder / "theirs.bw")) as track:
            return [np.array([step[2] for step in track.intervals(name)]) for name in bins]

    def hold_the_same(*paths):
        return np.array_equal(*map(read_ours, paths))

    work = "a bigWig of 3 million bins"
    yield compared(f"Writing {work}", write_ours, "pyBigWig", write_theirs, hold_the_same)
    yield compared(f"Reading {work}", read_ours, "pyBigWig", read_theirs, np.array_equal)
