"""Planning the checks for mix-ups. Those that need only the files' heads are made at once."""

import os
from collections import defaultdict
from dataclasses import asdict

from enhound.base.aliases import renamed
from enhound.base.marks import METH
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.store import row_of
from enhound.pipeline.tasks import SIZES
from enhound.quality.checks import check_heads
from enhound.quality.profile import Source
from enhound.quality.verdicts import triage

_READS = {"chip-fold-change": "chip", "call-peaks": "reads"}  # the argument that names them


def check_files_heads(builder: PlanBuilder) -> None:
    def source(row: Row) -> Source:
        kind = "methylation" if row.mark == METH else builder.inputs.about(row).kind
        names = (renamed(str(file or "")) for file in (row.file, row.control))
        return Source(row.sample, row.mark, kind, *names)  # type: ignore[arg-type]

    rows = {source(row): row for row in builder.request.rows if row.sample in builder.samples}
    results = check_heads(
        {each: os.path.normpath(row.file) for each, row in rows.items()},
        {each: builder.inputs.about(row).value_range for each, row in rows.items()},
    )
    refused, warnings = triage(results, builder.options["override_check"] or ())
    builder.plan.checks = list(map(asdict, results))
    builder.plan.doubts += warnings
    for sample, reasons in refused.items():
        builder.lose(sample, *reasons)


def plan_profiles(builder: PlanBuilder) -> None:
    """Of whatever the sample's tracks and calls are made from."""
    store = builder.store
    counted = [task for task in builder.plan.tasks if task.step in _READS]
    converted = defaultdict(list)
    for task in (task for task in builder.plan.tasks if task.step == "convert-track"):
        converted[task.sample].append(task.mark)
    for sample in builder.samples:
        own = {task.mark: task for task in counted if task.sample == sample}.values()
        reads = [row_of(f, sample, t.mark) for t in own for f in t.arguments[_READS[t.step]]]
        controls = [row_of(f, sample, t.mark) for t in own for f in t.arguments.get("control", [])]
        from_reads = {row.mark for row in store.find("track", sample) if row.mark != METH}
        tracks = [row for row in store.find("signal", sample) if row.mark not in from_reads]
        peaks = [row for row in store.find("peaks", sample) if row.file not in builder.inputs.empty]
        if rows := tracks + reads + [row for row in peaks if isinstance(row.file, os.PathLike)]:
            builder.add(
                "profile-sample",
                sample,
                sheet=rows,
                controls=controls,
                converted=converted[sample],
                genome=SIZES,
            )


def plan_checks(builder: PlanBuilder) -> None:
    if builder.having("profiles"):
        builder.add("check-samples")
