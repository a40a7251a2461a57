"""Making feature tables from tracks, and taking a sample out of them."""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.base.errors import UsageError, require_samples
from enhound.base.threads import ordered_map
from enhound.genome import intervals
from enhound.genome.feature_tables import OWN, Columns, FeatureTables
from enhound.genome.windows import Windows
from enhound.models.model import Description
from enhound.reptile.choice import marks_of, require_unit
from enhound.reptile.target import Target, sound_references
from enhound.tracks.survey import Background
from enhound.tracks.track import Spans, Tracks
from enhound.tracks.units import LARGEST_LOG_RATIO, Unit

log = logging.getLogger(__name__)


def with_ids(regions: pd.DataFrame, stem: str) -> pd.DataFrame:
    """Each region's name as its `id`, or a running number unless all the names differ."""
    names = regions["name"]
    if names.is_unique and not (names == ".").any():
        return regions.assign(id=names)
    if (names != ".").any():
        log.info("Not every %s has a name of its own, so they are numbered in order.", stem)
    return regions.assign(id=[f"{stem}_{number + 1}" for number in range(len(regions))])


def dmrs_inside(regions: pd.DataFrame, dmrs: pd.DataFrame) -> pd.DataFrame:
    """A row, with the id DMR:REGION, for each DMR and each region that it lies wholly inside."""
    inner, outer = intervals.overlap_pairs(dmrs, regions)
    pairs, around = (f.iloc[rows].reset_index() for f, rows in ((dmrs, inner), (regions, outer)))
    ids = pairs["id"].astype(str).str.replace(":", "_") + ":" + around["id"].astype(str)
    return pairs.assign(id=ids)[
        (pairs["start"] >= around["start"]) & (pairs["end"] <= around["end"])
    ]


def measure(
    tracks: Tracks, regions: pd.DataFrame, dmrs: pd.DataFrame, windows: Windows, threads: int
) -> tuple[Columns, Columns, Background]:
    """Each track's means over the regions, the DMRs and a sample of the genome, in one reading."""
    spans = Spans(regions, dmrs, windows.surveyed)
    listed = [(mark, sample) for mark in tracks for sample in tracks[mark]]
    means = ordered_map(lambda key: tracks[key[0]][key[1]].means(spans), listed, threads)
    of_regions: Columns = {mark: {} for mark in tracks}
    of_dmrs: Columns = {mark: {} for mark in tracks}
    background: Background = {mark: {} for mark in tracks}
    for (mark, sample), values in zip(listed, means, strict=True):
        parts = np.split(values, np.cumsum([len(regions), len(dmrs)]))
        of_regions[mark][sample], of_dmrs[mark][sample], sampled = parts
        background[mark][sample] = tracks[mark][sample].survey(windows, sampled)
    return of_regions, of_dmrs, background


@dataclass(frozen=True, eq=False)
class MeasuredRegions:
    """Feature tables, and their tracks' genome-wide background if it is known."""

    tables: FeatureTables
    background: Background
    path: Path

    def target(self, sample: str | None, references: list[str] | None = None) -> Target:
        """A sample of the tables beside the given references, or else all the other samples."""
        regions = self.tables.regions
        samples = list(dict.fromkeys(name for group in regions.columns.values() for name in group))
        if regions.has_one_sample:
            sample, references = OWN, None
        elif sample is None:
            raise UsageError(f"Give --sample: one of {', '.join(samples[:20])}.")
        require_samples([sample, *(references or [])], samples)
        compared = {}
        for mark, columns in regions.columns.items():
            if sample in columns:
                others = [
                    name for name in references or samples if name in columns.keys() - {sample}
                ]
                if self.background:
                    others = sound_references(mark, {s: self.background[mark][s] for s in others})
                compared[mark] = list(dict.fromkeys(others))
        return Target(sample, compared, self.background, regions.has_one_sample)

    def require_units(self, target: Target, model: Description) -> None:
        """Without a background, only values too large for a logarithm give coverage away."""
        for mark in marks_of(model):
            for sample in target.sample, *target.references[mark]:
                if self.background:
                    require_unit(mark, self.background[mark][sample].unit, self.path, model)
                elif (self.tables.regions.columns[mark][sample] > LARGEST_LOG_RATIO).any():
                    require_unit(mark, Unit.COVERAGE, self.path, model)
