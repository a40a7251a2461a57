"""A run's calls against whatever labels its cell type has, beside the simplest baseline.

An element has the best score of the calls that overlap it, or 0. The baseline is the product of the
open chromatin and H3K27ac strengths over it, or the one that there is. Elements within 1 kb of a
TSS are left out. The bundled model was fitted on some of these labels.
"""

import numpy as np
import pandas as pd
from harness import REAL_DATA

from enhound.evaluate.metrics import average_precision
from enhound.formats.annotation.genes import read_annotation
from enhound.genome import intervals
from enhound.genome.strength import heights

PROMOTER = 1000


def _elements(table, start, end, label):
    columns = {"chrom": table["chrom"], "start": table[start], "end": table[end], "label": label}
    known = pd.DataFrame(columns).dropna().astype({"start": int, "end": int})
    return known.groupby(["chrom", "start", "end"], as_index=False)["label"].max()


def cage(file, column, assembly):
    """Active if most libraries use it, and inactive if none does."""
    usage = pd.read_table(REAL_DATA / "labels" / file)
    libraries = int(column[-1])
    usage = usage[(usage[column] == 0) | (2 * usage[column] > libraries)]
    prefix = "" if assembly == "hg19" else "hg38_"
    return _elements(usage, f"{prefix}start", f"{prefix}end", usage[column] > 0)


def crispr(assembly):
    pairs = pd.read_table(REAL_DATA / "links" / "crispr_K562.tsv.gz")
    columns = ("hg19_start", "hg19_end") if assembly == "hg19" else ("chromStart", "chromEnd")
    return _elements(pairs, *columns, pairs["Regulated"])


def reporter(file, assembly):
    points = pd.read_table(REAL_DATA / "labels" / file)
    start = "start" if assembly == "hg19" else "hg38_start"
    points = points.assign(after=points[start] + 1)
    return _elements(points, start, "after", points["values"] == "activating")


def labels_of(sample):
    cell, assembly = sample.name.split("_")[0], sample.genome
    if cell in ("K562", "GM12878", "HUVEC"):
        yield "CAGE", cage("fantom5_usage.tsv.gz", f"{cell}_of3", assembly)
    if column := {"NHEK": "keratinocyte_of3", "A549": "A549_of1"}.get(cell):
        yield "CAGE", cage("fantom5_usage_more.tsv.gz", column, assembly)
    if cell == "K562":
        yield "CRISPR", crispr(assembly)
        yield "STARR", reporter("starr-k562-white.tsv.gz", assembly)
        yield "MPRA", reporter("mpra-k562-ernst.tsv.gz", assembly)
    if cell == "GM12878":
        yield "STARR", reporter("starr-gm-wang.tsv.gz", assembly)


def accuracies(sample, calls, peaks):
    """(test, the calls' average precision, the baseline's)"""
    for test, elements in labels_of(sample):
        tss = read_annotation(sample.annotation).promoter_tss
        elements = elements[intervals.nearest(intervals.centres(elements), tss)[1] > PROMOTER]
        ours = intervals.best_overlap(elements, calls, calls["score"].to_numpy(), 0)
        marks = [intervals.best_overlap(elements, p, heights(p), 0) for p in peaks.values()]
        labels = elements["label"].to_numpy(bool)
        yield test, *(average_precision(labels, each) for each in (ours, np.prod(marks, axis=0)))
