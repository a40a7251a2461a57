from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from enhound.base.options import Input, Option, Output
from enhound.formats.text.output import json_text, write_text
from enhound.genome.assemblies import assembly_named
from enhound.pipeline.inspection import GivenFile, Inspection, Role, inspect
from enhound.pipeline.workspace import sha256
from enhound.steps.shared import Findings, Section, step


class FileFindings(Findings):
    kind: str
    problem: str


@step(Section.PLANNING, "reads", "planning", after="list-files", in_run=False)
def inspect_file(
    copy: Annotated[Path | None, Input("A local copy of the file, unless it is missing.")] = None,
    *,
    role: Annotated[Role, Option("What the file is given as.")],
    location: Annotated[str, Option("Where the user has it.")],
    mark: Annotated[str, Option("Its mark, or its category of evidence.")] = "",
    format: Annotated[str | None, Option("Its format, if the sheet names one.")] = None,
    output: Annotated[Path, Output("JSON of what was found, for plan-jobs.", "inspection.json")],
) -> FileFindings:
    """Identify one file and take its checksum.

    A problem is kept for plan-jobs to list.
    """
    found = Inspection(problem=f"{location}: No such file or directory.")
    if copy:
        found = inspect(GivenFile(role, copy, mark, format))
        found.problem = found.problem.replace(str(copy), location, 1)
    elif role == "genome" and assembly_named(location):
        found = inspect(GivenFile(role, Path(location)))
    answer = {
        "given": {"role": role, "file": location, "mark": mark, "format": format},
        "inspection": asdict(found),
        "sha256": sha256(copy) if copy and not found.problem else "",
    }
    write_text(json_text(answer), output)
    return FileFindings(kind=found.kind, problem=found.problem)
