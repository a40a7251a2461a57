"""A declared command as a click command."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from enhound.base import aliases
from enhound.base.errors import InputError
from enhound.base.options import ContrastFile, Rows, flag_of, value_type
from enhound.base.threads import keep_freed_memory
from enhound.cli import messages
from enhound.cli.headings import MAIN, HeadedCommand
from enhound.pipeline.task_notes import note_bad_data, note_checksums
from enhound.steps.shared.command import REPORTING, Command
from enhound.steps.shared.parameters import Parameter

_OWN = [
    click.Option(["--debug"], is_flag=True, help="Show the traceback of an error."),
    # For workflows: bad data is noted and is no failure; a file out of reach gives the exit code
    # 75; and the notes hold the checksum of the file in a folder.
    click.Option(["--keep-going"], is_flag=True, hidden=True),
    click.Option(["--retriable"], is_flag=True, hidden=True),
    click.Option(["--checksum-in"], type=Path, multiple=True, hidden=True),
]
_ALIAS = click.Option(
    ["--alias"],
    type=(str, str),
    multiple=True,
    metavar="PATH NAME",
    help="Call a file by another name in messages.",
)


def on_command_line(command: Command) -> click.Command:
    def invoke(
        debug: bool, keep_going: bool, retriable: bool, checksum_in: Any, alias: Any, **given: Any
    ) -> None:
        with aliases.using(dict(alias)), messages.reported(debug, retriable):
            keep_freed_memory()
            try:
                found = command(**given)
            except InputError as error:
                if not (keep_going and given["notes"]):
                    raise
                # A workflow reads the error from the notes, and goes on with the other samples.
                note_bad_data(error, _files_in(dict(alias)), given["notes"])
                return
            note_checksums(_files_in(checksum_in), given["notes"])
        if found.exit_code and not keep_going:
            sys.exit(found.exit_code)

    declared = {flag: each for each in command.parameters + REPORTING for flag in _flags(each)}
    headings = {
        flag: each.heading or MAIN for flag, each in declared.items() if each not in REPORTING
    }
    advanced = [_ALIAS, *(flag for flag, each in declared.items() if each.is_advanced)]
    flags = [*declared, *_OWN, _ALIAS]
    return HeadedCommand(
        command.name, headings, advanced, callback=invoke, params=flags, help=command.help
    )


def _files_in(folders: Iterable[str | Path]) -> list[Path]:
    return [file for folder in folders for file in Path(folder).glob("*")]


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
