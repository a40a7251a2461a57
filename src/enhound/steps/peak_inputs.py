"""The inputs that the steps on peaks share."""

import logging
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound import notes
from enhound.errors import InputError, UsageError, suggestion
from enhound.formats.bed import read_regions, write_bed
from enhound.formats.identify import kind_of
from enhound.formats.samplesheet import Row, samples_of
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.gep.feature_names import OPEN, gep_mark
from enhound.gep.peaks import Peaks, pool_peaks
from enhound.marks import METH
from enhound.options import Input, Option

log = logging.getLogger(__name__)

Sample = Annotated[str | None, Option("The sample to use; needed if the sheet has several.")]
GenomeFile = Annotated[Path, Input("Chromosome sizes, .fai or FASTA.")]
AnnotationFile = Annotated[Path, Input("Genes as GTF, GFF3 or BED, or a table of TSSs.")]
Blacklist = Annotated[Path | None, Input("BED of places where calls are dropped.")]


def read_peaks(
    sheet: list[Row], sample: str | None, genome: Genome, marks: Collection[str] | None = None
) -> Peaks:
    """One sample's peaks by mark. A file with no peak is a failed experiment, and is left out."""
    files = defaultdict(list)
    for row in dict.fromkeys(_rows_of(sheet, sample)):
        mark = gep_mark(row.mark)
        if mark == METH or (marks and mark not in marks) or kind_of(row) != "peaks":
            continue
        peaks = read_regions(row.file, genome)
        if peaks.empty:
            log.warning("%s holds no %s peaks and is left out.", row.file, row.mark)
        elif mark != OPEN and (peaks["end"] - peaks["start"]).max() == 1:
            raise InputError(
                "these are summits, one base wide. Give the narrowPeak or broadPeak file.", row.file
            )
        else:
            files[mark].append(peaks)
    pooled = {mark: pool_peaks(files[mark]) for mark in sorted(files)}
    notes.record(peaks={mark: len(peaks) for mark, peaks in pooled.items()})
    return pooled


def _rows_of(sheet: list[Row], sample: str | None) -> list[Row]:
    samples = samples_of(sheet)
    listed = ", ".join(samples[:20])
    if sample is None and len(samples) > 1:
        raise UsageError(f"The sheet has several samples ({listed}): choose one with --sample.")
    if sample is not None and samples and sample not in samples:
        raise InputError(
            f'there is no sample "{sample}" among {listed}.{suggestion(sample, samples)}'
        )
    return [row for row in sheet if sample in (None, row.sample)]


def write_gep_calls(calls: pd.DataFrame, blacklist: Path | None, path: Path) -> None:
    """BED6 of the calls that the blacklist allows."""
    calls = intervals.drop_blacklisted(calls, read_regions(blacklist) if blacklist else None)
    bases = int((calls["end"] - calls["start"]).sum())
    log.info("GEP calls %s enhancers on %s bp", f"{len(calls):,}", f"{bases:,}")
    notes.record(calls=len(calls), called_bases=bases)
    bed = calls[["chrom", "start", "end"]].assign(
        name=[f"gep_{number}" for number in range(1, len(calls) + 1)],
        score=np.rint(1000 * calls["score"].to_numpy(float)).astype(int),
        strand=".",
    )
    write_bed(bed, path)
