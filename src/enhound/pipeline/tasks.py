"""A plan: which steps run on which files. It says nothing of where or how they run."""

import dataclasses
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from enhound.base.aliases import renamed
from enhound.base.options import INTERNAL
from enhound.formats.results.run_record import left_out_text
from enhound.formats.text.output import json_text
from enhound.genome.assemblies import assembly_named

OUTDATED = "outdated"  # the folder of an earlier run's results that the last run did not make


@dataclass(frozen=True)
class Product:
    """A file or folder that the run makes, named relative to the results folder."""

    name: str

    @property
    def internal(self) -> bool:
        return PurePosixPath(self.name).parts[0] == INTERNAL


File = Path | Product
# The notes, by their name, of the tasks that failed, or that left out samples or marks.
Failures = Mapping[str, Mapping[str, Any]]
OUTLINE = Product(f"{INTERNAL}/outline.json")
RECORD = Product("run.json")
SIZES = Product(f"{INTERNAL}/genome.sizes")


@dataclass(frozen=True)
class Task:
    """One call of a step. `arguments` and `outputs` are keyed by the step's parameters."""

    step: str
    arguments: dict[str, Any]
    outputs: dict[str, Product]
    sample: str = ""
    mark: str = ""
    files: dict[str, Product] = field(default_factory=dict)  # made: an output, or its parts
    round: int = 0
    from_run: tuple[str, ...] = ()  # the options that it takes from the run's

    @property
    def title(self) -> str:
        return " ".join(filter(None, (self.step, self.sample, self.mark)))

    @cached_property
    def notes(self) -> Product:
        """Where the step's inspections and warnings go."""
        first = next(iter(self.outputs.values()))
        return Product(f"{INTERNAL}/notes/{first.name.removeprefix(INTERNAL + '/')}.json")

    @cached_property
    def products(self) -> list[Product]:
        return [*self.files.values(), self.notes]

    @cached_property
    def inputs(self) -> list[File]:
        found: list[File] = []
        with_files(self.arguments, found.append)
        return list(dict.fromkeys(found))


@dataclass
class Plan:
    tasks: list[Task] = field(default_factory=list)  # each after those whose products it reads
    files: list[dict[str, Any]] = field(default_factory=list)  # the sheet's, each with its kind
    decisions: list[str] = field(default_factory=list)  # what runs, for the user
    skipped: list[str] = field(default_factory=list)  # what does not, and why
    doubts: list[str] = field(default_factory=list)
    lost: dict[str, list[str]] = field(default_factory=dict)  # the samples left out, and why
    checks: list[dict[str, Any]] = field(default_factory=list)  # made on the files' heads
    room: dict[Product, int] = field(default_factory=dict)  # the bytes that the large ones take
    origins: dict[Product, list[File | str]] = field(default_factory=dict)
    outline: dict[str, Any] = field(default_factory=dict)  # run.json, less what only running tells

    @property
    def warnings(self) -> list[str]:
        return [*self.doubts, *left_out_text(self.lost)]

    def name_of(self, file: File, shown: Callable[[File], str]) -> str:
        """What a message calls a file: the user's own, or those that it was made from."""
        origins = self.origins.get(file, [file]) if isinstance(file, Product) else [file]
        return ", ".join(each if isinstance(each, str) else shown(each) for each in origins)

    @property
    def sources(self) -> list[Path]:
        """The user's files that a task reads."""
        files = (file for task in self.tasks for file in task.inputs if isinstance(file, Path))
        return list(dict.fromkeys(files))

    def summary(self) -> dict[str, Any]:
        tasks = [
            {"step": task.step, "sample": task.sample, "mark": task.mark}
            | {"inputs": task.inputs, "outputs": list(task.outputs.values())}
            for task in self.tasks
        ]
        summary = {
            "files": self.files,
            "decisions": self.decisions,
            "skipped": self.skipped,
            "warnings": self.warnings,
            "checks": self.checks,
            "tasks": tasks,
        }
        return dict(with_files(summary, shown))

    @property
    def sizes(self) -> str:
        return "".join(f"{name}\t{size}\n" for name, size in self.outline["genome"].items())

    def outline_text(self, checksums: Mapping[Path, str], shown: Callable[[File], str]) -> str:
        inputs = [entry | {"sha256": checksums[entry["file"]]} for entry in self.outline["inputs"]]
        return json_text(with_files(self.outline | {"inputs": inputs}, shown))


def shown(file: File) -> str:
    """As run.json names it."""
    if isinstance(file, Product):
        return file.name
    alias = renamed(str(file))
    return os.path.abspath(file) if alias == str(file) and not assembly_named(file) else alias


def is_failure(notes: Mapping[str, Any]) -> bool:
    facts = notes.get("facts", {})
    return bool(notes.get("error") or facts.get("refused") or facts.get("failed"))


def with_files(value: Any, convert: Callable[[File], Any]) -> Any:
    """A copy of an argument with each file in it converted, however deep it lies."""
    if isinstance(value, File):
        return convert(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.replace(value, **with_files(vars(value), convert))
    if isinstance(value, dict):
        return {key: with_files(item, convert) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(with_files(item, convert) for item in value)
    return value
