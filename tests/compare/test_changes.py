import numpy as np
import pandas as pd
import plain_negative_binomial as plain
import pytest
from scipy import stats
from simulated_counts import CASES, changes_of, design, draw, moment_trend, sheet_of

from enhound.base.errors import InputError
from enhound.base.false_discovery import false_discovery_rates
from enhound.compare import likelihood, scale
from enhound.compare.design import Design, Question
from enhound.compare.library_checks import judge_libraries
from enhound.compare.methylation import find_methylation_changes
from enhound.compare.negative_binomial import CountTest

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def simulated(size, case, changed=None, sparse_scatter=0.5):
    """The counts, the true changes, and the design."""
    case = CASES[case] if isinstance(case, str) else case
    rng = np.random.default_rng(1)
    depths = rng.lognormal(4, 1.5, size)
    dispersions = (0.02 + sparse_scatter / depths) * rng.lognormal(0, 0.6, size)
    return *draw(rng, depths, dispersions, case, changed), Design.of(case.sheet, case.question)


def called(counts, model, **options):
    return (changes_of(counts, model, **options)["fdr"] < 0.05).to_numpy()


@pytest.fixture(scope="module")
def lymphoblasts(real_data):
    counts = pd.read_csv(real_data / "differential/lcl_H3K27ac_counts.hg19.tsv.gz", sep="\t")
    return counts.filter(regex="GM1289[12].*read_cnt")


@pytest.mark.parametrize("case", ["2 against 2", "3 paired donors", "sex and age", "4 groups"])
def test_the_fit_and_the_test_equal_their_plain_twin(case):
    counts, _, compared = simulated(60, case, 0.3)
    counts[:, 0] = 40 * (compared.codes == 1)
    counts, model = counts[:, counts.any(axis=0)].astype(float), compared.model
    factors = scale.median_ratios(counts)
    test = CountTest.of(
        counts, np.broadcast_to(factors[:, None], counts.shape), model, 0 * model.blocks
    )
    effects, pvalues = len(test.fit.effects), test.pvalues()
    for region, (row, dispersion) in enumerate(
        zip(test.counts.T, test.dispersions[0], strict=True)
    ):
        coefficients, _, full = plain.fit(row, factors, model.matrix, dispersion)
        ratio = 2 * (full - plain.fit(row, factors, model.reduced.matrix, dispersion)[2])
        np.testing.assert_allclose(test.fit.effects[:, region], coefficients[-effects:], atol=2e-3)
        expected = stats.f.sf(ratio / effects, effects, test.degrees[region])
        assert pvalues[region] == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("case", ["3 paired donors", "sex and age"])
def test_the_adjusted_likelihood_has_the_slope_of_cox_and_reids(case):
    counts, _, compared = simulated(20, case, 0.3)
    model, dispersions = compared.model, np.full(counts.shape, 0.05)
    means = likelihood.fit(counts + 0.1, np.ones(counts.shape), dispersions, model).means
    around = np.array([0.049, 0.051])
    leverages = likelihood.leverages(means, dispersions, model)
    ours = likelihood.adjusted_likelihoods(counts, means, leverages, around)
    exact = [
        [plain.cox_reid(*pair, model.matrix, at) for at in around]
        for pair in zip(counts.T, means.T, strict=True)
    ]
    np.testing.assert_allclose(np.diff(ours.T), np.diff(exact), atol=1e-4)


@pytest.mark.parametrize("case", CASES)
def test_the_false_discovery_rate_holds(case):
    # Eight times the scatter of sparse regions would leave nothing to find.
    counts, truth, model = simulated(10_000, case, None, 0.5 if CASES[case].scatter == 1 else 0)
    found = called(counts, model)
    assert (truth[found] == 0).mean() < 0.05
    assert found[truth != 0].mean() > (0.45 if case in ("2 against 2", "5 against 5") else 0.1)
    assert called(simulated(10_000, case, 0)[0], model).sum() <= 1


def test_allowing_for_batches_finds_what_they_hide():
    counts, truth, paired = simulated(3000, "3 paired donors")
    blind, found = called(counts, design(3)), called(counts, paired)
    assert found.sum() > 1.5 * blind.sum()
    assert (truth[found] == 0).mean() < 0.05


@pytest.mark.parametrize("column", ["library_of", "donor", "Patient", "mouse_id", "Donor ID"])
def test_the_libraries_of_a_donor_are_one_replicate_even_across_batches(column):
    counts, _, _ = simulated(3000, "2 donors a group, 3 libraries each", 0)
    assert called(counts, design(6)).sum() > 100
    model = design(6, **{column: list("wwwxxxyyyzzz")}, batch=list("pqr") * 4)
    assert called(counts, model).sum() == 0


def test_the_libraries_of_a_sample_that_is_its_own_group_are_replicates():
    assert design(3, library_of=list("aaabbb")).replicate_model.spare_libraries == 4


def test_without_replicates_there_are_only_fold_changes():
    table = changes_of([[1000] * 30 + [0, 0], [1000] * 29 + [4000, 2, 0]], design(1))
    np.testing.assert_allclose(table["log2_fold_change"][-4:], [0, 2, 1, 0], atol=0.01)
    assert table[["pvalue", "fdr"]].isna().all(axis=None)
    assert "one library" in design(1).why_untestable


def test_empty_regions_and_extreme_counts_give_finite_results():
    rows = [[0, 0, 0, 0], [0, 0, 10**7, 10**7], [10**7, 0, 0, 1], [1, 0, 0, 0], [50, 55, 50, 52]]
    table = changes_of(np.transpose(rows), design(2, size_factor=[1] * 4))
    assert np.isfinite(table.drop(columns="higher_in")).all(axis=None)
    assert table.loc[0, ["log2_fold_change", "pvalue"]].tolist() == [0, 1]
    assert table["pvalue"].idxmin() == 1


def test_only_what_holds_under_the_sites_and_the_backgrounds_scale_is_called():
    """Most sites halve, so that the unchanged ones look gained beside them."""
    rng = np.random.default_rng(1)
    folds = np.repeat([0.5, 1, 4, 0.1], [1400, 400, 100, 100])
    depths = rng.lognormal(6, 0.5, 2000) * np.array([[1], [2], [1], [2]])
    counts = rng.poisson(depths * folds ** np.array([[0], [0], [1], [1]]))
    table = changes_of(counts, design(2, background=[1e6, 2e6, 1e6, 2e6]))
    sure = table["fdr"] < 0.05
    assert sure[1800:].all() and sure[:1800].sum() <= 10
    assert table["depends_on_scale"][:1800].mean() > 0.95
    spiked = changes_of(counts, design(2, size_factor=[1, 2, 1, 2], background=[1, 9, 9, 90]))
    assert spiked["log2_fold_change"][:1400].median() == pytest.approx(-1, abs=0.05)
    assert not spiked["depends_on_scale"].any()


@pytest.mark.parametrize(("share", "fold"), [(0.35, 8), (0.45, 2), (0.45, 4), (0.45, 0.25)])
def test_a_large_minority_that_changes_one_way_does_not_set_the_scale(share, fold):
    rng = np.random.default_rng(0)
    changes = np.arange(3000) < share * 3000
    means = rng.lognormal(4.5, 0.8, 3000) * np.where(changes, fold, 1) ** np.c_[[0, 0, 0, 1, 1, 1]]
    found = called(rng.poisson(means * rng.gamma(50, 1 / 50, means.shape)), design(3))
    assert found[changes].mean() > 0.8 and changes[found].mean() > 0.95


@pytest.mark.parametrize("contrast", ["microglia:neuron", "astrocyte:rest", "neuron:rest"])
def test_real_cell_types_keep_the_medians_scale(real_data, contrast):
    folder = real_data / "designs/brain"
    model = Design.of(pd.read_table(folder / "design.tsv"), Question(contrast))
    counts = pd.read_table(folder / "counts.tsv.gz")[model.libraries].T.to_numpy(float)
    factors = scale.median_ratios(counts)
    np.testing.assert_array_equal(scale.unchanged_scale(counts, factors, model.model), factors)


@pytest.mark.parametrize("background", [[1, 1, 1.1, 1.2], [1, 3, 2, 8], [0, 0, 0, 0]])
def test_small_or_inconsistent_shifts_leave_the_scale_alone(background):
    shift = scale.background_shift(np.ones(4), np.array(background), design(2).model)
    assert not (shift and shift.is_clear)


def test_size_factors_ignore_a_minority_of_changes_and_survive_sparse_counts():
    counts = np.outer([1, 4], np.arange(1, 101))
    counts[1, :20] *= 50
    np.testing.assert_allclose(scale.median_ratios(counts), [0.5, 2])
    np.testing.assert_allclose(scale.median_ratios(np.array([[1, 0], [0, 4]])), [0.5, 2])


@pytest.mark.parametrize(
    "depths", [[1, 1.3, 2, 2.6], [1, 1, 2, 2], [1, 1.05, 0.5, 0.52], [1, 1.05, 1.25, 1.3]]
)
def test_factors_to_multiply_by_are_refused(depths):
    depths = np.array(depths)
    counts = np.random.default_rng(0).poisson(np.outer(depths, np.arange(50, 650)))
    with pytest.raises(InputError, match="1 divided by each"):
        changes_of(counts, design(2, size_factor=1 / depths))
    assert not called(counts, design(2, size_factor=depths)).any()
    assert called(counts, design(2, size_factor=1 / depths), libraries_as_given=True).any()


def test_a_spike_in_may_oppose_the_depth_between_groups():
    """Half of the mark is lost, so the spike-in takes more of the reads."""
    spike_in = np.array([1, 1.2, 1.4, 1.68])
    means = np.outer(spike_in * [1, 1, 0.5, 0.5], np.arange(50, 650))
    table = changes_of(np.random.default_rng(0).poisson(means), design(2, size_factor=spike_in))
    assert table["log2_fold_change"].median() == pytest.approx(-1, abs=0.05)


def test_loess_removes_a_bias_with_depth_only_when_asked():
    rng = np.random.default_rng(0)
    depths = rng.lognormal(5, 1, 3000)
    counts = rng.poisson([depths, depths, *[depths * (depths / 150) ** 0.3] * 2])
    assert called(counts, design(2)).sum() > 500
    assert called(counts, design(2), change_scaling="loess").sum() < 10


def test_rates_equal_scipys():
    pvalues = np.random.default_rng(1).beta(0.3, 1, 500).round(3)
    np.testing.assert_allclose(
        false_discovery_rates(pvalues), stats.false_discovery_control(pvalues)
    )


def test_a_library_without_fragments_is_refused():
    with pytest.raises(InputError, match="no fragments"):
        changes_of([[3], [0]], design(1))


def test_planted_patterns_are_found_in_the_order_of_their_peaks():
    shapes = np.array([[2, 1, 0, 0, 0], [0, 2, 2, 0, 0], [0, 0, 0, 1, 2], [0] * 5])
    kinds = np.repeat(range(4), [150, 100, 200, 2500])
    rng = np.random.default_rng(0)
    means = rng.lognormal(5, 0.7, len(kinds)) * 2.0 ** np.repeat(shapes[kinds].T, 2, axis=0)
    model = Design.of(sheet_of("aabbccddee"), Question(test="condition"))
    table = changes_of(rng.poisson(means * rng.gamma(50, 1 / 50, means.shape)), model)
    assert table["pattern"].max() == 3
    assert (table["pattern"][:450].fillna(0) == kinds[:450] + 1).mean() > 0.97
    assert table["pattern"].notna().equals(table["fdr"] <= 0.05)
    assert table["higher_in"][:150].mode()[0] == "a"


def verdicts(counts, model):
    judged = judge_libraries(counts.astype(float), np.ones(counts.shape[1]), model)
    return dict(judged.loc[judged["verdict"] != "pass", ["library", "verdict"]].to_numpy())


@pytest.mark.parametrize("case", CASES)
def test_sound_libraries_pass(case):
    counts, _, model = simulated(2000, case)
    assert verdicts(counts, model) == {}


@pytest.mark.parametrize("case", ["2 against 2", "5 against 5", "3 paired donors", "4 groups"])
def test_a_library_of_pure_background_is_named(case):
    counts, _, model = simulated(2000, case)
    counts[-1] = np.random.default_rng(0).poisson(8, 2000)
    assert verdicts(counts, model) == {model.libraries[-1]: "no_enrichment"}


@pytest.mark.parametrize("listed", ["aaaabbbbbb", "aaaaaabbbb"])
def test_a_library_in_the_wrong_group_is_named(listed):
    counts, _, _ = simulated(2000, "5 against 5")
    model = Design.of(sheet_of(listed), Question("b:a"))
    assert verdicts(counts, model) == {
        model.libraries[9 - listed.count("b") + (listed[4] == "b")]: "other_group"
    }


@pytest.mark.parametrize("case", ["2 against 2", "3 paired donors", "3 variable against 10 tight"])
def test_methylation_is_judged_by_its_replicates(case):
    case, rng = CASES[case], np.random.default_rng(0)
    truth = np.where(np.arange(5000) < 500, -0.4, 0)
    means = rng.uniform(0.5, 0.9, 5000) + np.outer(case.shape, truth)
    reads = rng.integers(50, 400, 5000)
    precision = 300 / np.reshape(case.scatter, (-1, 1))
    levels = rng.binomial(reads, rng.beta(means * precision, (1 - means) * precision)) / reads
    levels[0, ::7] = levels[:, -1] = np.nan
    table = find_methylation_changes(levels, Design.of(case.sheet, case.question)).table
    found = (table["fdr"] < 0.05).to_numpy()
    assert found[:500].mean() > 0.8 and (truth[found] == 0).mean() < 0.06
    assert table["difference"][:500].mean() == pytest.approx(-0.4, abs=0.01)
    assert table.iloc[-1].isna().all()


@pytest.mark.parametrize("replicates", [3, 6])
def test_a_shallow_group_is_no_change_in_methylation(replicates):
    rng = np.random.default_rng(0)
    means = rng.beta(2, 0.7, 5000).clip(0.02, 0.98)
    reads = 1 + rng.poisson(np.outer(np.repeat([200, 6], replicates), rng.lognormal(0, 0.7, 5000)))
    levels = rng.binomial(reads, rng.beta(200 * means, 200 * (1 - means), reads.shape)) / reads
    assert (find_methylation_changes(levels, design(replicates)).table["fdr"] < 0.05).sum() <= 1


def test_real_changes_agree_with_deseq2(lymphoblasts, real_data):
    peer = pd.read_csv(real_data / "differential/lcl_GM12892_vs_GM12891.results.tsv.gz", sep="\t")
    table = changes_of(lymphoblasts.T, design(2))
    ours, theirs = table["fdr"] < 0.05, peer["DESeq2_padj"] < 0.05
    assert (ours & theirs).sum() / (ours | theirs).sum() >= 0.85
    assert table["log2_fold_change"].corr(peer["DESeq2_log2FC"]) >= 0.97


@pytest.mark.parametrize(
    ("data", "name", "formula", "test"),
    [
        ("brain", "any", "", "condition"),
        ("cortex", "paired", "~ donor + condition", "condition"),
        ("cortex", "interaction", "~ donor * condition", "donor:condition"),
        ("tcseq", "any", "", "condition"),
        ("tcseq", "linear", "~ hours", "hours"),
    ],
)
def test_real_designs_agree_with_the_peers_as_they_do(real_data, data, name, formula, test):
    folder = real_data / "designs" / data
    sheet, peers = pd.read_table(folder / "design.tsv"), pd.read_table(folder / "peers.tsv.gz")
    counts = pd.read_table(folder / "counts.tsv.gz")[sheet["sample"]].T
    ours = called(counts, Design.of(sheet, Question(test=test, formula=formula)))
    deseq2, edger = (peers[f"{name}_{each}"] < 0.05 for each in ("DESeq2_padj", "edgeR_FDR"))

    def shared(a, b):
        return (a & b).sum() / (a | b).sum()

    assert min(shared(ours, deseq2), shared(ours, edger)) >= shared(deseq2, edger) - 0.03


@pytest.mark.parametrize("case", ["2 against 2", "5 against 5"])
def test_the_rate_holds_with_real_dispersions(lymphoblasts, case):
    rng, case = np.random.default_rng(1), CASES[case]
    depths, trend = (values[::5] for values in moment_trend(lymphoblasts, list("aabb")))
    counts, truth = draw(rng, depths, trend * rng.lognormal(-0.32, 0.8, len(trend)), case)
    assert (truth[called(counts, Design.of(case.sheet, case.question))] == 0).mean() < 0.05
