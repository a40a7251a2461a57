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
    assert (changes["methylation_limb"] - changes["methylation_heart"])[found > 0].mean() < -0.2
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
    assert planned(asked) == [
        f"changes/{n}.H3K27ac.tsv" for n in ("liver_vs_heart", "heart_vs_limb")
    ]


def test_any_row_of_a_sample_gives_its_condition(run, sheet):
    condition = np.where(sheet["sample"] == "heart", "wt", "k/o")
    rows = sheet.assign(condition=np.where(sheet["mark"] == "Meth", condition, ""))
    assert planned(run(rows, name="check")) == [
        f"changes/k_o_vs_wt.{m}.tsv" for m in ("H3K27ac", "Meth")
    ]


def test_slips_in_the_design_stop_the_run_before_it_starts(run, sheet):
    def refusal(rows, contrast="heart:limb"):
        return run(rows, "--contrast", contrast, name="check", code=1).stderr

    assert 'Did you mean "heart"' in refusal(sheet, "haert:limb")
    assert "no batch holds both" in refusal(sheet.assign(batch=sheet["sample"]))
    cased = sheet["sample"].map({"heart": "wt", "limb": "WT", "liver": "ko"})
    assert "differ only in case" in refusal(sheet.assign(condition=cased), "ko:wt")
    assert "the condition" in refusal(sheet.assign(condition=sheet["replicate"]))
    assert "both need reads" in refusal(
        sheet[(sheet["sample"] != "limb") | (sheet["mark"] == "Meth")]
    )


def test_a_failed_sample_costs_only_its_own_comparison(run, sheet, tmp_path):
    (tmp_path / "cut.bam").write_bytes(sheet["file"].iloc[-1].read_bytes()[:-5000])
    sheet.loc[sheet.index[-1], "file"] = tmp_path / "cut.bam"
    run(sheet, "--contrast", "liver:heart", "--contrast", "limb:heart", code=3)
    results = enhound.read_results(tmp_path / "out")
    assert list(results.changes) == ["limb_vs_heart.H3K27ac"]
    assert "liver is not compared with heart" in " ".join(results.run.warnings)


def test_genotypes_and_long_names_get_files_of_their_own(run, sheet):
    def names(*conditions, contrasts):
        rows = sheet[sheet["mark"] != "Meth"]
        rows = rows.assign(
            condition=rows["sample"].map(
                dict(zip(rows["sample"].unique(), conditions, strict=True))
            )
        )
        return planned(run(rows, *(f"--contrast={each}" for each in contrasts), name="check"))

    genotypes = names("AA", "Aa", "aa", contrasts=["Aa:AA", "aa:AA"])
    assert genotypes[0] == "changes/Aa_vs_AA.H3K27ac.tsv"
    assert len({name.casefold() for name in genotypes}) == 2
    a, b, c = (letter * 125 for letter in "abc")
    assert all(len(name) < 100 for name in names(a, b, c, contrasts=[f"{a}:{b}", f"{a}:{c}"]))


def test_other_columns_are_for_the_formula_and_are_named_if_it_lacks_them(run, sheet):
    rows = sheet.assign(litter=sheet["replicate"], sex=sheet["sample"] == "limb")
    rows = rows[rows["mark"] != "Meth"]
    assert "does not allow for litter" in run(rows, "--test=condition", name="check").stdout
    paired = run(rows, "--formula=~ litter + condition", name="check")
    assert planned(paired) == ["changes/condition.H3K27ac.tsv"] and "allow for" not in paired.stdout
    refused = run(rows, "--formula=~ sex + condition", name="check", code=1)
    assert "condition is confounded with sex" in refused.stderr


def test_donors_reach_the_design_without_their_names(run, sheet, tmp_path):
    rows = sheet[(sheet["mark"] == "H3K27ac") & (sheet["sample"] != "liver")]
    run(rows.assign(patient_id="MRN" + rows["replicate"].astype(int).astype(str)))
    design = enhound.read_results(tmp_path / "out").designs["H3K27ac"]
    assert design["patient_id"].astype(int).tolist() == [1, 2, 1, 2]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Three days, whose samplesheet is a data frame."""
    folder = tmp_path_factory.mktemp("course")
    files = {"marks": "H3K27ac", "peaks": "none", "reads_format": "tagalign"}
    design = {"time_course": True, "samples": 3, "replicates": 2, "genome_size": 3_000_000}
    enhound.simulate(outdir=folder, threads=1, skip_annotation=True, **design, **files)
    rows = pd.read_csv(folder / "samplesheet.csv").assign(patient_name="Ann Other")
    rows[["file", "control"]] = rows[["file", "control"]].map(lambda name: folder / name)
    given = {"genome": folder / "genome.sizes", "threads": 1}
    enhound.run(input=rows, outdir=folder / "out", formula="~ C(day)", test="day", **given)
    return folder, rows, given


def test_the_planted_waves_of_a_time_course_are_its_patterns(course):
    folder, _, _ = course
    results = enhound.read_results(folder / "out")
    changes, waves = results.changes["day.H3K27ac"], read_regions(folder / "truth/waves.bed")
    for pattern, wave in enumerate(["early", "transient", "late"], 1):
        own = changes["pattern"][overlaps(changes, waves[waves["name"] == wave])]
        assert (own == pattern).mean() > 0.8
    assert changes["pattern"][~overlaps(changes, waves)].notna().mean() < 0.05
    assert results.patterns["day.H3K27ac"]["pattern"].unique().tolist() == [1, 2, 3]
    assert set(results.libraries["day.H3K27ac"]["verdict"]) == {"pass"}
    assert len(results.counts["H3K27ac"]) == len(changes)
    page = (folder / "out/report.html").read_text()
    assert "Patterns: H3K27ac by C(day)" in page and "follow 3 patterns" in page
    assert "Libraries: H3K27ac" in page
    tables = [*(folder / "out").glob("changes/*"), folder / "out/run.json"]
    assert not any("Ann Other" in path.read_text() for path in tables)


def test_given_sites_keep_their_ids_in_another_cohort(course, tmp_path):
    folder, rows, given = course
    first = enhound.read_results(folder / "out").consensus
    enhound.run(input=rows[rows["day"] > 0], outdir=tmp_path, sites=first, **given)
    later = enhound.read_results(tmp_path)
    assert later.consensus["id"].tolist() == first["id"].tolist()
    assert later.changes["day2_vs_day1.H3K27ac"]["id"].tolist() == first["id"].tolist()
    assert (later.consensus["samples"] == 0).any()


def test_later_samples_may_have_calls_outside_the_given_sites(course, tmp_path):
    folder, rows, given = course
    sites = enhound.read_results(folder / "out").consensus.iloc[::2]
    enhound.run(input=rows[rows["day"] > 0], outdir=tmp_path, sites=sites, **given)
    assert enhound.read_results(tmp_path).consensus["id"].tolist() == sites["id"].tolist()
    assert (tmp_path / "report.html").exists()


def test_methylation_is_tested_between_replicates_at_given_sites(tmp_path):
    """Two depths stand in for two replicates of each tissue."""
    rows = []
    for depth in 20, 30:
        design = {"samples": 2, "genome_size": 1_000_000, "wgbs_depth": depth, "threads": 1}
        folder = tmp_path / str(depth)
        enhound.simulate(outdir=folder, marks="Meth", peaks="none", skip_annotation=True, **design)
        own = pd.read_csv(folder / "samplesheet.csv")
        rows.append(own.assign(file=[folder / file for file in own["file"]], replicate=depth))
    heart, limb = (read_regions(folder / f"truth/{t}.enhancers.bed") for t in ("heart", "limb"))
    sites = pd.concat([heart, limb])[["chrom", "start", "end"]].drop_duplicates()
    given = {"genome": folder / "genome.sizes", "sites": sites, "threads": 1}
    enhound.run(input=pd.concat(rows), outdir=tmp_path / "out", **given)
    changes = enhound.read_results(tmp_path / "out").changes["limb_vs_heart.Meth"]
    in_heart, in_limb = overlaps(changes, heart), overlaps(changes, limb)
    found = np.sign(changes["difference"]) * (changes["fdr"] <= 0.05)
    assert (found == in_heart.astype(int) - in_limb)[in_heart != in_limb].mean() > 0.9
    assert found[in_heart & in_limb].abs().sum() <= 2
