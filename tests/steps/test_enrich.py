"""Pathways, factors and RNA through the command, on what the simulator plants."""

from xml.etree import ElementTree

import pandas as pd
import pytest

import enhound


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    folder = tmp_path_factory.mktemp("meaning")
    enhound.simulate(outdir=folder, marks="none", peaks="none")
    beds = {path.name.split(".")[0]: path for path in folder.glob("truth/*.enhancers.bed")}
    (folder / "all").write_text("".join(path.read_text() for path in beds.values()))
    for name, path in beds.items():
        rows = path.read_text().splitlines(keepends=True)
        (folder / f"{name}.bed").write_text("".join(row for row in rows if "specific" in row))
    matrices = (folder / f"{name}.jaspar" for name in ("motifs", "paralogues"))
    (folder / "both.jaspar").write_text("".join(path.read_text() for path in matrices))
    return folder


def enriched(folder, output, sample="heart", **given):
    common = {"genome": folder / "genome.fa.gz", "annotation": folder / "genes.gtf"}
    enhound.enrich(regions=folder / f"{sample}.bed", output=output, **common, **given)
    return pd.read_table(output)


@pytest.mark.parametrize("background", ["all", None])
def test_the_planted_pathway_is_first(cohort, tmp_path, background):
    given = {"gene_sets": cohort / "gene_sets.gmt", "background": background and cohort / "all"}
    first = enriched(cohort, tmp_path / "out", **given).iloc[0]
    assert (first["test"], first["name"]) == ("gene_set", "heart development")
    assert first["pvalue"] < 0.01 and first["genes"].startswith("Sim")


def test_the_expressed_paralogue_is_the_first_factor_and_has_a_logo(cohort, tmp_path):
    enriched(
        cohort,
        tmp_path / "out",
        background=cohort / "all",
        motifs=cohort / "both.jaspar",
        expression=cohort / "expression.tsv",
        expression_column="heart",
        factors=tmp_path / "factors",
        logos=tmp_path / "logos",
    )
    factors = pd.read_table(tmp_path / "factors")
    assert list(factors)[:5] == ["family", "factor", "motif", "fold", "qvalue"]
    assert list(factors.iloc[0, :2]) == ["HEART", "HEART2"] and len(factors) == 8
    drawing = ElementTree.parse(tmp_path / "logos")
    assert "HEART2" in drawing.getroot().itertext()
    assert len(drawing.findall(".//{*}path")) >= len(factors["consensus"][0])


def test_genes_go_up_with_the_sites_of_their_side_only(cohort, tmp_path, caplog):
    given = {"rna_changes": cohort / "rna.heart_vs_brain.tsv", "rna_genes": tmp_path / "genes"}
    aurocs = [
        enriched(cohort, tmp_path / "out", sample, background=cohort / "all", **given)["observed"]
        for sample in ("brain", "heart")
    ]
    assert aurocs[0][0] < 0.5 < aurocs[1][0]
    followers = pd.read_table(tmp_path / "genes").query("follows == 'yes'")
    assert len(followers) and (followers[["gained", "rna_log2_fold_change"]] > 0).all(axis=None)


@pytest.mark.parametrize(
    ("flags", "needed"),
    [
        (["--gene-sets", "gene_sets.gmt"], "--annotation"),
        (["--rna-changes", "rna.heart_vs_brain.tsv"], "--annotation"),
        (["--overlap", "all", "--factors", "factors"], "--motifs"),
    ],
)
def test_a_missing_input_is_named(cli, cohort, monkeypatch, flags, needed):
    monkeypatch.chdir(cohort)
    given = ["--regions", "heart.bed", "--genome", "genome.sizes", "--output", "out"]
    assert f"give {needed} too" in cli("enrich", *given, *flags, code=2).output
