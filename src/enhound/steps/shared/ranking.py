"""Ranking a sample's sites, for its own list and for its scores in the consensus."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from enhound.annotate.placing import Calls
from enhound.annotate.ranking import Ranking, rank_sites
from enhound.annotate.score import SCORE_MODEL
from enhound.annotate.score_features import SCORED_MARKS
from enhound.annotate.settings import CombineSettings
from enhound.base.errors import InputError
from enhound.base.marks import ACETYLATION, OPEN_CHROMATIN
from enhound.formats.bed import read_regions
from enhound.formats.stored.catalogue import BUNDLED, open_model
from enhound.genome.chromosomes import Genome
from enhound.sample.sample import Sample

RANKED_MARKS = {*SCORED_MARKS, *OPEN_CHROMATIN, *ACETYLATION}


def rank_sample(
    sample: Sample,
    calls: Calls,
    genome: Genome,
    *,
    tss: pd.DataFrame | None,
    dmrs: pd.DataFrame | None,
    blacklist: pd.DataFrame | None,
    settings: CombineSettings,
) -> Ranking:
    return rank_sites(
        open_model(BUNDLED / f"{SCORE_MODEL}.model", "score"),
        sample.peaks(from_tracks=True),
        calls,
        genome,
        tss=tss,
        dmrs=dmrs,
        blacklist=blacklist,
        is_acetylation_tested=bool(sample.sound_files(ACETYLATION)),
        settings=settings,
    )


def read_method_calls(files: Mapping[str, Path | None], genome: Genome) -> Calls:
    """The calls of REPTILE and of GEP, from the files that are given."""
    return {method: _scored_calls(path, genome) for method, path in files.items() if path}


def _scored_calls(path: Path, genome: Genome) -> pd.DataFrame:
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
