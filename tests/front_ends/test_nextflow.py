"""The pipeline's plan, commands and schemas, without its engine."""

import contextlib
import csv
import errno
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest
from jsonschema import Draft202012Validator
from workflow_jobs import ROOT, TEST_PROFILE, TRAINING, Player, calls, files_in, flags, play

from enhound import __version__, pipeline, steps
from enhound.base.errors import InputError
from enhound.pipeline.sharing import CHAINS
from enhound.pipeline.task_notes import blame_data
from enhound.steps.index import STEPS
from enhound.steps.order import ROUND_OF

SCHEMA = json.loads((ROOT / "nextflow_schema.json").read_text())
MARKS = ("H3K4me1", "H3K4me3", "H3K27ac")
READS = [f"{mark},@{mark}.bam,@control.bam" for mark in MARKS]
SCRIPTS = sorted(path.stem.replace("_", "-") for path in (ROOT / "bin").glob("*.py"))
LINKING = {"expression": str(ROOT / "test_data/expression.tsv"), "link_min_score": "0.05"}


@pytest.fixture
def execute(cli):
    def in_folder(step, words, folder):
        assert words[:2] == ["enhound", step]
        with contextlib.chdir(folder):
            cli(step, *words[2:])

    return in_folder


def test_each_step_has_a_script_and_a_module():
    assert set(SCRIPTS) == {*STEPS, *pipeline.FAN_OUT} - {
        "download",
        "models",
        "simulate",
        "run-jobs",
    }
    modules = sorted(path.parent.name.replace("_", "-") for path in ROOT.glob("modules/*/main.nf"))
    assert modules == SCRIPTS
    for script in (ROOT / "bin").glob("*.py"):
        assert f"\n    {script.name} " in (ROOT / f"modules/{script.stem}/main.nf").read_text()
    assert all(os.access(path, os.X_OK) for path in (ROOT / "bin").glob("*.py"))


def test_a_script_runs_the_step_that_it_is_named_after():
    done = subprocess.run([sys.executable, ROOT / "bin/wgbs_bin.py", "--help"], capture_output=True)
    assert done.stdout.startswith(b"Usage: enhound wgbs-bin")


def test_the_pipeline_has_the_librarys_version():
    config = (ROOT / "nextflow.config").read_text()
    assert re.findall(r"(?:version|image_tag) += '(.*)'", config) == [__version__] * 2


@pytest.mark.parametrize(
    ("extra", "share_tasks"),
    [({"fdr": "0.05"} | LINKING, True), (TRAINING, False)],
    ids=["predicting in shared tasks", "training with each step by itself"],
)
def test_the_tasks_commands_give_what_run_gives(cli, execute, tmp_path, extra, share_tasks):
    published = play(TEST_PROFILE | extra, tmp_path, execute, share_tasks=share_tasks)
    cli("run", *flags(TEST_PROFILE | extra), "--outdir", tmp_path / "here")
    here = files_in(tmp_path / "here")
    assert calls(published) == calls(here) != {}
    for name in ("run.json", "igv_session.xml", "report.html", "heart/heart.links.tsv"):
        assert published[name].read_text() == here[name].read_text(), name


def listed(cli, tmp_path, params, code=0, rows="a,Meth,../x.cov\nb,Meth,gs://other/x.cov\n"):
    (tmp_path / "sheet").write_text("sample,mark,file\n" + rows)
    launch = {"params": {"input": "s3://bucket/run/sheet.csv"} | params, "folder": "/launch"}
    (tmp_path / "launch").write_text(json.dumps(launch))
    flags = ["--launch", tmp_path / "launch", "--samplesheet", tmp_path / "sheet"]
    result = cli("list-files", *flags, "--output", tmp_path / "listing", code=code)
    return result.stderr if code else json.loads((tmp_path / "listing").read_text())


def locations(listing):
    return {each["id"]: [f["location"] for f in each["files"]] for each in listing["batches"]}


def test_parameters_arrive_as_text_and_paths_may_be_urls(cli, tmp_path):
    params = {"merge_strands": "false", "dmr_max_gap": "9", "reference": "a,b", "genome": "g.fa"}
    listing = listed(cli, tmp_path, params)
    assert locations(listing) == {
        "cohort": ["/launch/g.fa"],
        "a b": ["s3://bucket/x.cov", "gs://other/x.cov"],
    }
    values = [listing["values"][name] for name in ("merge_strands", "dmr_max_gap", "reference")]
    assert values == [False, 9, ["a", "b"]]


def test_a_urls_query_is_kept_apart_yet_still_tells_files_apart(cli, tmp_path):
    get = "https://example.org/get"
    params = {"input": "https://example.org/run/s.csv?secret", "model": f"{get}/model?secret"}
    rows = f"a,Meth,{get}?secret=1\nb,Meth,{get}?secret=2\nc,Meth,x\n#d,Meth,{get}/d?secret\n"
    listing = listed(cli, tmp_path, params, rows=rows)
    assert locations(listing) == {"a b c": [get, f"{get}#2", "https://example.org/run/x"]}
    assert listing.pop("urls")[f"{get}#2"] == f"{get}?secret=2"
    assert "secret" not in json.dumps(listing)


def test_a_urls_login_is_kept_apart_and_serves_the_sheets_files(cli, tmp_path):
    params = {"input": "https://me:secret@example.org/s.csv"}
    listing = listed(cli, tmp_path, params, rows="a,Meth,x\n")
    assert listing.pop("urls")["https://example.org/x"] == "https://me:secret@example.org/x"
    assert "secret" not in json.dumps(listing)


@pytest.mark.parametrize(
    ("params", "code", "message"),
    [
        ({"fdr": "often"}, 2, "--fdr: 'often' is not a valid"),
        ({"newer": "x"}, 2, "no parameter --newer"),
        ({"genome": "$HOME.fa"}, 1, "cannot stage"),
    ],
)
def test_a_bad_parameter_stops_the_first_task(cli, tmp_path, params, code, message):
    assert message in listed(cli, tmp_path, params, code)


@pytest.fixture(scope="module")
def heart(cli, tmp_path_factory, test_data):
    """Its files, with a track for each mark."""
    folder = shutil.copytree(test_data / "heart", tmp_path_factory.mktemp("files") / "heart")
    for mark in MARKS:
        reads = ["--chip", folder / f"heart_{mark}.bam", "--control", folder / "heart_control.bam"]
        cli("chip-fold-change", *reads, "--output", folder / f"heart_{mark}.bw")
    return folder


@pytest.fixture
def count_tasks(execute, tmp_path, heart):
    def count(rows, samples, share_tasks):
        """By process, for samples that each have these rows. `@` starts a file's name."""
        sheet = ["sample,mark,file,control"]
        for sample in (f"s{number}" for number in range(samples)):
            (tmp_path / sample).symlink_to(heart)
            sheet += [f"{sample},{row.replace('@', f'{sample}/heart_')}" for row in rows]
        (tmp_path / "sheet.csv").write_text("\n".join(sheet))
        params = {name: TEST_PROFILE[name] for name in ("genome", "annotation")}
        params["input"] = str(tmp_path / "sheet.csv")
        listing, plan = Player(tmp_path, execute).plan(params, share_tasks)
        planning = {"list-files": 1, "inspect-file": len(listing["batches"]), "plan-jobs": 1}
        return Counter(planning) + Counter(job["step"] for job in plan["jobs"])

    return count


@pytest.mark.parametrize(
    "rows",
    [
        READS,
        [*READS, "Meth,@Meth.bismark.cov.gz,"],
        [f"{mark},@{mark}.broadPeak," for mark in MARKS],
        [f"{mark},@{mark}.bw," for mark in MARKS],
    ],
    ids=["reads", "reads and methylation", "peaks", "tracks"],
)
def test_a_sample_with_three_marks_takes_at_most_ten_shared_tasks(count_tasks, rows):
    tasks = count_tasks(rows, 30, share_tasks=True)
    assert tasks["ANSWER"] == 30 and tasks.total() <= 10 * 30


def test_no_task_is_shared_unless_that_is_asked_for(count_tasks):
    tasks = count_tasks(READS, 1, share_tasks=False)
    assert tasks["chip-fold-change"] == 3 and not tasks.keys() & CHAINS.keys()


@pytest.mark.parametrize("step", ["inspect-file", "collect-fragments"])
def test_a_staged_file_that_is_out_of_reach_is_not_noted_as_bad_data(cli, tmp_path, step):
    (reads := tmp_path / "reads").symlink_to(tmp_path / "unmounted/reads.bam")
    (tmp_path / "batch").write_text('[{"role": "control", "location": "/share/reads.bam"}]')
    words = ["--batch", tmp_path / "batch"] if step == "inspect-file" else ["--keep-going"]
    words += ["--output", tmp_path / "made", "--notes", tmp_path / "notes", "--retriable"]
    cli(step, reads, *words, code=75)
    assert not (tmp_path / "made").exists() and not (tmp_path / "notes").exists()


def test_data_are_blamed_only_if_their_disk_is_sound(tmp_path):
    error = InputError("it is damaged.")
    assert blame_data(error, [ROOT / "main.nf"]) == "it is damaged."
    with pytest.raises(FileNotFoundError):
        blame_data(error, [tmp_path / "gone"])
    error.__cause__ = OSError(errno.ESTALE, "Stale file handle")
    with pytest.raises(InputError):
        blame_data(error, [ROOT / "main.nf"])


@pytest.mark.parametrize("chain", CHAINS.values(), ids=CHAINS)
def test_steps_that_share_a_task_are_of_one_round_and_fit_its_label(chain):
    declared = [steps.load(name).declared for name in chain]
    assert len({ROUND_OF[name] for name in chain}) == 1
    assert {each.resources for each in declared} <= {"low", "medium"}


def test_the_samplesheets_schema_takes_a_good_sheet_and_refuses_a_bad_row(test_data):
    pointer = SCHEMA["$defs"]["input_output_options"]["properties"]["input"]["schema"]
    validator = Draft202012Validator(json.loads((ROOT / pointer).read_text()))
    rows = list(csv.DictReader((test_data / "samplesheet.csv").read_text().splitlines()))
    assert validator.is_valid([*rows, rows[0] | {"replicate": 1, "size_factor": 0.5}])
    for bad in ({"sample": "a", "file": "x"}, rows[0] | {"file": ""}, rows[0] | {"size_factor": 0}):
        assert not validator.is_valid([bad])


def test_the_launch_form_shows_the_inputs_and_hides_the_constants():
    entries = {n: e for group in SCHEMA["$defs"].values() for n, e in group["properties"].items()}
    shown = {name for name, entry in entries.items() if not entry.get("hidden")}
    assert {"input", "outdir", "contrast", "share_tasks"} <= shown and "dmr_max_gap" not in shown
    assert len(shown) < len(entries) / 2


def test_the_configuration_declares_each_parameter_as_nf_core_asks():
    Draft202012Validator.check_schema(SCHEMA)
    config = "".join(
        (ROOT / name).read_text() for name in ("nextflow.config", "conf/options.config")
    )
    blocks = "".join(re.findall(r"^params {(.*?)}", config, re.DOTALL | re.MULTILINE))
    entries = {n: e for group in SCHEMA["$defs"].values() for n, e in group["properties"].items()}
    assert set(re.findall(r"(\w+) +=", blocks)) == set(entries)
    assert [name for name, entry in entries.items() if entry.get("default") is False] == []


@pytest.mark.skipif(not shutil.which("nf-core"), reason="nf-core is not on PATH")
def test_nf_core_accepts_the_schema(tmp_path):
    shutil.copytree(ROOT / "conf", tmp_path / "conf")
    for name in ("main.nf", "nextflow.config", "nextflow_schema.json"):
        shutil.copy(ROOT / name, tmp_path)
    done = subprocess.run(
        ["nf-core", "pipelines", "schema", "lint"],
        cwd=tmp_path,
        env=os.environ | {"NFCORE_NO_VERSION_CHECK": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "Pipeline schema looks valid" in done.stdout, done.stdout
