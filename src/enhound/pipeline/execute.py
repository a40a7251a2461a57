"""Carry out a plan in this process, one step after the other."""

import hashlib
import json
import logging
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from enhound import __version__, steps
from enhound.base import aliases
from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.formats.text.output import write_text
from enhound.pipeline.planner import announce
from enhound.pipeline.tasks import (
    OUTLINE,
    SIZES,
    File,
    Plan,
    Product,
    Setbacks,
    Task,
    is_setback,
    shown,
    with_files,
)
from enhound.pipeline.workspace import Workspace
from enhound.steps.shared.declaration import ROUNDS

log = logging.getLogger(__name__)


def execute(planner: Callable[[Setbacks], Plan], outdir: Path, threads: int) -> None:
    """Redo the tasks whose inputs, options or version changed, then publish all the results."""
    plan = planner({})
    announce(plan)
    _protect(plan, outdir)
    with Workspace.locked(outdir) as workspace:
        execution = _Execution(workspace, plan.sources, threads)
        write_text(plan.sizes, workspace.new(SIZES))
        for round in range(ROUNDS):
            if round == ROUNDS - 1:
                write_text(plan.outline_text(execution.checksums, shown), workspace.new(OUTLINE))
            if execution.go_through(plan, round):
                plan = planner(execution.setbacks)
                for warning in plan.warnings:
                    log.warning("%s", warning)
        execution.require_unchanged(plan.sources)
        made = [product for task in plan.tasks for product in task.products]
        workspace.publish([SIZES, OUTLINE, *made], plan.sources)


def _protect(plan: Plan, outdir: Path) -> None:
    targets = {(outdir / each.name).resolve() for task in plan.tasks for each in task.products}
    for source in plan.sources:
        if targets & {source.resolve(), *source.resolve().parents}:
            raise InputError("the run would replace this input. Choose another --outdir.", source)


class _Execution:
    def __init__(self, workspace: Workspace, sources: list[Path], threads: int):
        self.workspace, self.threads = workspace, threads
        sums = ordered_map(workspace.checksum, sources, threads)
        self.checksums = dict(zip(sources, sums, strict=True))
        self.setbacks: dict[str, Any] = {}

    def go_through(self, plan: Plan, round: int) -> bool:
        """Do a round's tasks, but for those that a failed one feeds. Tells if any had a setback."""
        before, never_made = len(self.setbacks), set[File]()
        for number, task in enumerate(plan.tasks, 1):
            if task.round != round:
                continue
            notes = None
            if never_made.isdisjoint(task.inputs):
                notes = self._attempt(task, plan, f"[{number}/{len(plan.tasks)}] {task.title}")
            if notes is None or "error" in notes:
                never_made.update(task.products)
            if notes and is_setback(notes):
                self.setbacks[task.notes.name] = notes
        return len(self.setbacks) > before

    def require_unchanged(self, files: list[Path]) -> None:
        for file in files:
            now = self.workspace.checksum(file)
            if now != self.checksums.setdefault(file, now):
                raise InputError("it changed during the run. Run again once it is final.", file)

    def _attempt(self, task: Task, plan: Plan, progress: str) -> dict[str, Any]:
        """Gives its notes. Bad data in a sample's task is noted; any other failure raises."""
        workspace, sources = self.workspace, [f for f in task.inputs if isinstance(f, Path)]
        self.require_unchanged(sources)
        fingerprint = self._fingerprint(task)
        if workspace.is_done(fingerprint, task.products):
            log.info("%s: up to date", progress)
            return dict(json.loads(workspace.find(task.notes).read_bytes()))
        log.info("%s", progress)
        started = time.monotonic()
        values = with_files(task.arguments, self.workspace.find)
        values |= {name: workspace.new(product) for name, product in task.outputs.items()}
        values |= {"threads": self.threads, "notes": workspace.new(task.notes)}
        ours = (file for file in task.inputs if isinstance(file, Product))
        names = {
            str(self.workspace.find(f)): aliases.renamed(plan.name_of(f, _as_typed)) for f in ours
        }
        with aliases.using(names):
            try:
                steps.load(task.step).perform(values)
            except InputError as error:
                self.require_unchanged(sources)
                if not task.sample:
                    raise InputError(aliases.renamed(str(error))) from error
                return {"error": aliases.renamed(str(error))}
        self.require_unchanged(sources)
        workspace.mark_done(fingerprint, task.products)
        if (seconds := time.monotonic() - started) > 5:
            log.info("%s took %.0f s", task.title, seconds)
        return dict(json.loads(values["notes"].read_bytes()))

    def _fingerprint(self, task: Task) -> str:
        arguments = with_files(
            task.arguments, lambda f: self.workspace.checksum(self.workspace.find(f))
        )
        identity = (__version__, task.step, arguments, task.outputs)
        return hashlib.sha256(repr(identity).encode()).hexdigest()


def _as_typed(file: File) -> str:
    return file.name if isinstance(file, Product) else str(file)
