"""Planning run.json and the report, which list whatever the other steps make."""

from dataclasses import replace
from typing import Any

from enhound import __version__
from enhound.base.aliases import renamed
from enhound.base.kinds import Kind
from enhound.formats.results.run_record import CHANGES, PEAKS, PEAKS_ALONE, RNA, SCORES
from enhound.formats.sheets.identify import LOG_RATIO
from enhound.formats.sheets.samplesheet import DESIGN
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.store import Store, row_of
from enhound.pipeline.tasks import OUTLINE, SIZES, File, Product
from enhound.report.signal import FEW_SAMPLES

METHODS = {"REPTILE": Kind.REPTILE, "GEP": Kind.GEP}  # and the kind of their calls


def plan_record(builder: PlanBuilder) -> None:
    samples = {sample: _sample(builder.store, sample) for sample in builder.inputs.samples}
    for sample, reasons in builder.plan.lost.items():
        samples[sample]["left_out"] = list(map(renamed, reasons))
    builder.plan.outline = _outline(builder, samples)
    step_notes = [task.notes for task in builder.plan.tasks]
    builder.add("record-run", outline=OUTLINE, step_notes=step_notes)
    for sample in builder.having(Kind.ENHANCERS):
        _plan_report_part(builder, sample)
    changes, genes = builder.store.find(Kind.CHANGES), builder.store.find(Kind.GENES)
    builder.add(
        "report",
        vector_only=not builder.request.figures,
        genes=genes[-1].file if genes else None,  # any sample's lists them all
        rna=[row.file for row in builder.store.find(Kind.RNA)],
        rna_name=[row.mark for row in builder.store.find(Kind.RNA)],
        changes=[row.file for row in changes],
        changes_name=[row.mark for row in changes],
        counts=[row.file for row in builder.store.find(Kind.COUNTS)],
        counts_name=[row.mark for row in builder.store.find(Kind.COUNTS)],
    )
    made = (product for task in builder.plan.tasks for product in task.products)
    builder.plan.outline["results"] = [product.name for product in made if not product.internal]


def _plan_report_part(builder: PlanBuilder, sample: str) -> None:
    """It is the cohort's task and not the sample's: it is too late to leave the sample out."""
    store = builder.store
    # A browser's track is shown in place of the one that the models read.
    shown = [replace(row, format=LOG_RATIO) for row in store.find(Kind.BROWSER_TRACK, sample)]
    needs_signal = store.by_mark(Kind.BIGWIG, sample).keys() - {row.mark for row in shown}
    signal = store.find(Kind.SAMPLE_SIGNAL, sample) if needs_signal else []
    builder.add(
        "report-sample",
        label=sample,
        sample=sample,
        sheet=[*store.find(Kind.SAMPLE, sample), *signal, *shown],
        genome=SIZES,
        enhancers=store.one(Kind.ENHANCERS, sample),
        links=store.one(Kind.LINKS, sample),
        genes=store.one(Kind.GENES, sample),
        promoter_proximal=store.one(Kind.PROMOTER_PROXIMAL, sample),
        stitched=store.one(Kind.STITCHED, sample),
        main_mark_only=len(store.samples_with(Kind.ENHANCERS)) > FEW_SAMPLES,
        vector_only=not builder.request.figures,
    )


def _sample(store: Store, sample: str) -> dict[str, Any]:
    def firsts(kind: Kind, ending: str = "") -> dict[str, File]:
        return {mark + ending: rows[0].file for mark, rows in store.by_mark(kind, sample).items()}

    tracks, results = firsts(Kind.BIGWIG) | firsts(Kind.BROWSER_TRACK), _results(store, sample)
    methods = [method for method, kind in METHODS.items() if kind in results]
    return {
        "methods": methods or ([PEAKS_ALONE] if Kind.ENHANCERS in results else []),
        "files": tracks | results | firsts(Kind.PEAKS, PEAKS),
        "tracks": [*tracks, *results.keys() & {SCORES}],
    }


def _results(store: Store, sample: str) -> dict[str, File]:
    """The published files that are about a sample, or the cohort, and not about one mark."""
    return {
        kind: row.file
        for kind, row in store.belonging_to(sample)
        if isinstance(row.file, Product) and not (row.file.internal or row.mark)
    }


def _outline(builder: PlanBuilder, samples: dict[str, Any]) -> dict[str, Any]:
    request, inputs = builder.request, builder.inputs
    owners = {each.file: each for each in [*request.rows, *(request.evidence or [])]}
    owners |= {e.control: row_of(e.control, e.sample, "control") for e in request.rows if e.control}
    kinds = {given.file: found.kind for given, found in inputs.inspections.items()}
    read = dict.fromkeys([*builder.plan.sources, *filter(None, [request.variants])])
    sources = [(file, vars(owners.get(file) or row_of(file))) for file in read]
    changes = {row.mark + CHANGES: row.file for row in builder.store.find(Kind.CHANGES)}
    changes |= {row.mark + RNA: row.file for row in builder.store.find(Kind.RNA)}
    given = {"dmrs": request.dmrs, "fasta": inputs.has_fasta and request.genome}
    return {
        "version": __version__,
        "options": {
            name.replace("_", "-"): list(map(vars, value))
            if name == "rna_changes" and value
            else value
            for name, value in builder.options.items()
            if name not in ("sheet", "evidence")
        },
        "genome": inputs.genome.sizes,
        "inputs": [
            {"file": file, "sample": row["sample"], "mark": row["mark"]}
            | {name: row[name] for name in DESIGN if row[name]}
            | {"kind": kinds.get(file, "model")}
            for file, row in sources
        ],
        "unused": [file for file in owners if file not in read],
        "skipped": list(map(renamed, builder.plan.skipped)),
        "warnings": list(map(renamed, builder.plan.doubts)),
        "checks": builder.plan.checks,
        "samples": samples,
        "cohort": _results(builder.store, "")
        | changes
        | {key: file for key, file in given.items() if file},
        "steps": [
            {"step": task.step, "sample": task.sample, "mark": task.mark}
            | {"from_run": [name.replace("_", "-") for name in task.from_run]}
            for task in builder.plan.tasks
        ],
    }
