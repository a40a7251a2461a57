"""Whether a distal site is active, primed or poised (Creyghton 2010; Rada-Iglesias 2011)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.pieces import split
from enhound.genome.places import PLACE

ACTIVE, POISED, PRIMED = STATES = "active", "poised", "primed"  # the first that fits is given
MARKED_SHARE = 0.05  # of the genome
PIECE = 1000  # bp that are judged together


def strong_peaks(peaks: pd.DataFrame, genome: Genome) -> pd.DataFrame:
    """The highest peaks, up to a share of their chromosomes.

    Broad callers report faint domains over a fifth of the genome, where overlap means little.
    """
    room = MARKED_SHARE * sum(genome.sizes[name] for name in peaks["chrom"].unique())
    ranked = peaks.sort_values("strength", ascending=False)
    widths = ranked["end"] - ranked["start"]
    above = (widths.cumsum() - widths).groupby(ranked["strength"], dropna=False).transform("min")
    return ranked.loc[above < room, PLACE]


def marked_sites(
    enhancers: pd.DataFrame,
    priming: pd.DataFrame,
    acetylated: pd.DataFrame,
    silenced: pd.DataFrame,
) -> pd.DataFrame:
    """The enhancers and the marked stretches in pieces, each with its `state`."""
    active = pd.concat([enhancers[PLACE], acetylated])
    pieces = split(intervals.merge(pd.concat([active, priming])), PIECE)
    signs = [intervals.overlaps(pieces, active), intervals.overlaps(pieces, silenced)]
    return pieces.assign(state=np.select(signs, [ACTIVE, POISED], PRIMED))


def joined(pieces: pd.DataFrame) -> pd.DataFrame:
    """Touching pieces of one state as one site."""
    runs = (intervals.merge(pieces[pieces["state"] == s]).assign(state=s) for s in STATES)
    return intervals.sort(pd.concat(runs))


def states_at(sites: pd.DataFrame, states: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each sample's state at the middle of each site, or "none"."""
    middles = intervals.centres(sites[PLACE])

    def of_sample(own: pd.DataFrame) -> np.ndarray:
        fits = [intervals.overlaps(middles, own[own["state"] == state]) for state in STATES]
        return np.select(fits, STATES, "none")

    return pd.DataFrame({name: of_sample(own) for name, own in states.items()}, sites.index)
