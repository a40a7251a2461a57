"""The report's section on what the enhancers mean: pathways, factors, RNA and states."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from enhound.annotate.states import ACTIVE, POISED, PRIMED
from enhound.report.drawing import BLUE, ORANGE, PALE, SLATE, legend_above, new_axes, png
from enhound.report.picture import Picture

SURE = 0.05
ROWS = 5  # for each subset
GENES = 8  # for each term
FIFTHS = ("most\nlost", "", "middle", "", "most\ngained")


@dataclass(frozen=True, eq=False)
class Meaning:
    """A table is None if its test did not run, and empty if that found nothing."""

    pathways: pd.DataFrame | None
    factors: pd.DataFrame | None
    logos: bytes  # SVG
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


def rna_picture(number: int, name: str, genes: pd.DataFrame, verdict: str) -> Picture:
    return Picture(
        f"rna_{number}",
        f"RNA against enhancers: {name}",
        f"Genes in fifths, by the change in their enhancers. {verdict}",
        _rna_by_fifth(genes),
    )


@png
def _rna_by_fifth(genes: pd.DataFrame) -> Axes:
    axes = new_axes(4.6, 3.4, bottom=0.6)
    # Genes with equal changes share a fifth, so their order in the table cannot show as a trend.
    fifth = np.ceil(len(FIFTHS) * genes["enhancer_change"].rank(pct=True)) - 1
    way = np.sign(genes["rna_log2_fold_change"]).where(genes["rna_fdr"] <= SURE, 0)
    for label, sign, colour in ("RNA down", -1, BLUE), ("RNA up", 1, ORANGE):
        shares = 100 * (way == sign).groupby(fifth).mean()
        axes.bar(shares.index + 0.2 * sign, shares, 0.4, color=colour, label=label)
    axes.set_xticks(range(len(FIFTHS)), FIFTHS)
    axes.set(xlabel="Enhancers", ylabel="% of genes")
    legend_above(axes)
    return axes


def state_pictures(sites: pd.DataFrame) -> Iterator[Picture]:
    states = sites.filter(regex="^state_").rename(columns=lambda name: name.removeprefix("state_"))
    if states.shape[1] > 1 and len(states):
        yield Picture(
            "states",
            "States of the consensus sites",
            "Each site is an enhancer in some sample. A primed one has H3K4me1 but is not active "
            "here, and a poised one has H3K27me3 too.",
            _state_bars(states),
        )


@png
def _state_bars(states: pd.DataFrame) -> Axes:
    count = states.shape[1]
    axes = new_axes(4.6, float(np.clip(1 + 0.25 * count, 2.3, 8)), left=1.2)
    before = np.zeros(count)
    for state, colour in (ACTIVE, ORANGE), (PRIMED, BLUE), (POISED, SLATE), ("none", PALE):
        shares = 100 * (states == state).mean().to_numpy()
        axes.barh(range(count), shares, left=before, color=colour, label=state)
        before += shares
    axes.set_yticks(range(count), [name[:16] for name in states.columns], size=min(9, 450 / count))
    axes.set(xlabel="% of sites", xlim=(0, 100), ylim=(count - 0.5, -0.5))
    legend_above(axes)
    return axes
