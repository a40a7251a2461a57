"""The libraries and the groups that a samplesheet's rows make."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from enhound.base.errors import InputError, require_one_spelling
from enhound.formats.sheets.samplesheet import Row, samples_of
from enhound.genome.places import PLACE


def groups_of(rows: list[Row]) -> dict[str, str]:
    """Each sample's condition, which any of its rows may give, or else its own name."""
    own: dict[str, list[Row]] = {sample: [] for sample in samples_of(rows)}
    for row in rows:
        own[row.sample].append(row)
    conditions = dict.fromkeys(r.condition for r in rows if r.condition and r.condition != r.sample)
    for condition in conditions:
        require_one_spelling(condition, conditions)
    return {sample: _agreed(own[sample], "condition") or sample for sample in own}


def libraries_of(rows: list[Row]) -> dict[str, list[Row]]:
    """One mark's rows as the lanes of each library, named SAMPLE or else SAMPLE.REPLICATE."""
    samples: dict[str, dict[str, list[Row]]] = {}
    for row in dict.fromkeys(rows):
        samples.setdefault(row.sample, {}).setdefault(row.replicate, []).append(row)
    libraries: dict[str, list[Row]] = {}
    for sample, replicates in samples.items():
        if len(replicates) > 1 and "" in replicates:
            raise InputError(
                f"its replicate is empty, but other rows of {sample} have one. Fill it in.",
                replicates[""][0].file,
            )
        for replicate, lanes in replicates.items():
            name = f"{sample}.{replicate}" if len(replicates) > 1 else sample
            if name in libraries or name in PLACE:
                raise InputError(f'two columns of the counts would be "{name}". Rename {sample}.')
            libraries[name] = lanes
    return libraries


def files_of(rows: list[Row]) -> list[Path]:
    return list(dict.fromkeys(row.file for row in rows))


def with_design(rows: list[Row], sheet: list[Row]) -> list[Row]:
    """The rows with their sample's group, and with the other columns of the `sheet`.

    Such a column's value is the library's, or else the sample's. Rows that disagree leave it empty.
    """
    groups = groups_of(sheet)
    names = dict.fromkeys(name for row in sheet for name in row.covariates)
    values: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for row in sheet:
        for name in filter(row.covariates.get, row.covariates):
            for owner in _owners(row):
                values[name, *owner].add(row.covariates[name])

    def value(row: Row, name: str) -> str:
        found = next(filter(None, (values[name, *owner] for owner in _owners(row))), set())
        return min(found) if len(found) == 1 else ""

    return [
        replace(row, condition=groups[row.sample], covariates={n: value(row, n) for n in names})
        for row in rows
    ]


def _owners(row: Row) -> list[tuple[str, ...]]:
    return [(row.sample, row.mark, row.replicate), (row.sample, row.mark), (row.sample,)]


def design_of(libraries: Mapping[str, list[Row]]) -> pd.DataFrame:
    """From rows that are `with_design`."""
    return pd.DataFrame(
        {"sample": name, "condition": lanes[0].condition}
        | {"batch": _agreed(lanes, "batch") or "", "size_factor": _agreed(lanes, "size_factor")}
        | lanes[0].covariates
        | {"library_of": lanes[0].sample}
        for name, lanes in libraries.items()
    )


def _agreed(rows: list[Row], column: str) -> Any:
    first, *others = dict.fromkeys(filter(None, (getattr(row, column) for row in rows))) or [None]
    if others:
        remedy = "a sample" if column == "condition" else "a replicate"
        raise InputError(
            f'rows of {rows[0].sample} that are pooled have the {column} "{first}" and also '
            f'"{others[0]}". Make each {remedy} of its own, or give them the same.'
        )
    return first
