"""Fill in a wrapper's form and render its command, with stand-ins for Galaxy's own objects."""

import csv
import itertools
import shlex
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from Cheetah.Template import Template
from galaxy.util import xml_macros

WRAPPERS = Path(__file__).parents[1] / "galaxy_wrappers"
PARTS = ("param", "section", "repeat", "conditional")
_numbers = itertools.count(1)


@cache
def wrapper(command):
    return xml_macros.load(WRAPPERS / f"enhound_{command.replace('-', '_')}.xml").getroot()


class _File(str):
    """An output or a configuration file, by its name in the job's folder."""

    @property
    def extra_files_path(self):
        return f"{self}_files"


class Dataset:
    """With `element`, one of a collection."""

    is_collection = False

    def __init__(self, name, kind="bed", build="?", element=None, number=None):
        number = number or next(_numbers)
        self._element_identifier = element
        self.unsanitized = SimpleNamespace(
            name=name, extension=kind, dbkey=build, hid=number, dataset_id=number, creating_job=None
        )

    element_identifier = property(lambda self: self._element_identifier or self.unsanitized.name)

    def mapped(self):
        """As one of a collection that stands in for a dataset."""
        self.unsanitized.element_identifier = self._element_identifier
        return self

    def __bool__(self):
        return bool(self.unsanitized.name)

    def __str__(self):
        return f"/data/{self.unsanitized.dataset_id}.dat"


class Collection:
    is_collection = True

    def __init__(self, elements):
        self.elements = elements

    def keys(self):
        return self.elements.keys()

    def __getitem__(self, name):
        return self.elements[name]

    def __iter__(self):
        return iter(self.elements.values())

    def __bool__(self):
        return bool(self.elements)


def collection(*names, kind="bam"):
    return Collection({name: Dataset(name, kind, "hg38", element=name) for name in names})


class Value:
    def __init__(self, param, value):
        self.input, self.value = param, value

    def __str__(self):
        if self.input.type == "boolean":
            return self.input.xml.get("truevalue" if self.value else "falsevalue")
        return str(self.value)

    def __bool__(self):
        return bool(self.value)

    def __eq__(self, other):
        return self.value == other


def _name(xml):
    return xml.get("name") or xml.get("argument", "").lstrip("-").replace("-", "_")


def _defined(part, tool):
    inputs = {}
    for xml in part.iterchildren(*PARTS):
        name = _name(xml)
        details = {key: xml.get(key) for key in ("label", "title", "argument", "multiple")}
        param = SimpleNamespace(name=name, type=xml.get("type", xml.tag), xml=xml, **details)
        param.tool, param.inputs = tool, _defined(xml, tool)
        param.expanded = xml.get("expanded") == "true"
        if xml.tag == "conditional":
            (param.test_param,) = param.inputs.values()
            param.cases = [
                SimpleNamespace(value=when.get("value"), inputs=_defined(when, tool))
                for when in xml.iterchildren("when")
            ]
        inputs[name] = param
    return inputs


def _filled(inputs, given):
    assert given.keys() <= inputs.keys()
    return {name: _value(param, given.get(name)) for name, param in inputs.items()}


def _value(param, given):
    xml = param.xml
    if param.type == "section":
        return _filled(param.inputs, given or {})
    if param.type == "repeat":
        entries = given or [{}] * int(xml.get("default", 0))
        return [_filled(param.inputs, entry) for entry in entries]
    if param.type == "conditional":
        chosen = _value(param.test_param, (given or {}).get(param.test_param.name))
        number = [case.value for case in param.cases].index(chosen.value)
        inputs = param.inputs | param.cases[number].inputs
        return _filled(inputs, given or {}) | {"__current_case__": number}
    if param.type == "data":
        return given or ([] if param.multiple else Dataset(""))
    if param.type == "data_collection":
        return given or Collection({})
    if given is None and param.type == "select" and not param.multiple:
        given = xml.xpath("option[@selected]/@value") or xml.xpath("option/@value")
        given = str(given[0])
    elif given is None:
        given = xml.get("checked") == "true" if param.type == "boolean" else xml.get("value")
    return Value(param, given)


class Job:
    """What Galaxy would run: `words` are the command's, or `refusal` is (message, field)."""

    def __init__(self, command, /, **given):
        self.xml, tool = wrapper(command), SimpleNamespace()
        tool.inputs = _defined(self.xml.find("inputs"), tool)
        paths = self.xml.xpath("outputs/data/@name | configfiles/configfile/@name")
        self.context = {str(name): _File(name) for name in paths} | _filled(tool.inputs, given)
        self.context |= {"chromInfo": "/none.len", "__get_data_table_entry__": lambda *_: None}
        self.context |= {"__tool_directory__": str(WRAPPERS), "on_string": "dataset 1"}
        self.script = " ".join(str(self.template("command")).split("\n"))
        self.words, self.refusal = [], None
        try:
            self.words = shlex.split(self.template("command").checked_command())
        except ValueError as refusal:
            self.refusal = refusal.args

    def template(self, path):
        return Template.compile(self.xml.findtext(path))(searchList=[self.context])

    def label(self, output):
        (label,) = self.xml.xpath("outputs/*[@name=$name]/@label", name=output)
        return str(Template.compile(str(label))(searchList=[self.context]))

    def after(self, flag, count=1):
        """The words that follow each use of a flag."""
        places = [at + 1 for at, word in enumerate(self.words) if word == flag]
        return [self.words[at] if count == 1 else self.words[at : at + count] for at in places]

    def sheet(self):
        """The samplesheet's rows, with files under their names in the history."""
        assert not self.refusal, self.refusal
        names = dict(self.after("--alias", 2))
        rows = csv.DictReader(str(self.template("configfiles/configfile")).strip().splitlines())
        return [{column: names.get(cell, cell) for column, cell in row.items()} for row in rows]


def given_by(test, inputs, datasets):
    """A <test> of a wrapper as the values of its form."""

    def dataset(xml, name, element=None):
        number = datasets.setdefault(name, next(_numbers))
        return Dataset(name, xml.get("ftype"), "hg38" if xml.get("dbkey") else "?", element, number)

    given = {}
    for xml in test.iterchildren(*PARTS):
        name, value = xml.get("name"), xml.get("value")
        defined = [each for each in inputs.xpath("(.|when)/*") if _name(each) == name]
        if xml.tag != "param":
            inner = given_by(xml, _part_for(xml, defined), datasets)
            given[name] = [*given.get(name, []), inner] if xml.tag == "repeat" else inner
        elif len(xml):
            elements = {each.get("name"): each for each in xml.iter("element")}
            given[name] = Collection(
                {n: dataset(e, e.get("value"), n) for n, e in elements.items()}
            )
        elif defined[0].get("type") == "data":
            files = [dataset(xml, each) for each in value.split(",")]
            given[name] = files if defined[0].get("multiple") else files[0]
        else:
            given[name] = value == "true" if defined[0].get("type") == "boolean" else value
    return given


def _part_for(xml, defined):
    """Several cases of a conditional may have a part of one name."""
    choice = xml.getparent().xpath("param[1]/@value")
    return next((each for each in defined if [each.getparent().get("value")] == choice), defined[0])
