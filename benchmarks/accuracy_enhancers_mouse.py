"""The list of enhancers on mouse data, which the score was not fitted on.

python benchmarks/accuracy_enhancers_mouse.py
"""

import logging
import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from accuracy_reptile import DEFAULT, mean_precision, vista_examples, vista_scores
from harness import REAL_DATA

import enhound
from enhound.annotate.placing import REPTILE
from enhound.annotate.ranking import BASES_PER_ENHANCER, rank_sites
from enhound.annotate.score import SCORE_MODEL
from enhound.annotate.score_features import ACETYL
from enhound.formats.bed import read_regions, write_bed
from enhound.formats.sheets.samplesheet import Row, read_sheet
from enhound.formats.stored.catalogue import open_model
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.gep.peaks import pool_peaks

MOUSE = REAL_DATA / "mouse"


def run(folder, rows, **files):
    """The one sample's answer from `enhound run`, with the bundled models."""
    enhound.run(input=rows, outdir=folder, threads=1, **files)
    (found,) = Path(folder).glob("*/*.enhancers.bed")
    return read_regions(found)


def mouse_rankings(folder):
    """chr19 of mouse ES cells, three ways."""
    files = {
        "genome": MOUSE / "mm10.chrom.sizes",
        "annotation": MOUSE / "mm10.GENCODEM18.TSS.Basic.bed.gz",
        "dmrs": MOUSE / "dmrs.chr19.bed",
    }
    genome_wide = read_regions(REAL_DATA / "panel" / "peaks" / "mESC.H3K27ac.txt.gz")
    called = genome_wide[genome_wide["chrom"] == "chr19"]
    columns = {"name": ".", "score": 0, "strand": ".", "signal": called["signal"], "p": -1, "q": -1}
    write_bed(called[PLACE].assign(**columns), folder / "H3K27ac.broadPeak")
    peaks = [
        Row("mESC", ACETYL, folder / "H3K27ac.broadPeak"),
        Row("mESC", "ATAC", MOUSE / "mESC_atac.chr19.bed"),
    ]
    tracks = read_sheet(MOUSE / "samplesheet.csv")
    sheets = {"peaks": peaks, "bigWigs": tracks, "both": peaks + tracks}
    return {name: run(folder / name, rows, **files) for name, rows in sheets.items()}


def mouse():
    with tempfile.TemporaryDirectory() as folder:
        answers = mouse_rankings(Path(folder))
    print("| mESC as | Calls | Shared sites | Median scores there | Rank correlation |")
    print("|---" * 5 + "|")
    for (one, ours), (other, theirs) in combinations(answers.items(), 2):
        there = intervals.best_overlap(ours, theirs, theirs["score"].to_numpy())
        shared = ours[["score"]].assign(there=there).dropna()
        print(
            f"| {one}, {other} | {len(ours):,}, {len(theirs):,} | {len(shared):,} |",
            "{:.0f}, {:.0f} |".format(*shared.median()),
            f"{shared.corr('spearman').iloc[0, 1]:.2f} |",
        )


def vista():
    """The tables hold no tracks, so each element stands as a peak on a made-up chromosome."""
    tested, model = vista_examples(REAL_DATA), open_model(SCORE_MODEL)
    labels = [labels for _, labels in tested.labelled]
    reptile = vista_scores(tested, open_model(DEFAULT))
    signals = [tested.tables.regions.columns[ACETYL][each.sample] for each, _ in tested.labelled]
    starts = BASES_PER_ENHANCER * np.arange(1, len(labels[0]) + 1)
    genome = Genome({"chr1": int(starts[-1]) + BASES_PER_ENHANCER})
    elements = genome.place(
        pd.DataFrame({"chrom": "chr1", "start": starts, "end": starts + 2000}), ""
    )
    rows, anywhere = [], []
    for scores, signal in zip(reptile, signals, strict=True):
        peaks = elements.assign(strength=signal, summit=np.nan)[signal > 0]
        calls = elements.assign(score=np.rint(1000 * scores))[scores > 0.5]
        marks = {ACETYL: pool_peaks([peaks])}
        found = rank_sites(model, marks, {REPTILE: calls}, genome, is_acetylation_tested=False)
        called = found.enhancers
        rows.append(intervals.best_overlap(elements, called, called["score"].to_numpy(), 0))
        anywhere.append(found.score(elements))
    print("| VISTA elements ranked by | Mean average precision |\n|---|---|")
    for name, scores in {
        "the enhancers' rows": rows,
        "REPTILE's calls": reptile * (reptile > 0.5),
        "the enhancers' score, called or not": anywhere,
        "REPTILE's score, called or not": reptile,
        "H3K27ac": signals,
    }.items():
        print(f"| {name} | {mean_precision(labels, scores):.3f} |")


def main():
    logging.disable(logging.WARNING)
    for part in mouse, vista:
        print()
        part()


if __name__ == "__main__":
    main()
