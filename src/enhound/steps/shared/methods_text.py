"""A methods paragraph for a paper, from the sentence of each step that ran."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from enhound import steps
from enhound.base.options import Option, flag_of
from enhound.formats.annotation.sizes import assembly_of
from enhound.formats.results.run_record import Run, StepNotes
from enhound.report.methods import listed, whom
from enhound.report.privacy import bare_name
from enhound.steps.index import STEPS
from enhound.steps.order import IN_RUN, ROUND_OF
from enhound.steps.shared.findings import Findings, from_json
from enhound.steps.shared.parameters import call

_GIVEN = {
    "annotation": "Genes were taken from {}.",
    "dmrs": "Differentially methylated regions (DMRs) were taken from {}.",
    "blacklist": "Calls in the blacklisted regions of {} were removed.",
}


def recorded_findings(notes: StepNotes) -> Findings:
    known = notes.step in STEPS  # a later release may have other steps
    return from_json(steps.load(notes.step).findings, notes.facts) if known else Findings()


def methods_paragraph(run: Run, untold: Collection[str] = ()) -> str:
    """A sentence that is not true of every sample names those that it is true of.

    The steps that are `untold` get none.
    """
    sentences, changes = list(_opening(run)), []
    kept = [sample for sample in run.samples if not sample.left_out]
    for name in IN_RUN:
        if name in untold or not (own := [notes for notes in run.steps if notes.step == name]):
            continue
        is_early = ROUND_OF[name] <= ROUND_OF["check-samples"]
        everyone = [sample.name for sample in kept if is_early or sample.methods]
        own = [notes for notes in own if notes.sample in ("", *everyone)]
        everyone = everyone if any(notes.sample for notes in own) else [""]
        said, changed = _statements(own, run)
        for text, some in said.items():
            sentences.append(f"For {who}: {text}" if (who := whom(some, everyone)) else text)
        for (option, value), some in changed.items():
            if isinstance(value, bool) and option not in run.options:
                continue  # the plan's own switch
            who = whom(some, {notes.sample for notes in own})
            place = "" if option in run.options else f" in {name}"
            place += f" for {who}" if who else ""
            changes.append(f"{flag_of(option)} {value}".removesuffix(" True") + place)
    if changes:
        each_once = ", ".join(dict.fromkeys(changes))
        sentences.append(f"These settings differed from the defaults: {each_once}.")
    return " ".join(sentences)


def _opening(run: Run) -> Iterator[str]:
    libraries = listed(f"{name} {version}" for name, version in run.libraries.items())
    assembly = assembly_of(run.genome)
    where = f" on {assembly}" if assembly else ""
    tools = f"enhound {run.version} ({libraries})" if libraries else f"enhound {run.version}"
    yield f"Enhancers were predicted{where} with {tools}."
    for option, sentence in _GIVEN.items():
        if file := run.options.get(option):
            yield sentence.format(bare_name(file))
    if lost := listed(sample.name for sample in run.samples if sample.left_out):
        yield f"The data of {lost} could not be used, and were left out."


def _statements(
    calls: list[StepNotes], run: Run
) -> tuple[dict[str, list[str]], dict[tuple[str, Any], list[str]]]:
    """One step's sentences in order, and its changed settings, each with whom it is true of."""
    by_sample: dict[str, dict[tuple, list[StepNotes]]] = defaultdict(lambda: defaultdict(list))
    for notes in calls:
        by_sample[notes.sample][tuple(_changed(notes, run.former_defaults).items())].append(notes)
    said, changed, position = defaultdict(list), defaultdict(list), {}
    for sample, groups in by_sample.items():
        for settings, alike in groups.items():
            marks = [notes.mark for notes in alike]
            who = f"{sample} {listed(marks)}".strip() if len(groups) > 1 else sample
            known = {"found": list(map(recorded_findings, alike)), "marks": marks, "run": run}
            sentence = steps.load(alike[0].step).declared.sentence
            text = call(sentence, run.former_defaults | dict(settings) | known) if sentence else ""
            for number, each in enumerate(filter(None, re.split(r"(?<=\.) (?=[A-Z])", text))):
                said[each].append(who)
                position[each] = number
            for setting in settings:
                changed[setting].append(who)
    return {text: said[text] for text in sorted(said, key=position.__getitem__)}, changed


def _changed(notes: StepNotes, defaults: dict[str, Any]) -> dict[str, Any]:
    """Numbers, switches and choices. Other options, such as a sample's name, are no settings."""
    return {
        each.name: notes.options[each.name]
        for each in steps.load(notes.step).parameters
        if isinstance(each.spec, Option)
        and (each.type in (int, float, bool) or each.choices)
        and not each.repeats
        and notes.options.get(each.name) not in (None, defaults.get(each.name, each.default))
    }
