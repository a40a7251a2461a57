import json
from pathlib import Path
from typing import Annotated

from enhound.base.kinds import Kind
from enhound.base.options import Input, Output
from enhound.formats.results.run_record import finished
from enhound.formats.text.output import json_text, write_text
from enhound.formats.text.reading import read_text
from enhound.steps.shared import Findings, Section, step


class RecordFindings(Findings):
    steps: int


@step(Section.RECORD)
def record_run(
    *,
    outline: Annotated[Path, Input("What the plan knew before the run.")],
    step_notes: Annotated[list[Path], Input("Each step's --notes, in the outline's order.")],
    output: Annotated[Path, Output("run.json.", "run.json", Kind.RECORD)],
) -> RecordFindings:
    """Write run.json: versions, options, input checksums, models, and each step's findings."""
    planned, *notes = (json.loads(read_text(path)) for path in (outline, *step_notes))
    write_text(json_text(finished(planned, notes)), output)
    return RecordFindings(steps=len(notes))
