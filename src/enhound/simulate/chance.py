"""Random streams and smooth random fields."""

import zlib

import numpy as np
from numpy.typing import NDArray


def stream(seed: int, *purpose: object) -> np.random.Generator:
    """An independent generator for each purpose, so no output depends on which others are made."""
    return np.random.default_rng([seed, *(zlib.crc32(str(part).encode()) for part in purpose)])


def smooth_field(rng: np.random.Generator, size: int, step: int) -> NDArray[np.float32]:
    """Noise of mean 0 and variance 1 that changes over about `step` values."""
    knots = rng.standard_normal(size // step + 2, dtype=np.float32)
    angle = np.linspace(0, np.pi / 2, step, endpoint=False, dtype=np.float32)
    field: NDArray[np.float32] = knots[:-1, None] * np.cos(angle) + knots[1:, None] * np.sin(angle)
    return field.ravel()[:size]


def lognormal_field(
    rng: np.random.Generator, size: int, spreads: dict[int, float]
) -> NDArray[np.float32]:
    """Positive noise of mean 1; `spreads` gives the log's standard deviation at each step."""
    logs = np.full(size, -sum(spread**2 for spread in spreads.values()) / 2, dtype=np.float32)
    for step, spread in spreads.items():
        logs += spread * smooth_field(rng, size, step)
    return np.exp(logs, out=logs)
