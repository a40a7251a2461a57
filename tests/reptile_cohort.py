"""A small cohort of bigWigs with planted enhancers, whose tracks a test can alter."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.formats.bed import read_regions, write_bed
from enhound.formats.bigwig.writer import write_bigwig
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome

GENOME = Genome({"chr1": 1_200_000, "chr2": 800_000})
SAMPLES = ["heart", "limb", "liver", "brain"]
BINS = 20_000
SITES = np.arange(100, BINS, 100)  # bins; every fourth is an enhancer of the same sample
SITES = SITES[SITES != 12_000]


def bins_of(sample, mark, seed=0, strength=1.0):
    rng = np.random.default_rng([SAMPLES.index(sample), len(mark), seed])
    hills = np.zeros(BINS)
    for site in SITES[SAMPLES.index(sample) :: 4]:
        hills[site - 15 : site + 15] = strength * np.exp(-((np.arange(-15, 15) / 12) ** 4))
    if mark == "Meth":
        return np.clip(0.78 - 0.7 * hills + rng.normal(0, 0.1, BINS), 0, 1)
    return -0.8 + 4.2 * hills + rng.normal(0, 1.5, BINS)


def write_track(path, bins, genome=GENOME):
    bounds = np.cumsum([-(-size // 100) for size in genome.sizes.values()])
    write_bigwig(path, genome, 100, zip(genome.names, np.split(bins, bounds[:-1]), strict=True))
    return path


def site_regions(sites, flank=300):
    on_second = sites >= 12_000
    centres = (sites - 12_000 * on_second) * 100
    chrom = pd.Categorical(np.where(on_second, "chr2", "chr1"), GENOME.names)
    return pd.DataFrame({"chrom": chrom, "start": centres - flank, "end": centres + flank})


@dataclass(frozen=True)
class Cohort:
    files: dict[tuple[str, str], Path]
    dmrs: Path

    @classmethod
    def write(cls, folder):
        files = {
            (sample, mark): write_track(folder / f"{sample}_{mark}.bw", bins_of(sample, mark))
            for sample in SAMPLES
            for mark in ("Meth", "H3K27ac")
        }
        write_bed(site_regions(SITES), folder / "dmrs.bed")
        return cls(files, folder / "dmrs.bed")

    def rows(self, samples=SAMPLES, **of_heart):
        """`--file` arguments. A keyword replaces one of heart's tracks, or drops it if None."""
        files = self.files | {("heart", mark): path for mark, path in of_heart.items()}
        return [
            word
            for (sample, mark), path in files.items()
            if path and sample in samples
            for word in ("--file", sample, mark, path)
        ]


@dataclass(frozen=True)
class Prediction:
    calls: pd.DataFrame
    text: str
    facts: dict
    warnings: str

    @classmethod
    def run(cls, cli, folder, *arguments):
        bed, notes = folder / "calls.bed", folder / "notes.json"
        cli("reptile-predict", "--sample=heart", "--output", bed, "--notes", notes, *arguments)
        noted = json.loads(notes.read_text())
        return cls(read_regions(bed), bed.read_text(), noted["facts"], " ".join(noted["warnings"]))

    def is_right(self):
        planted = site_regions(SITES[::4], flank=1000)
        recall = intervals.overlaps(planted, self.calls).mean()
        return recall >= 0.9 and intervals.overlaps(self.calls, planted).mean() >= 0.9
