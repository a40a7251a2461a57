"""The index of steps, the API's types and reference, the scripts in bin/, and the images."""

import dataclasses
import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

from enhound.base.options import ContrastFile, Input, Rows
from enhound.steps.shared.command import REPORTING, Command
from enhound.steps.shared.declaration import Step
from enhound.steps.shared.parameters import Parameter
from front_ends import NOTICE, summary

_STUBS = f"""# {NOTICE}
from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypeAlias

from pandas import DataFrame

from enhound.base.errors import InputError as InputError
from enhound.base.errors import UsageError as UsageError
from enhound.formats.results.run_tables import read_results as read_results
from enhound.formats.sheets.samplesheet import Row
{{imports}}

__version__: str
_File: TypeAlias = str | PathLike[str]
_Input: TypeAlias = _File | DataFrame  # a table may be a data frame
"""
_REFERENCE = f"""<!-- {NOTICE} -->
# Python reference

[Python](python.md) explains `read_results`, `InputError` and `UsageError`. Each function is shown
with its required arguments; `enhound COMMAND --help-all`, or your editor, explains them all. It
returns an object with the attributes in brackets.
"""


def index(steps: list[Step]) -> str:
    summaries: dict[str, dict[str, str]] = {}
    for step in steps:
        summaries.setdefault(step.declared.section, {})[step.name] = summary(step)
    return (
        f'# {NOTICE}\n"""The steps in order, so that listing them imports none."""\n\n'
        f"SUMMARIES = {json.dumps(summaries, indent=4)}\n"
        "STEPS = [name for section in SUMMARIES.values() for name in section]\n"
        f"USUAL = {json.dumps([step.name for step in steps if step.declared.is_usual])}\n"
    )


def stubs(commands: list[Command]) -> str:
    imports = {f"from {c.findings.__module__} import {c.findings.__name__}" for c in commands}
    return "\n".join([_STUBS.format(imports="\n".join(sorted(imports))), *map(_stub, commands)])


def _stub(command: Command) -> str:
    declared = command.parameters + REPORTING
    first, rest = ([p for p in declared if p.positional is flag] for flag in (True, False))
    arguments = [*(a for p in first for a in _arguments(p)), "*"]
    arguments += [argument for parameter in rest for argument in _arguments(parameter)]
    described = "".join(f"    {each.keyword}: {each.spec.help}\n" for each in declared)
    return (
        f"def {command.function.__name__}(\n"
        + "".join(f"    {argument},\n" for argument in arguments)
        + f") -> {command.findings.__name__}:\n"
        + textwrap.indent(f'"""{command.help}\n\nArgs:\n{described}"""\n', "    ")
    )


def _arguments(parameter: Parameter) -> Iterator[str]:
    if isinstance(parameter.spec, Rows):
        yield f"{parameter.keyword}: _Input | Sequence[Row] | None = None"
        yield f"{parameter.spec.row_flag}: Sequence[tuple[str, str, _File]] | None = None"
        return
    if parameter.type is ContrastFile:
        kind = "tuple[str, _File]"
    elif parameter.choices:
        kind = f"Literal{json.dumps(parameter.choices)}"
    else:
        kind = "_File" if parameter.type is Path else parameter.type.__name__
        kind = "_Input" if isinstance(parameter.spec, Input) else kind
    kind += f" | Sequence[{kind}]" * parameter.repeats
    if parameter.required:
        yield f"{parameter.keyword}: {kind}"
    elif parameter.default in (None, ()) or parameter.name == "threads":
        yield f"{parameter.keyword}: {kind} | None = None"
    else:
        default = str(parameter.default) if parameter.type is Path else parameter.default
        yield f"{parameter.keyword}: {kind} = {default!r}"


def reference(commands: list[Command]) -> str:
    lines = [_REFERENCE]
    for command in commands:
        found = ", ".join(f"`{field.name}`" for field in dataclasses.fields(command.findings))
        needed = ", ".join(each.keyword for each in command.parameters if each.required)
        lines.append(f"- `{command.function.__name__}({needed})`: {summary(command)} ({found})")
    return "\n".join([*lines, ""])


def script(step: Step) -> str:
    return (
        f'#!/usr/bin/env python3\n# {NOTICE}\n"""{summary(step)}"""\n\n'
        "from enhound.cli.main import launch\n\nlaunch(__file__)\n"
    )


def images(steps: list[Step]) -> str:
    names: dict[str, list[str]] = {}
    for step in sorted(steps, key=lambda step: step.name):
        names.setdefault(str(step.declared.image), []).append(step.name)
    names["training"].append("enhound")  # the image that holds every step
    return "".join(f"{stage:12}{' '.join(listed)}\n" for stage, listed in sorted(names.items()))
