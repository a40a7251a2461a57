"""How each region's counts change in a design, and which changes are beyond chance."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.base.false_discovery import false_discovery_rates
from enhound.compare import scale
from enhound.compare.design import CompareSettings, Design
from enhound.compare.dispersion import sets_that_vary_alike
from enhound.compare.groups import Changes, described, group_means
from enhound.compare.model import Floats, averaging
from enhound.compare.negative_binomial import CountTest

# With no test to tell which are sure, the fold changes of sparse regions are damped.
_UNTESTED_PSEUDOCOUNT = 2.0


@dataclass(frozen=True, eq=False)
class Scale:
    """What the counts are divided by."""

    of_libraries: Floats
    in_regions: Floats  # with copy number and any loess curve, a row a library
    shift: scale.BackgroundShift | None

    @property
    def rival(self) -> Floats | None:
        """The effects of a region that follows the background, if those are clearly not 0."""
        return -self.shift.effects if self.shift and self.shift.is_clear else None


def find_scale(
    counts: Floats, design: Design, settings: CompareSettings, copies: Floats | None = None
) -> Scale:
    """`counts` and `copies`, each region's relative copy number, have a row a library."""
    if not counts.size:
        return Scale(np.ones(len(counts)), np.ones(counts.shape), None)
    for library in np.flatnonzero(~counts.any(axis=1)):
        raise InputError(f'"{design.libraries[library]}" has no fragments in any region.')
    copies = np.ones((len(counts), 1)) if copies is None else copies
    per_copy, shift = counts / copies, None
    factors = scale.median_ratios(per_copy)
    if (given := design.size_factors) is not None:
        if settings.change_scaling == "loess":
            raise InputError("loess scaling would undo the size_factor. Use one or the other.")
        if not settings.libraries_as_given:
            scale.require_divisors(given, factors, design.model)
        factors = scale.centred(given)
    else:
        factors = scale.unchanged_scale(per_copy, factors, design.model)
        background = design.background / copies.mean(axis=1)
        shift = scale.background_shift(
            design.pooled(factors), design.pooled(background), design.replicate_model
        )
    in_regions = factors[:, None]
    if settings.change_scaling == "loess":
        in_regions = scale.loess_factors(per_copy, factors)
    return Scale(factors, np.broadcast_to(in_regions * copies, counts.shape), shift)


def find_changes(counts: Floats, design: Design, scaled_by: Scale, fdr: float = 0.05) -> Changes:
    model, seen = design.replicate_model, counts.sum(axis=0) > 0
    counts, factors = design.pooled(counts), design.pooled(scaled_by.in_regions)
    scaled = counts / factors
    effects: Floats = np.zeros((model.tested.shape[1], len(seen)))
    pvalues, rates = np.full((2, len(seen)), np.nan if design.why_untestable else 1.0)
    depends = np.zeros(len(seen), bool)
    if design.why_untestable:
        effects = model.estimator @ np.log(scaled + _UNTESTED_PSEUDOCOUNT)
    elif seen.any():
        sets = np.zeros_like(design.replicate_codes)
        if design.kind != "trend":  # whose misfit to a line would pass for a group's scatter
            levels = scale.deep_levels(scaled, np.ones(len(scaled)))
            sets = sets_that_vary_alike(levels, design.replicate_codes, model)
        test = CountTest.of(counts.compress(seen, 1), factors.compress(seen, 1), model, sets)
        effects[:, seen] = test.fit.effects
        pvalues[seen], under_either = _under_both_scales(test, scaled_by.rival, fdr)
        rates[seen] = false_discovery_rates(pvalues[seen])
        depends[seen] = under_either & (rates[seen] > fdr)
    means = averaging(design.replicate_codes) @ scaled
    found = described(design, effects / np.log(2), means, np.log2(means + 1), rates <= fdr)
    table = pd.DataFrame(
        {"mean_count": scaled.mean(axis=0), "log2_fold_change": found.sizes}
        | {"pvalue": pvalues, "fdr": rates}
        | group_means(design, means, geometric=True)
        | {"higher_in": found.higher_in, "depends_on_scale": depends.astype(np.int8)}
        | found.patterns
    )
    return Changes(table, found.profiles)


def _under_both_scales(
    test: CountTest, rival: Floats | None, fdr: float
) -> tuple[Floats, np.ndarray]:
    """The p-values of a change that holds under each scale, and whether one holds under either."""
    own = test.pvalues()
    if rival is None:
        return own, np.zeros(len(own), bool)
    other = test.pvalues(rival)
    alone, effects = test.model.tested_alone, test.fit.effects
    agree = (effects * (alone.T @ alone @ (effects - rival[:, None]))).sum(axis=0) > 0
    under_either = np.minimum(false_discovery_rates(own), false_discovery_rates(other)) <= fdr
    return np.where(agree, np.maximum(own, other), 1), under_either
