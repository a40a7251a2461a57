"""Putting libraries on one scale, and noticing when the scale is in doubt."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from enhound.base.errors import InputError
from enhound.compare.model import Floats, Model, basis, residuals

_FEWEST_FULL_REGIONS = 20
_MOST_REGIONS = 10_000  # plenty to judge whole libraries by
_FEWEST_TO_RESCALE, _ENOUGH_FRAGMENTS = 100, 5
_UNCHANGED_SHARE = 0.5
# A share that will do, and the mean direction of the changes: at 0.7, 85% go one way.
_IF_ONE_SIDED = ((0.5, 0.7), (1 / 3, 0.9))
_CHANGED, _SLIGHT = 3, 0.25  # standard errors
_STARTS, _CLIMBS = 100, 30
_LARGEST_SHIFT, _SHIFT_PVALUE = 0.25, 0.1  # log2
_LOESS_SPAN, _LOESS_POINTS = 0.3, 40
_NO_MISFIT, _LARGEST_MISFIT = 0.01, 0.15  # natural log


class BackgroundShift(NamedTuple):
    """How the regions' scale differs from the background's, in the tested effects."""

    effects: Floats  # natural logs
    log2_size: float  # signed where one effect is tested
    is_clear: bool


def median_ratios(counts: NDArray) -> Floats:
    """What to divide each library by: its median ratio to the regions' geometric means.

    Counts too sparse for that are scaled by their totals.
    """
    full = np.log(counts[:, (counts > 0).all(axis=0)], dtype=float)
    if full.shape[1] < _FEWEST_FULL_REGIONS:
        return centred(counts.sum(axis=1))
    return centred(np.exp(np.median(full - full.mean(axis=0), axis=1)))


def centred(factors: NDArray) -> Floats:
    """With a geometric mean of 1, so that scaled counts stay near the raw ones."""
    return np.asarray(factors / np.exp(np.log(factors).mean()), float)


def spaced(regions: NDArray[np.intp], most: int = _MOST_REGIONS) -> NDArray[np.intp]:
    return regions[:: 1 + len(regions) // most]


def deep_levels(counts: Floats, factors: Floats, enough: float = np.inf) -> Floats:
    """Log scaled counts in a sample of the deep regions, the shallowest first.

    Those are the deeper half, and any others with a mean count of `enough`.
    """
    scaled = counts / factors[:, None]
    depths = scaled.mean(axis=0)
    deep = np.argsort(depths, kind="stable")[min(len(depths) // 2, (depths < enough).sum()) :]
    return np.log(scaled[:, spaced(deep)] + 0.5)


def unchanged_scale(counts: Floats, factors: Floats, model: Model) -> Floats:
    """The factors, moved so that the regions that do not change show no effect.

    Changes in one direction drag a median along, but leave the densest cluster of effects where it
    is. That cluster counts as unchanged if it holds most regions, or many with the rest on one side
    of it. Between cell types, where nearly every region differs a little, the factors stay.
    """
    # Regions that gain crowd the deeper half, where they could pass for the majority.
    levels = deep_levels(counts, factors, _ENOUGH_FRAGMENTS)
    if levels.shape[1] < _FEWEST_TO_RESCALE or not model.spare_libraries:
        return factors
    directions = basis(model.tested_alone)
    effects = directions.T @ levels
    squares = (residuals(model.matrix, levels) ** 2).sum(axis=0) / model.spare_libraries
    bands = np.array_split(squares, min(10, len(squares) // 50))
    variances = np.concatenate([np.full(len(band), band.mean()) for band in bands]).clip(1e-9)
    variances *= len(effects)  # so that unchanged regions are as near in many dimensions as in one

    def nearness(centre: Floats) -> Floats:
        return np.exp(-((effects - centre[:, None]) ** 2).sum(axis=0) / (2 * variances))

    starts = [np.zeros(len(effects)), *effects.T[spaced(np.arange(len(squares)), _STARTS)]]
    centre = max(starts, key=lambda start: nearness(start).sum())
    for _ in range(_CLIMBS):
        weights = nearness(centre) / variances
        centre = effects @ weights / weights.sum()
    belongs = nearness(centre) / (1 + 1 / len(effects)) ** (-len(effects) / 2)
    # Shallow regions are too noisy to show the slight differences between cell types.
    share, deep_share = belongs.mean(), belongs[len(belongs) // 2 :].mean()
    away = effects - centre[:, None]
    distances = np.linalg.norm(away, axis=0)
    headings = (away / distances.clip(1e-9))[:, distances > _CHANGED * np.sqrt(variances)]
    lean = np.linalg.norm(headings.sum(axis=1)) / max(headings.shape[1], 1)
    is_unchanged = deep_share > _UNCHANGED_SHARE or any(
        share > least_share and lean > least_lean for least_share, least_lean in _IF_ONE_SIDED
    )
    matters = np.linalg.norm(centre) > _SLIGHT * np.sqrt(variances.mean() / len(effects))
    return centred(factors * np.exp(directions @ centre)) if is_unchanged and matters else factors


def loess_factors(counts: Floats, factors: Floats) -> Floats:
    """A factor for each library in each region, from a curve of its ratios over depth."""
    levels = np.log(counts / factors[:, None] + 0.5)
    depths = levels.mean(axis=0)
    some = spaced(np.argsort(depths, kind="stable"))
    known, ratios = depths[some], levels[:, some] - depths[some]
    points = np.unique(np.quantile(known, np.linspace(0, 1, _LOESS_POINTS)))
    curves = []
    for point in points:
        distances = np.abs(known - point)
        reach = np.quantile(distances, _LOESS_SPAN) + 1e-9
        roots = (1 - (distances / reach).clip(max=1) ** 3) ** 1.5
        line = np.column_stack([roots, roots * (known - point)])
        curves.append(np.linalg.pinv(line)[0] @ (ratios * roots).T)
    bends = [np.interp(depths, points, curve) for curve in np.transpose(curves)]
    return factors[:, None] * np.exp(bends)


def background_shift(factors: Floats, background: Floats, model: Model) -> BackgroundShift | None:
    """`background` is each library's fragments outside the regions."""
    if not (background > 0).all():  # unknown, or the reads were filtered to the regions
        return None
    enrichment = np.log(factors / background)
    effects = model.estimator @ enrichment
    size = float(np.ptp(model.tested @ effects) / np.log(2))
    is_clear = size >= _LARGEST_SHIFT
    if spare := model.spare_libraries:  # replicates differ in how well they worked, too
        explained = ((model.tested_alone @ effects) ** 2).sum() / len(effects)
        left = (residuals(model.matrix, enrichment) ** 2).sum() / spare + 1e-12
        is_clear &= special.fdtrc(len(effects), spare, explained / left) < _SHIFT_PVALUE
    sign = np.sign(effects[0]) if len(effects) == 1 else 1
    return BackgroundShift(effects, float(sign * size), bool(is_clear))


def require_divisors(given: Floats, estimated: Floats, model: Model) -> None:
    """Replicates tell best: between groups, a spike-in may rightly oppose the depth.

    If they hardly differ in depth, the factors must mirror it closely over all libraries.
    """
    ratios = np.log(np.column_stack([estimated / given, estimated * given]))
    as_given, inverted = residuals(model.matrix, ratios).std(axis=0)
    overall, overall_inverted = ratios.std(axis=0)
    is_mirrored = overall > _LARGEST_MISFIT and overall_inverted < overall / 3
    is_mirrored &= model.spare_libraries > 1 and inverted < as_given + _NO_MISFIT
    if is_mirrored or (as_given > _LARGEST_MISFIT and inverted < as_given / 2):
        raise InputError(
            "the size_factor runs against the libraries' depths: the deeper a library, the "
            "smaller its factor. Counts are divided by it, whereas nf-core/cutandrun and deepTools "
            "give factors to multiply by. Give 1 divided by each, or the spike-in's read counts. "
            "If they are right as they are, add --libraries-as-given."
        )
