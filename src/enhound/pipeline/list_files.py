"""The `list-files` command: a workflow's parameters and sheets, checked and made plain."""

import itertools
import json
import posixpath
import re
from pathlib import Path
from typing import Annotated, Any

from enhound.base.errors import InputError, UsageError
from enhound.base.options import ContrastFile, Input, Output, Rows, checked
from enhound.formats.resources.folder import FILES, read_finished_record
from enhound.formats.sheets.samplesheet import Row, read_cells, samples_of, with_paths
from enhound.formats.text.output import json_text, write_text
from enhound.formats.text.reading import read_text
from enhound.genome.assemblies import assembly_named
from enhound.pipeline.request import Request
from enhound.pipeline.resources import with_resources
from enhound.steps.shared import Findings, Section, step
from enhound.steps.shared.parameters import Parameter, call, parameters

MODELS = ("model", "gep_model", "link_model")
SAMPLES_A_BATCH = 3
_URL = re.compile(r"(https?://)(?:[^/?@\s]*@)?([^?\n]*)(?:\?.*)?", re.IGNORECASE)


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
            elif parameter.type is ContrastFile:
                pairs = values[parameter.name]
                values[parameter.name] = [ContrastFile(name, self.path(at)) for name, at in pairs]
            elif parameter.type is Path and parameter.repeats:
                values[parameter.name] = list(map(self.path, values[parameter.name]))
            elif parameter.type is Path:
                values[parameter.name] = self.path(values[parameter.name])
        request: Request = call(Request, values)
        if downloaded := values.get("downloaded"):
            files = {kind: self.path(at) for kind, at in downloaded["files"].items()}
            return with_resources(request, downloaded["assembly"], files)
        return request


class _Locations:
    """Where each file is. A URL's login and query may be secrets, so only `urls` holds them."""

    def __init__(self) -> None:
        self.urls: dict[str, str] = {}

    def public(self, written: str) -> str:
        if (plain := _without_secrets(written)) == written:
            return written
        # Some servers tell their files apart by the query alone.
        names = (plain + f"#{number}" * (number > 1) for number in itertools.count(1))
        return next(name for name in names if self.urls.setdefault(name, written) == written)

    def resolved(self, written: str, folder: str) -> str:
        whole = written if "://" in written or written.startswith("/") else f"{folder}/{written}"
        if _without_secrets(whole) != whole:
            return self.public(whole)
        if re.search(r"[$*?\[\]{}\n]", whole):
            raise InputError(
                "Nextflow cannot stage a path with one of $ * ? [ ] { }. Rename it or link to it.",
                whole,
            )
        scheme, mark, rest = whole.rpartition("://")
        return scheme + mark + posixpath.normpath(rest) if scheme else whole

    def rows(self, copy: Path, label: str, location: str) -> list[dict[str, Any]]:
        url = self.urls.get(location, location)  # its login serves the files beside it

        def locate(written: str) -> str:
            return self.resolved(written, posixpath.dirname(url.partition("?")[0]))

        try:
            sheet = read_cells(copy, label)
        except InputError as error:  # it may quote a cell
            raise InputError(_without_secrets(str(error))) from None
        return [with_paths(row, self.public if row["is_commented"] else locate) for row in sheet]


def _without_secrets(text: str) -> str:
    return _URL.sub(r"\1\2", text)


class ListingFindings(Findings):
    files: int


@step(Section.PLANNING, "planning")
def list_files(
    *,
    launch: Annotated[
        Path,
        Input('JSON of the "params", their "folder", and whether to "share_tasks".'),
    ],
    samplesheet: Annotated[Path, Input("A local copy of the input parameter's file.")],
    evidence_sheet: Annotated[Path | None, Input("Likewise for the evidence parameter.")] = None,
    resources_record: Annotated[
        Path | None, Input("Likewise for resources.json in the resources parameter's folder.")
    ] = None,
    output: Annotated[
        Path, Output("JSON of the options, the rows and the files to inspect.", "listing.json")
    ],
) -> ListingFindings:
    """Check a workflow's parameters and sheets, and list their files without opening any."""
    launched = json.loads(read_text(launch))
    copies = {"sheet": samplesheet, "evidence": evidence_sheet}
    values: dict[str, Any] = {}
    locations, folder = _Locations(), launched["folder"]
    for parameter, given in _known(launched["params"]):
        if isinstance(parameter.spec, Rows):
            copy, location = copies[parameter.name], locations.resolved(given, folder)
            rows = locations.rows(copy, parameter.spec.label, location) if copy else []
            values[parameter.name] = rows
        elif parameter.name == "genome" and assembly_named(given):
            values[parameter.name] = given  # Nextflow stages a file of this name, if there is one
        elif parameter.name in MODELS:
            values[parameter.name] = locations.public(given)
        elif parameter.type is ContrastFile:
            pairs = map(_contrast_and_file, _items(given))
            values[parameter.name] = [[name, locations.resolved(at, folder)] for name, at in pairs]
        elif parameter.type is Path and parameter.repeats:
            values[parameter.name] = [locations.resolved(at, folder) for at in _items(given)]
        elif parameter.type is Path:
            values[parameter.name] = locations.resolved(given, folder)
        else:
            values[parameter.name] = _typed(parameter, given)
    if resources_record:
        record, place = read_finished_record(resources_record), launched["params"]["resources"]
        files = {k: locations.resolved(f"{place}/{FILES[k]}", folder) for k in record.fetched}
        values["downloaded"] = {"assembly": record.assembly, "files": files}
    if not values["sheet"]:
        raise InputError("it has a header but no rows.", samplesheet)
    batches = _batches(PlainRequest(values))
    listing = {
        "values": values,
        "batches": batches,
        "models": [values.get(name) for name in MODELS],
        "urls": locations.urls,
        "share_tasks": launched.get("share_tasks", False),
    }
    write_text(json_text(listing), output)
    return ListingFindings(files=sum(len(batch["files"]) for batch in batches))


def _batches(plain: PlainRequest) -> list[dict[str, Any]]:
    """The files to inspect, a few samples at a time, so that a new one leaves most cached."""
    request = plain.request()
    samples = samples_of(request.rows)
    tags: dict[str, str] = {}
    for start in range(0, len(samples), SAMPLES_A_BATCH):
        together = samples[start : start + SAMPLES_A_BATCH]
        tags |= dict.fromkeys(together, " ".join(together))
    rows = reversed([*request.rows, *(request.evidence or [])])
    owners = {file: tags.get(row.sample) for row in rows for file in (row.file, row.control)}
    batches: dict[str, list[dict[str, Any]]] = {}
    for given in request.given_files():
        about = {"role": given.role, "mark": given.mark, "format": given.format}
        own = batches.setdefault(owners.get(given.file) or "cohort", [])
        own.append(about | {"location": plain.locations[given.file]})
    return [{"id": safe_tag(tag), "files": own} for tag, own in batches.items()]


def safe_tag(text: str) -> str:
    """A task's label names its files and reaches the scheduler's script, so it is plain."""
    return re.sub(r"[^A-Za-z0-9._ -]|^[.-]", "_", text)[:100]


def _known(params: dict[str, Any]) -> list[tuple[Parameter, Any]]:
    declared = {each.keyword: each for each in parameters(Request)}
    if unknown := params.keys() - declared.keys():
        raise UsageError(
            f"There is no parameter --{min(unknown)}. "
            "Is the installed enhound of this pipeline's version?"
        )
    return [(declared[name], value) for name, value in params.items() if value not in (None, "")]


def _typed(parameter: Parameter, given: Any) -> Any:
    def typed(item: Any) -> Any:
        return checked(parameter.keyword, parameter.type, parameter.spec, str(item).strip())

    if parameter.repeats:
        return list(map(typed, _items(given)))
    return typed(given)


def _items(given: Any) -> list[str]:
    return [
        str(item).strip() for item in (given if isinstance(given, list) else str(given).split(","))
    ]


def _contrast_and_file(text: str) -> tuple[str, str]:
    contrast, _, file = map(str.strip, text.partition("="))
    if not file:
        raise UsageError("Give --rna_changes as B:A=FILE.")
    return contrast, file
