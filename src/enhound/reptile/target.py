"""The sample to predict in: which of its marks and references are fit to use, and which model."""

import logging
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from enhound import notes
from enhound.base.errors import InputError
from enhound.base.marks import METH
from enhound.formats.stored.catalogue import open_model
from enhound.models.model import Model
from enhound.reptile.choice import (
    DEVIATION,
    ENOUGH_REFERENCES,
    MAIN_MARK,
    choose_model,
    compared_marks,
    marks_of,
)
from enhound.reptile.survey import Background, Sketch

log = logging.getLogger(__name__)

WEAK_ENRICHMENT = 4


@dataclass(frozen=True)
class Target:
    """`references` lists, for each of the sample's marks, the samples to compare it with.

    Tables that come with their deviations worked out have `references_pooled` in one column.
    """

    sample: str
    references: dict[str, list[str]]
    background: Background = field(default_factory=dict)
    references_pooled: bool = False

    def reference_count(self, mark: str, ignoring: Collection[str] = ()) -> int:
        count = sum(name not in ignoring for name in self.references[mark])
        return count * ENOUGH_REFERENCES if self.references_pooled else count

    def sketch(self, feature: str) -> Sketch | None:
        """The genome-wide sample behind a feature: its own, or its references' mean."""
        mark = feature.removesuffix(DEVIATION)
        if mark not in self.background:
            return None
        sketch = self.background[mark][self.sample]
        if feature != mark:
            others = (self.background[mark][name].means for name in self.references[mark])
            sketch = replace(sketch, means=mean_of_known(others))
        return sketch if sketch.is_genome_wide else None


def mean_of_known(columns: Iterable[NDArray[np.floating]]) -> NDArray[np.float32]:
    """The mean across columns, leaving out NaN; NaN where all are."""
    total: NDArray[np.float64] = np.zeros(1)
    count = np.zeros(1, np.int32)
    for column in columns:
        known = ~np.isnan(column)
        total, count = total + np.where(known, column, 0), count + known
    with np.errstate(invalid="ignore"):
        return (total / count).astype(np.float32)


def sound_references(mark: str, sketches: Mapping[str, Sketch]) -> list[str]:
    for name, sketch in sketches.items():
        if sketch.failure:
            log.warning("%s of %s %s. It is not used as a reference.", mark, name, sketch.failure)
    return [name for name, sketch in sketches.items() if not sketch.failure]


def fitting_model(target: Target, model: Model | None, keep_failed: bool) -> Model:
    """The given model if the target can supply it, or else the best default. Says what it chose."""
    failures = failed_marks(target, marks_of(model) if model else target.references, keep_failed)
    alike = _alike_references(target)
    unlike = {m: target.reference_count(m, alike) for m in target.references if m not in failures}
    try:
        if model:
            choose_model({mark: target.reference_count(mark) for mark in unlike}, model)
        chosen = model or open_model(choose_model(unlike).name)
    except InputError as error:
        causes = "".join(f"{failure}; " for failure in failures.values())
        remedy = " To use such a track all the same, give --keep-failed-marks." if failures else ""
        raise InputError(f"{target.sample}: {causes}{error}{remedy}") from None
    warn_left_out(target, failures)
    _describe(target, chosen, unlike, alike)
    return chosen


def failed_marks(target: Target, marks: Iterable[str], keep_failed: bool) -> dict[str, str]:
    """What is wrong with each mark that cannot be used. Warns of lesser faults."""
    failures = {}
    enrichment = {}
    for mark in marks:
        sketch = target.background.get(mark, {}).get(target.sample)
        if sketch is None:
            continue
        if sketch.is_genome_wide and mark != METH:
            enrichment[mark] = round(sketch.enrichment, 1)
        if sketch.failure and not keep_failed:
            failures[mark] = f"{mark} {sketch.failure}"
        elif sketch.failure:
            log.warning("In %s, %s %s. It was kept, as asked.", target.sample, mark, sketch.failure)
        elif not sketch.is_genome_wide:
            log.warning(
                "%s of %s covers too little of a genome (a targeted panel?) to be checked or "
                "normalised. It is scored as given, so scores may not compare with other samples'.",
                *(mark, target.sample),
            )
        elif enrichment.get(mark, WEAK_ENRICHMENT) < WEAK_ENRICHMENT:
            log.warning(
                "%s of %s is weakly enriched: its highest peaks are %.1f times the background. "
                "Expect enhancers to be missed.",
                *(mark, target.sample, enrichment[mark]),
            )
    notes.record(enrichment=enrichment)
    return failures


def warn_left_out(target: Target, failures: dict[str, str]) -> None:
    for failure in failures.values():
        log.warning("In %s, %s. It was left out.", target.sample, failure)
    notes.record(marks_left_out=list(failures))


def _alike_references(target: Target) -> set[str]:
    """The references that look like replicates, each judged on the most telling mark it shares."""
    verdicts: dict[str, bool] = {}
    for mark in sorted(target.references, key=lambda mark: (mark != MAIN_MARK, mark == METH, mark)):
        own = target.sketch(mark)
        if own is not None and not own.failure:
            for name in set(target.references[mark]) - set(verdicts):
                verdicts[name] = own.resembles(target.background[mark][name])
    return {name for name, is_alike in verdicts.items() if is_alike}


def _describe(target: Target, model: Model, unlike: dict[str, int], alike: set[str]) -> None:
    compared = compared_marks(model)
    used = sorted({name for mark in compared for name in target.references[mark]})
    log.info("%s: model %s reads %s", target.sample, model.name, ", ".join(model.feature_names))
    if alike:
        log.info("%s: these look like its replicates: %s", target.sample, ", ".join(sorted(alike)))
    if not compared:
        log.info(
            "%s: no deviation features (default models use them where each mark has %d "
            "references unlike the sample)",
            *(target.sample, ENOUGH_REFERENCES),
        )
    elif min(unlike[mark] for mark in compared) < ENOUGH_REFERENCES:
        log.warning(
            "Model %s compares %s with other samples, but fewer than %d of them differ from it. "
            "Enhancers that they share will be missed.",
            *(model.name, target.sample, ENOUGH_REFERENCES),
        )
    notes.record(
        model=model.name,
        marks=marks_of(model),
        references=used,
        replicate_like_references=sorted(alike),
    )
