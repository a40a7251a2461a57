"""Run the benchmarks and print a Markdown table."""

import argparse
import importlib
import math
import secrets
import tempfile
from pathlib import Path

from harness import Bench

NAMES = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))
COLUMNS = ["Work", "CPU s", "Wall s", "MB", "Peer", "Peer CPU s", "Ratio", "Agreement"]


def cells(row):
    ours, theirs = row.ours, row.theirs
    return [
        row.work,
        f"{ours.cpu:.2f}",
        f"{ours.wall:.2f}",
        "" if math.isnan(ours.megabytes) else f"{ours.megabytes:.0f}",
        row.peer if theirs or not row.peer else f"{row.peer} (not installed)",
        f"{theirs.cpu:.1f}" if theirs else "",
        f"{theirs.cpu / ours.cpu:.1f}" if theirs else "",
        row.agreement,
    ]


def show(row):
    print("|", " | ".join(row), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    choices = f"of {', '.join(NAMES)}; all but scale by default. scale.raw is one case of scale"
    parser.add_argument("names", nargs="*", help=choices)
    parser.add_argument("--size", type=float, default=1, help="shrinks the genomes of scale")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(2**31))
    options = parser.parse_args()
    print(f"Seed {options.seed}\n")
    show(COLUMNS)
    show(["---"] * len(COLUMNS))
    for name in options.names or [name for name in NAMES if name != "scale"]:
        with tempfile.TemporaryDirectory(prefix=f"bench-{name}-") as folder:
            module, _, case = name.partition(".")
            benchmark = getattr(importlib.import_module(f"bench_{module}"), case or "run")
            for row in benchmark(Bench(Path(folder), options.seed, options.size)):
                show(cells(row))


if __name__ == "__main__":
    main()
