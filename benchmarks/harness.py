"""Timing whole commands. A benchmark is a bench_*.py with `run(bench)`, which yields Comparisons.

python benchmarks/run.py [NAME ...]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from enhound.pipeline.execute import TIMES

REAL_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
ENHOUND = [sys.executable, "-m", "enhound"]


@dataclass(frozen=True)
class Bench:
    folder: Path  # scratch, removed afterwards
    seed: int  # fresh for each run
    size: float = 1  # of the whole genomes, for a quick trial


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float = float("nan")

    def __add__(self, other):
        """One command after the other."""
        memory = max(self.megabytes, other.megabytes)
        return Cost(self.cpu + other.cpu, self.wall + other.wall, memory)


@dataclass(frozen=True)
class Comparison:
    work: str
    ours: Cost
    peer: str = ""
    theirs: Cost | None = None  # None where the peer is not installed
    agreement: str = ""  # what was checked, with its figure


def measure(command, **options):
    """The cost of a command (a list, or a string for bash), which must succeed."""
    words = ["bash", "-o", "pipefail", "-c", command] if isinstance(command, str) else command
    with tempfile.NamedTemporaryFile("r") as usage:
        # GNU time, because a child of this process would inherit its peak memory.
        timed = ["time", "-f", "%U %S %e %M", "-o", usage.name, *map(str, words)]
        done = subprocess.run(timed, capture_output=True, text=True, **options)
        if done.returncode:
            raise RuntimeError(f"{command} failed:\n{done.stderr[-3000:]}")
        user, system, wall, kilobytes = map(float, usage.read().split())
    return Cost(user + system, wall, kilobytes / 1024)


def enhound(*arguments):
    return measure([*ENHOUND, *arguments])


def measure_call(function, *arguments):
    """A function's result and cost, in this process."""
    cpu, wall = time.process_time(), time.perf_counter()
    result = function(*arguments)
    return result, Cost(time.process_time() - cpu, time.perf_counter() - wall)


def task_times(results):
    return json.loads((results / TIMES).read_text())


def by_step(results):
    """A run's CPU seconds in each step, the most first."""
    seconds = Counter()
    for task in task_times(results):
        seconds[task["task"].split()[0]] += task["cpu_seconds"]
    return ", ".join(f"{step} {each:.1f}" for step, each in seconds.most_common())


def available(*needs):
    """Whether each program is on PATH and each Path exists; says so if not."""
    missing = [n for n in needs if not (os.path.exists if isinstance(n, Path) else shutil.which)(n)]
    for need in missing:
        print(f"Skipping what needs {need}", file=sys.stderr)
    return not missing
