import json
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from enhound.base import aliases
from enhound.base.errors import SCRATCH, InputError, UsageError
from enhound.base.options import Input, Output, Paths
from enhound.formats.deflate import BGZF_END
from enhound.formats.text.output import json_text, write_text
from enhound.formats.text.reading import read_text
from enhound.genome.assemblies import assembly_named
from enhound.pipeline.inspection import GivenFile, Inspection, identify, inspect
from enhound.pipeline.task_notes import blame_data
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
            'JSON list of each file\'s "role", "location" and any "mark", "format" or "problem". '
            'A copy that "is_head" holds the start of a BAM, and "is_cut" if more follows.'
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
    if copy and file.get("is_cut"):
        with tempfile.TemporaryDirectory(prefix=SCRATCH) as folder:
            (ended := Path(folder, copy.name)).write_bytes(copy.read_bytes() + BGZF_END)
            found = _identified(GivenFile(file=ended, **about), location)
    elif copy:
        found = _identified(GivenFile(file=copy, **about), location)
    elif file["role"] == "genome" and assembly_named(location):
        found = inspect(GivenFile("genome", Path(location)))
    else:
        found = Inspection(problem=f"{location}: {file['problem']}")
    is_summed = not (found.problem or file.get("is_head"))  # else by the step that reads it all
    return {
        "given": about | {"file": location},
        "inspection": asdict(found),
        "sha256": sha256(copy) if copy and is_summed else "",
    }


def _identified(given: GivenFile, location: str) -> Inspection:
    with aliases.using({str(given.file): location}):
        try:
            return identify(given)
        except InputError as error:
            return Inspection(problem=blame_data(error, [given.file]))
