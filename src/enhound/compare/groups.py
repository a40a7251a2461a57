"""A test's effects in terms of the design's groups."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from enhound.compare.design import REST, Design
from enhound.compare.model import Floats, averaging
from enhound.compare.patterns import find_patterns

_FLOOR = 0.125
_TAKEN = ("count", "level")  # mean_count and mean_level are over all groups


class Changes(NamedTuple):
    table: pd.DataFrame
    profiles: pd.DataFrame | None  # each region's level in each group, where there are patterns


class Description(NamedTuple):
    sizes: Floats  # the effect, or with several, the highest group's level less the lowest's
    higher_in: "pd.Categorical[str]"
    patterns: dict[str, pd.Series]  # the column, if the design has patterns
    profiles: pd.DataFrame | None


def described(
    design: Design, effects: Floats, means: Floats, levels: Floats, is_changed: np.ndarray
) -> Description:
    """`means` and `levels` have a row a group, and `levels` are on the scale of the effects."""
    names = list(design.groups.categories)
    model = design.replicate_model
    tested = model.tested_alone if design.kind == "interaction" else model.tested
    fitted = averaging(design.replicate_codes) @ tested @ effects
    sizes = effects[0] if design.has_direction else np.ptp(fitted, axis=0)
    if design.sides:
        higher_in = pd.Categorical.from_codes(np.where(sizes > 0, 0, 1), pd.Index(design.sides))
    else:
        highest = (means if design.kind == "interaction" else fitted).argmax(axis=0)
        higher_in = pd.Categorical.from_codes(highest, pd.Index(names))
    higher_in[~(np.abs(sizes) > 1e-9)] = np.nan
    if not design.has_patterns:
        return Description(sizes, higher_in, {}, None)
    # A test of groups fits a level to each, which unlike its mean allows for the covariates.
    profiles = pd.DataFrame((fitted if design.kind == "groups" else levels).T, columns=names)
    is_changed = is_changed & profiles.notna().all(axis=1).to_numpy()
    patterns = pd.Series(pd.NA, profiles.index, "Int64")
    patterns[is_changed] = find_patterns(profiles.to_numpy()[is_changed])
    return Description(sizes, higher_in, {"pattern": patterns}, profiles)


def group_means(design: Design, means: Floats, geometric: bool = False) -> dict[str, Floats]:
    """The columns `mean_GROUP`, B's before A's."""
    of = dict(zip(design.groups.categories, means, strict=True))
    if design.sides and design.sides[1] in of:
        of = {name: of[name] for name in design.sides}
    elif design.sides:
        b = design.sides[0]
        others = np.array([mean for name, mean in of.items() if name != b])
        rest = others.mean(axis=0)
        if geometric:  # as the fold change is
            rest = (np.exp(np.log(others + _FLOOR).mean(axis=0)) - _FLOOR).round(9).clip(0)
        of = {b: of[b], REST: rest} | of
    return {mean_column(name): mean for name, mean in of.items()}


def mean_column(group: str) -> str:
    return f"mean_{group}_group" if group in _TAKEN else f"mean_{group}"
