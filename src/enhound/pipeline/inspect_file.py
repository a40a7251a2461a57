"""The `inspect-file` command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from enhound.base.options import Input, Option, Output
from enhound.formats.text.output import json_text, write_text
from enhound.pipeline.inspection import Subject, Use, inspect
from enhound.pipeline.workspace import sha256


def inspect_file(
    file: Annotated[Path, Input("A local copy of the file.")],
    *,
    use: Annotated[Use, Option("What the file is given as.")],
    location: Annotated[str, Option("Where the user has it.")],
    mark: Annotated[str, Option("Its mark, or its category of evidence.")] = "",
    format: Annotated[str | None, Option("Its format, if the sheet names one.")] = None,
    output: Annotated[Path, Output("JSON of what was found, for plan-jobs.")],
) -> None:
    """Identify one file and take its checksum. A problem is kept for plan-jobs to list."""
    facts = inspect(Subject(use, file, mark, format))
    facts.problem = facts.problem.replace(str(file), location, 1)
    found = {
        "subject": {"use": use, "file": location, "mark": mark, "format": format},
        "facts": asdict(facts),
        "sha256": "" if facts.problem else sha256(file),
    }
    write_text(json_text(found), output)
