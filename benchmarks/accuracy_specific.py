"""The share of sites called specific between two cell types, and between two views of one.

python benchmarks/accuracy_specific.py
"""

import logging
import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from harness import REAL_DATA
from panel_samples import panel_samples

import enhound
from enhound.formats.bed import read_regions, write_bed
from enhound.genome import intervals
from enhound.genome.places import PLACE

SAMPLES = panel_samples()
ACETYL = "H3K27ac"


def files_of(name, marks=("DNase", "ATAC", ACETYL)):
    return {mark: file for mark, file in SAMPLES[name].files.items() if mark in marks}


def without_strengths(files, folder, kept=1):
    """The places alone of the strongest share of each file's peaks."""
    bare = {mark: folder / f"{file.name}.{kept}.bed" for mark, file in files.items()}
    for mark, path in bare.items():
        peaks = read_regions(files[mark])
        write_bed(peaks.nlargest(int(kept * len(peaks)), "signal")[PLACE], path)
    return bare


def pairs(folder):
    """(name, a sample that gives the genome and genes, the two samples' files)"""

    def bare(files, kept=1):
        return without_strengths(files, folder, kept)

    k562 = files_of("K562")
    yield "K562 and GM12878", "K562", k562, files_of("GM12878")
    yield (
        "Astrocytes and microglia, no strengths",
        "K562",
        *map(files_of, ("astrocyte", "microglia")),
    )
    yield "K562 and its strongest 40%, no strengths", "K562", bare(k562), bare(k562, 0.4)
    views = {
        "K562 by ChIP and SEACR": ("K562", [files_of(n, [ACETYL]) for n in ("K562", "K562_SEACR")]),
        "A549 twice": ("A549_443MVY", [files_of("A549_443MVY"), files_of("A549_926NKP")]),
    }
    for assays in combinations(("ChIP", "CUTnRUN", "CUTnTag"), 2):
        paths = (REAL_DATA / "k562" / f"{each}_{ACETYL}.chr1.hg19.narrowPeak.gz" for each in assays)
        views[f"K562 chr1 by {' and '.join(assays)}"] = "K562", [{ACETYL: path} for path in paths]
    for name, (sample, both) in views.items():
        yield name, sample, *both
        yield f"{name}, no strengths", sample, *map(bare, both)


def confirmed_by_reads(specific):
    """The share of the astrocytes' and microglia's sites that have twice the other's reads."""
    counts = pd.read_table(REAL_DATA / "designs" / "brain" / "counts.tsv.gz")
    levels = counts.iloc[:, 3:] / counts.iloc[:, 3:].sum() * 1e6 + 0.5
    one, other = (levels.filter(like=cell).mean(axis=1) for cell in ("astrocyte", "microglia"))
    change = intervals.best_overlap(specific, counts, np.log2(one / other).to_numpy())
    change *= np.where(specific["specific_to"] == "a", 1, -1)
    return np.mean(change[~np.isnan(change)] > 1)


def main():
    logging.disable(logging.WARNING)
    print("| Samples | Sites called in only one | Specific |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for number, (name, like, *both) in enumerate(pairs(Path(scratch))):
            outdir, sample = Path(scratch, str(number)), SAMPLES[like]
            rows = [(s, *row) for s, files in zip("ab", both, strict=True) for row in files.items()]
            genome = {"genome": sample.genome, "annotation": sample.annotation}
            enhound.run(file=rows, outdir=outdir, threads=1, **genome)
            sites = enhound.read_results(outdir).consensus
            specific = sites[sites["verdict"] == "specific"]
            share = f"{len(specific) / len(sites):.1%}"
            if "microglia" in name:
                share += f", {confirmed_by_reads(specific):.0%} of them twofold by reads"
            print(f"| {name} | {(sites['samples'] == 1).mean():.0%} | {share} |", flush=True)


if __name__ == "__main__":
    main()
