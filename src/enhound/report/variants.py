"""The report's tables of traits and credible sets."""

from dataclasses import dataclass

import pandas as pd

TRAITS, SETS, GENES = 15, 15, 6


@dataclass(frozen=True, eq=False)
class VariantTables:
    """Each is None if the run had nothing to test."""

    traits: pd.DataFrame | None = None
    tested: int = 0  # traits
    sets: pd.DataFrame | None = None


def trait_table(traits: pd.DataFrame, variants: pd.DataFrame | None) -> pd.DataFrame:
    """The traits that some sample is enriched for, the surest first."""
    rows = [
        (
            *(row["trait"], row["variants"], sample := row["best_sample"]),
            *(row[f"fold_{sample}"], row[f"qvalue_{sample}"]),
        )
        for row in traits.dropna(subset="best_sample").to_dict("records")
    ]
    table = pd.DataFrame(rows, columns=["Trait", "Variants", "Most enriched in", "Fold", "FDR"])
    table = table.sort_values("FDR", kind="stable").head(TRAITS)
    if variants is None:
        return table
    pairs = zip(table["Trait"], table["Most enriched in"], strict=True)
    return table.assign(Genes=[_genes(variants, *pair) for pair in pairs])


def _genes(variants: pd.DataFrame, trait: str, sample: str) -> str:
    """The best genes of the trait's variants in the sample's enhancers, the best linked first."""
    own = variants[variants["trait"] == trait].dropna(subset=["best_gene", "active_in"])
    own = own.loc[[f",{sample}," in f",{samples}," for samples in own["active_in"]]]
    weights = own["link_score"] * own["probability"].fillna(1)
    return ", ".join(weights.groupby(own["best_gene"]).max().nlargest(GENES).index)


def set_table(sets: pd.DataFrame) -> pd.DataFrame:
    inside = sets[sets["probability_in_enhancers"] > 0]
    order = ["probability_in_enhancers", "link_score"]
    best = inside.sort_values(order, ascending=False, kind="stable").head(SETS)
    headings = {
        "trait": "Trait",
        "variant": "Likeliest variant",
        "probability_in_enhancers": "Probability in enhancers",
        "enhancer": "Enhancer",
        "active_in": "Active in",
        "best_gene": "Best gene",
        "link_score": "Link score",
        "nearest_gene": "Nearest gene",
    }
    best = best.assign(active_in=best["active_in"].str.replace(",", ", "))
    return best[list(headings)].rename(columns=headings)
