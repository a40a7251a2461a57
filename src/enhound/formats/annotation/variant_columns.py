"""Where summary statistics, credible sets and plain tables of variants keep their columns."""

import itertools
import re
from pathlib import Path
from typing import NamedTuple

from enhound.base.errors import InputError
from enhound.formats.text.reading import cells_of, lines, named_columns, separator_of

# A header's names for each role, reduced to letters and digits. The first that a table has is used.
_NAMES = {
    "chrom": "chrom chromosome chr seqnames contig",
    "position": "basepairlocation position pos bp genpos ps",  # BOLT-LMM's GENPOS is in morgans
    "start": "start chromstart",
    "end": "end chromend",
    "id": "rsid rsids snp rs id snpid variantid variant markername markerid marker v name",
    "located_id": "variantid variant v markername markerid snpid snp id rsid",  # as in 1:64764:C:T
    "reference": "ref refallele",
    "trait": "trait diseasetrait disease phenotype",
    "test": "test",
    "p": "pvalue p pval pboltlmm pboltlmminf pwald plrt pscore frequentistaddpvalue pvalnominal",
    "log_p": "neglog10pvalue neglog10pval neglog10p log10p log10pvalue mlog10p mlogp lp",
    "probability": "csspecificprob pip prob posteriorprob posteriorprobability postprob "
    "variableprob probability pp ppa",
    "credible_set": "credibleset crediblesetid credset credsetid cs csid studylocusid",
    "locus": "region locus locusid",
}
_STATISTICS = {"p", "log_p", "probability"}
_LIKE_A_STATISTIC = re.compile(r"beta|pval|log10|^p_|_p$|^(se|z|or|z_?score|stderr)$", re.I)
_ROWS_ABOVE_HEADER = 50


class VariantColumns(NamedTuple):
    line: int  # of the header
    separator: str
    cells: list[str]
    places: dict[str, int]  # by role


def variant_columns(path: Path, trait_column: str = "") -> VariantColumns | None:
    """The layout, if a header names the variants' places and this is no VCF or BED."""
    every = lines(path, comments=True, errors="replace")
    rows = (row for row in every if row[1].strip(' \t,;"') and row[1].lstrip('"')[:2] != "##")
    head = list(itertools.islice(rows, _ROWS_ABOVE_HEADER))
    for (line, text), (_, below) in itertools.pairwise([*head, (0, "")]):
        text = text.lstrip("# ")
        separator = separator_of(text)
        cells = cells_of(text, separator)
        if below and len(cells_of(below, separator)) == len(cells) + 1 and below[-1] not in "\t,;":
            cells = ["", *cells]  # R gives its row names no heading
        names = [_reduced(cell) for cell in cells]
        places = named_columns(
            names, _NAMES | {"trait": f"{_reduced(trait_column)} {_NAMES['trait']}"}
        )
        has_statistics = bool(places.keys() & _STATISTICS)
        if names[:4] == ["chrom", "pos", "id", "ref"] and {"filter", "format"} & {*names[5:9]}:
            return None
        if places.keys() >= {"chrom", "position"}:
            if not has_statistics:
                _require_no_statistics(cells, path, line)
        elif not has_statistics or not (
            places.keys() >= {"chrom", "start", "end"} or "located_id" in places
        ):
            continue
        return VariantColumns(line, separator, cells, places)
    return None


def _reduced(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _require_no_statistics(cells: list[str], path: Path, line: int) -> None:
    """Every variant that was tested would pass for one of the trait's."""
    for cell in filter(_LIKE_A_STATISTIC.search, cells):
        raise InputError(
            f'the column "{cell}" suggests summary statistics, but none is known to hold the '
            "p-values. Name that one P or, if every row is to count, delete the statistics.",
            path,
            line,
        )
