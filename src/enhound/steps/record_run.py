"""The record-run step."""

import json
from pathlib import Path
from typing import Annotated

from enhound.base.options import Input, Output
from enhound.formats.text.output import json_text, write_text
from enhound.formats.text.reading import read_text

_METHODS = {"reptile-predict": "REPTILE", "gep-predict": "GEP"}


def record_run(
    *,
    outline: Annotated[Path, Input("What the plan knew before the run.")],
    step_notes: Annotated[list[Path], Input("Each step's --notes, in the outline's order.")],
    output: Annotated[Path, Output("run.json.")],
) -> None:
    """Write run.json: versions, options, input checksums, models, and each step's findings."""
    record = json.loads(read_text(outline))
    record |= {"libraries": {}, "models": {}}
    for step, notes in zip(record["steps"], step_notes, strict=True):
        step |= json.loads(read_text(notes))
        record["libraries"] |= step.pop("libraries")
        if method := _METHODS.get(step["step"]):
            record["models"].setdefault(step["sample"], {})[method] = step["facts"].get("model")
    write_text(json_text(record), output)
