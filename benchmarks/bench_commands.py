"""Start-up: each kind of command on a tiny input."""

from pathlib import Path

from harness import Comparison, enhound, measure_call

from enhound.steps.wgbs_bin import wgbs_bin

TEST_DATA = Path(__file__).resolve().parents[1] / "test_data"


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
