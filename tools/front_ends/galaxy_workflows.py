"""Galaxy's workflows. Galaxy will not run one from its page unless each step states every field."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml
from galaxy.util import parse_xml, xml_macros

from enhound import __version__
from front_ends import ROOT

WRAPPERS = ROOT / "galaxy_wrappers"
NOTICE = "Written by `make generate` from tools/front_ends/galaxy_workflows.py."
CONNECTED = {"__class__": "ConnectedValue"}
BY_SAMPLE = "a collection with an element for each sample, named after it."


@dataclass(frozen=True)
class From:
    """An input of the workflow, or STEP/OUTPUT."""

    source: str


@dataclass
class Workflow:
    label: str
    doc: str
    outputs: dict[str, str]
    inputs: dict[str, dict] = field(default_factory=dict)
    steps: dict[str, dict] = field(default_factory=dict)

    def take(self, name: str, token: str, doc: str, **details: Any) -> From:
        """`token` is the one of macros.xml that lists the input's datatypes."""
        tokens = {t.get("name"): t.text for t in parse_xml(WRAPPERS / "macros.xml").iter("token")}
        formats = tokens[token].split(",")
        self.inputs[name] = {"type": "data", "format": formats, "doc": doc} | details
        return From(name)

    def take_list(self, name: str, token: str, what: str) -> From:
        doc = f"{what}: {BY_SAMPLE}"
        return self.take(name, token, doc, type="collection", collection_type="list")

    def take_genome_and_genes(self) -> tuple[dict, From]:
        doc = "A FASTA, or a table of chromosome names and lengths. Not needed if the datasets "
        genome = self.take("Genome", "@GENOME@", doc + "have a build, such as hg38.", optional=True)
        genes = self.take("Genes", "@GENES@", "GTF, GFF3 or a table of transcription start sites.")
        return {"source": "history", "genome": genome}, genes

    def add(self, label: str, tool_name: str, doc: str, /, **given: Any) -> None:
        tool = xml_macros.load(WRAPPERS / f"enhound_{tool_name}.xml").getroot()
        state = whole_state(tool.find("inputs"), given)
        self._step(label, tool.get("id"), tool.get("version"), doc, state)

    def match(self, collections: dict[str, From], controls: From | None = None) -> dict[str, From]:
        """Each mark's collection, and "controls", with the same names in the same order."""
        doc = "Find each element's sample, and stop unless all collections have the same ones."
        rows = marks(collections, "collection")
        self.add("Match", "match_samples", doc, marks=rows, controls=controls)
        matched = {}
        for name, given in (collections | ({"controls": controls} if controls else {})).items():
            how = {"how_select": "tabular", "labels": From("Match/output"), "strict": False}
            doc = "Name the elements after their samples."
            state = {"input": given, "how": how}
            self._step(f"Name {name}", "__RELABEL_FROM_FILE__", "1.1.0", doc, state)
            doc = "Galaxy pairs collections by position, so put the samples in one order."
            state = {"input": From(f"Name {name}/output"), "sort_type": {"sort_type": "alpha"}}
            self._step(f"Sort {name}", "__SORTLIST__", "1.0.0", doc, state)
            for step in (f"Name {name}", f"Sort {name}"):
                self.steps[step]["out"] = {"output": {"hide": True}}
            matched[name] = From(f"Sort {name}/output")
        return matched

    def _step(self, label: str, tool: str, version: str, doc: str, state: dict) -> None:
        links: dict[str, str] = {}
        step = {"tool_id": tool, "tool_version": version, "doc": doc, "in": links}
        self.steps[label] = step | {"state": _unlinked(state, "", links)}

    def text(self) -> str:
        columns: dict[str, int] = {}
        rows: Counter[int] = Counter()
        for name, node in (self.inputs | self.steps).items():
            sources = (source.split("/")[0] for source in node.get("in", {}).values())
            column = columns[name] = max((columns[source] + 1 for source in sources), default=0)
            node["position"] = {"left": 300 * column, "top": 260 * rows[column]}
            rows[column] += 1
        for name, source in self.outputs.items():
            step, output = source.split("/")
            self.steps[step].setdefault("out", {})[output] = {"rename": name}
        workflow = {
            "class": "GalaxyWorkflow",
            "label": self.label,
            "doc": self.doc,
            "license": "MIT",
            "release": __version__,
            "creator": [{"class": "Organization", "name": "enhound developers"}],
            "inputs": self.inputs,
            "outputs": {name: {"outputSource": each} for name, each in self.outputs.items()},
            "steps": self.steps,
        }
        body = yaml.safe_dump(workflow, sort_keys=False, default_flow_style=None, width=100)
        return f"# {NOTICE}\n{body}"


def name_of(element: Any) -> str:
    return element.get("name") or element.get("argument").lstrip("-").replace("-", "_")


def whole_state(part: Any, given: dict) -> dict:
    """The given values of a part of a form, and the defaults of its other fields."""
    state = {}
    for element in part.iterchildren("param", "section", "repeat", "conditional"):
        name = name_of(element)
        if element.tag == "param":
            state[name] = given.get(name, _default(element))
        elif element.tag == "section":
            state[name] = whole_state(element, given.get(name, {}))
        elif element.tag == "repeat":
            entries = given.get(name, [{}] * int(element.get("default", element.get("min", 0))))
            state[name] = [whole_state(element, entry) for entry in entries]
        else:
            chooser, inner = element.find("param"), given.get(name, {})
            choice = inner.get(name_of(chooser), _default(chooser))
            case = element.find(f"when[@value='{choice}']")
            state[name] = {name_of(chooser): choice} | whole_state(case, inner)
    if unknown := given.keys() - state.keys() - {name_of(each) for each in _choosers(part)}:
        raise KeyError(f"the form has no field {unknown.pop()}")
    return state


def _choosers(part: Any) -> list:
    return part.getparent().findall("param") if part.tag == "when" else []


def _default(param: Any) -> Any:
    kind, value = param.get("type"), param.get("value")
    if kind == "boolean":
        return param.get("checked") == "true"
    if kind == "select":
        selected = [option.get("value") for option in param.findall("option[@selected]")]
        if param.get("multiple"):
            return selected or None
        return (selected or [param.find("option").get("value")])[0]
    return value and {"integer": int, "float": float}.get(kind, str)(value)


def _unlinked(value: Any, path: str, links: dict[str, str]) -> Any:
    """The state with its connections moved to `links`."""
    if isinstance(value, From):
        links[path] = value.source
        return dict(CONNECTED)
    if isinstance(value, dict):
        return {k: _unlinked(v, f"{path}|{k}".lstrip("|"), links) for k, v in value.items()}
    if isinstance(value, list):
        return [_unlinked(each, f"{path}_{n}", links) for n, each in enumerate(value)]
    return value


def marks(files: dict[str, From], key: str = "file") -> list[dict]:
    return [{"mark": {"chosen": mark}, key: source} for mark, source in files.items()]


def fold_change(flow: Workflow, mark: str, chip: From, control: From, genome: dict) -> From:
    flow.add(
        mark,
        "chip_fold_change",
        "Reads to enrichment over the control.",
        replicates=[{"chip": chip}],
        controls=[{"control": control}],
        reference_genome=genome,
    )
    return From(f"{mark}/model_track")


def gep_from_peaks() -> Workflow:
    flow = Workflow(
        "GEP from peaks",
        "Call enhancers in each of two or more samples from its peaks, and compare the samples.",
        {
            "Enhancers": "Combine/output",
            "Enhancer tables": "Link/table",
            "Links to genes": "Link/output",
            "Consensus": "Compare/output",
            "Consensus BED": "Compare/bed",
        },
    )
    layouts = "narrowPeak, broadPeak or BED"
    given = {
        "H3K27ac": flow.take_list("H3K27ac peaks", "@REGIONS@", layouts),
        "H3K4me1": flow.take_list("H3K4me1 peaks", "@REGIONS@", layouts),
        "DNase": flow.take_list("Open-chromatin peaks", "@REGIONS@", "DNase-seq or ATAC-seq peaks"),
    }
    genome, genes = flow.take_genome_and_genes()
    peaks, calls = flow.match(given), From("Predict/calls")
    shared = {"annotation": genes, "reference_genome": genome}
    doc = "Preselect, score and shrink windows."
    flow.add("Predict", "gep_predict", doc, marks=marks(peaks), **shared)
    doc = "Centre the calls on open chromatin and set promoters apart."
    flow.add("Combine", "combine", doc, marks=marks(peaks), gep=calls, **shared)
    signals = {mark: peaks[mark] for mark in ("H3K27ac", "DNase")}
    doc = "Find the genes that each enhancer may act on."
    flow.add(
        "Link", "link_genes", doc, regions=From("Combine/table"), marks=marks(signals), **shared
    )
    cohort = {
        "layout": "collections",
        "collection": From("Link/table"),
        "signals": marks(signals, "files"),
        "calls": [{"method": "gep", "files": calls}],
    }
    doc = "Find the enhancers that samples share, and the specific ones."
    flow.add("Compare", "consensus", doc, cohort=cohort, **shared)
    return flow


def reptile_from_raw_files() -> Workflow:
    flow = Workflow(
        "REPTILE from raw files",
        "Call enhancers in two or more samples from their methylation calls and ChIP-seq reads.",
        {
            "Enhancers": "Combine/output",
            "Enhancer tables": "Combine/table",
            "DMRs": "Call DMRs/output",
            "Score tracks": "Predict/scores",
        },
    )
    chips = ("H3K27ac", "H3K4me1")
    given = {"Meth": flow.take_list("Methylation calls", "@CALLS@", "Per-cytosine calls")}
    given |= {mark: flow.take_list(f"{mark} reads", "@READS@", "Aligned reads") for mark in chips}
    controls = flow.take_list("Control reads", "@READS@", "Aligned reads")
    genome, genes = flow.take_genome_and_genes()
    raw, on_genome = flow.match(given, controls), {"reference_genome": genome}
    calls = [{"calls": raw["Meth"]}]
    flow.add("Methylation", "wgbs_bin", "Calls to levels.", replicates=calls, **on_genome)
    tracks = {"Meth": From("Methylation/output")}
    tracks |= {mark: fold_change(flow, mark, raw[mark], raw["controls"], genome) for mark in chips}
    cohort = {"layout": "collections", "collection": raw["Meth"]}
    doc = "Compare the methylation of the samples."
    flow.add("Call DMRs", "call_dmrs", doc, cohort=cohort, **on_genome)
    shared = on_genome | {"dmrs": From("Call DMRs/output")}
    cohort = {"layout": "collections", "marks": marks(tracks, "collection")}
    doc = "Sum all the samples once."
    flow.add("References", "reptile_references", doc, cohort=cohort, **shared)
    shared["references_file"] = From("References/output")
    doc = "Scan the genome of each sample."
    flow.add("Predict", "reptile_predict", doc, marks=marks(tracks), **shared)
    doc = "Make one clean list and set promoters apart."
    flow.add(
        "Combine", "combine", doc, reptile=From("Predict/output"), annotation=genes, **on_genome
    )
    return flow


def train_a_model() -> Workflow:
    flow = Workflow(
        "Train a REPTILE model",
        "Train a model on one sample's EP300 peaks and ChIP-seq reads, and cross-validate it.",
        {
            "Model": "Train/output",
            "Description": "Describe/output",
            "Cross-validation": "Cross-validate/output",
        },
    )
    peaks = flow.take("EP300 peaks", "@REGIONS@", "Best as narrowPeak.")
    doc = "Aligned reads of the same sample."
    reads = {mark: flow.take(f"{mark} reads", "@READS@", doc) for mark in ("H3K27ac", "H3K4me1")}
    control = flow.take("Control reads", "@READS@", "Aligned reads of its control.")
    genome, genes = flow.take_genome_and_genes()
    tracks = {mark: fold_change(flow, mark, chip, control, genome) for mark, chip in reads.items()}
    on_genome = {"reference_genome": genome}
    doc = "Distal EP300 peaks are enhancers; promoters and random regions are not."
    flow.add("Label", "reptile_training_set", doc, peaks=peaks, annotation=genes, **on_genome)
    cohort = {"layout": "datasets", "samples": [{"name": "training", "marks": marks(tracks)}]}
    doc, regions = "Measure each mark in each region.", From("Label/output")
    flow.add("Tabulate", "reptile_features", doc, regions=regions, cohort=cohort, **on_genome)
    tables = {
        "regions": From("Tabulate/regions_table"),
        "background": From("Tabulate/background"),
        "labels": From("Label/labels"),
        "samples": [{"sample": "training"}],
    }
    flow.add("Train", "reptile_train", "Fit the forest.", **tables)
    doc = "Test the same recipe on held-out regions."
    flow.add("Cross-validate", "evaluate_model", doc, method={"name": "reptile"} | tables)
    doc = "Check the model file and say what it needs."
    flow.add("Describe", "models", doc, model=From("Train/output"))
    return flow


def files() -> Iterator[tuple[str, str]]:
    for make in (gep_from_peaks, reptile_from_raw_files, train_a_model):
        name = make.__name__.replace("_", "-")
        yield f"galaxy_wrappers/workflows/{name}.gxwf.yml", make().text()
