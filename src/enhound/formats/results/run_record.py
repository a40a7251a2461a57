"""run.json: what a run did, and where its results are."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from enhound.base.errors import InputError
from enhound.formats.text.reading import read_text
from enhound.genome.chromosomes import Genome

FORMAT = 2
PEAKS = " peaks"  # after a mark's name, the key of its peak file
CHANGES = " changes"  # after a comparison's name, the key of its table
RNA = " rna"  # and that of its genes with their RNA
BEDS = ("enhancers_bed", "promoter_proximal", "reptile", "gep")
SCORES = "scores"
PEAKS_ALONE = "Peaks"  # the method of enhancers that neither REPTILE nor GEP made
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError)
_METHODS = {"reptile-predict": "REPTILE", "gep-predict": "GEP"}


@dataclass(frozen=True)
class StepNotes:
    step: str
    sample: str
    mark: str
    options: dict[str, Any]
    facts: dict[str, Any]
    warnings: list[str]


@dataclass(frozen=True)
class SampleRecord:
    name: str
    methods: list[str]  # none for a sample that was only a reference
    models: dict[str, str]
    files: dict[str, str]  # relative to run.json, absolute, or URLs
    tracks: list[str]  # the keys of the files that are bigWigs: marks, and `SCORES`
    left_out: list[str]  # why it has no results, if it has none


@dataclass(frozen=True)
class Run:
    version: str
    libraries: dict[str, str]
    options: dict[str, Any]  # by the names of the settings: dmr_max_gap
    genome: Genome
    inputs: list[dict[str, Any]]
    unused: list[str]  # the files that were given and not read
    skipped: list[str]
    warnings: list[str]  # the plan's; each step has its own
    checks: list[dict[str, Any]]
    results: list[str]  # the files and folders that the run made
    samples: list[SampleRecord]
    cohort: dict[str, str]
    steps: list[StepNotes]
    former_defaults: dict[str, Any] = field(default_factory=dict)  # where today's differ

    @property
    def comparisons(self) -> list[str]:
        """Their names, in the order of their steps."""
        return [key.removesuffix(CHANGES) for key in self.cohort if key.endswith(CHANGES)]

    @property
    def rna_comparisons(self) -> list[str]:
        return [key.removesuffix(RNA) for key in self.cohort if key.endswith(RNA)]


def left_out_text(reasons: Mapping[str, list[str]]) -> list[str]:
    return [f"{sample} is left out: {why}" for sample in reasons for why in reasons[sample]]


def finished(outline: dict[str, Any], notes: list[dict[str, Any]]) -> dict[str, Any]:
    """The record, from what the plan knew and what each of its steps noted."""
    record: dict[str, Any] = {"format": FORMAT} | outline | {"libraries": {}, "models": {}}
    ran_with, checksums = defaultdict(list), dict[str, str]()
    for step, noted in zip(record["steps"], notes, strict=True):
        step |= noted
        record["libraries"] |= step.pop("libraries")
        checksums |= step.pop("checksums", {})
        if checks := step["facts"].pop("checks", None):  # they hold those of the heads again
            checked = {check["sample"] for check in checks}
            record["checks"] = [c for c in record["checks"] if c["sample"] not in checked] + checks
        if (method := _METHODS.get(step["step"])) and step["facts"]["model"]:
            record["models"].setdefault(step["sample"], {})[method] = step["facts"]["model"]
        elif method and (sample := record["samples"][step["sample"]])["methods"]:
            sample["methods"] = [m for m in sample["methods"] if m != method] or [PEAKS_ALONE]
        if marks := step["sample"] and step["facts"].get("marks"):
            used = record["samples"][step["sample"]].setdefault("marks_used", [])
            used += [mark for mark in marks if mark not in used]
        for name in step["options"].keys() & step.pop("from_run"):
            ran_with[step["step"], name].append(step["options"][name])
    for entry in record["inputs"]:
        entry["sha256"] = checksums.get(entry["file"], entry["sha256"])
    # A workflow can give a step other options than the plan's.
    record["options"] = outline["options"] | {
        name: first
        for (_, name), (first, *others) in ran_with.items()
        if first != outline["options"][name] and all(other == first for other in others)
    }
    return record


def read_run(path: Path) -> Run:
    try:
        record = json.loads(read_text(path))
        if record.get("format", 1) > FORMAT:
            raise InputError("a newer enhound wrote this file. Upgrade to read it.", path)
        return _run(record if "format" in record else _from_format_1(record))
    except _MALFORMED as error:
        raise InputError(
            f"this is not a run.json as `enhound run` writes it ({type(error).__name__}: {error}).",
            path,
        ) from error


def _from_format_1(record: dict[str, Any]) -> dict[str, Any]:
    """Then every step had the run's options, and any file that was no table was a track."""
    for step in record["steps"]:
        step["options"] = record["options"]
    for sample in record["samples"].values():
        keys = [key for key in sample["files"] if key not in ("enhancers", *BEDS)]
        sample["tracks"] = [key for key in keys if not key.endswith(PEAKS)]
    owners = [record["cohort"], *(sample["files"] for sample in record["samples"].values())]
    given = {entry["file"] for entry in record["inputs"]}
    made = [file for files in owners for file in files.values() if file and file not in given]
    return record | {
        "warnings": [],
        "checks": [],
        "former_defaults": {"lone_score": 700, "max_sites": 80_000},
        "results": made + ["consensus.bed"] * ("consensus.tsv" in made),
    }


def _options(flags: dict[str, Any]) -> dict[str, Any]:
    return {flag.lstrip("-").replace("-", "_"): value for flag, value in flags.items()}


def _texts(mapping: dict[str, Any]) -> dict[str, str]:
    return {key: str(value) for key, value in mapping.items() if value}


def _run(record: dict[str, Any]) -> Run:
    samples = [
        SampleRecord(
            name,
            [str(method) for method in sample["methods"]],
            _texts(record["models"].get(name, {})),
            _texts(sample["files"]),
            [str(key) for key in sample["tracks"] if sample["files"][key]],
            [str(reason) for reason in sample.get("left_out", [])],
        )
        for name, sample in record["samples"].items()
    ]
    steps = [
        StepNotes(
            str(step["step"]),
            str(step["sample"] or ""),
            str(step["mark"] or ""),
            _options(step["options"]),
            dict(step["facts"]),
            [str(warning) for warning in step["warnings"]],
        )
        for step in record["steps"]
    ]
    return Run(
        version=str(record["version"]),
        libraries=_texts(record["libraries"]),
        options=_options(record["options"]),
        genome=Genome.from_json(record["genome"]),
        inputs=[dict(entry) for entry in record["inputs"]],
        unused=[str(file) for file in record.get("unused", [])],
        skipped=[str(sentence) for sentence in record["skipped"]],
        warnings=[str(sentence) for sentence in record["warnings"]],
        checks=[dict(check) for check in record["checks"]],
        results=[str(name) for name in record["results"]],
        samples=samples,
        cohort=_texts(record["cohort"]),
        steps=steps,
        former_defaults=dict(record.get("former_defaults", {})),
    )
