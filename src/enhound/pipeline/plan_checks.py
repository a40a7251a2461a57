"""Planning the checks for mix-ups. Those that need only the files' heads are made at once."""

import os
from dataclasses import asdict

from enhound.base.aliases import renamed
from enhound.base.kinds import Kind
from enhound.base.marks import METH
from enhound.formats.sheets.libraries import files_of
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.store import row_of
from enhound.pipeline.tasks import Product
from enhound.quality.checks import check_heads
from enhound.quality.profile import Source
from enhound.quality.verdicts import triage
from enhound.tracks.units import LOG_RATIOS


def check_files_heads(builder: PlanBuilder) -> None:
    def source(row: Row) -> Source:
        kind = "methylation" if row.mark == METH else builder.inputs.about(row).kind
        file, control = (renamed(str(each or "")) for each in (row.file, row.control))
        is_log_ratio = builder.inputs.about(row).unit in LOG_RATIOS
        return Source(row.sample, row.mark, kind, file, control, is_log_ratio)  # type: ignore[arg-type]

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
    for sample in builder.having(Kind.SAMPLE):
        made = store.find(Kind.BROWSER_TRACK, sample) + store.find(Kind.PEAKS, sample)
        reads = [
            row_of(file, sample, mark)
            for mark in dict.fromkeys(row.mark for row in made if isinstance(row.file, Product))
            for kind in (Kind.READ_COUNTS, Kind.FRAGMENTS)
            for file in files_of(store.find(kind, sample, mark))
        ]
        prepared = store.find(Kind.SAMPLE, sample) + store.find(Kind.SAMPLE_SIGNAL, sample)
        controls = store.find(Kind.CONTROL, sample)
        builder.add("profile-sample", sample, sheet=prepared + reads, controls=controls)


def plan_checks(builder: PlanBuilder) -> None:
    if builder.having(Kind.PROFILES):
        builder.add("check-samples")
