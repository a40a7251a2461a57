import pandas as pd
import pytest

import enhound
from enhound.formats.results import tables

SAMPLES = ("heart", "limb")


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cohort")
    design = {"genome_size": 6_000_000, "samples": 2, "marks": "none", "peaks": "DNase,H3K27ac"}
    enhound.simulate(outdir=folder, threads=1, **design)
    return folder


def test_a_run_finds_each_traits_sample_and_each_sets_enhancer_and_gene(cohort, tmp_path):
    enhound.run(
        input=cohort / "samplesheet.csv",
        genome=cohort / "genome.sizes",
        annotation=cohort / "genes.gtf",
        variants=cohort / "credible_sets.tsv",
        outdir=tmp_path,
        threads=1,
    )
    results = enhound.read_results(tmp_path)
    best = results.traits.set_index("trait")["best_sample"].fillna("")
    assert best.to_dict() == {"heart trait": "heart", "limb trait": "limb", "unrelated trait": ""}
    assert len(results.variants) == len(pd.read_table(cohort / "credible_sets.tsv"))
    columns = ["chrom", "start", "position", "trait", "gene"]
    planted = pd.read_table(cohort / "truth/causal_variants.bed", names=columns).dropna()
    sets = results.credible_sets.merge(planted).dropna(subset="enhancer")
    assert len(sets) > 0.7 * len(planted)
    for row in sets.itertuples():
        assert row.enhancer in set(results.enhancers[row.active_in.split(",")[0]]["id"])
    is_other = [row.gene in str(row.other_genes).split(",") for row in sets.itertuples()]
    assert (sets["best_gene"] == sets["gene"]).mean() > 0.5 and any(is_other)


@pytest.fixture
def link(cli, cohort, tmp_path):
    def link(*options):
        for name in SAMPLES:
            options += ("--enhancers", cohort / f"truth/{name}.enhancers.bed", "--sample", name)
        outputs = "--output", tmp_path / "variants", "--traits", tmp_path / "traits"
        cli("link-variants", "--genome", cohort / "genome.sizes", *outputs, *options)
        return tables.VARIANTS.read(tmp_path / "variants"), tables.TRAITS.read(tmp_path / "traits")

    return link


def test_each_file_of_summary_statistics_is_a_trait(link, cohort):
    files = "--variants", cohort / "summary_statistics.tsv", "--variants", cohort / "gwas.tsv"
    variants, traits = link(*files)
    assert (variants["trait"] == "summary_statistics.tsv").sum() == 80
    best = traits.set_index("trait")["best_sample"].dropna()
    assert best.to_dict() == {
        "summary_statistics.tsv": "heart",
        "heart trait": "heart",
        "limb trait": "limb",
    }


def test_a_study_that_found_nothing_gives_empty_tables(link, cohort):
    variants, traits = link(
        *("--variants", cohort / "summary_statistics.tsv", "--gwas-pvalue", "1e-30"),
        *("--annotation", cohort / "genes.gtf"),
    )
    assert variants.empty and traits.empty and "fold_heart" in traits
