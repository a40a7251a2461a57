"""Which model fits the marks at hand. Reads model headers only, so that planning stays quick."""

from collections.abc import Collection, Mapping
from pathlib import Path

from enhound.base.errors import InputError
from enhound.base.marks import ACTIVITY_MARK
from enhound.models.model import Candidates, Description
from enhound.tracks.units import Unit, require_readable, usual_unit

DEVIATION = "_dev"
ENOUGH_REFERENCES = 3


def marks_of(model: Description) -> list[str]:
    return [name for name in model.feature_names if not name.endswith(DEVIATION)]


def compared_marks(model: Description) -> list[str]:
    """The marks whose deviation from the references the model reads."""
    names = model.feature_names
    return [name.removesuffix(DEVIATION) for name in names if name.endswith(DEVIATION)]


def choose_model(references: Mapping[str, int], models: Candidates) -> Description:
    """The given model if it fits, or else the best default one.

    `references` maps each of the sample's marks to the number of reference samples that have it.
    """
    if model := models.given:
        if missing := _missing_features(model, references, least=1):
            hint = " (a _dev feature needs that mark in another sample too)"
            raise InputError(
                f"model {model.name} needs {', '.join(missing)}, which the sample lacks"
                f"{hint if missing[-1].endswith(DEVIATION) else ''}: add the tracks, "
                "or leave out --model to get a bundled model that fits."
            )
        return model
    fitting = [
        default
        for default in models.defaults
        if not _missing_features(default, references, least=ENOUGH_REFERENCES)
    ]
    if not fitting:
        raise InputError(
            f"no bundled model fits the usable marks ({', '.join(references) or 'none'}): "
            f"add {ACTIVITY_MARK} (or all of Meth, H3K4me1 and H3K4me3), "
            "or train a model with reptile-train."
        )
    return max(fitting, key=_merit)


def stand_in(model: Description, absent: Collection[str], models: Candidates) -> Description | None:
    """The best default model that reads only the model's features, less the absent ones."""
    left = {feature for feature in model.features if feature.name not in absent}
    fitting = (default for default in models.defaults if left.issuperset(default.features))
    return max(fitting, key=_merit, default=None)


def useful_marks(marks: Collection[str], models: Candidates) -> list[str]:
    """Those of the marks that are worth reading: the model's, or any fitting default model's."""
    defaults = [m for m in models.defaults if set(marks_of(m)) <= set(marks)]
    fitting = [models.given] if models.given else defaults
    return sorted({mark for each in fitting for mark in marks_of(each) if mark in marks})


def _missing_features(model: Description, references: Mapping[str, int], least: int) -> list[str]:
    return [mark for mark in marks_of(model) if mark not in references] + [
        mark + DEVIATION for mark in compared_marks(model) if references.get(mark, 0) < least
    ]


def _merit(model: Description) -> tuple[bool, int, int]:
    marks = marks_of(model)
    return ACTIVITY_MARK in marks, len(marks), len(model.features)


def reads_coverage(model: Description | None) -> bool:
    """Such a model needs linear tracks as they are; for any other they are converted."""
    return model is not None and any(feature.unit == Unit.COVERAGE for feature in model.features)


def require_unit(
    mark: str, unit: str, source: Path | str, model: Description | None = None
) -> None:
    """Refuse a track that the model, or else the default models, would misread."""
    require_readable(unit, mark, source)
    units = {f.name: f.unit for f in model.features} if model else {mark: usual_unit(mark)}
    expected = units.get(mark, unit)
    if unit == expected:
        return
    if unit == Unit.COVERAGE:
        found = "coverage or another linear signal (it is never negative, or is very large)"
        advice = "Give the reads instead, or a track made by enhound convert-track."
    else:
        found, advice = unit, "Give tracks like those it was trained on, or train a model on these."
    reader = f"model {model.name} needs" if model else "the bundled models need"
    raise InputError(f"{mark} holds {found}, but {reader} {expected}. {advice}", source)
