"""Prints the accuracy of enhancer-gene links as Markdown tables.

python benchmarks/accuracy_links.py

Each chromosome is scored by a model whose features, penalty and cutoff were chosen without it.
A tested pair takes its best overlapping link, or 0. Intervals are 95%, from resampling genes.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.evaluate.metrics import average_precision
from enhound.formats.annotation.genes import read_annotation
from enhound.genome.intervals import overlaps
from enhound.genome.places import PLACE
from enhound.links.inputs import CHROMATIN, EVIDENCE, LinkInputs
from enhound.links.landscape import Landscape
from enhound.links.screen import best_per_pair, screen_features
from enhound.links.strength import widened
from enhound.links.training import fit_scorer, held_out_scorers, held_out_scores, screen_folds

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tools" / "training"))
from link_models import DATA, crispr_screen, fitted_weights, gene_starts, k562, peaks

BOOTSTRAPS = 500
BOTH = "DNase and H3K27ac"
INPUT_SETS = {
    BOTH: CHROMATIN,
    "H3K27ac alone": ("acetylated",),
    "DNase alone": ("open",),
    "A BED of enhancers alone": (),
    **{f"Both, and {kind}": (*CHROMATIN, kind) for kind in EVIDENCE},
    "Both, loops, ubiquitous and expression": (*CHROMATIN, "loops", "ubiquitous", "expression"),
    "Everything": (*CHROMATIN, *EVIDENCE),
}
SCORE_BINS = [0, 0.01, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1]


def estimate(screen, scores, rival=None, bootstraps=BOOTSTRAPS):
    """Average precision, or its lead over a rival's on the same resamples."""
    labels = screen["regulated"].to_numpy()

    def value(rows):
        ours = average_precision(labels[rows], np.asarray(scores)[rows])
        if rival is None:
            return ours
        return ours - average_precision(labels[rows], np.asarray(rival)[rows])

    genes = pd.factorize(screen["gene"])[0]
    count, every = genes.max() + 1, np.arange(len(genes))
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), bootstraps)
    low, high = np.percentile([value(every.repeat(draw[genes])) for draw in draws], [2.5, 97.5])
    return f"{value(every):.3f} ({low:.3f} to {high:.3f})"


def at_cutoff(screen, linked):
    labels = screen["regulated"]
    return f"{linked[labels].mean():.2f}", f"{labels[linked].mean():.2f}"


def table(header, rows):
    print("\n|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)


def unseen(inputs, cell="K562"):
    """Its landscape, with the chance that a gene is on fitted to other cell types."""
    return Landscape(inputs, fitted_weights(without=cell))


class Trial:
    """Models of one landscape of hg19, each without one chromosome."""

    def __init__(self, screen, landscape):
        self.folds = screen_folds(screen, None)
        self.rows = screen_features(screen, landscape)
        self.scorers = held_out_scorers(screen, self.rows, self.folds)
        self.held = held_out_scores(self.scorers, self.rows, self.folds)

    def on(self, screen, inputs):
        return held_out_scores(self.scorers, screen_features(screen, unseen(inputs)), self.folds)


def trial_inputs(everything, kinds):
    """With peaks, no regions are given, so that no tested element is a candidate by that."""
    return replace(everything.only(kinds), regions=None if kinds else everything.regions)


def gencode_starts():
    """Every TSS of every gene, with the screen's names where it has them."""
    tss = read_annotation(DATA / "hg19" / "GENCODEv19-TSSs.bed.gz").tss
    names = gene_starts("hg19").drop_duplicates("gene_id").set_index("gene_id")["gene"]
    identifiers = tss["gene_id"].str.split(".").str[0]
    return tss.assign(gene=identifiers.map(names).fillna(identifiers))


def other_inputs(everything):
    """What a user's files may be like: a name, the trial, the assembly and the inputs."""
    opened, acetylated = peaks(DATA / "k562_hg38", "DNase", "H3K27ac")
    hg38 = LinkInputs(gene_starts("hg38"), [opened], [acetylated])
    hg19 = trial_inputs(everything, CHROMATIN)

    def changed(change):
        return replace(hg19, open=[change(*hg19.open)], acetylated=[change(*hg19.acetylated)])

    yield "hg38, other peak callers", BOTH, "hg38", hg38
    yield "hg38, H3K27ac alone", "H3K27ac alone", "hg38", hg38.only(["acetylated"])
    yield "hg38, DNase alone", "DNase alone", "hg38", hg38.only(["open"])
    yield "GENCODE, all TSSs of all genes", BOTH, "hg19", replace(hg19, tss=gencode_starts())
    yield "The stronger half of the peaks", BOTH, "hg19", changed(stronger_half)
    unmeasured = changed(lambda frame: frame.assign(strength=np.nan))
    yield "Peaks without signal values", BOTH, "hg19", unmeasured
    promoters = widened(hg19.tss, 1_000)
    distal = changed(lambda frame: frame[~overlaps(frame, promoters)])
    yield "No peaks within 1 kb of a TSS", BOTH, "hg19", distal
    short = changed(lambda frame: frame.loc[area(frame).nlargest(5_000).index]).only(["acetylated"])
    yield "H3K27ac alone, its 5,000 strongest peaks", "H3K27ac alone", "hg19", short
    p300 = replace(hg19, factors=peaks(DATA / "k562", "P300"))
    yield "P300 as the only factor", "Both, and factors", "hg19", p300


def area(frame):
    return frame["signal"] * (frame["end"] - frame["start"])


def stronger_half(frame):
    return frame[area(frame) >= area(frame).median()]


def input_sets(screen, trials):
    for name, trial in trials.items():
        score, linked = trial.held["score"], trial.held["linked"]
        only_default = average_precision(screen["regulated"], score * linked)
        yield name, estimate(screen, score), *at_cutoff(screen, linked), f"{only_default:.3f}"


def transfers(trials, everything):
    for name, trained, assembly, inputs in other_inputs(everything):
        screen, trial = crispr_screen(assembly), trials[trained]
        held = trial.on(screen, inputs)
        change = estimate(screen, held["score"], trial.held["score"])
        yield name, estimate(screen, held["score"]), change, *at_cutoff(screen, held["linked"])


def rivals(screen, trials):
    """On the pairs that the published features cover."""
    published = pd.read_csv(DATA / "links" / "rE2G_2023_features.tsv.gz", sep="\t")
    keys = ["chrom", "chromStart", "chromEnd", "measuredGeneSymbol"]
    published = screen[keys].merge(published.drop_duplicates(keys), "left")
    shared = published["rE2G_2023_refit_LOCO"].notna().to_numpy()
    rows = trials[BOTH].rows
    scores = {
        "Distance": -screen["distanceToTSS"],
        "ABC, ours from peaks": best_per_pair(rows, np.exp(rows["abc"]), len(screen)),
        "ABC, from DNase reads and average Hi-C": published["ABCScoreDNaseOnlyAvgHicTrack2"],
        "ENCODE-rE2G's 2023 features, refitted": published["rE2G_2023_refit_LOCO"],
    }
    ours = [trials[name].held["score"][shared] for name in (BOTH, "Everything")]
    for name, rival in scores.items():
        leads = [estimate(screen[shared], score, rival[shared]) for score in ours]
        yield name, f"{shared.sum():,}", estimate(screen[shared], rival[shared]), *leads


def calibration(screen, scores):
    bins = pd.cut(scores, SCORE_BINS, include_lowest=True, labels=False)
    for place, pairs in screen.assign(score=scores).groupby(bins):
        span = f"{SCORE_BINS[place]} to {SCORE_BINS[place + 1]}"
        means = (f"{pairs[name].mean():.3f}" for name in ("score", "regulated"))
        yield span, f"{len(pairs):,}", *means


def contacts(screen, trial):
    """Another cell line, and another kind of label: RNA polymerase II ChIA-PET."""
    labels = pd.read_csv(DATA / "links" / "GM12878.RNAPII-ChIAPET.hg19.tsv.gz", sep="\t")
    pairs = labels.groupby([*PLACE, "gene"], as_index=False).agg(
        regulated=("label", "any"), distance=("distance", "min")
    )
    opened, acetylated = peaks(DATA / "gm12878", "Dnase", "H3k27acStd")
    inputs = LinkInputs(gencode_starts(), [opened], [acetylated], pairs[PLACE])
    rows = screen_features(pairs, unseen(inputs, "GM12878"))
    ours = fit_scorer(screen, trial.rows).score(rows)
    nearness = -pairs["distance"]
    for name, scores in {
        "Distance": nearness,
        "ABC, ours from peaks": best_per_pair(rows, np.exp(rows["abc"]), len(pairs)),
        "Score": best_per_pair(rows, ours, len(pairs)),
    }.items():
        figures = (estimate(pairs, scores, rival, 200) for rival in (None, nearness))
        yield name, *figures


def main():
    screen, everything = crispr_screen("hg19"), k562()
    trials = {
        name: Trial(screen, unseen(trial_inputs(everything, kinds)))
        for name, kinds in INPUT_SETS.items()
    }
    precision, cutoff = "Average precision", ["Recall at the cutoff", "Precision there"]
    table(["Inputs", precision, *cutoff, "Default links only"], input_sets(screen, trials))
    table(["Trained on hg19, run on", precision, "Change", *cutoff], transfers(trials, everything))
    leads = [f"Lead of {BOTH}", "Lead of everything"]
    table(["Predictor", "Pairs", precision, *leads], rivals(screen, trials))
    scores = trials[BOTH].held["score"]
    table(["Score", "Pairs", "Mean score", "Share regulated"], calibration(screen, scores))
    header = ["GM12878's contacts", precision, "Lead over distance"]
    table(header, contacts(screen, trials[BOTH]))


if __name__ == "__main__":
    main()
