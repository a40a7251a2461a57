"""The samplesheet and the evidence sheet. Reading them opens none of the files that they list."""

import logging
import math
import os
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from enhound.base.errors import SAMPLES_SHOWN, InputError, UsageError, require_samples
from enhound.base.marks import canonical_mark
from enhound.formats.text.cells import measurements
from enhound.formats.text.reading import reject
from enhound.formats.text.tables import read_table

log = logging.getLogger(__name__)

DESIGN = ("replicate", "condition", "batch", "size_factor")
ALL_MARKS = "all"  # the mark of a row that names a prepared sample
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
    replicate: str = ""
    condition: str = ""
    batch: str = ""
    size_factor: float | None = None
    is_commented: bool = False
    covariates: dict[str, str] = field(default_factory=dict, compare=False)  # any other columns
    name: str = ""  # what results call a file of evidence


def read_cells(path: Path, label: str = "mark") -> list[dict[str, Any]]:
    """A sheet's rows as clean values under the names of `Row`, with its paths as written."""
    required = ["sample", label, "file"] if label == "mark" else [label, "file"]
    optional = [name for name in ("sample", "control", "format", *DESIGN) if name not in required]
    labels = ("name",) if label == "category" else ()
    table = read_table(
        path,
        required,
        [*optional, *labels],
        aliases=_ALIASES,
        max_bytes=MAX_BYTES,
        max_rows=MAX_ROWS,
        comments=True,
    )
    commented = table.iloc[:, 0].str.startswith("#")
    # A remark is no row, but a sample named "#1" would otherwise vanish without a word.
    table = table[~commented | (table[required] != "").all(axis="columns")]
    table["size_factor"] = table["size_factor"].mask(commented, "")
    scales = measurements(table["size_factor"], path, "the size_factor")
    reject(scales <= 0, table["size_factor"], path, "the size_factor must be above 0")
    others = [name for name in table if name not in (*required, *optional) and label == "mark"]
    rows = []
    for line, cells, scale in zip(table.index, table.to_dict("records"), scales, strict=True):
        for name in required:
            if not cells[name]:
                raise InputError(f"the {name} is empty. Fill it in on every row.", path, line)
        names = ("sample", "replicate", "condition", "batch", *labels)
        rows.append(
            {name: clean_name(cells[name], path, line) for name in names}
            | {
                "mark": _clean_label(clean_name(cells[label], path, line), label),
                "file": cells["file"],
                "control": None if cells["control"] in ("", "NA", "-", ".") else cells["control"],
                "format": cells["format"].casefold() or None,
                "is_commented": bool(commented[line]),
                "size_factor": None if math.isnan(scale) else scale,
                "covariates": {name: " ".join(cells[name].split()) for name in others},
            }
        )
    return rows


def with_paths(cells: dict[str, Any], locate: Callable[[str], Any]) -> dict[str, Any]:
    return cells | {name: locate(cells[name]) for name in ("file", "control") if cells[name]}


def read_sheet(path: Path, label: str = "mark", commented: bool = False) -> list[Row]:
    """A samplesheet, or with `label="category"` an evidence sheet. Paths are relative to it."""

    def located(cell: str) -> Path:
        if "://" in cell:
            raise InputError(f"{cell} is not a local file. Download it, or use Nextflow.", path)
        return path.parent / os.path.expanduser(cell)

    rows = [
        Row(**with_paths(cells, Path if cells["is_commented"] else located))
        for cells in read_cells(path, label)
    ]
    for doubt in () if commented else commented_rows(rows):
        log.warning("%s", doubt)
    return [row for row in rows if commented or not row.is_commented]


def commented_rows(rows: list[Row]) -> list[str]:
    return [
        f'The row "{row.sample}, {row.mark}, {row.file.name}" starts with "#", so it is skipped. '
        "If that is part of a name, rename it."
        for row in rows
        if row.is_commented
    ]


def typed_row(cells: tuple[str, str, Path | str], label: str) -> Row:
    """A row that was given by itself, not in a sheet."""
    sample, mark, file = cells
    return Row(clean_name(sample), _clean_label(clean_name(mark), label), Path(file))


def clean_name(text: str, path: Path | None = None, line: int | None = None) -> str:
    """A sample's or mark's name, the same however its accents were typed."""
    name = unicodedata.normalize("NFC", text.strip())
    if len(name.encode(errors="replace")) > MAX_NAME or re.search(r"[\x00-\x1f]", name):
        raise InputError(
            f"the name {name[:40]!r} must be one line of at most {MAX_NAME} bytes.", path, line
        )
    return name


def _clean_label(text: str, label: str) -> str:
    return canonical_mark(text) if label == "mark" else re.sub(r"[\s-]+", "_", text).casefold()


def samples_of(rows: list[Row]) -> list[str]:
    """The samples, in the sheet's order."""
    return list(dict.fromkeys(row.sample for row in rows))


def chosen_sample(sample: str | None, sheet: list[Row]) -> str:
    """The sample asked for, which need not be named if the sheet lists no other."""
    listed = [name for name in samples_of(sheet) if name]
    if not sample and len(listed) > 1:
        names = ", ".join(listed[:SAMPLES_SHOWN])
        raise UsageError(f"There are several samples ({names}): choose one with --sample.")
    if sample and listed:
        require_samples([sample], listed)
    return sample or next(iter(listed), "")


def rows_of(sample: str | None, sheet: list[Row]) -> list[Row]:
    """The chosen sample's rows, and those that are for all samples."""
    chosen = chosen_sample(sample, sheet)
    return [row for row in sheet if row.sample in ("", chosen)]
