"""Planning the tracks."""

from collections import Counter
from pathlib import Path

from enhound.base.marks import METH, OPEN_CHROMATIN
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.inspection import GivenFile
from enhound.pipeline.request import given_in
from enhound.pipeline.tasks import SIZES, File


def plan_tracks(builder: PlanBuilder, model_marks: list[str]) -> None:
    """`model_marks` are those of the user's own model, which may read open chromatin."""
    store = builder.store
    for sample in builder.having("methylation"):
        calls = store.find("methylation", sample)
        counted = builder.add(
            "wgbs-count",
            sample,
            METH,
            calls=[each.file for each in calls],
            format=[each.format or "auto" for each in calls],
            genome=builder.request.genome if builder.inputs.has_fasta else SIZES,  # for strands
        )
        builder.add("wgbs-bin", sample, METH, calls=[counted["output"]])
    _plan_chip(builder, model_marks)
    for sample in builder.samples:
        for mark, given in store.by_mark("bigwig", sample).items():
            if store.find("signal", sample, mark):
                builder.skip(given, "its track is made from the sample's reads or calls")
                continue
            for row in given:
                store.add("signal", row)


def _plan_chip(builder: PlanBuilder, model_marks: list[str]) -> None:
    libraries = []
    for sample in builder.samples:
        for mark, reads in builder.store.by_mark("reads", sample).items():
            if mark == METH:
                builder.skip(reads, "bisulfite reads need their methylation called first")
            elif mark in OPEN_CHROMATIN and mark not in model_marks:
                builder.skip(reads, f"{mark} reads need peaks called first")
            else:
                libraries.append(reads)
    uses = Counter(_controls(reads) for reads in libraries)
    counted: dict[tuple[Path, ...], File] = {}
    for reads in libraries:
        sample, mark, controls = reads[0].sample, reads[0].mark, _controls(reads)
        decoded = [GivenFile("control", file) for file in controls]
        control: list[File] = list(controls)
        if controls and uses[controls] > 1 and mark not in OPEN_CHROMATIN:
            if controls not in counted:
                genome = builder.genome_for(*decoded)
                counted[controls] = builder.add(
                    "chip-count", sample, mark, label="control", reads=control, genome=genome
                )["output"]
            control, decoded = [counted[controls]], []
        builder.add(
            "chip-fold-change",
            sample,
            mark,
            chip=[each.file for each in reads],
            control=control,
            genome=builder.genome_for(*map(given_in, reads), *decoded),
            open_chromatin=mark in OPEN_CHROMATIN,
        )


def _controls(reads: list[Row]) -> tuple[Path, ...]:
    return tuple(dict.fromkeys(each.control for each in reads if each.control))
