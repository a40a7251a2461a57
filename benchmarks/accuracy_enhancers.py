"""The accuracy of the list of enhancers beside the simplest baselines.

python benchmarks/accuracy_enhancers.py [mouse] [runs] [vista] [human]

A labelled element has the best score of the rows that overlap it, or 0. In `human`, no row is
scored by a model that saw its chromosome, nor its cell line's CAGE labels. The baseline is the root
of the product of the open chromatin and H3K27ac signals over the element, or the one that there is.
"""

import logging
import sys
import tempfile
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from accuracy_reptile import DEFAULT, mean_precision, vista_examples, vista_scores
from harness import REAL_DATA

import enhound
from enhound.annotate.placing import GEP, REPTILE
from enhound.annotate.ranking import BASES_PER_ENHANCER, rank_sites
from enhound.annotate.score import SCORE_MODEL
from enhound.annotate.score_features import ACETYL, design_of
from enhound.evaluate.metrics import average_precision
from enhound.formats.bed import read_regions, write_bed
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.sheets.samplesheet import Row, read_sheet
from enhound.formats.stored.catalogue import candidates, open_model
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.gep.calling import clustered, positive_sites, preselect
from enhound.gep.choice import choose_model, fitting_models
from enhound.gep.feature_names import OPEN
from enhound.gep.peaks import pool_peaks
from enhound.gep.scoring import score_regions
from enhound.gep.settings import GepCalling, GepWindows

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools" / "training"))
import score_models
from score_models import CAGE, LINES, examples, read_line

MOUSE = REAL_DATA / "mouse"
FOLDS = 3
BOOTSTRAPS = 200


def gep_calls(peaks, tss, genome):
    """By method: GEP's calls, if it has a model for these marks."""
    models = candidates("gep")
    if not fitting_models(peaks, models):
        return {}
    windows = preselect(peaks, tss[tss["coding"]], genome, GepWindows())
    scores = score_regions(choose_model(peaks, models), windows, peaks, tss, GepWindows.gep_window)
    calls = clustered(positive_sites(windows.assign(score=scores), peaks, GepCalling()))
    return {GEP: calls.assign(score=1000 * calls["score"])}


def fold_of(regions):
    numbers = pd.to_numeric(regions["chrom"].astype(str).str.removeprefix("chr"), errors="coerce")
    return numbers.fillna(0).to_numpy() % FOLDS


def held_out_ranking(line, table, design):
    """The line's enhancers, a third of the chromosomes at a time."""
    about = table["about"]
    others = (about["line"] != line.name) | (about["assay"] != CAGE)
    calls, parts = gep_calls(line.peaks, line.tss, line.genome), []
    for fold in range(FOLDS):
        model = score_models.train({design: table[others & (fold_of(about) != fold)]})
        found = rank_sites(model, line.peaks, calls, line.genome, tss=line.tss).enhancers
        parts.append(found[fold_of(found) == fold])
    return pd.concat(parts)


def baseline(elements, peaks):
    signals = [
        intervals.best_overlap(elements, peaks[mark], peaks[mark]["strength"].to_numpy(), 0)
        for mark in (OPEN, ACETYL)
        if mark in peaks
    ]
    return np.sqrt(np.prod(signals, axis=0))


def compared(labels, ours, theirs):
    """Both average precisions, and their ratio with its paired 95% interval."""

    def both(rows):
        return [average_precision(labels[rows], scores[rows]) for scores in (ours, theirs)]

    rng = np.random.default_rng(0)
    draws = (rng.integers(0, len(labels), len(labels)) for _ in range(BOOTSTRAPS))
    low, high = np.quantile([np.divide(*both(rows)) for rows in draws], [0.025, 0.975])
    one, other = both(slice(None))
    return f"{one:.3f} | {other:.3f} | {one / other:.2f} ({low:.2f} to {high:.2f})"


def views(lines):
    """(name, line) for each choice of peaks."""

    def only(line, *marks):
        return replace(line, peaks={mark: line.peaks[mark] for mark in marks})

    def without_signal(line):
        bare = {
            mark: pool_peaks([found.assign(strength=1.0)]) for mark, found in line.peaks.items()
        }
        return replace(line, peaks=bare)

    for line in lines:
        yield "All marks", line
        yield "H3K27ac and DNase", only(line, OPEN, ACETYL)
        yield "The same, no signal values", without_signal(only(line, OPEN, ACETYL))
        yield "H3K27ac and others, no DNase", only(line, *(set(line.peaks) - {OPEN}))
        yield "H3K27ac alone", only(line, ACETYL)
        yield "DNase alone", only(line, OPEN)
    yield "H3K27ac and DNase from other callers", read_line("K562", "k562_hg38", "hg38")


def human():
    print("| Cell line | Peaks | Rows | Genome | Labels | Found | enhound | Baseline | Ratio |")
    print("|---" * 9 + "|")
    lines, tables = [read_line(name) for name in LINES], {}
    for name, line in views(lines):
        design = design_of(line.peaks)
        if design not in tables:
            tables[design] = examples(lines, design)
        print_rows(f"{line.name} | {name}", line, held_out_ranking(line, tables[design], design))


def run(folder, rows, **files):
    """The one sample's answer from `enhound run`, with the bundled models."""
    enhound.run(input=rows, outdir=folder, threads=1, **files)
    (found,) = Path(folder).glob("*/*.enhancers.bed")
    return read_regions(found)


def runs():
    """The bundled model has seen these labels, so this checks the commands and not the model."""
    print("| Cell line | Rows | Genome | Labels | Found | enhound | Baseline | Ratio |")
    print("|---" * 8 + "|")
    sizes, genes = (REAL_DATA / name for name in score_models.FILES["hg19"])
    for line in map(read_line, LINES):
        sheet = read_sheet(REAL_DATA / line.name.lower() / "samplesheet.csv")
        with tempfile.TemporaryDirectory() as folder:
            print_rows(line.name, line, run(folder, sheet, genome=sizes, annotation=genes))


def print_rows(name, line, found):
    share = (found["end"] - found["start"]).sum() / sum(line.genome.sizes.values())
    for assay, elements in line.elements.items():
        labels = elements["label"].to_numpy(bool)
        ours = intervals.best_overlap(elements, found, found["score"].to_numpy(), 0)
        print(
            f"| {name} | {len(found):,} | {share:.2%} | {assay} |",
            f"{(ours[labels] > 0).mean():.0%} |",
            f"{compared(labels, ours, baseline(elements, line.peaks))} |",
            flush=True,
        )


def mouse_rankings(folder):
    """chr19 of mouse ES cells three ways. There is no file of H3K27ac peaks, so they are the 2 kb
    windows at over twice the control: a caller unlike the one that `combine` has for tracks.
    """
    files = {
        "genome": MOUSE / "mm10.chrom.sizes",
        "annotation": MOUSE / "mm10.GENCODEM18.TSS.Basic.bed.gz",
        "dmrs": MOUSE / "dmrs.chr19.bed",
    }
    track = BigWig(MOUSE / "mESC_H3K27ac_LogRatio.bw")
    starts = np.arange(1000, track.genome.sizes["chr19"] - 1000, 100)
    levels = track.steps("chr19").means(starts - 1000, starts + 1000)
    bins = pd.DataFrame({"chrom": "chr19", "start": starts, "end": starts + 100, "level": levels})
    bins = bins[levels > 1]
    heights = bins["level"].groupby(intervals.clusters(bins, 300)).max()
    called = intervals.merge(bins, 300).assign(name=".", score=0, strand=".", signal=heights)
    write_bed(called.assign(p=-1, q=-1), folder / "H3K27ac.broadPeak")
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
        found = rank_sites(model, {ACETYL: pool_peaks([peaks])}, {REPTILE: calls}, genome)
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


def main(chosen=()):
    logging.disable(logging.WARNING)
    for part in mouse, runs, vista, human:
        if part.__name__ in chosen or not chosen:
            print()
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
