"""Whole studies on the server of `make test-galaxy`, too slow for CI."""

import re
from collections import Counter
from pathlib import Path

import pytest
from galaxy_server import (
    URL,
    History,
    choose,
    fill,
    link,
    needs_server,
    page_on,
    press_run,
    simulated,
)
from playwright.sync_api import expect

pytestmark = needs_server
GATA1 = "ENSG00000102145"
MYB = "chr6:135,400,000-135,550,000"  # with its enhancers' variants for red blood cells
K562 = {
    "K562 H3K27ac": "k562/wgEncodeBroadHistoneK562H3k27acStdPk.broadPeak.gz",
    "K562 H3K4me1": "k562/wgEncodeBroadHistoneK562H3k4me1StdPk.broadPeak.gz",
    "K562 DNase": "k562/wgEncodeAwgDnaseUwdukeK562UniPk.narrowPeak.gz",
    "GENCODE TSSs": "hg19/GENCODEv19-TSSs.bed.gz",
    "GWAS Catalog": "hg19/gwascatalog20120320.txt.gz",
}


def insert(page, part):
    page.get_by_role("button", name=f"Insert {part}").last.click()


def unfold(page, section):
    page.locator(".portlet-header", has_text=section).last.click()


def test_the_tutorial_works_on_k562(browser, real_data):
    history = History("K562")
    for name, file in K562.items():
        history.upload(name, (real_data / file).read_bytes(), "hg19")
    with page_on(browser, history) as page:
        page.goto(URL)
        page.get_by_text("enhound: start here").click()
        page.get_by_role("link", name="Find enhancers").click()
        fill(page, "cohort|samples_0|name", "K562")
        for number, mark in enumerate(["H3K27ac", "H3K4me1", "DNase-seq"]):
            if number:
                insert(page, "Mark")
            expect(page.get_by_text("Mark or assay", exact=True)).to_have_count(number + 1)
            choose(page, "Mark or assay", mark)
            choose(page, "File", f"K562 {mark.removesuffix('-seq')}")
        choose(page, "Genes", "GENCODE TSSs")
        results = history.results(press_run(page, history))

        enhancers = history.rows(results["tables"]["K562"])
        assert 20_000 < len(enhancers) < 80_000 and not results["changes"]
        assert any(row["best_gene"].startswith(GATA1) for row in enhancers)
        assert history.finished(results["enhancers"]["K562"])["genome_build"] == "hg19"
        # The eye does nothing until the page, too, has learnt that the job is over.
        green = f"#dataset-{history.item('Report of K562')['id']}[data-state=ok]"
        page.locator(f"{green} .display-btn").click()
        report = page.frame_locator("#frame")
        report.get_by_text(f"{len(enhancers):,} enhancers in K562").wait_for()

        page.goto(URL)
        page.get_by_text("enhound: work with enhancers").click()
        page.get_by_role("link", name="Test enhancers for enrichment").click()
        page.locator('[id="form-element-regions"] [title="Dataset collection"]').click()
        choose(page, "Enhancers", "Enhancers of K562")
        unfold(page, "Trait-associated variants")
        choose(page, "Variants", "GWAS Catalog")
        tested = history.rows(press_run(page, history)["outputs"][0])
        assert "corpuscular" in tested[0]["name"]  # a trait of red blood cells

        page.goto(f"{URL}/?tool_id=enhound_plot")
        for result in ("Enhancer tables", "Other results", "Links to genes"):
            choose(page, result, f"{result} of K562")
        fill(page, "figure|at", MYB)
        choose(page, "Variants", "GWAS Catalog")
        choose(page, "File type", "SVG")
        figure, _, numbers = press_run(page, history)["outputs"]
    assert figure["name"] == f"Locus of {MYB} (SVG)" and re.search(r">rs\d+<", history.text(figure))
    assert "rs7775698" in history.text(numbers)  # the figure has room for only some names


def test_a_time_course_from_the_form_finds_the_planted_patterns(browser):
    history = simulated(samples=3, time_course=True, genome_size=6_000_000)
    with page_on(browser, history) as page:
        page.goto(f"{URL}/?tool_id=enhound_run")
        choose(page, "How are your files organised?", "named after the samples")
        choose(page, "Mark or assay", "H3K27ac")
        choose(page, "Collection with an element for each sample", "Simulated H3K27ac replicates")
        unfold(page, "conditions, batches and comparisons")
        for day in range(3):
            insert(page, "Sample's group")
            fill(page, f"comparison|groups_{day}|name", f"day{day}")
            insert(page, "Other column")
            fill(page, f"comparison|groups_{day}|covariates_0|column", "hours")
            fill(page, f"comparison|groups_{day}|covariates_0|cell", str(24 * day))
        insert(page, "Test of a term")
        fill(page, "comparison|terms_0|test", "hours")
        fill(page, "comparison|formula", "~ C(hours)")
        changes = history.results(press_run(page, history))["changes"]

    assert list(changes)[:2] == ["hours.H3K27ac", "hours.H3K27ac.patterns"]
    changed = [row for row in history.rows(changes["hours.H3K27ac"]) if row["pattern"] != "NA"]
    planted = [line.split() for line in history.text(history.item("Planted patterns")).splitlines()]
    found = Counter(
        (wave, row["higher_in"])
        for chrom, start, end, wave, *_ in planted
        for row in changed
        if row["chrom"] == chrom and int(row["start"]) < int(end) and int(start) < int(row["end"])
    )
    right = {("early", "0"), ("transient", "24"), ("late", "48")}
    assert set(found) == right and found.total() > len(planted) / 2


@pytest.fixture(scope="module")
def example():
    return simulated(samples=2, genome_size=6_000_000)


@pytest.fixture(scope="module")
def explained(example):
    given = {
        "cohort|collection": "Simulated H3K27ac replicates",
        "annotation": "Simulated genes",
        "reference_genome|genome": "Simulated genome sequence",
        "meaning|gene_sets": "Simulated gene sets",
        "meaning|motifs": "Simulated motifs",
        "meaning|rna_0|file": "Simulated RNA-seq of heart:limb",
        "page|variants": "Simulated GWAS variants",
    }
    inputs = {path: link(example.item(name)) for path, name in given.items()}
    inputs |= {"cohort|layout": "collections", "cohort|mark|chosen": "H3K27ac"}
    inputs |= {"reference_genome|source": "history", "meaning|rna_0|groups": "heart:limb"}
    return example.run("run", inputs | {"control_group": "limb", "browser|hub": True})


def test_pathways_factors_rna_and_variants_come_back(example, explained):
    results = example.results(explained)

    def first(name, **cells):
        return next(r for r in example.rows(results["others"][name]) if cells.items() <= r.items())

    gained = {"subset": "gained in heart_vs_limb.H3K27ac"}
    assert "heart" in first("enrichment.tsv", test="gene_set", **gained)["name"].lower()
    assert first("factors.tsv", **gained)["factor"] == "HEART1"
    assert "heart trait" in example.text(results["others"]["traits.tsv"])
    assert "\tSim" in example.text(results["others"]["variants.tsv"])
    rna = results["changes"]["heart_vs_limb.H3K27ac.rna (positive = higher in heart)"]
    assert example.rows(rna)[0]["gene"].startswith("Sim")


def test_the_hub_is_served_with_every_file_that_it_names(example, explained):
    hub = example.item("Track hub of heart, limb")

    def served(path):
        return example.content(hub, filename=f"myHub/{path}")

    assert b"genomesFile genomes.txt" in served("hub.txt")
    tracks = Path(re.search(r"^trackDb (.*)", served("genomes.txt").decode(), re.M)[1])
    files = re.findall(r"bigDataUrl (.*)", served(tracks).decode())
    kinds = {served(tracks.parent / file)[:4] for file in files}
    assert kinds == {bytes.fromhex("26fc8f88"), bytes.fromhex("ebf28987")}  # bigWig and bigBed


def test_the_report_is_made_again_from_the_results(example, explained):
    lists = {each["output_name"]: each for each in explained["output_collections"]}
    changes = example.get(f"dataset_collections/{lists['changes']['id']}")["elements"]
    inputs = {
        "run": link(example.item("Run record of heart, limb")),
        "tables": link(lists["tables"]),
        "changes": {"values": [{"src": "dce", "id": changes[0]["id"]}]},
        "more|consensus": link(example.elements(lists["others"])["consensus.tsv"]),
    }
    assert (
        "volcano.heart_vs_limb.H3K27ac" in example.results(example.run("report", inputs))["plots"]
    )


def test_the_training_workflow_refuses_one_file_as_two_marks(example):
    given = {
        "EP300 peaks": "Simulated heart: EP300 peaks",
        "H3K27ac reads": "Simulated heart: H3K27ac reads",
        "H3K4me1 reads": "Simulated heart: H3K27ac reads",
        "Control reads": "Simulated heart: control reads",
        "Genome": "Simulated genome",
        "Genes": "Simulated genes",
    }
    inputs = {label: link(example.item(name)) for label, name in given.items()}
    path = f"workflows/{example.workflow('Train a REPTILE model')}/invocations"
    started = example.post(path, inputs=inputs, history_id=example.id, inputs_by="name")
    (job,) = example.get(
        "jobs", invocation_id=example.invocation(started["id"])["id"], state="error"
    )
    log = example.get(f"jobs/{job['id']}", full=True)["stderr"]
    assert '"Simulated heart: H3K27ac reads" is given twice, as H3K27ac and as H3K4me1' in log
