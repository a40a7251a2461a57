"""Planning REPTILE: which samples it runs for, with which model."""

from dataclasses import replace
from typing import Any

from enhound.base.errors import InputError
from enhound.base.marks import METH
from enhound.base.options import flattened
from enhound.formats.sheets.samplesheet import Row
from enhound.models.model import Description
from enhound.pipeline.draft import Draft, model_argument, result
from enhound.pipeline.tasks import INTERNAL, SIZES, File, Product
from enhound.reptile import choice, units

_TABLES = {"regions": ".regions.tsv", "dmrs": ".dmrs.tsv", "background": ".background"}


def plan_reptile(draft: Draft, given: Description | None) -> None:
    request = draft.request
    model: File | str | None = model_argument(request.model)
    if request.ep300_peaks:
        model, marks = _plan_training(draft)
        targets = _samples_with(draft, marks)
        compares = not draft.constants.reptile_training.reptile_no_deviation
    else:
        chosen = _choose_models(draft, given)
        targets = {name: choice.useful_marks(draft.signal[name], given) for name in chosen}
        compares = any(map(choice.compared_marks, chosen.values()))
    if not targets:
        return
    shared = {"genome": SIZES, "dmrs": draft.dmrs, "model": model}
    shared |= flattened(draft.constants.reptile_windows)
    cohort = _tracks(draft, {mark for marks in targets.values() for mark in marks})
    references = None
    if compares and len({each.sample for each in cohort}) > 1:
        references = Product(f"{INTERNAL}/references")
        outputs = {"output": references}
        draft.add(
            "reptile-references", outputs, sheet=cohort, reference=request.reference, **shared
        )
    for sample, marks in targets.items():
        calls, scores = result(sample, "reptile.bed"), result(sample, "reptile_scores.bw", "tracks")
        draft.add(
            "reptile-predict",
            {"output": calls, "scores": scores},
            (sample,),
            sheet=[each for mark in marks for each in draft.signal[sample][mark]],
            sample=sample,
            references_file=references,
            blacklist=request.blacklist,
            keep_failed_marks=request.keep_failed_marks,
            **shared,
            **flattened(draft.constants.reptile_calling),
        )
        draft.methods[sample].append("REPTILE")
        draft.files[sample] |= {"reptile": calls, "scores": scores}
    if request.regions:
        _plan_scoring(draft, request.regions, cohort, list(targets), model)


def _choose_models(draft: Draft, given: Description | None) -> dict[str, Description]:
    """The models are provisional: prediction chooses again if a mark turns out to have failed."""
    references = set(draft.request.reference or draft.cohort.samples)
    holders: dict[str, set[str]] = {}
    for sample, marks in draft.signal.items():
        for mark in marks:
            holders.setdefault(mark, set()).update({sample} & references)
    chosen = {}
    for sample in filter(draft.signal.get, draft.cohort.samples):
        marks = draft.signal[sample]
        try:
            counts = {mark: len(holders[mark]) - (sample in holders[mark]) for mark in marks}
            chosen[sample] = choice.choose_model(counts, given)
        except InputError as error:
            reason = "it has only methylation" if list(marks) == [METH] else str(error)
            draft.refuse("REPTILE", sample, reason, is_fault=list(marks) != [METH])
            continue
        used = choice.marks_of(chosen[sample])
        decision = f"{sample}: REPTILE on {', '.join(used)}, with the model {chosen[sample].name}"
        if unused := [mark for mark in marks if mark not in used]:
            decision += f", which does not read {', '.join(unused)}"
        draft.plan.decisions.append(decision)
    _check_units(
        draft, {m for s in chosen for m in choice.useful_marks(draft.signal[s], given)}, given
    )
    return chosen


def _check_units(draft: Draft, marks: set[str], given: Description | None) -> None:
    used = set(_tracks(draft, marks))
    for each in draft.request.sheet:
        if replace(each, format=None, control=None) in used:
            with draft.cohort.noting_problems():
                unit, _ = units.track_unit(
                    each.mark, *draft.cohort.about(each).value_range, each.file
                )
                units.require_unit(each.mark, unit, each.file, given)


def _tracks(draft: Draft, marks: set[str]) -> list[Row]:
    signal = (draft.signal[sample] for sample in draft.cohort.samples)
    return [each for own in signal for mark in own if mark in marks for each in own[mark]]


def _samples_with(draft: Draft, marks: list[str]) -> dict[str, list[str]]:
    targets = {}
    for sample in filter(draft.signal.get, draft.cohort.samples):
        if missing := [mark for mark in marks if mark not in draft.signal[sample]]:
            draft.refuse("REPTILE", sample, f"the trained model needs {', '.join(missing)}")
        else:
            targets[sample] = marks
            draft.plan.decisions.append(f"{sample}: REPTILE with the trained model")
    return targets


def _plan_training(draft: Draft) -> tuple[Product, list[str]]:
    request = draft.request
    candidates = [sample for sample, marks in draft.signal.items() if set(marks) - {METH}]
    sample = draft.training_sample(candidates, "--ep300-peaks", "ChIP reads or bigWigs")
    # EP300's own signal would only give the labels away.
    marks = [mark for mark in draft.signal[sample] if mark != "P300"]
    regions, labels = (
        Product(f"{INTERNAL}/training/{name}") for name in ("sites.bed", "labels.tsv")
    )
    draft.add(
        "reptile-training-set",
        {"output": regions, "labels": labels},
        peaks=[request.ep300_peaks],
        annotation=request.annotation,
        genome=SIZES,
        exclude=[request.blacklist] if request.blacklist else None,
        seed=request.seed,
        **flattened(draft.constants.reptile_training_set),
    )
    model = Product("models/reptile.model")
    draft.add(
        "reptile-train",
        {"output": model},
        **_plan_features(draft, regions, _tracks(draft, set(marks)), "training"),
        labels=labels,
        sample=[sample],
        reference=request.reference,
        keep_failed_marks=request.keep_failed_marks,
        seed=request.seed,
        **flattened(draft.constants.reptile_training),
    )
    draft.plan.decisions.append(f"REPTILE is trained on {', '.join(marks)} of {sample}")
    return model, marks


def _plan_features(draft: Draft, regions: File, tracks: list[Row], name: str) -> dict[str, Any]:
    prefix = Product(f"{INTERNAL}/{name}/features")
    arguments = {"sheet": tracks, "regions": regions, "dmrs": draft.dmrs, "genome": SIZES}
    draft.add("reptile-features", {"output": prefix}, (), tuple(_TABLES.values()), **arguments)
    tables = {table: Product(prefix.name + suffix) for table, suffix in _TABLES.items()}
    return tables | ({} if draft.dmrs else {"dmrs": None})


def _plan_scoring(
    draft: Draft, regions: File, tracks: list[Row], samples: list[str], model: File | str | None
) -> None:
    tables = _plan_features(draft, regions, tracks, "given")
    for sample in samples:
        draft.add(
            "reptile-score",
            {"output": result(sample, "regions.reptile.tsv")},
            (sample,),
            **tables,
            sample=sample,
            model=model,
            reference=draft.request.reference,
            keep_failed_marks=draft.request.keep_failed_marks,
        )
