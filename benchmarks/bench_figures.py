"""A heat map against deepTools' computeMatrix and plotHeatmap."""

import numpy as np
import pandas as pd
from harness import Comparison, available, enhound, measure

from enhound.report.heat_pictures import BINS, REACH

MARK, PEER = "H3K27ac", "deepTools computeMatrix and plotHeatmap"


def run(bench):
    data, results, sites = (bench.folder / name for name in ("data", "results", "sites.bed"))
    enhound(
        *("simulate", "--outdir", data, "--samples", 4, "--seed", bench.seed, "--bigwigs"),
        *("--genome-size", int(200_000_000 * bench.size), "--marks", MARK, "--peaks", "none"),
        "--skip-annotation",
    )
    sheet = pd.read_csv(data / "samplesheet.csv")
    enhound("run", "--input", data / "samplesheet.csv", "--outdir", results, "--threads", 1)
    consensus = pd.read_table(results / "consensus.tsv").query(f"start > {REACH}")
    centres = (consensus["start"] + consensus["end"]) // 2
    places = consensus[["chrom"]].assign(start=centres - 50, end=centres + 50)
    places.to_csv(sites, sep="\t", header=False, index=False)

    plot = ["plot", "--results", results, "--figure", "heatmap", "--sites", sites]
    plot += ["--output", bench.folder / "ours.pdf"]
    enhound(*plot, "--numbers", numbers := bench.folder / "ours.tsv")  # it also compiles
    ours, theirs, agreement = enhound(*plot), None, ""
    if available("computeMatrix", "plotHeatmap"):
        matrix = bench.folder / "matrix.gz"
        theirs = measure(
            [
                *("computeMatrix", "reference-point", "--referencePoint", "center", "-p", 1),
                *("-a", REACH, "-b", REACH, "--binSize", 2 * REACH // BINS, "-R", sites),
                *("-o", matrix, "-S", *(data / file for file in sheet["file"])),
            ]
        ) + measure(["plotHeatmap", "-m", matrix, "-o", bench.folder / "theirs.pdf"])
        share = share_equal(numbers, matrix, sheet["sample"])
        assert share > 0.99, share
        agreement = f"{share:.2%} of bins equal"
    work = f"`plot`, a heat map of {len(places):,} sites in {len(sheet)} tracks"
    yield Comparison(work, ours, PEER, theirs, agreement)


def share_equal(numbers, matrix, samples):
    theirs = pd.read_table(matrix, skiprows=1, header=None, index_col=[0, 1]).iloc[:, 4:]
    ours = pd.read_table(numbers, index_col=["sample", "chrom", "start"]).sort_index()
    side_by_side = np.hstack([ours.loc[name].loc[theirs.index].iloc[:, -BINS:] for name in samples])
    return np.isclose(side_by_side, theirs, atol=1e-3, equal_nan=True).mean()
