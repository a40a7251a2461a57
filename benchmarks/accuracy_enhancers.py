"""The accuracy of the list of enhancers in human cells, beside the simplest baseline.

python benchmarks/accuracy_enhancers.py [ranking] [tiers] [shallow] [tissues]

Each sample is scored by a model that was fitted without its cell type. A labelled element has the
best score of the rows that overlap it, or 0. The baseline is the product of the open chromatin and
H3K27ac signals over the element, or the one that there is.
"""

import logging
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from enhound.annotate.ranking import rank_sites
from enhound.annotate.score_features import ACETYL, design_of
from enhound.annotate.targets import near_promoter
from enhound.evaluate.metrics import average_precision
from enhound.formats.bed import read_regions
from enhound.genome import intervals
from enhound.gep.feature_names import OPEN
from enhound.gep.peaks import pool_peaks

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools" / "training"))
import score_models
from enhancer_labels import CAGE, CRISPR, DATA, MPRA, STARR

ASSAYS = (CAGE, CRISPR, STARR, MPRA)
OTHER_FILES = (
    "A549_548GIF",
    "A549_926NKP",
    "K562_SEACR",
    "K562_hg38",
)  # that no model is fitted on
BOOTSTRAPS = 200
TOP = 5000
read_line = cache(score_models.read_line)


@cache
def examples(design):
    return score_models.examples(map(read_line, score_models.LINES), design)


def held_out_enhancers(line):
    # Where a mark has no data, the score falls back on the others.
    marks = set(line.peaks)
    designs = [design for design in score_models.DESIGNS if set(design) <= marks]
    tables = {design: examples(design) for design in designs}
    model = score_models.train(
        {key: table[table["about"]["cell_type"] != line.cell_type] for key, table in tables.items()}
    )
    return rank_sites(model, line.peaks, {}, line.genome, tss=line.tss).enhancers


def best_of(column, rows, elements):
    return intervals.best_overlap(elements, rows, rows[column].to_numpy(), 0)


def baseline(elements, peaks):
    marks = [mark for mark in (OPEN, ACETYL) if mark in peaks]
    return np.prod([best_of("strength", peaks[mark], elements) for mark in marks], axis=0)


def compared(labels, ours, theirs):
    """Both average precisions. One is bold if it leads by more than its paired 95% interval."""

    def both(rows):
        return [average_precision(labels[rows], scores[rows]) for scores in (ours, theirs)]

    rng = np.random.default_rng(0)
    draws = (rng.integers(0, len(labels), len(labels)) for _ in range(BOOTSTRAPS))
    low, high = np.quantile([np.subtract(*both(rows)) for rows in draws], [0.025, 0.975])
    cells = zip(both(slice(None)), (low > 0, high < 0), strict=True)
    return " / ".join(f"**{value:.3f}**" if leads else f"{value:.3f}" for value, leads in cells)


def only(line, *marks):
    return replace(line, peaks={mark: line.peaks[mark] for mark in marks})


def with_signal(peaks, signal):
    return pool_peaks([peaks.assign(strength=signal)])


def views(name):
    """(its peaks in words, a line) for each choice of a sample's peaks."""
    line = read_line(name)
    marks = design_of(line.peaks)
    yield ", ".join(marks), line
    if len(marks) > 2:
        yield f"{OPEN}, {ACETYL}", only(line, OPEN, ACETYL)
        bare = {mark: with_signal(line.peaks[mark], 1.0) for mark in (OPEN, ACETYL)}
        yield "The same, no signal values", replace(line, peaks=bare)
        yield OPEN, only(line, OPEN)
    if len(marks) > 1:
        yield ACETYL, only(line, ACETYL)


def print_head(*columns):
    print_row(*columns)
    print("|---" * len(columns) + "|")


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def ranking():
    print_head("Sample", "Peaks", "Rows", *ASSAYS)
    for name in (*score_models.LINES, *OTHER_FILES):
        for peaks, line in views(name):
            found = held_out_enhancers(line)
            cells = {
                assay: compared(
                    elements["label"].to_numpy(),
                    best_of("score", found, elements),
                    baseline(elements, line.peaks),
                )
                for assay, elements in line.elements.items()
            }
            print_row(name, peaks, f"{len(found):,}", *(cells.get(assay, "") for assay in ASSAYS))


def tiers():
    """The share that are active of the tested elements under each tier, and under no row."""
    print_head("Sample", "Labels", "Tier 1", "Tier 2", "Tier 3", "No row", "Found")
    for line in map(read_line, score_models.LINES):
        found = held_out_enhancers(line)
        for assay, elements in line.elements.items():
            tier = -intervals.best_overlap(elements, found, -found["tier"].to_numpy(), -4)
            active = elements["label"].groupby(tier).mean()
            recall = (tier[elements["label"]] < 4).mean()
            print_row(line.cell_type, assay, *map("{:.1%}".format, active), f"{recall:.0%}")


def thinned(peaks, count):
    """The peaks of a library so shallow that it finds `count`, the weakest with about six reads."""
    rng = np.random.default_rng(0)
    signal = peaks["strength"].to_numpy()
    reads = rng.poisson(6 * signal / np.sort(signal)[-count]) + rng.random(len(signal))
    kept = np.argsort(reads)[-count:]
    return with_signal(peaks.iloc[kept], reads[kept])


def shallow():
    """H3K27ac alone, and with more and more open chromatin."""
    print_head("Sample", "Open peaks", f"Of its top {TOP:,} without them, still rows", *ASSAYS)
    for name in "K562", "GM12878", "HUVEC", "K562_hg38":
        line = read_line(name)
        acetylation, deep = only(line, ACETYL), line.peaks[OPEN]
        top = held_out_enhancers(acetylation).nlargest(TOP, "score")
        libraries = [{}, *({OPEN: thinned(deep, n)} for n in (5000, 15_000, 50_000)), {OPEN: deep}]
        for library in libraries:
            found = held_out_enhancers(replace(line, peaks=acetylation.peaks | library))
            cells = dict.fromkeys(ASSAYS, "")
            for assay, elements in line.elements.items():
                scores = best_of("score", found, elements)
                cells[assay] = f"{average_precision(elements['label'].to_numpy(), scores):.3f}"
            print_row(
                name,
                f"{len(library.get(OPEN, ())):,}",
                f"{intervals.overlaps(top, found).mean():.0%}",
                *cells.values(),
            )


def tissues():
    """Samples whose promoters or very wide peaks could fill the list."""
    print_head("Sample", "Rows", "Of the top 1,000, within 3 kb of a TSS", "On a known enhancer")
    known = {"H1": read_regions(DATA / "labels" / "H1_distal_enhancers.hg19.bed.gz")}
    for name in "stomach", "NHEK", "IMR90", "H1":
        line = read_line(name)
        found = held_out_enhancers(line)
        is_near = near_promoter(found.nlargest(1000, "score"), line.tss, 3000)
        share = f"{intervals.overlaps(found, known[name]).mean():.1%}" if name in known else ""
        print_row(name, f"{len(found):,}", f"{is_near.mean():.0%}", share)


def main(chosen=()):
    logging.disable(logging.WARNING)
    for part in ranking, tiers, shallow, tissues:
        if part.__name__ in chosen or not chosen:
            print()
            part()


if __name__ == "__main__":
    main(sys.argv[1:])
