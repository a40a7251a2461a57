"""Checks that every classifier makes of its own arrays and of the values it scores."""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from enhound.base.errors import InputError

MAX_FEATURES = 200
# Products of numbers this large still fit a float64, so no score overflows.
LARGEST = float(np.finfo(np.float32).max)


class ModelError(InputError):
    """A model that cannot be used. The loader adds the file's name."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ModelError(f"not a usable model: {problem}")


def require_array(array: NDArray, name: str, dtype: DTypeLike, *shape: int | None) -> None:
    """Require finite numbers of one type and shape. None stands for any length."""
    require(array.dtype == dtype, f"{name} holds {array.dtype}, not {np.dtype(dtype)}")
    require(
        array.ndim == len(shape)
        and all(wanted in (None, found) for wanted, found in zip(shape, array.shape, strict=True)),
        f"{name} has the wrong shape, {array.shape}",
    )
    if array.dtype.kind == "f":
        require((np.abs(array) <= LARGEST).all(), f"{name} holds a huge or missing value")


def require_feature_count(count: int) -> None:
    require(1 <= count <= MAX_FEATURES, f"it has {count} features; the limit is {MAX_FEATURES}")


def feature_matrix(values: ArrayLike, feature_count: int) -> NDArray[np.float32]:
    """The values as a finite, C-ordered float32 array of features by rows."""
    matrix = np.require(values, np.float32, ["C", "A", "W"])
    require(
        matrix.ndim == 2 and len(matrix) == feature_count,
        f"its classifier takes {feature_count} features by rows, but got shape {matrix.shape}",
    )
    if not np.isfinite(matrix).all():
        feature, row = np.argwhere(~np.isfinite(matrix))[0]
        raise InputError(
            f"feature {feature + 1} of row {row + 1} is {matrix[feature, row]}: "
            "a classifier needs a finite value for every feature"
        )
    return matrix
