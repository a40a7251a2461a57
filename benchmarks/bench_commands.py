"""Start-up, and whole runs as users type them."""

import sys
from pathlib import Path

from harness import REAL_DATA, Comparison, available, enhound, measure, measure_call

from enhound.steps.wgbs_bin import wgbs_bin

ROOT = Path(__file__).resolve().parents[1]
TEST_DATA = ROOT / "test_data"


def run(bench):
    enhound("demo", "--outdir", bench.folder / "warm")  # compiles the kernels
    yield Comparison("enhound --help", enhound("--help"))
    calls, reads = (next(TEST_DATA.glob(f"heart/*{end}")) for end in ("cov.gz", "H3K27ac.bam"))
    output, sheet = ["--output", bench.folder / "tiny"], ["--input", TEST_DATA / "samplesheet.csv"]
    genome, genes = (
        ["--genome", TEST_DATA / "genome.sizes"],
        ["--annotation", TEST_DATA / "genes.gtf"],
    )
    tiny = {
        "wgbs-bin": [calls, *genome, *output],
        "chip-fold-change": ["--chip", reads, *output],
        "call-dmrs": [*sheet, *genome, *output],
        "gep-predict": [*sheet, *genome, *genes, "--sample", "heart", *output],
        "check": [*sheet, *genes],
    }
    for step, flags in tiny.items():
        yield Comparison(f"{step}, test_data", enhound(step, *flags))
    _, cost = measure_call(lambda: wgbs_bin([calls], genome=genome[1], output=output[1]))
    yield Comparison("wgbs_bin from Python, first call", cost)
    _, cost = measure_call(lambda: wgbs_bin([calls], genome=genome[1], output=output[1]))
    yield Comparison("wgbs_bin from Python, second call", cost)
    yield Comparison("demo", enhound("demo", "--outdir", bench.folder / "demo"))
    if available(REAL_DATA):
        yield from real_runs(bench)
    if available("nextflow"):
        on_path = f'PATH="{Path(sys.executable).parent}:$PATH"'
        cost = measure(f'{on_path} nextflow run "{ROOT}" -profile test', cwd=bench.folder)
        tasks = len(list(bench.folder.glob("work/??/*")))
        each = f"{tasks} tasks, {cost.cpu / tasks:.2f} s of CPU each with the engine's share"
        yield Comparison("nextflow run -profile test", cost, agreement=each)


def real_runs(bench):
    mouse, k562, hg19 = (REAL_DATA / name for name in ("mouse", "k562", "hg19"))
    runs = {
        "mouse chr19": ["--input", mouse / "samplesheet.csv", "--dmrs", mouse / "dmrs.chr19.bed"],
        "K562, whole genome": [
            *("--input", k562 / "samplesheet.csv", "--evidence", k562 / "evidence.csv"),
            *("--genome", hg19 / "hg19.chrom.sizes"),
            *("--annotation", hg19 / "gencode.v19.coding_tss.tsv.gz"),
        ],
    }
    for name, flags in runs.items():
        yield Comparison(
            f"run, real {name}", enhound("run", *flags, "--outdir", bench.folder / name)
        )
