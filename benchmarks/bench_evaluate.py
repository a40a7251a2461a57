"""`evaluate`, `evaluate-model` and `master-list` on inputs of a whole genome's size."""

import numpy as np
import pandas as pd
from harness import Comparison, enhound


def run(bench):
    rng = np.random.default_rng(bench.seed)

    def write(name, table, header):
        table.to_csv(bench.folder / name, sep="\t", index=False, header=header)
        return bench.folder / name

    def regions(count, width):
        chrom, start = rng.integers(1, 23, count), rng.integers(0, 130_000_000, count)
        return pd.DataFrame({"chrom": chrom, "start": start, "end": start + width})

    def bed(name, count, width):
        scores = rng.integers(0, 1001, count)
        return write(name, regions(count, width).assign(name=".", score=scores, strand="+"), False)

    calls = [word for n in range(5) for word in ("--calls", bed(f"m{n}", 40_000 + n * 5000, 800))]
    dhs = [bed(f"dhs{number}", 200_000, 150) for number in range(2)]
    labels = write("labels", regions(4000, 500).assign(label=rng.random(4000) < 0.3), True)
    output = ["--output", bench.folder / "output"]
    truth = ["--labels", labels, "--annotation", bed("tss", 190_000, 1), "--dhs", dhs[0]]
    truth += ["--tfbs", bed("tfbs", 100_000, 300), "--evidence-file", "", "validated", dhs[1]]
    yield Comparison(
        "`evaluate`, 5 sets of 50,000 calls", enhound("evaluate", *calls, *truth, *output)
    )
    yield Comparison("`master-list`, 400,000 peaks", enhound("master-list", *dhs, *output))

    active = rng.random(4000) < 0.5
    marks = {f"mark{n}": (rng.random(4000) < 0.2 + 0.6 * active).astype(int) for n in range(9)}
    table = pd.DataFrame({"Position": "chr1_0_500", "Class": active.astype(int), **marks})
    arguments = ["--table", write("table", table, True), "--folds", 10, "--threads", 1, *output]
    yield Comparison("`evaluate-model`, GEP, 10 folds", enhound("evaluate-model", *arguments))
