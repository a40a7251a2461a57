"""Planning GEP: which samples it runs for, with which model."""

from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.gep.choice import choose_model
from enhound.gep.feature_names import gep_mark, marks_of, named_as_in
from enhound.models.model import Candidates
from enhound.pipeline.builder import PlanBuilder


def plan_gep(builder: PlanBuilder, models: Candidates) -> None:
    request, samples = builder.request, builder.having(Kind.PEAKS)
    trained_on = _plan_training(builder, samples) if request.known_enhancers else []
    for sample in samples:
        marks = marks_with_peaks(builder, sample)
        try:
            if not request.annotation:
                raise InputError("it needs --annotation, to tell promoters from enhancers")
            if missing := set(trained_on) - set(marks):
                raise InputError(f"the trained model needs peaks of {', '.join(sorted(missing))}")
            model = None if trained_on else choose_model(marks, models)
        except InputError as error:
            builder.refuse("GEP", sample, str(error))
            continue
        name = model.name if model else "trained here"
        read = marks_of(model.feature_names) if model else list(map(gep_mark, trained_on))
        used = ", ".join(named_as_in(marks, read))
        builder.plan.decisions.append(f"{sample}: GEP on {used}, with the model {name}")
        # A mark may turn out to have failed once its peaks are read, and another model must do.
        builder.add("gep-predict", sample, making=("calls",), skip_if_no_model=True)
        if request.regions:
            builder.add(
                "gep-predict",
                sample,
                label="regions",
                making=("output",),
                regions=request.regions,
                skip_if_no_model=True,
            )


def marks_with_peaks(builder: PlanBuilder, sample: str) -> list[str]:
    return list(dict.fromkeys(row.mark for row in builder.sound(Kind.PEAKS, sample)))


def _plan_training(builder: PlanBuilder, candidates: list[str]) -> list[str]:
    sample = builder.training_sample(candidates, "--known-enhancers", "peaks")
    made = builder.add(
        "gep-training-set",
        making=("output",),
        sheet=builder.store.find(Kind.SAMPLE, sample),
        positives=builder.request.known_enhancers,
    )
    builder.add("gep-train", making=("output",), tables=[made["output"]])
    builder.plan.decisions.append(f"GEP is trained on the peaks of {sample}")
    return marks_with_peaks(builder, sample)
