"""call-peaks against MACS3."""

import numpy as np
from harness import REAL_DATA, Comparison, available, enhound, measure

from enhound.formats.bed import read_regions
from enhound.genome import intervals

PEER = "MACS3"


def run(bench):
    chip, control = (REAL_DATA / f"reads/CTCF_SE_{r}_chr22_50k.bed.gz" for r in ("ChIP", "CTRL"))
    if available(chip):
        ours = ["--control", control, "--genome", REAL_DATA / "hg19/hg19.chrom.sizes"]
        theirs = ["-c", control, "-g", 52_000_000]
        yield compare(bench, "call-peaks, real CTCF on chr22", chip, ours, theirs)

    size = 1_000_000_000
    design = ["--genome-size", size, "--samples", 1, "--seed", bench.seed]
    depths = ["--chip-depth", 30, "--control-depth", 1]
    files = ["--marks", "H3K27ac", "--reads-format", "bam", "--peaks", "none", "--skip-annotation"]
    enhound("simulate", "--outdir", bench.folder / "cohort", *design, *depths, *files)
    reads = next(bench.folder.glob("cohort/*/*_H3K27ac.bam"))
    theirs = ["-g", size, "--nomodel", "--extsize", 200]
    yield compare(bench, "call-peaks, 30 million reads", reads, [], theirs)


def compare(bench, work, reads, ours, theirs):
    """Both look for narrow peaks."""
    peaks = bench.folder / "ours.narrowPeak"
    arguments = ["--reads", reads, "--mark", "CTCF", "--output", peaks, "--threads", 1, *ours]
    enhound("call-peaks", *arguments)  # compiles the kernels
    cost = enhound("call-peaks", *arguments)
    if not available("macs3"):
        return Comparison(work, cost, PEER)
    peer = measure(["macs3", "callpeak", "-t", reads, "-n", "peer", *theirs], cwd=bench.folder)
    agreement = describe(read_regions(peaks), read_regions(bench.folder / "peer_peaks.narrowPeak"))
    return Comparison(work, cost, PEER, peer, agreement)


def describe(ours, theirs):
    own, other = intervals.overlap_pairs(ours, theirs)
    apart = np.median(abs(ours["summit"].to_numpy()[own] - theirs["summit"].to_numpy()[other]))
    return (
        f"{intervals.overlaps(theirs, ours).mean():.0%} of its peaks, "
        f"{intervals.overlaps(ours, theirs).mean():.0%} of ours; summits {apart:.0f} bp apart"
    )
