"""All that the front ends need to know of a step, beyond its function's annotations."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from enhound.base.options import Option, Rows
from enhound.steps.shared.command import Command
from enhound.steps.shared.findings import Findings
from enhound.steps.shared.parameters import Parameter


class Section(StrEnum):
    """The headings of `enhound --help-all`."""

    TRACKS = "Each sample's files"
    CHECKS = "Checks"
    REPTILE = "DMRs and REPTILE, from signal"
    GEP = "GEP, from peaks"
    ENHANCERS = "Each sample's enhancers and their genes"
    COHORT = "The cohort"
    ANALYSIS = "Analysis"
    RECORD = "The record of a run"
    PLANNING = "For Nextflow"


@dataclass(frozen=True)
class step:
    """The decorator that makes a function a step."""

    section: Section
    resources: Literal["planning", "low", "medium", "high"] = "low"  # see conf/base.config
    # A stage of containers/Dockerfile. With none, the step has no script, image or module.
    image: Literal["core", "training"] | None = "core"
    # Its part of the methods text for one sample. It takes any of the step's settings, `run`, and
    # the lists of each call's `marks` and of what it `found`.
    sentence: Callable[..., str] | None = None
    is_usual: bool = False  # many users call it themselves, so `enhound --help` lists it

    def __call__(self, function: Callable[..., Findings]) -> "Step":
        return Step(function, self)


class Step(Command):
    def __init__(self, function: Callable[..., Findings], declared: step):
        super().__init__(function)
        self.declared = declared

    def is_value_input(self, parameter: Parameter) -> bool:
        """Whether an option is part of a module's input: it is required, or names the data."""
        has_rows = any(isinstance(each.spec, Rows) for each in self.parameters)
        names_data = parameter.name == "sample" and not has_rows
        return isinstance(parameter.spec, Option) and (parameter.required or names_data)
