"""Every call of every sample as columns of whole numbers, which the page's script searches."""

import base64
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from enhound.annotate.activity import SCORED
from enhound.formats.annotation.variant_places import LIST_NAME
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.report.calls import FLAGS, TIES, UNKNOWN
from enhound.report.cohort import Cohort
from enhound.report.outcomes import Subset
from enhound.report.sample_part import SamplePart

MOST_VARIANTS = 100_000
_NOT_COUNTED = 2  # as a site's direction of change
# Neighbouring values of these are close, so their differences pack better.
_RISING = ("start", "site", "target", "tss")


class Block(NamedTuple):
    """A column, compressed a byte of each value at a time."""

    name: str
    text: str  # base64
    width: int = 1  # bytes a value
    is_signed: bool = False
    is_differences: bool = False


@dataclass(frozen=True, eq=False)
class Listing:
    """What there is to search."""

    genome: Genome
    parts: Sequence[SamplePart]
    cohort: Cohort
    genes: pd.DataFrame | None
    variants: pd.DataFrame | None
    about: dict[str, Any]  # what else the script is told
    subsets: Sequence[Subset]  # of the sites, to filter by


@dataclass(frozen=True)
class Explorer:
    blocks: list[Block]
    calls: int
    all_calls: int
    least_score: int  # of a site's best call, if some calls are left out
    all_variants: int
    evidence: dict[str, str]  # the labels of the categories that any sample was scored on
    has_super: bool
    has_tiers: bool


def explorer(listing: Listing, most: int) -> Explorer:
    """Of the best sites, with about `most` calls: those that tie with the last are kept too."""
    calls = _pooled_calls(listing)
    best = calls.groupby("site")["score"].transform("max").to_numpy()
    least = int(np.sort(best)[-most]) if most < len(calls) else 0
    kept = calls[best >= least]
    scored = {name for part in listing.parts for name in part.evidence}
    return Explorer(
        list(_blocks(listing, kept, least)),
        len(kept),
        len(calls),
        least,
        0 if listing.variants is None else len(listing.variants),
        {name: category.label for name, category in SCORED.items() if name in scored},
        bool((kept["flags"] & 1 << FLAGS.index("super")).any()),
        bool(kept["tier"].any()),
    )


def _pooled_calls(listing: Listing) -> pd.DataFrame:
    """In the genome's order, each with its `sample`, its `call` there, and its `site`."""
    sites = listing.cohort.sites
    numbered = (each.calls.assign(sample=n) for n, each in enumerate(listing.parts))
    calls = intervals.sort(pd.concat(numbered).reset_index(names="call"))
    site = intervals.nearest(calls, sites)[0]
    is_site = (calls[PLACE[1:]].to_numpy() == sites[PLACE[1:]].to_numpy()[site]).all(axis=1)
    flags = calls["flags"] | is_site << FLAGS.index("site")
    if listing.variants is not None:
        flags |= intervals.overlaps(calls, listing.variants) << FLAGS.index("variant")
    tier = calls.reindex(columns=["tier"])["tier"].fillna(0)  # a part of 0.2.0 has none
    return calls.assign(site=site, flags=flags, tier=tier)


def _blocks(listing: Listing, calls: pd.DataFrame, least_score: int) -> Iterator[Block]:
    cohort = listing.cohort
    kept, site = np.unique(calls["site"], return_inverse=True)
    motif, motifs = pd.factorize(calls["motif"].astype(object))
    ties = _pooled_ties(listing.parts, calls)
    genes = _genes(listing.genes, ties)
    names = sorted({*genes["gene"], *ties["gene"].unique()}, key=lambda n: (n.lower(), n))
    by_target = ties.groupby(["chrom", "tss", "gene"], observed=True)
    targets = by_target.size().index.to_frame(index=False)
    variants = _nearest_variants(listing.variants, calls)
    trait, traits = pd.factorize(variants["trait"].replace(LIST_NAME, ""))
    judged = cohort.sites.iloc[kept].reindex(columns=["specific_to", "verdict", "lead"])
    verdict, verdicts = pd.factorize(judged["verdict"])

    def placed(rows: pd.DataFrame) -> dict[str, Any]:
        chrom = _numbered(rows["chrom"], listing.genome.names)
        return {"chrom": chrom, "start": rows["start"], "width": rows["end"] - rows["start"]}

    tables: dict[str, dict[str, Any]] = {
        "calls": placed(calls)
        | {name: calls[name] for name in ("sample", "score", "flags", "tier")}
        | {"site": site, "motif": motif, "ties": np.bincount(ties["row"], minlength=len(calls))},
        "ties": {"tie": ties["tie"], "target": by_target.ngroup(), "score": 1000 * ties["score"]}
        | {
            "unlisted": ties.reindex(columns=["unlisted"])["unlisted"].fillna(0)
        },  # not in old parts
        "targets": {"gene": _numbered(targets["gene"], names), "tss": targets["tss"]},
        "genes": placed(genes)
        | {"gene": _numbered(genes["gene"], names), "strand": genes["strand"]},
        "variants": placed(variants) | {"trait": trait},
        "promoters": placed(intervals.merge(pd.concat(s.promoters for s in listing.parts))),
        "sites": {
            "callers": cohort.called.iloc[kept].sum(axis="columns"),
            "specific": _numbered(judged["specific_to"], list(cohort.specific)),
            "verdict": verdict,
            "lead": 10 * judged["lead"].fillna(0).clip(upper=1e6),
        },
        "subsets": {str(n): np.asarray(s.members)[kept] for n, s in enumerate(listing.subsets)},
    }
    for number, comparison in enumerate(cohort.comparisons):
        table = comparison.table.iloc[kept]
        tables[f"change{number}"] = {
            "direction": table["direction"].where(table["fold"].notna(), _NOT_COUNTED),
            **(100 * table[["mean", "fold"]].fillna(0)),
            "fdr": (100 * table["fdr"]).fillna(UNKNOWN),
        }
    for number, part in enumerate(listing.parts):
        lanes = enumerate(part.levels.values.T)
        tables[f"levels{number}"] = {str(n): levels[kept] for n, levels in lanes}
    for name, columns in tables.items():
        yield from (_packed(name, *column) for column in columns.items())
    with_data = {name for part in listing.parts for name in part.chromosomes}
    about = listing.about | {
        "chromosomes": listing.genome.names,
        "lengths": list(listing.genome.sizes.values()),
        "withData": [n for n, name in enumerate(listing.genome.names) if name in with_data],
        "leastScore": least_score,
        "flags": FLAGS,
        "ties": TIES,
        "evidence": {name: category._asdict() for name, category in SCORED.items()},
        "groups": list(cohort.specific),
        "subsets": [subset.name for subset in listing.subsets],
        "verdicts": list(verdicts),
        "comparisons": [{"name": c.name, "title": c.title, "b": c.b} for c in cohort.comparisons],
        "motifs": list(motifs),
        "genes": names,
        "geneIds": genes["gene_id"].where(genes["gene_id"] != genes["gene"], "").tolist(),
        "variants": variants["id"].tolist(),
        "traits": list(traits),
    }
    yield Block("about", _text(json.dumps(about).encode()))


def _pooled_ties(parts: Sequence[SamplePart], calls: pd.DataFrame) -> pd.DataFrame:
    """Those of these calls, in their order, each with its call's `row` and `chrom`."""
    ties = pd.concat(each.ties.assign(sample=n) for n, each in enumerate(parts))
    rows = calls[["sample", "call", "chrom"]].assign(row=np.arange(len(calls)))
    found = ties.merge(rows, on=["sample", "call"]).sort_values("row", kind="stable")
    return found.astype({"gene": object})


def _genes(listed: pd.DataFrame | None, ties: pd.DataFrame) -> pd.DataFrame:
    """As regions. A gene of unknown extent is its TSS; with no list, the calls' genes serve."""
    if listed is None:
        listed = ties[ties["tss"] != UNKNOWN].drop_duplicates(["chrom", "gene"]).assign(gene_id="")
    known = listed.reindex(columns=["gene_start", "gene_end", "strand"])
    genes = listed[["chrom", "gene", "gene_id"]].assign(
        start=known["gene_start"].fillna(listed["tss"]).astype(int),
        end=known["gene_end"].fillna(listed["tss"] + 1).astype(int),
        strand=(known["strand"] == "+").astype(int) - (known["strand"] == "-"),
    )
    return intervals.sort(genes.fillna({"gene": "", "gene_id": ""}))


def _nearest_variants(variants: pd.DataFrame | None, calls: pd.DataFrame) -> pd.DataFrame:
    if variants is None:
        return calls[PLACE].iloc[:0].assign(id="", trait="")
    closest = np.argsort(intervals.nearest(variants, calls)[1], kind="stable")[:MOST_VARIANTS]
    return intervals.sort(variants.iloc[closest])


def _numbered(cells: pd.Series, names: Sequence[str]) -> np.ndarray:
    """Each cell's position among the names, or -1."""
    return pd.Index(list(names), dtype=object).get_indexer(pd.Index(cells))


def _packed(table: str, column: str, numbers: Any) -> Block:
    values = np.rint(np.asarray(numbers)).astype(np.int64)
    if is_differences := column in _RISING:
        values = np.diff(values, prepend=0)
    if is_signed := bool(values.min(initial=0) < 0):
        values = np.where(values < 0, -2 * values - 1, 2 * values)
    width = max(-(-int(values.max(initial=0)).bit_length() // 8), 1)
    planes = values.astype("<u8").view(np.uint8).reshape(-1, 8)[:, :width].T
    return Block(f"{table}.{column}", _text(planes.tobytes()), width, is_signed, is_differences)


def _text(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content)).decode()
