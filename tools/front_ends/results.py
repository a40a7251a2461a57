"""The manual's reference of the result tables."""

from collections import Counter
from collections.abc import Collection, Iterable

from enhound.formats.results.declaration import Column, Table
from enhound.formats.results.tables import TABLES

_OPENING = """<!-- Written by `make generate`. Edit formats/results/tables.py, not this file. -->
# Result tables

They are tab-separated, and `NA` is a missing value. A flag is 1 or 0. Read columns by name,
as a later release may add some. A site has one `id`, on which the tables join.

## Shared columns
"""


def reference() -> str:
    shared = _shared()
    sections = (_section(table, shared) for table in TABLES)
    return "\n".join([_OPENING, _described(shared), *sections])


def _shared() -> list[Column]:
    """Those that several tables have. Of a name with several meanings, only the commonest."""
    counts = Counter(column for table in TABLES for column in table.columns)
    commonest: dict[str, Column] = {}
    for column, _ in counts.most_common():
        commonest.setdefault(column.name, column)
    return [each for each, count in counts.items() if count > 1 and commonest[each.name] == each]


def _section(table: Table, shared: Collection[Column]) -> str:
    names = ", ".join(f"`{column.name}`" for column in table.columns if column in shared)
    own = _described(column for column in table.columns if column not in shared)
    opening = f"A row for each {table.row}." + (f" It shares {names}." if names else "")
    return f"## `{table.file}`\n\n{opening}\n" + (f"\n{own}" if own else "")


def _described(columns: Iterable[Column]) -> str:
    """Columns of the same meaning take one line."""
    names: dict[str, list[str]] = {}
    for each in columns:
        meaning = f"{' (flag)' if each.type == 'flag' else ''}: {each.meaning}"
        names.setdefault(meaning, []).append(f"`{each.name}`")
    return "".join(f"- {', '.join(own)}{meaning}\n" for meaning, own in names.items())
