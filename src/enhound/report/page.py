"""The report as one HTML page that needs no other file."""

import base64
import re
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from enhound.figures.picture import Picture
from enhound.formats.results.figures import safe_name
from enhound.formats.results.run_record import Run
from enhound.models.model import Card
from enhound.report.checks import LIMIT_AT, CheckSummary
from enhound.report.explorer import MOST_VARIANTS, Listing, explorer
from enhound.report.findings import Story, leading
from enhound.report.meaning import Meaning
from enhound.report.methods import listed, references
from enhound.report.outcomes import gene_table
from enhound.report.privacy import bare_name, folder_remover
from enhound.report.status import IN_DOUBT, Status, concerns_of

LARGE_COHORT = 12  # beyond it, a sample shows fewer pictures
_SCRIPTS = ("data", "search", "list", "words", "locus", "view")  # each may use those before it
_LEAST_BYTES = 15  # that a call takes
_FEWEST_CALLS = 100


@dataclass(frozen=True)
class Report:
    run: Run
    listing: Listing
    scope: dict[str, str]
    standings: pd.DataFrame
    enhancers: pd.DataFrame
    candidates: list[str]  # the samples that have only those
    capped: list[str]
    quality: pd.DataFrame
    least: dict[str, float | None]  # that sound data reach, by the column of `quality`
    peaks: pd.DataFrame
    concerns: pd.DataFrame
    skipped: list[str]
    checks: list[CheckSummary]
    cohort: list[Picture]
    heatmap: Picture | None
    tests: pd.DataFrame  # a row for each, with its numbers of changes
    changes: list[Picture]
    factors: pd.DataFrame | None
    meaning: Meaning
    story: Story
    methods: str
    cards: dict[str, Card]  # of the bundled models that were used


def render(report: Report, megabytes: float) -> str:
    """The list of calls is cut until the page fits."""
    page = _templates().get_template("report.html")
    known = vars(report) | {"references": references(report.methods), "megabytes": megabytes}
    known["private"] = folder_remover(report.run)
    if not len(report.listing.cohort.sites):
        return page.render(known, explorer=None)
    limit = 1e6 * megabytes
    most = int(limit / _LEAST_BYTES)
    while True:
        calls = explorer(report.listing, most)
        text = page.render(known, explorer=calls)
        if (excess := len(text.encode()) - limit) <= 0 or most <= _FEWEST_CALLS:
            return text
        share = 0.97 - excess / sum(len(block.text) for block in calls.blocks)
        most = max(int(share * min(most, calls.calls)), _FEWEST_CALLS)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("enhound.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"cell": _cell, "listed": listed, "base64": _base64, "bare": bare_name}
    templates.filters["file_name"] = safe_name
    templates.tests |= {"numeric": pd.api.types.is_numeric_dtype, "missing": pd.isna}
    templates.globals |= {"inlined": _inlined, "SCRIPTS": _SCRIPTS, "Status": Status}
    templates.globals |= {"LIMIT_AT": LIMIT_AT, "IN_DOUBT": IN_DOUBT}
    templates.globals |= {"leading": leading, "gene_table": gene_table, "concerns_of": concerns_of}
    templates.filters |= {"without_id": _without_id, "filled_columns": _filled_columns}
    templates.globals |= {"LARGE_COHORT": LARGE_COHORT, "MOST_VARIANTS": MOST_VARIANTS}
    return templates


def _inlined(*names: str, kind: str) -> str:
    """As an address. Galaxy strips the tags of an inline script or style, and shows its text."""
    folder = resources.files("enhound.report") / "templates"
    content = b"\n".join((folder / f"{name}.{kind}").read_bytes() for name in names)
    media = {"js": "javascript", "css": "css"}[kind]
    return f"data:text/{media};charset=utf-8;base64,{_base64(content)}"


def _filled_columns(table: pd.DataFrame) -> pd.DataFrame:
    return table.loc[:, (table.notna() & (table.astype(str) != "")).any()]


def _without_id(gene_set: str) -> str:
    return re.sub(r" \(GO:\d+\)$", "", gene_set)


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return f"{value:,.1f}" if abs(value) >= 1 else f"{value:.2g}"
    return f"{value:,}" if pd.api.types.is_integer(value) else str(value)
