"""The activity score: one point for each category of independent evidence under a region."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from enhound.base.marks import Role, marks_with


class Category(NamedTuple):
    """What a kind of evidence is called in a table, and in a sentence."""

    label: str
    phrase: str


SCORED = {
    "chromatin": Category("Chromatin", "chromatin peaks"),
    "motifs": Category("Motif", "motifs"),
    "validated": Category("Validated", "validated enhancers"),
    "tf_binding": Category("TF binding", "TF binding"),
    "loops": Category("Loop", "chromatin loops"),
}
CATEGORIES = SCORED | {"eqtls": Category("eQTL", "eQTLs")}
CHROMATIN_MARKS = marks_with(Role.OPEN | Role.PRIMING | Role.PROMOTER)


def activity_columns(supported: Mapping[str, np.ndarray], length: int) -> pd.DataFrame:
    """Each category's flag, missing where it had no evidence, then the score and its maximum."""
    flags = pd.DataFrame(supported, index=range(length)).reindex(columns=list(SCORED))
    return flags.astype("Int8").assign(
        activity_score=sum(supported.values(), np.zeros(length, np.int64)),
        categories_available=len(supported),
    )
