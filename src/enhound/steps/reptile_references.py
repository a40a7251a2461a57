from pathlib import Path
from typing import Annotated

from enhound.base.kinds import Kind
from enhound.base.options import INTERNAL, Output, Threads
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.stored.catalogue import candidates
from enhound.reptile.choice import reads_coverage
from enhound.reptile.references import reference_tracks
from enhound.reptile.settings import WindowSettings
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.reptile_inputs import (
    load_tracks,
    samples_with,
    sum_and_write_references,
    windows_of,
)


class PanelFindings(Findings):
    samples: list[str]
    marks: list[str]


@step(Section.REPTILE, "high")
def reptile_references(
    *,
    sheet: options.Sheet,
    output: Annotated[
        Path,
        Output(
            "The file for reptile-predict --references-file.",
            "references",
            Kind.REFERENCES,
            INTERNAL,
        ),
    ],
    dmrs: options.Dmrs = None,
    genome: options.GenomeFile | None = None,
    model: options.ReptileModel = None,
    reference: options.References = None,
    settings: WindowSettings = WindowSettings(),
    mark: options.Marks = None,
    threads: Threads = 1,
) -> PanelFindings:
    """Sum a cohort's bigWigs once, so that predicting in a sample reads only that sample's.

    The file also serves for new samples, as a panel of references.
    """
    models, chromosomes = candidates("reptile", model), read_genome(genome) if genome else None
    keep_coverage = reads_coverage(models.given)
    tracks = load_tracks(sheet, chromosomes, reference or (), mark, keep_coverage=keep_coverage)
    windows = windows_of(tracks, chromosomes, settings)
    samples = reference or samples_with(tracks, sheet)
    summed = reference_tracks(tracks, list(tracks), samples, models)
    sum_and_write_references(summed, windows, dmrs, output, threads)
    return PanelFindings(samples=samples, marks=list(summed))
