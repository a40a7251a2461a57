"""REPTILE's accuracy on real data, with 95% intervals.

python benchmarks/accuracy_reptile.py [--models]

No row is scored by a classifier that saw its label. `--models` adds a line for each bundled model.
"""

import logging
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from harness import REAL_DATA
from scipy.stats import binomtest

from enhound.evaluate.metrics import average_precision
from enhound.formats.bed import read_regions, write_bed
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.sheets.samplesheet import Row, read_sheet
from enhound.formats.stored.catalogue import bundled_models, open_model
from enhound.genome import intervals
from enhound.models.folds import grouped_folds, out_of_fold, stratified_folds
from enhound.models.recipes import ForestRecipe
from enhound.reptile.choice import compared_marks, marks_of
from enhound.reptile.scoring import ACTIVITY, REGIONS, Scorer
from enhound.reptile.training import train_activity, train_signature
from enhound.steps.chip_fold_change import chip_fold_change
from enhound.steps.reptile_predict import reptile_predict
from enhound.tracks.fold_change import moving_mean

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools" / "training"))
from reptile_models import ep300_examples, vista_examples

MOUSE = REAL_DATA / "mouse"
DEFAULT, PAPER = "reptile-all-Meth-dev", "reptile-paper-all-Meth"
BOOTSTRAPS = 500
PAPER_TREES = 300  # enough to estimate a recall; the bundled 2,000 would take minutes
# Reads per kb: 20 million on a mouse genome.
CHIP_DEPTH = CONTROL_DEPTH = 7.4


def rows():
    """(test, value, low, high, baseline) for each row of the accuracy table."""
    ep300, vista = ep300_examples(REAL_DATA), vista_examples(REAL_DATA)
    with tempfile.TemporaryDirectory() as folder:
        return [
            *vista_rows(vista),
            *ep300_rows(ep300),
            *depth_rows(Path(folder)),
            open_chromatin_row(Path(folder)),
            domains_row(Path(folder)),
        ]


def vista_rows(vista):
    labels = np.array([labels for _, labels in vista.labelled])
    default, paper = (vista_scores(vista, open_model(name)) for name in (DEFAULT, PAPER))
    acetylation = vista.tables.regions.columns["H3K27ac"]
    simple = mean_precision(labels, [acetylation[target.sample] for target, _ in vista.labelled])
    count = labels.shape[1]
    draws = np.random.default_rng(0).integers(0, count, (BOOTSTRAPS, count))
    ours, theirs = (
        np.array(
            [mean_precision(labels[:, rows], scores[:, rows]) for rows in [slice(None), *draws]]
        )
        for scores in (default, paper)
    )

    def estimate(values):
        return values[0], *np.quantile(values[1:], [0.025, 0.975])

    test = "VISTA, mean average precision over 6 tissues"
    yield f"{test}: default, chromosomes held out", *estimate(ours), f"H3K27ac {simple:.2f}"
    yield f"{test}: the paper's recipe", *estimate(theirs), f"H3K27ac {simple:.2f}"
    yield f"{test}: default less the paper's recipe", *estimate(ours - theirs), ""
    called, active = default > 0.5, labels == 1
    yield "VISTA at the cutoff: recall", *share(called[active]), ""
    yield (
        "VISTA at the cutoff: precision",
        *share(active[called]),
        f"{active.mean():.0%} active",
    )


def vista_scores(vista, model):
    """Tissues by elements. The activity model is fitted again without each chromosome."""
    folds = grouped_folds(vista.tables.regions.chromosomes)
    scores = np.empty((len(vista.labelled), len(folds)))
    for fold in np.unique(folds) if ACTIVITY in model.classifiers else [None]:
        test = np.ones(len(folds), bool) if fold is None else folds == fold
        fitted = model if fold is None else train_activity(vista.only(~test), model)
        for row, (target, _) in zip(scores, vista.labelled, strict=True):
            row[test] = Scorer(fitted, target).score_tables(vista.tables)[test]
    return scores


def mean_precision(labels, scores):
    return np.mean([average_precision(*tissue) for tissue in zip(labels, scores, strict=True)])


def ep300_rows(ep300):
    ours, theirs = (ep300_calls(ep300, open_model(name)) for name in (DEFAULT, PAPER))
    for kind, test in [
        ("p300", "Held-out EP300 sites found"),
        ("tss", "Held-out promoters called"),
        ("bg", "Held-out random regions called"),
    ]:
        yield test, *share(ours[kind]), f"the paper's recipe {theirs[kind].mean():.1%}"


def ep300_calls(ep300, model):
    """Whether each region is called when held out, by kind. The table has no chromosomes."""
    [(target, labels)] = ep300.labelled
    features, recipe = model.features, ForestRecipe(PAPER_TREES)
    if ACTIVITY in model.classifiers:
        features = ep300.features(marks_of(model), deviations=False)
        trees = model.classifiers[REGIONS].trees
        recipe = ForestRecipe(trees, model.settings["leaf_size"], extra_trees=True)

    def predict(train, test):
        forests = train_signature(ep300.only(train), features, recipe).classifiers
        refitted = replace(model, classifiers=model.classifiers | forests)
        return Scorer(refitted, target).score_tables(ep300.tables)[test]

    # Other folds than those that chose the leaf size.
    called = pd.Series(out_of_fold(predict, stratified_folds(labels, 5, seed=1)) > 0.5)
    return dict(iter(called.groupby(ep300.tables.regions.ids.str.split("_").str[0].to_numpy())))


def depth_rows(folder):
    """Reads drawn from the real H3K27ac track of chr19, beside its real methylation and DMRs."""
    rng = np.random.default_rng(0)
    track = BigWig(MOUSE / "mESC_H3K27ac_LogRatio.bw")
    starts = np.arange(0, track.genome.sizes["chr19"] - 1000, 100)
    log_ratio = track.steps("chr19").means(np.maximum(starts - 200, 0), starts + 300)
    mappable = moving_mean(log_ratio != 0, 10) > 0

    def reads(name, rate, depth):
        counts = rng.poisson(mappable * rate / rate[mappable].mean() * depth / 10)
        middles = np.repeat(starts, counts) + rng.integers(0, 100, counts.sum())
        forward = rng.random(len(middles)) < 0.5
        start = np.where(forward, middles - 150, middles + 114)
        columns = {"chrom": "chr19", "start": start, "end": start + 36, "name": "N", "score": 1000}
        write_bed(pd.DataFrame(columns | {"strand": np.where(forward, "+", "-")}), folder / name)
        return [folder / name]

    def calls(chip_depth, control_depth):
        chip_fold_change(
            chip=reads("chip", 2**log_ratio, chip_depth),
            control=reads("control", np.ones(len(starts)), control_depth),
            genome=track.path,
            output=folder / "fold_change.bw",
            model_track=folder / "model.bw",
        )
        meth = Row("mESC", "Meth", MOUSE / "mESC_Meth.bw")
        tracks = folder / "model.bw", folder / "fold_change.bw"
        return [predict([meth, Row("mESC", "H3K27ac", path)], None, folder) for path in tracks]

    def found_again(*pair):
        return intervals.overlaps(*(found.head(len(found) // 2) for found in pair))

    runs = calls(CHIP_DEPTH, CONTROL_DEPTH), calls(CHIP_DEPTH / 2, CONTROL_DEPTH / 8)
    ours, plain = zip(*runs, strict=True)
    test = "The better half of the calls found again in the better half"
    for name, order in ("at lower depth", 1), ("at full depth", -1):
        baseline = f"from the paper's track {found_again(*plain[::order]).mean():.0%}"
        yield f"{test} {name}", *share(found_again(*ours[::order])), baseline
    deep, shallow = map(len, ours)
    ratio, error = shallow / deep, 1.96 * np.sqrt(1 / shallow + 1 / deep)
    interval = ratio * np.exp([-error, error])
    yield "Calls at lower depth over calls at full depth", ratio, *interval, ""


def predict(sheet, model, folder):
    """The calls on chr19, best first."""
    output = folder / "calls.bed"
    dmrs = MOUSE / "dmrs.chr19.bed"
    reptile_predict(input=sheet, sample="mESC", dmrs=dmrs, model=model, output=output)
    return read_regions(output).sort_values("score", ascending=False, kind="stable")


def open_chromatin_row(folder):
    places = np.random.default_rng(0).integers(0, 61_000_000, 20_000)
    anywhere = pd.DataFrame({"chrom": "chr19", "start": places, "end": places + 1})
    chance = f"by chance {near_open_chromatin(anywhere).mean():.0%}"
    test = "Mouse chr19: the 500 best distal calls within 1 kb of open chromatin"
    return test, *share(real_hits(None, folder)), chance


def domains_row(folder):
    """Every other 300 kb keeps half of its methylation, as in a tumour."""
    track, path = BigWig(MOUSE / "mESC_Meth.bw"), folder / "domains.bw"
    starts = np.arange(0, track.genome.sizes["chr19"], 100)
    levels = track.steps("chr19").means(starts, starts + 100) / (1 + starts // 300_000 % 2)
    write_bigwig(path, track.genome, 100, [("chr19", levels)])
    sheet = [Row("mESC", "Meth", path), Row("mESC", "H3K27ac", MOUSE / "mESC_H3K27ac_LogRatio.bw")]
    hits = near_open_chromatin(predict(sheet, None, folder))[:500]
    return "The same, with partly methylated domains", *share(hits), ""


def real_hits(model, folder):
    return near_open_chromatin(predict(read_sheet(MOUSE / "samplesheet.csv"), model, folder))[:500]


def near_open_chromatin(calls):
    """For each call centred over 1 kb from any TSS, whether open chromatin is within 1 kb."""
    centres = intervals.centres(calls)
    tss = read_regions(MOUSE / "mm10.GENCODEM18.TSS.Basic.bed.gz")
    distal = centres[intervals.nearest(centres, tss)[1] > 1000]
    return intervals.nearest(distal, read_regions(MOUSE / "mESC_atac.chr19.bed"))[1] <= 1000


def share(hits):
    """The share that is true, with its Wilson interval."""
    result = binomtest(int(np.sum(hits)), len(hits))
    return result.statistic, *result.proportion_ci(method="wilson")


def model_lines():
    ep300, vista = ep300_examples(REAL_DATA), vista_examples(REAL_DATA)
    labels = [labels for _, labels in vista.labelled]
    yield "| Model | VISTA | EP300 sites found | Promoters called | Random called | chr19 |"
    yield "|---" * 6 + "|"
    for model in (open_model(listed.name) for listed in bundled_models("reptile")):
        called = ep300_calls(ep300, model)
        cells = [model.name, f"{mean_precision(labels, vista_scores(vista, model)):.2f}"]
        cells += [f"{called[kind].mean():.1%}" for kind in ("p300", "tss", "bg")]
        on_chr19 = set(marks_of(model)) <= {"Meth", "H3K27ac"} and not compared_marks(model)
        with tempfile.TemporaryDirectory() as folder:
            cells += [f"{real_hits(model.name, Path(folder)).mean():.0%}" if on_chr19 else ""]
        yield f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for test, value, low, high, baseline in rows():
        print(f"| {test} | {value:.3f} ({low:.3f} to {high:.3f}) | {baseline} |")
    if "--models" in sys.argv:
        print("", *model_lines(), sep="\n")
