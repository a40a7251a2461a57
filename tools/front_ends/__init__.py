"""Each front end's files, as text made from the steps' declarations."""

from pathlib import Path

from enhound import pipeline, steps
from enhound.steps.order import IN_RUN
from enhound.steps.shared.command import Command
from enhound.steps.shared.declaration import Section, Step

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "Written by `make generate`. Edit the step, not this file."


def declared_steps(package: str) -> list[Step]:
    """In the order of `enhound --help-all`: under each heading, a run's steps come first."""
    if package == "pipeline":
        return [steps.load(name, pipeline.__name__) for name in pipeline.FAN_OUT]
    files = sorted(Path(steps.__path__[0]).glob("[a-z]*.py"))
    names = [path.stem.replace("_", "-") for path in files if path.stem not in ("index", "order")]
    found = map(steps.load, dict.fromkeys([*IN_RUN, *names]))
    return sorted(found, key=lambda step: list(Section).index(step.declared.section))


def summary(step: Command) -> str:
    return " ".join(step.help.split("\n\n")[0].split())
