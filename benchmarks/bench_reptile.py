"""REPTILE's whole commands: a scan of real chr19, training, and a cohort from its bigWigs."""

import numpy as np
import pandas as pd
from harness import REAL_DATA, Comparison, available, enhound, measure_call
from sklearn.ensemble import RandomForestClassifier

from enhound.formats.bigwig.reader import BigWig
from enhound.formats.sheets.samplesheet import read_sheet, samples_of

MOUSE = REAL_DATA / "mouse"
MARKS = "Meth,H3K4me1,H3K4me2,H3K4me3,H3K27ac,H3K27me3,H3K9ac"
COHORT_BASES = 60_000_000


def run(bench):
    if available(MOUSE):
        yield real_chromosome(bench)
        yield training(bench)
    yield cohort(bench, COHORT_BASES, threads=1)


def real_chromosome(bench):
    """Both score every window with 2,000 full trees on the two marks that chr19 has."""
    model, track = bench.folder / "two_marks.model", bench.folder / "scores.bw"
    tables = [f"--{name}={MOUSE}/training/{name}.tsv" for name in ("regions", "dmrs")]
    marks = ["--mark=Meth", "--mark=H3K27ac", "--reptile-no-deviation"]
    enhound("reptile-train", *tables, *marks, f"--seed={bench.seed}", f"--output={model}")
    command = [
        "reptile-predict",
        f"--input={MOUSE}/samplesheet.csv",
        "--sample=mESC",
        "--threads=1",
    ]
    command += [f"--dmrs={MOUSE}/dmrs.chr19.bed", f"--model={model}", f"--scores={track}"]
    command += [f"--output={bench.folder}/calls.bed"]
    enhound(*command)  # compiles, if this is the first run
    ours = enhound(*command)

    table = pd.read_csv(MOUSE / "training" / "regions.tsv", sep="\t").query("Meth > 0")
    forest = RandomForestClassifier(2000, random_state=bench.seed)
    forest.fit(table[["Meth", "H3K27ac"]].to_numpy(), table["label"])
    starts = np.arange(0, BigWig(track).genome.sizes["chr19"] - 1999, 100)
    tracks = (BigWig(row.file).steps("chr19") for row in read_sheet(MOUSE / "samplesheet.csv"))
    values = np.array([steps.means(starts, starts + 2000) for steps in tracks]).T
    values = np.where(np.isnan(values), np.nanmean(values, axis=0), values)
    shares, theirs = measure_call(forest.predict_proba, values)
    scores = BigWig(track).steps("chr19").means(starts + 1000, starts + 1100)
    # Two forests differ by chance, and only ours has normalised inputs.
    is_called = scores > 0.5  # a window without reads has no score
    called, rejected = (
        is_called[shares[:, 1] > 0.9].mean(),
        1 - is_called[shares[:, 1] < 0.1].mean(),
    )
    assert called > 0.85 and rejected > 0.98, (called, rejected)
    work = "reptile-predict, real chr19, 2,000 trees, whole command"
    note = f"{called:.1%} of its clear enhancers and {rejected:.1%} of its clear background agree"
    return Comparison(work, ours, "scikit-learn's scoring alone", theirs, note)


def training(bench):
    """The real training regions, resampled with a little noise to the paper's number."""
    rng = np.random.default_rng(bench.seed)
    table = pd.read_csv(MOUSE / "training" / "regions.tsv", sep="\t")
    table = table.sample(40_000, replace=True, random_state=rng).reset_index(drop=True)
    values = table.columns[2:]
    table[values] += rng.normal(0, 0.3 * table[values].std(), (len(table), len(values)))
    table["Meth"] = table["Meth"].clip(0.01, 0.99)
    table["Meth_dev"] = table["Meth"] - (table["Meth"] - table["Meth_dev"]).clip(0.01, 0.99)
    table["id"] += "_" + table.index.astype(str)
    path = bench.folder / "regions.tsv"
    table.to_csv(path, sep="\t", index=False, float_format="%.6g")
    cost = enhound("reptile-train", f"--regions={path}", f"--output={path}.model", "--threads=1")
    return Comparison("reptile-train, 40,000 regions, 14 features, 2,000 trees", cost)


def cohort(bench, bases, threads):
    """From 63 bigWigs to calls and score tracks for all nine samples."""
    folder = bench.folder / f"cohort_{bases}"
    if not folder.exists():
        design = [f"--genome-size={bases}", f"--chromosomes={max(3, bases // 128_000_000)}"]
        design += ["--samples=9", f"--marks={MARKS}", "--other-dmrs-per-mb=127", "--bigwigs"]
        files = ["--peaks=none", "--skip-annotation", f"--outdir={folder}"]
        enhound("simulate", *design, *files, f"--seed={bench.seed}")
    sheet, sums = folder / "samplesheet.csv", folder / "references"
    shared = [f"--input={sheet}", f"--dmrs={folder}/truth/dmrs.bed", f"--threads={threads}"]
    cost = enhound("reptile-references", *shared, f"--output={sums}")
    for sample in samples_of(read_sheet(sheet)):
        outputs = [f"--output={folder}/{sample}.bed", f"--scores={folder}/{sample}.bw"]
        cost += enhound(
            "reptile-predict", *shared, f"--sample={sample}", f"--references-file={sums}", *outputs
        )
    return Comparison(f"REPTILE, 9 samples of 7 marks, {bases / 1e6:,.0f} Mb", cost)
