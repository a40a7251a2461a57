"""The pipeline on the real engine. A run is slow, so each serves as many tests as it can."""

import base64
import contextlib
import functools
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from collections import Counter, defaultdict
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pysam
import pytest
import yaml
from downloaded import as_downloaded
from workflow_jobs import ROOT, TEST_PROFILE, calls, files_in, flags

from enhound import __version__

pytestmark = pytest.mark.skipif(not shutil.which("nextflow"), reason="nextflow is not on PATH")
SECRET = "s3cr3t"
SIGNATURE = f"?key=a%2Fb%2B&signature={SECRET}"

# Stand-ins, which note how they were called and then run the task here.
PODMAN = """#!/bin/bash
[[ $1 == run ]] || exit 0
until [[ $1 == example.org/* ]]; do shift; done
echo "$1" > image
exec "${@:2}"
"""
SBATCH = """#!/bin/bash
last=$(sed -n 's/^#SBATCH --array 0-//p' "$1")
echo "$((last + 1)) $(grep '^#SBATCH -J' "$1")" >> "$(dirname "$0")/jobs"
for index in $(seq 0 "${last:-0}"); do SLURM_ARRAY_TASK_ID=$index bash "$1" &> /dev/null; done
echo "Submitted batch job $$"
"""


def stand_in(folder, **scripts):
    (folder / "programs").mkdir()
    for name, script in scripts.items():
        (folder / "programs" / name).write_text(script)
        (folder / "programs" / name).chmod(0o755)


def started(folder, *words, has_enhound=True):
    environment = os.environ | {"NXF_ANSI_LOG": "false", "NXF_PLUGINS_DEFAULT": "false"}
    ours = os.path.dirname(sys.executable)
    others = [folder for folder in environment["PATH"].split(os.pathsep) if folder != ours]
    environment["PATH"] = os.pathsep.join([f"{folder}/programs"] + [ours] * has_enhound + others)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen(["nextflow", *words], cwd=folder, env=environment, **streams)


def nextflow(folder, *words, code=0, has_enhound=True):
    with started(folder, *words, has_enhound=has_enhound) as engine:
        try:
            log, _ = engine.communicate(timeout=600)
        finally:
            engine.kill()
    assert engine.returncode == code, log
    return log


def submitted(log):
    return set(re.findall(r"Submitted process > (?:\w+:)+(.*)", log))


def record_of(results):
    """run.json's text as the library wrote it, and what the workflow added."""
    text = (results / "run.json").read_text()
    return text.split(',\n    "workflow": {')[0] + "\n}\n", json.loads(text)["workflow"]


def contents(results):
    """Less Nextflow's own trace and report, which each run adds."""
    files = files_in(results).items()
    return {n: path.read_bytes() for n, path in files if path.is_file() and "execution_" not in n}


def as_run_writes(results):
    """The contents, less all that the workflow adds."""
    files = contents(results) | {"run.json": record_of(results)[0].encode()}
    del files["pipeline_info/versions.yml"]
    return files


def run_here(cli, params, outdir, code=0):
    cli("run", *flags(params), "--outdir", outdir, code=code)
    return files_in(outdir)


@contextlib.contextmanager
def serving(folder):
    """/public/NAME is for all. /signed/NAME needs the signature, exactly as it was written.

    /private/NAME needs the login, and /moved/NAME leads there.
    """

    class Handler(SimpleHTTPRequestHandler):
        def send_head(self):
            _, access, rest = self.path.split("/", 2)
            if access == "signed" and not rest.endswith(SIGNATURE):
                return self.send_error(403)
            if access == "moved":
                self.send_response(302)
                self.send_header("Location", f"/private/{rest}")
                return self.end_headers()
            login = base64.b64encode(f"me:{SECRET}".encode()).decode()
            if access == "private" and self.headers["Authorization"] != f"Basic {login}":
                return self.send_error(401)
            self.path = f"/{rest}"
            return super().send_head()

        def copyfile(self, source, target):
            with contextlib.suppress(ConnectionError):  # the client wanted only the headers
                super().copyfile(source, target)

        def log_message(self, *_):
            pass

    handler = functools.partial(Handler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_the_pipeline_passes_the_strict_parser(tmp_path):
    parts = ["main.nf", "nextflow.config", "conf", "modules", "workflows"]
    report = nextflow(tmp_path, "lint", *(ROOT / part for part in parts))
    assert "had no errors" in report and "warning" not in report.lower()


def test_help_lists_the_parameters_and_runs_nothing(tmp_path):
    log = nextflow(tmp_path, "run", ROOT, "-profile", "test", "--help")
    assert re.search(r"--input +Samplesheet.*--outdir .*--dmr_max_gap ", log, re.DOTALL)
    assert not submitted(log) and not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--anotation x", "no parameter --anotation. Did you mean --annotation?"),
        ("-params-file typed.json", "no parameter --gene_models_file. --help lists them."),
        ("-resume sleepy_curie", "such as sleepy_curie. Give its SESSION ID from `nextflow log`"),
        ("-profile k8s -process.executor=local", "cannot pull images from localhost"),
    ],
)
def test_a_bad_launch_starts_no_task(tmp_path, test_data, words, message):
    (tmp_path / "typed.json").write_text('{"gene_models_file": "x"}')
    sheet = test_data / "samplesheet.csv"
    log = nextflow(tmp_path, "run", ROOT, "--input", sheet, *words.split(), code=1)
    assert message in log and not submitted(log)


def test_each_file_that_cannot_be_reached_is_named_with_the_reason(tmp_path):
    with serving(tmp_path) as web:
        mine = web.replace("//", f"//me:{SECRET}@")
        reasons = {
            f"{web}/private/c.bam": "the server answered HTTP 401",
            f"{mine}/private/d.bam": "the server answered HTTP 404",
            f"{mine}/moved/e.bam?x=1": "the server answered HTTP 404",
            f"{tmp_path}/nowhere.bam": "No such file",
            f"{web}/public/nowhere.bam": "the server answered HTTP 404",
            f"{web}/signed/a.bam": "the server answered HTTP 403: access is refused",
            f"{web}/signed/b.bam?expired={SECRET}": "the server answered HTTP 403",
        }
        rows = (f"s{number},H3K27ac,{file}\n" for number, file in enumerate(reasons))
        (tmp_path / "sheet.csv").write_text("sample,mark,file\n" + "".join(rows))
        # A cloud's profile is content with any other registry.
        cloud = ["-profile", "k8s", "-process.executor=local", "--registry", "example.org/enhound"]
        sheet = f"{web}/signed/sheet.csv{SIGNATURE}"
        log = nextflow(tmp_path, "run", ROOT, "--input", sheet, *cloud, code=1)
    for file, reason in reasons.items():
        assert f"{file.split('?')[0].replace(mine, web)}: {reason}" in log
    (report,) = tmp_path.glob("results/pipeline_info/execution_report_*")
    assert "STEPS:" not in log and SECRET not in log + report.read_text()
    assert "Give a URL with a secret in -params-file" in log
    kept = (tmp_path / ".nextflow.log").read_text().splitlines()
    assert [line for line in kept if SECRET in line and "$> " not in line] == []


def test_a_run_that_would_replace_its_input_is_refused(tmp_path, test_data):
    (tmp_path / "results/a").mkdir(parents=True)
    peaks = tmp_path / "results/a/a.enhancers.bed"
    shutil.copy(test_data / "heart/heart_DNase.narrowPeak", peaks)
    (tmp_path / "sheet.csv").write_text(f"sample,mark,file\na,DNase,{peaks}\n")
    params = {"input": "sheet.csv", "genome": test_data / "genome.sizes"}
    log = nextflow(tmp_path, "run", ROOT, *flags(params), code=1)
    assert f"{peaks}: the run would replace this input" in log


@pytest.fixture(scope="module")
def story(tmp_path_factory, test_data, cli):
    """One results folder through a first run and four more. Each is its log and what it left."""
    folder = tmp_path_factory.mktemp("story")
    inputs, results, told = folder / "it's é", folder / "results", SimpleNamespace(folder=folder)
    for sample in ("heart", "limb"):  # files of one name in two folders
        (inputs / sample).mkdir(parents=True)
        shutil.copy(next(test_data.glob(f"{sample}/*Meth*")), inputs / sample / "calls")
        shutil.copy(test_data / sample / f"{sample}_H3K27ac.bam", inputs / sample / "chip")
    shutil.copy(test_data / "heart/heart_DNase.narrowPeak", inputs / "DNase `peak's`")
    heart = told.heart = "$(exit 1) `x` 'é'"
    rows = [
        f"{name},Meth,{own}/calls\n{name},H3K27ac,{own}/chip\n"
        for own, name in {"heart": heart, "limb": "limb"}.items()
    ]
    rows += [f"{heart},DNase,DNase `peak's`\n", f"{heart},H3K27ac,{{signed}}\n"]
    rows += ["limb,H3K4me1,{public}\n"]  # a failed ChIP
    remote = {"signed": "heart/heart_H3K27ac.broadPeak", "public": "limb/limb_control.bam"}
    params = {"input": inputs / "sheet.csv", "genome": test_data / "genome.sizes"}
    params["annotation"] = test_data / "genes.gtf"

    def write_sheet(**files):
        params["input"].write_text("sample,mark,file\n" + "".join(rows).format(**files))

    write_sheet(**{access: test_data / name for access, name in remote.items()})
    told.here = calls(run_here(cli, params, folder / "here"))
    (folder / "site.config").write_text(
        "params.genomes = [GRCh38: [fasta: 'x']]\nparams.account = null\nparams.blacklst = 'x'\n"
        "trace.fields = 'name,disk'\n"
    )
    (folder / "touch.config").write_text(
        f"process {{ withName: REPORT {{ beforeScript = 'touch {folder}/it*/heart/calls' }} }}"
    )
    words = ["run", ROOT, "--input", params["input"], "--genome", params["genome"]]
    words += ["-params-file", "params.json", "-c", "site.config", "--account", "ours"]

    def run(*more, code=0):
        log = nextflow(folder, *words, *more, code=code)
        return SimpleNamespace(log=log, left=contents(results))

    def killed_at(task):
        with started(folder, *words, "-resume", told.session) as engine:
            log = ""
            for line in engine.stdout:
                log += line
                if task in submitted(line):
                    engine.terminate()
        return SimpleNamespace(log=log, left=contents(results))

    (results / "multiqc").mkdir(parents=True)
    (results / "multiqc/mine.html").write_text("mine")
    (results / "consensus.bed").write_text("mine too")
    (results / "pipeline_info").mkdir()
    (results / "pipeline_info/versions.yml").write_text("my pipeline's")
    with serving(test_data) as web:
        # One URL is a parameter, and the others are in the sheet.
        (folder / "params.json").write_text(
            json.dumps({"annotation": f"{web}/private/genes.gtf".replace("//", f"//me:{SECRET}@")})
        )
        told.url = f"{web}/signed/{remote['signed']}"
        write_sheet(signed=told.url + SIGNATURE, public=f"{web}/public/{remote['public']}")
        told.first = run()
        told.session = (folder / ".nextflow/history").read_text().split("\t")[5]
        (told.trace,) = results.glob("pipeline_info/execution_trace_*.txt")
        (results / "limb/limb.enhancers.bed").write_text("edited")
        nextflow(folder, "run", ROOT, "--help")
        told.resumed = run("-resume")
        told.stub = run("-stub-run")
        reads = str(test_data / "limb/limb_H3K27ac.bam")
        pysam.view("-b", "-s", "0.9", "-o", str(inputs / "limb/chip"), reads, catch_stdout=False)
        told.killed = killed_at("CONSENSUS (cohort)")
        told.touched = run("-resume", told.session, "-c", "touch.config", code=1)
    return told


def test_the_engine_gives_what_run_gives(story):
    left = story.first.left
    # The checks name the files, some of which the engine had by their URLs.
    assert [name for name in story.here if left[name] != story.here[name]] == ["checks.tsv"]
    # The second sample's H3K4me1 failed, and GEP has no model without it.
    assert [name.split("/")[0] for name in story.here if name.endswith(".gep.bed")] == [story.heart]


def test_warnings_reach_the_console_and_the_summary_names_the_model_that_was_used(story):
    during, summary = story.first.log.split("Done. The results are in")
    record = json.loads(story.first.left["run.json"])
    warnings = {text for step in record["steps"] for text in step["warnings"]}
    assert any("failed ChIP" in text for text in warnings)
    assert [text for text in warnings if during.count(f"WARN: {text}\n") != 1] == []
    used = record["models"]["limb"]["REPTILE"]
    announced = re.search(r"limb: REPTILE on .* with the model (.*)", during)[1]
    count = len(story.here["limb/limb.enhancers.tsv"].splitlines()) - 1
    assert f"limb: {count} enhancers, REPTILE with {used}," in summary and used != announced


def test_a_sites_own_parameters_pass_and_a_slip_among_them_is_named(story):
    assert re.findall(r"no parameter --(\w+)", story.first.log) == ["blacklst"]


def test_a_signed_url_is_read_and_its_signature_is_in_no_result_or_log(story):
    assert story.url in [e["file"] for e in json.loads(story.first.left["run.json"])["inputs"]]
    patterns = ("results/**/*", ".nextflow.log*", "work/*/*/.command.*")
    files = [path for each in patterns for path in story.folder.glob(each) if path.is_file()]
    assert [path for path in files if SECRET.encode() in path.read_bytes()] == []
    assert SECRET not in story.first.log
    assert not re.search(r"http:/[^/]", story.first.log + story.first.left["checks.tsv"].decode())


def test_the_trace_and_the_execution_report_are_written_and_each_task_declares_disk(story):
    _, *rows = (row.split("\t") for row in story.trace.read_text().splitlines())
    assert [disk for _, disk in rows] == ["10 GB"] * story.first.log.count("Submitted process")
    assert list(story.trace.parent.glob("execution_report_*.html"))


def test_versions_yml_lists_the_tools(story):
    versions = yaml.safe_load(story.first.left["pipeline_info/versions.yml"])
    assert versions["enhound"] == __version__ and versions["pysam"] == pysam.__version__
    assert f"version {versions['Nextflow']}\n" in story.first.log


def test_a_failed_mark_has_the_run_planned_again_only_once(story):
    assert re.findall(r"Submitted process > STEPS:(REPLAN_.)", story.first.log) == ["REPLAN_1"]


def test_no_file_of_the_users_is_lost(story):
    first, resumed = story.first.left, story.resumed.left
    assert first["multiqc/mine.html"] == b"mine" and "multiqc/enhound_mqc.json" in first
    assert first["outdated/consensus.bed.old"] == b"mine too"
    assert first["outdated/pipeline_info/versions.yml.old"] == b"my pipeline's"
    assert resumed == first | {"outdated/limb/limb.enhancers.bed.old": b"edited"}


def test_resume_redoes_only_what_changed_even_after_help(story):
    assert submitted(story.resumed.log) == set()
    redone = submitted(story.killed.log)
    assert {
        task for task in redone if not re.match(r"INSPECT|REPORT|.*\(cohort\)|COUNT", task)
    } == {
        *(f"{step} (limb H3K27ac)" for step in ("COLLECT_FRAGMENTS", "CHIP_FOLD_CHANGE")),
        "CALL_PEAKS (limb H3K27ac)",
        *(f"{step} (limb)" for step in ("PREPARE_SAMPLE", "PROFILE_SAMPLE", "REPTILE_PREDICT")),
        *(f"{step} (limb)" for step in ("COMBINE", "LINK_GENES", "ACTIVITY_SCORE")),
        "SUPER_ENHANCERS (limb)",
    }
    assert "CALL_DMRS (cohort)" not in redone


def test_a_stub_run_goes_through_every_task_and_leaves_the_results_alone(story):
    # A stub reads no data, so no mark fails in it.
    assert submitted(story.stub.log) == submitted(story.first.log) | {"GEP_PREDICT (limb)"}
    assert story.stub.left == story.resumed.left and "Done." not in story.stub.log


def without_notice(files):
    page = re.sub(rb'<p class="verdict bad" id="failed">.*?</p>', b"", files["report.html"])
    return files | {"report.html": page}


def test_a_killed_rerun_leaves_the_last_results_whole(story):
    assert without_notice(story.killed.left) == story.resumed.left
    assert "Done." not in story.killed.log


def test_an_input_that_changes_during_a_run_stops_it(story):
    assert "heart/calls: it changed during the run" in story.touched.log
    assert without_notice(story.touched.left) == story.resumed.left
    assert story.touched.left["report.html"].count(b"These are earlier results.") == 1


@pytest.mark.parametrize("shared", ["false", "true"], ids=["by step", "in shared tasks"])
def test_the_engine_goes_on_without_bad_samples_and_then_fails(cli, tmp_path, test_data, shared):
    for name in ("H3K27ac", "control"):
        whole = (test_data / f"limb/limb_{name}.bam").read_bytes()
        middle = len(whole) // 2
        (tmp_path / f"{name}.bam").write_bytes(whole[:middle] + bytes(99) + whole[middle + 99 :])
    heart = f"sample,mark,file,control\nheart,H3K27ac,{test_data}/heart/heart_H3K27ac.bam,\n"
    params = {"input": tmp_path / "sheet.csv"}
    params["input"].write_text(heart + f"gone,DNase,{test_data}/limb/limb_DNase.narrowPeak,\n")
    run_here(cli, params, tmp_path / "results")
    params["input"].write_text(
        f"{heart}limb,H3K27ac,H3K27ac.bam,\n"
        f"brain,H3K27ac,{test_data}/brain/brain_control.bam,{test_data}/brain/brain_H3K27ac.bam\n"
        # The tasks of both marks wait for this control in vain.
        f"paw,H3K4me1,{test_data}/limb/limb_H3K4me1.bam,control.bam\n"
        f"paw,H3K4me3,{test_data}/limb/limb_H3K4me3.bam,control.bam\n"
    )
    log = nextflow(tmp_path, "run", ROOT, "--input", "sheet.csv", "--share_tasks", shared, code=1)
    assert f"limb is left out: {tmp_path}/H3K27ac.bam" in log and "probably swapped" in log
    assert "  paw: left out" in log and "finished without limb, paw, brain" in log
    here = run_here(cli, params, tmp_path / "here", code=3)
    assert calls(files_in(tmp_path / "results")) == calls(here)
    assert record_of(tmp_path / "results")[0] == here["run.json"].read_text()
    assert (tmp_path / ".nextflow/history").read_text().split("\t")[3] == "ERR"
    (report,) = (path.read_text() for path in tmp_path.glob("results/*/execution_report_*"))
    assert "completed unsuccessfully" in report and "finished without limb, paw, brain" in report
    assert (tmp_path / "results/outdated/gone/gone.enhancers.bed.old").exists()


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    """The folder of a run of the test profile, in shared tasks."""
    folder = tmp_path_factory.mktemp("profile")
    nextflow(folder, "run", ROOT, "-profile", "test", "--share-tasks")
    return folder


def test_the_test_profile_reaches_a_comparison_and_gives_what_run_gives(cli, profile):
    here = run_here(cli, TEST_PROFILE, profile / "here")
    results = as_run_writes(profile / "results")
    assert results == contents(profile / "here")
    assert {"changes/heart_vs_limb.H3K27ac.tsv", "factors.tsv"} <= here.keys()
    assert any(".rna." in name for name in here)


def test_a_large_file_is_staged_only_where_it_is_read(profile):
    readers = defaultdict(list)
    for script in profile.glob("work/*/*/.command.run"):
        process = re.search(r"### name: '(?:\w+:)*(\w+)", script.read_text())[1]
        for name in re.findall(r"ln -s \S*/test_data/(\S+)", script.read_text()):
            readers[name].append(process)
    bams = [name for name in readers if name.endswith(".bam")]
    assert len(bams) == 12 and {len(readers[name]) for name in bams} == {1}
    assert sorted(readers["genes.gtf"]) == ["INSPECT_FILE", "PREPARE_GENES"]
    # For the strands of CpGs, and for motifs.
    expected = {"INSPECT_FILE": 1, "METHYLATION": 4, "ANSWER": 4, "ENRICH_SUBSETS": 1}
    assert Counter(readers["genome.fa.gz"]) == expected


@pytest.fixture(scope="module")
def course(tmp_path_factory, replicated):
    """A time course, with each task in an image, and results where a site's configuration says.

    It has the options that the test profile lacks.
    """
    folder = tmp_path_factory.mktemp("course")
    rows = (replicated / "samplesheet.csv").read_text().splitlines()
    chips = [row.split(",") for row in rows if ",H3K27ac," in row]
    days = {"heart": 0, "limb": 2, "liver": 5}
    sheet = [f"{s},H3K27ac,{replicated / f},{n},{days[s]},b{n},{n}.5" for s, _, f, _, n in chips]
    (folder / "sheet.csv").write_text(
        "\n".join(["sample,mark,file,replicate,day,batch,size_factor", *sheet])
    )
    (folder / "site.config").write_text("params.outdir = 'elsewhere'")
    stand_in(folder, podman=PODMAN)
    params = {"input": folder / "sheet.csv", "formula": "~ batch + C(day)", "test": "day"}
    params |= {"hub": True, "hub_genome": "sim1", "variants": replicated / "credible_sets.tsv"}
    planted = (path.read_text().splitlines() for path in replicated.glob("truth/*.enhancers.bed"))
    places = {"\t".join(row.split("\t")[:3]) + "\n" for rows in planted for row in rows}
    params["sites"] = folder / "sites.bed"
    params["sites"].write_text("".join(sorted(places)))
    params["resources"] = as_downloaded(replicated, folder / "resources")
    site = ["-c", "site.config", "-profile", "podman", "--registry", "example.org"]
    nextflow(folder, "run", ROOT, *flags(params), *site)
    return SimpleNamespace(folder=folder, params=params, results=folder / "elsewhere")


def test_the_engine_tests_a_time_course_as_run_does(cli, course):
    here = run_here(cli, course.params, course.folder / "here")
    assert {"changes/day.H3K27ac.tsv", "variants.tsv", "hub/hub.txt"} <= here.keys()
    assert "gene_set" in here["enrichment.tsv"].read_text()  # the test profile has too few sites
    assert as_run_writes(course.results) == contents(course.folder / "here")


def test_each_step_runs_its_script_in_its_own_image_which_run_json_names(course):
    images = set()
    for noted in course.folder.glob("work/*/*/image"):
        script = re.search(r"^(\w+)\.py ", noted.with_name(".command.sh").read_text(), re.MULTILINE)
        image = f"example.org/enhound-{script[1].replace('_', '-')}:{__version__}"
        assert noted.read_text().strip() == image
        images.add(image)
    about = record_of(course.results)[1]
    assert about["images"] == sorted(images) and len(images) > 15
    assert about["pipeline"] == __version__ and re.match(r"\d\d\.\d\d", about["nextflow"])
    git = subprocess.run(["git", "rev-parse", "HEAD"], cwd=ROOT, capture_output=True, text=True)
    assert (about["commit"] or "").removesuffix("-dirty") == git.stdout.strip()


def test_slurm_gets_a_steps_tasks_as_one_array(tmp_path, test_data):
    stand_in(tmp_path, sbatch=SBATCH, squeue="#!/bin/sh\n")
    rows = [f"{s},DNase,{test_data}/{s}/{s}_DNase.narrowPeak\n" for s in ("heart", "limb", "liver")]
    (tmp_path / "sheet.csv").write_text("sample,mark,file\n" + "".join(rows))
    (tmp_path / "site.config").write_text("executor.pollInterval = '100 ms'")
    words = ["--input", "sheet.csv", "--genome", test_data / "genome.sizes", "-c", "site.config"]
    nextflow(tmp_path, "run", ROOT, *words, "-profile", "slurm", "-stub-run")
    jobs = (tmp_path / "programs/jobs").read_text()
    assert re.findall(r"(\d+) .*STEPS_(?:PREPARE_SAMPLE|COMBINE)", jobs) == ["3", "3"]


@pytest.fixture(scope="module")
def tuned(tmp_path_factory, test_data):
    """A run with settings for single steps, whose share is twice away. Then one with new peaks."""
    folder = tmp_path_factory.mktemp("tuned")
    shutil.copy(test_data / "heart/heart_DNase.narrowPeak", folder / "peaks")
    with (
        pysam.AlignmentFile(test_data / "limb/limb_H3K27ac.bam") as reads,
        pysam.AlignmentFile(folder / "long.bam", "wbu", template=reads) as longer,
    ):
        for read in reads:
            read.set_tag("XX", "x" * 1500)
            longer.write(read)
    (folder / "sheet.csv").write_text(
        f"sample,mark,file\nheart,H3K27ac,{test_data}/heart/heart_H3K27ac.bam\nheart,DNase,peaks\n"
        "limb,H3K27ac,long.bam\n"
        # It takes three other samples to make references.
        f"brain,H3K27ac,{test_data}/brain/brain_H3K27ac.bam\n"
        f"paw,H3K27ac,{test_data}/brain/brain_H3K4me1.bam\n"
    )
    unmounted = "".join(
        f"""withName: {process} {{
            beforeScript = {{ task.attempt == 1 && meta.id =~ 'limb' ? 'mv {file} {file}.x' : '' }}
            afterScript = {{ task.attempt == 1 && meta.id =~ 'limb' ? 'mv {file}.x {file}' : '' }}
        }}\n"""
        for process, file in (
            ("INSPECT_FILE", folder / "peaks"),
            ("COLLECT_FRAGMENTS", folder / "long.bam"),
        )
    )
    (folder / "unmounted.config").write_text(f"process {{\n{unmounted}}}")
    (folder / "site.config").write_text(
        """process {
        withName: CHIP_FOLD_CHANGE { ext.args = '--chip-bin-size 50'; ext.prefix = 'mine' }
        withName: REPTILE_PREDICT { ext.args = { meta.id == 'limb' ? '--reptile-cutoff 0.8' : '' } }
    }""".replace("; ", "\n")
    )
    words = ["run", ROOT, "-c", "site.config", "--input", "sheet.csv", "--figures", "true"]
    words += ["--chip-fragment-length", "200"]
    log = nextflow(folder, *words, "-c", "unmounted.config")
    left = contents(folder / "results")
    peaks = (folder / "peaks").read_text().splitlines(keepends=True)
    (folder / "peaks").write_text("".join(peaks[1:]))
    resumed = nextflow(folder, *words, "-resume")
    record = json.loads(left["run.json"])
    return SimpleNamespace(folder=folder, log=log, left=left, record=record, resumed=resumed)


def test_ext_args_reach_run_json_and_the_methods_text(tuned):
    assert tuned.record["options"]["chip-bin-size"] == 50
    assert tuned.record["options"]["chip-fragment-length"] == 200
    predictions = [step for step in tuned.record["steps"] if step["step"] == "reptile-predict"]
    assert [step["options"]["reptile-cutoff"] for step in predictions] == [0.5, 0.8, 0.5, 0.5]
    methods = tuned.left["figures/methods.txt"].decode()
    assert "50 bp bins" in methods and "--reptile-cutoff 0.8 for limb" in methods
    assert "limb/tracks/limb.H3K27ac.bw" in tuned.left


def test_a_read_error_that_passes_is_retried_and_costs_no_sample(tuned):
    retried = re.findall(r"(\w+) \(.*exit status \(75\) -- Execution is retried", tuned.log)
    assert retried == ["INSPECT_FILE", "COLLECT_FRAGMENTS"]
    assert "left out" not in tuned.log and "limb/limb.enhancers.bed" in tuned.left


def test_a_bam_is_identified_by_its_start_and_summed_whole(tuned):
    bam = tuned.folder / "long.bam"
    assert max(p.stat().st_size for p in tuned.folder.glob("work/*/*/head")) < bam.stat().st_size
    sums = {entry["file"]: entry["sha256"] for entry in tuned.record["inputs"]}
    assert sums[str(bam)] == hashlib.sha256(bam.read_bytes()).hexdigest()


def test_new_peaks_for_one_sample_leave_the_references_and_the_others_calls_cached(tuned):
    assert re.search(r"Cached process > STEPS:REPTILE_REFERENCES", tuned.resumed)
    redone = submitted(tuned.resumed)
    assert "COMBINE (heart)" in redone and not {"REPTILE_PREDICT (limb)", "COMBINE (limb)"} & redone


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
        "def plan = channel.value([jobs: jobs, sources: [], texts: [:], failures: []])\n"
        "STEPS(channel.value([stamps: [:], paths: [:]]), plan) }"
    )
    assert message in nextflow(tmp_path, "run", "main.nf", code=1)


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
