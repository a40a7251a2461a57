"""The paper's protocol around the classifier: preselecting windows, shrinking and clustering."""

import numpy as np
import pandas as pd

from enhound.base.marks import ACETYLATION
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.gep.choice import BOUNDARY_MARKS, require_one_of
from enhound.gep.peaks import Peaks, covered_by
from enhound.gep.settings import GepCalling, GepWindows


def promoters(tss: pd.DataFrame, settings: GepWindows) -> pd.DataFrame:
    """The promoter of each TSS. One with no strand has its upstream part on both sides."""
    upstream, downstream = settings.gep_promoter_upstream, settings.gep_promoter_downstream
    start = np.where(tss["strand"] == "-", tss["end"] - downstream, tss["start"] - upstream)
    end = np.where(tss["strand"] == "+", tss["start"] + downstream, tss["end"] + upstream)
    regions = pd.DataFrame({"chrom": tss["chrom"], "start": start.clip(min=0), "end": end})
    return regions[regions["end"] > regions["start"]]


def preselect(
    peaks: Peaks, promoter_tss: pd.DataFrame, genome: Genome, settings: GepWindows
) -> pd.DataFrame:
    """The windows of the genome's grid that touch an acetylation peak and no promoter."""
    require_one_of(ACETYLATION, peaks, "preselect windows")
    active = covered_by(peaks, ACETYLATION)
    width, step = settings.gep_window, settings.gep_step
    ends = (active["end"] - 1) // step + 1
    # A window that touches two peaks belongs to the first.
    taken = ends.shift(fill_value=0).where(active["chrom"] == active["chrom"].shift(), 0)
    firsts = np.maximum((active["start"] - width) // step + 1, taken)
    owners, places = intervals.expand_ranges(np.asarray(firsts), ends.to_numpy())
    windows = pd.DataFrame({"chrom": active["chrom"].array[owners], "start": places * step})
    windows["end"] = np.minimum(windows["start"] + width, genome.lengths_of(windows["chrom"]))
    distal = ~intervals.overlaps(windows, promoters(promoter_tss, settings))
    return windows[distal].reset_index(drop=True)


def shrink(windows: pd.DataFrame, peaks: Peaks) -> pd.DataFrame:
    """Each window cut to its outermost bases under an enhancer mark; dropped if it has none."""
    require_one_of(BOUNDARY_MARKS, peaks, "shrink windows")
    marked = covered_by(peaks, BOUNDARY_MARKS)
    window, peak = intervals.overlap_pairs(windows, marked)
    firsts = np.diff(window, prepend=-1) > 0
    lasts = np.roll(firsts, -1)
    kept = windows.iloc[window[firsts]].reset_index(drop=True)
    return kept.assign(
        start=np.maximum(kept["start"], marked["start"].to_numpy()[peak[firsts]]),
        end=np.minimum(kept["end"], marked["end"].to_numpy()[peak[lasts]]),
    )


def positive_sites(windows: pd.DataFrame, peaks: Peaks, settings: GepCalling) -> pd.DataFrame:
    """The windows above the cutoff, shrunk."""
    return shrink(windows.loc[windows["score"] > settings.gep_cutoff, [*PLACE, "score"]], peaks)


def clustered(sites: pd.DataFrame) -> pd.DataFrame:
    """Sites merged where they overlap, with their mean `score`."""
    cluster = intervals.clusters(sites, gap=-1)
    means = np.bincount(cluster, sites["score"]) / np.bincount(cluster)
    return intervals.merge(sites, gap=-1).assign(score=means)
