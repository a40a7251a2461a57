"""The `list-files` command: a workflow's parameters and sheets, checked and made plain."""

import functools
import json
import logging
import posixpath
import re
import shlex
from pathlib import Path
from typing import Annotated, Any

from enhound.base.errors import InputError, UsageError, near_miss
from enhound.base.options import Input, Output, Rows, checked
from enhound.formats.sheets.samplesheet import Row, read_cells, with_paths
from enhound.formats.text.output import json_text, write_text
from enhound.formats.text.reading import read_text
from enhound.genome.assemblies import assembly_named
from enhound.pipeline.request import Request
from enhound.steps.shared import Findings, Section, step
from enhound.steps.shared.parameters import Parameter, call, parameters

log = logging.getLogger(__name__)


class PlainRequest:
    """A request as plain values. Its files are locations, which may be URLs."""

    def __init__(self, values: dict[str, Any]):
        self.values = values
        self.locations: dict[Path, str] = {}  # a Path drops the second slash of a URL

    def path(self, location: str) -> Path:
        self.locations[Path(location)] = location
        return Path(location)

    def request(self) -> Request:
        values = dict(self.values)
        for parameter in parameters(Request):
            if parameter.name not in values:
                continue
            if isinstance(parameter.spec, Rows):
                rows = values[parameter.name]
                values[parameter.name] = [Row(**with_paths(row, self.path)) for row in rows]
            elif parameter.type is Path:
                values[parameter.name] = self.path(values[parameter.name])
        return call(Request, values)


class ListingFindings(Findings):
    files: int


@step(Section.PLANNING, "tables", "planning", in_run=False)
def list_files(
    *,
    launch: Annotated[Path, Input('JSON with the "params" and the "folder" they are relative to.')],
    samplesheet: Annotated[Path, Input("A local copy of the input parameter's file.")],
    evidence_sheet: Annotated[Path | None, Input("Likewise for the evidence parameter.")] = None,
    output: Annotated[
        Path, Output("JSON of the options, the rows and the files to inspect.", "listing.json")
    ],
) -> ListingFindings:
    """Check a workflow's parameters and sheets, and list their files without opening any."""
    launched = json.loads(read_text(launch))
    copies = {"sheet": samplesheet, "evidence": evidence_sheet}
    values: dict[str, Any] = {}
    for parameter, given in _known(launched["params"]):
        if isinstance(parameter.spec, Rows):
            copy, location = copies[parameter.name], _resolved(given, launched["folder"])
            values[parameter.name] = _rows(copy, parameter.spec.label, location) if copy else []
        elif parameter.name == "genome" and assembly_named(given):
            values[parameter.name] = given  # Nextflow stages a file of this name, if there is one
        elif parameter.type is Path:
            values[parameter.name] = _resolved(given, launched["folder"])
        else:
            values[parameter.name] = _typed(parameter, given)
    if not values["sheet"]:
        raise InputError("it has a header but no rows.", samplesheet)
    plain = PlainRequest(values)
    files = []
    for given in plain.request().given_files():
        words = ["--mark", given.mark, *(["--format", given.format] if given.format else [])]
        meta = {"id": safe_tag(given.file.name), "options": shlex.join(words)}
        files.append({"meta": meta, "role": given.role, "location": plain.locations[given.file]})
    write_text(json_text({"values": values, "files": files}), output)
    return ListingFindings(files=len(files))


def safe_tag(text: str) -> str:
    """A task's label names its files and reaches the scheduler's script, so it is plain."""
    return re.sub(r"[^A-Za-z0-9._ -]|^[.-]", "_", text)[:100]


def _known(params: dict[str, Any]) -> list[tuple[Parameter, Any]]:
    declared = {each.keyword: each for each in parameters(Request)}
    known = []
    for key, value in params.items():
        # Nextflow turns --dmr-max-gap into dmrMaxGap.
        name = re.sub(r"-|(?<=[a-z0-9])(?=[A-Z])", "_", key).lower()
        if name in declared and value not in (None, ""):
            known.append((declared[name], value))
        elif name not in declared and (meant := near_miss(name, declared, 0.8)):
            raise UsageError(f"There is no parameter --{name}. Did you mean --{meant}?")
        elif name not in declared:  # a site's configuration may add its own
            log.warning("The parameter --%s is not one of enhound's.", name)
    return known


def _typed(parameter: Parameter, given: Any) -> Any:
    def typed(item: Any) -> Any:
        return checked(parameter.keyword, parameter.type, parameter.spec, str(item).strip())

    if parameter.repeats:
        return list(map(typed, given if isinstance(given, list) else str(given).split(",")))
    return typed(given)


def _rows(copy: Path, label: str, location: str) -> list[dict[str, Any]]:
    locate = functools.partial(_resolved, folder=posixpath.dirname(location))
    return [
        with_paths(cells, str if cells["is_commented"] else locate)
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
