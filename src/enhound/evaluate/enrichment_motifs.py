"""Known motifs in a set of regions against genomic sequence of the same length and GC content."""

import zlib
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.annotate.motifs import Scanner, window_pvalues
from enhound.base.errors import InputError
from enhound.evaluate.enrichment import results_table
from enhound.evaluate.enrichment_fisher import log_tail
from enhound.evaluate.enrichment_matching import UNKNOWN_TOLERANCE, Matched
from enhound.genome.sequence import (
    Bases,
    Motif,
    RunningCount,
    is_gc,
    region_sequences,
    with_sequence,
)

BACKGROUND_SEQUENCES = 20_000
MAX_COPIES = 10
SITE_PVALUE = 1e-4
GC_TOLERANCE = 0.01
DRAWS_BY_ROUND = (16, 64, 256, 1024)
REGION, BACKGROUND = 0, 1


def motif_enrichment(
    regions: pd.DataFrame,
    motifs: Sequence[Motif],
    chromosomes: Iterable[tuple[str, Bases]],
    *,
    site_pvalue: float = SITE_PVALUE,
    blacklist: pd.DataFrame | None = None,
    seed: int = 0,
    threads: int = 1,
) -> pd.DataFrame:
    """Fisher's one-sided test of the share of regions that hold each motif."""
    limits = _site_limits(motifs, site_pvalue)
    sizes, hits = np.zeros(2, np.int64), np.zeros((2, len(motifs)), np.int64)
    sequences = matched_sequences(regions, chromosomes, blacklist, seed)
    for labels, _, costs in Scanner(motifs).scan(sequences, threads):
        for label in (REGION, BACKGROUND):
            sizes[label] += np.count_nonzero(labels == label)
            hits[label] += (costs[labels == label] <= limits).sum(axis=0)
    if 2 * sizes[REGION] < len(regions):
        raise InputError(
            f"only {sizes[REGION]:,} of {len(regions):,} regions have background sequence of their "
            "length and GC content; give the whole genome's FASTA, not hard-masked"
        )
    ours, theirs = sizes[:, None]
    logs = [log_tail(own[REGION], ours, theirs, own.sum(keepdims=True)) for own in hits.T]
    return results_table(
        "motif",
        [motif.name for motif in motifs],
        size=sizes[REGION],
        background_size=sizes[BACKGROUND],
        observed=hits[REGION],
        expected=hits[BACKGROUND] * sizes[REGION] / sizes[BACKGROUND],
        pvalue=np.exp(logs),
        log_pvalue=logs,
    )


def matched_motif_enrichment(
    matched: Matched,
    motifs: Sequence[Motif],
    chromosomes: Iterable[tuple[str, Bases]],
    *,
    site_pvalue: float = SITE_PVALUE,
    threads: int = 1,
) -> pd.DataFrame:
    """The same against the user's background."""
    holds = motifs_held(matched.regions, motifs, chromosomes, site_pvalue, threads)
    return matched.table("motif", [motif.name for motif in motifs], holds)


def motifs_held(
    regions: pd.DataFrame,
    motifs: Sequence[Motif],
    chromosomes: Iterable[tuple[str, Bases]],
    site_pvalue: float = SITE_PVALUE,
    threads: int = 1,
) -> NDArray[np.bool_]:
    """Motifs by regions."""
    limits = _site_limits(motifs, site_pvalue)
    holds = np.zeros((len(motifs), len(regions)), bool)
    for rows, _, costs in Scanner(motifs).scan(region_sequences(regions, chromosomes), threads):
        holds[:, rows] = (costs <= limits).T
    return holds


def _site_limits(motifs: Sequence[Motif], site_pvalue: float) -> np.ndarray:
    uniform = window_pvalues(motifs, np.array([0.5]))[0]
    # A short motif never reaches the p-value, so its perfect match counts.
    return np.maximum((uniform[:, :-1] <= site_pvalue).sum(axis=1) - 1, 0)


def matched_sequences(
    regions: pd.DataFrame,
    chromosomes: Iterable[tuple[str, Bases]],
    blacklist: pd.DataFrame | None,
    seed: int,
) -> Iterator[tuple[int, Bases]]:
    """Each region's sequence and its background copies. A region with no match is left out."""
    copies = min(max(BACKGROUND_SEQUENCES // len(regions), 1), MAX_COPIES)
    avoided = pd.concat([regions, blacklist]).groupby("chrom", observed=True)[["start", "end"]]
    spans, rows_on = avoided.obj[["start", "end"]].to_numpy(), avoided.indices
    for name, bases, _, starts, ends in with_sequence(regions, chromosomes):
        # Seeded by name, so that the order of the FASTA does not matter.
        random = np.random.default_rng([seed, zlib.crc32(name.encode())])
        wanted = starts.repeat(copies), ends.repeat(copies)
        drawn = _draw_matches(bases, *wanted, spans[rows_on[name]], random).reshape(-1, copies)
        for start, end, matches in zip(starts.tolist(), ends.tolist(), drawn.tolist(), strict=True):
            if min(matches) >= 0:
                yield REGION, bases[start:end].copy()
                yield from ((BACKGROUND, bases[at : at + end - start].copy()) for at in matches)


def _draw_matches(
    bases: Bases,
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    avoided: NDArray[np.int64],
    random: np.random.Generator,
) -> NDArray[np.int64]:
    """A random start for each range, outside `avoided` and of like GC content; -1 if none."""
    gc = RunningCount(is_gc(bases))
    mask = bases == ord("N")
    lengths, wanted = ends - starts, gc.between(starts, ends)
    readable = RunningCount(mask).between(starts, ends) <= UNKNOWN_TOLERANCE * lengths
    for start, end in avoided.tolist():
        mask[start:end] = True
    unusable = RunningCount(mask)
    matches = np.full(len(starts), -1)
    for draws in DRAWS_BY_ROUND:
        rows = np.flatnonzero(readable & (matches < 0))
        if not len(rows):
            break
        length = lengths[rows, None]
        at = random.integers(0, len(bases) - length + 1, (len(rows), draws))
        fits = np.abs(gc.between(at, at + length) - wanted[rows, None]) <= GC_TOLERANCE * length
        fits[fits] = unusable.between(at[fits], (at + length)[fits]) == 0
        first = at[np.arange(len(rows)), fits.argmax(axis=1)]
        matches[rows] = np.where(fits.any(axis=1), first, -1)
    return matches
