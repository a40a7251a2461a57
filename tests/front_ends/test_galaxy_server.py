"""The server of `make galaxy`, through its pages and its API. `make test-galaxy` runs these."""

import gzip
import os
import re
import sqlite3
import threading
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
import requests
from galaxy_server import (
    URL,
    History,
    choose,
    each_of,
    fill,
    link,
    needs_server,
    page_on,
    press_run,
    simulated,
)
from playwright.sync_api import expect

from enhound import __version__

pytestmark = needs_server
GENOME_AND_GENES = {"Genome": "Simulated genome", "Genes": "Simulated genes"}
EXAMPLES = {
    "GEP from peaks": {
        "H3K27ac peaks": "Simulated H3K27ac peaks",
        "H3K4me1 peaks": "Simulated H3K4me1 peaks",
        "Open-chromatin peaks": "Simulated DNase peaks",
    },
    "REPTILE from raw files": {
        "Methylation calls": "Simulated methylation calls",
        "H3K27ac reads": "Simulated H3K27ac reads",
        "H3K4me1 reads": "Simulated H3K4me1 reads",
        "Control reads": "Simulated control reads",
    },
    "Train a REPTILE model": {
        "EP300 peaks": "Simulated heart: EP300 peaks",
        "H3K27ac reads": "Simulated heart: H3K27ac reads",
        "H3K4me1 reads": "Simulated heart: H3K4me1 reads",
        "Control reads": "Simulated heart: control reads",
    },
}


@pytest.fixture(scope="module")
def example():
    return simulated(samples=2)


@pytest.fixture
def page(browser, example):
    with page_on(browser, example) as opened:
        yield opened


def open_workflow(page, example, name):
    page.goto(f"{URL}/workflows/run?id={example.workflow(name)}")
    page.locator("#run-workflow").wait_for()


def run_workflow(page, example):
    with page.expect_response(re.compile(r"/api/workflows/\w+/invocations$")) as sent:
        page.locator("#run-workflow").click()
    return sent.value.json()[0]["id"]


def renamed(example, name, ending):
    """The collection reversed, with its elements named as Galaxy names them after files."""
    elements = reversed(example.elements(example.item(name)).items())
    return example.collect(f"{name} by file", {sample + ending: each for sample, each in elements})


def best_match(example, dataset):
    """The sample whose planted enhancers a BED file recovers best."""
    called = example.starts(dataset)
    found = {
        sample: sum(any(abs(at - c) < 2000 for c in called) for at in example.starts(planted))
        for sample, planted in example.elements(example.item("Planted enhancers")).items()
    }
    return max(found, key=found.get)


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_workflows_form_opens_and_takes_the_example_data(page, example, name):
    assert {each["name"] for each in example.get("workflows")} >= set(EXAMPLES)
    open_workflow(page, example, name)
    for label, dataset in (EXAMPLES[name] | GENOME_AND_GENES).items():
        choose(page, label, dataset)
    expect(page.get_by_text("may contain tools which have changed")).to_have_count(0)
    expect(page.locator("#run-workflow")).to_be_enabled()
    assert name in example.text(example.item("What to do next"))


def test_a_workflow_runs_from_its_page_to_its_results(page, example):
    renamed(example, "Simulated H3K27ac peaks", "_H3K27ac.broadPeak")
    chosen = EXAMPLES["GEP from peaks"] | {"H3K27ac peaks": "Simulated H3K27ac peaks by file"}
    open_workflow(page, example, "GEP from peaks")
    for label, dataset in (chosen | GENOME_AND_GENES).items():
        choose(page, label, dataset)
    started = run_workflow(page, example)
    assert History("meanwhile").upload("late.bed", b"chr1\t1\t9\n")["state"] == "ok"
    done = example.invocation(started)
    assert set(example.get(f"invocations/{started}/jobs_summary")["states"]) == {"ok"}

    enhancers = example.elements(done["output_collections"]["Enhancers"])
    assert list(enhancers) == ["heart", "limb"]
    for sample, dataset in enhancers.items():
        assert best_match(example, dataset) == sample
        assert example.finished(dataset)["name"].startswith(f"{sample}: Enhancers")
    genes = [row["best_gene"] for row in example.rows(done["outputs"]["Consensus"])]
    assert sum(gene.startswith("Sim") for gene in genes) > len(genes) / 2
    assert example.item("Links to genes")["history_content_type"] == "dataset_collection"
    consensus = example.finished(done["outputs"]["Consensus BED"])
    assert consensus["extension"] == "bed" and len(example.starts(consensus)) > 50
    page.goto(f"{URL}/workflows/invocations/{started}/outputs")
    page.locator("#center").get_by_text(consensus["name"]).wait_for()

    calls = {"values": [{"src": "hda", "id": each["id"]} for each in enhancers.values()]}
    genes = link(example.item("Simulated genes"))
    judged = example.run("evaluate", {"calls": calls, "genome_wide|annotation": genes})
    assert all(f"{sample}: Enh" in example.text(judged["outputs"][0]) for sample in enhancers)


def test_a_workflow_left_at_its_defaults_stops_and_says_why(page, example):
    open_workflow(page, example, "GEP from peaks")
    done = example.invocation(run_workflow(page, example))
    (job,) = example.get("jobs", invocation_id=done["id"], tool_id="enhound_match_samples")
    assert "is given twice" in example.get(f"jobs/{job['id']}", full=True)["stderr"]
    assert job["state"] == "error" and done["state"] == "failed"


def test_a_form_shows_its_refusals_before_any_job(page, example):
    def refuses(message):
        page.locator("#execute").first.click()
        expect(page.locator(".ui-form-error", has_text=message)).to_be_in_viewport(timeout=60_000)

    jobs = example.get("jobs", history_id=example.id)
    page.goto(f"{URL}/?tool_id=enhound_run")
    fill(page, "cohort|samples_0|name", "heart")
    choose(page, "Mark or assay", "H3K27ac")
    choose(page, "File", "Simulated heart: EP300 peaks")
    refuses("The datasets have no build")
    page.get_by_role("button", name="Insert Mark").click()
    expect(page.get_by_text("Mark or assay", exact=True)).to_have_count(2)
    choose(page, "Mark or assay", "H3K4me1")
    choose(page, "File", "Simulated heart: EP300 peaks")
    refuses("is given twice, as H3K27ac and as H3K4me1")
    assert len(example.get("jobs", history_id=example.id)) == len(jobs)


def test_collections_in_different_orders_are_refused_and_in_one_order_keep_their_names(example):
    chips, controls = (example.item(f"Simulated {each} reads") for each in ("H3K27ac", "control"))
    chips = example.collect("reversed", dict(reversed(example.elements(chips).items())))
    inputs = {"replicates_0|chip": each_of(chips), "controls_0|control": each_of(controls)}
    refusal = example.submit("chip_fold_change", inputs)["err_msg"]
    assert "by position" in refusal
    inputs["controls_0|control"] = each_of(renamed(example, "Simulated control reads", "_input"))
    tracks = example.run("chip_fold_change", inputs)["implicit_collections"][0]
    names = {key: each["name"].split(":")[0] for key, each in example.elements(tracks).items()}
    assert names == {"limb": "limb", "heart": "heart"}


def test_a_workflow_of_the_users_own_cannot_mix_samples(example):
    links = {"replicates_0|chip": "chip", "controls_0|control": "control"}
    state = {"replicates": [{}], "controls": [{}]}
    workflow = {
        "class": "GalaxyWorkflow",
        "label": "unsorted",
        "inputs": {name: {"type": "collection"} for name in links.values()},
        "steps": {"track": {"tool_id": "enhound_chip_fold_change", "in": links, "state": state}},
    }
    inputs = {
        "chip": link(example.item("Simulated H3K27ac reads")),
        "control": link(renamed(example, "Simulated control reads", "")),
    }
    path = f"workflows/{example.post('workflows', workflow=workflow)['id']}/invocations"
    details = {"history_id": example.id, "inputs_by": "name", "allow_tool_state_corrections": True}
    done = example.invocation(example.post(path, inputs=inputs, **details)["id"])
    jobs = example.get("jobs", invocation_id=done["id"])
    logs = [example.get(f"jobs/{job['id']}", full=True)["stderr"] for job in jobs]
    assert ["by position" in log for log in logs] == [True, True]


def test_elements_that_are_dragged_into_a_form_may_differ_in_name(example):
    planted = example.get(f"dataset_collections/{example.item('Planted enhancers')['id']}")
    heart, limb = ({"src": "dce", "id": each["id"]} for each in planted["elements"])
    inputs = {"regions": heart, "evidence_0|file": limb, "reference_genome|source": "history"}
    inputs["reference_genome|genome"] = link(example.item("Simulated genome"))
    assert "activity_score" in example.text(example.run("activity_score", inputs)["outputs"][0])


@pytest.fixture(scope="module")
def found(example):
    """A run on reads and methylation, with the second sample as the control."""
    inputs = {
        "cohort|layout": "collections",
        "cohort|marks_0|mark|chosen": "H3K27ac",
        "cohort|marks_0|collection": link(example.item("Simulated H3K27ac replicates")),
        "cohort|marks_0|controls": link(example.item("Simulated control reads")),
        "cohort|marks_1|mark|chosen": "Meth",
        "cohort|marks_1|collection": link(
            renamed(example, "Simulated methylation calls", "_Meth.cov")
        ),
        "annotation": link(example.item("Simulated genes")),
        "control_group": "limb",
        "page|variants": link(example.item("Simulated GWAS variants")),
    }
    return example.run("run", inputs)


def test_find_enhancers_matches_samples_and_gives_links(example, found):
    results = example.results(found)
    for sample in ("heart", "limb"):
        assert best_match(example, results["enhancers"][sample]) == sample
        assert results["enhancers"][sample]["name"] == f"{sample}.enhancers"
        assert "\tSim" in example.text(results["gene_links"][sample])
        for output, mark in (("tracks", "Meth"), ("peaks", "H3K27ac")):
            assert mark in [
                each["element_identifier"] for each in results[output][sample]["elements"]
            ]


def test_changes_are_against_the_control_and_their_names_say_which_group_is_higher(example, found):
    changes = example.results(found)["changes"]
    for side, group in ("gained", "heart"), ("lost", "limb"):
        name = f"heart_vs_limb.H3K27ac.{side} (higher in {group})"
        assert best_match(example, changes[name]) == group
    rows = example.rows(changes["heart_vs_limb.H3K27ac (positive = higher in heart)"])
    assert {row["higher_in"] for row in rows if float(row["log2_fold_change"]) > 0} == {"heart"}


def test_results_are_named_after_their_samples_and_the_main_ones_come_first(example, found):
    names = [each["name"] for each in found["outputs"] + found["output_collections"]]
    assert "Changes of heart, limb" in names and all(n.endswith(" of heart, limb") for n in names)
    results = example.results(found)
    assert next(iter(results["others"])) == "dmrs"
    pvalues = [
        float(row["pvalue"]) for row in example.rows(next(iter(results["changes"].values())))
    ]
    assert pvalues == sorted(pvalues) and len(set(pvalues)) > 20


@pytest.mark.skipif(not os.environ.get("GALAXY_PODMAN"), reason="it needs PODMAN=1")
def test_a_job_runs_in_its_container(example, found):
    metrics = as_admin("GET", f"jobs/{found['jobs'][0]['id']}/metrics")
    image = next(each["value"] for each in metrics if each["name"] == "container_id")
    assert image == f"localhost/enhound:{__version__}"


def as_admin(method, path, **query):
    key = {"x-api-key": os.environ["GALAXY_ADMIN_KEY"]}
    answer = requests.request(method, f"{URL}/api/{path}", params=query, headers=key)
    assert answer.ok, answer.text
    return answer.json()


def test_a_server_that_runs_no_scripts_leaves_a_summary_the_plots_and_a_whole_download(
    page, example, found, tmp_path
):
    report = example.item("Report of heart, limb")
    as_admin("DELETE", "sanitize_allow", tool_id="enhound_run")
    try:
        page.goto(f"{URL}/datasets/{report['id']}/preview")
        page.get_by_text("Contents are shown as plain text").wait_for()
        top = page.frame_locator("#frame").locator("body").inner_text()[:1000]
        assert "Download it" in top and re.search(r"heart: \d+ enhancers", top)
        plot = example.results(found)["plots"]["volcano.heart_vs_limb.H3K27ac"]
        assert (
            page.request.get(f"{URL}/api/datasets/{plot['id']}/display").headers["content-type"]
            == "image/png"
        )
        saved = page.request.get(f"{URL}/api/datasets/{report['id']}/display?to_ext=html")
    finally:
        as_admin("PUT", "sanitize_allow", tool_id="enhound_run")
    ZipFile(BytesIO(saved.body())).extractall(tmp_path)
    page.goto(next(tmp_path.glob("*.html")).as_uri())
    expect(page.locator(".scripted:not([hidden])").first).to_be_attached(timeout=60_000)
    assert page.locator("figure img").first.evaluate("image => image.naturalWidth") > 200


def test_a_bad_file_in_one_collection_turns_only_its_sample_red(page, example):
    """From the form, with elements named after their files and an assembly from the list."""
    peaks = example.elements(example.item("Simulated H3K27ac peaks"))
    peaks["brain"] = example.upload("brain_H3K27ac.bed", b"chr1\t100\t900\nchr1\t900\t200\n")
    example.collect("by file", {f"{name}_H3K27ac.bed": each for name, each in peaks.items()})
    page.goto(f"{URL}/?tool_id=enhound_run")
    choose(page, "How are your files organised?", "named after the samples")
    choose(page, "Mark or assay", "H3K27ac")
    choose(page, "Collection with an element for each sample", "by file")
    choose(page, "Genome", "An assembly from a list")
    started = press_run(page, example)

    red = example.finished(example.item("brain was left out"))
    assert red["state"] == "error" and "brain_H3K27ac.bed line 2" in red["misc_info"]
    page.locator(f"#dataset-{red['id']}").get_by_text(red["name"]).click()
    page.get_by_text("brain_H3K27ac.bed line 2").wait_for()
    enhancers = example.results(started)["enhancers"]
    assert list(enhancers) == ["heart", "limb"]
    for result in (*enhancers.values(), *started["outputs"]):
        details = example.finished(result)
        assert (details["state"], details["genome_build"]) == ("ok", "hg38")
    (kept,) = (each for each in started["output_collections"] if each["output_name"] == "enhancers")
    inputs = {"cohort|layout": "collections", "cohort|collection": link(kept)}
    consensus = example.run("consensus", inputs)["outputs"][0]
    assert consensus["name"] == "Consensus table of heart, limb"


def test_a_contrast_names_the_samples_of_a_single_collection_of_files(example):
    inputs = {
        "cohort|layout": "collections",
        "cohort|mark|chosen": "H3K27ac",
        "cohort|collection": link(renamed(example, "Simulated H3K27ac reads", "_H3K27ac.bam")),
        "comparison|contrasts_0|contrast": "heart:limb",
    }
    results = example.results(example.run("run", inputs))
    assert list(results["enhancers"]) == ["heart", "limb"]
    assert next(iter(results["changes"])).startswith("heart_vs_limb.H3K27ac ")


def test_an_error_in_a_job_reads_as_a_sentence_about_the_form(example):
    inputs = {"regions": link(example.item("Simulated heart: EP300 peaks"))}
    inputs |= {
        "reference_genome|source": "name",
        "known_motifs|motifs": link(example.item("Simulated motifs")),
    }
    failed = example.finished(example.submit("enrich", inputs)["outputs"][0])
    assert '"Genome" must be a FASTA' in failed["misc_info"] and "--" not in failed["misc_info"]


def test_motifs_are_found_in_a_fasta_of_the_servers_own(test_data):
    history = History("own genome")
    files = {"regions": "truth/heart.enhancers.bed", "known_motifs|motifs": "motifs.jaspar"}
    inputs = {
        field: link(history.upload(name, (test_data / name).read_bytes()))
        for field, name in files.items()
    }
    inputs |= {"reference_genome|source": "server", "reference_genome|fasta": "sim1"}
    table = history.finished(history.run("enrich", inputs)["outputs"][0])
    assert history.rows(table)[0]["name"].endswith("HEART1") and table["genome_build"] == "sim1"


def test_a_real_build_is_offered_and_is_the_genome():
    history = History("builds")
    assert {"hg19", "hg38", "mm10"} < {key for _, key in history.get("genomes")}
    rows = b"chr1\t100\t900\nchr1\t249000000\t249000500\n"  # past the end of hg38's chr1
    peaks = [link(history.upload("peaks.bed", rows, build)) for build in ("hg19", "hg38")]
    fits, too_short = (
        history.submit("master_list", {"peaks": each})["outputs"][0] for each in peaks
    )
    assert history.finished(fits)["state"] == "ok"
    job = history.get(f"jobs/{history.finished(too_short)['creating_job']}", full=True)
    assert "The genome is from hg38" in job["stderr"]


def test_a_gwas_catalog_is_offered_to_the_enrichment_tool():
    history = History("catalog")
    rows = "FIRST AUTHOR\tCHR_ID\tCHR_POS\tDISEASE/TRAIT\n" + "Müller\t1\t500\tSjögren\n" * 50
    catalog = history.upload("catalog.txt.gz", gzip.compress(rows.encode("latin-1")))
    assert catalog["extension"] == "data"
    form = history.get("tools/enhound_enrich/build", history_id=history.id)
    traits = next(each for each in form["inputs"] if each["name"] == "traits")
    assert [each["id"] for each in traits["inputs"][0]["options"]["hda"]] == [catalog["id"]]


@pytest.mark.parametrize("use", ["SELECT * FROM job", "BEGIN IMMEDIATE"])
def test_an_upload_outlasts_a_busy_database(use):
    """A reader holds nothing up, and a writer is waited for beyond SQLite's 5 seconds."""
    history, path = History("busy"), Path(os.environ["GALAXY_DATA"]) / "universe.sqlite"
    with closing(sqlite3.connect(path, 60, isolation_level=None, check_same_thread=False)) as other:
        if use.startswith("SELECT"):
            other.execute("BEGIN")
        else:
            threading.Timer(8, other.rollback).start()
        other.execute(use).fetchall()
        assert history.upload("late.bed", b"chr1\t1\t9\n")["state"] == "ok"
