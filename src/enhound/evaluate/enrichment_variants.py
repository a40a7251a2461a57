"""Traits' variants in regions, against other traits, their own neighbourhoods or a background."""

import logging
from collections.abc import Mapping
from typing import Literal

import numpy as np
import pandas as pd

from enhound.base.false_discovery import false_discovery_rates
from enhound.evaluate.enrichment import (
    chance_of_at_least,
    hypergeometric_tail,
    results_table,
    trials,
)
from enhound.evaluate.enrichment_matching import Matched
from enhound.evaluate.enrichment_shifts import LINKED, Neighbourhoods
from enhound.genome import intervals
from enhound.genome.pieces import strongest
from enhound.genome.places import PLACE, region_ids

log = logging.getLogger(__name__)
Null = Literal["auto", "traits", "nearby"]
OWN_SHARE = 0.2  # a trait with more of the variants would be much of its own background
MIN_VARIANTS = 5
LOCUS_GAP = 10_000  # studies of one trait report neighbouring variants for one signal
_PARTS = 20  # of a probability of 1, so that probabilities can be counted
_ABOUT_A_REGION = (
    r"^(samples|specific_to|(score|called)(_.+)?|best_gene|link_score|nearest_gene|tss_distance"
    r"|.+_genes)$"
)


def lead_variants(variants: pd.DataFrame, gap: int) -> pd.DataFrame:
    """Of each run of a trait's variants under `gap` apart, the strongest; a repeat counts once.

    Of fine-mapped variants, the strongest is the most probable.
    """
    if "probability" in variants:
        variants = variants.assign(strength=variants["probability"].fillna(variants["strength"]))
    coded = variants.assign(code=pd.factorize(variants["trait"])[0])
    ordered = coded.sort_values(["code", "chrom", "start"], ignore_index=True)
    before = ordered[["code", "chrom", "start"]].shift()
    opens = (ordered["code"] != before["code"]) | (ordered["chrom"] != before["chrom"])
    opens |= ordered["start"] - before["start"] > gap
    return ordered.loc[ordered["strength"].groupby(opens.cumsum()).idxmax()]


def trait_enrichment(
    regions: pd.DataFrame,
    variants: pd.DataFrame,
    traits: list[str],
    nearby: Neighbourhoods,
    null: Null = "auto",
    gap: int = LOCUS_GAP,
) -> pd.DataFrame:
    """Whether each trait's variants fall in the regions more often than its null has them do.

    Shifts keep linked variants together. The other null takes them for independent, so there a
    run of them counts once. Fine-mapped variants are shifted, and count by their probabilities.
    """
    variants = variants.assign(inside=intervals.overlaps(variants, regions))
    is_fine_mapped = "probability" in variants and variants["probability"].notna().any()
    share = {"auto": 0 if is_fine_mapped else OWN_SHARE, "traits": 1, "nearby": 0}[null]
    shifted = variants.groupby("trait").size() > share * len(variants.drop_duplicates(PLACE))
    is_shifted = shifted.loc[traits].to_numpy()
    leads = lead_variants(variants, gap)
    population = leads.drop_duplicates(PLACE)["inside"]
    every, once = (
        each.groupby("trait")["inside"].agg(["size", "sum"]).loc[traits].to_numpy().T
        for each in (variants, leads)
    )
    size, observed = np.where(is_shifted, every, once)
    expected = size * population.mean()
    pvalues = hypergeometric_tail(observed, size, population.sum(), len(population))
    parts = _PARTS if is_fine_mapped else 1
    observed = observed.astype(float if is_fine_mapped else int)
    for row in np.flatnonzero(is_shifted):
        own = variants[variants["trait"] == traits[row]]
        own = _in_parts(own) if is_fine_mapped else own
        chances, inside = nearby.chances(own), own["inside"].sum()
        observed[row] = inside / parts
        expected[row] = sum(locus @ np.arange(len(locus)) for locus in chances) / parts
        pvalues[row] = chance_of_at_least(inside, chances)
    log.debug(
        "Traits tested against their variants' neighbourhoods: %d; against all traits: %d",
        *(is_shifted.sum(), (~is_shifted).sum()),
    )
    return results_table(
        "gwas",
        traits,
        size=size,
        background_size=np.where(is_shifted, np.nan, len(population)),
        observed=observed,
        expected=expected,
        pvalue=pvalues,
    )


def _in_parts(variants: pd.DataFrame) -> pd.DataFrame:
    """A row for each part of a variant's probability. What rounding leaves goes to the next."""
    probabilities = variants["probability"].to_numpy()
    parts = np.diff(np.rint(_PARTS * probabilities.cumsum()).astype(int), prepend=0)
    if not parts.any():
        parts[probabilities.argmax()] = 1
    return variants.iloc[np.arange(len(variants)).repeat(parts)]


def sample_enrichment(
    regions: pd.DataFrame, studies: list[pd.DataFrame], nearby: Neighbourhoods
) -> pd.DataFrame:
    """`trait_enrichment` of each study by itself, for the traits with enough variants."""
    tests = []
    for study in studies:
        leads = lead_variants(study[~study["coding"]], 0)
        sizes = leads.groupby("trait").size()
        tests.append(
            trait_enrichment(regions, leads, sizes.index[sizes >= MIN_VARIANTS].tolist(), nearby)
        )
    return pd.concat(tests)


def traits_by_samples(tests: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Each sample's `trait_enrichment` side by side, with q-values over the whole table."""
    rows = (
        pd.concat(tests, names=["sample"]).reset_index("sample").rename(columns={"name": "trait"})
    )
    rows = rows.assign(qvalue=false_discovery_rates(rows["pvalue"].to_numpy()))
    ranked = rows.sort_values(["pvalue", "fold"], ascending=[True, False], kind="stable")
    best = ranked.drop_duplicates("trait").set_index("trait")
    table = pd.DataFrame(
        {"variants": best["size"], "best_sample": best["sample"].where(best["qvalue"] <= 0.05)}
    )
    for measure in ("fold", "qvalue", "observed"):
        wide = rows.pivot(index="trait", columns="sample", values=measure)
        table = table.join(wide.reindex(columns=list(tests)).add_prefix(f"{measure}_"))
    return table.reset_index()


def matched_trait_enrichment(
    matched: Matched, leads: pd.DataFrame, traits: list[str]
) -> pd.DataFrame:
    """Whether the regions that hold a trait's variants are tested ones more often than their like.

    Neighbouring regions share both their variants and their activity, so a locus counts once.
    """
    ours, theirs = matched.by_group(matched.tested), matched.by_group(~matched.tested)
    shares = (ours / (ours + theirs))[matched.group]
    variant, region = intervals.overlap_pairs(leads, matched.regions)
    held = intervals.resize(leads.iloc[variant], LINKED).assign(region=region)
    loci = {
        trait: own["region"].to_numpy()[strongest(own, own["strength"])]
        for trait, own in held.groupby("trait")
    }
    rows = [np.unique(loci.get(trait, region[:0])) for trait in traits]
    observed = [int(matched.tested[own].sum()) for own in rows]
    return results_table(
        "gwas",
        traits,
        size=[len(own) for own in rows],
        background_size=theirs.sum(),
        observed=observed,
        expected=[shares[own].sum() for own in rows],
        pvalue=[
            chance_of_at_least(count, trials(shares[own]))
            for count, own in zip(observed, rows, strict=True)
        ],
    )


def variant_hits(variants: pd.DataFrame, regions: pd.DataFrame) -> pd.DataFrame:
    """Each variant in a region, with what the region's table says of its samples and genes."""
    variants = intervals.sort(variants.drop_duplicates([*PLACE, "id", "trait"]))
    variant, region = intervals.overlap_pairs(variants, regions)
    found = variants.iloc[variant].reset_index(drop=True)
    around = regions.iloc[region].reset_index(drop=True)
    names = around.get("id", pd.Series(".", around.index))
    columns = {
        "chrom": found["chrom"],
        "position": found["start"] + 1,
        "variant": found["id"],
        "trait": found["trait"],
        "region": names.where(names != ".", region_ids(around)),
        "region_start": around["start"],
        "region_end": around["end"],
    }
    return pd.DataFrame(columns).join(around.filter(regex=_ABOUT_A_REGION))
