"""Run every real sample, and print one table to read as a biologist would.

python benchmarks/panel.py [SAMPLE ...] [--outdir DIR] [--enhound EXECUTABLE] [--no-run]

Each sample is a run of its own, in DIR/SAMPLE. "Near a TSS" is a centre within 3 kb of one in the
run's annotation. A call is "in wide peaks" if every peak of open chromatin or H3K27ac that it
touches spans 20 kb or more. Accuracy is average precision, with the baseline's in brackets.
"""

import argparse
import logging
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
from harness import ENHOUND
from link_truths import gene_accuracies
from panel_accuracy import accuracies
from panel_samples import panel_samples

from enhound import read_results
from enhound.formats.annotation.genes import read_annotation
from enhound.genome import intervals

NEAR_TSS = 3000
WIDE_PEAK = 20_000
TOP_CALLS = 1000
TOP_SUPER_ENHANCERS = 8


def run(sample, folder, executable):
    """Afresh, as a rerun would keep what the same version made before a change of method."""
    if (folder / ".enhound").is_dir():
        shutil.rmtree(folder)
    command = [*executable, "run", *sample.arguments(), "--outdir", folder, "--threads", "1"]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with log_of(folder).open("w") as log:
        subprocess.run(command, stderr=log)


def log_of(folder):
    return folder.with_name(f"{folder.name}.log")


def near_tss(sample, calls):
    if not sample.annotation:
        return {}
    tss = read_annotation(sample.annotation).promoter_tss
    near = intervals.nearest(intervals.centres(calls), tss)[1] <= NEAR_TSS
    best = np.argsort(-calls["score"].to_numpy(), kind="stable")[:TOP_CALLS]
    return {"Near a TSS": f"{near.mean():.0%}", "Of the top 1,000": f"{near[best].mean():.0%}"}


def in_wide_peaks(calls, peaks):
    if not peaks:
        return {}
    pooled = pd.concat(peaks.values())
    is_wide = pooled["end"] - pooled["start"] >= WIDE_PEAK
    wide, narrow = (intervals.overlaps(calls, pooled[rows]) for rows in (is_wide, ~is_wide))
    return {"In wide peaks": f"{(wide & ~narrow).mean():.0%}"}


def links_a_gene(links):
    if links is None:
        return {}
    counts = links["gene"].value_counts()
    return {"Linked genes": f"{len(counts):,}", "Links a gene": f"{counts.mean():.1f}"}


def super_enhancers(path):
    if not path.exists():
        return {}
    stitched = pd.read_table(path, keep_default_na=False)
    found = stitched[stitched["is_super"] == 1]
    first_genes = [genes.split(",")[0] or "?" for genes in found["genes"][:TOP_SUPER_ENHANCERS]]
    return {"Super-enhancers": f"{len(found):,}", "Their top genes": " ".join(first_genes)}


def links_accuracies(sample, results):
    if sample.name not in results.genes or sample.genome not in ("hg19", "hg38"):
        return ()
    cell, annotation = sample.name.split("_")[0], read_annotation(sample.annotation)
    return gene_accuracies(results, sample.name, cell, sample.genome, annotation)


def describe(sample, folder):
    """The sample's row of the table, and its warnings."""
    if not (folder / "run.json").exists():
        return {"Sample": sample.name, "Calls": "failed"}, log_of(folder).read_text().splitlines()[
            -1:
        ]
    results = read_results(folder)
    calls, peaks = results.enhancers[sample.name], sample.activity_peaks()
    warnings = results.run.warnings + [text for step in results.run.steps for text in step.warnings]
    row = {
        "Sample": sample.name,
        "Calls": f"{len(calls):,}",
        **near_tss(sample, calls),
        **in_wide_peaks(calls, peaks),
        **links_a_gene(results.links.get(sample.name)),
        **super_enhancers(folder / sample.name / f"{sample.name}.stitched.tsv"),
        "Warnings": str(len(warnings)),
        "Accuracy": "; ".join(
            f"{test} {ours:.3f} ({baseline:.3f})"
            for test, ours, baseline in (
                *accuracies(sample, calls, peaks),
                *links_accuracies(sample, results),
            )
        ),
    }
    return row, warnings


def print_table(rows):
    """Markdown, padded to be read in a terminal too."""
    columns = list(max(rows, key=len))
    lines = [columns, *([row.get(column, "") for column in columns] for row in rows)]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for cells in lines:
        print("|", " | ".join(map(str.ljust, cells, widths)), "|")


def print_warnings(by_sample):
    """Each once, with the samples that drew it."""
    samples_of = {}
    for name, warnings in by_sample.items():
        for text in dict.fromkeys(warnings):
            samples_of.setdefault(text, []).append(name)
    print("\nWarnings and errors:" if samples_of else "\nNo warnings.")
    for text, names in samples_of.items():
        print(f"- {', '.join(names)}: {text}")


def main():
    samples = panel_samples()
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("samples", nargs="*", help=f"by default all: {', '.join(samples)}")
    parser.add_argument("--outdir", type=Path, default=Path("build/panel"))
    parser.add_argument("--enhound", help="another release's executable")
    parser.add_argument("--no-run", action="store_true", help="describe the results already there")
    given = parser.parse_args()
    if unknown := set(given.samples) - set(samples):
        parser.error(f"no such sample: {', '.join(sorted(unknown))}")
    logging.disable(logging.WARNING)
    rows, warnings = [], {}
    for name in given.samples or samples:
        folder = given.outdir / name
        if not given.no_run:
            run(samples[name], folder, [given.enhound] if given.enhound else ENHOUND)
        row, warnings[name] = describe(samples[name], folder)
        rows.append(row)
    print_table(rows)
    print_warnings(warnings)


if __name__ == "__main__":
    main()
