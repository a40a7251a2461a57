"""Tables that MultiQC picks up as custom content."""

import json
from pathlib import Path

import pandas as pd

from enhound.formats.text.output import json_text, write_text


def _format(column: pd.Series) -> str:
    """Small numbers, such as shares, keep three digits however small they are."""
    if pd.api.types.is_integer_dtype(column):
        return "{:,.0f}"
    is_large = pd.to_numeric(column, errors="coerce").abs().ge(100).any()
    return "{:,.1f}" if is_large else "{:.3g}"


def write_multiqc(table: pd.DataFrame, headline: list[str], folder: Path) -> None:
    """Write a table indexed by sample as a section, and its `headline` as general statistics."""

    def content(columns: list[str]) -> dict[str, object]:
        rows = json.loads(table[columns].to_json(orient="index"))
        return {
            "headers": {name: {"title": name, "format": _format(table[name])} for name in columns},
            "data": {
                sample: {name: value for name, value in row.items() if value not in (None, "")}
                for sample, row in rows.items()
            },
        }

    section = {
        "id": "enhound",
        "section_name": "enhound",
        "description": "Enhancers found in each sample, and the quality of the data behind them.",
        "plot_type": "table",
        "pconfig": {"id": "enhound_table", "title": "enhound: enhancers"},
    }
    general = {"id": "enhound_general", "plot_type": "generalstats"}
    write_text(json_text(section | content(list(table.columns))), folder / "enhound_mqc.json")
    write_text(json_text(general | content(headline)), folder / "enhound_general_mqc.json")
