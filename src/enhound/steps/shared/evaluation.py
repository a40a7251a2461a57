"""Reading what `evaluate` compares, and checking that the files belong together."""

import logging
from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from enhound.base.errors import InputError, UsageError
from enhound.evaluate.baselines import WITHIN_DHS, dhs_baselines, mark_baselines
from enhound.evaluate.call_sets import pooled, segmentation_states
from enhound.formats.annotation.tested_elements import LabelledElements, read_places, read_scores
from enhound.formats.bed import read_regions
from enhound.formats.sheets.evidence import needs_fasta, read_evidence
from enhound.formats.sheets.samplesheet import Row
from enhound.genome.chromosomes import Genome
from enhound.genome.places import require_shared_chromosomes
from enhound.steps.shared.findings import Findings
from enhound.steps.shared.reptile_inputs import load_tracks, open_measured
from enhound.tracks.track import Spans

log = logging.getLogger(__name__)
Scores = dict[str, np.ndarray]


class MetricFindings(Findings):
    metrics: list[dict[Hashable, Any]]  # the rows of the table


def names_of(paths: list[Path], given: list[str] | None, flag: str) -> list[str]:
    """The given names, or else the files' own, in full where two would be alike."""
    if given and len(given) != len(paths):
        raise UsageError(f"Give one {flag} for each of the {len(paths)} files, or none.")
    stems = [Path(path.name.removesuffix(".gz")).stem for path in paths]
    names = given or (stems if len(set(stems)) == len(stems) else list(map(str, paths)))
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise UsageError(f'Two files are called "{repeated[0]}". Give each a {flag} of its own.')
    return names


def read_replicates(paths: list[Path], genome: Genome | None) -> list[pd.DataFrame]:
    replicates = [read_regions(path, genome) for path in paths]
    if genome is None:
        require_shared_chromosomes(dict(zip(map(str, paths), replicates, strict=True)))
    return replicates


def read_call_sets(
    paths: list[Path], states: list[str], genome: Genome | None
) -> list[pd.DataFrame]:
    """Each file's calls. Of a file that has any of the `states`, only those rows are calls."""
    call_sets, unseen = [], set(states)
    for path in paths:
        calls = read_regions(path, genome)
        chosen = calls["name"].isin(states)
        unseen -= set(calls["name"][chosen])
        if chosen.any():
            calls = calls[chosen].assign(name=".")
        elif found := segmentation_states(calls):
            raise InputError(
                "this is a segmentation of the whole genome. Name its enhancer states with "
                f"--state: it has {', '.join(found)}.",
                path,
            )
        elif calls.empty:
            log.warning("%s holds no calls.", path)
        call_sets.append(calls)
    if unseen:
        raise InputError(f'no call set has the state "{min(unseen)}" in its fourth column.')
    return call_sets


def read_evidence_sets(rows: list[Row], genome: Genome | None) -> dict[str, pd.DataFrame]:
    categories: dict[str, list[pd.DataFrame]] = {}
    for row in rows:
        if needs_fasta(row):
            log.warning("%s holds motif matrices, not sites, and is left out.", row.file)
        else:
            categories.setdefault(row.mark, []).append(read_evidence(row, genome))
    return {category: pooled(files) for category, files in categories.items()}


def with_scores(elements: LabelledElements, files: dict[str, Path]) -> LabelledElements:
    """The elements that every file scores, each file as one more of their columns."""
    for name, path in files.items():
        if name in elements.columns:
            raise UsageError(f'A column is called "{name}" too. Give {path} another --name.')
        scores = read_scores(path, elements.regions)
        elements = _listed_in(elements, scores.index, path)
        elements = replace(elements, columns=elements.columns.assign(**{name: scores}))
    return elements


def with_places(elements: LabelledElements, feature_table: Path) -> LabelledElements:
    places = read_places(feature_table)
    elements = _listed_in(elements, places.index, feature_table)
    return replace(elements, regions=places.loc[elements.labels.index])


def _listed_in(elements: LabelledElements, ids: pd.Index, path: Path) -> LabelledElements:
    wanted = elements.labels.index
    found = wanted.isin(ids)
    if not found.any():
        raise InputError(f'it has none of the labelled ids, such as "{wanted[0]}".', path)
    if not found.all():
        log.warning(
            '%s lacks %d of the %d labelled elements, such as "%s". No method is judged on them.',
            *(path, (~found).sum(), len(found), wanted[~found][0]),
        )
    kept = wanted[found]
    regions = None if elements.regions is None else elements.regions.loc[kept]
    return LabelledElements(elements.labels.loc[kept], regions, elements.columns.loc[kept])


def table_baselines(path: Path, sample: str | None, ids: pd.Index) -> Scores:
    measured = open_measured(path, None, None)
    target, table = measured.target(sample), measured.tables.regions
    rows = pd.Index(table.ids).get_indexer(ids)
    return mark_baselines({m: table.columns[m][target.sample][rows] for m in target.references})


def signal_baselines(elements: pd.DataFrame, sheet: list[Row], dhs: pd.DataFrame | None) -> Scores:
    """From one sample's bigWigs, and its DHSs."""
    baselines: Scores = {}
    in_dhs: Scores = {}
    if sheet:
        for mark, samples in load_tracks(sheet, None, keep_coverage=True).items():
            (track,) = samples.values()
            for file in track.files:
                file.signal.genome.place(
                    elements.set_axis([0] * len(elements)), "the labelled elements"
                )
            baselines |= mark_baselines({mark: track.means(Spans(elements))})
            if dhs is not None and mark in WITHIN_DHS:
                in_dhs[mark] = track.means(Spans(dhs))
    return baselines if dhs is None else baselines | dhs_baselines(elements, dhs, in_dhs)
