"""Gene sets as GMT: on each line a name, a description and genes, parted by tabs."""

import re
from collections.abc import Iterable
from pathlib import Path

from enhound.base.errors import InputError
from enhound.formats.text.reading import cells_of, lines, require_text

_ACCESSION = re.compile(r"[A-Za-z]+:[\w-]+|R-[A-Z]{3}-\d+|[a-z]{3}\d{5}")


def read_gene_sets(paths: Iterable[Path]) -> dict[str, list[str]]:
    """The sets of all the files. Of two different sets with one name, the later gets a number."""
    sets: dict[str, list[str]] = {}
    for path in paths:
        for name, genes in _sets_in(path):
            label, copies = name, 1
            while sets.setdefault(label, genes) != genes:
                copies += 1
                label = f"{name} ({copies})"
    return sets


def _sets_in(path: Path) -> list[tuple[str, list[str]]]:
    found = []
    for _, line in lines(path):
        require_text(line, path)
        name, description, *cells = *cells_of(line, "\t"), ""
        # Enrichr may follow a gene with its weight: GATA1,1.0.
        if genes := [cell.partition(",")[0] for cell in cells if cell]:
            found.append((_label(name, description), genes))
    if not found:
        raise InputError(
            "it holds no gene set. Each line of a GMT has a name, a description and then the "
            "genes, all parted by tabs.",
            path,
        )
    return found


def _label(name: str, description: str) -> str:
    """g:Profiler names a set by its accession, and keeps the words for the description."""
    has_words = description.casefold() not in ("", "na") and "://" not in description
    return f"{description} ({name})" if has_words and _ACCESSION.fullmatch(name) else name
