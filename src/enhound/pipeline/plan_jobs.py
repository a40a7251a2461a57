"""The `plan-jobs` command: the plan as the inputs of Nextflow's modules."""

import json
import shlex
from collections.abc import Callable, Iterator, Set
from pathlib import Path
from typing import Annotated, Any

from enhound import steps
from enhound.base import aliases
from enhound.base.options import Input, Option, Output, Rows
from enhound.formats.text.output import json_text, write_text
from enhound.formats.text.reading import read_text
from enhound.pipeline.inspection import GivenFile, Inspection
from enhound.pipeline.list_files import MODELS, PlainRequest, safe_tag
from enhound.pipeline.planner import make_plan
from enhound.pipeline.run_jobs import described
from enhound.pipeline.said_once import announcement
from enhound.pipeline.sharing import shared
from enhound.pipeline.tasks import OUTLINE, SIZES, File, Plan, Product, Task
from enhound.pipeline.workspace import sha256
from enhound.steps.order import LAST_ROUND
from enhound.steps.shared import Findings, Section, step
from enhound.steps.shared.command import REPORTING
from enhound.steps.shared.parameters import Parameter


class JobFindings(Findings):
    jobs: int


@step(Section.PLANNING, "planning")
def plan_jobs(
    inspections: Annotated[list[Path], Input("The outputs of inspect-file.")],
    *,
    listing: Annotated[Path, Input("The output of list-files.")],
    model: Annotated[Path | None, Input("A local copy of the model parameter's file.")] = None,
    gep_model: Annotated[Path | None, Input("Likewise for gep_model.")] = None,
    link_model: Annotated[Path | None, Input("Likewise for link_model.")] = None,
    failures: Annotated[
        Path | None, Input("JSON of the notes, by name, of tasks that failed or refused samples.")
    ] = None,
    output: Annotated[Path, Output("JSON of the jobs and their first files.", "jobs.json")],
) -> JobFindings:
    """Plan a run from files inspected elsewhere.

    A job names only its own files and options, so it stays the same, and stays cached, when
    another part of the plan changes.
    """
    listed = json.loads(read_text(listing))
    plain = PlainRequest(listed["values"])
    found, checksums = {}, {}
    for entry in (each for path in inspections for each in json.loads(read_text(path))):
        given = GivenFile(**entry["given"] | {"file": Path(entry["given"]["file"])})
        found[given], checksums[given.file] = Inspection(**entry["inspection"]), entry["sha256"]
    for name, copy in zip(MODELS, (model, gep_model, link_model), strict=True):
        if copy:
            plain.locations[copy], checksums[copy] = plain.values[name], sha256(copy)
            plain.values[name] = copy
    request = plain.request()
    so_far = json.loads(read_text(failures)) if failures else {}
    # A URL as it was written, and not as a Path spells it.
    with aliases.using({str(path): at for path, at in plain.locations.items() if "://" in at}):
        plan = make_plan(request, {given: found[given] for given in request.given_files()}, so_far)
        lines = list(map(aliases.renamed, announcement(plan)))
        warnings = list(map(aliases.renamed, plan.warnings))

    def shown(file: File) -> str:
        return file.name if isinstance(file, Product) else plain.locations[file]

    unsummed = {file for file, checksum in checksums.items() if not checksum}
    jobs = _jobs(plan, listed["share_tasks"], shown, unsummed)
    planned = {
        "announcement": lines,
        "warnings": warnings,
        "failures": sorted(so_far),
        "left_out": list(plan.lost),
        "sources": list(map(shown, plan.sources)),
        "results": plan.outline["results"],
        "folders": [name for task in plan.tasks for name in _folders(task)],
        "texts": {SIZES.name: plan.sizes, OUTLINE.name: plan.outline_text(checksums, shown)},
        "jobs": jobs,
    }
    write_text(json_text(planned), output)
    return JobFindings(jobs=len(jobs))


def _jobs(
    plan: Plan, share_tasks: bool, shown: Callable[[File], str], unsummed: Set[Path]
) -> list[dict[str, Any]]:
    """Each with the processes of its round that it must come `after`."""
    chains = shared(plan.tasks) if share_tasks else []
    groups = {group[-1].notes: (process, group) for process, group in chains}
    grouped = {task.notes for _, group in groups.values() for task in group}
    jobs: list[dict[str, Any]] = []
    makers: dict[tuple[int, str], str] = {}
    for task in plan.tasks:
        if task.notes in groups:
            job = _shared_job(*groups[task.notes], plan, shown, unsummed)
        elif task.notes not in grouped:
            job = _job(task, plan, shown, unsummed)
        else:
            continue
        read = ((task.round, name) for each in job["inputs"] for name in each.get("files", []))
        jobs.append(job | {"after": sorted({makers[file] for file in read if file in makers})})
        makers |= {(task.round, name): job["step"] for name in job["meta"]["products"].values()}
    return jobs


def _tag(task: Task) -> str:
    return safe_tag(f"{task.sample} {task.mark}".strip() or "cohort")


def _shared_job(
    process: str, tasks: list[Task], plan: Plan, shown: Callable[[File], str], unsummed: Set[Path]
) -> dict[str, Any]:
    listed = described(tasks, plan, shown, unsummed)
    return {
        "step": process,
        "round": tasks[-1].round,
        "meta": {"id": _tag(tasks[-1]), "products": {v: k for k, v in listed["made"].items()}},
        "inputs": [{"files": listed["given"]}],
        "shared": listed,
    }


def _folders(task: Task) -> list[str]:
    return [
        task.outputs[each.name].name
        for each in steps.load(task.step).parameters
        if each.name in task.outputs and isinstance(each.spec, Output)
        if each.spec.suffix.endswith("/")
    ]


def _job(
    task: Task, plan: Plan, shown: Callable[[File], str], unsummed: Set[Path]
) -> dict[str, Any]:
    """`inputs` has an element for each of the module's, after `meta`: a value, or files by name."""
    inputs: list[dict[str, Any]] = []
    words = ["--keep-going"] if task.round < LAST_ROUND else []  # the next plan reads its notes
    declared = steps.load(task.step)
    for each in declared.parameters + REPORTING:
        value, spec = task.arguments.get(each.name), each.spec
        items = [] if value is None else value if each.repeats else [value]
        if isinstance(spec, Output):
            continue
        if declared.is_value_input(each):
            inputs.append({"value": items})
        elif isinstance(spec, Option) or isinstance(value, str):  # text names a bundled model
            words += _words(each, items) if value != each.default else []
        if isinstance(spec, Input):
            files = [item.file for item in items] if isinstance(spec, Rows) else items
            files = [file for file in files if isinstance(file, File)]
            inputs.append({"files": list(map(shown, files))})
            for number, file in enumerate(files, 1):
                folder = f"{each.keyword}/{number}/"
                words += ["--alias", folder, plan.name_of(file, shown)]
                words += ["--checksum-in", folder] if file in unsummed else []
        if isinstance(spec, Rows):
            inputs.append({"value": [_cells(vars(row), spec.label) for row in items]})
    made = task.files | {"notes": task.notes}
    meta = {
        "id": _tag(task),
        "options": shlex.join(words),
        "outputs": [*task.outputs, "notes"],
        "products": {name: product.name for name, product in made.items()},
    }
    return {"step": task.step, "round": task.round, "meta": meta, "inputs": inputs}


def _words(parameter: Parameter, values: list[Any]) -> Iterator[str]:
    for value in values:
        if parameter.type is bool:
            yield parameter.flag if value else f"--no-{parameter.flag[2:]}"
        else:
            yield from (parameter.flag, str(value))


def _cells(row: dict[str, Any], label: str) -> dict[str, Any]:
    own = {name: cell for name, cell in row.items() if cell and name not in ("file", "control")}
    covariates = own.pop("covariates", {})
    return {label: own.pop("mark")} | own | covariates
