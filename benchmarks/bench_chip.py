"""chip-fold-change against deepTools' bamCompare."""

import json

import numpy as np
import pysam
from harness import Comparison, Cost, available, enhound, measure

from enhound.formats.bigwig.reader import BigWig

MARKS = ["H3K27ac", "H3K4me1", "H3K4me2", "H3K4me3", "H3K27me3", "H3K9ac"]
PEER = "deepTools bamCompare"
ONE_THREAD = ["--threads", 1]


def run(bench):
    control, chips = simulate(bench)
    track, counts = bench.folder / "ours.bw", bench.folder / "control.counts"

    def fold_change(chip, control, *options):
        files = ["--chip", chip, "--control", control, "--output", track]
        return enhound("chip-fold-change", *files, *ONE_THREAD, *options)

    # This run compiles the kernels. Its control is not smoothed, as bamCompare's is not.
    fold_change(chips[0], control, "--chip-control-flank", 0)
    unsmoothed = track.rename(bench.folder / "unsmoothed.bw")
    pair = fold_change(chips[0], control)
    six = enhound("chip-count", control, "--output", counts, *ONE_THREAD)
    for chip in chips:
        six += fold_change(chip, counts, "--notes", chip.with_suffix(".json"))

    one_peer, six_peers, agreement = None, None, ""
    if available("bamCompare"):
        costs = [bam_compare(chip, control) for chip in chips]
        share = share_equal(unsmoothed, chips[0].with_suffix(".bw"))
        assert share > 0.99, share
        one_peer, six_peers = costs[0], sum(costs, Cost(0, 0, 0))
        agreement = f"{share:.2%} of bins equal"
    work = "chip-fold-change, 2 x 2.4 million reads on 240 Mb"
    yield Comparison(work, pair, PEER, one_peer, agreement)
    yield Comparison("Six marks that share a control", six, PEER, six_peers, agreement)


def simulate(bench):
    folder = bench.folder / "reads"
    design = ["--genome-size", 240_000_000, "--samples", 1, "--seed", bench.seed]
    depths = ["--chip-depth", 10, "--control-depth", 10]
    files = ["--marks", ",".join(MARKS), "--reads-format", "bam", "--peaks", "none"]
    enhound("simulate", "--outdir", folder, *design, *depths, *files, "--skip-annotation")
    control, *chips = (next(folder.glob(f"*/*_{name}.bam")) for name in ["control", *MARKS])
    for path in (control, *chips):
        pysam.index(str(path))  # for bamCompare, and outside its time
    return control, chips


def bam_compare(chip, control):
    """It is given the library sizes, which spares it a count and makes the values comparable."""
    facts, output = (
        json.loads(chip.with_suffix(".json").read_text())["facts"],
        chip.with_suffix(".bw"),
    )
    factors = f"{1e6 / facts['chip_fragments']}:{1e6 / facts['control_fragments']}"
    reads = ["--extendReads", 300, "--minMappingQuality", 10, "--samFlagExclude", 3844]
    values = ["--binSize", 100, "--scaleFactors", factors, "--pseudocount", 0.01]
    return measure(
        ["bamCompare", "-b1", chip, "-b2", control, "-o", output, "-p", 1, *reads, *values]
    )


def share_equal(ours, theirs):
    ours, theirs = BigWig(ours), BigWig(theirs)
    equal = []
    for chrom in ours.genome.names:
        bins = ours.steps(chrom)
        peer = theirs.steps(chrom).means(bins.starts, bins.ends)
        # bamCompare rounds to two decimals.
        equal.append(np.isclose(bins.values, peer, atol=0.02))
    return np.concatenate(equal).mean()
