"""Prints how often an enhancer's best gene is a target that CRISPR confirmed, as Markdown.

python benchmarks/accuracy_links_best.py

Each chromosome takes its model, and the power that weighs promoters, from the other chromosomes.
"""

import numpy as np
import pandas as pd
from accuracy_links import BOOTSTRAPS, BOTH, INPUT_SETS, Trial, table, trial_inputs
from link_models import crispr_screen, k562

from enhound.genome.intervals import overlap_pairs
from enhound.genome.places import PLACE
from enhound.links.best import eligible, merit
from enhound.links.features import pair_features
from enhound.links.genes import SILENT_TPM, with_expression
from enhound.links.landscape import Landscape

SETS = (BOTH, "H3K27ac alone", "DNase alone", "Both, and expression", "Everything")
POWERS = (0, 0.25, 0.5, 0.75, 1, 1.5, 2)


def candidates(screen, inputs, levels):
    """Every link that could name the best gene of a confirmed enhancer."""
    trial, landscape = Trial(screen, inputs), Landscape(inputs)
    hits = screen.assign(fold=trial.folds)[screen["regulated"]]
    hits = hits.assign(enhancer=hits.groupby(PLACE).ngroup())
    hit, element = overlap_pairs(hits, landscape.elements)
    under = hits.iloc[hit][["enhancer", "fold"]].assign(element=element).drop_duplicates()
    links = pd.concat(
        under.merge(pd.DataFrame({"element": e, "gene": g})[landscape.linkable(e, g)])
        for e, g in landscape.pairs(np.flatnonzero(eligible(landscape.genes)))
    ).reset_index(drop=True)
    pairs = links["element"].to_numpy(), links["gene"].to_numpy()
    features = pd.DataFrame({name: f(*pairs) for name, f in pair_features(landscape).items()})
    for fold, own in features.groupby(links["fold"]):
        links.loc[own.index, "score"] = trial.scorers[fold].score(own)
    genes = with_expression(landscape.genes, levels).iloc[links["gene"]]
    named = pd.MultiIndex.from_arrays([links["enhancer"], genes["gene"].to_numpy()])
    return links.assign(
        activity=genes["activity"].to_numpy(),
        distance=landscape.distance(*pairs),
        confirmed=named.isin(pd.MultiIndex.from_frame(hits[["enhancer", "gene"]])),
        expressed=genes["tpm"].to_numpy() >= SILENT_TPM,
    )


def first(links, values):
    return links.loc[values.groupby(links["enhancer"]).idxmax()].set_index("enhancer")


def best(links, power):
    """As `best_genes` does: each site's best link by merit, and of those the best scoring."""
    merits = merit(links["score"], links["activity"], power)
    won = merits == merits.groupby(links["element"]).transform("max")
    return first(links, links["score"] * won)


def lead(ours, rival, enhancers):
    """With an interval from resampling the genes that we name, since their enhancers agree."""
    gains = (ours["confirmed"].astype(int) - rival["confirmed"]).groupby(ours["gene"]).sum()
    draws = np.random.default_rng(0).choice(gains, (BOOTSTRAPS, len(gains))).sum(axis=1)
    low, high = np.percentile(draws / enhancers, [2.5, 97.5])
    return f"{gains.sum() / enhancers:.3f} ({low:.3f} to {high:.3f})"


def main():
    screen, everything = crispr_screen("hg19"), k562()
    enhancers = screen[screen["regulated"]].groupby(PLACE).ngroups
    found = {
        name: candidates(screen, trial_inputs(everything, INPUT_SETS[name]), everything.expression)
        for name in SETS
    }
    choices = {(name, power): best(found[name], power) for name in SETS for power in POWERS}
    right = pd.DataFrame(
        {
            p: pd.concat(choices[n, p] for n in SETS).groupby("fold")["confirmed"].sum()
            for p in POWERS
        }
    )
    chosen = {fold: right.drop(fold).sum().idxmax() for fold in right.index}
    print(f"{enhancers} enhancers. Folds that chose each power:")
    print(pd.Series(chosen).value_counts().to_string())

    def row(name):
        links = found[name]
        ours = pd.concat(choices[name, p].query(f"fold == {fold}") for fold, p in chosen.items())
        rivals = first(links, links["score"]), first(links, -links["distance"])
        shares = (
            f"{each['confirmed'].sum() / enhancers:.2f} / {each['expressed'].mean():.2f}"
            for each in (ours, *rivals)
        )
        return name, *shares, *(lead(ours, rival, enhancers) for rival in rivals)

    rules = ["Best gene", "Highest score", "Nearest active gene"]
    table(["Confirmed / expressed", *rules, "Lead over score", "Lead over nearest"], map(row, SETS))


if __name__ == "__main__":
    main()
