import logging
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from enhound.base.errors import UsageError
from enhound.base.kinds import Kind
from enhound.base.options import INTERNAL, Output, Rows, Threads
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.sheets.samplesheet import Row, chosen_sample, rows_of
from enhound.formats.stored.sample import sample_writer
from enhound.formats.stored.signal import room_for
from enhound.formats.text.output import require_room
from enhound.sample.judging import judged, with_track_peaks
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.lanes import keep_peaks
from enhound.steps.shared.loading import Loader

log = logging.getLogger(__name__)

Derived = Annotated[
    list[Row],
    Rows(
        "Sheet of the peaks and bigWigs that enhound made, which need fewer checks.",
        sheet_flag="derived",
        row_flag="derived_file",
    ),
]


class SampleFindings(Findings):
    """By mark: its peaks, its track's unit, the chromosomes with data, and why it is left out."""

    peaks: dict[str, int]
    units: dict[str, str]
    chromosomes: dict[str, int]
    failed: dict[str, str]


def _sentence(found: list[SampleFindings]) -> str:
    failures = {mark: why for each in found for mark, why in each.failed.items()}
    return " ".join(f"{mark} was left out, as it {why}." for mark, why in failures.items())


@step(Section.TRACKS, "medium", sentence=_sentence)
def prepare_sample(
    *,
    sheet: Annotated[list[Row] | None, Rows("Samplesheet of peaks and bigWigs.")] = None,
    derived: Derived | None = None,
    evidence: options.Evidence | None = None,
    sample: options.Sample = None,
    genome: options.GenomeFile,
    output: Annotated[Path, Output("The prepared sample.", "sample", Kind.SAMPLE, INTERNAL)],
    signal: Annotated[
        Path | None,
        Output("Its tracks, in a file of their own.", "signal", Kind.SAMPLE_SIGNAL, INTERNAL),
    ] = None,
    sites: Annotated[
        Path | None,
        Output("Its evidence, in a file of its own.", "evidence", Kind.SAMPLE_EVIDENCE, INTERNAL),
    ] = None,
    ranked_peaks: Annotated[
        Path | None, Output("Its peaks in brief, for `plot`.", "peaks.npz", Kind.RANKED_PEAKS)
    ] = None,
    keep_coverage: options.KeepCoverage = False,
    keep_failed_marks: options.KeepFailedMarks = False,
    threads: Threads = 1,
) -> SampleFindings:
    """Read a sample's peaks, bigWigs and evidence once, and leave out what failed.

    Every step that takes those files takes the result in their place, as a row with the mark
    "all". A mammal's track takes about 100 MB.
    """
    listed = [*(sheet or []), *(derived or [])]
    if not (listed or evidence):
        raise UsageError("Give a samplesheet as --input, or its rows as --file.")
    name, chromosomes = chosen_sample(sample, listed), read_genome(genome)
    loader = Loader(chromosomes, keep_coverage, derived or ())
    prepared, found = loader.open(name, rows_of(name, listed))
    if prepared.marks:
        raise UsageError("A sample is prepared from its own files, not from a prepared one.")
    for row in (row for row in loader.unread if row.mark not in found.tracks):
        log.warning(
            "%s is not prepared: make a track or peaks of it first, or use enhound run.", row.file
        )
    files = [file for track in found.tracks.values() for file in track.files]
    covered = (chromosomes.bases_of(file.signal.chromosomes_with_data) for file in files)
    require_room(sum(map(room_for, covered)), signal or output)
    with ExitStack() as stack:
        writers = {
            path: stack.enter_context(sample_writer(path, chromosomes))
            for path in filter(None, (output, signal, sites))
        }
        found = replace(found, tracks=writers[signal or output].add_signal(found.tracks, threads))
        found = judged(found, chromosomes, keep_failed=keep_failed_marks, threads=threads)
        found = with_track_peaks(found, chromosomes, threads)
        writers[signal or output].add_verdicts(found.tracks)
        writers[output].add_peaks(found)
        own = (row for row in evidence or [] if row.sample in ("", name))
        writers[sites or output].add_evidence(loader.evidence(own))
    if ranked_peaks:
        keep_peaks(found, ranked_peaks)
    return SampleFindings(
        peaks={
            mark: sum(len(file.peaks) for file in found.sound_files([mark]))
            for mark in found.marks_with_peaks()
        },
        units={mark: track.unit for mark, track in found.tracks.items()},
        chromosomes={mark: len(found.chromosomes(mark, chromosomes)) for mark in found.marks},
        failed=found.failed,
    )
