"""Planning REPTILE: which samples it runs for, and on which marks."""

from collections import Counter
from typing import Any

from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.base.marks import METH, Role, fills
from enhound.formats.sheets.samplesheet import Row
from enhound.models.model import Candidates, Description
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.plan_tracks import unit_of
from enhound.pipeline.tasks import File
from enhound.reptile import choice
from enhound.tracks.units import Unit, level_divisor


def plan_reptile(builder: PlanBuilder, models: Candidates) -> None:
    sound = {s: builder.sound(Kind.BIGWIG, s) for s in builder.having(Kind.BIGWIG)}
    at_hand = {
        s: list(dict.fromkeys(row.mark for row in rows)) for s, rows in sound.items() if rows
    }
    if builder.request.ep300_peaks:
        targets = _plan_training(builder, at_hand)
        compares = not builder.options["reptile_no_deviation"]
    else:
        expected = _expected_models(builder, at_hand, models)
        targets = {sample: choice.useful_marks(at_hand[sample], models) for sample in expected}
        compares = any(map(choice.compared_marks, expected.values()))
    marks = sorted({mark for own in targets.values() for mark in own})
    cohort = _signal(builder, marks)
    if compares and len(cohort) > 1:
        builder.add("reptile-references", sheet=cohort, mark=marks)
    for sample, own in targets.items():
        sheet = builder.store.find(Kind.SAMPLE_SIGNAL, sample)
        builder.add("reptile-predict", sample, sheet=sheet, sample=sample, mark=own, reference=None)
    if targets and builder.request.regions:
        tables = _plan_features(builder, builder.request.regions, marks, "given")
        for sample in targets:
            builder.add("reptile-score", sample, label="regions", sample=sample, **tables)


def _expected_models(
    builder: PlanBuilder, at_hand: dict[str, list[str]], models: Candidates
) -> dict[str, Description]:
    """What prediction will choose, unless the references prove to be the sample's replicates."""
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
    for sample in [] if builder.request.ep300_peaks else builder.having(Kind.BIGWIG):
        given = builder.store.by_mark(Kind.BIGWIG, sample)
        made = {
            row.mark
            for kind in (Kind.READS, Kind.METHYLATION)
            for row in builder.store.find(kind, sample)
        }
        useful = set(choice.useful_marks({*given, *made}, models)) - made
        for row in (row for mark in given if mark in useful for row in given[mark]):
            unit = unit_of(builder, row)
            if unit == Unit.COVERAGE and not choice.reads_coverage(models.given):
                continue  # it will be converted
            try:
                if unit == Unit.LEVEL:
                    level_divisor(*builder.inputs.about(row).value_range, row.file)
                choice.require_unit(row.mark, unit, row.file, models.given)
            except InputError as error:
                builder.lose(sample, str(error))


def _signal(builder: PlanBuilder, marks: list[str]) -> list[Row]:
    """The prepared tracks of the samples that have any of these marks."""
    store = builder.store
    having = (s for s in builder.samples if store.by_mark(Kind.BIGWIG, s).keys() & marks)
    return [row for sample in having for row in store.find(Kind.SAMPLE_SIGNAL, sample)]


def _plan_training(builder: PlanBuilder, at_hand: dict[str, list[str]]) -> dict[str, list[str]]:
    """Gives the samples that the trained model can read, with its marks."""
    candidates = [sample for sample, marks in at_hand.items() if set(marks) - {METH}]
    sample = builder.training_sample(candidates, "--ep300-peaks", "ChIP reads or bigWigs")
    # EP300's own signal would only give the labels away.
    marks = [mark for mark in at_hand[sample] if not fills(mark, Role.COACTIVATOR)]
    labelled = builder.add("reptile-training-set", peaks=[builder.request.ep300_peaks])
    tables = _plan_features(builder, labelled["output"], marks, "training")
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
    builder: PlanBuilder, regions: File, marks: list[str], label: str
) -> dict[str, Any]:
    tables = builder.add(
        "reptile-features", label=label, sheet=_signal(builder, marks), mark=marks, regions=regions
    )
    return tables | ({} if builder.store.find(Kind.DMRS) else {"dmrs": None})
