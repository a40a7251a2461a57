import logging
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound.base.errors import SCRATCH, UsageError, require_samples
from enhound.base.kinds import Kind
from enhound.base.marks import METH
from enhound.base.options import Input, Option, Output, Threads
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_blacklist, write_numbered_calls
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.results.run_record import Run
from enhound.formats.sheets.samplesheet import samples_of
from enhound.formats.stored.background import open_references
from enhound.formats.stored.catalogue import candidates
from enhound.genome import intervals
from enhound.report.methods import listed
from enhound.reptile.calling import call_enhancers
from enhound.reptile.choice import marks_of, reads_coverage
from enhound.reptile.gaps import GapScorer
from enhound.reptile.references import reference_tracks
from enhound.reptile.scanning import scan, score_track, survey_target, target_tracks
from enhound.reptile.settings import CallSettings, WindowSettings
from enhound.reptile.target import fitting_model
from enhound.steps.shared import Section, options, step
from enhound.steps.shared.reptile_inputs import (
    ChoiceFindings,
    load_tracks,
    read_dmrs,
    samples_with,
    sum_and_write_references,
    warn_of_missing_signal,
    windows_of,
)

log = logging.getLogger(__name__)


class ReptileFindings(ChoiceFindings):
    calls: int
    calls_from_dmrs: int
    blacklisted: int = 0
    windows: int
    only_on: list[str] | None = None  # the chromosomes with data, unless all have some
    chromosomes_lacked: dict[str, list[str]] | None = None  # of those, by mark


def _sentence(
    windows: WindowSettings, calling: CallSettings, found: list[ReptileFindings], run: Run
) -> str:
    marks = listed(mark for each in found for mark in each.marks)
    scored = "DMRs and " if "dmrs" in run.cohort else ""
    is_compared = any(each.references for each in found)
    deviations = " and their deviations from reference samples" if is_compared else ""
    sentence = (
        f"REPTILE (He et al. 2017) scored {scored}{windows.reptile_window:,} bp windows at "
        f"{windows.reptile_step} bp steps with the model {listed(each.model for each in found)}, "
        f"from {marks.replace(METH, 'methylation')}{deviations}; peaks of the score above "
        f"{calling.reptile_cutoff:g} were called."
    )
    if failed := listed(mark for each in found for mark in each.marks_left_out or ()):
        return f"{failed} showed no usable signal, so REPTILE did not read it. {sentence}"
    return sentence


@step(Section.REPTILE, "high", sentence=_sentence)
def reptile_predict(
    *,
    sheet: options.Sheet,
    sample: Annotated[str, Option("The sample to call enhancers in.")],
    output: Annotated[
        Path, Output("BED6 of enhancers, with scores from 0 to 1000.", "reptile.bed", Kind.REPTILE)
    ],
    dmrs: options.Dmrs = None,
    model: options.ReptileModel = None,
    scores: Annotated[
        Path | None,
        Output("bigWig of scores from 0 to 1.", "reptile_scores.bw", Kind.SCORES, "tracks"),
    ] = None,
    genome: options.GenomeFile | None = None,
    blacklist: options.Blacklist = None,
    reference: options.References = None,
    references_file: Annotated[
        Path | None,
        Input("From reptile-references, in place of the other samples' bigWigs.", Kind.REFERENCES),
    ] = None,
    window_settings: WindowSettings = WindowSettings(),
    call_settings: CallSettings = CallSettings(),
    keep_failed_marks: options.KeepFailedMarks = False,
    mark: options.Marks = None,
    threads: Threads = 1,
) -> ReptileFindings:
    """Call enhancers across the genome from bigWigs of methylation and ChIP signal."""
    if references_file:
        if reference:
            raise UsageError("With --references-file, give --reference to reptile-references.")
        require_samples([sample], samples_of(sheet))
        sheet = [row for row in sheet if row.sample == sample]
    models = candidates("reptile", model)
    chromosomes, needed = read_genome(genome) if genome else None, [sample, *(reference or [])]
    tracks = load_tracks(
        sheet, chromosomes, needed, mark, keep_coverage=reads_coverage(models.given)
    )
    others = [name for name in reference or samples_with(tracks, sheet) if name != sample]
    own = target_tracks(tracks, sample, None if references_file else others, models)
    grid = windows_of(tracks, chromosomes, window_settings)
    unwanted = read_blacklist(blacklist, grid.genome)
    with tempfile.TemporaryDirectory(prefix=SCRATCH) as scratch:
        if references_file is None:
            references_file = Path(scratch, "references")
            summed = reference_tracks(tracks, list(own), others, models)
            sum_and_write_references(summed, grid, dmrs, references_file, threads)
        with open_references(references_file) as references:
            regions = read_dmrs(dmrs, references.windows.genome)
            references.require_cover(grid, regions)
            grid = references.windows
            target = survey_target(sample, own, references, threads)
            choice = fitting_model(target, models, keep_failed_marks)
            scorer = GapScorer(choice.model, target, models)
            references.require_units(scorer.model)
            scorer.warn_of_mismatches(len(regions) > 0)
            read = {mark: own[mark] for mark in marks_of(scorer.model)}
            only_on, lacked = warn_of_missing_signal(target, read, grid.genome)
            elsewhere = ~grid.surveyed["chrom"].isin(set().union(*lacked.values())).to_numpy()
            shares = scorer.warn_of_gaps(scorer.surveyed()[elsewhere], "genome's windows")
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
    write_numbered_calls(calls, np.where(calls["is_dmr"], "reptile_dmr", "reptile_window"), output)
    from_dmrs = int(calls["is_dmr"].sum())
    log.info("%s: %s enhancers, %s of them DMRs", sample, f"{len(calls):,}", f"{from_dmrs:,}")
    return ReptileFindings.of(
        choice,
        calls=len(calls),
        calls_from_dmrs=from_dmrs,
        blacklisted=sum(map(len, found)) - len(calls),
        windows=int(grid.firsts[-1]),
        only_on=only_on,
        chromosomes_lacked=lacked or None,
        share_without_data=shares,
    )
