"""A declared command as a click command."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from enhound.base import aliases
from enhound.base.errors import InputError
from enhound.base.options import ContrastFile, Rows, flag_of, value_type
from enhound.base.threads import keep_freed_memory
from enhound.cli import messages
from enhound.cli.headings import MAIN, HeadedCommand
from enhound.formats.text.output import json_text, write_text
from enhound.steps.shared.command import REPORTING, Command
from enhound.steps.shared.parameters import Parameter

_OWN = [
    click.Option(["--debug"], is_flag=True, help="Show the traceback of an error."),
    click.Option(["--keep-going"], is_flag=True, hidden=True),
    click.Option(
        ["--alias"],
        type=(str, str),
        multiple=True,
        metavar="PATH NAME",
        help="Call a file by another name in messages.",
    ),
]


def on_command_line(command: Command) -> click.Command:
    def invoke(debug: bool, keep_going: bool, alias: Any, **given: Any) -> None:
        with aliases.using(dict(alias)), messages.reported(debug):
            keep_freed_memory()
            try:
                found = command(**given)
            except InputError as error:
                if not (keep_going and given["notes"]):
                    raise
                # A workflow reads the error from the notes, and goes on with the other samples.
                write_text(json_text({"error": aliases.renamed(str(error))}), given["notes"])
                return
        if found.exit_code and not keep_going:
            sys.exit(found.exit_code)

    headings = {flag: each.heading or MAIN for each in command.parameters for flag in _flags(each)}
    flags = [*headings, *(flag for each in REPORTING for flag in _flags(each)), *_OWN]
    return HeadedCommand(command.name, headings, callback=invoke, params=flags, help=command.help)


def _flags(parameter: Parameter) -> Iterator[click.Parameter]:
    spec, required, default = parameter.spec, parameter.required, parameter.default
    if isinstance(spec, Rows):
        yield click.Option([parameter.flag], metavar="SHEET", help=spec.help)
        yield click.Option(
            [flag_of(spec.row_flag)],
            type=(str, str, str),
            multiple=True,
            metavar=f"SAMPLE {spec.label.upper()} FILE",
            help=f"One row, in place of {parameter.flag} or beside it.",
        )
    elif parameter.positional:
        kind, count = value_type(parameter.type, spec), -1 if parameter.repeats else 1
        yield click.Argument([parameter.keyword], type=kind, nargs=count, required=required)
    else:
        negation = f"/--no-{parameter.flag[2:]}" if default is True else ""
        has_default = not (required or default is None or parameter.name == "threads")
        shown: dict[str, Any] = {"default": default, "show_default": True} if has_default else {}
        yield click.Option(
            [parameter.flag + negation],
            type=value_type(parameter.type, spec),
            is_flag=parameter.type is bool or None,
            multiple=parameter.repeats,
            required=required,
            metavar="B:A FILE" if parameter.type is ContrastFile else None,
            help=spec.help + (" Repeatable." if parameter.repeats else ""),
            **shown,
        )
