"""nextflow_schema.json, from the options of `enhound run`."""

import json
from typing import Any

from enhound import __version__
from enhound.base.options import Input, NameOrFile, Option
from enhound.pipeline.request import Constants, Request
from enhound.steps.shared.parameters import Parameter, parameters

TYPES = {bool: "boolean", int: "integer", float: "number"}
PIPELINE = {
    "outdir": {"description": "Folder for the results.", "format": "directory-path"},
    "registry": {"description": "Where the images enhound-STEP are.", "default": "localhost"},
    "image_tag": {"description": "The images' tag.", "default": __version__},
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
        "default": None if parameter.required else parameter.default,
    }
    if isinstance(spec, Option):
        fields |= {"minimum": spec.minimum, "maximum": spec.maximum}
    return {key: value for key, value in fields.items() if value is not None}


def text() -> str:
    constants = {p.name: entry(p) for p in parameters(Constants, depth=1)}
    every = {p.keyword: entry(p) for p in parameters(Request)}
    groups = {
        "inputs": ("Inputs and models", {n: e for n, e in every.items() if n not in constants}),
        "pipeline": (
            "Results and images",
            {n: {"type": "string", **e} for n, e in PIPELINE.items()},
        ),
        "constants": ("The papers' constants", constants),
    }
    definitions = {
        name: {"title": title, "type": "object", "properties": properties}
        for name, (title, properties) in groups.items()
    }
    definitions["inputs"]["required"] = ["input"]
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": "nextflow_schema.json",
        "title": "enhound pipeline parameters",
        "description": "Find active enhancers in WGBS, ChIP-seq and open-chromatin data.",
        "type": "object",
        "$defs": definitions,
        "allOf": [{"$ref": f"#/$defs/{name}"} for name in groups],
    }
    return json.dumps(schema, indent=2) + "\n"
