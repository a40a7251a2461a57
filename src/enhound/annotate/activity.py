"""The activity score: one point for each category of independent evidence under a region."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enhound.base.marks import OPEN_CHROMATIN
from enhound.formats.sheets.evidence import SCORED

CHROMATIN_MARKS = (*OPEN_CHROMATIN, "H3K4me1", "H3K4me3")


def activity_columns(supported: Mapping[str, np.ndarray], length: int) -> pd.DataFrame:
    """Each category's flag, missing where it had no evidence, then the score and its maximum."""
    flags = pd.DataFrame(supported, index=range(length)).reindex(columns=SCORED).astype("Int8")
    return flags.assign(
        activity_score=sum(supported.values(), np.zeros(length, np.int64)),
        categories_available=len(supported),
    )
