"""A function with annotated arguments, made callable as its command is."""

import functools
import inspect
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, ClassVar

from enhound.base.errors import InputError, UsageError, suggestion
from enhound.base.messages import messages_kept, warnings_among
from enhound.base.options import ContrastFile, Input, Option, Output, Rows, Settings, checked
from enhound.base.threads import allow_many_open_files, available_cores
from enhound.formats.sheets.samplesheet import Row, read_sheet, typed_row
from enhound.formats.text.output import json_text, write_text
from enhound.steps.shared.findings import Findings, library_versions
from enhound.steps.shared.frames import frames_as_files
from enhound.steps.shared.parameters import Parameter, call, parameters


class Reporting(Settings):
    quiet: Annotated[bool, Option("Give only warnings and errors.")] = False
    notes: Annotated[
        Path | None, Output("JSON of the options, findings and warnings.", "notes.json")
    ] = None

    advanced: ClassVar = ["notes"]


REPORTING = list(parameters(Reporting, depth=1))


class Command:
    """Takes its flags as arguments, with `_` for `-`, checks them, and returns its findings."""

    def __init__(self, function: Callable[..., Findings]):
        functools.update_wrapper(self, function)
        self.function = function
        self.name = function.__name__.replace("_", "-")
        self.help = inspect.getdoc(function) or ""
        self.findings: type[Findings] = function.__annotations__["return"]
        self.parameters = list(parameters(function))

    @functools.cached_property
    def __signature__(self) -> inspect.Signature:
        arguments = []
        for each in self.parameters + REPORTING:
            kind = inspect.Parameter.POSITIONAL_OR_KEYWORD if each.positional else None
            defaults = {each.keyword: None if each.name == "threads" else each.default}
            if isinstance(each.spec, Rows):
                defaults = {each.keyword: None, each.spec.row_flag: None}
            arguments += [
                inspect.Parameter(name, kind or inspect.Parameter.KEYWORD_ONLY, default=default)
                for name, default in defaults.items()
            ]
        return inspect.Signature(arguments, return_annotation=self.findings)

    def __reduce__(self) -> str:
        """Pickled by name, as a function is, for pools of processes."""
        return self.function.__name__

    def __call__(self, *arguments: Any, **flags: Any) -> Any:
        known = self.__signature__.parameters
        if unknown := next((name for name in flags if name not in known), None):
            raise TypeError(f'{self.name} has no option "{unknown}".{suggestion(unknown, known)}')
        given = self.__signature__.bind(*arguments, **flags).arguments
        with frames_as_files(given, self.parameters) as files:
            return self._call(files)

    def _call(self, given: Mapping[str, Any]) -> Findings:
        values = {
            each.name: value
            for each in self.parameters + REPORTING
            if (value := _value(each, given)) is not None
        }
        sheets = [given.get(each.keyword) for each in self.parameters if each.type is Row]
        _check_files(self.parameters + REPORTING, values, sheets)
        allow_many_open_files()
        with _quietened(values.get("quiet", False)):
            return self.perform({"threads": available_cores()} | values)

    def perform(self, values: Mapping[str, Any]) -> Findings:
        """Run on checked values, by the parameters' names."""
        with messages_kept(print_warnings=True) as messages:
            found: Findings = call(self.function, values)
        if notes := values.get("notes"):
            options = {
                each.name.replace("_", "-"): values.get(each.name, each.default)
                for each in self.parameters
                if isinstance(each.spec, Option) and each.name != "threads"
            }
            facts = {name: fact for name, fact in asdict(found).items() if fact is not None}
            noted = {"options": options, "facts": facts, "warnings": warnings_among(messages)}
            write_text(json_text(noted | {"libraries": library_versions()}), notes)
        return found


def _value(parameter: Parameter, given: Mapping[str, Any]) -> Any:
    value: Any = given.get(parameter.keyword)
    spec = parameter.spec
    if isinstance(spec, Rows):
        rows = _rows(value, given.get(spec.row_flag) or [], spec)
        if not rows and parameter.required and _is_single(value):
            raise InputError("it has a header but no rows.", value)
        value = rows or None
    elif value is not None:
        is_pair = parameter.type is ContrastFile and len(value) > 0 and _is_single(value[0])
        items = [value] if is_pair or _is_single(value) or not parameter.repeats else value
        items = [checked(parameter.keyword, parameter.type, spec, item) for item in items]
        value = (items or None) if parameter.repeats else items[0]
    if value is None and parameter.required:
        raise UsageError(f"Missing option '{parameter.flag}'.")
    return value


def _rows(sheet: Any, typed: Any, spec: Rows) -> list[Row]:
    if _is_single(sheet):
        sheet = read_sheet(Path(sheet), spec.label, spec.commented)
    rows = [] if sheet is None else list(sheet)
    if not all(isinstance(row, Row) for row in rows):
        raise TypeError(f"{spec.sheet_flag} takes one sheet's path. Give rows as {spec.row_flag}.")
    typed = [typed] if typed and _is_single(typed[0]) else typed
    return rows + [typed_row(cells, spec.label) for cells in typed]


def _is_single(value: Any) -> bool:
    return value is not None and (isinstance(value, str) or not isinstance(value, Iterable))


def _check_files(declared: list[Parameter], values: Mapping[str, Any], sheets: list[Any]) -> None:
    """Before any work: inputs are real files, and no output replaces one or another output."""
    inputs: list[Path] = []
    outputs: list[Path] = []
    for each in (each for each in declared if each.name in values):
        value = values[each.name]
        if isinstance(each.spec, Output):
            outputs += map(Path, each.spec.files(each.name, value).values())
        elif isinstance(each.spec, Rows):
            inputs += [path for row in value for path in (row.file, row.control) if path]
        elif each.type is ContrastFile:
            inputs += [pair.file for pair in value]
        elif isinstance(each.spec, Input):
            inputs += [p for p in (value if each.repeats else [value]) if isinstance(p, Path)]
    for path in inputs:
        if path.is_fifo():  # telling its format would eat its first rows
            raise InputError("a pipe cannot be read twice. Save it to a file first.", path)
    taken = {Path(path).resolve() for path in [*inputs, *filter(_is_single, sheets)]}
    for output in outputs:
        if output.resolve() in taken and not output.is_char_device():
            raise UsageError(f"{output} is also an input or another output. Choose another name.")
        taken.add(output.resolve())


@contextmanager
def _quietened(quiet: bool) -> Iterator[None]:
    log = logging.getLogger("enhound")
    level = log.level
    log.setLevel(max(level, logging.WARNING) if quiet else level)
    try:
        yield
    finally:
        log.setLevel(level)
