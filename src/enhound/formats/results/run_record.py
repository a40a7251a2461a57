"""run.json: what a run did, and where its results are."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from enhound.base.errors import InputError
from enhound.formats.text.reading import read_text
from enhound.genome.chromosomes import Genome

PEAKS = " peaks"  # after a mark's name, the key of its peak file
BEDS = ("enhancers_bed", "promoter_proximal", "reptile", "gep")
SCORES = "scores"


@dataclass(frozen=True)
class StepNotes:
    step: str
    sample: str
    mark: str
    facts: dict[str, Any]
    warnings: list[str]


@dataclass(frozen=True)
class SampleRecord:
    name: str
    methods: list[str]  # none for a sample that was only a reference
    models: dict[str, str]
    files: dict[str, str]  # relative to run.json, absolute, or URLs

    @property
    def tracks(self) -> list[str]:
        """The keys of its bigWigs: marks, and `SCORES`."""
        others = ("enhancers", *BEDS)
        return [key for key in self.files if key not in others and not key.endswith(PEAKS)]


@dataclass(frozen=True)
class Run:
    version: str
    libraries: dict[str, str]
    options: dict[str, Any]  # by the names of the settings: dmr_max_gap
    genome: Genome
    inputs: list[dict[str, Any]]
    skipped: list[str]
    samples: list[SampleRecord]
    cohort: dict[str, str]
    steps: list[StepNotes]

    def ran(self, step: str) -> bool:
        return any(notes.step == step for notes in self.steps)

    def facts(self, step: str, sample: str = "") -> dict[str, Any]:
        chosen = (n.facts for n in self.steps if (n.step, n.sample) == (step, sample))
        return next(chosen, {})


def read_run(path: Path) -> Run:
    try:
        return _run(json.loads(read_text(path)))
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise InputError(
            f"this is not a run.json as `enhound run` writes it ({type(error).__name__}: {error}).",
            path,
        ) from error


def _texts(mapping: dict[str, Any]) -> dict[str, str]:
    return {key: str(value) for key, value in mapping.items() if value}


def _run(record: dict[str, Any]) -> Run:
    samples = [
        SampleRecord(
            name,
            [str(method) for method in sample["methods"]],
            _texts(record["models"].get(name, {})),
            _texts(sample["files"]),
        )
        for name, sample in record["samples"].items()
    ]
    steps = [
        StepNotes(
            str(step["step"]),
            str(step["sample"] or ""),
            str(step["mark"] or ""),
            dict(step["facts"]),
            [str(warning) for warning in step["warnings"]],
        )
        for step in record["steps"]
    ]
    return Run(
        version=str(record["version"]),
        libraries=_texts(record["libraries"]),
        options={flag.lstrip("-").replace("-", "_"): v for flag, v in record["options"].items()},
        genome=Genome({name: int(length) for name, length in record["genome"].items()}),
        inputs=[dict(entry) for entry in record["inputs"]],
        skipped=[str(sentence) for sentence in record["skipped"]],
        samples=samples,
        cohort=_texts(record["cohort"]),
        steps=steps,
    )
