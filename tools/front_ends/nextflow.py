"""A module and its meta.yml for each step, and the workflow that chains them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import yaml

from enhound import __version__
from enhound.base.options import Input, NameOrFile, Output, Rows
from enhound.pipeline.sharing import CHAINS
from enhound.steps import load
from enhound.steps.order import IN_RUN, LAST_ROUND, ROUNDS
from enhound.steps.shared.command import REPORTING
from enhound.steps.shared.declaration import Step
from enhound.steps.shared.parameters import Parameter
from front_ends import NOTICE, summary

_MODULE = """// {notice}
include {{ {helpers} }} from '../arguments'

// {summary}
process {process} {{
    tag "${{meta.id}}"
    label 'process_{resources}'
    container "{image}"

    input:
    tuple val(meta), {inputs}

    output:
{outputs}
    tuple val(task.process), val('enhound'), eval("${{{version_command}}}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
{script}

    stub:
{stub}
}}
"""
_START = """    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [{}], [{}])"""
_STEPS = """include { ready ; readyToShare ; taken ; texts ; withMade ; withShared } from './files'

// Fan the jobs out. Each step may read whatever the steps above it made. After each round, the run
// is planned again without the samples that have failed.
workflow STEPS {
    take:
    request // the input of PLAN_JOBS, and the user's files
    first   // the first plan

    main:
    def files = request.flatMap { known -> known.paths.collect { at, path -> [at, path] } }
    def jobs = null
    def plan = first"""
_EMITTED = """
    emit:
    last = plan
    made = files // [name, path]
}
"""
_VERSION = "'enhound --version | cut -c9-'"
_META = {"meta": {"type": "map", "description": "With an `id`, which names the outputs."}}
_EXT = {
    "args": "More options, as on the command line.",
    "prefix": "What the outputs' names start with; by default `meta.id`.",
    "outputs": "The names of the outputs to make; by default all.",
    "options": "Options that come before `args`, for a pipeline's own use.",
    "registry": "Where the image is; by default localhost.",
    "image_tag": "The image's tag; by default this release's.",
}


class Element(NamedTuple):
    """A part of a module's input tuple, and the words that it adds to the command."""

    name: str
    declaration: str
    type: str
    description: str
    words: str = ""


def _elements(step: Step, parameter: Parameter) -> Iterator[Element]:
    spec, name = parameter.spec, parameter.keyword
    flag = "null" if parameter.positional else f"'{parameter.flag}'"
    absent = "" if parameter.required else " Give [] for none."
    if isinstance(spec, Rows):
        files, rows = f"{spec.row_flag}s", f"{spec.row_flag}_rows"
        staged = f"path({files}, stageAs: '{name}/?/*')"
        yield Element(files, staged, "file", f"The files of {parameter.flag}.{absent}")
        owner = "`meta.id`" if spec.label == "mark" else "all samples"
        cells = (
            f"For each of `{files}`, a map of its other cells in the sheet: `{spec.label}`, "
            f"and `sample`, which is by default {owner}.{absent}"
        )
        defaults = "[sample: meta.id]" if spec.label == "mark" else "[:]"
        sheet = f"sheet('{name}', {files}, {rows}, {defaults})"
        yield Element(rows, f"val({rows})", "list", cells, sheet)
    elif isinstance(spec, Input):
        named = f" A name goes in `ext.args`, after {parameter.flag}." * isinstance(
            spec, NameOrFile
        )
        text = spec.help + " One file or several." * parameter.repeats + absent + named
        staged = f"path({name}, stageAs: '{name}/?/*')"
        yield Element(name, staged, "file", text, f"given({flag}, {name})")
    elif step.is_value_input(parameter):
        kind = "list" if parameter.repeats else "string"
        yield Element(name, f"val({name})", kind, spec.help + absent, f"given({flag}, {name})")


def _inputs(step: Step) -> list[Element]:
    return [element for parameter in step.parameters for element in _elements(step, parameter)]


def _outputs(step: Step) -> list[tuple[Parameter, Output]]:
    """Every module writes notes, so their name holds the step's."""
    return [
        (p, replace(p.spec, suffix=f"{step.name}.{p.spec.suffix}") if p in REPORTING else p.spec)
        for p in step.parameters + REPORTING
        if isinstance(p.spec, Output)
    ]


def _emitted(step: Step) -> dict[str, tuple[str, str]]:
    """Each named output's suffix and description."""
    return {
        name: (suffix, f"The {name} of this: {spec.help}" if spec.parts else spec.help)
        for parameter, spec in _outputs(step)
        for name, suffix in spec.files(parameter.name, spec.suffix).items()
    }


def _process(step: Step) -> str:
    return step.function.__name__.upper()


def module(step: Step) -> str:
    inputs, is_planning = _inputs(step), step.declared.resources == "planning"
    outputs = []
    for name, (suffix, _) in _emitted(step).items():
        # Files, not their folder: publishing a folder would replace one that the user has there.
        pattern = (
            f'"${{prefix}}.{suffix}*"'
            if suffix[-1] == "/"
            else f'"${{prefix}}.{suffix}", glob: false'
        )
        outputs.append(f"    tuple val(meta), path({pattern}), optional: true, emit: {name}")
    parts = ", ".join(f"{p.name}: {list(spec.parts)}" for p, spec in _outputs(step) if spec.parts)
    start = _START.format(
        ", ".join(f"{p.name}: '{spec.suffix}'" for p, spec in _outputs(step)), parts or ":"
    )
    words = [element.words for element in inputs if element.words] + ["written(outputs)"]
    lines = [f"{step.function.__name__}.py", *(f"${{{word}}}" for word in words)]
    lines += ["--threads ${task.cpus}"] * any(p.name == "threads" for p in step.parameters)
    lines += ["${task.ext.options ?: ''}", "${task.ext.args ?: ''}"]
    script = (
        f'{start}\n    """\n    ${{scriptsOnPath()}}\n    '
        + " \\\\\n        ".join(lines)
        + '\n    """'
    )
    sheets = "".join(f"\n    {word}" for word in words if word.startswith("sheet"))  # to check them
    stub = f'{start}{sheets}\n    """\n    ${{touched(outputs, [{parts or ":"}])}}\n    """'
    helpers = {word.split("(")[0] for word in words} | {"scriptsOnPath", "wanted"}
    registry = "${task.ext.registry ?: 'localhost'}"
    return _MODULE.format(
        notice=NOTICE,
        helpers=" ; ".join(sorted(helpers | (set() if is_planning else {"touched"}))),
        summary=summary(step),
        process=_process(step),
        resources=step.declared.resources,
        image=f"{registry}/enhound-{step.name}:${{task.ext.image_tag ?: '{__version__}'}}",
        inputs=", ".join(element.declaration for element in inputs),
        outputs="\n".join(outputs),
        version_command=f"workflow.stubRun ? 'echo stub' : {_VERSION}",
        script=script,
        stub="    // A stub run needs the real plan.\n" + script if is_planning else stub,
    )


def meta(step: Step) -> str:
    tool = {"description": "Finds active enhancers.", "licence": ["MIT"]}
    inputs = [{e.name: {"type": e.type, "description": e.description}} for e in _inputs(step)]
    outputs: dict[str, Any] = {
        name: [[_META, {f"${{prefix}}.{suffix}": {"type": "file", "description": text}}]]
        for name, (suffix, text) in _emitted(step).items()
    }
    content = {
        "name": f"enhound_{step.function.__name__}",
        "description": " ".join(step.help.split()),
        "keywords": ["enhancers", "epigenomics", step.declared.section.value],
        "tools": [{"enhound": tool}],
        "input": [[_META, *inputs]],
        "output": outputs,
        "topics": {
            "versions": "The process, the word enhound, and its version.",
            "images": "The task's executor and container.",
        },
        "ext": _EXT,
        "authors": ["The enhound authors"],
    }
    yaml.SafeDumper.ignore_aliases = lambda *_: True
    return f"# {NOTICE}\n" + yaml.safe_dump(content, sort_keys=False, width=100)


def wiring() -> str:
    steps = list(map(load, IN_RUN))
    lines = [f"// {NOTICE}"]
    lines += [f"include {{ {_process(s)} }} from '../modules/{s.function.__name__}'" for s in steps]
    lines += [f"include {{ RUN_JOBS as {process} }} from './shared'" for process in CHAINS]
    lines += [f"include {{ REPLAN as REPLAN_{n} }} from './plan'" for n in range(1, len(ROUNDS))]
    lines += [_STEPS]
    for number, names in enumerate(ROUNDS):
        calls = dict(_calls(list(map(load, names))))
        if number:
            lines += ["", f"    plan = REPLAN_{number}(request, plan, files)"]
        lines += [f"    jobs = taken(plan, {number}, {list(calls)})"]
        if number in (0, LAST_ROUND):
            lines += [f"    files = files.mix(texts(plan, {str(number == LAST_ROUND).lower()}))"]
        lines += [f"    {line}" for call in calls.values() for line in call]
    return "\n".join([*lines, _EMITTED])


def _calls(steps: list[Step]) -> Iterator[tuple[str, list[str]]]:
    """What the plan calls each process, and the lines that run it."""
    for step in steps:
        process = _process(step)
        made = ", ".join(f"{name}: {process}.out.{name}" for name in _emitted(step))
        run = f"{process}(ready('{step.name}', jobs, files))"
        yield step.name, [run, f"files = withMade(files, [{made}])"]
        for shared in (name for name, chain in CHAINS.items() if chain[-1] == step.name):
            run = f"{shared}(readyToShare('{shared}', jobs, files))"
            yield shared, [run, f"files = withShared(files, {shared}.out.made)"]
