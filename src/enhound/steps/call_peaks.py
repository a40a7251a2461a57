import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from enhound.base.errors import UsageError
from enhound.base.kinds import Kind
from enhound.base.marks import METH, canonical_mark
from enhound.base.options import Input, Option, Output, Threads
from enhound.formats.results.peaks import write_narrow_peaks
from enhound.peaks import calling
from enhound.peaks.settings import PeakSettings
from enhound.quality.measure import Measure
from enhound.report.methods import listed
from enhound.steps.shared import Findings, Section, step
from enhound.steps.shared.read_counting import FORMATS, ReadsGenome, genome_of, read_library
from enhound.tracks.settings import (
    MAX_INSERT,
    MIN_MAPQ,
    KeepDuplicates,
    MaxInsert,
    MinMapq,
    ReadFilter,
)

log = logging.getLogger(__name__)


class PeakFindings(Findings):
    mark: str
    shape: str
    peaks_called: int
    peak_bases: int
    fragments: int
    control_fragments: int | None
    fragment_length: int | None  # that single reads were extended to

    def measures(self, mark: str) -> list[Measure]:
        return [Measure(f"{mark} peaks", self.peaks_called, 1)]


def _sentence(settings: PeakSettings, found: list[PeakFindings]) -> str:
    control = " and any control" if any(each.control_fragments for each in found) else ""
    return (
        f"Peaks of {listed(each.mark for each in found)} were called from the reads "
        f"by a Poisson test against the local background{control}, at a "
        f"false discovery rate of {settings.peak_fdr:g}."
    )


@step(Section.TRACKS, "medium", sentence=_sentence)
def call_peaks(
    *,
    reads: Annotated[list[Path], Input(f"Reads: {FORMATS}. Replicates are pooled.")],
    control: Annotated[Sequence[Path], Input("Input or IgG reads, likewise.")] = (),
    mark: Annotated[str, Option("The mark or assay, such as H3K27ac, ATAC or CTCF.")],
    output: Annotated[Path, Output("narrowPeak, with summits.", "narrowPeak", Kind.PEAKS, "peaks")],
    genome: ReadsGenome = None,
    settings: PeakSettings = PeakSettings(),
    chip_min_mapq: MinMapq = MIN_MAPQ,
    chip_max_insert: MaxInsert = MAX_INSERT,
    chip_keep_duplicates: KeepDuplicates = False,
    threads: Threads = 1,
) -> PeakFindings:
    """Call peaks from ChIP, CUT&Tag, CUT&RUN, ATAC or DNase reads.

    The mark decides whether peaks are narrow or broad, and whether cut sites are counted.
    """
    if (mark := canonical_mark(mark)) in ("", METH):
        raise UsageError("--mark must name a histone mark, a factor, ATAC or DNase.")
    sizes = genome_of(reads, genome, control)
    rules = ReadFilter(chip_min_mapq, chip_max_insert, chip_keep_duplicates)
    library = read_library(reads, sizes, genome, rules, threads)
    background = read_library(control, sizes, genome, rules, threads) if control else None
    called = calling.call_peaks(library, background, mark, settings, threads)
    peaks = called.peaks
    log.info("%s %s peaks from %s fragments", f"{len(peaks):,}", mark, f"{len(library):,}")
    if peaks.empty:
        log.warning(
            "No %s peak was found. The library may have failed, be too shallow, or have been "
            "swapped with its control.",
            mark,
        )
    write_narrow_peaks(peaks, output)
    return PeakFindings(
        mark=mark,
        shape=called.shape.name,
        peaks_called=len(peaks),
        peak_bases=int((peaks["end"] - peaks["start"]).sum()),
        fragments=len(library),
        control_fragments=len(background) if background else None,
        fragment_length=called.fragment_length or None,
    )
