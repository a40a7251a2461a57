"""Each front end's files, as text made from the steps' declarations."""

import importlib
from pathlib import Path

from enhound import pipeline, steps
from enhound.steps.shared.command import Command
from enhound.steps.shared.declaration import Section, Step

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "Written by `make generate`. Edit the step, not this file."


def declared_steps(package: str) -> list[Step]:
    """In the order of `enhound --help`, which is also that of a run."""
    folder = Path(importlib.import_module(f"enhound.{package}").__path__[0])
    files = [path.stem for path in folder.glob("[a-z]*.py") if path.stem != "index"]
    names = pipeline.FAN_OUT if package == "pipeline" else files
    found = {step.name: step for step in (steps.load(n, f"enhound.{package}") for n in names)}

    def depth(step: Step) -> int:
        return 1 + depth(found[step.declared.after]) if step.declared.after else 0

    def place(step: Step) -> tuple[int, int, str]:
        return list(Section).index(step.declared.section), depth(step), step.name

    return sorted(found.values(), key=place)


def summary(step: Command) -> str:
    return " ".join(step.help.split("\n\n")[0].split())
