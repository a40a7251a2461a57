"""The pipeline. Tests that need the engine run where `nextflow` is on PATH."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys

import pysam
import pytest
from workflow_jobs import ROOT, TEST_PROFILE, TRAINING, calls, files_in, flags, play

from enhound import __version__, pipeline
from enhound.steps.index import STEPS

needs_engine = pytest.mark.skipif(not shutil.which("nextflow"), reason="nextflow is not on PATH")
SCRIPTS = sorted(path.stem.replace("_", "-") for path in (ROOT / "bin").glob("*.py"))


@pytest.fixture
def without_engine(cli, tmp_path):
    def execute(step, words, folder):
        assert words[:2] == ["enhound", step]
        with contextlib.chdir(folder):
            cli(step, *words[2:])

    return lambda params: play(params, tmp_path, execute)


def run_here(cli, params, outdir):
    cli("run", *flags(params), "--outdir", outdir)
    return files_in(outdir)


def test_each_step_has_a_script_and_a_module():
    assert set(SCRIPTS) == {*STEPS, *pipeline.FAN_OUT} - {"models", "simulate"}
    modules = sorted(path.parent.name.replace("_", "-") for path in ROOT.glob("modules/*/main.nf"))
    assert modules == SCRIPTS
    assert all(os.access(path, os.X_OK) for path in (ROOT / "bin").glob("*.py"))


def test_a_script_runs_the_step_that_it_is_named_after():
    done = subprocess.run([sys.executable, ROOT / "bin/wgbs_bin.py", "--help"], capture_output=True)
    assert done.stdout.startswith(b"Usage: enhound wgbs-bin")


def test_the_pipeline_has_the_librarys_version():
    config = (ROOT / "nextflow.config").read_text()
    assert re.findall(r"(?:version|image_tag) += '(.*)'", config) == [__version__] * 2


@pytest.mark.parametrize("extra", [{"fdr": "0.05"}, TRAINING], ids=["predicting", "training"])
def test_the_modules_commands_give_what_run_gives(cli, without_engine, tmp_path, extra):
    published = without_engine(TEST_PROFILE | extra)
    here = run_here(cli, TEST_PROFILE | extra, tmp_path / "here")
    assert calls(published) == calls(here) != {}
    for name in ("run.json", "igv_session.xml", "report.html"):
        assert published[name].read_text() == here[name].read_text(), name


def listed(cli, tmp_path, params, code=0):
    (tmp_path / "sheet").write_text("sample,mark,file\na,Meth,../x.cov\nb,Meth,gs://other/x.cov\n")
    launch = {"params": {"input": "s3://bucket/run/sheet.csv"} | params, "folder": "/launch"}
    (tmp_path / "launch").write_text(json.dumps(launch))
    flags = ["--launch", tmp_path / "launch", "--samplesheet", tmp_path / "sheet"]
    result = cli("list-files", *flags, "--output", tmp_path / "listing", code=code)
    return result.stderr if code else json.loads((tmp_path / "listing").read_text())


def test_parameters_arrive_as_text_and_paths_may_be_urls(cli, tmp_path):
    params = {"mergeStrands": "false", "dmr_max_gap": "9", "reference": "a,b", "genome": "g.fa"}
    listing = listed(cli, tmp_path, params)
    locations = [file["location"] for file in listing["files"]]
    assert locations == ["/launch/g.fa", "s3://bucket/x.cov", "gs://other/x.cov"]
    values = [listing["values"][name] for name in ("merge_strands", "dmr_max_gap", "reference")]
    assert values == [False, 9, ["a", "b"]]


@pytest.mark.parametrize(
    ("params", "code", "message"),
    [
        ({"fdr": "often"}, 2, "--fdr: 'often' is not a valid"),
        ({"anotation": "x"}, 2, "Did you mean --annotation?"),
        ({"genome": "$HOME.fa"}, 1, "cannot stage"),
    ],
)
def test_a_bad_parameter_stops_the_first_task(cli, tmp_path, params, code, message):
    assert message in listed(cli, tmp_path, params, code)


def nextflow(folder, *words, code=0, has_enhound=True):
    environment = os.environ | {"NXF_ANSI_LOG": "false"}
    ours = os.path.dirname(sys.executable)
    others = [folder for folder in environment["PATH"].split(os.pathsep) if folder != ours]
    environment["PATH"] = os.pathsep.join([ours] * has_enhound + others)
    done = subprocess.run(
        ["nextflow", *words],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr


@needs_engine
def test_the_pipeline_passes_the_strict_parser(tmp_path):
    parts = ["main.nf", "nextflow.config", "conf", "modules", "workflows"]
    report = nextflow(tmp_path, "lint", *(ROOT / part for part in parts))
    assert "had no errors" in report and "warning" not in report.lower()


@needs_engine
def test_the_engine_gives_what_run_gives_and_resumes(cli, tmp_path, test_data):
    inputs = tmp_path / "it's é"
    for sample in ("heart", "limb"):  # files of one name in two folders
        (inputs / sample).mkdir(parents=True)
        shutil.copy(next(test_data.glob(f"{sample}/*Meth*")), inputs / sample / "calls")
        shutil.copy(test_data / sample / f"{sample}_H3K27ac.bam", inputs / sample / "chip")
    for mark in ("H3K27ac", "DNase"):
        shutil.copy(next(test_data.glob(f"heart/*{mark}*Peak")), inputs / f"{mark} `peak's`")
    names = {"heart": "$(exit 1) `x` 'é'", "limb": "limb"}
    rows = [f"{name},Meth,{s}/calls\n{name},H3K27ac,{s}/chip\n" for s, name in names.items()]
    rows += [f"{names['heart']},{mark},{mark} `peak's`\n" for mark in ("H3K27ac", "DNase")]
    (inputs / "sheet.csv").write_text("sample,mark,file\n" + "".join(rows))
    params = {"input": inputs / "sheet.csv", "genome": test_data / "genome.sizes"}
    params["annotation"] = test_data / "genes.gtf"

    def submitted():
        flags = [word for name, value in params.items() for word in (f"--{name}", value)]
        log = nextflow(tmp_path, "run", ROOT, *flags, "-resume")
        return set(re.findall(r"Submitted process > \w+:(.*)", log))

    mine = tmp_path / "results/multiqc/mine.html"
    mine.parent.mkdir(parents=True)
    mine.touch()
    submitted()
    assert mine.exists() and mine.with_name("enhound_mqc.json").exists()
    assert calls(files_in(tmp_path / "results")) == calls(run_here(cli, params, tmp_path / "here"))
    assert len(list(tmp_path.glob("results/*/*.gep.bed"))) == 1
    assert submitted() == set()
    reads = str(test_data / "limb/limb_H3K27ac.bam")
    pysam.view("-b", "-s", "0.9", "-o", str(inputs / "limb/chip"), reads, catch_stdout=False)
    redone = {task for task in submitted() if re.match("WGBS|CHIP|CALL_DMRS|REPTILE|GEP", task)}
    assert redone == {"CHIP_FOLD_CHANGE (limb H3K27ac)", "REPTILE_PREDICT (limb)"}


@needs_engine
def test_the_engine_compares_groups_as_run_does(cli, tmp_path, replicated):
    rows = (replicated / "samplesheet.csv").read_text().splitlines()
    chips = [row.split(",") for row in rows if ",H3K27ac," in row and "liver" not in row]
    sheet = [f"{s},H3K27ac,{replicated / file},{n},day {n},{n}.5" for s, _, file, _, n in chips]
    (tmp_path / "sheet.csv").write_text(
        "\n".join(["sample,mark,file,replicate,batch,size_factor", *sheet])
    )
    params = {"input": tmp_path / "sheet.csv", "contrast": "heart:limb"}
    nextflow(tmp_path, "run", ROOT, *flags(params))
    here = run_here(cli, params, tmp_path / "here")
    assert "changes/heart_vs_limb.H3K27ac.gained.bed" in here
    assert calls(files_in(tmp_path / "results")) == calls(here)


@needs_engine
def test_the_engine_shows_the_librarys_message_for_a_missing_file(tmp_path):
    (tmp_path / "sheet.csv").write_text("sample,mark,file\na,H3K27ac,nowhere.bam\n")
    log = nextflow(tmp_path, "run", ROOT, "--input", "sheet.csv", code=1)
    assert f"{tmp_path}/nowhere.bam: No such file" in log and "STEPS:" not in log


@needs_engine
def test_ext_args_reach_run_json_and_the_methods_text(tmp_path, test_data):
    rows = [f"{s},H3K27ac,{test_data}/{s}/{s}_H3K27ac.bam\n" for s in ("heart", "limb")]
    (tmp_path / "sheet.csv").write_text("sample,mark,file\n" + "".join(rows))
    (tmp_path / "site.config").write_text(
        """process {
        withName: CHIP_FOLD_CHANGE { ext.args = '--chip-min-mapq 20'; ext.prefix = 'mine' }
        withName: REPTILE_PREDICT { ext.args = { meta.id == 'limb' ? '--reptile-cutoff 0.8' : '' } }
    }""".replace("; ", "\n")
    )
    flags = ["--input", "sheet.csv", "--chip_fragment_length", "200", "--figures", "true"]
    nextflow(tmp_path, "run", ROOT, "-c", "site.config", *flags)
    record = json.loads((tmp_path / "results/run.json").read_text())
    assert record["options"]["chip-min-mapq"] == 20
    assert record["options"]["chip-fragment-length"] == 200
    predictions = [step for step in record["steps"] if step["step"] == "reptile-predict"]
    assert [step["options"]["reptile-cutoff"] for step in predictions] == [0.5, 0.8]
    methods = (tmp_path / "results/figures/methods.txt").read_text()
    assert "quality of at least 20" in methods and "--reptile-cutoff 0.8 for limb" in methods
    assert (tmp_path / "results/limb/tracks/limb.H3K27ac.bw").exists()


@needs_engine
@pytest.mark.parametrize("is_stub", [False, True], ids=["for real", "as a stub"])
def test_the_manuals_workflow_chains_modules_in_another_folder(cli, tmp_path, test_data, is_stub):
    manual = (ROOT / "docs/nextflow.md").read_text()
    script, config = re.findall(r"```groovy\n(.*?)```", manual.split("## Modules")[1], re.DOTALL)
    (tmp_path / "main.nf").write_text(script.replace("/path/to/enhound", str(ROOT)))
    (tmp_path / "nextflow.config").write_text(config)
    chip, control = (
        shutil.copy(test_data / f"heart/heart_{name}.bam", tmp_path)
        for name in ("H3K27ac", "control")
    )
    log = nextflow(tmp_path, "run", "main.nf", *["-stub-run"] * is_stub, has_enhound=not is_stub)
    assert "WARN" not in log
    (made,) = tmp_path.glob("work/*/*/heart_strict.reptile.bed")
    tracks = ["--output", tmp_path / "track", "--model-track", tmp_path / "model"]
    cli("chip-fold-change", "--chip", chip, "--control", control, *tracks)
    flags = ["--sample", "heart", "--reptile-cutoff", 0.7, "--output", tmp_path / "calls"]
    cli("reptile-predict", "--file", "heart", "H3K27ac", tmp_path / "model", *flags)
    assert made.read_text() == ("" if is_stub else (tmp_path / "calls").read_text())


@needs_engine
@pytest.mark.parametrize(
    ("job", "message"),
    [
        ("step: 'enrich', round: 0, after: []", "No process takes the planned job enrich (a)"),
        ("step: 'combine', round: 2, after: ['activity-score']", "combine (a) would never start"),
    ],
)
def test_a_job_that_would_never_run_is_an_error(tmp_path, job, message):
    (tmp_path / "main.nf").write_text(
        f"include {{ STEPS }} from '{ROOT}/workflows/steps'\n"
        f"workflow {{ def jobs = [[{job}, meta: [id: 'a']]]\n"
        "def plan = channel.value([jobs: jobs, sources: [], texts: [:]])\n"
        "STEPS(channel.value([stamps: [:]]), plan) }"
    )
    assert message in nextflow(tmp_path, "run", "main.nf", code=1)


@needs_engine
def test_the_engine_goes_on_without_bad_samples_and_ends_with_3(cli, tmp_path, test_data):
    whole = (test_data / "limb/limb_H3K27ac.bam").read_bytes()
    (tmp_path / "spoilt.bam").write_bytes(whole[:200_000] + bytes(99) + whole[200_099:])
    (tmp_path / "sheet.csv").write_text(
        "sample,mark,file,control\n"
        f"heart,H3K27ac,{test_data}/heart/heart_H3K27ac.bam,\n"
        "limb,H3K27ac,spoilt.bam,\n"
        f"brain,H3K27ac,{test_data}/brain/brain_control.bam,{test_data}/brain/brain_H3K27ac.bam\n"
    )
    log = nextflow(tmp_path, "run", ROOT, "--input", "sheet.csv", code=3)
    assert f"limb is left out: {tmp_path}/spoilt.bam" in log and "probably swapped" in log
    cli("run", "--input", tmp_path / "sheet.csv", "--outdir", tmp_path / "here", code=3)
    assert calls(files_in(tmp_path / "results")) == calls(files_in(tmp_path / "here"))
    assert (tmp_path / "results/run.json").read_text() == (tmp_path / "here/run.json").read_text()


@needs_engine
@pytest.mark.parametrize(
    ("meta", "rows", "message"),
    [
        ("[id: 'a']", "[[mark: 'H3K27ac', file: 'elsewhere']]", "a.features.regions.tsv"),
        ("[id: 'a']", "['H3K27ac']", "must be a map"),
        ("[id: 'a']", "[]", "1 file(s) but 0 row(s)"),
        ("[:]", "[[mark: 'H3K27ac']]", "Give meta an id"),
    ],
)
def test_a_stub_checks_its_modules_input(tmp_path, meta, rows, message):
    (tmp_path / "nextflow.config").write_text("process.ext.outputs = ['regions']")
    (tmp_path / "main.nf").write_text(
        f"include {{ REPTILE_FEATURES }} from '{ROOT}/modules/reptile_features'\n"
        f"workflow {{ def given = [{meta}, file('main.nf'), {rows}, [], [], []]\n"
        "REPTILE_FEATURES(given).regions.view() }"
    )
    code = int(not message.endswith(".tsv"))
    assert message in nextflow(tmp_path, "run", "main.nf", "-stub-run", code=code)
