"""What the score reads at a site, from the peaks of whichever marks the sample has."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from enhound.annotate.strength import Ranked
from enhound.base.marks import ACETYLATION, Role, main_mark
from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.gep.feature_names import OPEN, gep_mark, named_as_in
from enhound.gep.peaks import Peaks
from enhound.gep.scoring import widen

ACETYL = ACETYLATION[0]
PRIMING, PROMOTER, COACTIVATOR = map(main_mark, (Role.PRIMING, Role.PROMOTER, Role.COACTIVATOR))
SCORED_MARKS = (OPEN, ACETYL, PRIMING, PROMOTER, COACTIVATOR)
NEAR, FAR = 1000, 3000
COVERED_WITHIN = {ACETYL: FAR, PRIMING: FAR, PROMOTER: NEAR}
# A promoter's own histone marks fill the first of these distances, and have faded by the second.
PROMOTER_MARKS_REACH = (2000, 4000)


def _roles(marks: Collection[str]) -> dict[str, str]:
    """The mark that plays each part in the score. H3K9ac stands in where there is no H3K27ac."""
    stand_in = next((mark for mark in ACETYLATION if mark in marks), ACETYL)
    roles = {mark: mark for mark in SCORED_MARKS} | {ACETYL: stand_in}
    return {role: mark for role, mark in roles.items() if mark in marks}


def model_marks(peaks: Peaks) -> dict[str, pd.DataFrame]:
    """The peaks that the score can read, by the part that they play."""
    roles = _roles([mark for mark, frame in peaks.items() if len(frame)])
    return {role: peaks[mark] for role, mark in roles.items()}


def marks_scored(marks: Collection[str]) -> list[str]:
    """Those of a sample's marks that the score reads, under the sample's own names."""
    roles = _roles(set(map(gep_mark, marks)))
    return named_as_in(marks, [roles[role] for role in design_of(roles)])


def tracks_scored(with_peaks: Collection[str], with_tracks: Collection[str]) -> list[str]:
    """The marks that the score reads from a track, for want of peaks."""
    taken = set(map(gep_mark, with_peaks))
    spare = [mark for mark in with_tracks if gep_mark(mark) not in taken]
    return [mark for mark in marks_scored([*with_peaks, *spare]) if mark in spare]


def design_of(marks: Collection[str]) -> tuple[str, ...]:
    """Those of the marks that a classifier reads together; none without one that places sites."""
    if OPEN not in marks and ACETYL not in marks:
        return ()
    unread = set()
    if ACETYL in marks:  # beside it H3K4me1 earns a negative weight, which favours promoters
        unread.add(PRIMING)
    if OPEN not in marks:  # H3K4me3 would then fill the top with promoters and their flanks
        unread.add(PROMOTER)
    return tuple(mark for mark in SCORED_MARKS if mark in marks and mark not in unread)


def promoter_flank(sites: pd.DataFrame, promoters: pd.DataFrame | None) -> np.ndarray:
    """How far each site lies under a promoter's histone marks, from 0 to 1."""
    if promoters is None:
        return np.zeros(len(sites))
    distance = intervals.nearest(intervals.centres(sites[PLACE]), promoters)[1]
    return np.interp(distance, PROMOTER_MARKS_REACH, (1, 0))


def site_features(
    sites: pd.DataFrame, marks: Mapping[str, Ranked], promoters: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Every feature that these marks give. Each is 0 where there is no peak."""
    features = {mark: np.sqrt(ranked.best(sites)) for mark, ranked in marks.items()}
    if OPEN in marks:
        left, right = marks[OPEN].flanks(sites, FAR)
        features[f"{OPEN}_around"] = np.sqrt((left + right) / 2)
        features[f"{OPEN}_both_sides"] = np.sqrt(np.minimum(left, right))
    if ACETYL in marks:
        # An active enhancer has acetylated nucleosomes on both sides; the edge of a domain has not.
        features[f"{ACETYL}_both_sides"] = np.minimum(*marks[ACETYL].flanks(sites, FAR))
    if OPEN in marks and ACETYL in marks:
        features[f"{OPEN}_times_{ACETYL}"] = features[OPEN] * features[ACETYL]
    elif ACETYL in marks:
        at_summit = intervals.overlaps(widen(sites, NEAR), marks[ACETYL].summits)
        features[f"{ACETYL}_summit"] = at_summit.astype(float)
    for mark, reach in COVERED_WITHIN.items():
        if mark in marks:
            around = intervals.resize(sites[PLACE], 2 * reach)
            covered = intervals.covered_bases(around, marks[mark].regions)
            features[f"{mark}_covered"] = covered / (2 * reach)
    if PROMOTER in marks:
        # Strong enhancers have it too, but beside a promoter it is as likely to be the promoter's.
        own_share = 1 - promoter_flank(sites, promoters) / 2
        features[PROMOTER] *= own_share
        features[f"{PROMOTER}_covered"] *= own_share
    return pd.DataFrame(features)
