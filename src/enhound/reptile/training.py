"""Fits REPTILE models to labelled regions."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.genome.feature_tables import FeatureTable, FeatureTables
from enhound.models.fitting import fit
from enhound.models.linear import Linear
from enhound.models.model import Candidates, Classifier, Feature, Model
from enhound.models.recipes import ForestRecipe, LinearRecipe, Recipe
from enhound.reptile.choice import DEVIATION, choose_model
from enhound.reptile.features import TYPICAL, Features, Intensities, Values, background_key
from enhound.reptile.scoring import ACTIVITY, DMRS, REGIONS, with_width
from enhound.reptile.settings import TrainingSettings
from enhound.reptile.tables import MeasuredRegions
from enhound.reptile.target import MarkChecks, Target, check_marks, warn_left_out
from enhound.reptile.training_set import BACKGROUND
from enhound.tracks.survey import LEAST_WINDOWS, Floats, informative, quantiles
from enhound.tracks.units import Unit, usual_unit

log = logging.getLogger(__name__)

ACTIVITY_RECIPE = LinearRecipe(c=0.1)


@dataclass(frozen=True, eq=False)
class Examples:
    """For each target, a label for each region of the tables: 1, 0, or NaN to leave it out."""

    tables: FeatureTables
    labelled: list[tuple[Target, Floats]]
    checks: dict[str, MarkChecks] = field(default_factory=dict)  # by sample

    def only(self, regions: NDArray[np.bool_]) -> "Examples":
        """These regions' labels alone, as for a fold of cross-validation."""
        kept = [(target, np.where(regions, labels, np.nan)) for target, labels in self.labelled]
        return Examples(self.tables, kept)

    def rows(self, model: Model, kind: str) -> tuple[Values, NDArray[np.int64], Floats]:
        """The features, widths and labels of the REGIONS or DMRS. A DMR has its region's label."""
        table = self.tables.regions if kind == REGIONS else self.tables.dmrs
        if table is None:
            return np.empty((len(model.features), 0), np.float32), np.empty(0, int), np.empty(0)
        values = [
            Features(model, target).of(Intensities.from_table(table, target))
            for target, _ in self.labelled
        ]
        owners = slice(None) if kind == REGIONS else self.tables.owners
        labels = np.concatenate([labels[owners] for _, labels in self.labelled])
        known = ~np.isnan(labels)
        return np.hstack(values)[:, known], np.tile(table.widths, len(values))[known], labels[known]

    def marks(self) -> dict[str, int]:
        """The marks that every target has, each with the fewest references that any target has."""
        targets = [target for target, _ in self.labelled]
        return {
            mark: min(target.reference_count(mark) for target in targets)
            for mark in targets[0].references
            if all(mark in target.references for target in targets)
        }

    def features(self, marks: Iterable[str], deviations: bool) -> tuple[Feature, ...]:
        targets, references = [target for target, _ in self.labelled], self.marks()
        own = [Feature(mark, _unit(mark, targets)) for mark in marks]
        compared = [feature for feature in own if deviations and references[feature.name]]
        return (*own, *(replace(feature, name=feature.name + DEVIATION) for feature in compared))


def usable_examples(
    measured: MeasuredRegions,
    labelled: list[tuple[Target, Floats]],
    marks: Sequence[str],
    keep_failed: bool,
) -> Examples:
    """The samples with only their usable marks, or only the given ones."""
    usable, checks = [], {}
    for target, labels in labelled:
        if absent := [mark for mark in marks if mark not in target.references]:
            raise InputError(f"{target.sample} has no {', '.join(absent)}.", measured.path)
        checked = checks[target.sample] = check_marks(
            target, marks or target.references, keep_failed
        )
        warn_left_out(target, checked)
        sound = {
            m: target.references[m] for m in marks or target.references if m not in checked.failures
        }
        usable.append((replace(target, references=sound), labels))
    return Examples(measured.tables, usable, checks)


def train_model(
    examples: Examples,
    settings: TrainingSettings,
    models: Candidates,
    seed: int = 0,
    threads: int = 1,
) -> Model:
    marks, deviations = examples.marks(), not settings.reptile_no_deviation
    if not marks:
        raise InputError("the training samples have no usable mark in common.")
    if settings.reptile_recipe == "reporter":
        references = marks if deviations else dict.fromkeys(marks, 0)
        default = models.load(choose_model(references, models).name)
        log.info("Model %s will reject promoters and background", default.name)
        return train_activity(examples, default)
    forest = ForestRecipe(settings.reptile_trees, settings.reptile_leaf_size)
    recipe = forest if settings.reptile_recipe == "forest" else LinearRecipe()
    return train_signature(examples, examples.features(marks, deviations), recipe, seed, threads)


def train_signature(
    examples: Examples,
    features: tuple[Feature, ...],
    recipe: Recipe,
    seed: int = 0,
    threads: int = 1,
) -> Model:
    """The paper's two classifiers of regions and of DMRs."""
    model = untrained_model(examples, features)
    classifiers: dict[str, Classifier] = {}
    for kind in REGIONS, DMRS:
        values, _, labels = examples.rows(model, kind)
        if kind == REGIONS or len(np.unique(labels)) == 2:
            classifiers[kind] = fit(recipe, values, labels, seed=seed, threads=threads)
        elif examples.tables.dmrs is not None:
            log.warning("The enhancers or the other regions hold no DMR; the model ignores DMRs.")
    return replace(model, classifiers=classifiers)


def train_activity(examples: Examples, signature: Model) -> Model:
    """The signature's classifiers with a logistic model of these labels beside them."""
    values, widths, labels = examples.rows(signature, REGIONS)
    fitted = fit(ACTIVITY_RECIPE, with_width(values, widths), labels)
    assert isinstance(fitted, Linear)
    # How many of the tested regions were active says more of the screen than of the genome.
    prior = np.log(labels.mean() / (1 - labels.mean()))
    activity = replace(fitted, intercept=float(fitted.intercept - prior))
    return replace(signature, classifiers=signature.classifiers | {ACTIVITY: activity}, settings={})


def _unit(mark: str, targets: list[Target]) -> str:
    units = {
        target.background[mark][sample].unit: sample
        for target in targets
        if mark in target.background
        for sample in (target.sample, *target.references[mark])
    }
    if len(units) > 1:
        found = " but ".join(f"{unit} in {sample}" for unit, sample in units.items())
        raise InputError(f"{mark} is {found}. Make all its tracks in one way.")
    return next(iter(units), usual_unit(mark))


def untrained_model(examples: Examples, features: tuple[Feature, ...]) -> Model:
    """A model with no classifier yet, but with the background that inputs are normalised to."""
    arrays, typical = {}, []
    table = examples.tables.regions
    for number, feature in enumerate(features):
        found = [_genome_wide(table, target, feature) for target, _ in examples.labelled]
        samples = [values for values in found if len(values) >= LEAST_WINDOWS]
        if len(samples) == len(found):
            arrays[background_key(number)] = np.mean(list(map(quantiles, samples)), axis=0)
        if not feature.name.endswith(DEVIATION):
            own = (table.columns[feature.name][target.sample] for target, _ in examples.labelled)
            values = np.concatenate(samples or list(own))
            if np.isnan(values).all():
                raise InputError(f"{feature.name} has no value in any training region.")
            typical.append(
                np.nanmedian(values) if feature.unit == Unit.FOLD_CHANGE else np.nanmean(values)
            )
    return Model(
        "custom", "reptile", features, {}, arrays | {TYPICAL: np.array(typical, np.float64)}
    )


def _genome_wide(table: FeatureTable, target: Target, feature: Feature) -> NDArray[np.floating]:
    """A sample of the genome behind a feature: its survey, or else the table's random regions."""
    if target.background:
        survey = target.survey(feature.name)
        return survey.values if survey else np.empty(0)
    intensities = Intensities.from_table(table, target)
    mark = feature.name.removesuffix(DEVIATION)
    values = (intensities.own if mark == feature.name else intensities.references)[mark]
    return values[table.ids.str.startswith(BACKGROUND) & informative(values, feature.unit)]
