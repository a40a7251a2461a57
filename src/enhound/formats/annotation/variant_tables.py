"""Summary statistics, credible sets and plain tables of variants, which may have any length."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.annotation.variant_columns import VariantColumns
from enhound.formats.annotation.variant_places import (
    LIST_NAME,
    chromosome_names,
    placed_variants,
    tell_significant,
)
from enhound.formats.text.blocks import blocks
from enhound.formats.text.cells import MISSING, measurements
from enhound.formats.text.fields import split_fields
from enhound.formats.text.reading import SUMMARY_ROW, cells_of, is_data, positions, reject
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE

log = logging.getLogger(__name__)
LEAST_PROBABILITY = 0.001  # of a variant that is in no credible set
_BLOCK = 1 << 22
_LOCATED = r"^(?P<chrom>.+?)[_:](?P<position>\d+)(?:[_:](?P<reference>[ACGTN]+)[_:/]|[_:]|$)"
# PLINK also lists a test of each covariate at each variant.
_GENETIC_TEST = r"(ADD|DOM|REC|HOM|HET|DOMDEV|GENO|TREND|ALLELIC)([-_.].*)?|"
_NO_SET = ("#na", "none", "null", "false", *MISSING)
_MINUS_ONE = r"[-\u2212]1([.,]0+)?|\(1\)|1-"  # as spreadsheets may show it
_SET_ZERO = r"(.*:)?0(\.0)?"
_WIDEST_GAP_IN_A_SET = 3_000_000


def read_variant_table(
    path: Path, columns: VariantColumns, genome: Genome, pvalue: float
) -> pd.DataFrame:
    """The variants of credible sets; else the significant ones; else, with no statistics, all."""
    parts, total, unplaced = [], 0, 0
    for first, block in blocks(path, _BLOCK):
        *header, block = block.split(b"\n", max(columns.line + 1 - first, 0))
        if len(table := _rows(first + len(header), block, columns, pvalue, path)):
            variants = _variants(table, pvalue, path)
            unplaced += len(table) - len(variants)
            # The others serve to show that a position lies past its chromosome's end.
            parts.append(variants[variants["chosen"] | _is_furthest(variants, genome)])
        total += block.count(b"\n")
    if not parts:
        raise InputError("it has no variant.", path)
    if unplaced:
        log.warning("%s: %s or more rows have no position, and are left out", path, f"{unplaced:,}")
    variants = pd.concat(parts)
    if "test" in variants:
        variants["chosen"] &= _is_genetic(variants, path)
    placed = placed_variants(variants, genome, path)
    placed = placed[variants["chosen"].loc[placed.index]]
    if "probability" in columns.places:
        placed = _with_sets_told_apart(placed)
        log.info("%s: %s fine-mapped variants in %s rows", path, f"{len(placed):,}", f"{total:,}")
        if placed.empty:
            raise InputError("no variant is in a credible set, or likely to be causal.", path)
    elif columns.places.keys() & {"p", "log_p"}:
        tell_significant(len(placed), pvalue, path)
    return placed


def _rows(
    first: int, block: bytes, columns: VariantColumns, pvalue: float, path: Path
) -> pd.DataFrame:
    """The cells of the lines that may count, by role and line number."""
    rows = {}
    texts = block.split(b"\n")
    needed = max(columns.places.values()) + 1
    for place in np.flatnonzero(_may_count(block, columns, pvalue)).tolist():
        text = texts[place].decode(errors="replace")
        if is_data(text) and not SUMMARY_ROW.match(texts[place]):
            cells = cells_of(text, columns.separator)
            if cells == columns.cells:  # files that were joined end to end repeat their header
                continue
            if len(cells) < needed or any(cells[len(columns.cells) :]):
                raise InputError(
                    f"it has {len(cells)} cells but the header has {len(columns.cells)}. Is the "
                    "file cut short, or does a cell hold the separator?",
                    path,
                    first + place,
                )
            rows[first + place] = [cells[at] for at in columns.places.values()]
    return pd.DataFrame(list(rows.values()), list(rows), list(columns.places), dtype=str)


def _may_count(block: bytes, columns: VariantColumns, pvalue: float) -> np.ndarray:
    """A fast pass that rules out most of millions of rows. Any that it cannot read is kept."""
    at = columns.places
    kept = np.ones(block.count(b"\n"), bool)
    numbers = [at[role] for role in ("p", "log_p", "probability", "position") if role in at]
    words = [at[role] for role in ("chrom", "credible_set") if role in at]
    is_aligned = len(columns.separator) > 1
    if not (block and numbers) or b'"' in block or (is_aligned and b"\t" in block):
        return kept
    fields = split_fields(block, numbers, words, " " if is_aligned else columns.separator)
    values = {role: fields.columns[place] for role, place in at.items() if place in fields.columns}
    if "probability" in values:
        kept = ~(values["probability"] < LEAST_PROBABILITY)
        if "credible_set" in values:
            in_set = _is_set(pd.Series(fields.words, dtype=str)).to_numpy()
            kept |= in_set[values["credible_set"].astype(int)]
    elif "p" in values:
        kept = ~((values["p"] > max(2 * pvalue, 1e-90)) & (values["p"] <= 1))
    elif "log_p" in values:
        kept = ~(values["log_p"] < -np.log10(2 * pvalue))
    if values.keys() >= {"chrom", "position"}:
        kept[pd.Series(np.nan_to_num(values["position"])).groupby(values["chrom"]).idxmax()] = True
    kept[0] = True  # so that a table of the wrong kind is named as such
    return kept


def _is_set(names: pd.Series) -> pd.Series:
    return ~(names.str.casefold().isin(_NO_SET) | names.str.fullmatch(f"{_MINUS_ONE}|{_SET_ZERO}"))


def _variants(table: pd.DataFrame, pvalue: float, path: Path) -> pd.DataFrame:
    # A liftover leaves places blank.
    place = next(role for role in ("position", "end", "located_id") if role in table)
    table = table[~table[place].str.casefold().isin(["#na", *MISSING])]
    variants = _places(table, path).assign(strength=_strengths(table, path), chosen=True)
    for role, absent in (("id", "."), ("trait", LIST_NAME), ("test", "")):
        if role in table:
            variants[role] = table[role].str.replace("\xa0", " ").replace(["", "NA", "#NA"], absent)
    if "probability" in table:
        probability = measurements(table["probability"], path, "the probability")
        is_wrong = (probability < 0) | (probability > 1.001)
        reject(is_wrong, table["probability"], path, "a probability must be from 0 to 1")
        variants = variants.assign(probability=probability, chosen=probability >= LEAST_PROBABILITY)
        if "credible_set" in table:
            names = table["credible_set"]
            variants["chosen"] &= names.str.fullmatch(_SET_ZERO)
            variants["chosen"] |= _is_set(names) & probability.notna()
            if "locus" in table:  # sets are numbered anew in each
                names = names.mask(names.str.fullmatch(r"L?[\d.]+"), table["locus"] + ":" + names)
            variants["credible_set"] = names
    elif "p" in table or "log_p" in table:
        variants["chosen"] = variants["strength"] >= -np.log10(pvalue) - 1e-9
    return variants


def _is_genetic(variants: pd.DataFrame, path: Path) -> pd.Series:
    """A column of tests that has none of PLINK's names is another tool's, and all of them count."""
    is_genetic = variants["test"].str.upper().str.fullmatch(_GENETIC_TEST)
    if not is_genetic.any():
        return ~is_genetic
    if len(others := variants["test"][variants["chosen"] & ~is_genetic].unique()):
        log.info("%s: the tests of covariates (%s) are left out", path, ", ".join(others[:8]))
    return is_genetic


def _places(table: pd.DataFrame, path: Path) -> pd.DataFrame:
    if {"chrom", "start", "end"} <= {*table} and "position" not in table:
        start, end = (positions(table[role], path, f"the {role}") for role in ("start", "end"))
        reject((end < start) | (end < 1), end, path, "the end must be after the start")
        return table[["chrom"]].assign(start=np.minimum(start, end - 1), end=end)
    if not ("chrom" in table and "position" in table):
        ids = table["located_id"]
        table = ids.str.extract(_LOCATED).fillna("")
        rule = "variants need their positions: columns CHR and POS, or ids like 1:64764:C:T"
        reject(table["chrom"] == "", ids, path, rule)
    is_grouped = table["position"].str.fullmatch(r"\d{1,3}\.\d{3}")
    reject(is_grouped, table["position"], path, "a position must have no dot between thousands")
    start = positions(table["position"], path, "the position") - 1
    reject(start < 0, table["position"], path, "a position counts from 1")
    bases = table.get("reference", pd.Series("N", table.index))
    length = bases.str.len().where(bases.str.fullmatch("[ACGTN]+", case=False), 1)
    return table[["chrom"]].assign(start=start, end=start + length.astype(np.int64))


def _strengths(table: pd.DataFrame, path: Path) -> pd.Series:
    """-log10 of the p-values, also of those too small for a float; 0 where there is none."""
    strength = pd.Series(np.nan, table.index)
    if "p" in table:
        cells = table["p"].replace("#NA", "NA")
        p = measurements(cells, path, "the p-value")
        reject((p < 0) | (p > 1), cells, path, "a p-value must be from 0 to 1")
        exponent = cells.str.extract(r"[eE]-(\d{1,9})$")[0].astype(float).fillna(324)
        strength = (-np.log10(p.where(p > 0))).mask(p == 0, exponent.clip(lower=324))
    if "log_p" in table:
        cells = table["log_p"].replace({"#NA": "NA", "inf": "324", "Inf": "324"})
        strength = strength.fillna(measurements(cells, path, "-log10 of the p-value").abs())
    return strength.fillna(0)


def _is_furthest(variants: pd.DataFrame, genome: Genome) -> pd.Series:
    is_last = variants["end"] == variants.groupby("chrom")["end"].transform("max")
    return is_last & (genome.lengths_of(chromosome_names(variants, genome)) > 0)


def _with_sets_told_apart(variants: pd.DataFrame) -> pd.DataFrame:
    """A name that recurs at several loci is led by each one's place."""
    keys = ["trait", "credible_set"]
    ordered = variants.sort_values("probability", ascending=False, kind="stable")
    ordered = ordered.drop_duplicates([*keys, *PLACE]).sort_values([*keys, "chrom", "start"])
    gaps = ordered.groupby([*keys, "chrom"], observed=True)["start"].diff()
    locus = (~(gaps <= _WIDEST_GAP_IN_A_SET)).cumsum()
    names, by_locus = ordered["credible_set"], ordered.groupby(locus)
    recurs = locus.groupby([ordered[key] for key in keys]).transform("nunique") > 1
    place = (
        ordered["chrom"].astype(str) + ":" + (by_locus["start"].transform("min") + 1).astype(str)
    )
    # PolyFun puts all other variants in set 0, where some tools put their first set.
    is_whole = by_locus["probability"].transform("sum").between(0.9, 1.05)
    is_rest = names.str.fullmatch(_SET_ZERO) & ~is_whole
    names = names.mask(recurs & (names != ""), place + ":" + names)
    return ordered.assign(credible_set=names)[~is_rest].sort_index()
