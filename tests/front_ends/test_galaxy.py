"""The Galaxy forms offer the command line's options, with its defaults and limits."""

import re
from pathlib import Path

import pytest
from galaxy_forms import WRAPPERS, wrapper

from enhound import steps
from enhound.annotate.activity import CATEGORIES
from enhound.base.marks import KNOWN_MARKS
from enhound.base.options import Output, Rows, flag_of
from enhound.steps.index import STEPS
from enhound.steps.shared.parameters import REQUIRED

IN_RUN_ONLY = (
    "prepare-genes",
    "prepare-sample",
    "profile-sample",
    "check-samples",
    "enrich-subsets",
    "enrich-rna",
    "link-variants",
    "hub",
    "record-run",
    "report-sample",
)
# A Galaxy server has its own genomes, and its jobs seldom reach the network.
COMMANDS = ["run", *(step for step in STEPS if step not in (*IN_RUN_ONLY, "download"))]
TYPES = {int: {"integer"}, float: {"float"}, bool: {"boolean"}, Path: {"data"}}
# What the Cheetah functions of command_macros.xml write.
WRITTEN_BY = {
    "$cohort_flags(": "--file",
    "$sample_flags(": "--file",
    "$genome_flag(": "--genome",
}
NOT_OFFERED = {
    "run": {"resources"},
    # These forms hold one sample's files.
    "gep-training-set": {"sample"},
    "gep-preselect": {"sample"},
    "gep-predict": {"sample"},
    "gep-shrink": {"sample"},
    "combine": {"sample"},
    "super-enhancers": {"sample"},
    "link-genes": {"sample"},
    "link-train": {"sample"},
    "activity-score": {"sample", "peaks"},
    "reptile-predict": {"reference", "mark"},
    "count-regions": {"controls"},  # the form's samplesheet has them
    # A form lists only the tracks that are to be read.
    "reptile-references": {"mark"},
    "reptile-features": {"mark"},
    # Galaxy shows none of these.
    "report": {"igv", "multiqc", "sketch", "vector_only"},
    "models": {"json"},
    "evaluate-model": {"sheet"},
}


def options(command):
    step = steps.load(command, "enhound.pipeline" if command == "run" else "enhound.steps")
    return {p.name if p.positional else p.flag: p for p in step.parameters}


def fields(tool):
    return tool.findall("inputs//param[@argument]")


def own_command(tool):
    return tool.findtext("command").split("#def command()")[1]


def written_flags(tool):
    text = own_command(tool)
    indirect = {flag for call, flag in WRITTEN_BY.items() if call in text}
    return (set(re.findall(r"--[a-z][a-z0-9-]+", text)) | indirect) - {"--alias"}


def spellings(parameter):
    if isinstance(parameter.spec, Rows):
        return {parameter.flag, flag_of(parameter.spec.row_flag)}
    return {parameter.name if parameter.positional else parameter.flag}


def number(text):
    return None if text is None else float(text)


def test_each_wrapper_is_a_command():
    names = {path.stem[len("enhound_") :].replace("_", "-") for path in WRAPPERS.glob("enhound_*")}
    assert names == {*COMMANDS, "match-samples"}  # which prepares collections for workflows


@pytest.mark.parametrize("command", COMMANDS)
def test_wrapper_offers_the_commands_options_and_no_others(command):
    tool, declared = wrapper(command), options(command).values()
    assert re.search(rf"enhound {command}\s", own_command(tool))
    offered = {field.get("argument") for field in fields(tool)} | written_flags(tool)
    assert offered <= set().union(*map(spellings, declared))
    absent = {p.name for p in declared if not spellings(p) & offered}
    if command != "simulate":  # its form makes one kind of cohort, to try the other tools on
        assert absent == NOT_OFFERED.get(command, set())


@pytest.mark.parametrize("command", COMMANDS)
def test_fields_have_the_commands_defaults_and_limits(command):
    declared = options(command)
    for field in fields(wrapper(command)):
        option, kind = declared[field.get("argument")], field.get("type")
        default = None if option.default is REQUIRED else option.default
        assert not isinstance(option.spec, Output)
        assert kind in TYPES.get(option.type, {"text", "select", "data"}), option.flag
        if option.default is REQUIRED and option.flag == "--genome":  # the build may stand in
            assert "$genome_flag(required=True" in own_command(wrapper(command))
        elif option.default is REQUIRED:
            assert field.get("optional", "false") == "false", option.flag
        if kind in ("integer", "float"):
            limits = [number(field.get(key)) for key in ("value", "min", "max")]
            assert limits == [default, option.spec.minimum, option.spec.maximum], option.flag
        elif kind == "boolean":
            at_rest = field.get("truevalue" if default else "falsevalue")
            assert (field.get("checked"), at_rest) == (str(default).lower(), ""), option.flag
            assert default or field.get("truevalue") == option.flag
        elif kind == "text":
            assert field.get("value") == default, option.flag
        elif option.choices:
            assert [each.get("value") for each in field.iter("option")] == list(option.choices)
            selected = [each.get("value") for each in field.findall("option[@selected]")]
            assert selected == ([] if field.get("multiple") else [default or "auto"]), option.flag


@pytest.mark.parametrize("command", COMMANDS)
def test_each_part_of_the_form_reaches_the_command(command):
    tool = wrapper(command)
    text = own_command(tool)
    read_by = {
        "reference_genome": r"genome_flag\(",
        "cohort": r"cohort_\w+\(",
        "comparison": "samplesheet",
        "marks": r"sample_flags\(",
    }
    for part in tool.find("inputs"):
        name = part.get("name") or part.get("argument").lstrip("-").replace("-", "_")
        names_outputs = name == "sample" and not part.get("argument")
        assert names_outputs or re.search(rf"\$({name}\b|{read_by.get(name, '(?!)')})", text), name


def test_forms_name_marks_and_evidence_as_the_library_does():
    tool = wrapper("run")

    def values(name):
        return {each.get("value") for each in tool.findall(f"inputs//param[@name='{name}']/option")}

    assert values("chosen") - {"other"} < set(KNOWN_MARKS)
    assert values("category") == set(CATEGORIES)
