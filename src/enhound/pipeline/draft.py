"""A plan while it is being made, with what each part of the planner leaves for the next."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from enhound.base.errors import InputError
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.cohort import Cohort
from enhound.pipeline.inspection import Subject
from enhound.pipeline.tasks import INTERNAL, SIZES, File, Plan, Product, Task


def file_name(name: str) -> str:
    """A sample's or mark's name as one harmless part of a path."""
    return re.sub(r"[/\\]|^[.-]", "_", name)


def result(sample: str, suffix: str, folder: str = "") -> Product:
    stem = file_name(sample)
    return Product("/".join(filter(None, (stem, folder, f"{stem}.{file_name(suffix)}"))))


def intermediate(sample: str, suffix: str) -> Product:
    return Product(f"{INTERNAL}/samples/{result(sample, suffix).name}")


def row(sample: str, label: str, file: File, format: str | None = None) -> Row:
    return Row(sample, label, file, format=format)  # type: ignore[arg-type]  # a path once it runs


class Refusal(NamedTuple):
    method: str
    sample: str
    sentence: str


class Draft:
    def __init__(self, cohort: Cohort):
        self.cohort = cohort
        self.request = cohort.request
        self.constants = cohort.request.constants
        self.plan = Plan()
        self.dmrs: File | None = self.request.dmrs
        self.gep_model: File | str | None = model_argument(self.request.gep_model)
        self.signal: dict[str, dict[str, list[Row]]] = defaultdict(dict)  # bigWigs for models
        self.files: dict[str, dict[str, File]] = defaultdict(dict)  # for the report
        self.methods: dict[str, list[str]] = defaultdict(list)
        self.refusals: list[Refusal] = []

    def add(
        self,
        step: str,
        outputs: dict[str, Product],
        about: tuple[str, ...] = (),
        suffixes: tuple[str, ...] = ("",),
        /,
        **arguments: Any,
    ) -> None:
        """Append a task that is `about` a sample, or a sample and mark. None is no argument."""
        given = {name: value for name, value in arguments.items() if value not in (None, [])}
        sample, mark, *_ = *about, "", ""
        self.plan.tasks.append(Task(step, given, outputs, sample, mark, suffixes))

    def refuse(self, method: str, sample: str, reason: str, *, is_fault: bool = True) -> None:
        """Skip a method. A fault becomes an error if, in the end, no sample has any calls."""
        sentence = f"{method} for {sample}: {reason.rstrip('.')}."
        self.plan.skipped.append(sentence)
        if is_fault:
            self.refusals.append(Refusal(method, sample, sentence))

    def peaks(self, sample: str) -> list[Row]:
        marks = self.cohort.rows(sample, "peaks")
        return [row(sample, mark, each.file, "peaks") for mark in marks for each in marks[mark]]

    def genome_for(self, *subjects: Subject) -> File:
        """The FASTA if one of these files needs it, and otherwise the much smaller sizes."""
        needed = any(self.cohort.facts[subject].needs_fasta for subject in subjects)
        return self.request.genome if needed and self.request.genome else SIZES

    def training_sample(self, candidates: list[str], flag: str, data: str) -> str:
        chosen = self.request.training_sample
        if not self.request.annotation:
            raise InputError(f"{flag} needs --annotation, to find the promoters.")
        if not chosen and len(candidates) > 1:
            listed = ", ".join(candidates[:10])
            raise InputError(f"{flag} needs --training-sample: which of {listed} is it from?")
        if not candidates or (chosen and chosen not in candidates):
            raise InputError(f"{flag} needs a training sample with {data}.")
        return chosen or candidates[0]


def model_argument(model: str | None) -> Path | str | None:
    """A model file as a path, so that it is staged and its changes are seen."""
    return Path(model) if model and Path(model).is_file() else model
