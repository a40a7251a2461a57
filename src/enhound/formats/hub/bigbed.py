"""Writing bigBed, within the limits that UCSC's own reader sets."""

import errno
import os
import shutil
import struct
import tempfile
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from enhound.base.errors import SCRATCH, InputError
from enhound.formats.text.bigbed import BIGBED_START
from enhound.formats.text.output import atomic
from enhound.genome.chromosomes import Genome

LONGEST_STRING = 255  # bytes; only an `lstring` may be longer
MOST_CHROMOSOMES = 65_535  # in the one node that pybigtools lists them in
_STANDARD_FIELDS_AT = 34  # in the header
Fields = Mapping[str, tuple[str, str]]  # by name, the autoSql type and the meaning


def write_bigbed(
    rows: pd.DataFrame, fields: Fields, standard: int, genome: Genome, path: Path
) -> None:
    """`rows` has a column for each field, of which the first `standard` ones are BED's own."""
    import pybigtools

    rows = rows.astype({"chrom": str}).sort_values(["chrom", "chromStart", "chromEnd"])
    if rows["chrom"].nunique() > MOST_CHROMOSOMES:
        raise InputError(f"a track cannot have over {MOST_CHROMOSOMES:,} contigs.", path)
    places = [rows[name].tolist() for name in list(fields)[:3]]
    others = [_cells(rows[name], kind) for name, (kind, _) in list(fields.items())[3:]]
    entries = zip(*places, map("\t".join, zip(*others, strict=True)), strict=True)
    # pybigtools would use /tmp even where it is read-only, as in a container.
    os.environ["TMPDIR"] = tempfile.gettempdir()
    with tempfile.TemporaryDirectory(prefix=SCRATCH) as folder, atomic(path) as scratch:
        made = Path(folder) / "track.bb"  # pybigtools tells the format by the ending
        pybigtools.open(str(made), "w").write(genome.sizes, entries, autosql=_auto_sql(fields))
        with open(made, "r+b") as file:
            # pybigtools only prints its failures, and takes every field for one of BED's own.
            if file.read(len(BIGBED_START)) != BIGBED_START:
                raise OSError(errno.EIO, "it could not be written; TMPDIR may be full", str(path))
            file.seek(_STANDARD_FIELDS_AT)
            file.write(struct.pack("<H", standard))
        shutil.copyfile(made, scratch)


def _cells(column: pd.Series, kind: str) -> list[str]:
    if pd.api.types.is_float_dtype(column):
        return [f"{value:.4g}" if value == value else "." for value in column.tolist()]
    cells = [str(cell) or "." for cell in column.astype(object).fillna(".").tolist()]
    if kind != "string":
        return cells
    return [cell.encode()[:LONGEST_STRING].decode(errors="ignore") for cell in cells]


def _auto_sql(fields: Fields) -> str:
    lines = [f'{kind} {name}; "{meaning}"' for name, (kind, meaning) in fields.items()]
    return "\n".join(["table enhound", '"A result of enhound"', "(", *lines, ")", ""])
