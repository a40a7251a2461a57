"""Which of a sample's bound factors mark enhancers, as those that models learn from do."""

import logging
from dataclasses import replace

import pandas as pd

from enhound.genome import intervals
from enhound.links.inputs import LinkInputs
from enhound.links.strength import NUCLEOSOME, widened

log = logging.getLogger(__name__)

# Of polymerase's peaks only a half are distal, and of CTCF's only a fifth are acetylated.
_DISTAL_SHARE = 2 / 3
_ACETYLATED_SHARE = 1 / 3
_PROMOTER = 1_000


def with_enhancer_factors(inputs: LinkInputs) -> LinkInputs:
    """Without the other factors, which would make scores worse. Only H3K27ac tells them apart."""
    promoters = widened(inputs.tss[inputs.tss["coding"]], _PROMOTER)

    def marks_enhancers(peaks: pd.DataFrame) -> bool:
        distal = widened(peaks[~intervals.overlaps(peaks, promoters)], NUCLEOSOME)
        return len(distal) >= _DISTAL_SHARE * len(peaks) and any(
            intervals.overlaps(distal, acetylated).mean() >= _ACETYLATED_SHARE
            for acetylated in inputs.acetylated
        )

    kept = list(filter(marks_enhancers, inputs.factors))
    if len(kept) < len(inputs.factors):
        log.info(
            "%d of %d files of bound factors feed the links: those with peaks on H3K27ac, "
            "away from promoters.",
            len(kept),
            len(inputs.factors),
        )
    return replace(inputs, factors=kept)
