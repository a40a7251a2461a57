"""Pathways, factors, RNA, states and --resources in a run of peaks."""

import pandas as pd
import pytest
from downloaded import as_downloaded
from workflow_jobs import calls, files_in, play

import enhound
from enhound.formats.bed import read_regions
from enhound.formats.resources.folder import RECORD
from enhound.genome.intervals import overlaps


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    """With a folder of resources, and an RNA table that is the other way round."""
    folder = tmp_path_factory.mktemp("meaning")
    enhound.simulate(outdir=folder, marks="none", peaks="DNase,H3K27ac,H3K4me1,H3K27me3")
    as_downloaded(folder, folder / "resources")
    rna = pd.read_table(folder / "rna.heart_vs_limb.tsv")
    rna.assign(log2FoldChange=-rna["log2FoldChange"]).to_csv(folder / "reversed.csv", index=False)
    (folder / "bound.csv").write_text(
        "sample,category,file,name\n,tf_binding,heart/heart_TF.narrowPeak,GATA4 in heart\n"
    )
    return folder


def given(folder):
    files = {"input": "samplesheet.csv", "evidence": "bound.csv", "expression": "expression.tsv"}
    return {name: str(folder / file) for name, file in (files | {"resources": "resources"}).items()}


@pytest.fixture(scope="module")
def finished(cohort):
    rna = [("heart:limb", cohort / "reversed.csv"), ("limb:heart", cohort / "reversed.csv")]
    enhound.run(**given(cohort), genome="GRCm39", rna_changes=rna, outdir=cohort / "out", threads=1)
    return enhound.read_results(cohort / "out")


@pytest.mark.parametrize("sample", ["limb", "liver"])
def test_each_samples_pathway_and_expressed_factor_come_first(finished, sample):
    subset = f"specific to {sample}"
    assert not finished.enrichment["subset"].str.startswith("only in").any()
    terms = finished.enrichment.query("subset == @subset and test == 'gene_set'")
    assert terms["name"].iloc[0] == f"{sample} development"
    factors = finished.factors[finished.factors["subset"] == subset]
    assert factors["factor"].iloc[0] == f"{sample.upper()}2" and factors["family"].is_unique


def test_evidence_goes_by_its_name_and_the_resources_motifs_are_no_evidence(finished):
    assert set(finished.enrichment.query("test == 'overlap'")["name"]) == {"GATA4 in heart"}
    assert finished.enhancers["heart"]["motifs"].isna().all()


def test_a_reversed_table_is_told_of_and_turned_round(finished, cohort):
    tests = {n.facts["contrast"]: n for n in finished.run.steps if n.step == "enrich-rna"}
    assert [tests[name].facts["was_reversed"] for name in tests] == [True, False]
    assert "the other way round" in tests["heart:limb"].warnings[0]
    assert tests["heart:limb"].facts["auroc"] == pytest.approx(tests["limb:heart"].facts["auroc"])
    ours = finished.rna["heart_vs_limb"].set_index("gene")
    planted = pd.read_table(cohort / "rna.heart_vs_limb.tsv")["log2FoldChange"].rename(
        lambda row: f"Sim{row + 1}"
    )
    assert ours["rna_log2_fold_change"].to_dict() == pytest.approx(planted[ours.index].to_dict())


def test_planted_states_are_found_and_reach_the_consensus(finished, cohort):
    states = read_regions(cohort / "out/heart/heart.states.bed")
    active, unused, poised = (
        read_regions(cohort / f"truth/heart.{name}.bed")
        for name in ("enhancers", "primed", "poised")
    )
    planted = {"active": active, "primed": unused[~overlaps(unused, poised)], "poised": poised}
    for state, sites in planted.items():
        found = {name: overlaps(sites, own).sum() for name, own in states.groupby("name")}
        assert found[state] > 0.75 * sum(found.values()) and found[state] > 0.4 * len(sites)
    sites = finished.consensus
    primed_here = sites[(sites["state_heart"] == "primed") & (sites["state_limb"] == "active")]
    assert overlaps(primed_here, unused).mean() > 0.6


def test_the_report_shows_them_and_names_no_folder(finished, cohort):
    page = (cohort / "out/report.html").read_text()
    for words in "limb development", "LIMB2", "image/svg", "was reversed", "States of the":
        assert words in page
    assert str(cohort) not in page and "heart:limb reversed.csv" in page


def test_nextflows_jobs_give_the_same(finished, cohort, cli, tmp_path, monkeypatch):
    def execute(_step, words, folder):
        monkeypatch.chdir(folder)
        cli(*words[1:])

    rna = ",".join(f"{pair}={cohort}/reversed.csv" for pair in ("heart:limb", "limb:heart"))
    published = play(given(cohort) | {"rna_changes": rna}, tmp_path, execute)
    assert "factors.tsv" in published and calls(published) == calls(files_in(cohort / "out"))


def test_where_few_sites_are_specific_those_of_only_one_group_are_tested(cohort, tmp_path):
    peaks = [(n, "H3K27ac", cohort / f"{n}/{n}_H3K27ac.broadPeak") for n in ("limb", "liver")]
    common = {"genome": cohort / "genome.sizes", "annotation": cohort / "genes.gtf"}
    common |= {"gene_sets": cohort / "gene_sets.gmt", "specific_margin": 1000, "threads": 1}
    enhound.run(file=peaks, outdir=tmp_path, **common)
    first = enhound.read_results(tmp_path).enrichment.groupby("subset")["name"].first()
    assert first.to_dict() == {f"only in {n}": f"{n} development" for n in ("limb", "liver")}


def test_with_no_subset_there_is_a_warning(finished, cohort, cli, tmp_path):
    shared = finished.consensus.assign(specific_to="", only_in="")
    shared.to_csv(tmp_path / "consensus", sep="\t", index=False)
    given = "--consensus", tmp_path / "consensus", "--output", tmp_path / "out"
    genes = "--annotation", cohort / "genes.gtf", "--gene-sets", cohort / "gene_sets.gmt"
    words = "enrich-subsets", *given, *genes, "--genome", cohort / "genome.sizes"
    assert "Nothing is tested" in cli(*words).output
    assert "Too few" not in cli(*words, "--whole").output


def test_a_lone_sample_is_tested_against_the_genome(cohort, tmp_path):
    peaks = [("heart", "H3K27ac", cohort / "heart/heart_H3K27ac.broadPeak")]
    enhound.run(file=peaks, resources=cohort / "resources", outdir=tmp_path, threads=1)
    results = enhound.read_results(tmp_path)
    assert set(results.enrichment["test"]) == {"motif", "gene_set"}
    assert list(results.factors.iloc[0, :2]) == ["all enhancers", "HEART"]
    assert not (tmp_path / "heart/heart.states.bed").exists()


@pytest.mark.parametrize(
    ("flags", "code", "cause"),
    [
        ("--genome genome.sizes --gene-sets gene_sets.gmt", 1, "--gene-sets needs --annotation"),
        ("--genome genome.sizes --motifs motifs.jaspar", 1, "must be a FASTA"),
        ("--resources resources --rna-changes hart:limb reversed.csv", 1, 'Did you mean "heart"'),
        ("--resources resources --rna-changes heart:limb expression.tsv", 1, "log2FoldChange"),
        ("--resources resources --genome hg38", 2, "--resources are for mm39"),
        ("--resources truth", 1, RECORD),
    ],
)
def test_slips_are_named_before_any_work(cli, cohort, monkeypatch, flags, code, cause):
    monkeypatch.chdir(cohort)
    assert cause in cli("check", "--input", "samplesheet.csv", *flags.split(), code=code).output


def test_each_pattern_of_a_comparison_is_a_subset(finished, cohort, tmp_path):
    sites = finished.consensus
    patterns = sites["specific_to"].map({"limb": 1, "liver": 2}).astype("Int64")
    changes = sites[["chrom", "start", "end"]].assign(pattern=patterns)
    changes.to_csv(tmp_path / "changes", sep="\t", index=False, na_rep="NA")
    enhound.enrich_subsets(
        consensus=cohort / "out/consensus.tsv",
        genome=cohort / "genome.sizes",
        annotation=cohort / "genes.gtf",
        gene_sets=cohort / "gene_sets.gmt",
        changes=tmp_path / "changes",
        changes_name="hours",
        output=tmp_path / "out",
    )
    first = pd.read_table(tmp_path / "out").groupby("subset")["name"].first()
    assert list(first.filter(like="pattern").items()) == [
        ("pattern 1 in hours", "limb development"),
        ("pattern 2 in hours", "liver development"),
    ]
