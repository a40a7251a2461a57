"""GEP's commands, on the simulated cohort and on K562."""

import re
from dataclasses import replace

import pandas as pd
import pytest
from single_metrics import weighted_f1

from enhound.formats.annotation.tested_elements import read_elements
from enhound.formats.bed import read_regions
from enhound.formats.results.gep_tables import read_gep_table
from enhound.formats.sheets.samplesheet import read_sheet
from enhound.formats.stored.catalogue import open_model
from enhound.formats.stored.model_file import write_model
from enhound.genome import intervals
from enhound.gep.feature_names import canonical_feature


@pytest.fixture(scope="module")
def heart(test_data):
    sheet = ["--input", test_data / "samplesheet.csv", "--sample", "heart"]
    return [*sheet, "--genome", test_data / "genome.sizes", "--annotation", test_data / "genes.gtf"]


@pytest.fixture(scope="module")
def planted(test_data):
    return test_data / "truth" / "heart.enhancers.bed"


@pytest.fixture(scope="module")
def table(cli, heart, planted, tmp_path_factory):
    path = tmp_path_factory.mktemp("gep") / "table.tsv"
    cli("gep-training-set", *heart, "--positives", planted, "--output", path)
    return path


def recall(planted, calls):
    return intervals.overlaps(read_regions(planted), read_regions(calls)).mean()


def test_three_steps_equal_one_and_find_the_planted_enhancers(cli, heart, planted, tmp_path):
    windows, scores, steps, direct = (tmp_path / name for name in "abcd")
    cli("gep-preselect", *heart, "--output", windows)
    cli("gep-predict", *heart, "--regions", windows, "--output", scores, "--threads", 1)
    cli("gep-shrink", *heart[:-2], "--scores", scores, "--output", steps)
    cli("gep-predict", *heart, "--calls", direct, "--threads", 2)
    assert steps.read_bytes() == direct.read_bytes()
    assert recall(planted, direct) > 0.9
    cli("gep-predict", *heart, "--calls", steps, "--blacklist", direct)
    assert steps.read_text() == ""


def test_given_regions_keep_their_order_and_promoters_are_rejected(cli, heart, planted, tmp_path):
    kinds = {"enhancer": planted, "promoter": planted.with_name("promoters.bed")}
    parts = [intervals.resize(read_regions(path), 145).assign(name=k) for k, path in kinds.items()]
    given = pd.concat(parts).iloc[::-1, :4]
    given.to_csv(tmp_path / "regions", sep="\t", header=False, index=False)
    cli("gep-predict", *heart, "--regions", tmp_path / "regions", "--output", tmp_path / "out")
    scored = pd.read_csv(tmp_path / "out", sep="\t")
    assert scored["start"].tolist() == given["start"].tolist()
    accepted = (scored["score"] > 0.5).groupby(scored["id"]).mean()
    assert accepted["enhancer"] > 0.9
    assert accepted["promoter"] < 0.1


def test_the_training_set_is_balanced_and_500_bp_wide(table):
    rows = pd.read_csv(table, sep="\t")
    assert rows["Class"].mean() == 0.5
    assert {int(p.split("_")[-1]) - int(p.split("_")[-2]) for p in rows["Position"]} == {500}


@pytest.mark.parametrize("kind", ["forest", "svm", "screen"])
def test_a_trained_model_calls_enhancers(cli, heart, planted, table, tmp_path, kind):
    model, ranked = tmp_path / "model", tmp_path / "ranked"
    options = ["--screen", table] if kind == "screen" else ["--classifier", kind]
    options += ["--folds", 3, "--trees", 20, "--importances", ranked]
    cli("gep-train", table, table, "--output", model, *options)
    assert ("ranking" in open_model(model).classifiers) == (kind == "screen")
    assert pd.read_csv(ranked, sep="\t")["importance"].sum() == pytest.approx(1, abs=1e-4)
    cli("gep-predict", *heart, "--model", model, "--calls", tmp_path / "calls")
    assert recall(planted, tmp_path / "calls") > 0.8


def test_own_marks_and_own_negatives(cli, heart, planted, tmp_path):
    inputs = ["--file", "heart", "My_TF", planted, *heart[4:]]
    inactive = planted.with_name("promoters.bed")
    rows, model = tmp_path / "rows", tmp_path / "model"
    cli(
        "gep-training-set",
        *inputs,
        "--positives",
        planted,
        "--negatives",
        inactive,
        "--output",
        rows,
    )
    cli("gep-train", rows, "--output", model, "--folds", 2, "--trees", 5)
    assert open_model(model).feature_names == ["My_TF", "tss_distance"]
    error = cli("gep-predict", *heart, "--model", model, "--calls", rows, code=1).stderr
    assert "needs peaks of My_TF" in error
    error = cli("gep-train", rows, "--output", model, "--feature", "MyTF", code=1).stderr
    assert 'Did you mean "My_TF"' in error


def test_tables_as_people_save_them(tmp_path):
    (tmp_path / "table").write_text("position;CLASS;Remarks;atac;Tss Dist\n1_0_500;TRUE;ok;1;90\n")
    table = read_gep_table(tmp_path / "table", canonical_feature)
    assert table.to_dict("records") == [
        {"chrom": "1", "label": True, "DNase": 1, "tss_distance": 90}
    ]


def test_empty_and_summit_files(cli, heart, test_data, tmp_path):
    rows = [row for row in read_sheet(test_data / "samplesheet.csv") if row.sample == "heart"]
    files = [w for row in rows if row.mark != "P300" for w in ("--file", "h", row.mark, row.file)]
    arguments = ["gep-predict", *files, "--file", "h", "P300", tmp_path / "p300", *heart[4:]]
    (tmp_path / "p300").write_text("")
    log = cli(*arguments, "--calls", tmp_path / "calls").stderr
    assert "holds no P300 peaks" in log
    assert "-p300" not in log
    (tmp_path / "p300").write_text("chr1\t500\t501\tsummit\t9\n")
    assert "summits" in cli(*arguments, "--calls", tmp_path / "calls", code=1).stderr


def test_a_model_whose_parts_do_not_match_is_refused(cli, heart, tmp_path):
    model = open_model("gep-k4me1")
    write_model(replace(model, settings={"inputs": {"enhancer": ["H3K27ac"]}}), tmp_path / "model")
    options = ["--model", tmp_path / "model", "--calls", tmp_path / "calls"]
    assert "do not match" in cli("gep-predict", *heart, *options, code=1).stderr


@pytest.mark.parametrize(("classifier", "expected"), [("forest", 0.96), ("svm", 0.93)])
def test_accuracy_on_the_papers_table(cli, real_data, tmp_path, classifier, expected):
    options = ["--classifier", classifier, "--trees", 30, "--output", tmp_path / "model"]
    log = cli("gep-train", real_data / "gep" / "training.tsv", *options).stderr
    assert float(re.search(r"10-fold accuracy (\S+)", log)[1]) == pytest.approx(expected, abs=0.01)
    assert len(open_model(tmp_path / "model").features) == 8  # the nine, less their ratio


def test_k562(cli, real_data, tmp_path):
    k562, hg19 = real_data / "k562", real_data / "hg19"
    inputs = ["--input", k562 / "samplesheet.csv", "--genome", hg19 / "hg19.chrom.sizes"]
    inputs += ["--annotation", hg19 / "gencode.v19.coding_tss.tsv.gz"]
    cli("gep-predict", *inputs, "--calls", tmp_path / "gep")
    cli("combine", *inputs, "--gep", tmp_path / "gep", "--output", tmp_path / "answer")
    calls, answer = read_regions(tmp_path / "gep"), read_regions(tmp_path / "answer")
    gold = read_elements(k562 / "gold_standard.tsv")
    assert 40_000 <= len(calls) <= 57_000
    assert recall(k562 / "gep_example_predictions.bed", tmp_path / "gep") >= 0.9
    assert weighted_f1(gold.labels, intervals.overlaps(gold.regions, calls)) >= 0.55
    assert weighted_f1(gold.labels, intervals.overlaps(gold.regions, answer)) >= 0.56
    assert recall(k562 / "fantom5_enhancers.bed", tmp_path / "answer") >= 0.85
    assert (answer["end"] - answer["start"]).sum() < 0.013 * 3.1e9
    assert len(intervals.merge(answer, gap=-1)) == len(answer)


@pytest.mark.parametrize(
    "command",
    [
        "gep-predict --calls out",
        "gep-preselect --output out",
        "gep-training-set --positives peaks --output out",
        "combine --gep peaks --output out",
    ],
)
def test_an_annotation_that_stops_short_is_refused(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sizes").write_text("chr1\t50000000\nchr2\t40000000\n")
    (tmp_path / "genes").write_text("chr1\t9000\t9900\tA\t0\t+\n")
    (tmp_path / "peaks").write_text("chr1\t100\t900\ta\t800\nchr2\t100\t900\tb\t800\n")
    inputs = "--file s H3K27ac peaks --file s ATAC peaks --genome sizes --annotation genes"
    assert "no gene on chr2" in cli(*command.split(), *inputs.split(), code=1).stderr


def test_a_region_that_tested_both_ways_is_active(cli, heart, planted, tmp_path):
    (tmp_path / "inactive").write_text(planted.read_text() + "chr1\t100\t600\tx\t0\t.\n")
    command = ["gep-training-set", *heart, "--positives", planted, "--output", tmp_path / "out"]
    cli(*command, "--negatives", tmp_path / "inactive")
    labels = read_gep_table(tmp_path / "out", canonical_feature)["label"]
    assert (labels.sum(), (~labels).sum()) == (len(read_regions(planted)), 1)
    assert "also among the positives" in cli(*command, "--negatives", planted, code=1).stderr


def test_scores_of_unnamed_regions_are_judged_by_place(cli, heart, planted, tmp_path):
    places = read_regions(planted)[["chrom", "start", "end"]].head(3)
    places.loc[3] = ["chr1", 100, 600]
    places.to_csv(tmp_path / "regions", sep="\t", header=False, index=False)
    labels = places.assign(chrom="1", label=[1, 1, 1, 0])[::-1]
    labels.to_csv(tmp_path / "labels", index=False)
    scores, output = tmp_path / "scores", tmp_path / "out"
    cli("gep-predict", *heart, "--regions", tmp_path / "regions", "--output", scores)
    cli("evaluate", "--scores", scores, "--labels", tmp_path / "labels", "--output", output)
    assert "scores\tlabels\tall\tauroc\t1\t" in output.read_text()
