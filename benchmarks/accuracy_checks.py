"""Mix-ups made on purpose among real peak files, and how many the checks catch.

python benchmarks/accuracy_checks.py
"""

import logging
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, permutations
from pathlib import Path

from harness import REAL_DATA
from panel_samples import HG38_GENES, panel_samples

from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.quality.checks import check_profiles
from enhound.quality.grid import Grid

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "quality"))
from sheet_windows import read_file, read_grid, refusals, swap_marks, swap_samples

SIZES = REAL_DATA / "hg19" / "hg19.chrom.sizes"
GENES = REAL_DATA / "hg19" / "gencode.v19.coding_tss.tsv.gz"
SAMPLES = ("K562", "GM12878", "HUVEC", "H1", "IMR90", "NHEK", "astrocyte", "microglia")
ACTIVE = {"DNase", "ATAC", "H3K27ac", "H3K4me1", "H3K4me3"}
OUTCOMES = ("refused", "doubtful", "passed")


def files_of(sample):
    return [
        read_file(sample.name, mark, "peaks", path, SIZES) for mark, path in sample.files.items()
    ]


def sheets():
    """(what was done, the grid, the files)"""
    listed, grid = panel_samples(), read_grid(SIZES, GENES)
    other_genes = Grid(read_genome(SIZES), read_annotation(HG38_GENES).tss)
    files = {name: files_of(listed[name]) for name in SAMPLES}
    marks = {name: sorted(listed[name].files) for name in SAMPLES}
    for name, own in files.items():
        yield "Nothing", grid, own
        yield "Genes of hg38 in a run of hg19", other_genes, own
        for one, other in permutations(marks[name], 2):
            if one < other and ACTIVE & {one, other}:
                partner = "another" if {one, other} <= ACTIVE else "any other mark"
                swapped = swap_marks(own, name, one, other)
                yield f"An active mark swapped with {partner}", grid, swapped
            rest = [file for file in own if file.source.mark != other]
            yield "One file given as another mark", grid, swap_marks(rest, name, one, other)
        for wrong in files_of(listed["K562_hg38"]):
            rest = [file for file in own if file.source.mark != wrong.source.mark]
            yield "Peaks of hg38 in a run of hg19", grid, [*rest, wrong.listed_as(sample=name)]
    for one, other in combinations(SAMPLES, 2):
        both = files[one] + files[other]
        yield "Nothing", grid, both
        for mark in ACTIVE.intersection(marks[one], marks[other]):
            yield (
                "An active mark swapped between samples",
                grid,
                swap_samples(both, mark, one, other),
            )


def main():
    logging.disable(logging.WARNING)
    profiles, tally = {}, defaultdict(Counter)

    def profile(file, grid):
        key = file.source.file, grid
        if key not in profiles:
            profiles[key] = file.profile(grid)
        return replace(profiles[key], source=file.source)

    for done, grid, files in sheets():
        found = check_profiles([profile(file, grid) for file in files], "genes")
        is_doubted = any(finding.is_alarm for finding in found)
        tally[done]["refused" if refusals(found) else "doubtful" if is_doubted else "passed"] += 1
    print("| Mix-up | Refused | Doubtful | Passed |\n|---|---|---|---|")
    for done, counts in sorted(tally.items()):
        print("|", " | ".join([done, *(str(counts[outcome]) for outcome in OUTCOMES)]), "|")


if __name__ == "__main__":
    main()
