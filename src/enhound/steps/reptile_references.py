"""The reptile-references step."""

from pathlib import Path
from typing import Annotated

from enhound import notes
from enhound.base.options import Output, Threads
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.sheets.samplesheet import Sheet, samples_of
from enhound.formats.stored.catalogue import open_model
from enhound.reptile.references import reference_tracks, write_references
from enhound.reptile.settings import Dmrs, GenomeFile, ModelName, References, WindowSettings
from enhound.reptile.tracks import bigwig_rows, open_tracks, read_dmrs, windows_over


def reptile_references(
    *,
    sheet: Sheet,
    output: Annotated[Path, Output("The file for reptile-predict --references-file.")],
    dmrs: Dmrs = None,
    genome: GenomeFile = None,
    model: ModelName = None,
    reference: References = None,
    settings: WindowSettings = WindowSettings(),
    threads: Threads = 1,
) -> None:
    """Sum a cohort's bigWigs once, so that predicting in a sample reads only that sample's.

    The file also serves for new samples, as a panel of references.
    """
    rows = bigwig_rows(sheet, reference or ())
    tracks = open_tracks(rows)
    windows = windows_over(tracks, read_genome(genome) if genome else None, settings)
    samples = reference or samples_of(rows)
    given = open_model(model, "reptile") if model else None
    summed = reference_tracks(tracks, list(tracks), samples, given)
    write_references(summed, windows, read_dmrs(dmrs, windows.genome), output, threads)
    notes.record(samples=samples, marks=list(summed))
