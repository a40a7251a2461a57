"""How a whole run's cost follows the number of samples, reads and contigs."""

from harness import Comparison, enhound

SMALL = {"--genome-size": 20_000_000, "--samples": 4, "--chromosomes": 500, "--chip-depth": 10}
GROWN = {"samples": "--samples", "reads": "--chip-depth", "contigs": "--chromosomes"}


def run(bench):
    def cost(name, design):
        inputs = bench.folder / name
        flags = [word for pair in design.items() for word in pair]
        enhound("simulate", "--outdir", inputs, "--seed", bench.seed, "--bare-reads", *flags)
        files = ["--input", inputs / "samplesheet.csv", "--annotation", inputs / "genes.gtf"]
        return enhound("run", *files, "--outdir", inputs / "out", "--threads", 1)

    small = cost("small", SMALL)
    yield Comparison("run, 4 samples on 20 Mb in 500 contigs", small)
    for what, flag in GROWN.items():
        large = cost(what, SMALL | {flag: 10 * SMALL[flag]})
        time, memory = large.cpu / small.cpu, large.megabytes / small.megabytes
        growth = f"{time:.1f} times the time, {memory:.1f} times the memory"
        yield Comparison(f"The same with ten times the {what}", large, agreement=growth)
