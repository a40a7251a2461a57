"""Planning each sample's answer, the cohort's consensus, run.json and the report."""

from typing import Any

from enhound import __version__
from enhound.base.aliases import renamed
from enhound.base.options import flattened
from enhound.pipeline.draft import Draft, intermediate, result, row
from enhound.pipeline.inspection import Subject
from enhound.pipeline.tasks import OUTLINE, RECORD, SIZES, File, Product


def plan_answer(draft: Draft) -> None:
    called = [sample for sample in draft.cohort.samples if draft.methods[sample]]
    for sample in called:
        _plan_sample(draft, sample)
    cohort_files = {"dmrs": draft.dmrs} if draft.dmrs else {}
    if len(called) > 1:
        table = cohort_files["consensus"] = Product("consensus.tsv")
        draft.add(
            "consensus",
            {"output": table, "bed": Product("consensus.bed")},
            enhancers=[draft.files[sample]["enhancers_bed"] for sample in called],
            sample=called,
            genome=SIZES,
        )
    draft.plan.outline = _outline(draft, cohort_files)
    step_notes = [task.notes for task in draft.plan.tasks]
    draft.add("record-run", {"output": RECORD}, outline=OUTLINE, step_notes=step_notes)
    _plan_report(draft)


def _plan_sample(draft: Draft, sample: str) -> None:
    request, files = draft.request, draft.files[sample]
    table = intermediate(sample, "combined.tsv")
    bed, proximal = result(sample, "enhancers.bed"), result(sample, "promoter_proximal.bed")
    shared = {"annotation": request.annotation, "sample": sample}
    draft.add(
        "combine",
        {"output": bed, "table": table, "promoter_proximal": proximal},
        (sample,),
        reptile=files.get("reptile"),
        gep=files.get("gep"),
        sheet=draft.peaks(sample),
        genome=SIZES,
        dmrs=draft.dmrs,
        blacklist=request.blacklist,
        gep_model=draft.gep_model if "gep" in files else None,
        **shared,
        **flattened(draft.constants.combining),
    )
    evidence = [each for each in request.evidence or [] if each.sample in ("", sample)]
    annotated = result(sample, "enhancers.tsv")
    draft.add(
        "activity-score",
        {"output": annotated},
        (sample,),
        regions=table,
        evidence=evidence,
        peaks=draft.peaks(sample),
        genome=draft.genome_for(*(Subject("evidence", each.file, each.mark) for each in evidence)),
        **shared,
        **flattened(draft.constants.activity),
    )
    files |= {f"{each.mark} peaks": each.file for each in reversed(draft.peaks(sample))}
    files |= {"enhancers": annotated, "enhancers_bed": bed, "promoter_proximal": proximal}


def _plan_report(draft: Draft) -> None:
    outputs = {"output": "report.html", "igv": "igv_session.xml", "multiqc": "multiqc"}
    outputs |= {"figures": "figures"} if draft.request.figures else {}
    files = draft.files
    draft.add(
        "report",
        {name: Product(file) for name, file in outputs.items()},
        run=RECORD,
        sheet=[row(name, what, file) for name in files for what, file in files[name].items()],
    )


def _outline(draft: Draft, cohort_files: dict[str, File]) -> dict[str, Any]:
    request, cohort = draft.request, draft.cohort
    owners = {each.file: each for each in [*request.sheet, *(request.evidence or [])]}
    owners |= {
        each.control: row(each.sample, "control", each.control)
        for each in request.sheet
        if each.control
    }
    kinds = {subject.file: facts.kind for subject, facts in cohort.facts.items()}
    inputs = [
        {
            "file": file,
            "sample": owners[file].sample if file in owners else "",
            "mark": owners[file].mark if file in owners else "",
            "kind": kinds.get(file, "model"),
        }
        for file in draft.plan.sources
    ]
    options = {name.replace("_", "-"): value for name, value in flattened(request).items()}
    return {
        "version": __version__,
        "options": {flag: options[flag] for flag in options if flag not in ("sheet", "evidence")},
        "genome": cohort.genome.sizes,
        "inputs": inputs,
        "skipped": list(map(renamed, draft.plan.skipped)),
        "samples": {
            sample: {"methods": draft.methods[sample], "files": draft.files[sample]}
            for sample in cohort.samples
        },
        "cohort": cohort_files | ({"fasta": request.genome} if cohort.has_fasta else {}),
        "steps": [
            {"step": task.step, "sample": task.sample, "mark": task.mark}
            for task in draft.plan.tasks
        ],
    }
