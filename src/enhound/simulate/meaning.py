"""What the planted enhancers point to: pathways, expressed factors and changes in RNA."""

import math

import numpy as np
import pandas as pd

from enhound.base.false_discovery import false_discovery_rates
from enhound.genome import intervals
from enhound.simulate.genes import expression, genes
from enhound.simulate.motifs import CONSENSUS, PARALOGUES
from enhound.simulate.truth import Kind, PlantedTruth, State

SET_SIZE, UNRELATED_SETS = 10, 10
NEAR = 50_000
RNA_ERROR = 0.35  # the standard error of a log2 fold change


def _own_enhancers_nearby(truth: PlantedTruth) -> np.ndarray:
    """Genes by samples: the enhancers near the gene that only that sample uses."""
    promoters, enhancers = map(truth.elements.of_kind, (Kind.PROMOTER, Kind.ENHANCER))
    active = enhancers.state == State.ENHANCER
    gene, near = intervals.overlap_pairs(
        truth.regions(promoters.chrom, promoters.centre, NEAR),
        truth.regions(enhancers.chrom, enhancers.centre, 1),
    )
    counts = np.zeros(promoters.state.shape)
    np.add.at(counts, gene, (active & (active.sum(axis=1, keepdims=True) == 1))[near])
    return counts


def gene_sets(truth: PlantedTruth) -> dict[str, list[str]]:
    """For each sample, the genes with most of its own enhancers nearby; then random sets."""
    table = genes(truth)
    coding = table["gene"][table["biotype"] == "protein_coding"]
    own = _own_enhancers_nearby(truth)
    leads = (own - own.mean(axis=1, keepdims=True))[coding.index]
    rng = truth.stream("gene sets")
    orders = {f"{name} development": -leads[:, n] for n, name in enumerate(truth.samples)}
    orders |= {f"unrelated process {n + 1}": rng.random(len(coding)) for n in range(UNRELATED_SETS)}
    return {
        name: list(coding.iloc[np.argsort(order, kind="stable")[:SET_SIZE]])
        for name, order in orders.items()
    }


def factor_expression(truth: PlantedTruth) -> pd.DataFrame:
    """More rows of expression: of each pair of factors, the second is on in its own tissue."""
    factors = [*CONSENSUS, *PARALOGUES]
    levels = {
        sample: [50.0 if name == f"{sample.upper()}2" else 0.1 for name in factors]
        for sample in truth.samples
    }
    return pd.DataFrame({"gene_id": factors, "gene": factors, **levels})


def rna_changes(truth: PlantedTruth, b: str, a: str) -> pd.DataFrame:
    """B over A, in DESeq2's columns. Each of a sample's own enhancers nearby adds to it."""
    levels = expression(truth)
    near = pd.DataFrame(_own_enhancers_nearby(truth), columns=truth.samples)
    change = np.log2((levels[b] + 0.01) / (levels[a] + 0.01)) + 2 * (near[b] - near[a])
    pvalue = (change.abs() / RNA_ERROR / math.sqrt(2)).map(math.erfc).to_numpy()
    return levels[["gene_id"]].assign(
        baseMean=10 * (levels[b] + levels[a]),
        log2FoldChange=change,
        lfcSE=RNA_ERROR,
        stat=change / RNA_ERROR,
        pvalue=pvalue,
        padj=false_discovery_rates(pvalue),
    )
