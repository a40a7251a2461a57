"""The places where a sample may have an enhancer, centred as sharply as its data allow."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enhound.annotate.score_features import ACETYL, model_marks
from enhound.annotate.settings import CombineSettings
from enhound.annotate.strength import Ranked, with_holes
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.pieces import separate, split, strongest
from enhound.genome.places import PLACE
from enhound.gep.feature_names import OPEN
from enhound.gep.peaks import Peaks
from enhound.gep.scoring import widen

REPTILE, GEP = "reptile", "gep"
Calls = Mapping[str, pd.DataFrame]  # by method; each call has a `score` from 0 to 1000


def ranked_sources(peaks: Peaks, calls: Calls, genome: Genome) -> dict[str, Ranked]:
    """The marks that the score reads, and the methods that made any call."""
    marks = {mark: Ranked.of(each, "log_rank", genome) for mark, each in model_marks(peaks).items()}
    called = {name: Ranked.of(each, "score", genome) for name, each in calls.items() if len(each)}
    return with_holes(marks | called, genome)


def candidate_sites(
    peaks: Peaks,
    calls: Calls,
    sources: Mapping[str, Ranked],
    dmrs: pd.DataFrame | None,
    genome: Genome,
    settings: CombineSettings,
) -> pd.DataFrame:
    """Sorted, disjoint sites with a sign of activity, each with what it is `centred_on`.

    The sharpest evidence goes first, and what flanks a site adds no other: open chromatin, then
    REPTILE's calls, then DMRs, then the rest of the acetylated domains. Every summit is a
    candidate where open chromatin is all that the sample has there.
    """
    width, flank = settings.site_width, settings.flank_width
    marks = model_marks(peaks)
    nothing = genome.regions()[PLACE].iloc[:0]
    reptile = calls.get(REPTILE, nothing.assign(score=0.0))
    domains = marks.get(ACETYL, calls.get(GEP, nothing))[PLACE]
    open_peaks = marks.get(OPEN, nothing)
    sites = nothing.assign(centred_on="")

    def add(regions: pd.DataFrame, centred_on: str) -> pd.DataFrame:
        return pd.concat([sites, regions[PLACE].assign(centred_on=centred_on)], ignore_index=True)

    def apart(regions: pd.DataFrame) -> pd.DataFrame:
        return regions[intervals.nearest(regions, sites)[1] > flank]

    def measured(regions: pd.DataFrame, *names: str) -> np.ndarray:
        found = [sources[name].measured(regions) for name in names if name in sources]
        return np.any([np.zeros(len(regions), bool), *found], axis=0)

    def at_least_a_site_wide(regions: pd.DataFrame) -> pd.DataFrame:
        wide = widen(regions, width)
        return regions.assign(
            start=wide["start"], end=wide["end"].clip(upper=genome.lengths_of(wide["chrom"]))
        )

    if OPEN in marks:
        around = separate(intervals.resize(_summits(open_peaks, width)[PLACE], width, genome))
        # Acetylation sits on the nucleosomes beside an open site, not on it.
        active = intervals.nearest(around, domains)[1] <= width
        active |= intervals.overlaps(with_flanks(around, settings), reptile)
        # A chromosome that the acetylation lacks altogether was left out, most often on purpose.
        activity = sources.keys() & {ACETYL, REPTILE, GEP}
        studied = around["chrom"].isin({c for name in activity for c in sources[name].chromosomes})
        active |= studied.to_numpy() & ~measured(around, *activity)
        sites = add(around[active] if activity else around, "open_chromatin")
    whole = at_least_a_site_wide(_joined(apart(reptile), settings))
    whole = _thinned(whole[~intervals.overlaps(whole, sites)])
    # A narrow call between two wide ones can be left with a sliver.
    sites = add(whole[whole["end"] - whole["start"] >= width // 2], "call")

    domains = intervals.merge(at_least_a_site_wide(domains))
    # With open chromatin at hand, a domain's open sites account for all of it.
    sharp = domains["chrom"].isin(open_peaks["chrom"].unique()).to_numpy() & measured(domains, OPEN)
    closed = domains[sharp & ~intervals.overlaps(domains, open_peaks)]
    pieces = _pieces(domains[~sharp], settings.split_width)
    if dmrs is not None:
        middles = intervals.centres(dmrs[PLACE])
        inside = middles[intervals.overlaps(middles, pd.concat([closed, pieces]))]
        around = apart(intervals.resize(inside, width, genome))
        sites = add(around.iloc[strongest(around, np.zeros(len(around)))], "dmr")
    rest = pd.concat([intervals.resize(closed, width, genome), pieces])
    return intervals.sort(add(apart(rest), "call"))


def _summits(peaks: pd.DataFrame, width: int) -> pd.DataFrame:
    """Each peak's summit, or else its middle; a broad peak has one for every two sites' width."""
    known = peaks["summit"].notna()
    start = peaks.loc[known, "summit"].astype(np.int64)
    middles = intervals.centres(split(peaks[~known], 2 * width))
    summits = pd.concat([peaks[known].assign(start=start, end=start + 1), middles])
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


def _pieces(domains: pd.DataFrame, widest: int) -> pd.DataFrame:
    """A domain a little over the width loses its edges: halving it would cut through its centre."""
    widths = domains["end"] - domains["start"]
    spare = (widths - widest * (widths / widest).round().clip(lower=1)).clip(lower=0).astype(int)
    start = domains["start"] + spare // 2
    return split(domains.assign(start=start, end=start + widths - spare), widest)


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
