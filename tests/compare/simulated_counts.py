"""Negative binomial counts with planted changes, in each kind of design."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from enhound.compare.changes import find_changes, find_scale
from enhound.compare.design import CompareSettings, Design, Question


def sheet_of(conditions, **columns):
    names = [f"{each}{list(conditions[:at]).count(each)}" for at, each in enumerate(conditions)]
    return pd.DataFrame({"sample": names, "condition": list(conditions), **columns})


def design(replicates, **columns):
    return Design.of(sheet_of("a" * replicates + "b" * replicates).assign(**columns), B_OVER_A)


def changes_of(counts, model, copies=None, **settings):
    """`counts` has a row a library."""
    counts = np.asarray(counts, float)
    scaled_by = find_scale(counts, model, CompareSettings(**settings), copies)
    return find_changes(counts, model, scaled_by).table


B_OVER_A = Question("b:a")


class Case(NamedTuple):
    sheet: pd.DataFrame
    question: Question
    shape: list  # of a change, over the libraries
    nuisance: tuple = ()  # columns by which every region varies
    scatter: list | float = 1  # times the dispersion, for each library
    gains: float = 0.5  # the share of the changes that are gains
    changed: float = 0.1


def _two(a, b, **columns):
    return sheet_of("a" * a + "b" * b, **columns), B_OVER_A, [0] * a + [1] * b


_HOURS = [0, 0, 6, 6, 12, 12, 24, 24, 48, 48]
_AGES = [25, 61, 40, 33, 52, 47, 70, 38, 66, 58]
CASES = {
    "2 against 2": Case(*_two(2, 2)),
    "5 against 5": Case(*_two(5, 5)),
    "3 paired donors": Case(*_two(3, 3, batch=list("xyzxyz")), ("batch",)),
    "20 paired donors": Case(*_two(20, 20, batch=[f"d{i}" for i in range(20)] * 2), ("batch",)),
    "sex and age": Case(
        sheet_of("aaaaabbbbb", sex=list("fffmmffmmm"), age=_AGES),
        Question("b:a", formula="~ sex + age + condition"),
        [0] * 5 + [1] * 5,
        ("sex", "age"),
    ),
    "4 groups": Case(
        sheet_of("aabbccdd"), Question(test="condition"), [0, 0, 1, 1, 0, 0, 0.5, 0.5]
    ),
    "one against the rest": Case(sheet_of("aabbccdd"), Question("b:rest"), [0, 0, 1, 1] + [0] * 4),
    "trend": Case(
        sheet_of("aabbccddee", hours=_HOURS),
        Question(test="hours", formula="~ hours"),
        [hour / 48 for hour in _HOURS],
    ),
    "interaction": Case(
        sheet_of("aaabbbaaabbb", genotype=["wt"] * 6 + ["ko"] * 6),
        Question(test="genotype:condition", formula="~ genotype * condition"),
        [0] * 9 + [1] * 3,
        ("genotype", "condition"),
    ),
    "2 donors a group, 3 libraries each": Case(
        *_two(6, 6, library_of=list("wwwxxxyyyzzz")), ("library_of",)
    ),
    "3 variable against 10 tight": Case(*_two(10, 3), scatter=[1] * 10 + [8] * 3),
    "3 tight against 3 variable": Case(*_two(3, 3), scatter=[1] * 3 + [8] * 3),
    "one variable group of 3": Case(
        sheet_of("aaaabbbbccc"),
        Question(test="condition"),
        [0] * 4 + [1] * 4 + [0] * 3,
        scatter=[1] * 8 + [8] * 3,
    ),
    "30% lose, none gains": Case(*_two(3, 3), gains=0, changed=0.3),
    "45% lose, none gains": Case(*_two(3, 3), gains=0, changed=0.45),
}


def draw(rng, depths, dispersions, case, changed=None):
    """The counts, a row a library, and each region's true log2 fold change."""
    size, libraries = len(depths), len(case.sheet)
    changes = np.where(rng.random(size) < case.gains, 1, -1) * rng.uniform(0.5, 2.5, size)
    changes *= rng.random(size) < (case.changed if changed is None else changed)
    levels = np.log(2) * np.outer(np.subtract(case.shape, np.mean(case.shape)), changes)
    for name in case.nuisance:
        column = case.sheet[name]
        is_number = pd.api.types.is_numeric_dtype(column)
        by = (
            ((column - column.mean()) / column.std()).to_frame()
            if is_number
            else pd.get_dummies(column)
        )
        levels += by.to_numpy(float) @ rng.normal(0, 0.3, (by.shape[1], size))
    means = depths * np.exp(levels) * rng.uniform(0.6, 1.6, (libraries, 1))
    scatter = np.reshape(case.scatter, (-1, 1)).astype(float)
    # A variable group is not variable in the same regions as a tight one.
    own = np.where(scatter == 1, dispersions, scatter * rng.permutation(dispersions))
    return rng.poisson(rng.gamma(1 / own, means * own)), changes


def moment_trend(counts, groups):
    """Each region's depth, and the mean dispersion at that depth. `counts` has a row a region."""
    scaled = (counts / counts.sum() * counts.sum().mean()).T.groupby(np.asarray(groups))
    means, variances = scaled.mean().to_numpy(), scaled.var().to_numpy()
    depths = means.mean(axis=0)
    sums = pd.DataFrame({"excess": (variances - means).sum(0), "square": (means**2).sum(0)})
    sums = sums.groupby(pd.qcut(depths, 20, labels=False, duplicates="drop")).transform("sum")
    return depths, (sums["excess"] / sums["square"]).clip(lower=1e-3).to_numpy()
