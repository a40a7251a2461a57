"""The report as one HTML page that needs no other file."""

import base64
from dataclasses import dataclass
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from enhound.formats.results.run_record import Run
from enhound.models.model import Card
from enhound.report.methods import listed, references
from enhound.report.sections import Picture, Section


@dataclass(frozen=True)
class Report:
    run: Run
    answer: pd.DataFrame
    quality: pd.DataFrame
    peaks: pd.DataFrame
    concerns: pd.DataFrame
    cohort: list[Picture]
    sections: list[Section]
    methods: str
    cards: dict[str, Card]  # of the bundled models that were used


def render(report: Report) -> str:
    templates = Environment(
        loader=PackageLoader("enhound.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"cell": _cell, "listed": listed}
    templates.filters["base64"] = lambda content: base64.b64encode(content).decode()
    templates.tests["numeric"] = pd.api.types.is_numeric_dtype
    page = templates.get_template("report.html")
    return page.render(vars(report), references=references(report.methods))


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return f"{value:,.1f}" if abs(value) >= 1 else f"{value:.2g}"
    return f"{value:,}" if pd.api.types.is_integer(value) else str(value)
