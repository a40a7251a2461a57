import numpy as np
import pandas as pd
import pytest

import enhound
from enhound.formats.bed import read_regions
from enhound.genome.intervals import overlap_pairs, overlaps

CONTRACT = ["chrom", "start", "end", "id", "gene", "tss", "distance", "abc", "score"]
PEAKS = {"DNase": "narrowPeak", "H3K27ac": "broadPeak"}


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cohort")
    marks = {"marks": "H3K4me1,H3K4me3,H3K27ac", "peaks": "DNase,H3K27ac,P300", "bigwigs": True}
    enhound.simulate(outdir=folder, genome_size=6_000_000, samples=2, threads=1, **marks)
    return folder


def peaks(cohort, *samples):
    return [
        (sample, mark, cohort / sample / f"{sample}_{mark}.{ending}")
        for sample in samples
        for mark, ending in PEAKS.items()
    ]


def tracks(cohort, *marks):
    return [("heart", mark, cohort / "heart" / f"heart_{mark}.bw") for mark in marks]


def reference(cohort):
    return {"genome": cohort / "genome.sizes", "annotation": cohort / "genes.gtf"}


def run(cohort, outdir, files, **flags):
    found = enhound.run(file=files, outdir=outdir, threads=1, **reference(cohort), **flags)
    assert not found.left_out
    return enhound.read_results(outdir)


def facts(results):
    return {notes.sample: notes.facts for notes in results.run.steps if notes.step == "link-genes"}


@pytest.fixture
def link(cohort, tmp_path):
    def linked(**flags):
        regions = cohort / "truth" / "heart.enhancers.bed"
        given = {"regions": regions, "file": peaks(cohort, "heart"), **reference(cohort)}
        found = enhound.link_genes(**given | flags, output=tmp_path / "links.tsv")
        return found, pd.read_table(tmp_path / "links.tsv")

    return linked


@pytest.fixture(scope="module")
def outdir(cohort, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    run(cohort, folder, peaks(cohort, "heart", "limb"))
    return folder


def test_a_run_finds_planted_targets_and_flags_its_calls(cohort, outdir):
    results = enhound.read_results(outdir)
    links, enhancers = results.links["heart"], results.enhancers["heart"]
    assert list(links.columns[:9]) == CONTRACT
    assert links["score"].between(facts(results)["heart"]["cutoff"] - 1e-6, 1).all()
    assert (links["called"] == overlaps(links, enhancers)).all()
    assert set(links["called"]) == {0, 1}
    assert links["enhancer"].dropna().str.split(",").explode().isin(enhancers["id"]).all()
    planted = read_regions(cohort / "truth" / "heart.targets.bed")
    pair, call = overlap_pairs(planted, enhancers)
    targets = planted["name"].to_numpy()[pair]
    best, nearest = (
        enhancers[name].to_numpy()[call] == targets for name in ("best_gene", "nearest_gene")
    )
    assert best.mean() > 0.5
    # From peaks alone, the weakest of the simulated promoters look silent, and cannot be named.
    seen = np.isin(targets, results.genes["heart"].query("silent == 0")["gene"])
    assert best[seen].mean() > nearest[seen].mean() > 0


def test_the_tables_of_a_run_agree(outdir):
    results = enhound.read_results(outdir)
    links, genes = results.links["heart"], results.genes["heart"]
    distal = links[links["promoter"] == 0]
    assert genes["gene"].is_unique

    def pairs(table, column):
        listed = table.assign(site=table[column].str.split(",")).explode("site")
        return {(row.gene, row.site) for row in listed.itertuples() if row.site}

    called = pairs(genes, "enhancers")
    assert called == pairs(distal[distal["called"] == 1], "enhancer")
    assert {site for _, site in called} <= set(results.enhancers["heart"]["id"])
    assert pairs(genes, "uncalled_sites") == pairs(distal[distal["called"] == 0], "id") != set()
    assert genes["enhancer_count"].sum() == len(called)
    arcs = pd.read_table(outdir / "heart" / "heart.links.bedpe", header=None)
    assert (arcs[[1, 4, 6]].to_numpy() == distal[["start", "tss", "gene"]].to_numpy()).all()
    assert 'path="heart/heart.links.bedpe"' in (outdir / "igv_session.xml").read_text()
    assert "Sites were linked to genes" in (outdir / "report.html").read_text()
    own = pd.concat(results.enhancers.values())[["id", "score", "best_gene", "link_score"]]
    assert results.consensus["other_genes"].notna().any()
    assert results.consensus["best_gene"].notna().mean() > 0.9
    assert len(results.consensus.merge(own.drop_duplicates())) == len(results.consensus)


@pytest.mark.parametrize(
    ("marks", "evidence"), [(["H3K27ac"], ["acetylated"]), (["H3K4me1", "H3K4me3"], [])]
)
def test_tracks_give_links(cohort, tmp_path, marks, evidence):
    files = tracks(cohort, *marks)
    if not evidence:
        # The only model for these marks needs methylation too.
        made = tmp_path / "more"
        enhound.simulate(
            outdir=made, genome_size=6_000_000, samples=2, marks="Meth", peaks="none", bigwigs=True
        )
        files += tracks(made, "Meth")
    results = run(cohort, tmp_path / "results", files)
    assert facts(results)["heart"]["evidence"] == evidence
    assert results.links["heart"]["called"].sum() > 20


def test_reads_give_the_same_links_in_a_run_and_in_the_step(test_data, tmp_path):
    flags = {"file": [("heart", "H3K27ac", test_data / "heart" / "heart_H3K27ac.bam")]}
    flags |= {"link_min_score": 0, **reference(test_data)}
    enhound.run(**flags, outdir=tmp_path, threads=1)
    calls, links = (tmp_path / "heart" / f"heart.{end}" for end in ("enhancers.bed", "links.tsv"))
    found = enhound.link_genes(**flags, regions=calls, site_links=tmp_path / "again.tsv")
    assert found.links
    assert found.evidence == ["acetylated"]
    assert (tmp_path / "again.tsv").read_text() == links.read_text()


def test_evidence_feeds_links_and_no_enhancers_score(cohort, outdir, tmp_path):
    (tmp_path / "always.txt").write_text("Sim1\nSIMG00000002\n")
    results = run(
        *(cohort, tmp_path / "results", peaks(cohort, "heart", "limb")),
        evidence_file=[("heart", "loops", cohort / "heart" / "heart_loops.bedpe")],
        expression=cohort / "expression.tsv",
        ubiquitous_genes=tmp_path / "always.txt",
    )
    assert {"loops", "ubiquitous", "expression"} < set(facts(results)["heart"]["evidence"])
    assert "loops" not in facts(results)["limb"]["evidence"]
    bed = "heart/heart.enhancers.bed"
    assert (tmp_path / "results" / bed).read_text() == (outdir / bed).read_text()


def test_a_sample_that_the_expression_table_lacks_keeps_its_links(cohort, tmp_path, caplog):
    table = pd.read_table(cohort / "expression.tsv")[["gene_id", "heart"]]
    table.to_csv(tmp_path / "heart.csv", index=False)
    files = peaks(cohort, "heart", "limb")
    results = run(cohort, tmp_path / "results", files, expression=tmp_path / "heart.csv")
    assert ["expression" in each["evidence"] for each in facts(results).values()] == [True, False]
    assert len(results.links["limb"])
    assert 'there is no column "limb"' in caplog.text


def test_a_run_with_no_annotation_has_no_links(cohort, tmp_path):
    flags = {"file": peaks(cohort, "heart"), "genome": cohort / "genome.sizes", "outdir": tmp_path}
    with pytest.raises(enhound.InputError, match="needs --annotation"):
        enhound.run(**flags, link_min_score=0)
    enhound.run(**flags)
    results = enhound.read_results(tmp_path)
    assert not results.links
    assert results.enhancers["heart"]["best_gene"].isna().all()


def test_a_users_regions_keep_their_places_and_names(link, tmp_path):
    (tmp_path / "mine.bed").write_text("chr1\t500000\t505000\t007\n2\t900000\t900100\t.\n")
    _, links = link(regions=tmp_path / "mine.bed", link_min_score=0)
    assert set(links["id"].astype(str)) == {"007", "chr2:900000-900100"}
    assert set(links["end"] - links["start"]) == {5000, 100}
    assert not links.duplicated(["id", "gene"]).any()
    assert links["distance"].max() > 1_000_000


@pytest.mark.parametrize("with_peaks", [True, False])
def test_no_regions_give_empty_tables(cohort, link, tmp_path, with_peaks):
    (tmp_path / "none.bed").touch()
    others = {name: tmp_path / name for name in ("site_links", "bedpe", "genes", "table")}
    files = peaks(cohort, "heart") * with_peaks
    _, links = link(regions=tmp_path / "none.bed", file=files, **others)
    assert links.empty
    assert list(links.columns[:9]) == CONTRACT
    assert pd.read_table(others["site_links"]).empty != with_peaks


def test_blacklisted_sites_get_no_links(link, tmp_path):
    _, before = link()
    before[:1].iloc[:, :3].to_csv(tmp_path / "bad.bed", sep="\t", header=False, index=False)
    _, after = link(blacklist=tmp_path / "bad.bed")
    assert after.equals(before[before["start"] != before["start"][0]].reset_index(drop=True))


def test_expression_needs_no_header_and_genes_in_common(cohort, link, tmp_path, caplog):
    table = pd.read_table(cohort / "expression.tsv")
    table[["gene", "heart"]].to_csv(tmp_path / "bare", sep="\t", header=False, index=False)
    assert link(expression=tmp_path / "bare")[1].equals(
        link(expression=cohort / "expression.tsv")[1]
    )
    (tmp_path / "other").write_text("Myc\t5\n")
    assert link(expression=tmp_path / "other")[1].equals(link()[1])
    assert "it has only 0 of the annotation's" in caplog.text


@pytest.mark.parametrize(("genes", "added"), [(100, 1), (99, 0.001)])
def test_a_short_table_of_logarithms_silences_no_gene(cohort, link, tmp_path, caplog, genes, added):
    table = pd.read_table(cohort / "expression.tsv")[["gene", "heart"]]
    others = pd.DataFrame({"gene": [f"other{n}" for n in range(genes)], "heart": 0})
    table = pd.concat([table, others])[:genes]
    table.assign(heart=np.log10(table["heart"] + added)).to_csv(tmp_path / "logs", index=False)
    assert link(expression=tmp_path / "logs")[1].equals(link()[1])
    assert "look like logarithms" in caplog.text


def test_a_table_is_no_list_of_ubiquitous_genes(cohort, link):
    with pytest.raises(enhound.InputError, match="one name on a line"):
        link(ubiquitous_genes=cohort / "expression.tsv")


def test_a_model_learns_a_screen_and_serves_a_run(cohort, link, tmp_path):
    """The screen is the opposite of nature, so no other model would do."""
    _, pairs = link(link_min_score=0)
    screen = pairs.assign(regulated=pairs["distance"] > 500_000).iloc[::5]
    screen.to_csv(tmp_path / "screen.csv", index=False)
    model, given = tmp_path / "mine.model", {"file": peaks(cohort, "heart"), **reference(cohort)}
    found = enhound.link_train(screen=tmp_path / "screen.csv", output=model, **given)
    assert set(found.cutoffs) == {"regions", "open", "acetylated", "open+acetylated"}
    assert link(link_model=model)[1]["distance"].median() > 500_000 > link()[1]["distance"].median()
    results = run(cohort, tmp_path / "results", tracks(cohort, "H3K27ac"), link_model=model)
    assert facts(results)["heart"]["model"] == "links-custom"
    assert results.links["heart"]["distance"].median() > 500_000
    with pytest.raises(enhound.InputError, match="a links model is needed"):
        enhound.check(link_model="gep-paper", **given)
