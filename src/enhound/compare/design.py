"""Which libraries are compared, and the model of their levels."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.errors import InputError, UsageError, require_one_spelling, suggestion
from enhound.base.marks import ACTIVITY_MARK, OPEN_CHROMATIN
from enhound.base.options import Option, Settings

COMPARED_MARKS = (ACTIVITY_MARK, *OPEN_CHROMATIN)


class CompareSettings(Settings):
    change_fdr: Annotated[
        float, Option("False discovery rate of the gained and lost regions.", 0, 1)
    ] = 0.05


@dataclass(frozen=True, eq=False)
class Design:
    """The libraries of two conditions, B and A."""

    libraries: list[str]
    in_b: NDArray[np.bool_]
    matrix: NDArray[np.float64]  # a column for each batch, and last one for B
    size_factors: NDArray[np.float64] | None

    @classmethod
    def of(cls, sheet: pd.DataFrame, b: str, a: str) -> Self:
        """`sheet` has `sample` and `condition`, and may have `batch` and `size_factor`."""
        known = list(sheet["condition"].unique())
        for name in b, a:
            if name not in known:
                raise InputError(f'no library has the condition "{name}".{suggestion(name, known)}')
            require_one_spelling(name, known)
        if a == b:
            raise InputError(f'"{a}" cannot be compared with itself.')
        if len(twice := sheet["sample"][sheet["sample"].duplicated()]):
            raise InputError(f'the design lists "{twice.iloc[0]}" twice.')
        sheet = sheet[sheet["condition"].isin([a, b])]
        in_b = (sheet["condition"] == b).to_numpy()
        batch = _column(sheet, "batch")
        batches = np.ones(len(sheet)) if batch is None else pd.get_dummies(batch, dtype=float)
        matrix = np.ascontiguousarray(np.column_stack([batches, in_b]))
        if np.linalg.matrix_rank(matrix) < matrix.shape[1]:
            raise InputError(
                f"no batch holds both {b} and {a}, so a change cannot be told from a difference "
                "between batches. Leave the batch column out to compare them anyway."
            )
        return cls(sheet["sample"].tolist(), in_b, matrix, _size_factors(sheet))

    @property
    def why_untestable(self) -> str:
        """Empty if the libraries can show how much replicates vary."""
        libraries, unknowns = self.matrix.shape
        if libraries > unknowns:
            return ""
        lack = "each group has one library" if libraries == 2 else "the batches leave no replicate"
        return f"there are fold changes but no p-values: {lack}, so chance cannot be measured."


def _column(sheet: pd.DataFrame, name: str) -> pd.Series | None:
    """An optional column, which is filled for all the libraries or for none."""
    if name not in sheet or (empty := sheet[name].isna() | (sheet[name] == "")).all():
        return None
    if empty.any():
        raise InputError(f'"{sheet["sample"][empty].iloc[0]}" has no {name}, but others have one.')
    return sheet[name]


def _size_factors(sheet: pd.DataFrame) -> NDArray[np.float64] | None:
    if (column := _column(sheet, "size_factor")) is None:
        return None
    factors = pd.to_numeric(column, errors="coerce").to_numpy(float)
    if len(bad := column[~(np.isfinite(factors) & (factors > 0))]):
        raise InputError(f'a size_factor must be a number above 0, not "{bad.iloc[0]}".')
    return factors


def split_contrast(contrast: str, conditions: Collection[str]) -> tuple[str, str]:
    """B and A of `B:A`, either of which may itself hold a colon."""
    splits = [(contrast[:at], contrast[at + 1 :]) for at, c in enumerate(contrast) if c == ":"]
    if not splits:
        raise UsageError("--contrast takes two conditions as B:A, such as treated:control.")
    return max(splits, key=lambda pair: sum(name in conditions for name in pair))
