"""The `plan-jobs` command: the plan as command lines over numbered files."""

import csv
import hashlib
import io
import json
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from enhound import steps
from enhound.base import options
from enhound.base.options import Input, Output, Parameter, Rows
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.text.output import json_text, write_text
from enhound.formats.text.reading import read_text
from enhound.pipeline.inspection import Facts, Subject
from enhound.pipeline.list_files import Order, safe_tag
from enhound.pipeline.planner import make_plan
from enhound.pipeline.tasks import File, Product, Task, with_files
from enhound.pipeline.workspace import sha256


def plan_jobs(
    findings: Annotated[list[Path], Input("The outputs of inspect-file.")],
    *,
    listing: Annotated[Path, Input("The output of list-files.")],
    model: Annotated[Path | None, Input("A local copy of the model parameter's file.")] = None,
    gep_model: Annotated[Path | None, Input("Likewise for gep_model.")] = None,
    output: Annotated[Path, Output("JSON of the jobs and of the files that they start from.")],
) -> None:
    """Plan a run from files inspected elsewhere.

    A job reads its inputs as in/1, in/2, ... and writes under out/. It names nothing else, so it
    stays the same, and stays cached, when another part of the plan changes.
    """
    order = Order(json.loads(read_text(listing))["values"])
    facts, checksums = {}, {}
    for found in (json.loads(read_text(path)) for path in findings):
        subject = Subject(**found["subject"] | {"file": Path(found["subject"]["file"])})
        facts[subject], checksums[subject.file] = Facts(**found["facts"]), found["sha256"]
    for name, copy in {"model": model, "gep_model": gep_model}.items():
        if copy:
            order.locations[copy], checksums[copy] = order.values[name], sha256(copy)
            order.values[name] = str(copy)
    request = order.request()
    plan = make_plan(request, {subject: facts[subject] for subject in request.subjects()})

    def shown(file: File) -> str:
        return file.name if isinstance(file, Product) else order.locations[file]

    texts = {product.name: text for product, text in plan.texts(checksums, shown).items()}
    jobs = [_job(task, shown, texts) for task in plan.tasks]
    starts = {"sources": list(map(shown, plan.sources)), "texts": texts}
    write_text(json_text({"announcement": plan.announcement, **starts, "jobs": jobs}), output)


def _job(task: Task, shown: Callable[[File], str], texts: dict[str, str]) -> dict[str, Any]:
    """The task's command line. Its sheets are added to `texts`."""
    inputs = list(map(shown, task.inputs))
    staged = {file: Path("in", str(number)) for number, file in enumerate(task.inputs, 1)}
    values = with_files(task.arguments, staged.__getitem__)
    values |= {name: f"out/{name}" for name in task.outputs}
    words = []
    for parameter in options.parameters(steps.load(task.step)):
        value = values.get(parameter.name, parameter.default)
        if value == parameter.default:
            continue
        if isinstance(parameter.spec, Rows):
            sheet = _sheet_text(value, parameter.spec.label)
            inputs.append(hashlib.sha256(sheet.encode()).hexdigest())
            texts[inputs[-1]] = sheet
            words += [parameter.spec.sheet_flag, f"in/{len(inputs)}"]
        else:
            words += _words(parameter, value)
    for file, path in staged.items():
        words += ["--alias", str(path), shown(file)] if isinstance(file, Path) else []
    made = {
        f"out/{name}{suffix}": Product(product.name + suffix)
        for name, product in task.outputs.items()
        for suffix in task.suffixes
    } | {"out/notes": task.notes}
    return {
        "step": task.step,
        "tag": safe_tag(f"{task.sample} {task.mark}".strip() or "cohort"),
        "arguments": shlex.join([*words, "--notes", "out/notes"]),
        "inputs": inputs,
        "outputs": {path: product.name for path, product in made.items()},
        "published": {path: product.name for path, product in made.items() if not product.internal},
    }


def _words(parameter: Parameter, value: Any) -> list[str]:
    if parameter.type is bool:
        return [parameter.flag if value else f"--no-{parameter.flag[2:]}"]
    flag = [] if parameter.positional else [parameter.flag]
    return [
        word for each in (value if parameter.repeats else [value]) for word in (*flag, str(each))
    ]


def _sheet_text(rows: list[Row], label: str) -> str:
    """The sheet lies beside its files."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(["file", "sample", label, "format"])
    writer.writerows([row.file.name, row.sample, row.mark, row.format] for row in rows)
    return text.getvalue()
