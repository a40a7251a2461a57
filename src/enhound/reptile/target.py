"""The sample to predict in: which of its marks and references are fit to use, and which model."""

import logging
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.base.marks import ACTIVITY_MARK, METH
from enhound.models.model import Candidates, Model
from enhound.reptile import choice
from enhound.tracks.failed_experiment import is_in_doubt
from enhound.tracks.survey import Background, TrackSurvey, known
from enhound.tracks.track import mean_of_known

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
    _pooled: dict[str, TrackSurvey] = field(default_factory=dict, init=False, compare=False)

    def reference_count(self, mark: str, ignoring: Collection[str] = ()) -> int:
        count = sum(name not in ignoring for name in self.references[mark])
        return count * choice.ENOUGH_REFERENCES if self.references_pooled else count

    def known(self, mark: str, sample: str, means: NDArray[np.floating]) -> NDArray[np.floating]:
        """Without a background, the means are taken as given."""
        return known(means, self.background[mark][sample].unit) if self.background else means

    def survey(self, feature: str) -> TrackSurvey | None:
        """The genome-wide sample behind a feature: its own, or its references' mean."""
        mark = feature.removesuffix(choice.DEVIATION)
        if mark not in self.background:
            return None
        survey = self.background[mark][self.sample] if feature == mark else self.pooled(mark)
        return survey if survey.is_genome_wide else None

    def pooled(self, mark: str) -> TrackSurvey:
        """The references' mean. It is kept, as its cost grows with the cohort."""
        if mark not in self._pooled:
            surveys = self.background[mark]
            means = mean_of_known(surveys[name].known for name in self.references[mark])
            self._pooled[mark] = replace(surveys[self.sample], means=means)
        return self._pooled[mark]


def sound_references(mark: str, surveys: Mapping[str, TrackSurvey]) -> list[str]:
    for name, survey in surveys.items():
        if survey.failure:
            log.warning("%s of %s %s. It is not used as a reference.", mark, name, survey.failure)
    return [name for name, survey in surveys.items() if not survey.failure]


@dataclass(frozen=True)
class MarkChecks:
    """How enriched each mark is, and what is wrong with each that cannot be used."""

    enrichment: dict[str, float]
    failures: dict[str, str]


@dataclass(frozen=True)
class Choice:
    """A target's model, the references that it reads, and the samples that resemble the target."""

    model: Model
    checks: MarkChecks
    references: list[str]
    alike: list[str]


def fitting_model(target: Target, models: Candidates, keep_failed: bool) -> Choice:
    """The given model if the target can supply it, or else the best default. Says what it chose."""
    given = models.given
    marks = choice.marks_of(given) if given else target.references
    checks = check_marks(target, marks, keep_failed)
    failures, alike = checks.failures, _alike_references(target)
    unlike = {m: target.reference_count(m, alike) for m in target.references if m not in failures}
    try:
        counts = {mark: target.reference_count(mark) for mark in unlike} if given else unlike
        name = choice.choose_model(counts, models).name
    except InputError as error:
        causes = "".join(f"{failure}; " for failure in failures.values())
        remedy = " To use such a track all the same, give --keep-failed-marks." if failures else ""
        raise InputError(f"{target.sample}: {causes}{error}{remedy}") from None
    model = given or models.load(name)
    warn_left_out(target, checks)
    _describe(target, model, unlike, alike)
    used = {name for mark in choice.compared_marks(model) for name in target.references[mark]}
    return Choice(model, checks, sorted(used), sorted(alike))


def check_marks(target: Target, marks: Iterable[str], keep_failed: bool) -> MarkChecks:
    """Warns of the faults that leave a mark usable."""
    failures = {}
    enrichment = {}
    for mark in marks:
        survey = target.background.get(mark, {}).get(target.sample)
        if survey is None:
            continue
        if survey.is_genome_wide and mark != METH:
            enrichment[mark] = round(survey.enrichment, 1)
        if survey.failure and not keep_failed:
            failures[mark] = f"{mark} {survey.failure}"
        elif survey.failure:
            log.warning("In %s, %s %s. It was kept, as asked.", target.sample, mark, survey.failure)
        elif not survey.is_genome_wide:
            log.warning(
                "%s of %s covers too little of a genome (RRBS, or a targeted panel?) to be "
                "checked or normalised. It is scored as given, so scores may not compare with "
                "other samples'.",
                *(mark, target.sample),
            )
        elif is_in_doubt(survey):
            log.warning(
                "%s of %s has too few peaks to tell a weak ChIP from a failed one. It was kept; "
                "look at the track.",
                *(mark, target.sample),
            )
        elif enrichment.get(mark, WEAK_ENRICHMENT) < WEAK_ENRICHMENT:
            log.warning(
                "%s of %s is weakly enriched: its highest peaks are %.1f times the background. "
                "Expect enhancers to be missed.",
                *(mark, target.sample, enrichment[mark]),
            )
    return MarkChecks(enrichment, failures)


def warn_left_out(target: Target, checks: MarkChecks) -> None:
    for failure in checks.failures.values():
        log.warning("In %s, %s. It was left out.", target.sample, failure)


def _alike_references(target: Target) -> set[str]:
    """The references that look like replicates, each judged on the most telling mark it shares."""
    verdicts: dict[str, bool] = {}
    for mark in sorted(target.references, key=lambda m: (m != ACTIVITY_MARK, m == METH, m)):
        own = target.survey(mark)
        if own is not None and not own.failure:
            for name in set(target.references[mark]) - set(verdicts):
                verdicts[name] = own.resembles(target.background[mark][name])
    return {name for name, is_alike in verdicts.items() if is_alike}


def _describe(target: Target, model: Model, unlike: dict[str, int], alike: set[str]) -> None:
    compared = choice.compared_marks(model)
    log.info("%s: model %s reads %s", target.sample, model.name, ", ".join(model.feature_names))
    if alike:
        log.info("%s: these look like its replicates: %s", target.sample, ", ".join(sorted(alike)))
    if not compared:
        log.info(
            "%s: no deviation features (default models use them where each mark has %d "
            "references unlike the sample)",
            *(target.sample, choice.ENOUGH_REFERENCES),
        )
    elif min(unlike[mark] for mark in compared) < choice.ENOUGH_REFERENCES:
        log.warning(
            "Model %s compares %s with other samples, but fewer than %d of them differ from it. "
            "Enhancers that they share will be missed.",
            *(model.name, target.sample, choice.ENOUGH_REFERENCES),
        )
