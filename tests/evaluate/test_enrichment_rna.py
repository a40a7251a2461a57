import numpy as np
import pandas as pd
import pytest
from scipy import stats

from enhound.annotate.nearby_genes import NearbyGenes
from enhound.evaluate.enrichment_rna import followers_first, genes_with_rna, is_reversed, rna_test
from enhound.genome.chromosomes import Genome

COUNT = 300
GENOME = Genome({f"c{n}": 10_000 for n in range(COUNT)})
PLACES = GENOME.spans(np.arange(COUNT), np.full(COUNT, 5000), np.full(COUNT, 5001))
NAMES = [f"G{n}" for n in range(COUNT)]
GENES = NearbyGenes(PLACES.assign(gene=NAMES, gene_id=NAMES, coding=True))
CHANGE = np.random.default_rng(0).normal(size=COUNT)
SITES = PLACES.assign(change=CHANGE, direction=np.sign(CHANGE) * (abs(CHANGE) > 1))
NOISE = np.random.default_rng(1).normal(size=COUNT)


def joined(changes, fdr=0.01):
    rna = pd.DataFrame({"gene": NAMES, "log2_fold_change": changes, "fdr": fdr})
    return genes_with_rna(SITES, GENES, rna[::-1])


def test_genes_without_neighbours_get_mann_and_whitneys_test():
    is_up = CHANGE + 4 * NOISE > 0
    row = rna_test(joined(CHANGE + 4 * NOISE), "x").iloc[0]
    plain = stats.mannwhitneyu(CHANGE[is_up], CHANGE[~is_up], use_continuity=False)
    assert row["observed"] == pytest.approx(plain.statistic / is_up.sum() / (~is_up).sum())
    assert row["pvalue"] == pytest.approx(plain.pvalue)


def test_only_a_clearly_opposite_table_is_reversed():
    tables = CHANGE + NOISE, -CHANGE - NOISE, NOISE, -NOISE, np.ones(COUNT)
    assert [is_reversed(rna_test(joined(each), "x")) for each in tables] == [0, 1, 0, 0, 0]


def test_followers_changed_in_both_and_come_first():
    fdr = np.where(np.arange(COUNT) % 2, 0.01, np.nan)
    table = followers_first(joined(NOISE, fdr))
    wanted = (SITES["direction"] * NOISE > 0) & (fdr == 0.01)
    assert list(table["follows"]) == ["yes"] * wanted.sum() + ["no"] * (~wanted).sum()
    assert set(table["gene"][: wanted.sum()]) == set(np.array(NAMES)[wanted])
