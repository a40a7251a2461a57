"""Changes in methylation at each region, judged by the variation between replicates."""

import numpy as np
import pandas as pd
from scipy import special

from enhound.base.false_discovery import false_discovery_rates
from enhound.compare import dispersion
from enhound.compare.design import Design
from enhound.compare.groups import Changes, described, group_means
from enhound.compare.model import Codes, Floats, Model, batches, indicators
from enhound.genome.cytosines import TILE, Axis, Methylome

_ABSENT = 1e-7  # the weight of a missing level, which keeps every region's model solvable
_LEAST_LEVEL = 0.02
_LEAST_VARIANCE = 1e-3  # in binomial spreads; levels of 0 in every replicate are still not exact


def region_levels(methylome: Methylome, axis: Axis, regions: pd.DataFrame) -> Floats:
    """Each region's methylated reads over all its reads, or NaN."""
    chrom = pd.Categorical(regions["chrom"])
    offsets = axis.starts[axis.genome.numbers(chrom.categories)[chrom.codes]]
    starts, ends = (offsets + regions[edge].to_numpy(np.int64) for edge in ("start", "end"))
    sums = np.zeros((2, len(regions)))
    for tile in sorted(methylome.tiles):
        if len(own := np.flatnonzero((starts < (tile + 1) * TILE) & (ends > tile * TILE))):
            calls = methylome.own(tile)
            first, last = (np.searchsorted(calls.position, edges[own]) for edges in (starts, ends))
            running = np.pad(np.cumsum([calls.methylated, calls.total], 1, float), ((0, 0), (1, 0)))
            sums[:, own] += running[:, last] - running[:, first]
    return sums[0] / np.where(sums[1] > 0, sums[1], np.nan)


def find_methylation_changes(levels: Floats, design: Design, fdr: float = 0.05) -> Changes:
    """`levels` are from 0 to 1, with a row a sample, and NaN where it has no data."""
    model, codes = design.replicate_model, design.replicate_codes
    levels = _means(levels, design.replicates)
    means = _means(levels, codes)
    weights = np.where(np.isnan(levels), _ABSENT, 1)
    filled = np.nan_to_num(levels)
    effects = _solved(model, weights, filled)[1]
    is_known = np.isfinite(means).all(axis=0)
    effects[:, ~is_known] = np.nan
    pvalues, rates = np.full((2, levels.shape[1]), np.nan)
    if not design.why_untestable and is_known.any():
        centres = means[:, is_known].mean(axis=0)
        pvalues[is_known] = _moderated_test(
            filled[:, is_known], centres, weights[:, is_known], design
        )
        tested = np.isfinite(pvalues)
        rates[tested] = false_discovery_rates(pvalues[tested])
    found = described(design, effects, means, means, rates <= fdr)
    table = pd.DataFrame(
        {"mean_level": _means(levels, np.zeros_like(codes))[0], "difference": found.sizes}
        | {"pvalue": pvalues, "fdr": rates}
        | group_means(design, means)
        | {"higher_in": found.higher_in}
        | found.patterns
    )
    return Changes(table, found.profiles)


def _means(levels: Floats, codes: Codes) -> Floats:
    members = indicators(codes).T
    with np.errstate(invalid="ignore"):
        return (members @ np.nan_to_num(levels)) / (members @ np.isfinite(levels))


def _solved(model: Model, weights: Floats, values: Floats) -> tuple[Floats, Floats]:
    weighted = weights * values
    parts = [model.solve(weights[:, some], weighted[:, some]) for some in batches(values)]
    if not parts:
        return values, np.zeros((model.tested.shape[1], 0))
    return np.hstack([part.levels for part in parts]), np.hstack([part.effects for part in parts])


def _binomial_spread(levels: Floats) -> Floats:
    levels = levels.clip(_LEAST_LEVEL, 1 - _LEAST_LEVEL)
    return np.sqrt(levels * (1 - levels))


def _moderated_test(levels: Floats, centres: Floats, weights: Floats, design: Design) -> Floats:
    """An F test whose variances are shrunk as the counts' dispersions are.

    The levels are not transformed: a curve would push a shallow group's mean towards 0 or 1.
    """
    model, codes = design.replicate_model, design.replicate_codes
    is_given = weights > _ABSENT
    fitted = _solved(model, weights, levels)[0]
    scatter = (levels - fitted) / _binomial_spread(fitted)
    leverages = np.hstack([model.leverages(weights[:, some]) for some in batches(levels)])
    squares, spare = is_given * scatter**2, is_given * (1 - leverages)
    sets, complete = np.zeros_like(codes), is_given.all(axis=0)
    if design.kind != "trend" and complete.any():
        sets = dispersion.sets_that_vary_alike(scatter[:, complete], codes, model)
    variances = dispersion.DISPERSIONS + _LEAST_VARIANCE
    to_curve = -np.column_stack([np.log(variances), 1 / variances]) / 2
    found = [
        dispersion.shrunken(
            np.array([spare[own].sum(axis=0), squares[own].sum(axis=0)]),
            to_curve,
            fitted.mean(axis=0),
            np.full(levels.shape[1], _LEAST_VARIANCE),
        )
        for own in indicators(sets).T.astype(bool)
    ]
    of_samples = dispersion.of_libraries(found, sets) + _LEAST_VARIANCE
    if len(found) > 1:  # a shallow group's few reads often all agree, which is no precision
        of_samples = np.maximum(of_samples, np.median(of_samples, axis=1, keepdims=True))
    degrees = np.array([each.degrees for each in found])
    degrees = dispersion.combined_degrees(of_samples, degrees, sets, model)
    weights = weights / of_samples
    scaled = levels / _binomial_spread(centres)
    full, reduced = (_solved(each, weights, scaled)[0] for each in (model, model.reduced))
    effects = model.tested.shape[1]
    pvalues = special.fdtrc(effects, degrees, (weights * (full - reduced) ** 2).sum(0) / effects)
    return np.where(spare.sum(axis=0) > 0.5, pvalues, np.nan)
