"""Finding a finished run's files, and reading those that are about its cohort."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from enhound.annotate.consensus import best_call, called_in, consensus_sites
from enhound.base.errors import InputError, UsageError, require_samples
from enhound.base.kinds import Kind
from enhound.base.marks import mark_name
from enhound.compare.design import CompareSettings
from enhound.formats.results import tables
from enhound.formats.results.run_record import PEAKS, SCORES, Run, SampleRecord, StepNotes
from enhound.formats.sheets.samplesheet import Row
from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.report.cohort import Cohort, Comparison

log = logging.getLogger(__name__)

Files = dict[str, Path]  # by their keys in run.json
_COUNTS = ".counts.tsv"
_TINY = 1e-300  # smaller rates are written as 0


def at_hand(files: Mapping[str, str], folder: Path) -> Files:
    return {key: folder / file for key, file in files.items() if (folder / file).is_file()}


def sample_files(run: Run, folder: Path, moved: list[Row]) -> dict[str, Files]:
    files = {sample.name: at_hand(sample.files, folder) for sample in run.samples}
    keys = {sample.name: sample.files for sample in run.samples}
    for row in (row for row in moved if row.sample):
        require_samples([row.sample], list(keys))
        if row.mark not in keys[row.sample]:
            known = ", ".join(keys[row.sample])
            raise UsageError(f'{row.sample} has no file "{row.mark}". It has: {known}.')
        files[row.sample][row.mark] = row.file
    return files


def without_enhancers(sample: SampleRecord, run: Path) -> InputError:
    return InputError(
        f"{sample.name}'s enhancers are not at {sample.files.get('enhancers')}. Keep run.json in "
        "its results folder, or give --file SAMPLE enhancers FILE.",
        run,
    )


def count_files(run: Run, folder: Path) -> Files:
    """By mark."""
    tables = (name for name in run.results if name.endswith(_COUNTS))
    return at_hand({Path(name).name.removesuffix(_COUNTS): name for name in tables}, folder)


def mark_rows(run: Run, sample: SampleRecord, files: Files) -> list[Row]:
    """Its tracks and peaks. Of a mark's replicates, its `files` name only the first."""
    formats = {key: "bigwig" for key in sample.tracks if key != SCORES}
    if Kind.RANKED_PEAKS not in files:
        formats |= {key: "peaks" for key in sample.files if key.endswith(PEAKS)}
    rows = []
    for key, kind in formats.items():
        if key not in files:
            log.info("%s: %s is not at hand, so it is not shown", sample.name, sample.files[key])
            continue
        mark = key.removesuffix(PEAKS)
        own = [
            e
            for e in run.inputs
            if (e["sample"], e["mark"], e["kind"]) == (sample.name, mark, kind)
        ]
        given = [Path(entry["file"]) for entry in own]
        paths = filter(Path.is_file, given) if files[key] in given else [files[key]]
        rows += [Row(sample.name, mark, path, format=kind) for path in paths]
    return rows


def read_sites(run: Run, consensus: Path | None, calls: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The run's consensus, or else one that is made anew."""
    if consensus:
        return tables.CONSENSUS.read(consensus, PLACE, run.genome, all_columns=True)
    placed = {name: own[[*PLACE, "score"]] for name, own in calls.items()}
    if len(placed) > 1:
        return consensus_sites(placed)
    return intervals.sort(*placed.values()) if placed else pd.DataFrame(columns=PLACE)


def conditions_of(run: Run) -> dict[str, str]:
    """By sample, if the consensus compared them. One that has none is its own."""
    return next((n.facts.get("groups") or {} for n in run.steps if n.step == "consensus"), {})


def read_cohort(
    run: Run,
    sites: pd.DataFrame,
    calls: Mapping[str, pd.DataFrame],
    changes: Files,
    enrichment: Path | None,
) -> Cohort:
    scores = {
        name: sites[f"score_{name}"] if f"score_{name}" in sites else best_call(sites, own)
        for name, own in calls.items()
    }
    judged = conditions_of(run)
    verdicts = ["specific_to", "verdict", "lead"] if judged and "verdict" in sites else []
    tests = ["subset", "test", "name", "size", "observed", "fold", "qvalue"]
    return Cohort(
        sites[[*PLACE, *verdicts]],
        pd.DataFrame(scores),
        called_in(sites, calls),
        {name: judged.get(name, name) for name in calls},
        list(filter(None, (_comparison(run, n, path, sites) for n, path in changes.items()))),
        tables.ENRICHMENT.read(enrichment, tests, all_columns=True) if enrichment else None,
    )


def tests_of(run: Run) -> dict[str, StepNotes]:
    tests = [notes for notes in run.steps if notes.step == "compare"]
    return dict(zip(run.comparisons, tests, strict=False))


def link_cutoff(run: Run) -> float:
    """The score from which a link counts in every sample."""
    cutoffs = (notes.facts.get("cutoff") for notes in run.steps if notes.step == "link-genes")
    return max(filter(None, cutoffs), default=0.0)


def mark_of(name: str) -> str:
    """Of a test, in words."""
    return mark_name(name.rpartition(".")[2])


def title_of(name: str, found: Mapping[str, Any]) -> str:
    mark = mark_of(name)
    return (
        f"{mark} in {found['b']} against {found['a']}"
        if "b" in found
        else f"{mark} by {found['test']}"
    )


def _comparison(run: Run, name: str, path: Path, sites: pd.DataFrame) -> Comparison | None:
    """Only a test of counts that has one direction gives gains and losses to list."""
    if not (notes := tests_of(run).get(name)):
        raise UsageError(
            f'The run has no comparison "{name}". It has: {", ".join(run.comparisons)}.'
        )
    found = notes.facts
    if found.get("is_methylation") or not ("b" in found or "gained" in found):
        return None
    tested = tables.CHANGES.read(
        path, [*PLACE, "mean_count", "log2_fold_change", "fdr"], run.genome, all_columns=True
    )
    table = sites[PLACE].merge(tested.drop_duplicates(PLACE), "left", on=PLACE)
    fold, fdr = table["log2_fold_change"], table["fdr"]
    most_fdr = notes.options.get("change_fdr", CompareSettings().change_fdr)
    links = table.reindex(columns=["best_gene", "link_score"])
    columns = {
        "mean": np.log10(table["mean_count"].clip(lower=0.1)),
        "fold": fold,
        "fdr": -np.log10(fdr.clip(lower=_TINY)),
        "direction": np.sign(fold.where(fdr <= most_fdr, 0)),
        "gene": links["best_gene"].where(links["link_score"] >= link_cutoff(run)),
    }
    return Comparison(name, found.get("b"), title_of(name, found), pd.DataFrame(columns), most_fdr)
