"""Retrains the bundled link model from ../shared/data.

python tools/training/link_models.py [OUTPUT]
"""

import sys
from pathlib import Path

import pandas as pd

from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.loops import read_loops
from enhound.formats.bed import read_regions
from enhound.formats.stored.catalogue import BUNDLED
from enhound.formats.stored.model_file import write_model
from enhound.genome import intervals
from enhound.genome.strength import strengths
from enhound.links.inputs import LinkInputs
from enhound.links.model import DEFAULT_MODEL
from enhound.links.training import train
from enhound.models.model import Card

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
FACTORS = ("P300", "Gata1", "Gata2", "Tal1")


def peaks(folder, *patterns):
    files = [read_regions(next(folder.glob(f"*{pattern}*Peak.gz"))) for pattern in patterns]
    return [each.assign(strength=strengths(each)) for each in files]


def gene_starts(assembly, data=DATA):
    return read_annotation(data / assembly / f"CollapsedGeneBounds.{assembly}.bed.gz").tss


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
    levels = pd.read_csv(data / "k562_hg38" / "TPM_ENCFF934YBO.tsv.gz", sep="\t", header=None)
    return LinkInputs(
        gene_starts("hg19", data),
        open=[opened],
        acetylated=[acetylated],
        regions=opened[intervals.overlaps(opened, acetylated)],
        ctcf=peaks(folder, "Ctcf"),
        factors=peaks(folder, *FACTORS),
        loops=read_loops(folder / "GSE63525_K562_HiCCUPS_looplist.txt.gz"),
        ubiquitous=classes.loc[classes["is_ubiquitous_uniform"], "TargetGene"].tolist(),
        expression=levels.set_index(0)[1],
    )


def link_model():
    screen = crispr_screen("hg19")
    card = Card(
        summary="The chance that silencing an element lowers an expressed gene.",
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
    write_model(link_model(), Path(output))
    print(f"Wrote {output}")


if __name__ == "__main__":
    main(*sys.argv[1:])
