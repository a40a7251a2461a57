"""Independent evidence about the enhancers: reporter assays, loops, eQTLs and GWAS variants."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.genome import intervals
from enhound.simulate.genes import genes, regulation
from enhound.simulate.truth import Kind, PlantedElements, PlantedTruth, State

ANCHOR = 5000
UNRELATED_TRAITS = 6


def _near(elements: PlantedElements, rng: np.random.Generator) -> NDArray[np.int64]:
    return elements.centre + rng.integers(-200, 200, len(elements))


def validated(truth: PlantedTruth, sample: str) -> pd.DataFrame:
    """The few enhancers that someone has tested."""
    active = truth.in_state(sample, State.ENHANCER)
    tested = active[truth.stream("validated", sample).random(len(active)) < 0.15]
    return truth.regions(tested.chrom, tested.centre, 700)


def loops(truth: PlantedTruth, sample: str) -> pd.DataFrame:
    """BEDPE: some active enhancers with their targets, and some neighbouring insulators."""
    rng = truth.stream("loops", sample)
    enhancers, target = regulation(truth)
    active = enhancers.state[:, truth.samples.index(sample)] == State.ENHANCER
    looped = active & (rng.random(len(active)) < 0.4)
    tss = truth.elements.of_kind(Kind.PROMOTER).centre[target[looped]]
    insulators = truth.elements.of_kind(Kind.INSULATOR)
    left, right = insulators[:-1:3], insulators[1::3]
    paired = left.chrom == right.chrom
    chrom = np.r_[enhancers.chrom[looped], left.chrom[paired]]
    ends = np.r_[
        np.c_[enhancers.centre[looped], tss], np.c_[left.centre[paired], right.centre[paired]]
    ]
    middles = np.sort(ends, axis=1) // ANCHOR * ANCHOR + ANCHOR // 2
    order = np.lexsort((middles[:, 0], chrom))
    anchors = [truth.regions(chrom[order], side, ANCHOR // 2) for side in middles[order].T]
    return anchors[0].add_suffix("1").join(anchors[1].add_suffix("2"))


def eqtls(truth: PlantedTruth) -> pd.DataFrame:
    """Variant and gene pairs as GTEx lists them: in enhancers, and anywhere near a gene."""
    rng = truth.stream("eqtls")
    enhancers, target = regulation(truth)
    promoters = truth.elements.of_kind(Kind.PROMOTER)
    causal = rng.random(len(target)) < 0.3
    gene = np.r_[target[causal], np.arange(len(promoters))]
    elsewhere = promoters.centre + rng.integers(-50_000, 50_000, len(promoters))
    elsewhere %= truth.genome.lengths[promoters.chrom]
    position = np.r_[_near(enhancers[causal], rng), elsewhere]
    names = np.array(truth.genome.names)[promoters.chrom[gene]]
    return pd.DataFrame(
        {
            "variant_id": [f"{n}_{p + 1}_A_G" for n, p in zip(names, position, strict=True)],
            "gene_id": genes(truth)["gene_id"].to_numpy()[gene],
            "tss_distance": position - promoters.centre[gene],
            "pval_nominal": [f"{10**-power:.2e}" for power in rng.uniform(5, 15, len(gene))],
            "slope": rng.normal(0, 0.5, len(gene)).round(3),
        }
    )


def gwas_variants(truth: PlantedTruth) -> pd.DataFrame:
    """Rows as in the GWAS Catalog: a trait in each sample's enhancers, and unrelated traits."""
    rng = truth.stream("gwas")
    traits = []
    for sample in truth.samples:
        active = truth.in_state(sample, State.ENHANCER)
        causal = active[rng.permutation(len(active))[:25]]
        traits.append((f"{sample} trait", causal.chrom, _near(causal, rng)))
        traits.append((f"{sample} trait", *truth.anywhere(rng, 35)))
    for number in range(UNRELATED_TRAITS):
        traits.append((f"unrelated trait {number + 1}", *truth.anywhere(rng, 100)))
    variants = intervals.sort(
        pd.concat([truth.regions(chrom, at, 0).assign(trait=name) for name, chrom, at in traits])
    )
    power = rng.integers(8, 20, len(variants))
    return pd.DataFrame(
        {
            "DISEASE/TRAIT": variants["trait"].to_numpy(),
            "CHR_ID": variants["chrom"].str.removeprefix("chr").to_numpy(),
            "CHR_POS": variants["start"].to_numpy() + 1,
            "SNPS": [f"rs{number + 1}" for number in range(len(variants))],
            "P-VALUE": [f"1E-{each}" for each in power],
            "PVALUE_MLOG": power,
        }
    )
