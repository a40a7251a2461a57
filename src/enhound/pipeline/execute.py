"""Carry out a plan in this process, one step after the other."""

import hashlib
import logging
import time
from pathlib import Path

from enhound import __version__, steps
from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.formats.text.output import write_text
from enhound.pipeline.tasks import File, Plan, Product, Task, shown, with_files
from enhound.pipeline.workspace import Workspace

log = logging.getLogger(__name__)


def execute(plan: Plan, outdir: Path, threads: int) -> None:
    """Redo the tasks whose inputs, options or version changed, then publish all the results."""
    made = [product for task in plan.tasks for product in task.products]
    _protect(plan.sources, made, outdir)
    with Workspace.locked(outdir) as workspace:
        sums = ordered_map(workspace.checksum, plan.sources, threads)
        texts = plan.texts(dict(zip(plan.sources, sums, strict=True)), shown)
        for product, text in texts.items():
            write_text(text, workspace.new(product))
        for number, task in enumerate(plan.tasks, 1):
            progress = f"[{number}/{len(plan.tasks)}] {task.title}"
            fingerprint = _fingerprint(task, workspace)
            if workspace.is_done(fingerprint, task.products):
                log.info("%s: up to date", progress)
                continue
            log.info("%s", progress)
            started = time.monotonic()
            _perform(task, workspace, threads)
            workspace.mark_done(fingerprint, task.products)
            if (seconds := time.monotonic() - started) > 5:
                log.info("That took %.0f s", seconds)
        workspace.publish([*texts, *made], plan.sources)


def _protect(sources: list[Path], products: list[Product], outdir: Path) -> None:
    targets = {(outdir / product.name).resolve() for product in products}
    for source in sources:
        if targets & {source.resolve(), *source.resolve().parents}:
            raise InputError("the run would replace this input. Choose another --outdir.", source)


def _located(file: File, workspace: Workspace) -> Path:
    return workspace.find(file) if isinstance(file, Product) else file


def _fingerprint(task: Task, workspace: Workspace) -> str:
    arguments = with_files(task.arguments, lambda f: workspace.checksum(_located(f, workspace)))
    identity = (__version__, task.step, arguments, task.outputs)
    return hashlib.sha256(repr(identity).encode()).hexdigest()


def _perform(task: Task, workspace: Workspace, threads: int) -> None:
    values = with_files(task.arguments, lambda file: _located(file, workspace))
    values |= {name: workspace.new(product) for name, product in task.outputs.items()}
    steps.load(task.step).perform(values | {"threads": threads, "notes": workspace.new(task.notes)})
