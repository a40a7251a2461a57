"""The reptile-predict step."""

import logging
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound import notes
from enhound.base.errors import UsageError
from enhound.base.options import Input, Option, Output, Threads
from enhound.formats.annotation.blacklist import read_blacklist
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import write_bed
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.sheets.sample_choice import require_samples
from enhound.formats.sheets.samplesheet import Sheet, samples_of
from enhound.formats.stored.catalogue import open_model
from enhound.genome import intervals
from enhound.reptile.calling import as_bed, call_enhancers
from enhound.reptile.references import open_references, reference_tracks, write_references
from enhound.reptile.scanning import scan, score_track, survey_target, target_tracks
from enhound.reptile.scoring import Scorer
from enhound.reptile.settings import (
    CallSettings,
    Dmrs,
    GenomeFile,
    KeepFailedMarks,
    ModelName,
    References,
    WindowSettings,
)
from enhound.reptile.target import fitting_model
from enhound.reptile.tracks import (
    bigwig_rows,
    open_tracks,
    read_dmrs,
    windows_over,
)

log = logging.getLogger(__name__)


def reptile_predict(
    *,
    sheet: Sheet,
    sample: Annotated[str, Option("The sample to call enhancers in.")],
    output: Annotated[Path, Output("BED6 of enhancers, with scores from 0 to 1000.")],
    dmrs: Dmrs = None,
    model: ModelName = None,
    scores: Annotated[Path | None, Output("bigWig of scores from 0 to 1.")] = None,
    genome: GenomeFile = None,
    blacklist: Annotated[Path | None, Input("BED of places where calls are dropped.")] = None,
    reference: References = None,
    references_file: Annotated[
        Path | None, Input("From reptile-references, in place of the other samples' bigWigs.")
    ] = None,
    window_settings: WindowSettings = WindowSettings(),
    call_settings: CallSettings = CallSettings(),
    keep_failed_marks: KeepFailedMarks = False,
    threads: Threads = 1,
) -> None:
    """Call enhancers across the genome from bigWigs of methylation and log2 fold change."""
    if references_file:
        if reference:
            raise UsageError("With --references-file, give --reference to reptile-references.")
        require_samples([sample], samples_of(sheet))
        sheet = [row for row in sheet if row.sample == sample]
    given = open_model(model, "reptile") if model else None
    rows = bigwig_rows(sheet, [sample, *(reference or [])])
    tracks = open_tracks(rows)
    others = [name for name in reference or samples_of(rows) if name != sample]
    own = target_tracks(tracks, sample, None if references_file else others, given)
    grid = windows_over(tracks, read_genome(genome) if genome else None, window_settings)
    unwanted = read_blacklist(blacklist, grid.genome)
    with tempfile.TemporaryDirectory() as scratch:
        if references_file is None:
            references_file = Path(scratch, "references")
            summed = reference_tracks(tracks, list(own), others, given)
            write_references(summed, grid, read_dmrs(dmrs, grid.genome), references_file, threads)
        with open_references(references_file) as references:
            regions = read_dmrs(dmrs, references.windows.genome)
            references.require_cover(grid, regions)
            grid = references.windows
            target = survey_target(sample, own, references, threads)
            scorer = Scorer(fitting_model(target, given, keep_failed_marks), target)
            references.require_units(scorer.model)
            scorer.warn_of_mismatches(len(regions) > 0)
            found = []

            def call_each_piece() -> Iterator[tuple[str, np.ndarray]]:
                for piece in scan(scorer, own, references, regions, threads):
                    found.append(call_enhancers(piece.windows, piece.dmrs, call_settings))
                    yield from score_track(piece, grid) if scores else ()

            if scores:
                write_bigwig(scores, grid.genome, grid.step, call_each_piece(), threads)
            else:
                list(call_each_piece())
    calls = intervals.drop_blacklisted(pd.concat(found), unwanted)
    write_bed(as_bed(calls), output)
    from_dmrs = int(calls["is_dmr"].sum())
    log.info("%s: %s enhancers, %s of them DMRs", sample, f"{len(calls):,}", f"{from_dmrs:,}")
    notes.record(calls=len(calls), calls_from_dmrs=from_dmrs, windows=int(grid.firsts[-1]))
