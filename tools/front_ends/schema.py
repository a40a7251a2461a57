"""The pipeline's parameters and schemas, from the options of `enhound run`."""

import dataclasses
import json
import re
from pathlib import Path
from typing import Any

from enhound import __version__
from enhound.base.options import ContrastFile, Input, NameOrFile, Option
from enhound.cli.headings import MAIN
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.request import Request
from enhound.steps.shared.parameters import Parameter, parameters
from front_ends import NOTICE

TYPES = {bool: "boolean", int: "integer", float: "number"}
PIPELINE: dict[str, dict[str, dict[str, Any]]] = {
    MAIN: {
        "outdir": {
            "description": "Folder for the results.",
            "format": "directory-path",
            "default": "results",
        },
    },
    "Tasks and images": {
        "registry": {"description": "Where the images enhound-STEP are.", "default": "localhost"},
        "share_tasks": {
            "description": "Run a sample's consecutive steps in one task, as suits a cloud.",
            "type": "boolean",
        },
        "image_tag": {"description": "The images' tag.", "default": __version__, "hidden": True},
        "help": {
            "description": "List the parameters, and run nothing.",
            "type": "boolean",
            "hidden": True,
        },
    },
}
DRAFT = "https://json-schema.org/draft/2020-12/schema"
_NAME = {"type": ["string", "number"]}
_COLUMNS: dict[str, dict[str, Any]] = {
    "sample": _NAME | {"description": "The sample's name. Its rows are pooled."},
    "mark": {"description": "What was measured, such as H3K27ac, ATAC, DNase or Meth."},
    "file": {"description": "Reads, peaks, a bigWig or methylation calls: a path or a URL."},
    "control": {"description": "The reads of the ChIP's control: a path or a URL."},
    "format": {"description": "The file's format, if its content does not tell."},
    "replicate": _NAME | {"description": "Rows that differ in it are biological replicates."},
    "condition": _NAME | {"description": "The sample's group, for tests between groups."},
    "batch": _NAME | {"description": "A donor, litter or day that the tests allow for."},
    "size_factor": {
        "type": "number",
        "exclusiveMinimum": 0,
        "description": "The library's scale, as from a spike-in.",
    },
}


def entry(parameter: Parameter) -> dict[str, Any]:
    spec = parameter.spec
    fields = {
        "type": TYPES.get(parameter.type, "string"),
        "description": spec.help
        + (" Separate several by commas." * (parameter.repeats and isinstance(spec, Option))),
        "format": "file-path"
        if isinstance(spec, Input) and not isinstance(spec, NameOrFile)
        else None,
        "enum": None if parameter.repeats else list(parameter.choices) or None,
        "default": None if parameter.required or parameter.default is False else parameter.default,
    }
    if parameter.name == "sheet":
        fields |= {"mimetype": "text/csv", "schema": "assets/schema_input.json"}
    if parameter.name == "resources":
        fields["format"] = "directory-path"
    if parameter.repeats and parameter.type in (Path, ContrastFile):
        form = " Write each as B:A=FILE." if parameter.type is ContrastFile else ""
        fields |= {"description": f"{spec.help}{form} Separate several by commas.", "format": None}
    if isinstance(spec, Option):
        fields |= {"minimum": spec.minimum, "maximum": spec.maximum}
    return {key: value for key, value in fields.items() if value is not None}


def text() -> str:
    """A launch form shows what `enhound run --help` does, and hides the rest."""
    groups: dict[str, dict[str, Any]] = {title: {} for title in Request.headings}
    for each in parameters(Request):
        hidden = {"hidden": True} if each.is_advanced else {}
        groups.setdefault(each.heading or MAIN, {})[each.keyword] = entry(each) | hidden
    for title, entries in PIPELINE.items():
        own = {name: {"type": "string"} | fields for name, fields in entries.items()}
        groups.setdefault(title, {}).update(own)
    definitions: dict[str, dict[str, Any]] = {
        _key(title): {"title": title, "type": "object", "properties": properties}
        for title, properties in groups.items()
    }
    definitions["input_output_options"]["required"] = ["input"]
    schema = {
        "$schema": DRAFT,
        "$id": "nextflow_schema.json",
        "title": "enhound pipeline parameters",
        "description": "Find active enhancers in WGBS, ChIP-seq and open-chromatin data",
        "type": "object",
        "$defs": definitions,
        "allOf": [{"$ref": f"#/$defs/{name}"} for name in definitions],
    }
    return json.dumps(schema, indent=2) + "\n"


def _key(title: str) -> str:
    """The first group has the name that nf-core's tools look for."""
    return "input_output_options" if title == MAIN else "_".join(re.findall(r"\w+", title.lower()))


def samplesheet() -> str:
    """For launch forms and editors. The run's own reader takes more spellings, and checks more."""
    names = [field.name for field in dataclasses.fields(Row) if field.name in _COLUMNS]
    required = ["sample", "mark", "file"]
    columns = {
        name: {"type": "string"} | _COLUMNS[name] | ({"minLength": 1} if name in required else {})
        for name in names
    }
    for name, column in columns.items():
        column["errorMessage"] = f"Check the column {name}. {column['description']}"
    schema = {
        "$schema": DRAFT,
        "$id": "assets/schema_input.json",
        "title": "enhound samplesheet",
        "description": "The rows of the file given as --input.",
        "type": "array",
        "minItems": 1,
        "items": {"type": "object", "properties": columns, "required": required},
    }
    return json.dumps(schema, indent=2) + "\n"


def options_config() -> str:
    lines = [f"    {each.keyword} = null" for each in parameters(Request)]
    heading = "// The options of `enhound run`. Each keeps the library's default unless it is set."
    return "\n".join([f"// {NOTICE}", heading, "params {", *lines, "}", ""])
