"""Judging each library against the others of its group."""

import numpy as np
import pandas as pd

from enhound.compare.design import LIBRARY_OF, Design
from enhound.compare.model import Codes, Floats, averaging, residuals
from enhound.compare.scale import deep_levels, median_ratios, spaced

PASS, COPY, FAILED, MISPLACED = "pass", "copy", "no_enrichment", "other_group"
_FEWEST_REGIONS = 50
_FLAT = 0.35  # of the log range that the best library of its group has
_LEAST_RANGE = np.log(3)
# Of two groups, in squared distances between replicates. Few regions leave more to chance.
_LEAST_SEPARATION, _FROM_A_LONE_MATE, _CHANCE = 0.15, 1.0, 6


def judge_libraries(counts: Floats, widths: Floats, design: Design) -> pd.DataFrame:
    """Each library's `verdict`, any group that it `resembles`, and its place in a plot."""
    verdicts = np.full(len(counts), PASS, object)
    resembles = np.full(len(counts), None, object)
    components: Floats = np.zeros((len(counts), 2))
    shares: Floats = np.zeros(2)
    if counts.shape[1] >= _FEWEST_REGIONS:
        verdicts[_lack_enrichment(counts, widths, design.codes)] = FAILED
    if counts.size:
        # A copy would pass for a perfect replicate, and make every difference look sure.
        contents = pd.DataFrame({"group": design.codes, "row": [row.tobytes() for row in counts]})
        verdicts[contents.duplicated()] = COPY
    verdicts[~counts.any(axis=1) & bool(counts.size)] = FAILED
    if counts.shape[1] >= _FEWEST_REGIONS and counts.any(axis=1).all():
        levels = deep_levels(counts, median_ratios(counts))
        components, shares = _components(levels)
        sound = np.flatnonzero(verdicts == PASS)
        adjusted = _without_covariates(levels, design)[sound]
        for library, group in _misplaced(adjusted, design.codes[sound]).items():
            verdicts[sound[library]] = MISPLACED
            resembles[sound[library]] = design.groups.categories[group]
    return pd.DataFrame(
        {"library": design.libraries, "sample": design.sheet.get(LIBRARY_OF, design.libraries)}
        | {"group": design.groups.astype(str)}
        | {"fragments": counts.sum(axis=1).astype(int), "verdict": verdicts, "resembles": resembles}
        | {"pc1": components[:, 0], "pc2": components[:, 1]}
        | {"pc1_share": shares[0], "pc2_share": shares[1]}
    )


def _lack_enrichment(counts: Floats, widths: Floats, groups: Codes) -> np.ndarray:
    """Background is as dense in a group's strongest regions as in its weakest."""
    some = spaced(np.arange(counts.shape[1]))
    counts, widths = counts[:, some], widths[some].clip(1)
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    is_flat = np.zeros(len(counts), bool)
    for group in np.unique(groups):
        own = groups == group
        order = np.argsort(shares[own].sum(axis=0) / widths, kind="stable")
        weak, strong = order[: len(order) // 2], order[-len(order) // 10 :]
        low, high = ((counts[own][:, r].sum(axis=1) + 1) / widths[r].sum() for r in (weak, strong))
        ranges = np.log(high / low)
        is_flat[own] = (ranges < _FLAT * ranges.max()) & (ranges.max() > _LEAST_RANGE)
    return is_flat


def _without_covariates(levels: Floats, design: Design) -> Floats:
    untested = design.model.reduced.matrix
    of_groups = np.eye(design.codes.max() + 1)[design.codes]
    mean_of = of_groups @ averaging(design.codes)
    within = untested - mean_of @ untested
    return residuals(within, levels)


def _misplaced(levels: Floats, groups: Codes) -> dict[int, int]:
    """The libraries that lie over three quarters of the way from their own group to another.

    Distances are corrected for the replicates' scatter, so a library that is only noisy stays put.
    """
    centred = levels - levels.mean(axis=0) if len(levels) else levels
    products = centred @ centred.T
    squares = np.add.outer(products.diagonal(), products.diagonal()) - 2 * products

    def scatter(members: np.ndarray) -> float:
        return squares[np.ix_(members, members)].sum() / (len(members) * (len(members) - 1))

    found = {}
    for library, group in enumerate(groups):
        mates = np.setdiff1d(np.flatnonzero(groups == group), [library])
        nearest = np.inf
        for other in np.setdiff1d(groups, [group]) if len(mates) else ():
            members = np.flatnonzero(groups == other)
            if len(members) < 2:
                continue
            theirs = scatter(members)
            ours = scatter(mates) if len(mates) > 1 else theirs
            apart = squares[np.ix_(mates, members)].mean() - (ours + theirs) / 2
            to_mates = squares[library, mates].mean() - ours / 2
            to_other = squares[library, members].mean() - theirs / 2
            least = _LEAST_SEPARATION if len(mates) > 1 else _FROM_A_LONE_MATE
            is_distinct = apart > (least + _CHANCE / levels.shape[1] ** 0.5) * max(ours, theirs)
            # A lone mate may only be noisy, unless this library is as near as a replicate.
            is_clear = is_distinct and (len(mates) > 1 or to_other < theirs)
            if is_clear and to_mates - to_other > apart / 2 and to_other < nearest:
                found[library], nearest = int(other), to_other
    return found


def _components(levels: Floats) -> tuple[Floats, Floats]:
    """The first two principal components, and their shares of the variance."""
    centred = levels - levels.mean(axis=0)
    variances, vectors = np.linalg.eigh(centred @ centred.T / levels.shape[1])
    variances, vectors = variances[::-1].clip(0), vectors[:, ::-1]
    signs = np.where(vectors[0, :2] > 0, -1, 1)
    places = vectors[:, :2] * signs * np.sqrt(variances[:2])
    return places.round(4), (variances[:2] / max(variances.sum(), 1e-12)).round(3)
