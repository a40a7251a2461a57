"""The test of each region's counts: a likelihood ratio, read as an F statistic."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import special

from enhound.compare import likelihood
from enhound.compare.dispersion import combined_degrees, of_libraries, shrunken_dispersions
from enhound.compare.model import Codes, Floats, Model

# Added to each scaled count, so that a group without fragments has a finite fold change.
_PSEUDOCOUNT = 0.125
_FIRST_DISPERSION = 0.05


@dataclass(frozen=True, eq=False)
class CountTest:
    model: Model
    counts: Floats
    factors: Floats
    dispersions: Floats
    degrees: Floats
    fit: likelihood.Fit

    @classmethod
    def of(cls, counts: Floats, factors: Floats, model: Model, sets: Codes) -> Self:
        """The libraries of each of the `sets` share a dispersion. Each region has fragments."""
        padded = counts + _PSEUDOCOUNT * factors
        dispersions = np.full(counts.shape, _FIRST_DISPERSION)
        members = [sets == each for each in range(sets.max() + 1)]
        # Covariates should be fitted mostly to the set that varies least, which takes a round more.
        has_shared = len(members) > 1 and model.matrix.shape[1] > len(members)
        for _ in range(2 if has_shared else 1):
            means = likelihood.fit(padded, factors, dispersions, model).means
            leverages = likelihood.leverages(means, dispersions, model)
            depths = means.mean(axis=0)
            found = [
                shrunken_dispersions(counts[m], means[m], leverages[m], depths) for m in members
            ]
            dispersions = of_libraries(found, sets)
        degrees = np.array([each.degrees for each in found])
        degrees = combined_degrees(1 / depths + dispersions, degrees, sets, model)
        fit = likelihood.fit(padded, factors, dispersions, model)
        return cls(model, padded, factors, dispersions, degrees, fit)

    def pvalues(self, no_change: Floats | None = None) -> Floats:
        """`no_change` is the effects that an unchanged region has, if those are not 0."""
        factors = self.factors
        if no_change is not None:
            factors = factors * np.exp(self.model.tested @ no_change)[:, None]
        reduced = likelihood.fit(self.counts, factors, self.dispersions, self.model.reduced).means
        ratios = likelihood.likelihood_ratios(
            self.counts, self.dispersions, self.fit.means, reduced
        )
        effects = len(self.fit.effects)
        return special.fdtrc(effects, self.degrees, ratios / effects)
