"""A plan while it is being made, with the store from which its tasks get their files."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from enhound import steps
from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.base.options import INTERNAL, Input, Option, Output, Rows
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.checked_inputs import CheckedInputs
from enhound.pipeline.inspection import GivenFile
from enhound.pipeline.request import Request
from enhound.pipeline.store import Store, row_of
from enhound.pipeline.tasks import SIZES, Failures, File, Plan, Product, Task
from enhound.steps.order import ROUND_OF
from enhound.steps.shared.parameters import Parameter, flattened, parameters

_OF_RUN = {each.name: each.spec for each in parameters(Request)}


def file_name(name: str) -> str:
    """A sample's or mark's name as one harmless part of a path."""
    return re.sub(r"[/\\]|^[.-]", "_", name)


class Refusal(NamedTuple):
    method: str
    sample: str
    sentence: str


class PlanBuilder:
    def __init__(self, inputs: CheckedInputs):
        self.inputs, self.request, self.samples = inputs, inputs.request, list(inputs.samples)
        self.round = 0
        self.options = flattened(self.request)
        self.plan = Plan(doubts=list(inputs.doubts))
        self.plan.origins[SIZES] = [self.request.genome or "the files' headers"]
        self.refusals: list[Refusal] = []
        self.failed: dict[str, dict[str, str]] = defaultdict(dict)  # by sample and mark, why
        self.store = Store()
        self.store.add(Kind.SIZES, row_of(SIZES))
        for row in self.request.rows:
            if kind := inputs.about(row).kind:
                self.store.add(Kind(kind), row)
                self.plan.files.append(
                    {"file": row.file, "sample": row.sample, "mark": row.mark, "kind": kind}
                )
        for name, spec in _OF_RUN.items():
            if isinstance(spec, Input) and spec.kind and (given := self.options[name]):
                for file in given if isinstance(given, list) else [given]:
                    self.store.add(spec.kind, row_of(file))
        for row in self.request.evidence or []:
            self.store.add(Kind.EVIDENCE, row)
        for sample, problems in inputs.by_sample.items():
            self.lose(sample, *problems)

    def add(
        self,
        step: str,
        sample: str = "",
        mark: str = "",
        /,
        *,
        label: str = "",
        making: tuple[str, ...] = (),
        **chosen: Any,
    ) -> dict[str, Product]:
        """Append a task, store what it makes, and give that by name.

        What is not `chosen` comes from the store by its kind, or from the run's option of the
        same declaration. It makes every output, or those that `making` names. A `label` tells
        apart the files of tasks that are otherwise alike.
        """
        arguments, from_run, outputs = dict(chosen), [], {}
        files: dict[str, Product] = {}
        declared = steps.load(step).parameters
        for each in (each for each in declared if each.name not in chosen):
            spec = each.spec
            if isinstance(spec, Input) and spec.kind:
                arguments[each.name] = self._stored(each, spec.kind, sample, mark)
            elif isinstance(spec, Option) and _OF_RUN.get(each.name) == spec:
                arguments[each.name] = self.options[each.name]
                from_run.append(each.name)
            elif isinstance(spec, Output) and (not making or each.name in making):
                product = outputs[each.name] = _product(spec, sample, mark, label)
                files |= {k: Product(v) for k, v in spec.files(each.name, product.name).items()}
                if spec.kind:
                    self.store.add(spec.kind, row_of(product, sample, mark))
        given = {name: value for name, value in arguments.items() if value not in (None, [])}
        task = Task(
            step, given, outputs, sample, label or mark, files, ROUND_OF[step], tuple(from_run)
        )
        self.plan.tasks.append(task)
        for product in files.values():
            if mark:  # such a step's first input is the mark's data
                origins = self.plan.origins
                first = next(
                    given[p.name] for p in declared if p.name in given and isinstance(p.spec, Input)
                )
                data = first if isinstance(first, list) else [first]
                origins[product] = [o for file in data for o in origins.get(file, [file])]
            elif product.internal:
                self.plan.origins[product] = [f"what {task.title} made"]
        return files

    def _stored(self, parameter: Parameter, kind: Kind, sample: str, mark: str) -> Any:
        if not parameter.repeats:
            return self.store.one(kind, sample, mark)
        rows = self.store.find(kind, sample, mark)
        return rows if isinstance(parameter.spec, Rows) else [row.file for row in rows]

    def lose(self, sample: str, *reasons: str) -> None:
        """Leave a sample out of every task from here on."""
        known = self.plan.lost.setdefault(sample, [])
        known += [reason for reason in dict.fromkeys(reasons) if reason not in known]
        self.store.drop(sample)
        self.samples = [name for name in self.samples if name != sample]
        if named := self.options["reference"]:
            self.options["reference"] = [name for name in named if name != sample]
            if not self.options["reference"]:
                self.inputs.problems.append("no sample that --reference names can be used.")

    def _leave_out(self, sample: str, mark: str, why: str) -> None:
        """The prepared sample leaves out its peaks and track, and this leaves out its reads."""
        self.failed[sample][mark] = why
        self.store.remove(Kind.FRAGMENTS, self.store.find(Kind.FRAGMENTS, sample, mark))

    def end_round(self, failures: Failures) -> None:
        """Take out the tasks that failed and those that waited for them, with their samples."""
        causes: dict[File, str] = {}
        for task in [task for task in self.plan.tasks if task.round == self.round]:
            notes = failures.get(task.notes.name, {})
            for sample, reasons in notes.get("facts", {}).get("refused", {}).items():
                self.lose(sample, *reasons)
            for mark, why in notes.get("facts", {}).get("failed", {}).items():
                self._leave_out(task.sample, mark, why)
            if cause := notes.get("error") or next(filter(None, map(causes.get, task.inputs)), ""):
                causes |= dict.fromkeys(task.products, cause)
                self.plan.tasks.remove(task)
                if task.sample:
                    self.lose(task.sample, cause)
                else:
                    self.inputs.problems.append(cause)
        self.round += 1

    def skip(self, rows: list[Row], reason: str) -> None:
        self.plan.skipped += [
            f"{each.file} ({each.sample} {each.mark}): {reason}." for each in rows
        ]

    def sound(self, kind: Kind, sample: str) -> list[Row]:
        """Without empty files and failed experiments."""
        return [
            row
            for row in self.store.find(kind, sample)
            if row.mark not in self.failed[sample]
            and not (kind == Kind.PEAKS and row.file in self.inputs.empty)
        ]

    def having(self, *kinds: Kind) -> list[str]:
        """The samples with a file of any of these kinds, in the sheet's order."""
        owners = set().union(*map(self.store.samples_with, kinds))
        return [sample for sample in self.samples if sample in owners]

    def refuse(self, method: str, sample: str, reason: str, *, is_fault: bool = True) -> None:
        """Skip a method. A fault becomes an error if, in the end, no sample has any calls."""
        sentence = f"{method} for {sample}: {reason.rstrip('.')}."
        self.plan.skipped.append(sentence)
        if is_fault:
            self.refusals.append(Refusal(method, sample, sentence))

    def genome_for(self, *files: GivenFile) -> File:
        """The FASTA if one of these files needs it, and otherwise the much smaller sizes."""
        needed = any(self.inputs.inspections[given].needs_fasta for given in files)
        return self.request.genome if needed and self.request.genome else SIZES

    def training_sample(self, candidates: list[str], flag: str, data: str) -> str:
        chosen = self.request.training_sample
        if not self.request.annotation:
            raise InputError(f"{flag} needs --annotation, to find the promoters.")
        if not chosen and len(candidates) > 1:
            listed = ", ".join(candidates[:10])
            raise InputError(f"{flag} needs --training-sample: which of {listed} is it from?")
        if not candidates or (chosen and chosen not in candidates):
            raise InputError(f"{flag} needs a training sample with {data}.")
        return chosen or candidates[0]


def _product(output: Output, *about: str) -> Product:
    sample, mark, label = map(file_name, about)
    name = ".".join(filter(None, (sample, mark, label, output.suffix.rstrip("/"))))
    folders = (INTERNAL, "made", sample) if output.folder == INTERNAL else (sample, output.folder)
    return Product("/".join(filter(None, (*folders, name))))
