"""Whether an experiment failed, from its track or from its peaks."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np
import pandas as pd

from enhound.base.marks import Role, fills
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.tracks.survey import LEAST_WINDOWS, TrackSurvey, neighbours, noise_of
from enhound.tracks.units import Unit

LEAST_METHYLATION = 0.2
# In log2. Simulated failed ChIPs stay below these at all but the lowest depths.
LEAST_PEAK_HEIGHT = 1.4
LEAST_NEIGHBOUR_RISE = 0.7
BENEFIT_OF_DOUBT = 2  # standard errors of that rise, which are large on a small genome
# In standard deviations of the noise, which alone puts these quantiles at 2.3 and 3.1.
CLEAR_OF_NOISE = {0.99: 3.1, 0.999: 6}
RISE_OVER_NOISE = 0.45

# Peaks a Mb. Any cell has several times more of the plentiful marks; a good P300 can have 1.
_PLENTIFUL = Role.OPEN | Role.ACETYLATION | Role.PRIMING | Role.PROMOTER
_STRAY_DENSITY, _STRAY_DENSITY_IF_RARE = 1, 0.1
OUTNUMBERED = 20  # times, by another file: reads of a small region give few peaks of every mark
_WIDE = 50_000_000  # bp; a shorter stretch may be a gene desert


def track_failure(survey: TrackSurvey) -> str:
    """Why the track cannot mark enhancers, if it cannot."""
    if len(survey.means) >= 2 * LEAST_WINDOWS and not survey.values.size:
        return "holds no signal"
    if not survey.is_genome_wide:
        return ""
    if survey.unit == Unit.LEVEL:
        is_bare = np.median(survey.values) < LEAST_METHYLATION
        return "is low across the genome, so low stretches mark nothing" if is_bare else ""
    if _has_peaks(survey, BENEFIT_OF_DOUBT):
        return ""
    return "shows no enrichment above noise, as in a failed ChIP"


def is_in_doubt(survey: TrackSurvey) -> bool:
    """Whether only the allowance for chance keeps this ChIP from counting as failed."""
    is_judged = survey.is_genome_wide and survey.unit != Unit.LEVEL
    return is_judged and not (survey.failure or _has_peaks(survey, 0))


def _has_peaks(survey: TrackSurvey, standard_errors: float) -> bool:
    """Broad marks raise their neighbours; narrow ones stand clear of the noise."""
    heights = survey.heights()
    pairs = neighbours(heights)
    if not pairs.size:
        return True
    noise, is_high = noise_of(heights), pairs >= np.quantile(pairs, 0.99)
    # A small genome's windows overlap, so a run of high ones is a single peak's evidence.
    peaks = (np.diff(is_high, prepend=False) & is_high).sum() / len(pairs)
    rise = pairs[::-1][is_high].mean() - pairs.mean() + standard_errors * noise / np.sqrt(peaks)
    is_broad = rise >= max(LEAST_NEIGHBOUR_RISE, RISE_OVER_NOISE * noise)
    is_clear = any(np.nanquantile(heights, q) >= z * noise for q, z in CLEAR_OF_NOISE.items())
    return bool(is_broad or (is_clear and np.log2(survey.enrichment) >= LEAST_PEAK_HEIGHT))


def outnumbering(
    peaks: pd.DataFrame, mark: str, others: Mapping[str, pd.DataFrame], sizes: Mapping[str, int]
) -> str:
    """The name of one of the sample's `others`, if beside it these peaks are mere strays."""
    reached = set(peaks["chrom"].unique())
    if not _are_few(peaks, mark, sum(sizes[name] for name in reached)):
        return ""
    counts = ((name, each["chrom"].isin(reached).sum()) for name, each in others.items())
    return next((name for name, count in counts if count > OUTNUMBERED * len(peaks)), "")


def should_have_peaks(
    chromosomes: Collection[str], others: Iterable[pd.DataFrame], genome: Genome
) -> bool:
    """Whether even stray peaks would be many on these chromosomes, and another mark has more."""
    strays = _STRAY_DENSITY * genome.bases_of(chromosomes) / 1e6
    most = max((each["chrom"].isin(chromosomes).sum() for each in others), default=0)
    return strays >= OUTNUMBERED and most > strays


def are_sparse(peaks: pd.DataFrame, mark: str) -> bool:
    """Too few for a sound experiment. By itself that is only a doubt."""
    span = intervals.spanned_bases(peaks)
    return span >= _WIDE and _are_few(peaks, mark, span)


def _are_few(peaks: pd.DataFrame, mark: str, bases: int) -> bool:
    least = _STRAY_DENSITY if fills(mark, _PLENTIFUL) else _STRAY_DENSITY_IF_RARE
    return len(peaks) < least * bases / 1e6
