"""A methods paragraph for a paper, from the sentence of each step that ran."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from enhound import steps
from enhound.base.options import Option, flag_of
from enhound.formats.results.run_record import Run, StepNotes
from enhound.report.methods import listed
from enhound.steps.index import STEPS
from enhound.steps.shared.findings import Findings, from_json
from enhound.steps.shared.parameters import call


def recorded_findings(notes: StepNotes) -> Findings:
    known = notes.step in STEPS  # a later release may have other steps
    return from_json(steps.load(notes.step).findings, notes.facts) if known else Findings()


def methods_paragraph(run: Run) -> str:
    libraries = listed(f"{name} {version}" for name, version in run.libraries.items())
    opening = f"Enhancers were predicted with enhound {run.version}"
    sentences, changes = [f"{opening} ({libraries})." if libraries else f"{opening}."], []
    for name, changed, calls, whom in _alike_calls(run):
        sentence, found = steps.load(name).declared.sentence, list(map(recorded_findings, calls))
        known = run.former_defaults | changed | {"found": found, "run": run}
        if sentence and (text := call(sentence, known)):
            sentences.append(f"For {whom}: {text}" if whom else text)
        for option, value in changed.items():
            place = f" in {name}" * (option not in run.options) + f" for {whom}" * bool(whom)
            changes.append(f"{flag_of(option)} {value}".removesuffix(" True") + place)
    if changes:
        each_once = ", ".join(dict.fromkeys(changes))
        sentences.append(f"These settings differed from the defaults: {each_once}.")
    return " ".join(sentences)


def _alike_calls(run: Run) -> Iterator[tuple[str, dict[str, Any], list[StepNotes], str]]:
    """Each step's calls by the settings that they changed, and whom for if they are not alike."""
    for name in STEPS:
        groups = defaultdict(list)
        for notes in (notes for notes in run.steps if notes.step == name):
            groups[tuple(_changed(notes, run.former_defaults).items())].append(notes)
        for changed, calls in groups.items():
            whom = listed(f"{each.sample} {each.mark}".strip() or "the cohort" for each in calls)
            yield name, dict(changed), calls, whom if len(groups) > 1 else ""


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
