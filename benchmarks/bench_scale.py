"""Whole genomes and cohorts, on two threads and on one. Each case can be run as `scale.CASE`."""

import filecmp
import shutil
from collections import Counter
from dataclasses import replace

from bench_interfaces import under_nextflow
from harness import Comparison, available, by_step, enhound, measure, task_times

MOUSE = 2_700_000_000
FEW, MANY = 30, 300
MARKS = "Meth,H3K4me1,H3K4me2,H3K4me3,H3K27ac,H3K27me3,H3K9ac"
DMRS = ["--other-dmrs-per-mb", 127]  # about 540,000 on a mouse's genome


def run(bench):
    for case in (fold_change, dmrs, bigwigs, raw, gain, cohort):
        yield from case(own := replace(bench, folder=bench.folder / case.__name__))
        shutil.rmtree(own.folder)


def fold_change(bench):
    depths = ["--chip-depth", 11.1, "--control-depth", 11.1]
    simulate(bench, MOUSE, 1, "--marks", "H3K27ac", *depths, "--skip-annotation")
    chip, control = (bench.folder / f"heart/heart_{name}.bam" for name in ("H3K27ac", "control"))
    command = ["chip-fold-change", "--chip", chip, "--control", control, "--output"]
    yield on_two_threads_and_one(bench, "chip-fold-change, 2 x 30 million reads", command)


def dmrs(bench):
    simulate(bench, MOUSE, 9, "--marks", "Meth", *DMRS, "--skip-annotation")
    files = ["--input", bench.folder / "samplesheet.csv", "--genome", bench.folder / "genome.sizes"]
    work = "call-dmrs, 9 samples of 21 million CpGs, from gzipped calls"
    yield on_two_threads_and_one(bench, work, ["call-dmrs", *files, "--output"])


def bigwigs(bench):
    simulate(bench, MOUSE, 9, "--bigwigs", "--marks", MARKS, *DMRS)
    work = "run, 9 samples from 63 bigWigs and 540,000 DMRs to calls, links and a report"
    yield on_two_threads_and_one(bench, work, whole_run(bench, "--dmrs", "truth/dmrs.bed"))


def raw(bench):
    simulate(bench, MOUSE, 3)
    work = "run, 3 samples on 2.7 Gb from reads and methylation calls, with peaks and links"
    yield on_two_threads_and_one(bench, work, whole_run(bench))
    if available("nextflow"):
        files = {
            "input": bench.folder / "samplesheet.csv",
            "annotation": bench.folder / "genes.gtf",
        }
        yield under_nextflow(bench, "The same", files, "results/2")


def gain(bench):
    simulate(bench, MOUSE // 5, 6)
    yield on_two_threads_and_one(bench, "run, 6 samples on 540 Mb from raw files", whole_run(bench))


def cohort(bench):
    """The few samples are the first of the many."""
    simulate(bench, 20_000_000, MANY, "--marks", "Meth,H3K27ac", "--bare-reads", chromosomes=3)
    header, *rows = (bench.folder / "samplesheet.csv").read_text().splitlines()
    first = list(dict.fromkeys(row.split(",")[0] for row in rows))[:FEW]
    kept = [row for row in rows if row.split(",")[0] in first]
    (bench.folder / "few.csv").write_text("\n".join([header, *kept]))
    for samples, sheet in {FEW: "few.csv", MANY: "samplesheet.csv"}.items():
        work = f"run, {samples} samples on 20 Mb from raw files"
        row = on_two_threads_and_one(bench, work, whole_run(bench, sheet=sheet))
        yield replace(
            row, agreement=f"{row.ours.cpu / samples:.2f} CPU s a sample; {row.agreement}"
        )


def simulate(bench, bases, samples, *flags, chromosomes=21):
    genome = ["--genome-size", int(bases * bench.size), "--chromosomes", chromosomes]
    design = [*genome, "--samples", samples, "--peaks", "none", "--seed", bench.seed]
    enhound("simulate", "--outdir", bench.folder, *design, *flags)


def whole_run(bench, *more, sheet="samplesheet.csv"):
    words = ["--input", sheet, "--annotation", "genes.gtf", *more]
    return ["run", *(w if w.startswith("--") else bench.folder / w for w in words), "--outdir"]


def on_two_threads_and_one(bench, work, command):
    """The command lacks only the path of its results."""
    shutil.rmtree(results := bench.folder / "results", ignore_errors=True)
    for path in bench.folder.rglob("*.*"):
        measure(["cksum", path])  # so that neither run alone waits for the disk
    inputs = gigabytes(bench.folder)
    two, one = (enhound(*command, results / str(count), "--threads", count) for count in (2, 1))
    found = [f"one thread: {one.wall:.0f} s, {one.wall / two.wall:.2f} times as long", "same bytes"]
    assert is_same(results / "1", results / "2")
    if command[0] == "run":
        found += [*serial_shares(results, one), by_step(results / "1")]
    found.append(f"{inputs:.1f} GB of inputs, {gigabytes(results):.1f} GB of results in all")
    return Comparison(
        work + f" (at {bench.size:g} of the size)" * (bench.size != 1),
        two,
        "",
        None,
        "; ".join(found),
    )


def gigabytes(folder):
    return sum(path.stat().st_size for path in folder.rglob("*")) / 1e9


def is_same(ours, other):
    if ours.is_file():
        return filecmp.cmp(ours, other, shallow=False)
    names = {path.name for path in (*ours.iterdir(), *other.iterdir())} - {".enhound"}
    return all(is_same(ours / name, other / name) for name in names)


def serial_shares(results, whole):
    """What no number of cores would shorten, as a share of the run on one thread.

    That is the time outside the tasks, and each round's longest chain of tasks. The first share
    allows no task a second thread. The second counts, of each task that was given two, only what
    Amdahl's law leaves of it; unlike the first, it needs a quiet machine.
    """
    tasks, shared = (task_times(results / count) for count in "12")
    with_two = {task["task"]: task["seconds"] for task in shared if task["threads"] == 2}

    def unshared(task):
        twice = 2 * with_two.get(task["task"], task["seconds"])
        return task["cpu_seconds"] * min(max(twice / task["seconds"] - 1, 0), 1)

    outside = {"outside tasks": whole.cpu - sum(task["cpu_seconds"] for task in tasks)}
    bound = longest_chain(tasks, lambda task: task["cpu_seconds"]) + Counter(outside)
    left = longest_chain(tasks, unshared) + Counter(outside)
    largest = ", ".join(f"{step} {each / whole.cpu:.1%}" for step, each in left.most_common(4))
    return [
        f"serial with a thread a task: {bound.total() / whole.cpu:.1%}",
        f"with tasks' own threads: {left.total() / whole.cpu:.1%} ({largest})",
    ]


def longest_chain(tasks, seconds):
    """Its seconds by step. Tasks are in the order that they ended; a round awaits the last."""
    chain = Counter()
    for round in sorted({task["round"] for task in tasks}):
        chains = {}
        for task in (task for task in tasks if task["round"] == round):
            before = [chains[name] for name in task["reads"] if name in chains]
            own = Counter({task["task"].split()[0]: seconds(task)})
            chains |= dict.fromkeys(task["makes"], max([chain, *before], key=Counter.total) + own)
        chain = max(chains.values(), key=Counter.total)
    return chain
