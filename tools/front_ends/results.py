"""The manual's reference of the result tables."""

from enhound.formats.results.declaration import Table
from enhound.formats.results.tables import TABLES

_OPENING = """<!-- Written by `make generate`. Edit formats/results/tables.py, not this file. -->
# Result tables

They are tab-separated, and `NA` is a missing value. A flag is 1 or 0. Read columns by name,
as a later release may add some. A site has one `id`, on which the tables join.
"""


def reference() -> str:
    return "\n".join([_OPENING, *map(_section, TABLES)])


def _section(table: Table) -> str:
    rows = "".join(f"| `{c.name}` | {c.type} | {c.meaning} |\n" for c in table.columns)
    return (
        f"## `{table.file}`\n\nA row for each {table.row}.\n\n"
        f"| Column | Type | Meaning |\n|---|---|---|\n{rows}"
    )
