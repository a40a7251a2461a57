"""The experiments' verdicts on enhancers in ../shared/data, by cell type."""

from pathlib import Path

import pandas as pd

from enhound.annotate.settings import CombineSettings
from enhound.genome import intervals
from enhound.genome.places import PLACE

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
CAGE, CRISPR, STARR, MPRA = "CAGE", "CRISPR", "STARR", "MPRA"
# Each cell type's file and column; the column's last digit is the number of its libraries.
CAGE_USAGE = {
    "K562": ("fantom5_usage.tsv.gz", "K562_of3"),
    "GM12878": ("fantom5_usage.tsv.gz", "GM12878_of3"),
    "HUVEC": ("fantom5_usage.tsv.gz", "HUVEC_of3"),
    "NHEK": ("fantom5_usage_more.tsv.gz", "keratinocyte_of3"),
    "A549": ("fantom5_usage_more.tsv.gz", "A549_of1"),
}
REPORTERS = {
    "K562": {STARR: "starr-k562-white.tsv.gz", MPRA: "mpra-k562-ernst.tsv.gz"},
    "GM12878": {STARR: "starr-gm-wang.tsv.gz"},
}


def labelled_elements(cell_type, assembly, promoters):
    """By assay: elements with a `label`, in hg19 or hg38. None is at one of the `promoters`.

    The CRISPR screens have left out promoters themselves.
    """
    found = {}
    if cell_type in CAGE_USAGE:
        found[CAGE] = _cage(*CAGE_USAGE[cell_type], assembly)
    for assay, file in REPORTERS.get(cell_type, {}).items():
        found[assay] = _reporter(file, assembly)
    for assay, elements in found.items():
        distance = intervals.nearest(intervals.centres(elements), promoters)[1]
        found[assay] = elements[distance > CombineSettings.promoter_distance].reset_index(drop=True)
    if cell_type == "K562":
        found[CRISPR] = _crispr(assembly)
    return found


def _elements(table, start, end, label):
    columns = {"chrom": table["chrom"], "start": table[start], "end": table[end], "label": label}
    known = pd.DataFrame(columns).dropna()
    known = known.astype({"chrom": "category", "start": int, "end": int, "label": bool})
    return known.groupby(PLACE, observed=True, as_index=False)["label"].max()


def _cage(file, column, assembly):
    """Active if most libraries use it, and inactive if none does."""
    usage = pd.read_table(DATA / "labels" / file)
    usage = usage[(usage[column] == 0) | (2 * usage[column] > int(column[-1]))]
    columns = ("start", "end") if assembly == "hg19" else ("hg38_start", "hg38_end")
    return _elements(usage, *columns, usage[column] > 0)


def _reporter(file, assembly):
    points = pd.read_table(DATA / "labels" / file)
    start = "start" if assembly == "hg19" else "hg38_start"
    points = points.assign(after=points[start] + 1)
    return _elements(points, start, "after", points["values"] == "activating")


def _crispr(assembly):
    pairs = pd.read_table(DATA / "links" / "crispr_K562.tsv.gz")
    columns = ("hg19_start", "hg19_end") if assembly == "hg19" else ("chromStart", "chromEnd")
    return _elements(pairs, *columns, pairs["Regulated"])
