"""The `list-files` command: a workflow's parameters and sheets, checked and made plain."""

import json
import logging
import posixpath
import re
import shlex
from pathlib import Path
from typing import Annotated, Any

import click

from enhound.base import options
from enhound.base.errors import InputError, UsageError, near_miss
from enhound.base.options import Input, Output, Parameter, Rows
from enhound.formats.sheets.samplesheet import Row, read_cells
from enhound.formats.text.output import json_text, write_text
from enhound.formats.text.reading import read_text
from enhound.pipeline.request import Request

log = logging.getLogger(__name__)


class Order:
    """A request as plain values. Its files are locations, which may be URLs."""

    def __init__(self, values: dict[str, Any]):
        self.values = values
        self.locations: dict[Path, str] = {}  # a Path drops the second slash of a URL

    def path(self, location: str) -> Path:
        self.locations[Path(location)] = location
        return Path(location)

    def request(self) -> Request:
        values = dict(self.values)
        for parameter in options.parameters(Request):
            if parameter.name not in values:
                continue
            if isinstance(parameter.spec, Rows):
                values[parameter.name] = list(map(self._row, values[parameter.name]))
            elif parameter.type is Path:
                values[parameter.name] = self.path(values[parameter.name])
        request: Request = options.call(Request, values)
        return request

    def _row(self, cells: dict[str, str]) -> Row:
        control = self.path(cells["control"]) if cells["control"] else None
        file, format = self.path(cells["file"]), cells["format"] or None
        return Row(cells["sample"], cells["mark"], file, control, format)


def list_files(
    *,
    launch: Annotated[Path, Input('JSON with the "params" and the "folder" they are relative to.')],
    samplesheet: Annotated[Path, Input("A local copy of the input parameter's file.")],
    evidence_sheet: Annotated[Path | None, Input("Likewise for the evidence parameter.")] = None,
    output: Annotated[Path, Output("JSON of the options, the rows and the files to inspect.")],
) -> None:
    """Check a workflow's parameters and sheets, and list their files without opening any."""
    launched = json.loads(read_text(launch))
    copies = {"sheet": samplesheet, "evidence": evidence_sheet}
    values: dict[str, Any] = {}
    for parameter, given in _known(launched["params"]):
        if isinstance(parameter.spec, Rows):
            copy, location = copies[parameter.name], _resolved(given, launched["folder"])
            values[parameter.name] = _rows(copy, parameter.spec.label, location) if copy else []
        elif parameter.type is Path:
            values[parameter.name] = _resolved(given, launched["folder"])
        else:
            values[parameter.name] = _typed(parameter, given)
    if not values["sheet"]:
        raise InputError("it has a header but no rows.", samplesheet)
    order = Order(values)
    files = []
    for subject in order.request().subjects():
        location = order.locations[subject.file]
        words = ["--use", subject.use, "--mark", subject.mark, "--location", location]
        words += ["--format", subject.format] if subject.format else []
        tag = safe_tag(subject.file.name)
        files.append({"location": location, "tag": tag, "arguments": shlex.join(words)})
    write_text(json_text({"values": values, "files": files}), output)


def safe_tag(text: str) -> str:
    """A task's label reaches the scheduler's script, so it holds nothing that a shell reads."""
    return re.sub(r"[^A-Za-z0-9._ -]", "_", text)


def parameter_name(parameter: Parameter) -> str:
    """The flag's name as workflows spell it."""
    flag = parameter.spec.sheet_flag if isinstance(parameter.spec, Rows) else parameter.flag
    return flag[2:].replace("-", "_")


def _known(params: dict[str, Any]) -> list[tuple[Parameter, Any]]:
    parameters = {parameter_name(each): each for each in options.parameters(Request)}
    known = []
    for key, value in params.items():
        # Nextflow turns --dmr-max-gap into dmrMaxGap.
        name = re.sub(r"-|(?<=[a-z0-9])(?=[A-Z])", "_", key).lower()
        if name in parameters and value not in (None, ""):
            known.append((parameters[name], value))
        elif name not in parameters and (meant := near_miss(name, parameters, 0.8)):
            raise UsageError(f"There is no parameter --{name}. Did you mean --{meant}?")
        elif name not in parameters:  # a site's configuration may add its own
            log.warning("The parameter --%s is not one of enhound's.", name)
    return known


def _typed(parameter: Parameter, given: Any) -> Any:
    try:
        if parameter.repeats:
            items = given if isinstance(given, list) else str(given).split(",")
            return [parameter.click_type(str(item).strip()) for item in items]
        return parameter.click_type(str(given))
    except click.BadParameter as error:
        raise UsageError(f"--{parameter.name}: {error.message}") from error


def _rows(copy: Path, label: str, location: str) -> list[dict[str, str]]:
    folder = posixpath.dirname(location)
    return [
        cells
        | {name: _resolved(cells[name], folder) for name in ("file", "control") if cells[name]}
        for cells in read_cells(copy, label)
    ]


def _resolved(written: str, folder: str) -> str:
    whole = written if "://" in written or written.startswith("/") else f"{folder}/{written}"
    if re.search(r"[$*?\[\]{}\n]", whole):
        raise InputError(
            "Nextflow cannot stage a path with one of $ * ? [ ] { }. Rename it or link to it.",
            whole,
        )
    scheme, mark, rest = whole.rpartition("://")
    return scheme + mark + posixpath.normpath(rest) if scheme else whole
