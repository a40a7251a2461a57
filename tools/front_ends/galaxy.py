"""The parts of Galaxy's forms that repeat what the steps declare."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from enhound import __version__
from enhound.annotate.activity import CATEGORIES
from enhound.base.marks import KNOWN_MARKS, SPELLINGS
from enhound.formats.methylation.layouts import FORMATS
from enhound.formats.stored.catalogue import bundled_models
from enhound.genome.assemblies import ASSEMBLIES
from enhound.models.model import Description
from enhound.pipeline.run import run
from enhound.steps.shared.declaration import Step
from enhound.steps.shared.parameters import Parameter
from enhound.tracks.settings import ReadFilter
from front_ends import NOTICE, ROOT

TYPES = {int: "integer", float: "float", str: "text", bool: "boolean"}


def field(parameter: Parameter) -> Element:
    """A setting as a form field. The first sentence of its help is the label."""
    spec, default = parameter.spec, parameter.default
    kind = "select" if parameter.choices else TYPES[parameter.type]
    param = Element("param", argument=parameter.flag, type=kind)
    if kind == "select":
        param.extend(choices(((value, value) for value in parameter.choices), default))
        param.attrib |= {"multiple": "true", "optional": "true"} if parameter.repeats else {}
    elif kind == "boolean":
        flags = (f"--no-{parameter.flag[2:]}", "") if default else ("", parameter.flag)
        param.attrib |= {
            "truevalue": flags[1],
            "falsevalue": flags[0],
            "checked": str(default).lower(),
        }
    else:
        limits = {"value": default, "min": spec.minimum, "max": spec.maximum}
        param.attrib |= {key: str(value) for key, value in limits.items() if value is not None}
        param.attrib |= {"optional": "true"} if default is None else {}
    if kind == "text":
        SubElement(param, "expand", macro="as_typed")
    label, *rest = re.split(r"\.(?: |$)", spec.help, maxsplit=1)
    param.attrib |= {"label": label} | ({"help": rest[0]} if any(rest) else {})
    return param


def choices(labels: Iterable[tuple[str, str]], default: str | None = None) -> Iterator[Element]:
    for value, label in labels:
        option = Element(
            "option", {"value": value} | ({"selected": "true"} if value == default else {})
        )
        option.text = label
        yield option


def settings_fields(steps: list[Step]) -> dict[str, dict[str, Parameter]]:
    """The plain fields of each group of settings, under a name such as dmr.DmrSettings."""
    fields: dict[str, dict[str, Parameter]] = {}
    for parameter in (parameter for each in (run, *steps) for parameter in each.parameters):
        if parameter.settings and parameter.type is not Path:
            name = f"{parameter.settings.__module__.split('.')[1]}.{parameter.settings.__name__}"
            fields.setdefault(name, {}).setdefault(parameter.name, parameter)
    return fields


def described(model: Description) -> str:
    marks = [name for name in model.feature_names if name in KNOWN_MARKS]
    references = " and reference samples" * any(n.endswith("_dev") for n in model.feature_names)
    return f"{model.name} (needs {', '.join(marks)}{references})"


def assemblies() -> list[tuple[str, str]]:
    return [(name, f"{others.split()[0]} ({name})") for name, others in ASSEMBLIES.items()]


def builds_text() -> str:
    """The builds that the local server offers for datasets."""
    return "".join([f"# {NOTICE}\n", *(f"{name}\t{label}\n" for name, label in assemblies())])


def macros(steps: list[Step]) -> Iterator[tuple[str, Iterable[Element]]]:
    yield "assemblies", choices(assemblies(), "hg38")
    yield "calls_formats", choices(((name, name) for name in FORMATS), "auto")
    phrases = ((name, category.phrase) for name, category in CATEGORIES.items())
    yield "evidence_categories", choices(phrases, "tf_binding")
    for name, options in (("gep_window", ["gep_window"]), ("read_filter", ReadFilter._fields)):
        yield name, [field(each) for each in run.parameters if each.name in options]
    for method in ("reptile", "gep"):
        models = bundled_models(method)
        yield f"{method}_models", choices((model.name, described(model)) for model in models)
    wrappers = "".join(path.read_text() for path in ROOT.glob("galaxy_wrappers/*.xml"))
    for name, fields in sorted(settings_fields(steps).items()):
        if f'macro="{name}"' in wrappers:
            yield name, map(field, fields.values())


def macros_text(steps: list[Step]) -> str:
    root = Element("macros")
    SubElement(root, "token", name="@TOOL_VERSION@").text = __version__
    SubElement(root, "token", name="@ASSEMBLIES@").text = ",".join(ASSEMBLIES)
    spellings = (f"{spelling}={mark}" for spelling, mark in SPELLINGS.items())
    SubElement(root, "token", name="@MARK_SPELLINGS@").text = ",".join(spellings)
    for name, elements in macros(steps):
        SubElement(root, "xml", name=name).extend(list(elements))
    indent(root, "    ")
    body = tostring(root, "unicode").replace(" />", "/>")
    return f"<!-- {NOTICE} -->\n{body}\n"
