"""Scores every window and DMR of a genome, a piece at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.genome.contigs import foreign_contigs
from enhound.genome.intervals import expand_ranges
from enhound.genome.windows import Windows, in_piece
from enhound.models.model import Candidates
from enhound.reptile import choice
from enhound.reptile.choice import require_unit
from enhound.reptile.features import Intensities
from enhound.reptile.references import ReferencePanel
from enhound.reptile.scoring import REGIONS, Scorer
from enhound.reptile.surroundings import with_surroundings
from enhound.reptile.target import Target
from enhound.tracks.survey import TrackSurvey, rounded
from enhound.tracks.track import Spans, Track, Tracks


@dataclass(frozen=True, eq=False)
class ScoredPiece:
    """Regions with a `score`, which is NaN where the sample has no data."""

    piece: range
    windows: pd.DataFrame
    dmrs: pd.DataFrame


def target_tracks(
    tracks: Tracks, sample: str, references: list[str] | None, models: Candidates
) -> dict[str, Track]:
    """The sample's tracks that are worth reading. Stops now if no model could fit them.

    `references` is None where they are in a file that is yet to be opened.
    """
    at_hand = {
        mark: choice.ENOUGH_REFERENCES if references is None else len(group.keys() & references)
        for mark, group in tracks.items()
        if sample in group
    }
    choice.choose_model(at_hand, models)
    useful = {mark: tracks[mark][sample] for mark in choice.useful_marks(at_hand, models)}
    for mark, track in useful.items():
        require_unit(mark, track.unit, track.source, models.given)
    return useful


def survey_target(
    sample: str, tracks: dict[str, Track], references: ReferencePanel, threads: int
) -> Target:
    """The sample beside its references. Its tracks are read only if they are new to the file."""
    windows = references.windows

    def survey(mark: str) -> TrackSurvey:
        if known := references.background.get(mark, {}).get(sample):
            return known
        return tracks[mark].survey(windows)

    own = dict(zip(tracks, ordered_map(survey, tracks, threads), strict=True))
    return Target(
        sample,
        {mark: [s for s in references.members.get(mark, []) if s != sample] for mark in tracks},
        {mark: references.background.get(mark, {}) | {sample: own[mark]} for mark in tracks},
    )


def scan(
    scorer: Scorer,
    tracks: dict[str, Track],
    references: ReferencePanel,
    dmrs: pd.DataFrame,
    threads: int,
) -> Iterator[ScoredPiece]:
    grid, sample = references.windows, scorer.target.sample
    spare_threads = max(1, threads // len(grid.pieces))
    is_foreign = pd.Index(grid.genome.names).isin(foreign_contigs(grid.genome))

    def read(number: int, *regions: pd.DataFrame) -> Intensities:
        widths = np.concatenate([frame["end"] - frame["start"] for frame in regions])
        sampled = in_piece(grid.surveyed, grid.pieces[number])
        spans = Spans(*regions, grid.surveyed[sampled])
        own = {}
        for mark in choice.marks_of(scorer.model):
            own[mark], again = np.split(tracks[mark].means(spans), [len(widths)])
            # Subtracting any other track than the one that was summed would pass unnoticed.
            before = scorer.target.background[mark][sample].means[sampled]
            if not np.array_equal(rounded(again), before, equal_nan=True):
                message = f"it was made from another {mark} track of {sample}. Make it again."
                raise InputError(message, references.path)
        compared = choice.compared_marks(scorer.model)
        means = {
            mark: references.mean_without(sample, own[mark], mark, number) for mark in compared
        }
        return Intensities(widths, own, means)

    def score(number: int) -> ScoredPiece:
        piece = grid.pieces[number]
        windows, inside = grid.within(piece), dmrs[in_piece(dmrs, piece)]
        both = read(number, windows, inside)
        nearest = grid.nearest(inside, piece)
        both = with_surroundings(both, nearest, grid, piece)
        has_data = np.logical_or.reduce([~np.isnan(means) for means in both.own.values()])
        has_data &= ~is_foreign[np.concatenate([f["chrom"].cat.codes for f in (windows, inside)])]
        scores = np.full(len(has_data), np.nan, np.float32)
        of_windows, of_dmrs = slice(len(windows)), slice(len(windows), None)
        if has_data.any():
            scores[of_windows] = scorer.score(both[of_windows], REGIONS, spare_threads)
            around = np.append(scores[of_windows], np.float32("nan"))[nearest]
            scores[of_dmrs] = scorer.score_among_windows(both[of_dmrs], around, grid.width)
            scores[~has_data] = np.nan
        return ScoredPiece(
            piece, windows.assign(score=scores[of_windows]), inside.assign(score=scores[of_dmrs])
        )

    return ordered_map(score, range(len(grid.pieces)), threads)


def score_track(scored: ScoredPiece, grid: Windows) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """For each step of each chromosome, the best of the window centred there and any DMR."""
    names = grid.genome.names[scored.piece.start : scored.piece.stop]
    bounds = np.cumsum([0, *(-(-grid.genome.sizes[name] // grid.step) for name in names)])

    def bins(regions: pd.DataFrame, positions: pd.Series) -> NDArray[np.int64]:
        chromosomes = regions["chrom"].cat.codes.to_numpy(np.int64) - scored.piece.start
        return bounds[chromosomes] + positions.to_numpy() // grid.step

    windows, dmrs = scored.windows, scored.dmrs
    values = np.full(bounds[-1], np.nan, np.float32)
    values[bins(windows, (windows["start"] + windows["end"]) // 2)] = windows["score"]
    rows, covered = expand_ranges(bins(dmrs, dmrs["start"]), bins(dmrs, dmrs["end"] - 1) + 1)
    np.fmax.at(values, covered, dmrs["score"].to_numpy()[rows])
    return zip(names, np.split(values.round(3), bounds[1:-1]), strict=True)
