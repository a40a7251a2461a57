"""Negative binomial counts with planted changes."""

import numpy as np
import pandas as pd

from enhound.compare.design import Design


def design(replicates, **columns):
    names = [f"{group}{number}" for group in "ab" for number in range(replicates)]
    sheet = pd.DataFrame({"sample": names, "condition": [name[0] for name in names], **columns})
    return Design.of(sheet, "b", "a")


def draw(rng, depths, dispersions, replicates, changed_share, scales=1):
    """The counts, and each region's true log2 fold change."""
    size = len(depths)
    changes = rng.choice([-1, 1], size) * rng.uniform(0.5, 2.5, size)
    changes *= rng.random(size) < changed_share
    means = depths[:, None] * 2 ** (changes[:, None] * np.repeat([-0.5, 0.5], replicates))
    means = means * rng.uniform(0.6, 1.6, 2 * replicates) * scales
    counts = rng.poisson(rng.gamma(1 / dispersions[:, None], means * dispersions[:, None]))
    return pd.DataFrame(counts, columns=design(replicates).libraries), changes


def moment_trend(pairs):
    """Each region's depth, and the mean dispersion at that depth, from two pairs of replicates."""
    scaled = (pairs / pairs.sum() * pairs.sum().mean()).to_numpy().reshape(-1, 2, 2)
    means, variances = scaled.mean(axis=2), scaled.var(axis=2, ddof=1)
    depths = means.mean(axis=1)
    sums = pd.DataFrame({"excess": (variances - means).sum(1), "square": (means**2).sum(1)})
    sums = sums.groupby(pd.qcut(depths, 20, labels=False)).transform("sum")
    return depths, (sums["excess"] / sums["square"]).clip(lower=1e-3).to_numpy()
