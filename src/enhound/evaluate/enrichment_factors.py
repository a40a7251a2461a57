"""From enriched motifs to the factors that may drive the sites: one row for each family."""

import logging

import numpy as np
import pandas as pd

from enhound.annotate.motif_families import MotifFamilies, common_stem, consensus, factors_of
from enhound.annotate.nearby_genes import named_rows
from enhound.annotate.targets import with_nearest_tss
from enhound.genome import intervals
from enhound.genome.places import PLACE

log = logging.getLogger(__name__)
SUPER_ENHANCER_REACH = 50_000  # bp from a TSS, as in ROSE
COLUMNS = [
    *("family", "factor", "motif", "fold", "qvalue", "log10_pvalue", "consensus"),
    *("expression", "own_sites", "super_enhancer", "members", "matrix"),
]


def factor_table(
    motif_rows: pd.DataFrame, families: MotifFamilies, expression: pd.Series | None = None
) -> pd.DataFrame:
    """`motif_rows` come best first, and `expression` is by gene name."""
    tests = motif_rows.drop_duplicates("name").set_index("name")
    candidates = _candidates(tests, expression)
    rows: dict[str, dict[str, object]] = {}
    for motifs in families.of_ranked(list(tests.index)):
        own = candidates.loc[motifs]
        chosen = own.iloc[int(own["merit"].argmax())]
        names = common_stem(motifs), own["factor"].iloc[0].upper(), motifs[0]
        rows[next(name for name in names if name not in rows)] = {
            "factor": chosen["factor"],
            "motif": motifs[0],
            "consensus": consensus(families.motifs[motifs[0]]),
            "matrix": _matrix_text(families.motifs[motifs[0]].probabilities),
            "expression": chosen["expression"],
            "members": ",".join(own["factor"][~own["factor"].str.upper().duplicated()]),
        }
    table = pd.DataFrame(rows.values()).assign(family=list(rows)).join(tests, on="motif")
    return table.reindex(columns=COLUMNS)


def _matrix_text(shares: np.ndarray) -> str:
    return " ".join("/".join(f"{100 * share:.0f}" for share in position) for position in shares)


def matrix_of(text: str) -> np.ndarray:
    """The shares of the bases, from a cell of the column `matrix`."""
    percents = np.array([position.split("/") for position in text.split()], float)
    return percents / percents.sum(axis=1, keepdims=True)


def _candidates(tests: pd.DataFrame, expression: pd.Series | None) -> pd.DataFrame:
    """Each motif's factors, with the `merit` of each as the one at work.

    That is how far its motif stands out, times how highly it is expressed. Expression counts by
    its rank among the expressed genes, so that its unit does not matter.
    """
    factors = pd.Series(map(factors_of, tests.index), tests.index).explode().to_frame("factor")
    factors["merit"] = -tests["log10_pvalue"]
    if expression is None:
        return factors.assign(expression=np.nan)
    levels = expression.groupby(level=0).sum()
    rows = named_rows(factors["factor"], levels.index)
    if (rows < 0).all():
        log.warning(
            "The expression table has none of the motifs' factors, such as %s, so each family is "
            "named by its best motif. Its genes are named like %s: give symbols, or an annotation "
            "that links these to symbols.",
            *(factors.iloc[0, 0], levels.index[0]),
        )
        return factors.assign(expression=np.nan)
    ranks = levels.where(levels > levels.min()).rank(pct=True).fillna(0)
    return factors.assign(
        factor=np.where(rows < 0, factors["factor"], levels.index[rows]),
        merit=factors["merit"] * np.where(rows < 0, 0, ranks.to_numpy()[rows]),
        expression=np.where(rows < 0, np.nan, levels.to_numpy()[rows]),
    )


def with_own_genes(
    factors: pd.DataFrame,
    sites: pd.DataFrame,
    tss: pd.DataFrame,
    super_enhancers: pd.DataFrame | None,
) -> pd.DataFrame:
    """Adds the tested sites nearest to each factor's own gene, and if it has a super-enhancer."""
    tss = tss[tss["coding"]]
    genes = pd.Index(tss["gene"].unique())
    rows = named_rows(factors["factor"], genes)
    own_gene = pd.Series(genes[rows], factors.index).where(rows >= 0)
    counts = with_nearest_tss(sites[PLACE], tss)["nearest_gene"].value_counts()
    factors = factors.assign(
        own_sites=own_gene.map(counts.reindex(genes, fill_value=0)).astype("Int64")
    )
    if super_enhancers is None:
        return factors
    is_near = intervals.nearest(tss, super_enhancers)[1] <= SUPER_ENHANCER_REACH
    answers = np.where(genes.isin(tss["gene"][is_near]), "yes", "no")
    return factors.assign(super_enhancer=own_gene.map(pd.Series(answers, genes)))
