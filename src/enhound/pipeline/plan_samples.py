"""Planning the one reading of the genes, and of each sample's peaks, tracks and evidence."""

from dataclasses import replace

from enhound.base.kinds import Kind
from enhound.formats.sheets.identify import LOG_RATIO
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.stored.signal import room_for
from enhound.models.model import Description
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.inspection import GivenFile
from enhound.pipeline.plan_tracks import unit_of
from enhound.pipeline.store import row_of
from enhound.pipeline.tasks import Product
from enhound.reptile.choice import reads_coverage
from enhound.tracks.units import Unit


def plan_genes(builder: PlanBuilder) -> None:
    if annotation := builder.request.annotation:
        made = builder.add("prepare-genes", annotation=annotation)
        builder.plan.origins[made["output"]] = [annotation]


def plan_samples(builder: PlanBuilder, model: Description | None) -> None:
    """Peaks, tracks and evidence get a file each, so that a task is sent only what it reads."""
    store = builder.store
    if common := _sites(builder, ""):
        made = builder.add("prepare-sample", label="common", making=("output",), evidence=common)
        store.remove(Kind.SAMPLE, store.find(Kind.SAMPLE))  # it holds only the evidence
        store.add(Kind.SAMPLE_EVIDENCE, row_of(made["output"]))
    for sample in builder.samples:
        tracks = [_with_format(builder, row) for row in store.find(Kind.BIGWIG, sample)]
        rows = [replace(row, control=None) for row in [*store.find(Kind.PEAKS, sample), *tracks]]
        if not rows:
            continue
        evidence = _sites(builder, sample)
        parts = {"output": True, "signal": tracks, "sites": evidence, "ranked_peaks": True}
        made = builder.add(
            "prepare-sample",
            sample,
            making=tuple(name for name, is_wanted in parts.items() if is_wanted),
            sheet=[row for row in rows if not isinstance(row.file, Product)],
            derived=[row for row in rows if isinstance(row.file, Product)],
            evidence=evidence,
            keep_coverage=reads_coverage(model) or None,
        )
        if tracks:
            builder.plan.room[made["signal"]] = _room(builder, sample)


def evidence_for(builder: PlanBuilder, sample: str = "") -> list[Row]:
    """The prepared evidence, and the motif matrices, which are read as they are."""
    matrices = [
        row for row in builder.store.find(Kind.EVIDENCE, sample) if _are_matrices(builder, row)
    ]
    return [*builder.store.find(Kind.SAMPLE_EVIDENCE, sample), *matrices]


def _sites(builder: PlanBuilder, sample: str) -> list[Row]:
    own = (row for row in builder.store.find(Kind.EVIDENCE, sample) if row.sample == sample)
    return [row for row in own if not _are_matrices(builder, row)]


def _are_matrices(builder: PlanBuilder, row: Row) -> bool:
    return bool(builder.inputs.inspections[GivenFile("evidence", row.file, row.mark)].needs_fasta)


def _with_format(builder: PlanBuilder, row: Row) -> Row:
    """A track's unit is told once, when the run is planned."""
    return replace(row, format=LOG_RATIO if unit_of(builder, row) == Unit.FOLD_CHANGE else "bigwig")


def _room(builder: PlanBuilder, sample: str) -> int:
    whole = room_for(sum(builder.inputs.genome.sizes.values()))
    return sum(
        whole if isinstance(row.file, Product) else builder.inputs.about(row).room
        for row in builder.store.find(Kind.BIGWIG, sample)
    )
