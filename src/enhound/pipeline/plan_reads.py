"""Planning what comes from reads: each library's fragments, and from them tracks and peaks."""

from dataclasses import replace

from enhound.base.kinds import Kind
from enhound.base.marks import METH, OPEN_CHROMATIN
from enhound.compare.design import COMPARED_MARKS
from enhound.formats.sheets.samplesheet import Row, samples_of
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.inspection import GivenFile
from enhound.pipeline.request import given_in
from enhound.pipeline.store import row_of
from enhound.pipeline.tasks import SIZES, File


def plan_reads(builder: PlanBuilder, model_marks: list[str]) -> None:
    """`model_marks` are those of the user's own model, which may read open chromatin."""
    libraries = _Libraries(builder)
    for sample in builder.samples:
        for mark, rows in builder.store.by_mark(Kind.READS, sample).items():
            if mark == METH:
                builder.skip(rows, "bisulfite reads need their methylation called first")
            else:
                needs_track = mark not in OPEN_CHROMATIN or mark in model_marks
                _plan_mark(builder, libraries, rows, needs_track)


def _plan_mark(
    builder: PlanBuilder, libraries: "_Libraries", rows: list[Row], needs_track: bool
) -> None:
    sample, mark = rows[0].sample, rows[0].mark
    given = builder.store.find(Kind.PEAKS, sample, mark)
    needs_peaks = all(each.file in builder.inputs.empty for each in given)
    if not (needs_peaks or needs_track):
        if (
            mark in COMPARED_MARKS
            and len(samples_of(builder.store.find(Kind.READS, mark=mark))) > 1
        ):
            libraries.of_reads(rows)
        else:
            builder.skip(rows, "its peaks are given")
        return
    reads, control = libraries.of_reads(rows), libraries.of_controls(rows)
    for file in control:
        builder.store.add(Kind.CONTROL, row_of(file, sample, mark))
    if needs_track:
        builder.add(
            "chip-fold-change",
            sample,
            mark,
            chip=reads,
            control=control,
            genome=SIZES,
            open_chromatin=mark in OPEN_CHROMATIN,
        )
    if needs_peaks and builder.inputs.binned & {*reads, *control}:
        builder.plan.skipped.append(f"{mark} peaks of {sample}: they need reads, not read counts.")
    elif needs_peaks:
        builder.add(
            "call-peaks", sample, mark, reads=reads, control=control, mark=mark, genome=SIZES
        )


class _Libraries:
    """Decodes each library once, however many marks and samples name it.

    The store gets a row of fragments for each lane, with its replicate's file and its own
    other columns. Files of read counts cannot be decoded, and are passed on.
    """

    def __init__(self, builder: PlanBuilder):
        self._builder = builder
        self._decoded: dict[frozenset[File], File] = {}
        self._binned = builder.inputs.binned

    def of_reads(self, rows: list[Row]) -> list[File]:
        files: list[File] = [row.file for row in rows if row.file in self._binned]
        for file in files:
            self._builder.store.add(Kind.READ_COUNTS, row_of(file, rows[0].sample, rows[0].mark))
        replicates: dict[str, list[Row]] = {}
        for row in (row for row in rows if row.file not in self._binned):
            replicates.setdefault(row.replicate, []).append(row)
        for number, lanes in enumerate(replicates.values(), 1):
            label = f"replicate{number}" if len(replicates) > 1 else ""
            files.append(self._fragments(lanes[0], label, *map(given_in, lanes)))
            for lane in lanes:  # any one of them may give the batch or the size factor
                self._builder.store.add(Kind.FRAGMENTS, replace(lane, file=files[-1], control=None))  # type: ignore[arg-type]
        return files

    def of_controls(self, rows: list[Row]) -> list[File]:
        """Each file by itself, since marks may share some controls and not others."""
        controls = dict.fromkeys(row.control for row in rows if row.control)
        return [
            file
            if file in self._binned
            else self._fragments(rows[0], f"control{number}", GivenFile("control", file))
            for number, file in enumerate(controls, 1)
        ]

    def _fragments(self, owner: Row, label: str, *given: GivenFile) -> File:
        files = [each.file for each in given]
        if (key := frozenset(files)) not in self._decoded:
            genome = self._builder.genome_for(*given)
            self._decoded[key] = self._builder.add(
                "collect-fragments",
                owner.sample,
                owner.mark,
                label=label,
                reads=files,
                genome=genome,
            )["output"]
        return self._decoded[key]
