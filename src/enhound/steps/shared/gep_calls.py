"""What GEP's steps say of their peaks, and how they write their calls."""

import logging
from pathlib import Path

import pandas as pd

from enhound.formats.bed import write_numbered_calls
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.contigs import main_chromosomes
from enhound.gep.calling import clustered
from enhound.gep.feature_names import gep_mark
from enhound.gep.peaks import Peaks
from enhound.sample.sample import Sample
from enhound.steps.shared.findings import Findings
from enhound.steps.shared.reach import part_of, sample_reach, warn_if_lacking

log = logging.getLogger(__name__)

LEAST_EXPECTED_PEAKS = 10


class GepCallFindings(Findings):
    """The peaks of each mark, and the calls if any were asked for."""

    peaks: dict[str, int]
    calls: int | None = None
    called_bases: int | None = None
    blacklisted: int | None = None


def warn_of_missing_peaks(
    sample: Sample, peaks: Peaks, genome: Genome, consequence: str
) -> list[str] | None:
    """Gives the sample's chromosomes unless it has all. Chance may leave one without rare peaks."""
    main = main_chromosomes(genome)
    found = {mark: set(pooled["chrom"].unique()) for mark, pooled in peaks.items()}

    def excused(*marks: str) -> set[str]:
        names = set().union(*(found[mark] for mark in marks))
        density = max(len(peaks[mark]) for mark in marks) / genome.bases_of(names)
        return names | {n for n in main if density * genome.sizes[n] < LEAST_EXPECTED_PEAKS}

    only_on = sample_reach(sample.name, excused(*peaks), genome)
    given = [file for file in sample.sound_files() if file.origin == "given"]
    for mark in peaks:
        sources = [file.source for file in given if gep_mark(file.mark) == mark]
        warn_if_lacking(sources, excused(mark), part_of(genome, only_on), consequence)
    return only_on


def peak_counts(peaks: Peaks) -> dict[str, int]:
    return {mark: len(pooled) for mark, pooled in peaks.items()}


def write_gep_calls(
    sites: pd.DataFrame, peaks: Peaks, blacklist: pd.DataFrame | None, path: Path
) -> GepCallFindings:
    """BED6 of the clusters of those sites that the blacklist allows."""
    allowed = intervals.drop_blacklisted(sites, blacklist)
    calls = clustered(allowed)
    bases = int((calls["end"] - calls["start"]).sum())
    log.info("GEP calls %s enhancers on %s bp", f"{len(calls):,}", f"{bases:,}")
    write_numbered_calls(calls, ["gep"] * len(calls), path)
    return GepCallFindings(
        peaks=peak_counts(peaks),
        calls=len(calls),
        called_bases=bases,
        blacklisted=len(sites) - len(allowed),
    )
