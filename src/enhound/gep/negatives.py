"""The negative class: the paper's promoters, gene bodies and heterochromatin, and primed sites."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.base.marks import ACTIVITY_MARK, Role, marks_with
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.pieces import split
from enhound.genome.places import PLACE
from enhound.gep.feature_names import OPEN
from enhound.gep.peaks import Peaks, covered_by
from enhound.gep.settings import GepShares

PROMOTER, GENE_BODY, HETEROCHROMATIN = "promoter", "gene body", "heterochromatin"
PRIMED = "primed"
_REPRESSIVE = marks_with(Role.SILENCING)
_ROUNDS = 40


def default_heterochromatin(peaks: Peaks, genes: pd.DataFrame, genome: Genome) -> pd.DataFrame:
    """Repressive peaks; without any, the 10 kb stretches that hold no peak and no gene."""
    if any(mark in peaks for mark in _REPRESSIVE):
        return covered_by(peaks, _REPRESSIVE)
    stretches = split(genome.regions(), 10_000)
    used = intervals.overlaps(stretches, covered_by(peaks, peaks))
    return stretches[~used & ~intervals.overlaps(stretches, genes)]


def primed_sites(peaks: Peaks, avoid: pd.DataFrame, width: int) -> pd.DataFrame:
    """Centres of open sites without H3K27ac, whose windows are clear of what is to be avoided.

    Shown none, a model takes every open site for an active enhancer.
    """
    if OPEN not in peaks or ACTIVITY_MARK not in peaks:
        return avoid[:0]
    centres = intervals.centres(peaks[OPEN][PLACE])
    taken = pd.concat([avoid[PLACE], peaks[ACTIVITY_MARK][PLACE]])
    return centres[~intervals.overlaps(intervals.resize(centres, width), taken)]


def sample_negatives(
    positives: pd.DataFrame,
    sources: Mapping[str, pd.DataFrame],
    shares: GepShares,
    genome: Genome,
    width: int,
    seed: int,
) -> pd.DataFrame:
    """As many windows as there are positives, on the same chromosomes, each with its `kind`.

    None overlaps a positive, and only promoters overlap a promoter. Where a chromosome has no
    room for a kind, another one gives it.
    """
    rng = np.random.default_rng(seed)
    chromosomes = rng.permutation(positives["chrom"].cat.codes.to_numpy())
    parts = {
        PROMOTER: shares.gep_promoter_share,
        GENE_BODY: shares.gep_gene_body_share,
        HETEROCHROMATIN: shares.gep_heterochromatin_share,
    }
    if len(sources.get(PRIMED, ())):
        parts[PRIMED] = shares.gep_primed_share
    bounds = np.cumsum([0, *parts.values()]) / sum(parts.values()) * len(positives)
    bounds = bounds.round().astype(int)
    drawn = []
    for kind, first, last in zip(parts, bounds[:-1], bounds[1:], strict=True):
        avoided = [positives] if kind == PROMOTER else [positives, sources[PROMOTER]]
        avoid = pd.concat(regions[PLACE] for regions in avoided)
        source = intervals.merge(sources[kind])
        wanted = chromosomes[first:last]
        for attempt in range(2 * _ROUNDS if len(source) else 0):
            if not len(wanted):
                break
            points = _points(source, wanted, rng, anywhere=attempt >= _ROUNDS)
            windows = intervals.resize(points, width, genome)
            clear = ~intervals.overlaps(windows, avoid)
            drawn.append(windows[clear].assign(kind=kind))
            wanted = wanted[~clear]
        if len(wanted):
            raise InputError(
                f"there is no room for {last - first:,} {kind} windows clear of the positives. "
                "Give more such regions, a share of 0 for them, or negatives of your own."
            )
    return intervals.sort(pd.concat(drawn))


def _points(
    source: pd.DataFrame, chromosomes: np.ndarray, rng: np.random.Generator, anywhere: bool
) -> pd.DataFrame:
    """A random base of `source` on each of these chromosomes, where it has any."""
    before = np.append(0, np.cumsum(source["end"] - source["start"]))
    codes = source["chrom"].cat.codes.to_numpy()
    low, high = (before[np.searchsorted(codes, chromosomes, side)] for side in ("left", "right"))
    free = anywhere | (low == high)
    bases = rng.integers(np.where(free, 0, low), np.where(free, before[-1], high))
    row = np.searchsorted(before, bases, side="right") - 1
    start = source["start"].to_numpy()[row] + bases - before[row]
    return pd.DataFrame({"chrom": source["chrom"].array[row], "start": start, "end": start + 1})
