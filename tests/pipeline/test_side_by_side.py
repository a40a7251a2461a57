"""A run's tasks in worker processes."""

import contextlib
import json
import os
import pty
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from enhound.base import workers
from enhound.pipeline import job, workspace
from enhound.pipeline.schedule import GB, Dependencies, Schedule
from enhound.pipeline.tasks import Product, Task

# With no guard for `__main__`. The test cohort alone is too small to be worth any worker.
EAGER = """
import enhound.base.workers
enhound.base.workers.WORTH_STARTING = 0
"""
COMMAND = EAGER + "import enhound.__main__"


@pytest.fixture
def flags(test_data, tmp_path):
    rows = [
        ("--file", sample, mark, test_data / sample / f"{sample}_{mark}.{ending}")
        for sample in ("heart", "limb")
        for mark, ending in [("H3K27ac", "bam"), ("DNase", "narrowPeak")]
    ]
    return ["run", *(word for row in rows for word in row), "--outdir", tmp_path / "out"]


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(workers, "WORTH_STARTING", 0)


def files(folder):
    kept = (path for path in folder.rglob("*") if path.is_file() and ".enhound" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in kept}


def test_workers_give_the_same_bytes_and_name_their_tasks(cli, eager, flags, test_data, tmp_path):
    genes = tmp_path / "genes.bed"
    spans = [line.split("\t") for line in (test_data / "genes.gtf").open() if "\tgene\t" in line]
    rows = [f"{s[0]}\t{s[3]}\t{s[4]}\tg{n}\t0\t{s[6] if n else '.'}\n" for n, s in enumerate(spans)]
    genes.write_text("".join(rows))
    given = [*flags[:-2], "--annotation", genes, "--alias", genes, "my genes"]
    for sample in ("heart", "limb"):
        given += ["--file", sample, "Meth", *test_data.glob(f"{sample}/*Meth*")]
    cli(*given, "--outdir", tmp_path / "one", "--threads", 1)
    said = cli(*given, "--outdir", tmp_path / "three", "--threads", 3).stderr
    assert files(tmp_path / "one") == files(tmp_path / "three")
    assert re.search(r"(?m)^combine limb: \d+ enhancers", said) and "\r" not in said
    assert said.count("Warning: my genes: 1 of") == 1
    steps = json.loads((tmp_path / "three/run.json").read_text())["steps"]
    assert [s["step"] for s in steps if "my genes: 1 of" in str(s["warnings"])] == ["prepare-genes"]


def test_a_warning_that_several_workers_give_is_said_once(cli, eager, flags, tmp_path):
    said = cli(*flags[:-2], "--outdir", tmp_path, "--threads", 3).stderr
    assert len(re.findall(r"Warning: No gene annotation.* \[combine \w+\]\n", said)) == 1
    assert re.search(r"combine [\w, ]+: the same warning as from combine", said)


def test_a_small_run_starts_no_worker(cli, flags, monkeypatch):
    monkeypatch.setattr(workers.Workers, "submit", None)
    assert "Done." in cli(*flags, "--threads", 4).stderr


def test_bad_data_in_a_worker_costs_only_its_sample(cli, eager, flags, test_data, tmp_path):
    whole = (test_data / "brain/brain_H3K27ac.bam").read_bytes()
    (tmp_path / "spoilt").write_bytes(whole[:-2000] + bytes(99) + whole[-1901:])
    said = cli(*flags, "--file", "b", "H3K27ac", tmp_path / "spoilt", "--threads", 2, code=3).stderr
    assert "collect-fragments b" in said and "finished without b." in said


def test_work_starts_before_any_checksum_and_each_is_read_once(cli, flags, monkeypatch, test_data):
    events, perform, sha256 = [], job.Job.perform, workspace.sha256
    monkeypatch.setattr(job.Job, "perform", lambda self: events.append("task") or perform(self))
    monkeypatch.setattr(workspace, "sha256", lambda path: events.append(path) or sha256(path))
    cli(*flags)
    ours = [each for each in events if each == "task" or each.is_relative_to(test_data)]
    assert ours[0] == "task" and len([each for each in ours if each != "task"]) == 4
    events.clear()
    cli(*flags)
    assert not [each for each in events if each == "task" or each.is_relative_to(test_data)]


@pytest.mark.parametrize("step", ["collect-fragments", "profile-sample", "report"])
def test_a_change_is_caught_before_during_and_after_the_first_use(
    cli, flags, monkeypatch, test_data, tmp_path, step
):
    blacklist, perform = tmp_path / "blacklist.bed", job.Job.perform
    blacklist.write_text("chr1\t0\t100\n")

    def change_first(self):
        if self.step == step:
            blacklist.write_text("chr1\t0\t200\n")
        return perform(self)

    monkeypatch.setattr(job.Job, "perform", change_first)
    assert "changed during the run" in cli(*flags, "--blacklist", blacklist, code=1).stderr
    assert not (tmp_path / "out/run.json").exists()


def test_a_script_needs_no_guard_and_may_have_threads_and_kernels(test_data, tmp_path):
    script = f"""{EAGER}
import threading, time
print("once")
threading.Thread(target=time.sleep, args=[600], daemon=True).start()
reads = {str(test_data / "heart/heart_H3K27ac.bam")!r}
enhound.chip_fold_change(chip=reads, output="track.bw", threads=2)
import resource
print(list(enhound.run(file=[("a", "H3K27ac", reads)], outdir="out", threads=2).enhancers))
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime > 0.5)
"""
    (tmp_path / "script.py").write_text(script)
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True)
    assert done.stdout.split() == [b"once", b"['a']", b"True"], done.stderr


def members(group):
    """The command line of each living process of a group."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            state, _, own = (folder / "stat").read_text().rpartition(")")[2].split()[:3]
            if int(own) == group and state != "Z":
                found[int(folder.name)] = (folder / "cmdline").read_text()
    return found


def kill_workers(group):
    for number, command in members(group).items():
        if "spawn_main" in command:
            os.kill(number, signal.SIGKILL)


STOPS = {
    "Ctrl-C": (lambda pid: os.killpg(pid, signal.SIGINT), 130, "Aborted"),
    "a scheduler": (lambda pid: os.kill(pid, signal.SIGTERM), 143, ""),
    "a kill": (lambda pid: os.kill(pid, signal.SIGKILL), -9, ""),
    "no memory": (kill_workers, 1, "was killed, most likely for lack of memory"),
}


@pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="processes are found in /proc")
@pytest.mark.parametrize("how", STOPS)
def test_a_stopped_run_leaves_no_worker_and_loses_nothing(cli, flags, tmp_path, how):
    stop, code, message = STOPS[how]
    (scratch := tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", COMMAND, *flags, "--threads", "2"],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        next(line for line in run.stderr if "] combine" in line)
        assert sum("spawn_main" in each for each in members(run.pid).values()) == 2
        stop(run.pid)
        said = run.stderr.read()  # it ends when the last worker does
    assert run.returncode == code and message in said and "Traceback" not in said
    for _ in range(100):
        time.sleep(0.1 * bool(members(run.pid)))
    assert not members(run.pid)
    assert how == "a kill" or not [*scratch.iterdir(), *tmp_path.rglob("*.part")]
    again = cli(*flags).stderr
    assert "call-peaks limb H3K27ac: up to date" in again and "Done." in again


@pytest.mark.parametrize("quiet", [[], ["--quiet"]])
def test_a_terminal_gets_a_bar_that_leaves_the_messages_whole(flags, quiet):
    flags = [flags[0], *flags[-6:], "--genome", "hg19"]  # one file of peaks
    # click guesses the time left only once a second has passed.
    hurried = "import time; time.time = lambda: 100 * time.monotonic(); import enhound.__main__"
    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen([sys.executable, "-c", hurried, *flags, *quiet], stderr=terminal):
        os.close(terminal)
        with contextlib.suppress(OSError):  # how a terminal ends
            while block := os.read(screen, 4096):
                shown += block
    assert bool(re.search(rb"\[#+-+\] +\d+% +\d\d:\d\d:\d\d left", shown)) != bool(quiet)
    left = b"\n".join(line.rpartition(b"\r\033[K")[2] for line in shown.split(b"\r\n"))
    assert b"Warning: No gene annotation" in left and b"[#" not in left and b"[-" not in left


def task(step, name, *inputs):
    made = {"output": Product(name)}
    return Task(step, {"inputs": list(map(Product, inputs))}, made, name, files=made)


def granted(cores, gigabytes, *sized):
    schedule = Schedule(cores, gigabytes * GB)
    for place, (step, size) in enumerate(sized):
        schedule.add(place, size, task(step, str(place)))
    return [grant.threads for grant in iter(schedule.take, None)]


def test_cores_are_shared_by_size_within_the_memory():
    assert granted(4, 100, *[("call-peaks", 9)] * 6) == [1, 1, 1, 1]
    assert granted(8, 100, *[("call-peaks", 9)] * 2) == [4, 4]
    assert granted(8, 100, ("call-dmrs", 599), *[("gep-predict", 99)] * 2) == [6, 1, 1]
    assert granted(8, 100, ("link-genes", 99), ("call-peaks", 9)) == [1, 7]
    assert granted(8, 5, *[("reptile-predict", 9)] * 6) == [4, 4]
    assert granted(8, 1, *[("reptile-predict", 9)] * 6) == [8]


def test_a_task_waits_for_all_that_it_reads():
    a, b, both = task("", "a", "earlier"), task("", "b"), task("", "both", "a", "b")
    waiting = Dependencies([a, b, both])
    assert list(waiting.released()) == [(0, a), (1, b)]
    waiting.made(a)
    assert not list(waiting.released())
    waiting.made(b)
    assert list(waiting.released()) == [(2, both)]
