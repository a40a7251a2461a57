"""The server of `make galaxy`, through its pages and its API. `make test-galaxy` runs these."""

import gzip
import os
import re
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from galaxy_server import History, each_of, link
from playwright.sync_api import expect

URL = os.environ.get("GALAXY_URL")
pytestmark = pytest.mark.skipif(not URL, reason="they need the server of `make test-galaxy`")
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


def new_history(name):
    return History(URL, os.environ["GALAXY_USER_KEY"], name)


@pytest.fixture(scope="module")
def example():
    history = new_history("example")
    history.run("simulate", {"design|genome_size": 2_000_000, "design|samples": 2})
    return history


@pytest.fixture
def page(browser, example):
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        context.request.get(URL)
        assert context.request.get(f"{URL}/history/set_as_current?id={example.id}").ok
        yield context.new_page()


def choose(page, label, option):
    title = page.get_by_text(label, exact=True)
    field = page.locator(".ui-form-element, .ui-portlet-section").filter(has=title).last
    field.locator(".multiselect").first.click()
    field.get_by_role("option", name=re.compile(rf"{option}\s*$")).first.click()
    expect(field.locator(".multiselect__single").first).to_contain_text(option)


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


def starts(history, dataset):
    return [int(line.split()[1]) for line in history.text(dataset).splitlines()]


def best_match(example, dataset):
    """The sample whose planted enhancers a BED file recovers best."""
    called = starts(example, dataset)
    found = {
        sample: sum(any(abs(at - c) < 2000 for c in called) for at in starts(example, planted))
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
    assert new_history("meanwhile").upload("late.bed", b"chr1\t1\t9\n")["state"] == "ok"
    done = example.invocation(started)
    assert set(example.get(f"invocations/{started}/jobs_summary")["states"]) == {"ok"}

    enhancers = example.elements(done["output_collections"]["Enhancers"])
    assert list(enhancers) == ["heart", "limb"]
    for sample, dataset in enhancers.items():
        assert best_match(example, dataset) == sample
        assert example.finished(dataset)["name"].startswith(f"{sample}: Enhancers")
    consensus = example.finished(done["outputs"]["Consensus BED"])
    assert consensus["extension"] == "bed" and len(starts(example, consensus)) > 50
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
    page.locator('input[id="cohort|samples_0|name"]').fill("heart")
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


def test_find_enhancers_matches_samples_and_gives_links_and_changes(example):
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
        "comparison|contrasts_0|contrast": "heart:limb",
        "page|variants": link(example.item("Simulated GWAS variants")),
    }
    started = example.run("run", inputs)
    results = {
        each["output_name"]: example.elements(each) for each in started["output_collections"]
    }
    for sample in ("heart", "limb"):
        assert best_match(example, results["enhancers"][sample]) == sample
        assert results["enhancers"][sample]["name"] == f"{sample}.enhancers"
        assert "\tSim" in example.text(results["gene_links"][sample])
        for output, mark in (("tracks", "Meth"), ("peaks", "H3K27ac")):
            assert mark in [
                each["element_identifier"] for each in results[output][sample]["elements"]
            ]
    assert best_match(example, results["changes"]["heart_vs_limb.H3K27ac.gained"]) == "heart"


def test_a_real_build_is_offered_and_is_the_genome():
    history = new_history("builds")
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
    history = new_history("catalog")
    rows = "FIRST AUTHOR\tCHR_ID\tCHR_POS\tDISEASE/TRAIT\n" + "Müller\t1\t500\tSjögren\n" * 50
    catalog = history.upload("catalog.txt.gz", gzip.compress(rows.encode("latin-1")))
    assert catalog["extension"] == "data"
    form = history.get("tools/enhound_enrich/build", history_id=history.id)
    traits = next(each for each in form["inputs"] if each["name"] == "traits")
    assert [each["id"] for each in traits["inputs"][0]["options"]["hda"]] == [catalog["id"]]


@pytest.mark.parametrize("use", ["SELECT * FROM job", "BEGIN IMMEDIATE"])
def test_an_upload_outlasts_a_busy_database(use):
    """A reader holds nothing up, and a writer is waited for beyond SQLite's 5 seconds."""
    history, path = new_history("busy"), Path(os.environ["GALAXY_DATA"]) / "universe.sqlite"
    with closing(sqlite3.connect(path, 60, isolation_level=None, check_same_thread=False)) as other:
        if use.startswith("SELECT"):
            other.execute("BEGIN")
        else:
            threading.Timer(8, other.rollback).start()
        other.execute(use).fetchall()
        assert history.upload("late.bed", b"chr1\t1\t9\n")["state"] == "ok"
