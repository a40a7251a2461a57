"""One sample's answer: sites with their methods and scores."""

import logging

import numpy as np
import pandas as pd

from enhound.genome.places import PLACE, region_ids

log = logging.getLogger(__name__)
LOPSIDED = 10  # a method with this many times fewer sites than the other has hardly looked


def score_sites(sites: pd.DataFrame) -> pd.DataFrame:
    """Sites with an id, a score from 0 to 1000, and the methods that called them.

    `reptile` and `gep` hold each method's score, or NaN. A site has the better of them, so a
    score means the same whichever methods ran. If the other is above 500 too, it closes a part
    of the gap to 1000.
    """
    scores = sites[["reptile", "gep"]].round()
    other, best = np.sort(scores.fillna(0).to_numpy(), axis=1).T
    agreed = best + (1000 - best) * np.maximum(other / 500 - 1, 0)
    callers = scores["reptile"].notna().to_numpy() + 2 * scores["gep"].notna().to_numpy()
    return sites[PLACE].assign(
        id=region_ids(sites),
        score=np.rint(agreed).astype(np.int64),
        methods=np.array(["", "reptile", "gep", "reptile,gep"])[callers],
        reptile_score=scores["reptile"],
        gep_score=scores["gep"],
        centred_on=sites["centred_on"],
    )


def without_weak_lone_calls(enhancers: pd.DataFrame, least: int) -> pd.DataFrame:
    """Where both methods looked, one's silence counts against the other's weaker calls."""
    reptile, gep = enhancers[["reptile_score", "gep_score"]].count()
    if not (reptile and gep):
        return enhancers
    if least and max(reptile, gep) > LOPSIDED * min(reptile, gep):
        log.warning(
            "REPTILE found %s enhancers and GEP %s, too unlike for one to check the other, so all "
            "are kept. Check that the tracks and the peaks cover the same chromosomes.",
            f"{reptile:,}",
            f"{gep:,}",
        )
        return enhancers
    return enhancers[(enhancers["methods"] == "reptile,gep") | (enhancers["score"] >= least)]


def without_weakest(enhancers: pd.DataFrame, most: int) -> pd.DataFrame:
    """At most `most` rows, if dropping those that only GEP called can do it.

    The number of peaks follows the caller's leniency and the depth; the number of enhancers
    should not. Of equal scores, the later position goes first.
    """
    spare = enhancers.loc[enhancers["methods"] == "gep", "score"].iloc[::-1]
    weakest = spare.sort_values(kind="stable").index[: max(len(enhancers) - most, 0)]
    return enhancers.drop(weakest)
