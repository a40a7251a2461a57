"""The chance that a gene is on, that is, reaches 1 TPM."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd

from enhound.links.genes import SILENT_ACTIVITY, SILENT_TPM
from enhound.models.linear import logistic

Weights = Mapping[str, Sequence[float]]  # by kind of mark, one for each of `promoter_terms`
# `tools/training/link_models.py` fits these to the RNA of five cell types, and prints them.
WEIGHTS: Weights = {
    "open": (-2.21, 5.33, 2.07, -1.49),
    "acetylated": (-1.37, 5.18, 1.07, -2.36),
    "trimethylated": (-1.89, 5.07, 1.12, -1.8),
}
# Below this chance, a gene's links are written only on request. Open chromatin alone leaves so
# many expressed genes in doubt that the same limit would lose a quarter of the true links.
LIKELY_ON, LIKELY_ON_IF_ONLY_OPEN = 0.7, 0.5
SURELY_ON = 0.9  # such a gene is not silent, though its promoter is weak beside the enhancers


def promoter_terms(genes: pd.DataFrame, kind: str) -> np.ndarray:
    """A row a gene: 1, the mark's rank and cover at its promoter, and whether it is non-coding."""
    columns = [np.ones(len(genes)), genes[f"{kind}_rank"], genes[f"{kind}_cover"], ~genes["coding"]]
    return np.array(columns, float).T


def chance_from_marks(genes: pd.DataFrame, weights: Weights = WEIGHTS) -> np.ndarray:
    """From the mean log odds of the marks that have data on its chromosome; NaN if none has."""
    log_odds = {
        kind: (promoter_terms(genes, kind) * own).sum(axis=1)
        for kind, own in weights.items()
        if f"{kind}_rank" in genes
    }
    mean = pd.DataFrame(log_odds, genes.index).mean(axis=1)
    return logistic(mean.to_numpy(float))


def with_states(
    genes: pd.DataFrame, by_marks: np.ndarray, tpm: np.ndarray, kinds: Collection[str]
) -> pd.DataFrame:
    """Adds `tpm`, `chance_on`, and whether each gene is `silent`, `likely_on` and `active`.

    A measured level overrules the chance `by_marks`, which are of these kinds. Active genes
    compete for an enhancer, and may be named as its best.
    """
    measured = ~np.isnan(tpm)
    chance = np.where(measured, np.minimum(tpm / SILENT_TPM, 1), by_marks)
    chance = np.nan_to_num(chance, nan=1).astype(np.float32)  # the unknown lowers no score
    marked = genes["used"] & ((genes["activity"] >= SILENT_ACTIVITY) | (by_marks >= SURELY_ON))
    silent = np.where(measured, tpm < SILENT_TPM, ~marked)
    least = LIKELY_ON_IF_ONLY_OPEN if set(kinds) == {"open"} else LIKELY_ON
    likely_on = ~silent & (chance >= least)
    # A non-coding neighbour, often transcribed from the enhancer itself, would hide its target.
    # So would a gene with an unmarked promoter that has RNA from reading through, and one whose
    # TSS merely lies in the enhancer's acetylation, and so lacks H3K4me3.
    active = genes["coding"] & marked & ~silent
    if "trimethylated" in kinds:
        active &= likely_on | (genes["trimethylated_rank"] != 0)
    return genes.assign(
        tpm=tpm, chance_on=chance, silent=silent, likely_on=likely_on, active=active
    )


def discounted(scores: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Screens test only expressed genes, so what they teach assumes that the gene is on.

    The root of the chance is taken because many genes under 1 TPM still respond in screens.
    """
    return scores * np.sqrt(chances)
