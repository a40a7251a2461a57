"""A run's calls against whatever labels its cell type has, beside the simplest baseline.

An element has the best score of the calls that overlap it, or 0. The baseline is the product of the
open chromatin and H3K27ac strengths over it, or the one that there is. Elements within 1 kb of a
TSS are left out. The bundled model was fitted on some of these labels.
"""

import sys
from pathlib import Path

import numpy as np

from enhound.evaluate.metrics import average_precision
from enhound.formats.annotation.genes import read_annotation
from enhound.genome import intervals
from enhound.genome.strength import heights

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools" / "training"))
from enhancer_labels import labelled_elements


def accuracies(sample, calls, peaks):
    """(test, the calls' average precision, the baseline's)"""
    if not sample.annotation:
        return
    tss = read_annotation(sample.annotation).promoter_tss
    for test, elements in labelled_elements(sample.name.split("_")[0], sample.genome, tss).items():
        ours = intervals.best_overlap(elements, calls, calls["score"].to_numpy(), 0)
        marks = [intervals.best_overlap(elements, p, heights(p), 0) for p in peaks.values()]
        labels = elements["label"].to_numpy(bool)
        yield test, *(average_precision(labels, each) for each in (ours, np.prod(marks, axis=0)))
