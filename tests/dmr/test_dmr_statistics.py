import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from enhound.dmr import directions, fdr, site_test
from enhound.dmr.blocks import block_starts
from enhound.dmr.tables import Table


def pvalue(methylated, total):
    columns = (np.array(counts, np.int32).reshape(-1, 1) for counts in (methylated, total))
    return site_test.site_pvalues(*columns)[0]


def squares(tables):
    """2N times the square of the paper's statistic, for tables of shape (..., N, 2)."""
    rows, columns = tables.sum(axis=-1, keepdims=True), tables.sum(axis=-2, keepdims=True)
    expected = rows * columns / rows.sum(axis=-2, keepdims=True)
    return ((tables - expected) ** 2).sum(axis=(-1, -2))


def null_model(methylated, total):
    table = np.stack([methylated, np.subtract(total, methylated)], axis=1)
    chances = np.outer(table.sum(axis=1), table.sum(axis=0)).ravel() / table.sum() ** 2
    return squares(table) - 1e-9, stats.multinomial(table.sum(), chances)


def every_table(reads, samples):
    bars = np.array(list(itertools.combinations(range(reads + 2 * samples - 1), 2 * samples - 1)))
    return np.diff(bars, prepend=-1, append=reads + 2 * samples - 1) - 1


@pytest.mark.parametrize(
    ("methylated", "total"),
    [
        ([25, 12], [30, 30]),
        ([12, 4], [14, 15]),
        ([0, 9], [40, 35]),
        ([1, 57], [4, 60]),
        ([3, 0, 1], [3, 6, 5]),
        ([14, 15, 7, 9], [14, 16, 15, 17]),
        ([0, 0, 0, 5], [20, 15, 25, 18]),
        ([45, 55, 40, 44], [93, 112, 115, 137]),
        ([2, 80, 9, 30], [8, 90, 10, 41]),
        ([28, 30, 25, 31, 27, 18, 29, 33, 26], [30, 31, 28, 33, 30, 29, 31, 35, 27]),
        ([0] * 19 + [4], [12] * 20),
    ],
)
def test_pvalues_agree_with_the_papers_simulation_run_long(methylated, total):
    ours = pvalue(methylated, total)
    assert 1e-4 < ours < 0.03
    observed, null = null_model(methylated, total)
    tables = null.rvs(int(250 / ours), random_state=np.random.default_rng(1))
    simulated = np.mean(squares(tables.reshape(len(tables), -1, 2)) >= observed)
    assert 0.75 < ours / simulated < 1.33


@pytest.mark.parametrize(
    ("methylated", "total", "tolerance"),
    [
        ([3, 0], [3, 3], 1e-5),
        ([0, 0, 9], [0, 2, 10], 1e-5),
        ([12, 1], [12, 25], 1e-5),
        ([19, 1], [20, 22], 1e-5),
        ([21, 4], [27, 28], 0.5),
    ],
)
def test_pvalues_agree_with_enumeration_far_into_the_tail(methylated, total, tolerance):
    observed, null = null_model(methylated[-2:], total[-2:])
    tables = every_table(sum(total), 2)
    exact = null.pmf(tables)[squares(tables.reshape(-1, 2, 2)) >= observed].sum()
    assert abs(math.log(pvalue(methylated, total) / exact)) < tolerance


@pytest.mark.parametrize("total", [[2, 9], [1, 3, 5], [1, 2, 2, 3]])
def test_moments_are_exact(total):
    _, null = null_model(np.ones(len(total), int), total)
    tables = every_table(sum(total), len(total))
    q = squares(tables.reshape(len(tables), -1, 2)) / 2
    ours = site_test._moments(
        np.array(total, float), len(total), float(sum(total)), len(total) / sum(total)
    )
    assert ours == pytest.approx([null.pmf(tables) @ q**power for power in (1, 2, 3)])


@given(st.floats(1e-3, 500), st.floats(1e-3, 300))
def test_gamma_tail_equals_scipy(shape, x):
    assert site_test._gamma_tail(shape, x) == pytest.approx(special.gammaincc(shape, x), rel=5e-3)


@pytest.mark.parametrize("samples", [2, 3, 12])
def test_any_table_that_differs_gets_a_probability(samples):
    rng = np.random.default_rng(samples)
    total = np.exp(rng.uniform(-1, rng.choice([1, 4, 8, 16], 50_000), (samples, 50_000)))
    total = total.astype(np.int32)
    methylated = rng.binomial(total, rng.beta(0.3, 0.3, 50_000) * rng.uniform(0.8, 1, total.shape))
    pvalues = site_test.site_pvalues(methylated.astype(np.int32), total)
    alike = (methylated * total.sum(axis=0) == total * methylated.sum(axis=0)).all(axis=0)
    assert (np.isnan(pvalues) == alike).all()
    assert ((pvalues[~alike] > 0) & (pvalues[~alike] <= 1)).all()


@pytest.mark.parametrize(("samples", "depth"), [(2, 3), (2, 30), (9, 30), (40, 10)])
def test_null_sites_are_not_significant_too_often(samples, depth):
    rng = np.random.default_rng(depth)
    total = rng.poisson(depth * rng.gamma(4, 0.25, (samples, 100_000))).astype(np.int32)
    methylated = rng.binomial(total, rng.beta(1, 0.4, 100_000)).astype(np.int32)
    pvalues = site_test.site_pvalues(methylated, total)
    for level in (1e-2, 1e-3, 1e-4):
        assert (pvalues <= level).sum() <= level * np.isfinite(pvalues).sum()


def test_cutoff_is_benjamini_hochberg_with_fewer_nulls():
    rng = np.random.default_rng(1)
    pvalues = np.r_[rng.random(80_000), rng.random(20_000) * 1e-4]
    nulls = fdr.true_nulls(pvalues[pvalues <= 0.01], len(pvalues))
    assert nulls == pytest.approx(80_000, rel=0.002)
    adjusted = stats.false_discovery_control(pvalues) * nulls / len(pvalues)
    assert fdr.cutoff(pvalues, nulls, 0.01) == pvalues[adjusted <= 0.01].max()
    assert fdr.cutoff(pvalues[:80_000], 80_000, 0.01) == 0


def test_residuals_and_their_percentile_follow_the_papers_formula():
    rng = np.random.default_rng(1)
    total = rng.integers(5, 40, (4, 5000), np.int32)
    methylated = rng.binomial(total, 0.6).astype(np.int32)
    reads, level = total.sum(axis=0), methylated.sum(axis=0) / total.sum(axis=0)
    plain = (methylated - total * level) / np.sqrt(
        total * level * (1 - level) * (1 - total / reads)
    )
    table = Table(np.arange(5000), methylated, total)
    assert np.allclose(list(directions.residuals(table)), plain, atol=1e-4)
    limit = directions.threshold(directions.size_histogram(table), 0.01)
    assert limit == pytest.approx(np.quantile([plain, -plain], 0.99), abs=0.003)


@given(st.lists(st.tuples(st.integers(0, 5), *[st.sampled_from([-1, 0, 0, 1])] * 2), min_size=1))
def test_blocks_equal_a_plain_walk(sites):
    apart = np.array([True] + [site[0] == 0 for site in sites[1:]])
    direction = np.array(sites, np.int8)[:, 1:]
    starts, state = [], np.zeros(2)
    for site, signs in enumerate(direction):
        if apart[site] or (state * signs < 0).any():
            starts.append(site)
            state = signs
        state = np.where(signs, signs, state)
    assert block_starts(apart, direction.T).tolist() == starts


@pytest.mark.parametrize("samples", [2, 3, 9, 100])
def test_only_plainly_large_pvalues_go_unfitted(samples):
    rng, sites = np.random.default_rng(samples), 20_000
    depths = rng.lognormal(rng.uniform(-1, 5, sites), rng.uniform(0, 2, sites), (samples, sites))
    total = rng.poisson(depths).astype(np.int32)
    levels = rng.beta(0.3, 0.3, sites) + rng.normal(0, 0.03, total.shape)
    methylated = rng.binomial(total, levels.clip(0, 1)).astype(np.int32)
    fitted, quick = (site_test.site_pvalues(methylated, total, top) for top in (1.0, 0.0199))
    spared = ~((fitted == quick) | (np.isnan(fitted) & np.isnan(quick)))
    assert spared.sum() > 1000 and (quick[spared] == 1).all()
    assert fitted[spared].min() > 0.0199
