import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from enhound.base import aliases
from enhound.base.errors import UsageError
from enhound.base.options import Input, Output, Paths
from enhound.formats.text.output import json_text, write_text
from enhound.formats.text.reading import read_text
from enhound.genome.assemblies import assembly_named
from enhound.pipeline.inspection import GivenFile, Inspection, inspect
from enhound.pipeline.workspace import sha256
from enhound.steps.shared import Findings, Section, step


class FileFindings(Findings):
    files: int


@step(Section.PLANNING, "planning")
def inspect_file(
    copies: Annotated[Paths, Input("A local copy of each file that has no problem.")] = None,
    *,
    batch: Annotated[
        Path,
        Input(
            'JSON list of each file\'s "role", "location" and any "mark", "format" or "problem".'
        ),
    ],
    output: Annotated[Path, Output("JSON of what was found, for plan-jobs.", "inspection.json")],
) -> FileFindings:
    """Identify files and take their checksums.

    A problem is kept for plan-jobs to list.
    """
    files, copies = json.loads(read_text(batch)), copies or []
    if (reached := sum(not file.get("problem") for file in files)) != len(copies):
        raise UsageError(f"--batch asks for {reached} file(s), but {len(copies)} are given.")
    remaining = iter(copies)
    inspected = [
        _inspected(file, None if file.get("problem") else next(remaining)) for file in files
    ]
    write_text(json_text(inspected), output)
    return FileFindings(files=len(files))


def _inspected(file: dict[str, Any], copy: Path | None) -> dict[str, Any]:
    location = file["location"]
    about = {"role": file["role"], "mark": file.get("mark", ""), "format": file.get("format")}
    if copy:
        with aliases.using({str(copy): location}):
            found = inspect(GivenFile(file=copy, **about))
            found.problem = aliases.renamed(found.problem)
    elif file["role"] == "genome" and assembly_named(location):
        found = inspect(GivenFile("genome", Path(location)))
    else:
        found = Inspection(problem=f"{location}: {file['problem']}")
    return {
        "given": about | {"file": location},
        "inspection": asdict(found),
        "sha256": sha256(copy) if copy and not found.problem else "",
    }
