"""The inputs that the steps on peaks share."""

import logging
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError
from enhound.base.marks import METH
from enhound.formats.bed import read_regions, write_numbered_calls
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row, rows_of
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.contigs import foreign_contigs, main_chromosomes
from enhound.gep.calling import clustered
from enhound.gep.choice import ACETYLATION
from enhound.gep.feature_names import OPEN, gep_mark
from enhound.gep.peaks import Peaks, pool_peaks
from enhound.steps.shared.findings import Findings
from enhound.steps.shared.reach import part_of, sample_reach, warn_if_lacking

log = logging.getLogger(__name__)

LEAST_EXPECTED_PEAKS = 10
# Peaks a Mb. Any cell has several times more of the plentiful marks; a good P300 can have 1.
_PLENTIFUL = (OPEN, *ACETYLATION, "H3K4me1", "H3K4me3")
_STRAY_DENSITY, _STRAY_DENSITY_IF_RARE = 1, 0.1
_OUTNUMBERED = 20  # times, by another file: reads of a small region give few peaks of every mark
_WIDE = 50_000_000  # bp; a shorter stretch may be a gene desert


class GepCallFindings(Findings):
    """The peaks of each mark, and the calls if any were asked for."""

    peaks: dict[str, int]
    calls: int | None = None
    called_bases: int | None = None
    blacklisted: int | None = None


def read_peaks(
    sheet: list[Row], sample: str | None, genome: Genome, marks: Collection[str] | None = None
) -> Peaks:
    """One sample's peaks by mark. The files of failed experiments are left out."""
    files, not_peaks = defaultdict(list), set()
    for row in dict.fromkeys(rows_of(sample, sheet)):
        mark = gep_mark(row.mark)
        if mark == METH or (marks and mark not in marks):
            continue
        if kind_of(row) != "peaks":
            not_peaks.add(mark)
            continue
        if len(peaks := read_peak_file(row, genome, sheet)):
            files[mark].append(peaks)
    for mark in sorted(not_peaks - set(files)):
        log.info("%s has reads or signal but no peak file, so GEP cannot use it", mark)
    return {mark: pool_peaks(files[mark]) for mark in sorted(files)}


def warn_of_reach(
    sheet: list[Row], sample: str | None, peaks: Peaks, genome: Genome, consequence: str
) -> list[str] | None:
    """Gives the sample's chromosomes unless it has all. Chance may leave one without rare peaks."""
    rows, main = rows_of(sample, sheet), main_chromosomes(genome)
    found = {mark: set(pooled["chrom"].unique()) for mark, pooled in peaks.items()}

    def excused(*marks: str) -> set[str]:
        names = set().union(*(found[mark] for mark in marks))
        density = max(len(peaks[mark]) for mark in marks) / sum(genome.sizes[n] for n in names)
        return names | {n for n in main if density * genome.sizes[n] < LEAST_EXPECTED_PEAKS}

    only_on = sample_reach(rows[0].sample, excused(*peaks), genome)
    for mark in peaks:
        files = [row.file for row in rows if gep_mark(row.mark) == mark and kind_of(row) == "peaks"]
        warn_if_lacking(files, excused(mark), part_of(genome, only_on), consequence)
    return only_on


def read_peak_file(row: Row, genome: Genome, sheet: list[Row]) -> pd.DataFrame:
    """No peaks, if the sample's other files in `sheet` show that this experiment failed."""
    peaks = read_regions(row.file, genome)
    peaks = peaks[~peaks["chrom"].isin(foreign_contigs(genome))]
    if peaks.empty:
        log.warning("%s holds no %s peaks and is left out.", row.file, row.mark)
    elif gep_mark(row.mark) != OPEN and (peaks["end"] - peaks["start"]).max() == 1:
        raise InputError(
            "these are summits, one base wide. Give the narrowPeak or broadPeak file.", row.file
        )
    elif fuller := _outnumbering(peaks, row, genome, sheet):
        log.warning(
            "%s is left out as a failed experiment: it has only %s %s peaks, and %s has over %d "
            "times as many.",
            *(row.file, f"{len(peaks):,}", row.mark, fuller.file, _OUTNUMBERED),
        )
        return peaks[:0]
    elif (span := intervals.spanned_bases(peaks)) >= _WIDE and _are_few(peaks, row, span):
        log.warning(
            "%s has only %s %s peaks on %s Mb, where a sound experiment has many times more. If "
            "it failed, enhancers that rest on it are noise.",
            *(row.file, f"{len(peaks):,}", row.mark, f"{span // 10**6:,}"),
        )
    return peaks


def _are_few(peaks: pd.DataFrame, row: Row, bases: int) -> bool:
    least = _STRAY_DENSITY if gep_mark(row.mark) in _PLENTIFUL else _STRAY_DENSITY_IF_RARE
    return len(peaks) < least * bases / 1e6


def _outnumbering(peaks: pd.DataFrame, row: Row, genome: Genome, sheet: list[Row]) -> Row | None:
    """A file of the same sample beside which these peaks are mere strays."""
    reached = set(peaks["chrom"].unique())
    if not _are_few(peaks, row, sum(genome.sizes[name] for name in reached)):
        return None
    for other in sheet:
        if other.sample == row.sample and other.mark != METH and kind_of(other) == "peaks":
            found = read_regions(other.file, genome)["chrom"].isin(reached).sum()
            if found > _OUTNUMBERED * len(peaks):
                return other
    return None


def peak_marks(sheet: list[Row], sample: str | None) -> list[str]:
    return [row.mark for row in rows_of(sample, sheet) if kind_of(row) == "peaks"]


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
