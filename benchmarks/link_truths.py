"""Known targets of enhancers and variants, and how a finished run fares on them."""

import sys
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.links.genes import SILENT_ACTIVITY, SILENT_TPM, tpm_of

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tools" / "training"))
from link_models import DATA, LEVELS, gene_starts, levels

BESIDE = (1_000, 1_500)  # from a call's centre to a TSS


def crispr(file, cell, assembly):
    pairs = pd.read_table(DATA / "links" / file).query("Regulated and CellType == @cell")
    start, end = ("hg19_start", "hg19_end") if assembly == "hg19" else ("chromStart", "chromEnd")
    pairs = pairs.dropna(subset=start).astype({start: int, end: int})
    ends = np.maximum(pairs[end], pairs[start] + 1)
    return pairs.assign(start=pairs[start], end=ends, gene=pairs["measuredGeneSymbol"])


def tested_pairs(name):
    """eQTLs or Hi-C contacts, with the pairs of the same elements that are not `linked`."""
    pairs = pd.read_table(DATA / "links" / "eqtl_and_contacts.hg19.tsv.gz")
    return pairs[pairs["set"] == name].reset_index(drop=True)


def polymerase_contacts():
    pairs = pd.read_table(DATA / "links" / "GM12878.RNAPII-ChIAPET.hg19.tsv.gz").query("label == 1")
    names = gene_starts("hg19").drop_duplicates("gene_id").set_index("gene_id")["gene"]
    return pairs.assign(gene=pairs["gene"].str.split(".").str[0].map(names)).dropna()


def biobank_variants():
    variants = pd.read_table(DATA / "gwas" / "UKBB_silver_standard.hg38.tsv.gz")
    return variants.assign(start=variants["pos"] - 1, end=variants["pos"])


def bowel_disease_variants():
    """Each non-coding credible set's best variant, with the gene that ABC ranks first.

    The table gives only the variant's distance to each TSS. All of those meet at its position.
    """
    genes = pd.read_table(DATA / "gwas" / "IBD_credible_sets_ABC.tsv.gz", comment="#")
    genes = genes.set_index("CredibleSet")
    sides = [genes["TargetGene.TSS"] + sign * genes["DistanceToTSS"] for sign in (-1, 1)]
    start = pd.concat(sides).groupby(level=0).agg(lambda places: places.mode()[0]).astype(int)
    best = genes[genes["GenePredictionMax.ABC"] & genes["CredibleSet.NoncodingWithSigVariant"]]
    best = best.join(start.rename("start"))
    return best.assign(chrom=best["TargetGene.chr"], end=best["start"] + 1, gene=best["TargetGene"])


@cache
def truths(cell, assembly):
    """By name, pairs of a place and its `gene`. H1 stands in for WTC11, another stem cell."""
    found = {}
    if cell == "K562":
        found["CRISPR"] = crispr("crispr_K562.tsv.gz", cell, assembly)
    if screened := {"GM12878": "GM12878", "H1": "WTC11"}.get(cell):
        found["CRISPR"] = crispr("crispr_GM12878_WTC11.tsv.gz", screened, assembly)
    if cell == "GM12878":
        found["eQTLs"] = tested_pairs("GM12878.GEUVADIS").query("linked == 1")
        found["ChIA-PET"] = polymerase_contacts()
        found["IBD variants"] = bowel_disease_variants()
    if cell in ("IMR90", "NHEK"):
        found["Hi-C"] = tested_pairs(f"{cell}.HiC").query("linked == 1")
    if assembly == "hg38":
        found["UK Biobank variants"] = biobank_variants()
    return {name: pairs[[*PLACE, "gene"]].reset_index(drop=True) for name, pairs in found.items()}


def share_named(truth, names):
    """Of the truth's places, the share for which `names`, one for each row, holds a target."""
    return truth.assign(right=truth["gene"] == names).groupby(PLACE)["right"].any().mean()


def nearest(regions, genes):
    """The name of the gene closest to each centre, and its distance."""
    row, distance = intervals.nearest(intervals.centres(regions), genes)
    return np.append(genes["gene"].to_numpy(object), None)[row], distance


def active(genes):
    """The baseline's genes: coding, with a site at the promoter that is not among the weakest."""
    return genes[genes["coding"] & (genes["activity"] >= SILENT_ACTIVITY)]


def genes_of(results, sample, annotation):
    """A run's table of genes, with the columns that `active` and `nearest` read."""
    genes = results.genes[sample]
    return genes.assign(
        start=genes["tss"],
        end=genes["tss"] + 1,
        activity=genes["promoter_activity"],
        coding=genes["gene"].isin(annotation.promoter_tss["gene"]),
    )


def beside_given_away(calls, genes):
    """Of the calls beside an active TSS, the share whose best gene is another."""
    names, distance = nearest(calls, active(genes))
    beside = (distance > BESIDE[0]) & (distance <= BESIDE[1])
    return (calls["best_gene"].to_numpy(object) != names)[beside].mean()


def share_to_silent(link_counts, genes, cell):
    """Of the links, counted for each gene, the share whose gene is under 1 TPM."""
    tpm = tpm_of(genes, levels(cell))
    return link_counts[tpm < SILENT_TPM].sum() / link_counts[~np.isnan(tpm)].sum()


def gene_accuracies(results, sample, cell, assembly, annotation):
    """(test, the run's figure, the baseline's) for a sample of `read_results`.

    Best genes are judged on the known places that a call overlaps, beside the nearest active
    gene. Links to silent genes stand beside the share of active genes that are silent.
    """
    calls, genes = results.enhancers[sample], genes_of(results, sample, annotation)
    for name, truth in truths(cell, assembly).items():
        row, call = intervals.overlap_pairs(truth, calls)
        if len(row):
            named = calls["best_gene"].to_numpy(object), nearest(calls, active(genes))[0]
            yield f"Best gene, {name}", *(share_named(truth.iloc[row], n[call]) for n in named)
    if cell in LEVELS:
        counts = genes["gene"].map(results.links[sample]["gene"].value_counts()).fillna(0)
        once_each = genes.index.isin(active(genes).index)
        shares = (share_to_silent(np.asarray(each), genes, cell) for each in (counts, once_each))
        yield "Links to genes under 1 TPM", *shares
