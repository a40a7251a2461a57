"""call-dmrs against methylpy, and wgbs-bin against gzip and awk."""

import gzip
import itertools

import numpy as np
import pandas as pd
from harness import REAL_DATA, Comparison, Cost, available, enhound, measure

from enhound.formats.bigwig.reader import BigWig

SAMPLES = 9
# methylpy is timed on this many sites, and its time is scaled to the whole.
PART = 8_000
AWK = """
{ bin = int(($2 - 1) / 100) }
$1 != chrom || bin != last { flush(); chrom = $1; last = bin }
{ methylated += $5; total += $5 + $6 }
END { flush() }
function flush() {
    if (total) print chrom, last * 100, last * 100 + 100, methylated / total
    methylated = total = 0
}
"""


def run(bench):
    if available(REAL_DATA):
        real = REAL_DATA / "wgbs"
        yield dmrs(bench, "H1 and IMR90 chr21", real, real / "hg18.chr21.sizes")
    cohort = simulate(bench, 100_000_000, SAMPLES, "allc")
    yield dmrs(bench, f"{SAMPLES} samples at 30x", cohort, cohort / "genome.sizes")
    yield binning(bench, simulate(bench, 1_390_000_000, 1, "bismark"))


def simulate(bench, size, samples, layout):
    folder = bench.folder / layout
    design = ["--genome-size", size, "--chromosomes", 10, "--samples", samples]
    files = ["--marks", "Meth", "--peaks", "none", "--skip-annotation", "--calls-format", layout]
    enhound("simulate", "--outdir", folder, "--seed", bench.seed, *design, *files)
    return folder


def dmrs(bench, title, folder, genome):
    sheet = pd.read_csv(folder / "samplesheet.csv")
    files = [folder / file for file in sheet["file"]]
    options = ["--genome", genome, "--output", bench.folder / "dmrs.bed", "--threads", 1]
    command = ["call-dmrs", "--input", folder / "samplesheet.csv", *options]
    enhound(*command)  # compiles the kernels
    ours = enhound(*command)
    with gzip.open(files[0]) as rows:
        sites = sum(1 for _ in rows)
    work, peer = f"call-dmrs, {title}, {sites:,} sites", f"methylpy, scaled from {PART:,} sites"
    if not available("methylpy"):
        return Comparison(work, ours, peer)
    parts = cut(files, sites // 2, bench.folder)
    theirs, significant = methylpy(parts, bench)
    rows = [word for part in parts for word in ("--file", part.stem, "Meth", part)]
    enhound("call-dmrs", *rows, *options, "--sites", bench.folder / "sites.tsv")
    found = set(pd.read_table(bench.folder / "sites.tsv")["end"])
    shared = len(found & significant)
    of_theirs, of_ours = shared / len(significant), shared / len(found)
    # On a part, the cutoff lies where methylpy's 3,000 simulations lose some sites by chance.
    assert of_theirs > 0.9 and of_ours > 0.7, (of_theirs, of_ours)
    agreement = f"shared sites: {of_theirs:.0%} of theirs, {of_ours:.0%} of ours"
    scaled = Cost(theirs.cpu * sites / PART, theirs.wall * sites / PART)
    return Comparison(work, ours, peer, scaled, agreement)


def cut(files, first, folder):
    """The same stretch of one chromosome from each file."""
    with gzip.open(files[0], "rt") as rows:
        places = (row.split("\t")[:2] for row in itertools.islice(rows, first, None))
        runs = (list(run) for _, run in itertools.groupby(places, lambda place: place[0]))
        stretch = next(run for run in runs if len(run) >= PART)[:PART]
    (chrom, start), (_, end) = stretch[0], stretch[-1]
    parts = [folder / f"allc_{number}.tsv" for number in range(len(files))]
    for file, part in zip(files, parts, strict=True):
        table = pd.read_table(file, header=None)
        rows = table[(table[0] == chrom) & table[1].between(int(start), int(end))]
        rows.to_csv(part, sep="\t", header=False, index=False)
        part.with_suffix(".tsv.idx").unlink(missing_ok=True)
    return parts


def methylpy(parts, bench):
    """DMRfind's cost without its start-up, which must not be scaled, and its significant sites."""
    start_up = measure(["methylpy", "DMRfind", "--help"])
    inputs = ["--allc-files", *parts, "--samples", *(part.stem for part in parts)]
    options = ["--mc-type", "CGN", "--num-procs", 1, "--seed", bench.seed, "--dmr-max-dist", 1]
    cost = measure(
        ["methylpy", "DMRfind", *inputs, *options, "--output-prefix", "peer"], cwd=bench.folder
    )
    blocks = pd.read_table(bench.folder / "peer_rms_results_collapsed.tsv")
    ends = zip(blocks["start"], blocks["end"], strict=True)
    sites = {site for start, end in ends for site in range(start, end + 1)}
    return Cost(cost.cpu - start_up.cpu, cost.wall - start_up.wall), sites


def binning(bench, folder):
    calls, track, graph = next(folder.glob("*/*.cov.gz")), folder / "out.bw", folder / "out.txt"
    options = ["--genome", folder / "genome.sizes", "--output", track, "--threads", 1]
    ours = enhound("wgbs-bin", calls, *options)
    (folder / "bin.awk").write_text(AWK)
    theirs = measure(f"gzip -dc '{calls}' | awk -f '{folder}/bin.awk' > '{graph}'")
    plain = pd.read_csv(graph, sep=" ", names=["chrom", "start", "end", "level"])
    for chrom, bins in plain.groupby("chrom"):
        steps = BigWig(track).steps(chrom)
        assert np.array_equal(steps.starts, bins["start"])
        assert np.allclose(steps.values, bins["level"], atol=1e-5)
    agreement = f"{len(plain):,} bins equal"
    return Comparison("wgbs-bin, 20 million rows", ours, "gzip and awk", theirs, agreement)
