"""count-regions against deepTools, compare against DESeq2 and edgeR, and super-enhancers."""

import subprocess

import numpy as np
import pandas as pd
import pysam
from harness import Comparison, Cost, available, enhound, measure

from enhound.formats.bed import read_regions, write_bed
from enhound.genome import intervals
from enhound.genome.places import PLACE

ONE_THREAD = ["--threads", 1]
SITES, REPLICATES = 100_000, 3
DESEQ2 = """
counts <- read.delim("counts.tsv")[, -(1:3)]
design <- read.delim("design.tsv", stringsAsFactors = TRUE)
fit <- DESeq2::DESeq(DESeq2::DESeqDataSetFromMatrix(counts, design, ~condition), quiet = TRUE)
write.csv(DESeq2::results(fit, contrast = c("condition", "b", "a")), "theirs.csv")
"""
EDGER = """
library(edgeR)
counts <- read.delim("counts.tsv")[, -(1:3)]
model <- model.matrix(%s, read.delim("design.tsv", stringsAsFactors = TRUE))
time <- system.time({
  dispersed <- estimateDisp(calcNormFactors(DGEList(counts)), model)
  glmQLFTest(glmQLFit(dispersed, model))
})
cat(time[1] + time[2], time[3], file = "seconds")
"""


def run(bench):
    design = ["--genome-size", 240_000_000, "--samples", 1, "--replicates", 2, "--seed", bench.seed]
    files = ["--marks", "H3K27ac", "--reads-format", "bam", "--peaks", "none", "--skip-annotation"]
    enhound("simulate", "--outdir", bench.folder, *design, *files)
    sheet = ["--input", bench.folder / "samplesheet.csv", *ONE_THREAD]
    yield count_regions(bench.folder, sheet)
    yield super_enhancers(bench.folder, sheet)
    yield compare(bench.folder, np.random.default_rng(bench.seed))
    yield from designs(bench.folder, np.random.default_rng(bench.seed))


def count_regions(folder, sheet):
    work, peer = (
        "count-regions, 2 x 2.9 million reads in 6,000 regions",
        "deepTools multiBamSummary",
    )
    regions, ours, theirs = folder / "regions.bed", folder / "ours.tsv", folder / "theirs.tsv"
    write_bed(intervals.merge(read_regions(folder / "truth/heart.enhancers.bed")), regions)
    command = ["count-regions", *sheet, "--regions", regions, "--mark", "H3K27ac", "--output", ours]
    enhound(*command)  # compiles the kernels
    cost = enhound(*command)
    if not available("multiBamSummary"):
        return Comparison(work, cost, peer)
    bams = sorted(folder.glob("heart/*H3K27ac*.bam"))
    for path in bams:
        pysam.index(str(path))  # for the peer, and outside its time
    reads = ["--extendReads", 300, "--minMappingQuality", 10, "--samFlagExclude", 3844]
    files = ["--BED", regions, "-b", *bams, "--outRawCounts", theirs]
    other = measure(["multiBamSummary", "BED-file", *files, *reads, "-p", 1])
    tables = (pd.read_csv(path, sep="\t", index_col=[0, 1, 2]) for path in (ours, theirs))
    equal = np.equal(*(table.sort_index().to_numpy() for table in tables)).mean()
    return Comparison(work, cost, peer, other, f"{equal:.2%} of counts equal")


def super_enhancers(folder, sheet):
    calls, found = folder / "truth/heart.enhancers.bed", folder / "super.bed"
    files = ["--regions", calls, "--sample", "heart", "--output", found]
    cost = enhound("super-enhancers", *sheet, *files)
    supers = read_regions(found)
    assert intervals.overlaps(supers, read_regions(calls)).all()
    work = "super-enhancers, the same reads less a control"
    return Comparison(work, cost, agreement=f"{len(supers)} found, each on a planted enhancer")


def compare(folder, rng):
    """A tenth of the sites change, two to four times."""
    names = [f"{group}{number}" for group in "ab" for number in range(REPLICATES)]
    changed = rng.random(SITES) < 0.1
    change = changed * rng.choice([-1, 1], SITES) * rng.uniform(1, 2, SITES)
    means = rng.lognormal(4, 1, (SITES, 1)) * 2 ** np.outer(change, np.repeat([0, 1], REPLICATES))
    counts = pd.DataFrame(rng.poisson(means * rng.gamma(25, 1 / 25, means.shape)), columns=names)
    files = write_tables(folder, counts, condition=[name[0] for name in names])

    def judged(fdr):
        found = (fdr <= 0.05).to_numpy()
        return f"{found[changed].mean():.0%} of changes, {1 - changed[found].mean():.1%} false"

    cost = enhound("compare", *files, "--contrast", "b:a", "--output", folder / "ours.tsv")
    work = f"compare, {SITES:,} regions, {REPLICATES} against {REPLICATES}"
    ours = judged(pd.read_csv(folder / "ours.tsv", sep="\t")["fdr"])
    if not has_r_package("DESeq2"):
        return Comparison(work, cost, "DESeq2", agreement=ours)
    other = measure(["Rscript", "-e", DESEQ2], cwd=folder)
    theirs = judged(pd.read_csv(folder / "theirs.csv")["padj"])
    return Comparison(work, cost, "DESeq2", other, f"ours {ours}; its {theirs}")


def designs(folder, rng):
    """The whole command against edgeR's fit alone, which is too slow to try on 100 donors."""
    for donors in 3, 10, 100:
        formula = "~ donor + condition" if donors > 3 else "~ condition"
        means = rng.lognormal(4, 1, (SITES // 2, 1)) * np.ones(2 * donors)
        counts = pd.DataFrame(rng.poisson(means * rng.gamma(25, 1 / 25, means.shape)))
        columns = {"condition": ["a", "b"] * donors, "donor": [f"d{i // 2}" for i in counts]}
        files = write_tables(folder, counts.add_prefix("library"), **columns)
        question = ["--formula", formula, "--test", "condition"]
        cost = enhound("compare", *files, *question, "--output", folder / "ours.tsv")
        work, theirs = f"compare, {len(counts):,} regions, {2 * donors} libraries, {formula}", None
        if donors < 100 and has_r_package("edgeR"):
            measure(["Rscript", "-e", EDGER % formula], cwd=folder)
            theirs = Cost(*map(float, (folder / "seconds").read_text().split()))
        calls = (pd.read_table(folder / "ours.tsv")["fdr"] <= 0.05).sum()
        yield Comparison(work, cost, "edgeR's fit alone", theirs, f"{calls} calls, none planted")


def write_tables(folder, counts, **columns):
    starts = 1000 * np.arange(len(counts))
    places = pd.DataFrame(dict(zip(PLACE, ["chr1", starts, starts + 500], strict=True)))
    places.join(counts).to_csv(folder / "counts.tsv", sep="\t", index=False)
    design = pd.DataFrame({"sample": counts.columns, **columns})
    design.to_csv(folder / "design.tsv", sep="\t", index=False)
    return ["--counts", folder / "counts.tsv", "--design", folder / "design.tsv"]


def has_r_package(name):
    loading = ["Rscript", "-e", f"library({name})"]
    return available("Rscript") and not subprocess.run(loading, capture_output=True).returncode
