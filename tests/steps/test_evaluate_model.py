import numpy as np
import pandas as pd
import pytest

from enhound.evaluate.reptile_trial import shuffled_dmrs
from enhound.evaluate.results import Judge
from enhound.evaluate.trials import FULL, Trial, assign_folds, cross_validation
from enhound.formats.bigwig.writer import write_bigwig
from enhound.genome.chromosomes import Genome

REGIONS = 150


@pytest.fixture
def evaluate_model(cli, tmp_path):
    """The values, a column for each metric; or, with `code`, the message."""

    def run(*arguments, code=0):
        output = tmp_path / "out"
        result = cli("evaluate-model", *arguments, "--bootstraps", 0, "--output", output, code=code)
        if code:
            return result.stderr
        keys = ["variant", "held_out", "training_share"]
        return pd.read_csv(output, sep="\t").pivot_table("value", keys, "metric")

    return run


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    """An enhancer differs from its references only in a DMR, and is balanced around it."""
    folder, rng = tmp_path_factory.mktemp("cohort"), np.random.default_rng(0)
    active = {sample: rng.random(REGIONS) < 0.4 for sample in "ab"}
    number = np.arange(REGIONS)
    chrom, start = [f"chr{n // 50 + 1}" for n in number], number % 50 * 2000
    regions = pd.DataFrame({"chr": chrom, "start": start, "end": start + 2000, "id": number})
    dmrs = regions.assign(end=start + 100, id=[f"dmr:{n}" for n in number])
    shared, sheet = rng.normal(0, 3, (REGIONS, 1)), []
    for sample in "abcd":
        bins = shared + rng.normal(0, 0.1, (REGIONS, 20))
        bins[active.get(sample, []), :2] += [3, -3]
        regions[f"H3K27ac_{sample}"], dmrs[f"H3K27ac_{sample}"] = bins.mean(axis=1), bins[:, 0]
        genome = Genome(dict.fromkeys(chrom, 100_000))
        tracks = zip(genome.names, bins.astype(np.float32).reshape(3, -1), strict=True)
        write_bigwig(folder / sample, genome, 100, tracks, 1)
        sheet += ["--file", sample, "H3K27ac", folder / sample]
    tables = {"regions": regions, "dmrs": dmrs, "labels": pd.DataFrame({"id": number, **active})}
    arguments = ["--reptile-trees", 10, "--folds", 3, "--sample", "a"]
    for name, table in tables.items():
        table.to_csv(folder / name, sep="\t", index=False)
        arguments += [f"--{name}", folder / name]
    return arguments, sheet


def gep_table(path, seed, sign=1):
    rng = np.random.default_rng(seed)
    label = np.arange(80) % 2
    position = [f"chr{n // 20}_{n}_{n + 1}" for n in range(80)]
    marks = {"H3k27ac": label if sign > 0 else 1 - label, "Dnase": rng.integers(0, 2, 80)}
    pd.DataFrame({"Position": position, "Class": label, **marks}).to_csv(path, index=False)
    return path


def test_ablations_show_what_the_model_relies_on(evaluate_model, cohort, tmp_path):
    arguments, sheet = cohort
    found = (
        evaluate_model(
            *(*arguments, *sheet, "--ablations", "--other-reference", "c", "--split", "chromosome"),
            *("--importances", tmp_path / "importances"),
        )["auroc"]
        .xs("all", level="held_out")
        .droplevel(1)
    )
    assert found[["full", "other_references"]].min() > 0.93
    assert found[["no_dmrs", "no_references", "shuffled_dmrs"]].max() < 0.75
    importances = pd.read_csv(tmp_path / "importances", sep="\t")
    assert importances.groupby("classifier")["feature"].first()["dmrs"] == "H3K27ac_dev"


def test_reptile_across_samples_without_tracks(evaluate_model, cohort):
    arguments = [*cohort[0], "--sample", "b", "--split", "sample", "--ablations"]
    found = evaluate_model(*arguments, "--threads", 1)
    assert found["auroc"]["full"][["a", "b"]].min() > 0.9
    assert found["auroc"]["swapped_dmrs", "all", 1] < 0.7
    assert found.equals(evaluate_model(*arguments, "--threads", 3))


@pytest.mark.parametrize("classifier", ["forest", "svm"])
def test_gep_across_cell_types_is_not_shown_the_held_out_one(classifier, evaluate_model, tmp_path):
    options = [
        "--classifier",
        classifier,
        "--gep-trees",
        5,
        "--table",
        gep_table(tmp_path / "k", 0),
    ]
    within = evaluate_model(*options, "--split", "chromosome", "--folds", 2)
    assert within["accuracy"]["full"].tolist() == [1, 1, 1]
    across = evaluate_model(
        *options, "--table", gep_table(tmp_path / "h", 1, -1), "--split", "sample"
    )
    assert across["accuracy"]["full"].droplevel(1).to_dict() == {"all": 0, "h": 0, "k": 0}


def test_the_learning_curve_trains_on_nested_shares_of_the_training_rows():
    labels, seen = np.arange(400) < 40, []

    def predict(train, test):
        assert not (train & test).any()
        seen.append(train)
        return labels[test].astype(float)

    trial = Trial(pd.DataFrame({"label": labels}), {FULL: predict}, None)
    results = cross_validation(trial, np.tile(["x", "y"], 200), True, Judge(bootstraps=0))
    used = [first | second for first, second in zip(seen[::2], seen[1::2], strict=True)]
    assert [(rows.sum(), labels[rows].sum()) for rows in used] == [
        (400, 40),
        (40, 4),
        (100, 10),
        (200, 20),
        (300, 30),
    ]
    assert not (used[1] & ~used[2]).any()
    assert set(results["training_share"]) == {0, 0.1, 0.25, 0.5, 0.75, 1}


def test_an_element_is_held_out_in_all_samples_at_once():
    examples = pd.DataFrame({"element": np.tile(np.arange(30), 2), "label": np.arange(60) % 7 == 0})
    folds = assign_folds(examples, "stratified", 3, seed=0)
    assert folds[:30].tolist() == folds[30:].tolist()
    assert len(set(folds)) == 3


def test_shuffled_dmrs_fall_evenly_where_they_fit():
    regions = pd.DataFrame({"chrom": "1", "start": [0, 100, 200], "end": [9, 110, 212]})
    owners, places = shuffled_dmrs(regions, np.full(4000, 10), np.random.default_rng(0))
    shares = places["start"].value_counts(normalize=True).to_dict()
    assert shares == pytest.approx(dict.fromkeys([100, 200, 201, 202], 0.25), abs=0.03)
    assert np.array_equal(owners, places["start"] // 100)


def test_options_that_do_not_fit_are_named(evaluate_model, cohort, tmp_path):
    table = ["--table", gep_table(tmp_path / "k", 0)]
    assert "or --table" in evaluate_model(code=2)
    assert "or --table" in evaluate_model(*table, "--ablations", code=2)
    assert "two samples" in evaluate_model(*table, "--split", "sample", code=1)
    ranking = ["--classifier", "svm", "--importances", tmp_path / "importances"]
    assert "does not rank" in evaluate_model(*table, *ranking, code=2)
    assert "no bigWig for H3K27ac of b" in evaluate_model(
        *cohort[0], *cohort[1][:4], "--ablations", code=1
    )
