"""The samplesheet and the evidence sheet. Reading them opens none of the files that they list."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from enhound.base.errors import InputError
from enhound.base.marks import canonical_mark
from enhound.base.options import Rows
from enhound.formats.text.tables import read_table

MAX_ROWS = 100_000
MAX_BYTES = 1 << 25
MAX_NAME = 150  # bytes; a sample's name is part of its files' names
_ALIASES = {"bw_file": "file", "path": "file", "sample_id": "sample", "sample_name": "sample"}


@dataclass(frozen=True)
class Row:
    """One file of one sample. In evidence, `mark` is the category and no sample means all."""

    sample: str
    mark: str
    file: Path
    control: Path | None = None
    format: str | None = None


Sheet = Annotated[
    list[Row],
    Rows(
        "Samplesheet with the columns sample, mark, file and, optionally, control and format.",
        sheet_flag="--input",
        row_flag="--file",
        label="mark",
    ),
]
Evidence = Annotated[
    list[Row],
    Rows(
        "Evidence sheet with the columns sample, category and file; no sample means all samples.",
        sheet_flag="--evidence",
        row_flag="--evidence-file",
        label="category",
    ),
]


def read_cells(path: Path, label: str = "mark") -> list[dict[str, str]]:
    """A sheet's rows as clean text under the names of `Row`, with its paths as written."""
    required = ["sample", label, "file"] if label == "mark" else [label, "file"]
    optional = [name for name in ("sample", "control", "format") if name not in required]
    table = read_table(
        path, required, optional, aliases=_ALIASES, max_bytes=MAX_BYTES, max_rows=MAX_ROWS
    )
    rows = []
    for line, cells in zip(table.index, table.to_dict("records"), strict=True):
        for name in required:
            if not cells[name]:
                raise InputError(f"the {name} is empty. Fill it in on every row.", path, line)
        rows.append(
            {
                "sample": clean_name(cells["sample"], path, line),
                "mark": clean_label(clean_name(cells[label], path, line), label),
                "file": cells["file"],
                "control": "" if cells["control"] in ("NA", "-", ".") else cells["control"],
                "format": cells["format"].casefold(),
            }
        )
    return rows


def read_sheet(path: Path, label: str = "mark") -> list[Row]:
    """A samplesheet, or with `label="category"` an evidence sheet. Paths are relative to it."""

    def located(cell: str) -> Path:
        if "://" in cell:
            raise InputError(f"{cell} is not a local file. Download it, or use Nextflow.", path)
        return path.parent / os.path.expanduser(cell)

    return [
        Row(
            cells["sample"],
            cells["mark"],
            located(cells["file"]),
            located(cells["control"]) if cells["control"] else None,
            cells["format"] or None,
        )
        for cells in read_cells(path, label)
    ]


def clean_name(text: str, path: Path | None = None, line: int | None = None) -> str:
    """A sample's or mark's name, the same however its accents were typed."""
    name = unicodedata.normalize("NFC", text.strip())
    if len(name.encode(errors="replace")) > MAX_NAME or re.search(r"[\x00-\x1f]", name):
        raise InputError(
            f"the name {name[:40]!r} must be one line of at most {MAX_NAME} bytes.", path, line
        )
    return name


def clean_label(text: str, label: str) -> str:
    return canonical_mark(text) if label == "mark" else re.sub(r"[\s-]+", "_", text).casefold()


def samples_of(rows: list[Row]) -> list[str]:
    """The samples, in the sheet's order."""
    return list(dict.fromkeys(row.sample for row in rows))
