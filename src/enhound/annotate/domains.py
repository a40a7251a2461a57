"""From acetylation peaks to pieces that may each hold an enhancer."""

import numpy as np
import pandas as pd

from enhound.annotate.strength import bases_with
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.pieces import split

WIDE, VERY_WIDE = 5_000, 20_000
TIMES_USUAL = 4  # some callers make every peak wide
QUARTER = 0.25
MOST_ACETYLATED = 0.05  # of a genome; sound files have under 2% in very wide peaks


def is_diffuse(peaks: pd.DataFrame, genome: Genome) -> np.ndarray:
    """The peaks that are only a raised background, and say nothing of where an enhancer lies.

    These are wide for their file, and among its weakest. Where very wide peaks cover more of the
    genome than a cell acetylates, only the strongest of those are believed.
    """
    widths = (peaks["end"] - peaks["start"]).to_numpy()
    share_stronger = np.exp(-peaks["log_rank"].to_numpy())
    is_wide = widths >= max(WIDE, TIMES_USUAL * np.median(widths))
    diffuse = is_wide & (share_stronger > 1 - QUARTER)
    very_wide = intervals.merge(peaks[widths >= VERY_WIDE])
    if (very_wide["end"] - very_wide["start"]).sum() > MOST_ACETYLATED * bases_with(peaks, genome):
        diffuse |= (widths >= VERY_WIDE) & (share_stronger > QUARTER)
    return diffuse


def pieces_of(domains: pd.DataFrame, widest: int) -> pd.DataFrame:
    """A domain a little over the width loses its edges: halving it would cut through its centre."""
    widths = domains["end"] - domains["start"]
    spare = (widths - widest * (widths / widest).round().clip(lower=1)).clip(lower=0).astype(int)
    start = domains["start"] + spare // 2
    return split(domains.assign(start=start, end=start + widths - spare), widest)
