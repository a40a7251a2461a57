"""The `run-jobs` command: several of a plan's tasks as one task of a workflow."""

import json
import logging
from collections.abc import Callable, Set
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from enhound import steps
from enhound.base import aliases
from enhound.base.errors import InputError
from enhound.base.options import Input, Output, Rows, Threads
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.text.reading import read_text
from enhound.pipeline.list_files import safe_tag
from enhound.pipeline.task_notes import note_bad_data, note_checksums
from enhound.pipeline.tasks import File, Plan, Task, with_files
from enhound.steps.shared import Findings, Section, step

log = logging.getLogger(__name__)


class SharedFindings(Findings):
    jobs: int


@step(Section.PLANNING, image=None)
def run_jobs(
    copies: Annotated[list[Path], Input("A local copy of each file that --jobs lists as given.")],
    *,
    jobs: Annotated[Path, Input("JSON of the jobs, from plan-jobs.")],
    outdir: Annotated[Path, Output("Folder for all that they make.")],
    threads: Threads = 1,
) -> SharedFindings:
    """Run several jobs in one task.

    A job that meets bad data notes the error, and one that lacks a file is not run.
    """
    listed = json.loads(read_text(jobs))
    paths = dict(zip(listed["given"], copies, strict=True))
    paths |= {name: outdir / file for name, file in listed["made"].items()}
    at_hand = set(listed["given"])
    names = {str(paths[name]): alias for name, alias in listed["aliases"].items() if name in paths}
    with aliases.using(names):
        for job in listed["jobs"]:
            if at_hand.issuperset(job["inputs"]) and _succeeds(job, paths, threads):
                at_hand.update(job["made"])
    return SharedFindings(jobs=len(listed["jobs"]))


def _succeeds(job: dict[str, Any], paths: dict[str, Path], threads: int) -> bool:
    def located(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(located, value))
        if isinstance(value, dict) and "mark" in value:
            return Row(**value | {"file": located(value["file"])})
        return paths[value["name"]] if isinstance(value, dict) else value

    log.info("%s", job["title"])
    values = {name: located(value) for name, value in job["arguments"].items()}
    values |= {name: paths[product] for name, product in job["outputs"].items()}
    try:
        steps.load(job["step"]).perform(values | {"threads": threads})
    except InputError as error:
        note_bad_data(error, (paths[name] for name in job["inputs"]), values["notes"])
        return False
    note_checksums((paths[name] for name in job["unsummed"]), values["notes"])
    return True


def described(
    tasks: list[Task], plan: Plan, shown: Callable[[File], str], unsummed: Set[Path]
) -> dict[str, Any]:
    """What `run_jobs` reads. Its files go by the names that the workflow knows them by."""

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(plain, value))
        if isinstance(value, Row):
            return vars(value) | {"file": plain(value.file)}
        return {"name": shown(value)} if isinstance(value, File) else value

    tasks = list(map(_without_controls, tasks))
    made = [product for task in tasks for product in task.products]
    read = dict.fromkeys(file for task in tasks for file in task.inputs)
    return {
        "given": [shown(file) for file in read if file not in made],
        "made": {
            each.name: f"{n}.{safe_tag(Path(each.name).name)}" for n, each in enumerate(made, 1)
        },
        "aliases": {shown(file): plan.name_of(file, shown) for file in read},
        "jobs": [
            {
                "step": task.step,
                "title": task.title,
                "arguments": {name: plain(value) for name, value in task.arguments.items()},
                "inputs": list(map(shown, task.inputs)),
                "unsummed": [shown(file) for file in task.inputs if file in unsummed],
                "made": list(map(shown, task.products)),
                "outputs": with_files(task.outputs | {"notes": task.notes}, shown),
            }
            for task in tasks
        ],
    }


def _without_controls(task: Task) -> Task:
    """A step takes its controls as an argument of their own, so those of rows are not staged."""
    sheets = {each.name for each in steps.load(task.step).parameters if isinstance(each.spec, Rows)}
    arguments = {
        name: [replace(row, control=None) for row in value] if name in sheets else value
        for name, value in task.arguments.items()
    }
    return replace(task, arguments=arguments)
