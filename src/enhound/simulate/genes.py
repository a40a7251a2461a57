"""A gene for each promoter, and the gene that each enhancer regulates."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.simulate.truth import Kind, PlantedElements, PlantedTruth, State

EXONS = ((0, 0.02), (0.3, 0.32), (0.6, 0.62), (0.95, 1))  # as shares of the transcript
SECOND_TSS = 150  # bases downstream of the first


def genes(truth: PlantedTruth) -> pd.DataFrame:
    """One row for each promoter, in the promoters' order."""
    rng = truth.stream("genes")
    promoters = truth.elements.of_kind(Kind.PROMOTER)
    count, tss = len(promoters), promoters.centre
    room = truth.genome.lengths[promoters.chrom]
    plus = rng.random(count) < 0.5
    length = np.clip(rng.lognormal(9.8, 0.7, count), 2000, 200_000).astype(np.int64)
    return truth.regions(promoters.chrom, tss, 0).assign(
        start=np.where(plus, tss, np.maximum(tss + 1 - length, 0)),
        end=np.where(plus, np.minimum(tss + length, room), tss + 1),
        strand=np.where(plus, "+", "-"),
        gene_id=[f"SIMG{number + 1:08d}" for number in range(count)],
        gene=[f"Sim{number + 1}" for number in range(count)],
        biotype=np.where(rng.random(count) < 0.85, "protein_coding", "lncRNA"),
    )


def gtf_rows(truth: PlantedTruth) -> pd.DataFrame:
    """GTF's nine columns: each gene with two transcripts and their exons."""
    rows = []
    for chrom, start, end, strand, gene_id, name, biotype in genes(truth).to_numpy():
        gene = f'gene_id "{gene_id}"; gene_type "{biotype}"; gene_name "{name}";'
        features = [("gene", 0, end - start, gene)]
        for number, first in enumerate((0, SECOND_TSS), 1):
            about = f'{gene} transcript_id "{gene_id}.{number}"; transcript_type "{biotype}";'
            length = end - start - first
            features.append(("transcript", first, first + length, about))
            features += [
                ("exon", first + int(a * length), first + int(b * length), about) for a, b in EXONS
            ]
        for feature, near, far, about in features:
            left, right = (start + near, start + far) if strand == "+" else (end - far, end - near)
            rows.append((chrom, "enhound", feature, left + 1, right, ".", strand, ".", about))
    return pd.DataFrame(rows, columns=range(9))


def regulation(truth: PlantedTruth) -> tuple[PlantedElements, NDArray[np.int64]]:
    """The enhancer loci that have a target, and its row in `genes`: one of the four around.

    As in real screens, a gene's chance falls in proportion to its distance.
    """
    promoters = truth.elements.of_kind(Kind.PROMOTER)
    is_enhancer = truth.elements.kind == Kind.ENHANCER
    enhancers = truth.elements[is_enhancer]
    following = np.cumsum(truth.elements.kind == Kind.PROMOTER)[is_enhancer]
    around = following[:, None] + np.arange(-2, 2)
    # The padding stands for the missing genes before the first and after the last.
    chrom, tss = (np.r_[each, -1, -1][around] for each in (promoters.chrom, promoters.centre))
    possible = chrom == enhancers.chrom[:, None]
    distance = np.where(possible, np.abs(tss - enhancers.centre[:, None]), np.inf)
    # Of waits with these means, the shortest falls to each gene with just that chance.
    waits = distance * truth.stream("targets").exponential(size=around.shape)
    target = around[np.arange(len(around)), waits.argmin(axis=1)]
    linked = possible.any(axis=1)
    return enhancers[linked], target[linked]


def targets(truth: PlantedTruth, sample: str) -> pd.DataFrame:
    """The sample's active enhancers whose target is a coding gene with an active promoter."""
    enhancers, target = regulation(truth)
    promoters, column = truth.elements.of_kind(Kind.PROMOTER), truth.samples.index(sample)
    acting = enhancers.state[:, column] == State.ENHANCER
    acting &= promoters.state[target, column] == State.PROMOTER
    table = genes(truth)
    acting &= table["biotype"].to_numpy()[target] == "protein_coding"
    places = truth.regions(enhancers.chrom[acting], enhancers.centre[acting], 500)
    return places.assign(gene=table["gene"].to_numpy()[target[acting]])


def expression(truth: PlantedTruth) -> pd.DataFrame:
    """TPM of each gene in each sample, raised by an active promoter and by active enhancers."""
    rng = truth.stream("expression")
    promoters = truth.elements.of_kind(Kind.PROMOTER)
    enhancers, target = regulation(truth)
    driving = np.zeros(promoters.state.shape)
    np.add.at(driving, target, enhancers.state == State.ENHANCER)
    level = 2.5 * (promoters.state == State.PROMOTER) + 1.5 * np.sqrt(driving)
    level += rng.normal(0, 1, (len(promoters), 1)) + rng.normal(0, 0.5, level.shape)
    values = pd.DataFrame(np.exp2(level).round(2), columns=truth.samples)
    return pd.concat([genes(truth)[["gene_id", "gene"]], values], axis=1)
