"""A mouse-sized genome, on two threads and on one. It needs about 20 GB in TMPDIR."""

import filecmp
import shutil

from harness import Comparison, enhound, measure

GENOME = ["--genome-size", 2_700_000_000, "--chromosomes", 21]
SIGNAL_ONLY = ["--peaks", "none", "--skip-annotation"]
MARKS = "Meth,H3K4me1,H3K4me2,H3K4me3,H3K27ac,H3K27me3,H3K9ac"
DMRS = ["--other-dmrs-per-mb", 127]  # about 540,000 in all


def run(bench):
    for case in (fold_change, dmrs, prediction):
        folder = bench.folder / case.__name__

        def simulate(*flags, folder=folder):
            enhound(
                "simulate", "--outdir", folder, "--seed", bench.seed, *GENOME, *SIGNAL_ONLY, *flags
            )

        yield case(folder, simulate)
        shutil.rmtree(folder)


def on_two_threads_and_one(work, command, output, answer=""):
    """`output` gives the flag for a thread count's results, and `answer` a file within them."""
    for path in output(1)[1].parent.rglob("*.*"):
        measure(["cksum", path])  # so that neither run alone waits for the disk
    two, one = (enhound(*command, *output(threads), "--threads", threads) for threads in (2, 1))
    assert filecmp.cmp(output(1)[1] / answer, output(2)[1] / answer, shallow=False)
    gain = f"one thread: {one.wall:.0f} s, {one.wall / two.wall:.2f} times as long; same bytes"
    return Comparison(work, two, agreement=gain)


def fold_change(folder, simulate):
    simulate("--samples", 1, "--marks", "H3K27ac", "--chip-depth", 11.1, "--control-depth", 11.1)
    chip, control = (folder / f"heart/heart_{name}.bam" for name in ("H3K27ac", "control"))
    return on_two_threads_and_one(
        "chip-fold-change, 2 x 30 million reads",
        ["chip-fold-change", "--chip", chip, "--control", control],
        lambda threads: ["--output", folder / f"{threads}.bw"],
    )


def dmrs(folder, simulate):
    simulate("--samples", 9, "--marks", "Meth", *DMRS)
    return on_two_threads_and_one(
        "call-dmrs, 9 samples of 21 million CpGs, from gzipped calls",
        ["call-dmrs", "--input", folder / "samplesheet.csv", "--genome", folder / "genome.sizes"],
        lambda threads: ["--output", folder / f"{threads}.bed"],
    )


def prediction(folder, simulate):
    simulate("--samples", 9, "--bigwigs", "--marks", MARKS, *DMRS)
    return on_two_threads_and_one(
        "run, from 63 bigWigs and 540,000 DMRs to calls and a report for 9 samples",
        ["run", "--input", folder / "samplesheet.csv", "--dmrs", folder / "truth/dmrs.bed"],
        lambda threads: ["--outdir", folder / f"out{threads}"],
        "consensus.tsv",
    )
