"""Runs that compare groups."""

import json

import numpy as np
import pandas as pd
import pytest

import enhound
from enhound.formats.bed import read_regions
from enhound.genome.intervals import overlaps


@pytest.fixture
def sheet(replicated):
    rows = pd.read_csv(replicated / "samplesheet.csv")
    rows["file"] = [replicated / file for file in rows["file"]]
    return rows.drop(columns="control")


@pytest.fixture
def run(cli, replicated, tmp_path):
    def command(rows, *flags, name="run", code=0):
        rows.to_csv(tmp_path / "sheet.csv", index=False)
        given = ["--input", tmp_path / "sheet.csv", "--genome", replicated / "genome.sizes"]
        outdir = ["--outdir", tmp_path / "out"] if name == "run" else ["--json"]
        return cli(name, *given, *outdir, *flags, code=code)

    return command


def planned(result):
    tasks = json.loads(result.stdout)["tasks"]
    return [task["outputs"][0] for task in tasks if task["step"] == "compare"]


def test_two_groups_are_compared_and_the_planted_changes_found(run, sheet, replicated, tmp_path):
    run(sheet[sheet["sample"] != "liver"], "--annotation", replicated / "genes.gtf")
    [(name, changes)] = enhound.read_results(tmp_path / "out").changes.items()
    assert name == "limb_vs_heart.H3K27ac"
    b, a = (
        overlaps(changes, read_regions(replicated / f"truth/{sample}.enhancers.bed"))
        for sample in ("limb", "heart")
    )
    found = np.sign(changes["log2_fold_change"]) * (changes["fdr"] <= 0.05)
    assert (found == b.astype(int) - a)[a != b].mean() > 0.8
    # Planted enhancers lose their methylation.
    assert (changes["methylation_b"] - changes["methylation_a"])[found > 0].mean() < -0.2
    folder = tmp_path / "out" / "changes"
    assert len(read_regions(folder / f"{name}.gained.bed")) == (found > 0).sum()
    assert len(read_regions(folder / f"{name}.lost.bed")) == (found < 0).sum()
    genes = pd.read_table(folder / f"{name}.genes.tsv").set_index("gene")
    assert genes["gained"].to_dict() == (found > 0).groupby(changes["best_gene"]).sum().to_dict()
    assert "limb against heart) were tested" in (tmp_path / "out" / "report.html").read_text()


def test_lanes_are_no_replicates(run, sheet, tmp_path):
    said = run(sheet.assign(replicate=1), "--contrast", "heart:liver").stderr
    changes = enhound.read_results(tmp_path / "out").changes["heart_vs_liver.H3K27ac"]
    assert changes["pvalue"].isna().all() and changes["log2_fold_change"].abs().max() > 1
    assert "no p-values" in said + (tmp_path / "out" / "run.json").read_text()
    assert not list((tmp_path / "out").glob("changes/*.bed"))


def test_more_than_two_groups_need_a_contrast(run, sheet):
    assert not planned(result := run(sheet, name="check"))
    assert "Choose with --contrast" in result.stdout
    asked = run(sheet, "--contrast", "liver:heart", "--contrast", "heart:limb", name="check")
    assert planned(asked) == [f"changes/{n}.H3K27ac.tsv" for n in ("liver_vs_heart", "heart_vs_limb")]


def test_any_row_of_a_sample_gives_its_condition(run, sheet):
    condition = np.where(sheet["sample"] == "heart", "wt", "k/o")
    rows = sheet.assign(condition=np.where(sheet["mark"] == "Meth", condition, ""))
    assert planned(run(rows, name="check")) == ["changes/k_o_vs_wt.H3K27ac.tsv"]


def test_slips_in_the_design_stop_the_run_before_it_starts(run, sheet):
    def refusal(rows, contrast="heart:limb"):
        return run(rows, "--contrast", contrast, name="check", code=1).stderr

    assert 'Did you mean "heart"' in refusal(sheet, "haert:limb")
    assert "no batch holds both" in refusal(sheet.assign(batch=sheet["sample"]))
    assert "the condition" in refusal(sheet.assign(condition=sheet["replicate"]))
    assert "both need reads" in refusal(sheet[(sheet["sample"] != "limb") | (sheet["mark"] == "Meth")])


def test_a_failed_sample_costs_only_its_own_comparison(run, sheet, tmp_path):
    (tmp_path / "cut.bam").write_bytes(sheet["file"].iloc[-1].read_bytes()[:-5000])
    sheet.loc[sheet.index[-1], "file"] = tmp_path / "cut.bam"
    run(sheet, "--contrast", "liver:heart", "--contrast", "limb:heart", code=3)
    results = enhound.read_results(tmp_path / "out")
    assert list(results.changes) == ["limb_vs_heart.H3K27ac"]
    assert "liver is not compared with heart" in " ".join(results.run.warnings)
