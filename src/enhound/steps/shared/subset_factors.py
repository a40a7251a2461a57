"""Naming a subset's factors by the samples in which its sites are active."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.annotate.motif_families import MotifFamilies
from enhound.base.errors import InputError
from enhound.evaluate.enrichment_factors import factor_table, with_own_genes
from enhound.formats.annotation.expression import by_gene_name, levels_in, read_expression_table
from enhound.genome.sequence import Motif

log = logging.getLogger(__name__)


class FactorNaming:
    def __init__(
        self,
        sites: pd.DataFrame,
        motifs: list[Motif],
        tss: pd.DataFrame | None,
        expression: Path | None,
        column: str | None,
    ) -> None:
        self.families = MotifFamilies(motifs)
        self._sites, self._tss = sites, tss
        scores = sites.filter(regex="^score_").apply(pd.to_numeric, errors="coerce")
        self._scores = scores.rename(columns=lambda name: name.removeprefix("score_"))
        self._expression, self._column = expression, column
        self._levels = read_expression_table(expression) if expression else pd.DataFrame()

    def table(
        self, motif_rows: pd.DataFrame, chosen: np.ndarray, super_enhancers: dict[str, pd.DataFrame]
    ) -> pd.DataFrame:
        samples = self._active_samples(chosen) or list(super_enhancers)
        factors = factor_table(motif_rows, self.families, self._levels_in(samples))
        if self._tss is None:
            return factors
        supers = [super_enhancers[name] for name in samples if name in super_enhancers]
        pooled = pd.concat(supers) if supers else None
        return with_own_genes(factors, self._sites[chosen], self._tss, pooled)

    def _active_samples(self, chosen: np.ndarray) -> list[str]:
        """Those in which the sites score nearer to their highest than to their lowest."""
        means = self._scores[chosen].mean()
        return list(means.index[means >= (means.max() + means.min()) / 2])

    def _levels_in(self, samples: list[str]) -> pd.Series | None:
        """Their mean. In a cohort, a table without their names may be of any other sample."""
        own: list[str | None] = [name for name in samples if name in self._levels]
        if self._column or not (own or self._scores.size):
            own = [self._column]
        if not (self._expression and own):
            return None
        try:
            columns = [levels_in(self._levels, self._expression, name) for name in own]
            levels = pd.concat(columns) / len(columns)  # the rows of a gene are added up later
            return by_gene_name(levels, self._tss, self._expression)
        except InputError as error:
            log.warning("Factors are named without expression: %s", error)
            return None
