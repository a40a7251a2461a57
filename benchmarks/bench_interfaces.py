"""One run from the command line, from Python and under Nextflow, and the first after installing."""

import os
import sys
from dataclasses import replace
from pathlib import Path

from harness import ENHOUND, REAL_DATA, Comparison, available, by_step, enhound, measure

ROOT = Path(__file__).resolve().parents[1]


def run(bench):
    test, mouse = ROOT / "test_data", REAL_DATA / "mouse"
    k562, hg19 = REAL_DATA / "k562", REAL_DATA / "hg19"
    cases = {
        "test_data": {"input": test / "samplesheet.csv", "annotation": test / "genes.gtf"},
        "real mouse chr19": {"input": mouse / "samplesheet.csv", "dmrs": mouse / "dmrs.chr19.bed"},
        "real K562, whole genome": {
            "input": k562 / "samplesheet.csv",
            "evidence": k562 / "evidence.csv",
            "genome": hg19 / "hg19.chrom.sizes",
            "annotation": hg19 / "gencode.v19.coding_tss.tsv.gz",
        },
    }
    for number, (name, files) in enumerate(cases.items()):
        if available(files["input"]):
            yield from every_way(replace(bench, folder=bench.folder / str(number)), name, files)


def every_way(bench, name, files):
    bench.folder.mkdir()
    no_kernels = os.environ | {"NUMBA_CACHE_DIR": str(bench.folder / "kernels")}
    first = [*ENHOUND, "run", *flags(files), "--outdir", bench.folder / "first"]
    yield Comparison(f"{name}: the first run after installing", measure(first, env=no_kernels))

    enhound("run", *flags(files), "--outdir", bench.folder / "warm")
    cost = enhound("run", *flags(files), "--outdir", bench.folder / "command")
    yield Comparison(f"{name}: enhound run", cost, agreement=by_step(bench.folder / "command"))

    options = {key: str(path) for key, path in files.items()} | {"outdir": "python"}
    call = [sys.executable, "-c", f"import enhound; enhound.run(**{options!r})"]
    cost = measure(call, cwd=bench.folder)
    yield Comparison(f"{name}: Python", cost, agreement=same_calls(bench, "python", "command"))
    if available("nextflow"):
        yield under_nextflow(bench, name, files, "command")


def under_nextflow(bench, name, files, other_results):
    on_path = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    command = ["nextflow", "run", ROOT, *flags(files), "--share_tasks", "--outdir", "nextflow"]
    cost = measure(command, cwd=bench.folder, env=on_path)
    tasks = len(list(bench.folder.glob("work/??/*")))
    found = f"{tasks} tasks; {same_calls(bench, 'nextflow', other_results)}"
    return Comparison(f"{name}: Nextflow", cost, agreement=found)


def flags(files):
    return [word for key, path in files.items() for word in (f"--{key}", path)]


def same_calls(bench, *results):
    ours, other = (
        {path.name: path.read_bytes() for path in (bench.folder / name).glob("*/*.enhancers.tsv")}
        for name in results
    )
    assert ours
    assert ours == other
    return "the same enhancers"
