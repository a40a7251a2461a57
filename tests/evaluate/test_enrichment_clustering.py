import numpy as np
import pandas as pd
import pytest

from enhound.evaluate.enrichment_clustering import Clustering
from enhound.evaluate.enrichment_matching import Matched
from enhound.genome.chromosomes import Genome

GENOME = Genome({"a": 100_000_000, "b": 100_000_000})


def scattered(rng, count):
    starts = rng.integers(0, 99_000_000, count)
    return GENOME.spans(rng.integers(0, 2, count), starts, starts + 500)


def in_random_blocks(rng, sites, size, share):
    block = (sites["start"].to_numpy() + rng.integers(size)) // size
    return (rng.random((2, block.max() + 1)) < share)[sites["chrom"].cat.codes, block]


def pvalue(sites, tested, marked):
    return Matched(sites, tested, np.zeros(len(sites), int)).table("x", ["x"], [marked]).pvalue[0]


def test_inflation_equals_going_through_every_pair():
    rng = np.random.default_rng(1)
    sites = scattered(rng, 400)
    tested, marked = (in_random_blocks(rng, sites, 5_000_000, 0.5) - 0.5 for _ in range(2))
    starts, chromosome = sites["start"].to_numpy(), sites["chrom"].cat.codes.to_numpy()
    one, other = np.nonzero(chromosome[:, None] == chromosome)
    bits = np.maximum(np.frexp(starts[one] ^ starts[other])[1], 12) * (one != other)
    covariance = pd.Series(tested[one] * tested[other]).groupby(bits).transform("mean")
    terms = covariance * marked[one] * marked[other]
    expected = terms.sum() / terms[one == other].sum()
    assert Clustering(sites, tested).inflation(marked) == pytest.approx(expected) and expected > 3


@pytest.mark.parametrize("size", [1, 100_000, 1_000_000])
def test_random_blocks_of_sites_are_not_enriched_for_broad_domains(size):
    rng = np.random.default_rng(1)
    sites = scattered(rng, 20_000)
    marked = in_random_blocks(rng, sites, 300_000, 0.3)
    blocks = (
        in_random_blocks(rng, sites, size, 0.2) if size > 1 else rng.random(len(sites)) < 0.2
        for _ in range(200)
    )
    pvalues = np.array([pvalue(sites, tested, marked) for tested in blocks])
    assert 0.01 <= (pvalues < 0.05).mean() <= 0.09 and pvalues.min() > 1e-4


def test_clustered_sites_keep_a_true_enrichment():
    rng = np.random.default_rng(1)
    sites = scattered(rng, 5000)
    tested = in_random_blocks(rng, sites, 1_000_000, 0.2)
    assert pvalue(sites, tested, rng.random(5000) < np.where(tested, 0.2, 0.1)) < 1e-8


def test_one_cluster_is_weak_evidence_however_many_sites_it_has():
    starts = (np.arange(20)[:, None] * 2**22 + np.arange(1000) * 200).ravel()
    sites = GENOME.spans(np.zeros(len(starts), int), starts, starts + 100)
    cluster = starts >> 22
    # Fisher's own p-value is too small for a float.
    assert 0.01 < pvalue(sites, cluster == 0, cluster < 4) < 0.5
