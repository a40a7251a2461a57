"""Retrains the bundled link model from ../shared/data.

python tools/training/link_models.py [OUTPUT]
"""

import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import pandas as pd

from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.loops import read_loops
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions
from enhound.formats.stored.catalogue import BUNDLED
from enhound.formats.stored.model_file import write_model
from enhound.genome import intervals
from enhound.genome.strength import strengths
from enhound.links.expressed import promoter_terms
from enhound.links.genes import SILENT_TPM
from enhound.links.inputs import PROMOTER_MARKS, LinkInputs
from enhound.links.landscape import Landscape
from enhound.links.model import DEFAULT_MODEL
from enhound.links.training import train
from enhound.models.fitting import fit
from enhound.models.model import Card
from enhound.models.recipes import LinearRecipe

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
FACTORS = ("P300", "Gata1", "Gata2", "Tal1")
# The assembly, and the peaks of open chromatin, H3K27ac and H3K4me3.
CELL_TYPES = {
    "K562": ("hg19", "k562/*Dnase*", "k562/*H3k27acStd*", "k562/*H3k4me3*"),
    "K562_hg38": ("hg38", "k562_hg38/DNase*", "k562_hg38/H3K27ac*", None),
    "GM12878": ("hg19", "gm12878/*Dnase*", "gm12878/*H3k27ac*", "gm12878/*H3k04me3*"),
    "A549": ("hg38", None, "panel/peaks/A549_443MVY.H3K27ac*", None),
    "H1": ("hg19", None, "panel/peaks/H1.H3K27ac*", "panel/peaks/H1.H3K4me3*"),
    "IMR90": ("hg19", None, "panel/peaks/IMR90.H3K27ac*", "panel/peaks/IMR90.H3K4me3*"),
    "NHEK": ("hg19", None, "panel/peaks/NHEK.H3K27ac*", "panel/peaks/NHEK.H3K4me3*"),
    "stomach": ("hg38", None, "panel/peaks/stomach.H3K27ac*", "panel/peaks/stomach.H3K4me3*"),
}
# Each file, and the row of its header. Other fibroblasts and keratinocytes stand in for two.
LEVELS = {
    "K562": ("k562_hg38/TPM_ENCFF934YBO.tsv.gz", None),
    "GM12878": ("rna/GM12878_genes.txt.gz", None),
    "IMR90": ("rna/FB_TPM.txt.gz", 0),
    "NHEK": ("rna/KRT_TPM.txt.gz", 0),
    "stomach": ("rna/ENTEx_colon_stomach_TPM.tsv.gz", 0),
}


def read_peaks(path, genome=None):
    regions = read_regions(path, genome)
    return regions.assign(strength=strengths(regions))


def peaks(folder, *patterns):
    return [read_peaks(next(folder.glob(f"*{pattern}*Peak.gz"))) for pattern in patterns]


def gene_starts(assembly, data=DATA):
    return read_annotation(data / assembly / f"CollapsedGeneBounds.{assembly}.bed.gz").tss


@cache
def cell_type(name):
    """Its open chromatin, H3K27ac and H3K4me3, with one TSS a gene."""
    assembly, *patterns = CELL_TYPES[name]
    genome = read_genome(DATA / assembly / f"{assembly}.chrom.sizes")
    marks = {
        kind: [read_peaks(next(DATA.glob(pattern)), genome)]
        for kind, pattern in zip(PROMOTER_MARKS, patterns, strict=True)
        if pattern
    }
    return LinkInputs(gene_starts(assembly), **marks)


def levels(cell):
    """By gene name, or by identifier without its version."""
    file, header = LEVELS[cell]
    column = pd.read_table(DATA / file, header=header, index_col=0).iloc[:, -1]
    return column.set_axis(column.index.str.replace(r"^(ENSG\d+)\..*", r"\1", regex=True))


def crispr_screen(assembly, data=DATA):
    """A pair with no place in the assembly stays in, at a place where nothing is."""
    table = pd.read_csv(data / "links" / "crispr_K562.tsv.gz", sep="\t")
    start, end = ("hg19_start", "hg19_end") if assembly == "hg19" else ("chromStart", "chromEnd")
    return table.assign(
        start=table[start].fillna(0).astype(int),
        end=table[end].fillna(1).astype(int),
        gene=table["measuredGeneSymbol"],
        regulated=table["Regulated"],
    )


def k562(data=DATA):
    """All of K562's inputs in hg19. Open, acetylated sites stand for a list of enhancers."""
    folder = data / "k562"
    opened, acetylated = peaks(folder, "Dnase", "H3k27acStd")
    classes = pd.read_csv(data / "links" / "gene_promoter_class.tsv.gz", sep="\t")
    return LinkInputs(
        gene_starts("hg19", data),
        open=[opened],
        acetylated=[acetylated],
        regions=opened[intervals.overlaps(opened, acetylated)],
        ctcf=peaks(folder, "Ctcf"),
        factors=peaks(folder, *FACTORS),
        loops=read_loops(folder / "GSE63525_K562_HiCCUPS_looplist.txt.gz"),
        ubiquitous=classes.loc[classes["is_ubiquitous_uniform"], "TargetGene"].tolist(),
        expression=levels("K562"),
    )


@cache
def fitted_weights(without=None):
    """For each mark, a logistic regression of whether a gene reaches 1 TPM on its promoter."""
    tables = [expressed_genes(cell) for cell in LEVELS if cell != without]
    weights = {}
    for kind in PROMOTER_MARKS:
        genes = pd.concat(each for each in tables if f"{kind}_rank" in each)
        genes = genes.dropna(subset=["tpm", f"{kind}_rank"])
        terms = promoter_terms(genes, kind)[:, 1:]
        line = fit(LinearRecipe(), terms.T, genes["tpm"] >= SILENT_TPM)
        weights[kind] = tuple(round(float(each), 2) for each in (line.intercept, *line.weights))
    return weights


@cache
def expressed_genes(cell):
    return Landscape(replace(cell_type(cell), expression=levels(cell))).genes


def link_model():
    screen = crispr_screen("hg19")
    card = Card(
        summary="The chance that silencing an element lowers a gene.",
        training_data=f"{len(screen):,} pairs of an element and a gene tested by CRISPRi in K562, "
        f"of which {screen['regulated'].sum()} are regulated.",
        credit="Screens: Nasser et al. 2021, Gasperini et al. 2019 and Schraivogel et al. 2020, "
        "gathered by Gschwind et al. Peaks and expression: ENCODE. Loops: Rao et al. 2014. "
        "Gene lists: the Engreitz lab.",
        species="Trained and tested on human. Distances are scaled for compact genomes.",
        limits="It was learnt in one cell line. The weight of bound factors was learnt from P300 "
        "and that line's own master factors.",
    )
    return train(DEFAULT_MODEL, screen, k562().variants(), card)


def main(output=BUNDLED / f"{DEFAULT_MODEL}.model"):
    print(f"WEIGHTS of links/expressed.py: {fitted_weights()}")
    write_model(link_model(), Path(output))
    print(f"Wrote {output}")


if __name__ == "__main__":
    main(*sys.argv[1:])
