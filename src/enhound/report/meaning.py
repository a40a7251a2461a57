"""The report's section on what the enhancers mean: pathways, factors, RNA and states."""

from dataclasses import dataclass

import pandas as pd

from enhound.figures.picture import Picture

SURE = 0.05
ROWS = 5  # for each subset
GENES = 8  # for each term


@dataclass(frozen=True, eq=False)
class Meaning:
    """A table is None if its test did not run, and empty if that found nothing."""

    pathways: pd.DataFrame | None
    factors: pd.DataFrame | None
    followers: pd.DataFrame | None
    pictures: list[Picture]
    leading_motifs: set[str] | None  # the best of each leading family, which stand for their copies

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        named = {"pathways": self.pathways, "factors": self.factors, "rna": self.followers}
        return {name: table for name, table in named.items() if table is not None}


def pathway_table(enrichment: pd.DataFrame | None) -> pd.DataFrame | None:
    if enrichment is None or not (enrichment["test"] == "gene_set").any():
        return None
    best = _best(enrichment[enrichment["test"] == "gene_set"])
    best = best.assign(genes=[_first(str(genes).split(",")) for genes in best["genes"]])
    headings = {"name": "Gene set", "fold": "Fold", "qvalue": "FDR", "genes": "Genes"}
    return _headed(best, headings)


def factor_table(factors: pd.DataFrame) -> pd.DataFrame:
    headings = {"factor": "Factor", "family": "Family", "fold": "Fold", "qvalue": "FDR"}
    headings |= {"expression": "Expression", "own_sites": "Sites at its gene"}
    headings |= {"super_enhancer": "Super-enhancer at its gene"}
    table = _headed(_best(factors).astype({"own_sites": "Int64"}), headings)
    return table.dropna(axis="columns", how="all") if len(table) else table


def follower_table(rna: dict[str, pd.DataFrame]) -> pd.DataFrame:
    rows = []
    for name, genes in rna.items():
        following = genes[genes["follows"] == "yes"]
        for way, sign in ("up", 1), ("down", -1):
            own = following["gene"][sign * following["rna_log2_fold_change"] > 0]
            rows.append((name, way, len(own), _first(list(own))))
    return pd.DataFrame(rows, columns=["Comparison", "Together", "Genes", "The clearest"])


def _best(tests: pd.DataFrame) -> pd.DataFrame:
    return tests[tests["qvalue"] <= SURE].groupby("subset").head(ROWS)


def _headed(tests: pd.DataFrame, headings: dict[str, str]) -> pd.DataFrame:
    return tests[["subset", *headings]].rename(columns={"subset": "Sites"} | headings)


def _first(genes: list[str]) -> str:
    return ", ".join(genes[:GENES])
