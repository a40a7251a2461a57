"""A model's inputs: each mark's intensity in the target, and its deviation from the references."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from enhound.base.marks import METH
from enhound.genome.feature_tables import FeatureTable
from enhound.models.model import Model
from enhound.reptile.choice import DEVIATION, marks_of
from enhound.reptile.normalising import MEDIAN, Curve, against_surroundings, matching_curve
from enhound.reptile.target import Target
from enhound.tracks.survey import informative
from enhound.tracks.track import mean_of_known
from enhound.tracks.units import Unit

Values = NDArray[np.float32]

TYPICAL = "typical"


def background_key(feature_number: int) -> str:
    return f"background.{feature_number}"


@dataclass(frozen=True)
class Intensities:
    """Some regions' widths and, by mark, their means in the target and in its references.

    `surroundings` has, by feature, the usual methylation around each, where that is known.
    """

    widths: NDArray[np.int64]
    own: dict[str, Values]
    references: dict[str, Values]
    surroundings: dict[str, Values] = field(default_factory=dict)

    @classmethod
    def from_table(cls, table: FeatureTable, target: Target) -> Self:
        return cls(
            table.widths,
            {mark: table.columns[mark][target.sample] for mark in target.references},
            {
                mark: mean_of_known(
                    target.known(mark, name, table.columns[mark][name]) for name in names
                )
                for mark, names in target.references.items()
                if names
            },
            _surroundings(table, target),
        )

    def __getitem__(self, rows: slice | NDArray[np.bool_ | np.intp]) -> Self:
        return type(self)(
            self.widths[rows],
            {mark: values[rows] for mark, values in self.own.items()},
            {mark: values[rows] for mark, values in self.references.items()},
            {name: values[rows] for name, values in self.surroundings.items()},
        )


def _surroundings(table: FeatureTable, target: Target) -> dict[str, Values]:
    if target.sample not in table.surroundings or METH not in target.references:
        return {}
    own, others = table.surroundings[target.sample]
    names = target.references[METH]
    if 0 < len(names) < len(table.surroundings) - 1:  # those of their mean are nearly the same
        others = mean_of_known(table.surroundings[name][0] for name in names)
    return {METH: own, METH + DEVIATION: others}


class Features:
    """Turns one target's intensities into one model's inputs, normalised and without gaps."""

    def __init__(self, model: Model, target: Target) -> None:
        self.names = model.feature_names
        self._units = {feature.name: feature.unit for feature in model.features}
        self._curves: dict[str, Curve] = {}
        self._trained_medians: dict[str, float] = {}
        self._fills = dict(zip(marks_of(model), model.arrays[TYPICAL].tolist(), strict=True))
        for number, feature in enumerate(model.features):
            survey, trained = target.survey(feature.name), model.arrays.get(background_key(number))
            if survey is None:
                continue
            if trained is not None:
                self._curves[feature.name] = matching_curve(survey.quantiles, trained, feature.unit)
                self._trained_medians[feature.name] = float(trained[MEDIAN])
            if feature.unit == Unit.LEVEL and feature.name in self._fills:
                level = survey.values.mean(keepdims=True)
                self._fills[feature.name] = self._normalised(feature.name, level).item()

    def gaps(self, intensities: Intensities) -> NDArray[np.bool_]:
        """Features by regions: true where there is no data to make the feature from."""
        gaps = np.empty((len(self.names), len(intensities.widths)), bool)
        for row, name in zip(gaps, self.names, strict=True):
            mark = name.removesuffix(DEVIATION)
            row[:] = self._lacks(mark, intensities.own[mark])
            if name != mark:
                row |= self._lacks(name, intensities.references[mark])
        return gaps

    def of(self, intensities: Intensities) -> Values:
        """Features by regions. A gap is filled with the background, and deviates by 0."""
        around = intensities.surroundings
        own = {m: self._normalised(m, intensities.own[m], around.get(m)) for m in self._fills}
        matrix = np.empty((len(self.names), len(intensities.widths)), np.float32)
        for row, name in zip(matrix, self.names, strict=True):
            mark = name.removesuffix(DEVIATION)
            row[:] = own[mark]
            if name != mark:
                row -= self._normalised(name, intensities.references[mark], around.get(name))
            row[np.isnan(row)] = self._fills.get(name, 0)
        return matrix

    def _normalised(
        self, name: str, values: NDArray[np.floating], surroundings: Values | None = None
    ) -> NDArray[np.floating]:
        if self._units[name] == Unit.COVERAGE:
            values = np.nan_to_num(values)  # coverage tracks leave out their zeros
        if name not in self._curves:
            return values
        normalised = self._curves[name](values)
        if surroundings is not None:
            local = against_surroundings(values, surroundings, self._trained_medians[name])
            normalised = np.where(np.isnan(local), normalised, local)
        normalised[self._lacks(name, values)] = np.nan
        return normalised

    def _lacks(self, name: str, values: NDArray[np.floating]) -> NDArray[np.bool_]:
        unit = self._units[name]
        if unit == Unit.COVERAGE:
            return np.zeros(len(values), bool)
        # A fold change of 0 is no reads at all. It would rise with a track whose level is low.
        return ~informative(values, unit) if name in self._curves else np.isnan(values)
