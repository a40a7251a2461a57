"""VCF, GWAS-VCF and PLINK 2's .pvar. Genotypes are not read."""

import csv
import logging
import math
import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.annotation.variant_places import LIST_NAME, placed_variants, tell_significant
from enhound.formats.text.reading import MAX_TABLE_LINES, lines, positions, reject, require_text
from enhound.genome.chromosomes import Genome

log = logging.getLogger(__name__)
VCF_START = re.compile(rb"##fileformat=VCF|^\W*CHROM\W+POS\W+ID\W+REF\b", re.I | re.M)
_HEADER = re.compile(r'\W*CHROM(\W+?)"?POS\W+ID\W+REF\b', re.I)
_COLUMNS = ["CHROM", "POS", "ID", "REF", "ALT", "FILTER", "INFO"]
_CONTIG = re.compile(r"##contig=<(?=.*?\bID=([^,>]+))(?=.*?\blength=(\d{1,10}))")
_REFERENCE = re.compile(r"##reference=.*?(?:GRCh|hg|\bb)(19|37|38)(?!\d)", re.I)
_P_VALUES = re.compile(r"##FORMAT=<ID=LP,.*Type=Float")
_LOG_KEYS = ("LP", "LOG10P")
_P_KEYS = (*_LOG_KEYS, "P", "PVAL", "PVALUE", "P_VALUE")
_P_IN_INFO = re.compile(rf'(?:^|[;"])({"|".join(_P_KEYS)})=([^;"]*)')
_NO_ALLELE = r"((\.|0|\*|<\*>|<NON_REF>|<X>)(,|$))+"  # as in a gVCF's blocks of reference
_SPANNING = r"<(?:DEL|DUP|INV|CN)"  # the END of other kinds may be on another chromosome


def read_vcf(path: Path, genome: Genome, pvalue: float) -> pd.DataFrame:
    """The bases that each variant replaces. Of a GWAS-VCF, only each study's significant ones."""
    notes: list[str] = []
    rows = []
    for row in _rows(path, notes, -math.log10(pvalue)):
        rows.append(row)
        if len(rows) > MAX_TABLE_LINES:
            raise InputError(f"it has more than the limit of {MAX_TABLE_LINES:,} variants.", path)
    if any(map(_P_VALUES.match, notes)) or (rows and rows[0][2]):
        tell_significant(len(rows), pvalue, path)
    elif not rows:
        raise InputError("it has no variant under a line #CHROM, POS, ID, REF.", path)
    table = pd.DataFrame(rows, columns=["line", "trait", "strength", *_COLUMNS]).set_index("line")
    table = _significant_by_info(table, pvalue, path)
    reject(~table["POS"].str.isdecimal(), table["POS"], path, "POS must be only digits")
    start = positions(table["POS"], path, "POS") - 1
    reject(start < 0, table["POS"], path, "POS counts from 1")
    is_allele = table["REF"].str.fullmatch(r"[A-Za-z]+|[-.]")
    reject(~is_allele, table["REF"], path, "REF must be bases")
    variants = table[["trait", "strength"]].assign(
        chrom=table["CHROM"],
        start=start,
        end=_ends(table, start, path),
        id=table["ID"].replace("", "."),
    )
    assembly = _stated_assembly(notes, set(table["CHROM"]), genome, path)
    return placed_variants(variants[_usable(table, path)], genome, path, assembly)


def _rows(path: Path, notes: list[str], least: float) -> Iterator[tuple[object, ...]]:
    """A line number, a trait, its strength and the `_COLUMNS`. Lines with ## go into `notes`."""
    header: list[str] = []
    for number, line in lines(path, comments=True, errors="replace"):
        require_text(line, path)
        if line.lstrip('"').startswith("##"):
            notes += [line.lstrip('"')] if re.match('"?##(contig|reference|FORMAT)', line) else []
        elif not line[:1].isdigit() and (found := _HEADER.match(line)):
            separator = found[1].strip(' "') or None
            header = [cell.strip('"# ') for cell in line.rstrip(" \t,;").split(separator)]
            fixed = ["CHROM", *(name.upper() for name in header[1:9])]
            places = [fixed.index(name) if name in fixed else None for name in _COLUMNS]
            # INFO may be left empty, and a spreadsheet then drops the cell.
            needed = min(len(header), 7 - ("INFO" in fixed[:7]))
            is_gwas = any(map(_P_VALUES.match, notes))
        elif header and line.strip(' \t,;"') and not line.startswith("#"):
            cells = _cells(line, separator, 9)
            if len(cells) < needed:
                problem = f"it has only {len(cells)} cells. Is the file cut short or damaged?"
                raise InputError(problem, path, number)
            traits = [(LIST_NAME, 0.0)]
            if len(header) > 9 and (is_gwas or (len(cells) > 8 and _is_statistics(cells[8]))):
                strengths = _strengths(_cells(line, separator, -1), len(header), path, number)
                traits = [
                    each for each in zip(header[9:], strengths, strict=False) if each[1] >= least
                ]
            for trait, strength in traits:
                given = (cells[at] if at is not None and at < len(cells) else "" for at in places)
                yield number, trait, strength, *(cell.strip(' "') for cell in given)


def _cells(line: str, separator: str | None, splits: int) -> list[str]:
    """A spreadsheet's CSV has quotes around a list of alleles."""
    if separator in (",", ";"):
        return next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))
    return line.split(separator, splits)


def _is_statistics(keys: str) -> bool:
    return "GT" not in keys and any(key in _P_KEYS for key in keys.strip(' "').split(":"))


def _strengths(cells: list[str], width: int, path: Path, line: int) -> list[float]:
    """-log10 of each study's p-value."""
    if len(cells) < width:
        raise InputError(f"it has only {len(cells)} cells. Is the file cut short?", path, line)
    keys = cells[8].strip(' "').split(":")
    key = next((key for key in _P_KEYS if key in keys), "LP")
    studies = (
        dict(zip(keys, each.strip(' "').split(":"), strict=False)) for each in cells[9:width]
    )
    return [_strength(key, study.get(key, "."), path, line) for study in studies]


def _strength(key: str, cell: str, path: Path, line: int) -> float:
    """-log10 of the best allele's p-value; 0 where there is none."""
    try:
        values = [float(each) for each in cell.split(",") if each not in (".", "NA")]
    except ValueError:
        raise InputError(f'{key} must be a number, but it is "{cell[:60]}".', path, line) from None
    if key not in _LOG_KEYS:
        if not all(0 <= p <= 1 for p in values):
            raise InputError(f'{key} must be from 0 to 1, but it is "{cell[:60]}".', path, line)
        values = [-math.log10(p or math.ulp(0)) for p in values]
    return max(values, default=0.0)


def _significant_by_info(table: pd.DataFrame, pvalue: float, path: Path) -> pd.DataFrame:
    """Some studies put their p-values in INFO."""
    found = [_P_IN_INFO.search(info) for info in table["INFO"]]
    if not any(found) or table["strength"].any():
        return table
    strengths = [
        _strength(each[1], each[2], path, line) if each else 0.0
        for line, each in zip(table.index, found, strict=True)
    ]
    table = table.assign(strength=strengths)
    table = table[table["strength"] >= -math.log10(pvalue)]
    tell_significant(len(table), pvalue, path)
    return table


def _ends(table: pd.DataFrame, start: pd.Series, path: Path) -> pd.Series:
    """A structural variant such as <DEL> has one base as REF, and its extent in INFO."""
    end = (start + table["REF"].str.len()).to_numpy(copy=True)
    spans = table["ALT"].str.contains(_SPANNING).to_numpy()
    info = table["INFO"][spans]
    stated, length = (
        info.str.extract(rf"(?:^|;){key}=-?(\d{{1,10}})")[0].astype(float)
        for key in ("END", "SVLEN")
    )
    last = stated.where(stated.notna(), length + end[spans])
    reject(~(last > start[spans]), info, path, "a structural variant needs its END in INFO")
    end[spans] = last
    return pd.Series(end, table.index)


def _usable(table: pd.DataFrame, path: Path) -> pd.Series:
    # A list of places that was typed as a VCF has no allele in any row.
    is_variant = ~table["ALT"].str.fullmatch(_NO_ALLELE) | bool((table["ALT"] == ".").all())
    is_variant &= (table["ALT"] != table["REF"]) | ~table["REF"].str.fullmatch("[ACGT]+")
    failed = is_variant & ~table["FILTER"].str.upper().isin(["PASS", ".", ""])
    if not is_variant.all():
        log.info(
            "%s: %s rows have no ALT allele, and are left out", path, f"{(~is_variant).sum():,}"
        )
    if failed.any():
        log.warning("%s: %s variants failed a FILTER and are left out", path, f"{failed.sum():,}")
    return is_variant & ~failed


def _stated_assembly(notes: list[str], used: set[str], genome: Genome, path: Path) -> str | None:
    """Lengths of contigs are checked here, and leave no need for a name."""
    contigs = filter(None, map(_CONTIG.match, notes))
    sizes = {each[1]: int(each[2]) for each in contigs if each[1] in used and genome.find(each[1])}
    if sizes:
        genome.require_same(Genome(sizes), path)
    elif named := next(filter(None, map(_REFERENCE.match, notes)), None):
        return "GRCh38" if named[1] == "38" else "GRCh37"
    return None
