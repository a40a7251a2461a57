"""The pipeline's graph: what the steps declare that they read, and what a plan gives them."""

from collections.abc import Iterator
from dataclasses import replace

from enhound.base.options import ContrastFile, Input, Output
from enhound.formats.sheets.samplesheet import read_sheet
from enhound.pipeline.planner import planner_here
from enhound.pipeline.request import Request
from enhound.steps import load
from enhound.steps.order import IN_RUN, ROUNDS
from front_ends import NOTICE, ROOT

_PAGE = """<!-- {notice} -->
# The pipeline's graph

Each box is a [Nextflow](nextflow.md) process, with its own script in `bin/` and its own image.
A run takes only those that its inputs call for. An arrow leads to a step that reads another's
results, and is left out where other arrows lead the same way.

```mermaid
flowchart TD
{lines}
```
"""
Edge = tuple[str, str]


def page() -> str:
    lines = ["LIST_FILES --> INSPECT_FILE --> PLAN_JOBS --> round1"]
    for number, steps in enumerate(ROUNDS, 1):
        lines += [f'subgraph round{number} ["Round {number}"]']
        lines += [f"    {_process(step)}" for step in steps] + ["end"]
    lines += [f"{_process(maker)} --> {_process(reader)}" for maker, reader in _direct(_edges())]
    return _PAGE.format(notice=NOTICE, lines="\n".join(f"    {line}" for line in lines))


def _edges() -> set[Edge]:
    made, read = ({step: _kinds(step, side) for step in IN_RUN} for side in (Output, Input))
    found = {(a, b) for a in IN_RUN for b in IN_RUN if made[a] & read[b]} | set(_planned())
    # A step that the test cohort does not need leads where those do that make the same.
    for unused in set(IN_RUN) - {maker for maker, _ in found}:
        found |= {(unused, b) for a, b in found if made[a] and made[a] == made[unused]}
    return {(a, b) for a, b in found if IN_RUN.index(a) < IN_RUN.index(b)}


def _process(step: str) -> str:
    return step.upper().replace("-", "_")


def _kinds(step: str, side: type[Input | Output]) -> set[object]:
    specs = (each.spec for each in load(step).parameters)
    return {spec.kind for spec in specs if isinstance(spec, side) and spec.kind}


def _planned() -> Iterator[Edge]:
    """A planner chooses some inputs itself. These are those of the test cohort's plans."""
    data = ROOT / "test_data"
    predicting = Request(
        read_sheet(data / "samplesheet.csv", "mark"),
        genome=data / "genome.sizes",
        annotation=data / "genes.gtf",
        contrast=("heart:limb",),
        gene_sets=[data / "gene_sets.gmt"],
        rna_changes=[ContrastFile("heart:limb", data / "rna.heart_vs_limb.tsv")],
        variants=data / "gwas.tsv",
        regions=data / "truth/promoters.bed",
        hub=True,
    )
    training = replace(
        predicting,
        sheet=[row for row in predicting.sheet if not row.file.name.endswith("broadPeak")],
        training_sample="heart",
        ep300_peaks=data / "heart/heart_P300.narrowPeak",
        known_enhancers=data / "truth/heart.enhancers.bed",
    )
    for request in predicting, training:
        tasks = planner_here(request)({}).tasks
        makers = {product: task.step for task in tasks for product in task.products}
        yield from ((makers[f], task.step) for task in tasks for f in task.inputs if f in makers)


def _direct(every: set[Edge]) -> list[Edge]:
    """Without those that a longer path implies."""
    later: dict[str, set[str]] = {}
    direct = []
    for step in reversed(IN_RUN):
        readers = [reader for reader in IN_RUN if (step, reader) in every]
        implied = set().union(*(later[reader] for reader in readers))
        later[step] = implied | set(readers)
        direct += [(step, reader) for reader in reversed(readers) if reader not in implied]
    return direct[::-1]
