"""Result tables as the items of a browser's tracks."""

from itertools import cycle
from typing import NamedTuple

import numpy as np
import pandas as pd

from enhound.formats.hub.bigbed import Fields
from enhound.genome.places import region_ids

ORANGE, BLUE, PURPLE, GREY = "194,65,12", "29,111,165", "126,34,206", "100,116,139"
_GROUP_COLOURS = (ORANGE, BLUE, "0,158,115", "204,121,167", "230,159,0", "86,180,233")
_TIER_COLOURS = {1: "154,52,18", 2: "234,115,40", 3: "250,190,140"}
_NAMING_GENES = 3

_BED5: Fields = {
    "chrom": ("string", "Chromosome"),
    "chromStart": ("uint", "Start"),
    "chromEnd": ("uint", "End"),
    "name": ("string", "Name"),
    "score": ("uint", "Score, from 0 to 1000"),
}
_BED9: Fields = {
    **_BED5,
    "strand": ("char[1]", "Not used"),
    "thickStart": ("uint", "Start"),
    "thickEnd": ("uint", "End"),
    "reserved": ("uint", "Colour"),
}
_INTERACT: Fields = {
    **_BED5,
    "value": ("double", "Link score"),
    "exp": ("string", "Sample"),
    "color": ("string", "Colour"),
    "sourceChrom": ("string", "Chromosome of the site"),
    "sourceStart": ("uint", "Start of the site"),
    "sourceEnd": ("uint", "End of the site"),
    "sourceName": ("string", "Site"),
    "sourceStrand": ("string", "Not used"),
    "targetChrom": ("string", "Chromosome of the gene"),
    "targetStart": ("uint", "Transcription start site"),
    "targetEnd": ("uint", "The base after it"),
    "targetName": ("string", "Gene"),
    "targetStrand": ("string", "Not used"),
}
# Shown on a click, where a table has them. Numbers are strings, as some may be missing.
_DETAILS: Fields = {
    "tier": ("string", "Tier; 1 is the surest"),
    "rank": ("string", "Rank"),
    "genes": ("lstring", "Genes"),
    "log2_fold_change": ("string", "log2 fold change"),
    "difference": ("string", "Difference in methylation"),
    "fdr": ("string", "False discovery rate"),
    "pattern": ("string", "Pattern"),
    "best_gene": ("lstring", "Best gene"),
    "link_score": ("string", "Score of that link"),
    "other_genes": ("lstring", "Other linked genes"),
}


class Items(NamedTuple):
    rows: pd.DataFrame
    fields: Fields
    standard: int  # how many of them are BED's own


def enhancer_items(enhancers: pd.DataFrame) -> Items:
    tiers = enhancers.reindex(columns=["tier"])["tier"]
    colours = [_TIER_COLOURS.get(tier, ORANGE) for tier in tiers]
    return _coloured(enhancers, region_ids(enhancers), enhancers["score"], colours)


def super_enhancer_items(stitched: pd.DataFrame) -> Items:
    found = stitched[stitched["is_super"] == 1]
    genes = [cell.split(",")[:_NAMING_GENES] for cell in found["genes"].fillna("")]
    names = [",".join(own) or place for own, place in zip(genes, region_ids(found), strict=True)]
    return _coloured(found, names, 1000 * found["signal"] / found["signal"].max(), PURPLE)


def change_items(changes: pd.DataFrame, fdr: float) -> Items:
    """Those that change, coloured by their direction or else by the group where they peak."""
    _overall, *groups = changes.filter(regex="^mean_").columns.str.removeprefix("mean_")
    palette = dict(zip(groups, cycle(_GROUP_COLOURS)))
    found = changes[changes["fdr"] <= fdr]
    sizes = changes["difference" if "difference" in changes else "log2_fold_change"]
    colours = [palette.get(group, GREY) for group in found["higher_in"]]
    if (sizes < 0).any():
        colours = [ORANGE if size > 0 else BLUE for size in sizes[found.index]]
    return _coloured(
        found,
        [f"higher in {group}" if group in palette else "changed" for group in found["higher_in"]],
        -10 * np.log10(found["fdr"].clip(lower=1e-100)),
        colours,
    )


def link_items(links: pd.DataFrame, sample: str) -> Items:
    """From enhancers to genes that look expressed."""
    found = links[(links["called"] == 1) & (links["silent"] == 0)]
    chrom, start, end, tss = (found[name] for name in ("chrom", "start", "end", "tss"))
    item = (chrom, np.minimum(start, tss), np.maximum(end, tss + 1), found["gene"])
    strength = (_score(1000 * found["score"]), found["score"], sample, "0")
    source, target = (
        (chrom, start, end, found["id"], "."),
        (chrom, tss, tss + 1, found["gene"], "."),
    )
    columns = dict(zip(_INTERACT, (*item, *strength, *source, *target), strict=True))
    return Items(pd.DataFrame(columns), _INTERACT, len(_BED5))


def _coloured(table: pd.DataFrame, names: object, scores: pd.Series, colours: object) -> Items:
    span = table["start"], table["end"]
    bed = (table["chrom"], *span, names, _score(scores), ".", *span, colours)
    details = {name: field for name, field in _DETAILS.items() if name in table}
    details = {name: field for name, field in details.items() if table[name].notna().any()}
    rows = pd.DataFrame(dict(zip(_BED9, bed, strict=True))).join(table[list(details)])
    return Items(rows, {**_BED9, **details}, len(_BED9))


def _score(values: pd.Series) -> pd.Series:
    return values.fillna(0).clip(0, 1000).round().astype(int)
