"""Print nextflow_schema.json from the options of `enhound run`; `make schema` saves it."""

import json

from enhound import __version__
from enhound.base import options
from enhound.base.options import Rows
from enhound.pipeline.list_files import parameter_name
from enhound.pipeline.request import Constants, Request

TYPES = {bool: "boolean", int: "integer", float: "number"}
PIPELINE = {
    "outdir": {"description": "Folder for the results.", "format": "directory-path"},
    "registry": {"description": "Where the images enhound-STEP are.", "default": "localhost"},
    "image_tag": {"description": "The images' tag.", "default": __version__},
}


def entry(parameter):
    spec = parameter.spec
    fields = {
        "type": TYPES.get(parameter.type, "string"),
        "description": spec.help
        + (" Separate several by commas." * (parameter.name == "reference")),
        "format": "file-path" if isinstance(spec, options.Input | Rows) else None,
        "enum": list(parameter.choices) or None,
        "default": None if parameter.default is options.REQUIRED else parameter.default,
        "minimum": spec.minimum,
        "maximum": spec.maximum,
    }
    return {key: value for key, value in fields.items() if value is not None}


def schema():
    constants = {parameter_name(p): entry(p) for p in options.parameters(Constants)}
    every = {parameter_name(p): entry(p) for p in options.parameters(Request)}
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
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": "nextflow_schema.json",
        "title": "enhound pipeline parameters",
        "description": "Find active enhancers in WGBS, ChIP-seq and open-chromatin data.",
        "type": "object",
        "$defs": definitions,
        "allOf": [{"$ref": f"#/$defs/{name}"} for name in groups],
    }


if __name__ == "__main__":
    print(json.dumps(schema(), indent=2))
