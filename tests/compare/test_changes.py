import numpy as np
import pandas as pd
import plain_negative_binomial as plain
import pytest
from scipy import stats
from simulated_counts import design, draw, moment_trend

from enhound.base.errors import InputError
from enhound.base.false_discovery import false_discovery_rates
from enhound.compare.changes import find_changes
from enhound.compare.design import Design
from enhound.compare.scale import scale_shift, size_factors

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def simulated(size, replicates, changed_share, seed=1, scales=1):
    rng = np.random.default_rng(seed)
    depths = rng.lognormal(4, 1.5, size)
    dispersions = (0.02 + 0.5 / depths) * rng.lognormal(0, 0.6, size)
    return draw(rng, depths, dispersions, replicates, changed_share, scales)


@pytest.fixture(scope="module")
def lymphoblasts(real_data):
    counts = pd.read_csv(real_data / "differential/lcl_H3K27ac_counts.hg19.tsv.gz", sep="\t")
    return counts.filter(regex="GM1289[12].*read_cnt").set_axis(design(2).libraries, axis=1)


@pytest.mark.parametrize("model", [design(2), design(3, batch=list("xyzxyy"))])
def test_the_kernels_equal_their_plain_twin(model):
    counts, _ = simulated(100, len(model.libraries) // 2, 0.3)
    counts = counts[counts.any(axis=1)]
    counts.iloc[0] = 40 * model.in_b
    found = find_changes(counts, model)
    changes, pvalues = plain.changes(counts.to_numpy(), found.size_factors, model.matrix)
    np.testing.assert_allclose(found.table["log2_fold_change"], changes, atol=2e-3)
    np.testing.assert_allclose(found.table["pvalue"], pvalues, rtol=0.01)


@pytest.mark.parametrize("replicates", [2, 5])
def test_the_false_discovery_rate_holds(replicates):
    counts, truth = simulated(10_000, replicates, 0.1)
    called = find_changes(counts, design(replicates)).table["fdr"] < 0.05
    assert (truth[called] == 0).mean() < 0.05
    assert called[truth != 0].mean() > 0.45
    unchanged, _ = simulated(10_000, replicates, 0)
    assert (find_changes(unchanged, design(replicates)).table["fdr"] < 0.05).sum() <= 1


def test_allowing_for_batches_finds_what_they_hide():
    donors = np.tile(np.random.default_rng(2).lognormal(0, 0.7, (3000, 3)), 2)
    counts, truth = simulated(3000, 3, 0.1, scales=donors)
    blind, paired = (
        find_changes(counts, model).table["fdr"] < 0.05
        for model in (design(3), design(3, batch=list("xyzxyz")))
    )
    assert paired.sum() > 3 * blind.sum() + 100
    assert (truth[paired] == 0).mean() < 0.05


def test_without_replicates_there_are_only_fold_changes():
    counts = pd.DataFrame({"a0": [1000] * 30 + [0, 0], "b0": [1000] * 29 + [4000, 2, 0]})
    table = find_changes(counts, design(1)).table
    np.testing.assert_allclose(table["log2_fold_change"][-4:], [0, 2, 1, 0], atol=0.01)
    assert table[["pvalue", "fdr"]].isna().all(axis=None)
    assert "one library" in design(1).why_untestable


def test_empty_regions_and_extreme_counts_give_finite_results():
    counts = pd.DataFrame(
        [[0, 0, 0, 0], [0, 0, 10**7, 10**7], [10**7, 0, 0, 1], [1, 0, 0, 0], [50, 55, 50, 52]],
        columns=design(2).libraries,
    )
    table = find_changes(counts, design(2, size_factor=[1] * 4)).table
    assert np.isfinite(table).all(axis=None)
    assert table.loc[0, ["log2_fold_change", "pvalue"]].tolist() == [0, 1]
    assert table["pvalue"].idxmin() == 1


def test_a_global_change_is_warned_of_and_shown_by_size_factors():
    rng = np.random.default_rng(1)
    depths = rng.lognormal(5, 1, (2000, 1))
    counts = pd.DataFrame(rng.poisson(depths * [1, 2, 0.5, 1]), columns=design(2).libraries)
    hidden, background = find_changes(counts, design(2)), np.array([1, 2, 1, 2]) * 10**6
    assert abs(hidden.table["log2_fold_change"].median()) < 0.05
    shift = scale_shift(hidden.size_factors, background, design(2).in_b, ("ko", "wt"))
    assert shift.log2_shift == pytest.approx(-1, abs=0.05)
    assert "0.5 times as much signal in ko as in wt" in shift.warning
    shown = find_changes(counts, design(2, size_factor=[1, 2, 1, 2])).table
    assert shown["log2_fold_change"].median() == pytest.approx(-1, abs=0.05)


@pytest.mark.parametrize("background", [[1, 1, 1.1, 1.2], [1, 3, 2, 8], [0, 0, 0, 0]])
def test_small_or_inconsistent_shifts_draw_no_warning(background):
    assert not scale_shift(np.ones(4), np.array(background), design(2).in_b, ("b", "a")).warning


def test_size_factors_ignore_a_minority_of_changes_and_survive_sparse_counts():
    counts = np.outer(np.arange(1, 101), [1, 4])
    counts[:20, 1] *= 50
    np.testing.assert_allclose(size_factors(counts), [0.5, 2])
    np.testing.assert_allclose(size_factors(np.array([[1, 0], [0, 4]])), [0.5, 2])


def test_rates_equal_scipys():
    pvalues = np.random.default_rng(1).beta(0.3, 1, 500).round(3)
    np.testing.assert_allclose(
        false_discovery_rates(pvalues), stats.false_discovery_control(pvalues)
    )


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"batch": list("xxyy")}, "no batch holds both"),
        ({"batch": ["x", "y", "x", ""]}, '"b1" has no batch'),
        ({"size_factor": [1, 1, 0, 1]}, "above 0"),
        ({"condition": list("aacc")}, 'the condition "b"'),
        ({"sample": ["a0", "a0", "b0", "b1"]}, "twice"),
    ],
)
def test_a_bad_design_is_explained(columns, message):
    with pytest.raises(InputError, match=message):
        design(2, **columns)


def test_a_library_without_fragments_is_refused():
    with pytest.raises(InputError, match="no fragments"):
        find_changes(pd.DataFrame({"a0": [3], "b0": [0]}), design(1))


def test_other_conditions_are_left_out():
    sheet = pd.DataFrame({"sample": list("pqr"), "condition": ["ko", "other", "wt"]})
    model = Design.of(sheet, "ko", "wt")
    assert (model.libraries, model.in_b.tolist()) == (["p", "r"], [True, False])


def test_real_changes_agree_with_deseq2(lymphoblasts, real_data):
    peer = pd.read_csv(real_data / "differential/lcl_GM12892_vs_GM12891.results.tsv.gz", sep="\t")
    table = find_changes(lymphoblasts, design(2)).table
    ours, theirs = table["fdr"] < 0.05, peer["DESeq2_padj"] < 0.05
    assert (ours & theirs).sum() / (ours | theirs).sum() >= 0.85
    assert table["log2_fold_change"].corr(peer["DESeq2_log2FC"]) >= 0.97


@pytest.mark.parametrize("replicates", [2, 5])
def test_the_rate_holds_with_real_dispersions(lymphoblasts, replicates):
    rng = np.random.default_rng(1)
    depths, trend = (values[::5] for values in moment_trend(lymphoblasts))
    counts, truth = draw(
        rng, depths, trend * rng.lognormal(-0.32, 0.8, len(trend)), replicates, 0.1
    )
    called = find_changes(counts, design(replicates)).table["fdr"] < 0.05
    assert (truth[called] == 0).mean() < 0.05
