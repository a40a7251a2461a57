from pathlib import Path
from typing import Annotated

from enhound.base.options import INTERNAL, Output, Threads
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.sheets.samplesheet import samples_of
from enhound.formats.stored.catalogue import candidates
from enhound.reptile.references import reference_tracks
from enhound.reptile.settings import WindowSettings
from enhound.reptile.tracks import windows_over
from enhound.reptile.units import reads_coverage
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.tracks import bigwig_rows, open_tracks, sum_and_write_references


class PanelFindings(Findings):
    samples: list[str]
    marks: list[str]


@step(Section.REPTILE, "kernels", "high", after="reptile-train")
def reptile_references(
    *,
    sheet: options.Sheet,
    output: Annotated[
        Path,
        Output(
            "The file for reptile-predict --references-file.", "references", "references", INTERNAL
        ),
    ],
    dmrs: options.Dmrs = None,
    genome: options.GenomeFile | None = None,
    model: options.ReptileModel = None,
    reference: options.References = None,
    settings: WindowSettings = WindowSettings(),
    threads: Threads = 1,
) -> PanelFindings:
    """Sum a cohort's bigWigs once, so that predicting in a sample reads only that sample's.

    The file also serves for new samples, as a panel of references.
    """
    rows = bigwig_rows(sheet, reference or ())
    models = candidates("reptile", model)
    tracks = open_tracks(rows, keep_coverage=reads_coverage(models.given))
    windows = windows_over(tracks, read_genome(genome) if genome else None, settings)
    samples = reference or samples_of(rows)
    summed = reference_tracks(tracks, list(tracks), samples, models)
    sum_and_write_references(summed, windows, dmrs, output, threads)
    return PanelFindings(samples=samples, marks=list(summed))
