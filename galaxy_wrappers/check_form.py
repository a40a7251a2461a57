"""Galaxy's hook for a form that is submitted: what the job would refuse is shown on the form.

A validator sees one field, and these refusals compare several. The rules are those of the
command's template, so workflows, which skip this hook, refuse the same in their job.
"""

from typing import Any

from Cheetah.Template import Template
from galaxy.tools.parameters.wrapped import WrappedParameters


def validate_input(trans: Any, errors: dict, values: dict, inputs: dict) -> None:
    if errors:
        return
    tool = _tool_of(inputs)
    paths = [*tool.outputs, *(each.name for each in tool.config_files)]
    context = dict.fromkeys(paths, "") | WrappedParameters(trans, tool, values).params
    context["tool"] = tool
    form = Template.compile(tool.command)(searchList=[context])
    builds, tables = trans.app.genome_builds, trans.app.tool_data_tables.get_tables()
    context["chromInfo"] = lambda: builds.get_chrom_info(form.build_of_datasets(), trans)[0]
    context["__get_data_table_entry__"] = lambda name, *query: (
        tables[name].get_entry(*query) if name in tables else None
    )
    collections = [each.value for each in form.file_fields() if each.param.type != "data"]
    if not all(each.collection.populated for each in collections):
        return  # an earlier job has yet to name the elements
    try:
        form.checked_command()
    except ValueError as refusal:
        message, path = refusal.args
        errors.update(_in_sight(form.form_fields(), path, message))


def _in_sight(fields: list, path: str, message: str) -> dict[str, str]:
    """The page shows no message at a conditional's list, in a closed section or in a part that
    the user has inserted. The nearest field that surely shows one takes it."""
    at = [each.path for each in fields].index(path)
    shown = [place for place, each in enumerate(fields) if each.is_in_sight]
    nearest = min(shown, key=lambda place: ("_0|" in fields[place].path, abs(place - at), -place))
    label = "" if nearest == at else f'About "{fields[at].param.label}": '
    return {fields[nearest].path: label + message}


def _tool_of(inputs: dict) -> Any:
    first = next(iter(inputs.values()))
    if first.type == "conditional":
        return first.test_param.tool
    return _tool_of(first.inputs) if first.type in ("repeat", "section") else first.tool
