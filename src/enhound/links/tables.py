"""Links as the tables that users read: by site, by region of their own, and by gene."""

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.places import PLACE, region_ids, site_ids
from enhound.links.best import best_gene_rows
from enhound.links.scoring import Links


def site_links(links: Links) -> pd.DataFrame:
    """A row for each link of each element. One that is `called` lies under `enhancer`s."""
    elements, regions = links.landscape.elements, links.landscape.inputs.regions
    enhancer = np.full(len(elements), None)
    if regions is not None:
        under, region = intervals.overlap_pairs(elements, regions)
        order = np.lexsort((region, under))
        joined = _with_commas(site_ids(regions)[region[order]], under[order])
        enhancer[joined.index] = joined
    element = links.pairs["element"].to_numpy()
    return _table(links, links.pairs, elements, element).assign(
        called=pd.notna(enhancer)[element], enhancer=_repeated(enhancer, element)
    )


def arcs(links: Links) -> pd.DataFrame:
    """BEDPE of the genes' enhancers, each joined to the TSS."""
    pairs = _confident(links).sort_index()
    table = _table(links, pairs, links.landscape.elements, pairs["element"].to_numpy())
    return table[PLACE].assign(
        chrom2=table["chrom"],
        start2=table["tss"],
        end2=table["tss"] + 1,
        name=table["gene"],
        score=table["score"],
    )


def region_links(links: Links) -> pd.DataFrame:
    """A row for each link of each of the inputs' regions: that of the best element under it."""
    regions = links.landscape.inputs.regions
    assert regions is not None
    pairs = _under(regions, links, links.pairs).drop_duplicates(["region", "gene"])
    return _table(links, pairs, regions, pairs["region"].to_numpy())


def best_genes(links: Links, regions: pd.DataFrame) -> pd.DataFrame:
    """Each region's `best_gene`, that link's score, and its `other_genes`, the likeliest first."""
    landscape = links.landscape
    names = landscape.genes["gene"].to_numpy()
    named = best_gene_rows(regions, landscape)
    region, element = intervals.overlap_pairs(regions, landscape.elements)
    linked = links.shown[element] & (named[region] >= 0)
    region, element, gene = region[linked], element[linked], named[region[linked]]
    best = pd.DataFrame(
        {
            "best_gene": names[gene],
            "link_score": links.score(element, gene),
            # The gene's own promoter gives the score only to a region that has no other element.
            "linkable": landscape.linkable(element, gene),
        },
        region,
    ).sort_values(["linkable", "link_score"])
    best = best[~best.index.duplicated(keep="last")].drop(columns="linkable")
    table = best.reindex(range(len(regions)))

    likely = _under(regions, links, links.likely)
    likely = likely[landscape.genes["coding"].to_numpy()[likely["gene"]]]
    likely = likely.assign(name=names[likely["gene"]]).drop_duplicates(["region", "name"])
    others = likely[likely["name"] != table["best_gene"].to_numpy(object)[likely["region"]]]
    table["other_genes"] = _with_commas(others["name"].to_numpy(), others["region"].to_numpy())
    return table.set_axis(regions.index)


def gene_table(links: Links) -> pd.DataFrame:
    """A row a gene, with its links above the cutoff, best first. Promoters do not count."""
    elements, genes = links.landscape.elements, links.landscape.genes
    pairs = _confident(links).sort_values("score", ascending=False, kind="stable")
    regions = (
        elements[:0] if links.landscape.inputs.regions is None else links.landscape.inputs.regions
    )
    under = _under(regions, links, pairs)
    called = under.drop_duplicates(["region", "gene"]).sort_values(
        "score", ascending=False, kind="stable"
    )
    uncalled = pairs[~pairs["element"].isin(under["element"])]
    uncalled_ids = region_ids(elements.iloc[uncalled["element"].to_numpy()])
    return (
        genes[["gene", "gene_id", "chrom"]]
        .assign(
            tss=genes["start"],
            promoter_activity=genes["activity"],
            silent=genes["silent"],
            chance_on=genes["chance_on"],
            enhancer_count=np.bincount(called["gene"], minlength=len(genes)),
            total_score=np.bincount(pairs["gene"], pairs["score"], len(genes)),
            best_score=pairs.groupby("gene")["score"].max(),
            enhancers=_with_commas(site_ids(regions)[called["region"]], called["gene"].to_numpy()),
            uncalled_sites=_with_commas(uncalled_ids, uncalled["gene"].to_numpy()),
            **genes.reindex(columns=["strand", "gene_start", "gene_end"]),
        )
        .fillna({"enhancers": "", "uncalled_sites": ""})
    )


def _with_commas(names: "list[str] | np.ndarray", owners: np.ndarray) -> pd.Series:
    """Each owner's names in one cell, in their order."""
    return (pd.Series(names, owners, object) + ",").groupby(level=0).sum().str.removesuffix(",")


def _confident(links: Links) -> pd.DataFrame:
    elements, genes, pairs = links.landscape.elements, links.landscape.genes, links.pairs
    return pairs[
        (pairs["score"] >= links.cutoff)
        & ~elements["promoter"].to_numpy()[pairs["element"]]
        & genes["likely_on"].to_numpy()[pairs["gene"]]
    ]


def _under(regions: pd.DataFrame, links: Links, pairs: pd.DataFrame) -> pd.DataFrame:
    """The pairs of the elements under each `region`, sorted by region, the best first."""
    region, element = intervals.overlap_pairs(regions, links.landscape.elements)
    under = pd.DataFrame({"region": region, "element": element}).merge(pairs)
    return under.sort_values(["region", "score"], ascending=[True, False], kind="stable")


def _table(
    links: Links, pairs: pd.DataFrame, places: pd.DataFrame, row: np.ndarray
) -> pd.DataFrame:
    """Names are categories, as all pairs of a genome are millions of rows."""
    landscape = links.landscape
    element, gene = pairs["element"].to_numpy(), pairs["gene"].to_numpy()
    chrom, start, end = (places[name].array[row] for name in PLACE)
    tss = landscape.genes["start"].to_numpy()[gene]
    columns = {
        "chrom": chrom,
        "start": start,
        "end": end,
        "id": _repeated(site_ids(places), row),
        "gene": _repeated(landscape.genes["gene"], gene),
        "tss": tss,
        "distance": np.abs((start + end) // 2 - tss),
        "abc": landscape.abc(element, gene).astype(np.float32),
        "score": pairs["score"].to_numpy(),
        "promoter": landscape.elements["promoter"].to_numpy()[element],
        "silent": landscape.genes["silent"].to_numpy()[gene],
        "chance_on": landscape.genes["chance_on"].to_numpy()[gene],
    }
    return pd.DataFrame(columns, copy=False)


def _repeated(names: "pd.Series | np.ndarray", rows: np.ndarray) -> pd.Categorical:
    codes, distinct = pd.factorize(np.asarray(names, object))
    return pd.Categorical.from_codes(codes[rows], pd.Index(distinct))
