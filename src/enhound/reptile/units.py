"""What a track's numbers mean, judged from their range."""

from pathlib import Path

from enhound.base.errors import InputError
from enhound.base.marks import METH
from enhound.models.model import Description
from enhound.tracks.signal_kind import LARGEST_LOG_RATIO

LEVEL = "methylation level"
FOLD_CHANGE = "log2 fold change"
COVERAGE = "coverage"


def usual_unit(mark: str) -> str:
    return LEVEL if mark == METH else FOLD_CHANGE


def track_unit(mark: str, minimum: float, maximum: float, path: Path) -> tuple[str, int]:
    """The unit of a track with this range, and what to divide its values by."""
    if mark != METH:
        is_linear = (minimum >= 0 and maximum > 0) or maximum > LARGEST_LOG_RATIO
        return COVERAGE if is_linear else FOLD_CHANGE, 1
    if minimum < 0 or maximum > 100:
        raise InputError(
            f"{mark} runs from {minimum:g} to {maximum:g}, but a methylation level runs "
            "from 0 to 1 or from 0 to 100: give the methylation calls, "
            "or a track made by enhound wgbs-bin.",
            path,
        )
    return LEVEL, 100 if maximum > 1 else 1


def reads_coverage(model: Description | None) -> bool:
    """Such a model needs linear tracks as they are; for any other they are converted."""
    return model is not None and any(feature.unit == COVERAGE for feature in model.features)


def require_unit(mark: str, unit: str, path: Path, model: Description | None = None) -> None:
    """Refuse a track that the model, or else the default models, would misread."""
    units = {f.name: f.unit for f in model.features} if model else {mark: usual_unit(mark)}
    expected = units.get(mark, unit)
    if unit == expected:
        return
    if unit == COVERAGE:
        found = "coverage or another linear signal (it is never negative, or is very large)"
        advice = "Give the reads instead, or a track made by enhound convert-track."
    else:
        found, advice = unit, "Give tracks like those it was trained on, or train a model on these."
    reader = f"model {model.name} needs" if model else "the bundled models need"
    raise InputError(f"{mark} holds {found}, but {reader} {expected}. {advice}", path)
