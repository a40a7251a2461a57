"""Planning the track hub."""

from dataclasses import replace

from enhound.base.kinds import Kind
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.store import row_of
from enhound.pipeline.tasks import SIZES
from enhound.steps.hub import TABLES


def plan_hub(builder: PlanBuilder) -> None:
    store, request = builder.store, builder.request
    if not request.hub:
        return
    signal = []
    for sample in builder.samples:
        # A browser's track is shown in place of the one that the models read.
        tracks = store.by_mark(Kind.BIGWIG, sample) | store.by_mark(Kind.BROWSER_TRACK, sample)
        signal += [
            replace(row_of(row.file, sample, mark), replicate=row.replicate)
            for mark, rows in tracks.items()
            for row in rows
        ]
    tables = [row_of(row.file, row.sample, kind) for kind in TABLES for row in store.find(kind)]
    changes = store.find(Kind.CHANGES)
    is_at_ucsc = request.constants.track_hub.name_at_ucsc(builder.inputs.genome)
    builder.add(
        "hub",
        genome=request.genome if builder.inputs.has_fasta and not is_at_ucsc else SIZES,
        results=tables,
        sheet=signal,
        changes=[row.file for row in changes],
        changes_name=[row.mark for row in changes],
    )
