"""What a sample's score is made from: peaks, tracks that stand in for them, and calls."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from enhound.annotate.placing import Calls
from enhound.annotate.ranking import Ranking, rank_sites
from enhound.annotate.score import SCORE_MODEL
from enhound.annotate.score_features import tracks_scored
from enhound.annotate.settings import CombineSettings
from enhound.base.errors import InputError
from enhound.base.marks import METH
from enhound.base.remembering import recalled
from enhound.formats.bed import read_blacklist, read_regions
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.stored.catalogue import BUNDLED, open_model
from enhound.genome.chromosomes import Genome
from enhound.gep.feature_names import gep_mark, named_as_in
from enhound.gep.peaks import Peaks, pool_peaks
from enhound.steps.shared.peaks import peak_marks, read_peaks
from enhound.steps.shared.track_peaks import is_fold_change, peaks_of_track

log = logging.getLogger(__name__)


def peaks_and_tracks(rows: list[Row], genome: Genome) -> tuple[Peaks, list[Row]]:
    """One sample's peaks, and the tracks that the score reads besides."""
    given = read_peaks([row for row in rows if kind_of(row) != "bigwig"], None, genome)
    return given, _standing_in(rows, named_as_in(peak_marks(rows, None), given))


def _standing_in(rows: list[Row], with_peaks: list[str]) -> list[Row]:
    """The tracks that the score reads, for marks that have no peaks."""
    tracks = []
    for row in dict.fromkeys(rows):
        if row.mark != METH and kind_of(row) == "bigwig":
            if is_fold_change(row):
                tracks.append(row)
            else:
                log.info("%s is no log2 fold change, so the score does not read it", row.file)
    read = tracks_scored(with_peaks, [row.mark for row in tracks])
    return [row for row in tracks if row.mark in read]


def peaks_of_tracks(rows: list[Row], genome: Genome) -> Peaks:
    found = defaultdict(list)
    for row in rows:
        if len(peaks := peaks_of_track(row, genome)):
            found[gep_mark(row.mark)].append(peaks)
    return {mark: pool_peaks(files) for mark, files in found.items()}


def sample_ranking(
    peaks: Peaks,
    calls: Calls,
    genome: Genome,
    read_from: tuple[list[Row], Mapping[str, Path | None], Path | None],
    tss: pd.DataFrame | None,
    dmrs: Path | None,
    blacklist: Path | None,
    settings: CombineSettings,
) -> Ranking:
    """A run's consensus gets what combine found, known by the files of peaks, calls and genes."""
    rows, call_files, annotation = read_from
    sources = [(row.mark, row.file) for row in rows], [call_files[name] for name in sorted(calls)]
    return recalled(
        (*sources, sorted(calls), genome, annotation, dmrs, blacklist, settings),
        lambda: rank_sites(
            open_model(BUNDLED / f"{SCORE_MODEL}.model", "score"),
            peaks,
            calls,
            genome,
            tss=tss,
            dmrs=read_regions(dmrs, genome) if dmrs else None,
            blacklist=read_blacklist(blacklist, genome),
            settings=settings,
        ),
    )


def read_calls(path: Path, genome: Genome) -> pd.DataFrame:
    calls = read_regions(path, genome)
    if not calls["score"].between(0, 1000).all():
        raise InputError("column 5 must hold a score from 0 to 1000 on every row.", path)
    if calls["score"].max() <= 1 and (calls["score"] % 1).any():
        raise InputError(
            "its scores run from 0 to 1, as in a table of scored regions. Give the BED of calls, "
            "whose scores run to 1000.",
            path,
        )
    return calls
