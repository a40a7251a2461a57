"""Planning REPTILE: which samples it runs for, and on which marks."""

from collections import Counter
from typing import Any

from enhound.base.errors import InputError
from enhound.base.marks import METH
from enhound.formats.sheets.samplesheet import Row
from enhound.models.model import Candidates, Description
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.plan_tracks import is_converted
from enhound.pipeline.tasks import File
from enhound.reptile import choice, units
from enhound.tracks.signal_kind import SignalKind, refusal


def plan_reptile(builder: PlanBuilder, models: Candidates) -> None:
    at_hand = {s: list(builder.store.by_mark("signal", s)) for s in builder.having("signal")}
    if builder.request.ep300_peaks:
        targets = _plan_training(builder, at_hand)
        compares = not builder.options["reptile_no_deviation"]
    else:
        expected = _expected_models(builder, at_hand, models)
        targets = {sample: choice.useful_marks(at_hand[sample], models) for sample in expected}
        compares = any(map(choice.compared_marks, expected.values()))
    marks = {mark for own in targets.values() for mark in own}
    cohort = _tracks(builder, marks)
    if compares and len({each.sample for each in cohort}) > 1:
        builder.add("reptile-references", sheet=cohort)
    for sample, own in targets.items():
        tracks = [each for mark in own for each in builder.store.find("signal", sample, mark)]
        builder.add("reptile-predict", sample, sheet=tracks, sample=sample, reference=None)
    if targets and builder.request.regions:
        kept = {"keep_coverage": True} if units.reads_coverage(models.given) else {}
        tables = _plan_features(builder, builder.request.regions, cohort, "given", **kept)
        for sample in targets:
            builder.add("reptile-score", sample, label="regions", sample=sample, **tables)


def _expected_models(
    builder: PlanBuilder, at_hand: dict[str, list[str]], models: Candidates
) -> dict[str, Description]:
    """What prediction will choose if every track proves sound. Only it reads them."""
    references = set(builder.options["reference"] or builder.samples)
    holders = Counter(mark for sample in references for mark in at_hand.get(sample, []))
    expected = {}
    for sample, marks in at_hand.items():
        try:
            counts = {mark: holders[mark] - (sample in references) for mark in marks}
            model = expected[sample] = choice.choose_model(counts, models)
        except InputError as error:
            reason = "it has only methylation" if marks == [METH] else str(error)
            builder.refuse("REPTILE", sample, reason, is_fault=marks != [METH])
            continue
        used = choice.marks_of(model)
        decision = f"{sample}: REPTILE on {', '.join(used)}, with the model {model.name}"
        if unused := [mark for mark in marks if mark not in used]:
            decision += f", which does not read {', '.join(unused)}"
        builder.plan.decisions.append(decision)
    return expected


def check_units(builder: PlanBuilder, models: Candidates) -> None:
    """Lose each sample with a bigWig that its model would misread."""
    overridden = builder.options["override_check"] or ()
    for sample in [] if builder.request.ep300_peaks else builder.having("bigwig"):
        given = builder.store.by_mark("bigwig", sample)
        made = {
            row.mark
            for kind in ("reads", "methylation")
            for row in builder.store.find(kind, sample)
        }
        useful = set(choice.useful_marks({*given, *made}, models)) - made
        for row in (row for mark in given if mark in useful for row in given[mark]):
            found = builder.inputs.about(row)
            is_vouched = found.signal == SignalKind.DIFFERENCE and "track-shape" in overridden
            try:
                if (reason := refusal(found.signal, row.mark)) and not is_vouched:
                    raise InputError(reason, row.file)
                unit, _ = units.track_unit(row.mark, *found.value_range, row.file)
                if not is_converted(builder, row, models.given):
                    units.require_unit(row.mark, unit, row.file, models.given)
            except InputError as error:
                builder.lose(sample, str(error))


def _tracks(builder: PlanBuilder, marks: set[str]) -> list[Row]:
    signal = (builder.store.find("signal", sample) for sample in builder.samples)
    return [each for own in signal for each in own if each.mark in marks]


def _plan_training(builder: PlanBuilder, at_hand: dict[str, list[str]]) -> dict[str, list[str]]:
    """Gives the samples that the trained model can read, with its marks."""
    candidates = [sample for sample, marks in at_hand.items() if set(marks) - {METH}]
    sample = builder.training_sample(candidates, "--ep300-peaks", "ChIP reads or bigWigs")
    # EP300's own signal would only give the labels away.
    marks = [mark for mark in at_hand[sample] if mark != "P300"]
    labelled = builder.add("reptile-training-set", peaks=[builder.request.ep300_peaks])
    tables = _plan_features(builder, labelled["output"], _tracks(builder, set(marks)), "training")
    builder.add("reptile-train", labels=labelled["labels"], sample=[sample], **tables)
    builder.plan.decisions.append(f"REPTILE is trained on {', '.join(marks)} of {sample}")
    targets = {}
    for sample, own in at_hand.items():
        if missing := [mark for mark in marks if mark not in own]:
            builder.refuse("REPTILE", sample, f"the trained model needs {', '.join(missing)}")
        else:
            targets[sample] = marks
            builder.plan.decisions.append(f"{sample}: REPTILE with the trained model")
    return targets


def _plan_features(
    builder: PlanBuilder, regions: File, tracks: list[Row], label: str, **chosen: Any
) -> dict[str, Any]:
    tables = builder.add("reptile-features", label=label, sheet=tracks, regions=regions, **chosen)
    return tables | ({} if builder.store.find("dmrs") else {"dmrs": None})
