"""Where summary statistics, credible sets and plain tables of variants keep their columns."""

import itertools
import re
from pathlib import Path
from typing import NamedTuple

from enhound.base.errors import InputError
from enhound.formats.text.reading import cells_of, lines, named_columns, separator_of
from enhound.genome.assemblies import shipped_genome
from enhound.genome.chromosomes import Genome

# A header's names for each role, reduced to letters and digits. The first that a table has is used.
_NAMES = {
    "chrom": "chrom chromosome chr seqnames contig",
    "position": "basepairlocation position pos bp genpos ps",  # BOLT-LMM's GENPOS is in morgans
    "start": "start chromstart begin beg",
    "end": "end chromend",
    "id": "rsid rsids snp rs id snpid variantid variant markername markerid marker v name",
    "located_id": "variantid variant v markername markerid snpid snp id rsid",  # as in 1:64764:C:T
    "reference": "ref refallele",
    "trait": "trait diseasetrait disease phenotype",
    "test": "test",
    "p": "pvalue p pval pboltlmm pboltlmminf pwald plrt pscore frequentistaddpvalue pvalnominal "
    "pvalues gwasp",
    "log_p": "neglog10pvalue neglog10pval neglog10p log10p log10pvalue mlog10p mlogp lp",
    "probability": "csspecificprob cspip pip prob posteriorprob posteriorprobability postprob "
    "variableprob probability pp ppa susiepip snppp",
    "credible_set": "credibleset crediblesetid credset credsetid cs csid studylocusid",
    "locus": "region locus locusid",
}
_STATISTICS = {"p", "log_p", "probability"}
_LIKE_A_STATISTIC = re.compile(
    r"beta|[pq].?val|log10|chi.?sq|fdr|stat$|^pr?[\W_]|[\W_]p$|^(se|z|or|z.?score|stderr|pmeta)$",
    re.I,
)
_LIKE_A_PROBABILITY = re.compile(r"(^|[\W_])(pip|pp|alpha)([\W_\d]|$)|post.*prob", re.I)
_BUILD = re.compile(r"(?:basepairlocation|position|pos|bp)(?:grch|hg|b)(19|37|38)")
_AUTOSOMES = [f"chr{number}" for number in range(1, 23)]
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
        has_position = places.keys() >= {"chrom", "position"}
        has_range = places.keys() >= {"chrom", "start", "end"}
        is_table = has_position or (has_statistics and (has_range or "located_id" in places))
        if is_table or has_range:
            _require_known_statistics(cells, places, path, line)
        if is_table:
            return VariantColumns(line, separator, cells, places)
    return None


def on_assembly(columns: VariantColumns, genome: Genome) -> VariantColumns:
    """A table that was lifted over may have a second position, such as `pos_hg38`."""
    for at, cell in enumerate(columns.cells):
        if found := _BUILD.fullmatch(_reduced(cell)):
            sizes = shipped_genome("hg38" if found[1] == "38" else "hg19").sizes
            if any(genome.sizes.get(genome.find(name) or "") == sizes[name] for name in _AUTOSOMES):
                return columns._replace(places=columns.places | {"position": at})
    return columns


def _reduced(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _require_known_statistics(
    cells: list[str], places: dict[str, int], path: Path, line: int
) -> None:
    """Every variant that was tested would pass for one of the trait's, or for as likely as any."""
    if "probability" in places:
        return
    for cell in filter(_LIKE_A_PROBABILITY.search, cells):
        raise InputError(
            f'the column "{cell}" suggests fine-mapping, but none is known to hold the '
            "probabilities. Name that one PIP or, if there is none, delete this one.",
            path,
            line,
        )
    if not places.keys() & _STATISTICS:
        for cell in filter(_LIKE_A_STATISTIC.search, cells):
            raise InputError(
                f'the column "{cell}" suggests summary statistics, but none is known to hold the '
                "p-values. Name that one P or, if every row is to count, delete the statistics.",
                path,
                line,
            )
