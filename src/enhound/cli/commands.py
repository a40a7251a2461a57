"""Turn a step's signature into a click command."""

import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from enhound import notes
from enhound.base import aliases, options
from enhound.base.errors import InputError, UsageError
from enhound.base.options import PATH, REQUIRED, Input, Output, Parameter, Rows
from enhound.base.threads import available_cores, keep_freed_memory
from enhound.cli import messages
from enhound.formats.sheets.samplesheet import Row, clean_label, clean_name, read_sheet
from enhound.formats.text.output import json_text, write_text

_COMMON = [
    click.Option(["--quiet"], is_flag=True, help="Print only warnings and errors."),
    click.Option(["--debug"], is_flag=True, help="Show the traceback of an error."),
    click.Option(
        ["--notes", "notes_file"], type=PATH, help="Write the facts and warnings as JSON."
    ),
    click.Option(
        ["--alias"],
        type=(str, str),
        multiple=True,
        metavar="PATH NAME",
        help="Call a file by another name in messages.",
    ),
]


def command(name: str, step: Callable[..., Any]) -> click.Command:
    parameters = options.parameters(step)

    def invoke(quiet: bool, debug: bool, notes_file: Path | None, alias: Any, **given: Any) -> None:
        with aliases.using(dict(alias)), messages.reported(quiet, debug), notes.collect() as noted:
            values = {p.name: value for p in parameters if (value := _value(p, given)) is not None}
            _check_files(parameters, values, given)
            keep_freed_memory()
            options.call(step, values)
            if notes_file:
                write_text(json_text(noted.as_dict()), notes_file)

    flags = [flag for parameter in parameters for flag in _flags(parameter)]
    return click.Command(name, callback=invoke, params=flags + _COMMON, help=inspect.getdoc(step))


def _flags(parameter: Parameter) -> Iterator[click.Parameter]:
    spec, required = parameter.spec, parameter.default is REQUIRED
    if isinstance(spec, Rows):
        yield click.Option(
            [spec.sheet_flag, f"{parameter.name}_sheet"],
            type=PATH,
            metavar="SHEET",
            help=spec.help,
        )
        yield click.Option(
            [spec.row_flag, parameter.name],
            type=(str, str, PATH),
            multiple=True,
            metavar=f"SAMPLE {spec.label.upper()} FILE",
            help=f"One row, in place of {spec.sheet_flag} or beside it.",
        )
    elif parameter.positional:
        count = -1 if parameter.repeats else 1
        yield click.Argument(
            [parameter.name], type=parameter.click_type, nargs=count, required=required
        )
    else:
        default = available_cores() if parameter.name == "threads" else parameter.default
        negation = f"/--no-{parameter.flag[2:]}" if default is True else ""
        shown: dict[str, Any] = {} if required or default is None else {"default": default}
        yield click.Option(
            [parameter.flag + negation, parameter.name],
            type=parameter.click_type,
            is_flag=parameter.type is bool or None,
            multiple=parameter.repeats,
            required=required,
            show_default=parameter.name != "threads",
            help=spec.help + (" Repeatable." if parameter.repeats else ""),
            **shown,
        )


def _value(parameter: Parameter, given: dict[str, Any]) -> Any:
    value, spec = given[parameter.name], parameter.spec
    if isinstance(spec, Rows):
        sheet = given[f"{parameter.name}_sheet"]
        rows = read_sheet(sheet, spec.label) if sheet else []
        rows += [
            Row(clean_name(sample), clean_label(clean_name(label), spec.label), file)
            for sample, label, file in value
        ]
        if not rows and parameter.default is REQUIRED:
            if sheet:
                raise InputError("it has a header but no rows.", sheet)
            raise UsageError(f"Missing option '{spec.sheet_flag}'.")
        return rows or None
    if parameter.repeats:
        return list(value) or None
    if value != value:
        raise UsageError(f"{parameter.flag} must be a number.")
    return value


def _check_files(
    parameters: list[Parameter], values: dict[str, Any], given: dict[str, Any]
) -> None:
    """Before any work: inputs are real files, and no output replaces one or another output."""

    def paths(role: type) -> list[Path]:
        chosen = [values.get(p.name) for p in parameters if isinstance(p.spec, role)]
        return [path for value in chosen for path in options.paths_in(value)]

    for path in paths(Input) + paths(Rows):
        if path.is_fifo():  # telling its format would eat its first rows
            raise InputError("a pipe cannot be read twice. Save it to a file first.", path)
    sheets = [given[f"{p.name}_sheet"] for p in parameters if isinstance(p.spec, Rows)]
    taken = {path.resolve() for path in paths(Input) + paths(Rows) + sheets if path}
    for output in paths(Output):
        if output.resolve() in taken and not output.is_char_device():
            raise UsageError(f"{output} is also an input or another output. Choose another name.")
        taken.add(output.resolve())
