"""`enhound run`: what it redoes, and what is left when things go wrong."""

import hashlib
import json
import re
import resource
import shutil
import signal
import subprocess
import sys

import pysam
import pytest

import enhound
from enhound.pipeline import execute
from enhound.pipeline.workspace import Workspace

SHEET = """sample,mark,file,control
heart,Meth,heart/heart_Meth.bismark.cov.gz,
heart,H3K27ac,heart/heart_H3K27ac.bam,heart/heart_control.bam
limb,Meth,limb/limb_Meth.allc.tsv.gz,
limb,H3K27ac,limb/limb_H3K27ac.bam,limb/limb_control.bam
"""


@pytest.fixture(scope="module")
def finished(cli, test_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    for sample in ("heart", "limb"):
        shutil.copytree(test_data / sample, folder / sample)
    (folder / "sheet.csv").write_text(SHEET)
    cli("run", "--input", folder / "sheet.csv", "--outdir", folder / "out")
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    """Inputs with the results of a finished run, to be spoilt at will."""
    return shutil.copytree(finished, tmp_path / "é with space")


def arguments(folder, *flags):
    return ["run", "--input", folder / "sheet.csv", "--outdir", folder / "out", *flags]


def command(folder, *flags):
    return [sys.executable, "-m", "enhound", *arguments(folder, *flags)]


def redone(result):
    titles = re.findall(r"^\[\d+/\d+\] (.*)(?<!up to date)$", result.stderr, re.MULTILINE)
    return set(titles) - {"check-samples", "record-run", "report"}


def results(folder, pattern="*"):
    files = [path for path in (folder / "out").rglob(pattern) if path.is_file()]
    return {
        str(path.relative_to(folder / "out")): path.read_bytes()
        for path in files
        if ".enhound" not in path.parts
    }


def test_the_results_are_laid_out_as_documented(finished):
    own = ["enhancers.bed", "enhancers.tsv", "reptile.bed", "promoter_proximal.bed"]
    expected = [
        "report.html",
        "run.json",
        "dmrs.bed",
        "consensus.tsv",
        "heart/tracks/heart.Meth.bw",
    ]
    assert {*expected, *(f"heart/heart.{name}" for name in own)} <= set(results(finished))
    record = json.loads((finished / "out/run.json").read_text())
    control = finished / "heart/heart_control.bam"
    checksums = {entry["file"]: entry["sha256"] for entry in record["inputs"]}
    assert checksums[str(control)] == hashlib.sha256(control.read_bytes()).hexdigest()
    assert record["models"]["heart"] == {"REPTILE": "reptile-H3K27ac-Meth"}
    assert record["options"]["fdr"] == 0.01


def test_a_second_run_redoes_only_what_changed(cli, folder, test_data, monkeypatch):
    assert redone(cli(*arguments(folder))) == set()
    assert cli(*arguments(folder)).stderr.count("up to date") == 33

    reads = folder / "limb/limb_H3K27ac.bam"
    pysam.view(
        "-b",
        "-s",
        "0.9",
        "-o",
        str(reads),
        str(test_data / "limb" / reads.name),
        catch_stdout=False,
    )
    per_sample = {
        "prepare-sample limb",
        "profile-sample limb",
        "reptile-predict limb",
        "combine limb",
        "activity-score limb",
        "super-enhancers limb",
        "consensus",
        "count-regions H3K27ac",
        "compare limb_vs_heart.H3K27ac",
        "report-sample heart",
        "report-sample limb",
    }
    steps = "collect-fragments", "chip-fold-change", "call-peaks"
    assert redone(cli(*arguments(folder))) == {f"{s} limb H3K27ac" for s in steps} | per_sample

    changed = redone(cli(*arguments(folder, "--dmr-extension", 100)))
    assert "call-dmrs" in changed and not any("wgbs" in title for title in changed)

    (folder / "out/heart/tracks/heart.Meth.bw").write_text("spoilt")
    assert redone(cli(*arguments(folder, "--dmr-extension", 100))) == {"wgbs-bin heart Meth"}

    monkeypatch.setattr(execute, "__version__", "next")
    assert "up to date" not in cli(*arguments(folder, "--dmr-extension", 100)).stderr


def test_results_of_a_dropped_sample_are_set_aside(cli, folder):
    before = results(folder)
    (folder / "out/heart/mine.txt").write_text("mine")
    (folder / "sheet.csv").write_text(SHEET[: SHEET.index("limb,")])
    cli(*arguments(folder))
    after = results(folder)
    assert not (folder / "out/limb").exists() and not {"dmrs.bed", "consensus.tsv"} & set(after)
    assert after["outdated/limb/limb.enhancers.bed.old"] == before["limb/limb.enhancers.bed"]
    assert after["heart/mine.txt"] == b"mine"


def test_inputs_in_the_results_folder_are_neither_replaced_nor_moved(cli, folder):
    before = results(folder)
    refused = cli(*arguments(folder, "--blacklist", folder / "out/limb/limb.reptile.bed"), code=1)
    assert "would replace this input" in refused.stderr
    cli(*arguments(folder, "--dmrs", folder / "out/dmrs.bed"))
    assert results(folder, "*.bed") == {n: data for n, data in before.items() if n.endswith(".bed")}


def test_the_users_own_files_in_the_results_folder_survive(cli, folder):
    shutil.rmtree(folder / "out")
    (folder / "out/multiqc").mkdir(parents=True)
    for name in ("multiqc/multiqc_report.html", "report.html", "run.json"):
        (folder / "out" / name).write_text("mine")
    for _ in range(2):
        cli(*arguments(folder))
        after = results(folder)
        kept = {name for name, data in after.items() if data == b"mine"}
        assert kept == {
            "multiqc/multiqc_report.html",
            "outdated/report.html.old",
            "outdated/run.json.old",
        }
        assert {"report.html", "run.json", "multiqc/enhound_mqc.json"} <= set(after)


def test_two_runs_cannot_share_a_folder(cli, folder):
    with Workspace.locked(folder / "out"):
        assert "another run is writing here" in cli(*arguments(folder), code=1).stderr


def test_a_killed_run_leaves_the_earlier_results_and_the_next_completes(cli, folder, tmp_path):
    before = results(folder)
    flags = ["--chip-fragment-length", "200", "--wgbs-bin-size", "200", "--fdr", "0.05"]
    for step in ("chip-fold-change limb", "reptile-predict limb", "consensus"):
        with subprocess.Popen(command(folder, *flags), stderr=subprocess.PIPE, text=True) as run:
            next(line for line in run.stderr if step in line)
            run.kill()
        assert run.returncode == -signal.SIGKILL
        assert results(folder) == before
    cli(*arguments(folder, *flags))
    cli("run", "--input", folder / "sheet.csv", "--outdir", tmp_path / "out", *flags)
    assert results(folder) == results(tmp_path) != before


def test_a_run_stopped_while_publishing_has_no_run_json_until_the_next(cli, folder, monkeypatch):
    moves = iter(range(3))
    move = Workspace._move

    def failing(*paths):
        if next(moves, None) is None:
            raise OSError(5, "Input/output error", "disk")
        move(*paths)

    with monkeypatch.context() as patch:
        patch.setattr(Workspace, "_move", failing)
        cli(*arguments(folder, "--fdr", 0.05), code=1)
    assert "run.json" not in results(folder)
    assert redone(cli(*arguments(folder, "--fdr", 0.05))) == set()
    assert "run.json" in results(folder)


def test_a_full_disk_is_a_message_and_spoils_nothing(cli, folder):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    before = results(folder)
    flags = ["--chip-fragment-length", "200"]
    failed = subprocess.run(
        command(folder, *flags), capture_output=True, text=True, preexec_fn=limit_file_size
    )
    assert failed.returncode == 1
    assert "largest file size allowed" in failed.stderr and "Traceback" not in failed.stderr
    assert results(folder) == before
    assert not list(folder.rglob("*.part"))
    cli(*arguments(folder, *flags))


def test_a_samples_name_stays_inside_the_folder_and_stays_text(cli, folder):
    names = {"heart": "../<b>x</b>", "limb": "=cmd() $(touch x) é"}
    (folder / "sheet.csv").write_text(re.sub(r"(?m)^(heart|limb)", lambda m: names[m[0]], SHEET))
    shutil.rmtree(folder / "out")
    outside = set(folder.parent.rglob("*"))
    cli(*arguments(folder))
    assert all(
        path.is_relative_to(folder / "out") for path in set(folder.parent.rglob("*")) - outside
    )
    assert len(results(folder, "*.enhancers.bed")) == 2
    for name in ("consensus.tsv", "checks.tsv"):
        assert not re.search(rb"(^|\t)=", results(folder)[name], re.MULTILINE), name
    assert names["limb"] in set(enhound.read_results(folder / "out").consensus["specific_to"])
    assert b"<b>x</b>" not in results(folder)["report.html"]


def test_one_thread_gives_the_same_results_as_several(cli, folder, tmp_path):
    for threads, parent in [(1, tmp_path), (3, folder)]:
        shutil.rmtree(parent / "out", ignore_errors=True)
        cli(
            "run", "--input", folder / "sheet.csv", "--outdir", parent / "out", "--threads", threads
        )
    assert results(folder) == results(tmp_path)


def test_a_step_refuses_to_overwrite_its_input(cli, folder, test_data):
    calls = folder / "heart/heart_Meth.bismark.cov.gz"
    result = cli(
        "wgbs-bin", calls, "--genome", test_data / "genome.sizes", "--output", calls, code=2
    )
    assert "also an input" in result.stderr


def test_an_alias_names_a_staged_file_in_messages(cli, tmp_path):
    staged = tmp_path / "dataset_1.dat"
    result = cli("check", "--file", "a", "Meth", staged, "--alias", staged, "my $calls", code=1)
    assert "my $calls: No such file" in result.stderr


def test_aliases_reach_run_json_and_the_report(cli, folder, test_data):
    unused, name = folder / "heart/heart_H3K4me3.bam", 'my "ATAC" reads'
    peaks = "--file", "heart", "ATAC", test_data / "heart/heart_DNase.narrowPeak"
    cli(*arguments(folder, *peaks, "--file", "heart", "ATAC", unused, "--alias", unused, name))
    assert json.loads((folder / "out/run.json").read_text())["skipped"][0].startswith(name)
    assert unused.name not in (folder / "out/report.html").read_text()


def test_a_blacklist_with_foreign_names_stops_a_prediction(cli, finished, tmp_path):
    blacklist, calls = tmp_path / "blacklist.bed", tmp_path / "calls.bed"
    blacklist.write_text("NC_000001.11\t0\t500000\n")
    track = ["--file", "heart", "H3K27ac", finished / "out/heart/tracks/heart.H3K27ac.bw"]
    flags = ["--sample", "heart", "--blacklist", blacklist, "--output", calls]
    assert "no chromosome in common" in cli("reptile-predict", *track, *flags, code=1).stderr
    assert not calls.exists()
