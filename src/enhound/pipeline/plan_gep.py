"""Planning GEP: which samples it runs for, with which model."""

from pathlib import Path

from enhound.base.errors import InputError
from enhound.base.options import flattened
from enhound.gep.choice import choose_model
from enhound.pipeline.draft import Draft, result
from enhound.pipeline.tasks import INTERNAL, SIZES, Product


def plan_gep(draft: Draft) -> None:
    request = draft.request
    samples = [sample for sample in draft.cohort.samples if draft.peaks(sample)]
    trained_on: set[str] = set()
    if request.known_enhancers:
        trained_on = _plan_training(draft, request.known_enhancers, samples)
    for sample in samples:
        marks = list(draft.cohort.rows(sample, "peaks"))
        try:
            if not request.annotation:
                raise InputError("it needs --annotation, to tell promoters from enhancers")
            if missing := trained_on - set(marks):
                raise InputError(f"the trained model needs peaks of {', '.join(sorted(missing))}")
            name = "trained here" if trained_on else choose_model(marks, request.gep_model).name
        except InputError as error:
            draft.refuse("GEP", sample, str(error))
            continue
        draft.plan.decisions.append(f"{sample}: GEP on {', '.join(marks)}, with the model {name}")
        arguments = {
            "sheet": draft.peaks(sample),
            "genome": SIZES,
            "annotation": request.annotation,
            "model": draft.gep_model,
            **flattened(draft.constants.gep_windows, draft.constants.gep_calling),
        }
        calls = draft.files[sample]["gep"] = result(sample, "gep.bed")
        draft.add(
            "gep-predict", {"calls": calls}, (sample,), blacklist=request.blacklist, **arguments
        )
        draft.methods[sample].append("GEP")
        if request.regions:
            outputs = {"output": result(sample, "regions.gep.tsv")}
            draft.add(
                "gep-predict", outputs, (sample, "regions"), regions=request.regions, **arguments
            )


def _plan_training(draft: Draft, enhancers: Path, candidates: list[str]) -> set[str]:
    request = draft.request
    sample = draft.training_sample(candidates, "--known-enhancers", "peaks")
    table, model = Product(f"{INTERNAL}/training/gep.tsv"), Product("models/gep.model")
    draft.add(
        "gep-training-set",
        {"output": table},
        sheet=draft.peaks(sample),
        positives=enhancers,
        genome=SIZES,
        annotation=request.annotation,
        seed=request.seed,
        **flattened(draft.constants.gep_windows, draft.constants.gep_shares),
    )
    draft.add("gep-train", {"output": model}, tables=[table], seed=request.seed)
    draft.gep_model = model
    draft.plan.decisions.append(f"GEP is trained on the peaks of {sample}")
    return set(draft.cohort.rows(sample, "peaks"))
