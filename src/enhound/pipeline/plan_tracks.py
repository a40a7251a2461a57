"""Planning the tracks and the DMRs."""

from collections import Counter
from pathlib import Path

from enhound.base.marks import METH, OPEN_CHROMATIN
from enhound.base.options import flattened
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.draft import Draft, intermediate, result, row
from enhound.pipeline.inspection import Subject
from enhound.pipeline.request import subject_of
from enhound.pipeline.tasks import SIZES, File, Product


def plan_tracks(draft: Draft, model_marks: list[str]) -> None:
    """`model_marks` are those of the user's own model, which may read open chromatin."""
    counts = {
        sample: _plan_methylation(draft, sample, calls)
        for sample in draft.cohort.samples
        if (calls := draft.cohort.rows(sample, "methylation").get(METH))
    }
    _plan_chip(draft, model_marks)
    for sample in draft.cohort.samples:
        for mark, given in draft.cohort.rows(sample, "bigwig").items():
            if mark in draft.signal[sample]:
                _skip(draft, given, "its track is made from the sample's reads or calls")
            else:
                draft.signal[sample][mark] = [row(sample, mark, each.file) for each in given]
                draft.files[sample][mark] = given[0].file
    _plan_dmrs(draft, counts)


def _skip(draft: Draft, rows: list[Row], reason: str) -> None:
    draft.plan.skipped += [f"{each.file} ({each.sample} {each.mark}): {reason}." for each in rows]


def _plan_methylation(draft: Draft, sample: str, calls: list[Row]) -> Product:
    counts, track = intermediate(sample, "Meth.counts"), result(sample, "Meth.bw", "tracks")
    draft.add(
        "wgbs-count",
        {"output": counts},
        (sample, METH),
        calls=[each.file for each in calls],
        format=[each.format or "auto" for each in calls],
        genome=draft.request.genome if draft.cohort.has_fasta else SIZES,  # it settles strands
    )
    size = draft.constants.wgbs_bin_size
    draft.add(
        "wgbs-bin", {"output": track}, (sample, METH), calls=[counts], genome=SIZES, bin_size=size
    )
    draft.signal[sample][METH] = [row(sample, METH, track)]
    draft.files[sample][METH] = track
    return counts


def _plan_chip(draft: Draft, model_marks: list[str]) -> None:
    libraries = []
    for sample in draft.cohort.samples:
        for mark, reads in draft.cohort.rows(sample, "reads").items():
            if mark == METH:
                _skip(draft, reads, "bisulfite reads need their methylation called first")
            elif mark in OPEN_CHROMATIN and mark not in model_marks:
                _skip(draft, reads, f"{mark} reads need peaks called first")
            else:
                libraries.append(reads)
    uses = Counter(_controls(reads) for reads in libraries)
    counted: dict[tuple[Path, ...], Product] = {}
    counting = flattened(draft.constants.counting)
    for reads in libraries:
        sample, mark, controls = reads[0].sample, reads[0].mark, _controls(reads)
        subjects = [Subject("control", file) for file in controls]
        control: list[File] = list(controls)
        if controls and uses[controls] > 1 and mark not in OPEN_CHROMATIN:
            if controls not in counted:
                counted[controls] = intermediate(sample, f"{mark}.control.counts")
                outputs, genome = {"output": counted[controls]}, draft.genome_for(*subjects)
                about = (sample, "control")
                draft.add("chip-count", outputs, about, reads=control, genome=genome, **counting)
            control, subjects = [counted[controls]], []
        track = result(sample, f"{mark}.bw", "tracks")
        steady = intermediate(sample, f"{mark}.model.bw")
        draft.add(
            "chip-fold-change",
            {"output": track, "model_track": steady},
            (sample, mark),
            chip=[each.file for each in reads],
            control=control,
            genome=draft.genome_for(*map(subject_of, reads), *subjects),
            open_chromatin=mark in OPEN_CHROMATIN,
            **counting,
            **flattened(draft.constants.fold_change),
        )
        draft.signal[sample][mark] = [row(sample, mark, steady)]
        draft.files[sample][mark] = track


def _controls(reads: list[Row]) -> tuple[Path, ...]:
    return tuple(dict.fromkeys(each.control for each in reads if each.control))


def _plan_dmrs(draft: Draft, counts: dict[str, Product]) -> None:
    if draft.dmrs:
        draft.plan.decisions.append(f"DMRs: from {draft.dmrs}")
        return
    usable = []
    for sample, file in counts.items():
        calls = draft.cohort.rows(sample, "methylation")[METH]
        if all(draft.cohort.about(each).has_counts for each in calls):
            usable.append(row(sample, METH, file))
        else:
            _skip(draft, calls, "it has no read counts, so it gives a track but no DMRs")
    if len(usable) > 1:
        draft.dmrs = Product("dmrs.bed")
        settings = flattened(draft.constants.dmr)
        draft.add("call-dmrs", {"output": draft.dmrs}, sheet=usable, genome=SIZES, **settings)
        draft.plan.decisions.append(f"DMRs: called across {len(usable)} samples")
    elif any(draft.signal.values()):
        draft.plan.skipped.append("DMR calling: it needs methylation calls from two samples.")
