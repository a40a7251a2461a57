"""Which model suits the marks at hand. Planning calls this, so it reads no peaks."""

from collections.abc import Collection, Iterable, Sequence

from enhound.base.errors import InputError
from enhound.base.marks import ACETYLATION, ACTIVITY_MARK, Role, main_mark
from enhound.gep.feature_names import OPEN, gep_mark, marks_of, unit_of
from enhound.models.model import Candidates, Description, Model

BOUNDARY_MARKS = (OPEN, main_mark(Role.PRIMING), ACTIVITY_MARK)
# A model's classifiers: one tells enhancers from the rest, and one may rank them.
ENHANCER, RANKING = "enhancer", "ranking"


def choose_model(marks: Iterable[str], models: Candidates) -> Model:
    """The given model, or else the best bundled one for peaks of these marks.

    Raises InputError, naming what is missing, if it cannot call enhancers from them.
    """
    at_hand = {gep_mark(mark) for mark in marks}
    chosen = scoring_model(at_hand, models)
    require_one_of(ACETYLATION, at_hand, "preselect windows")
    require_one_of(BOUNDARY_MARKS, at_hand, "shrink windows")
    return chosen


def scoring_model(marks: Collection[str], models: Candidates) -> Model:
    """As `choose_model`, for scoring given regions, which needs only the model's own marks."""
    if (chosen := models.given) is None:
        fitting = fitting_models(marks, models)
        if not fitting:
            raise InputError(
                f"no bundled GEP model fits peaks of {_listed(sorted(marks))}. The smallest need "
                "H3K27ac and one of H3K4me1, DNase or ATAC. Add the peaks that are missing, or "
                "train a model on your marks with gep-train."
            )
        chosen = models.load(fitting[0].name)
    _check_layout(chosen)
    missing = [mark for mark in marks_of(chosen.feature_names) if mark not in marks]
    if missing:
        raise InputError(
            f"the model {chosen.name} needs peaks of {_listed(missing)}, but the sample has "
            f"{_listed(sorted(marks))}. Add them, or name no model to have one chosen."
        )
    return chosen


def fitting_models(marks: Collection[str], models: Candidates) -> list[Description]:
    """The default models that these marks allow, best first."""

    def merit(model: Description) -> tuple[bool, bool, int]:
        needed = marks_of(model.feature_names)
        return OPEN in needed, main_mark(Role.COACTIVATOR) in needed, len(needed)

    fitting = [m for m in models.defaults if set(marks_of(m.feature_names)) <= set(marks)]
    return sorted(fitting, key=merit, reverse=True)


def require_one_of(needed: Sequence[str], marks: Collection[str], purpose: str) -> None:
    if not any(mark in marks for mark in needed):
        raise InputError(
            f"GEP needs peaks of {' or '.join(needed)} to {purpose}, but the sample has "
            f"{_listed(sorted(marks))}. Add them to the samplesheet."
        )


def _listed(marks: Sequence[str]) -> str:
    return ", ".join("DNase or ATAC" if mark == OPEN else mark for mark in marks) or "no mark"


def _check_layout(model: Model) -> None:
    source = f"the model {model.name}"
    for feature in model.features:
        if feature.unit != unit_of(feature.name):
            raise InputError(
                f"{feature.name} is in {feature.unit}, where GEP has {unit_of(feature.name)}. "
                "Train the model again with gep-train.",
                source,
            )
    inputs = model.settings.get("inputs")
    sound = (
        isinstance(inputs, dict)
        and ENHANCER in model.classifiers
        and all(
            isinstance(inputs.get(role), list)
            and len(inputs[role]) == classifier.feature_count
            and all(name in model.feature_names for name in inputs[role])
            for role, classifier in model.classifiers.items()
        )
    )
    if not sound:
        raise InputError(
            "its classifiers do not match its features. Train it again with gep-train.", source
        )
