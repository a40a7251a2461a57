"""The places where a sample may have an enhancer, centred as sharply as its data allow."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from enhound.annotate.domains import is_diffuse, pieces_of
from enhound.annotate.score_features import ACETYL, FAR, NEAR, model_marks
from enhound.annotate.settings import CombineSettings
from enhound.annotate.strength import Ranked, known_summits, with_holes
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.pieces import separate, split, strongest
from enhound.genome.places import PLACE
from enhound.gep.feature_names import OPEN
from enhound.gep.peaks import Peaks
from enhound.gep.scoring import widen

REPTILE, GEP = "reptile", "gep"
Calls = Mapping[str, pd.DataFrame]  # by method; each call has a `score` from 0 to 1000
# Evidence counts against a site if it finds this share of them. ENCODE's DNase finds 0.8 to 0.9.
DEEP = 2 / 3
ENOUGH_PLACES = 100  # to measure it on


def ranked_sources(peaks: Peaks, calls: Calls, genome: Genome) -> dict[str, Ranked]:
    """The marks that the score reads, and the methods that made any call."""
    marks = {mark: Ranked.of(each, "log_rank", genome) for mark, each in model_marks(peaks).items()}
    called = {name: Ranked.of(each, "score", genome) for name, each in calls.items() if len(each)}
    return with_holes(marks | called, genome)


@dataclass(frozen=True, eq=False)
class Candidates:
    sites: pd.DataFrame  # sorted and disjoint, each with what it is `centred_on`
    # The share of the most active places where open chromatin has a peak; None if none can be told.
    open_sensitivity: float | None
    diffuse_peaks: int  # of acetylation, which give no site of their own

    @property
    def is_open_deep(self) -> bool:
        """Whether a site without a peak of open chromatin can be taken for closed."""
        return self.open_sensitivity is None or self.open_sensitivity >= DEEP


def candidate_sites(
    peaks: Peaks,
    calls: Calls,
    sources: Mapping[str, Ranked],
    genome: Genome,
    *,
    promoters: pd.DataFrame | None = None,
    dmrs: pd.DataFrame | None = None,
    settings: CombineSettings = CombineSettings(),
) -> Candidates:
    """The sites with a sign of activity.

    The sharpest evidence goes first, and what flanks a site adds no other: open chromatin, then
    REPTILE's calls, then DMRs, then the rest of the acetylated domains. Every summit is a
    candidate where open chromatin is all that the sample has there.
    """
    width, marks = settings.site_width, model_marks(peaks)
    nothing = genome.regions()[PLACE].iloc[:0]
    reptile = calls.get(REPTILE, nothing.assign(score=0.0))
    acetylated = marks.get(ACETYL, calls.get(GEP, nothing))
    diffuse = is_diffuse(acetylated, genome) if ACETYL in marks else np.zeros(len(acetylated), bool)
    # Callers of narrow peaks report a domain nucleosome by nucleosome.
    domains = intervals.merge(acetylated.loc[~diffuse, PLACE], width)
    domains = intervals.merge(_at_least(width, domains, genome))
    pieces = pieces_of(domains, settings.split_width)

    open_sites, sensitivity = nothing, None
    if OPEN in marks:
        summits = separate(intervals.resize(_summits(marks[OPEN], width)[PLACE], width, genome))
        open_sites = summits[_are_active(summits, acetylated, reptile, sources, settings)]
        sensitivity = open_sensitivity(
            pieces if len(pieces) else reptile, summits, sources, promoters
        )
    found = Candidates(
        open_sites.assign(centred_on="open_chromatin"), sensitivity, int(diffuse.sum())
    )
    # A shallow library misses many open sites, so one that it finds explains no flank.
    open_reach = settings.flank_width if found.is_open_deep else 0
    others = nothing.assign(centred_on="")

    def apart(regions: pd.DataFrame) -> pd.DataFrame:
        from_open = intervals.nearest(regions, open_sites)[1] > open_reach
        return regions[from_open & (intervals.nearest(regions, others)[1] > settings.flank_width)]

    def add(regions: pd.DataFrame, centred_on: str) -> pd.DataFrame:
        return pd.concat([others, regions[PLACE].assign(centred_on=centred_on)], ignore_index=True)

    whole = _at_least(width, _joined(apart(reptile), settings), genome)
    whole = _thinned(whole[~intervals.overlaps(whole, open_sites)])
    # A narrow call between two wide ones can be left with a sliver.
    others = add(whole[whole["end"] - whole["start"] >= width // 2], "call")
    if dmrs is not None:
        middles = intervals.centres(dmrs[PLACE])
        inside = middles[intervals.overlaps(middles, pieces)]
        around = apart(intervals.resize(inside, width, genome))
        others = add(around.iloc[strongest(around, np.zeros(len(around)))], "dmr")
    others = add(apart(pieces), "call")
    return replace(found, sites=intervals.sort(pd.concat([found.sites, others])))


def _are_active(
    summits: pd.DataFrame,
    acetylated: pd.DataFrame,
    reptile: pd.DataFrame,
    sources: Mapping[str, Ranked],
    settings: CombineSettings,
) -> np.ndarray:
    """Which open sites have a sign of activity, or lie where none was looked for."""
    activity = [sources[name] for name in (ACETYL, REPTILE, GEP) if name in sources]
    if not activity:
        return np.ones(len(summits), bool)
    active = is_acetylated(summits, acetylated, settings)
    active |= intervals.overlaps(with_flanks(summits, settings), reptile)
    # A chromosome that the acetylation lacks altogether was left out, most often on purpose.
    studied = summits["chrom"].isin({name for each in activity for name in each.chromosomes})
    measured = np.any([each.measured(summits) for each in activity], axis=0)
    return active | (studied.to_numpy() & ~measured)


def is_acetylated(
    sites: pd.DataFrame, peaks: pd.DataFrame, settings: CombineSettings
) -> np.ndarray:
    """Acetylation sits on the nucleosomes beside an open site, not on it."""
    return intervals.nearest(sites, peaks)[1] <= settings.site_width


def open_sensitivity(
    places: pd.DataFrame,
    open_sites: pd.DataFrame,
    sources: Mapping[str, Ranked],
    promoters: pd.DataFrame | None,
) -> float | None:
    """The share of the most active of the `places` that hold an open site.

    Promoters are left out, as even the shallowest library finds those.
    """
    activity = next((sources[name] for name in (ACETYL, GEP, REPTILE) if name in sources), None)
    places = places[sources[OPEN].measured(places)]
    if promoters is not None:
        places = places[intervals.nearest(places, promoters)[1] > NEAR]
    if activity is None or places.empty:
        return None
    order = np.argsort(-np.sum(activity.flanks(places, FAR), axis=0), kind="stable")
    most_active = places.iloc[order[: max(len(places) // 10, ENOUGH_PLACES)]]
    return float(intervals.overlaps(widen(most_active, 2 * NEAR), open_sites).mean())


def _at_least(width: int, regions: pd.DataFrame, genome: Genome) -> pd.DataFrame:
    wide = widen(regions, width)
    return regions.assign(
        start=wide["start"], end=wide["end"].clip(upper=genome.lengths_of(wide["chrom"]))
    )


def _summits(peaks: pd.DataFrame, width: int) -> pd.DataFrame:
    """Each peak's summit, or else its middle; a broad peak has one for every two sites' width."""
    middles = intervals.centres(split(peaks[peaks["summit"].isna()], 2 * width))
    summits = pd.concat([known_summits(peaks), middles])
    # Summits half a site apart are one element: replicates, or two sides of a footprint.
    kept = strongest(intervals.resize(summits, width // 2), summits["log_rank"])
    return summits.iloc[kept].reset_index(drop=True)


def _joined(calls: pd.DataFrame, settings: CombineSettings) -> pd.DataFrame:
    """Close calls as one, if that stays narrow: an enhancer's DMR often comes in fragments."""
    group = intervals.clusters(calls, settings.flank_width)
    joined = intervals.merge(calls, settings.flank_width)
    joined["score"] = calls["score"].groupby(group).max()
    narrow = (joined["end"] - joined["start"] <= settings.join_width).to_numpy()
    return pd.concat(
        [joined[narrow], calls.loc[~narrow[group], [*PLACE, "score"]]], ignore_index=True
    )


def _thinned(calls: pd.DataFrame) -> pd.DataFrame:
    """Calls that share only their edges divide them. Of those that share more, the best stays."""
    edge = (calls["end"] - calls["start"]) // 5
    cores = calls.assign(start=calls["start"] + edge, end=calls["end"] - edge)
    return separate(calls.iloc[strongest(cores, calls["score"])])


def call_scores(sites: pd.DataFrame, calls: pd.DataFrame, settings: CombineSettings) -> np.ndarray:
    """The best score of the calls on each site's core, or else on its flanks, or NaN."""
    on_core, on_flanks = (
        intervals.best_overlap(around, calls, calls["score"].to_numpy())
        for around in (intervals.resize(sites, settings.site_width), with_flanks(sites, settings))
    )
    return np.where(np.isnan(on_core), on_flanks, on_core)


def with_flanks(sites: pd.DataFrame, settings: CombineSettings) -> pd.DataFrame:
    """Histone marks and DMRs spread beside a narrow site, and so do the methods' calls."""
    return widen(sites, settings.site_width + 2 * settings.flank_width)
