"""How well peaks alone find K562's enhancers, with 95% intervals.

python benchmarks/accuracy_gep.py [--variants]
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from harness import REAL_DATA
from scipy.stats import binomtest

from enhound.annotate.targets import near_promoter
from enhound.evaluate import metrics
from enhound.formats.annotation.tested_elements import read_elements
from enhound.formats.bed import read_regions, write_bed
from enhound.formats.sheets.samplesheet import read_sheet
from enhound.formats.stored.catalogue import candidates
from enhound.genome import intervals
from enhound.gep.choice import RANKING, choose_model
from enhound.gep.feature_names import OPEN, marks_of
from enhound.gep.scoring import score_features
from enhound.steps.combine import combine
from enhound.steps.gep_predict import gep_predict
from enhound.steps.shared.loading import load_sample

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools" / "training"))
import gep_models

K562 = REAL_DATA / "k562"
FILES = {
    "genome": REAL_DATA / "hg19" / "hg19.chrom.sizes",
    "annotation": REAL_DATA / "hg19" / "gencode.v19.coding_tss.tsv.gz",
}
BOOTSTRAPS = 2000


class Trial:
    """The default model's results for these peak files, judged on K562's tested elements."""

    def __init__(self, sheet, model=None):
        self.genome, trained_on, self.genes = gep_models.k562()
        self.elements = gep_models.crispri_elements(self.genome)
        self.screen = gep_models.screen_table(self.elements, trained_on, self.genes.tss)
        self.peaks = load_sample(sheet, None, self.genome).peaks()
        self.model = choose_model(self.peaks, candidates("gep", model))
        with tempfile.TemporaryDirectory() as folder:
            gep, answer = Path(folder, "gep.bed"), Path(folder, "enhancers.bed")
            gep_predict(input=sheet, calls=gep, model=model, **FILES)
            outputs = {"output": answer, "promoter_proximal": Path(folder, "proximal.bed")}
            combine(input=sheet, gep=gep, gep_model=model, **outputs, **FILES)
            self.gep, self.answer, self.proximal = (
                read_regions(path, self.genome) for path in (gep, *outputs.values())
            )

    def held_out_scores(self, regions):
        """Each region's score from a ranking that never saw its chromosome."""
        regions = regions.assign(label=False).reset_index(drop=True)
        features = gep_models.screen_table(regions, self.peaks, self.genes.tss)
        scores = score_features(self.model, features)
        for chrom in self.screen["chrom"].unique() if RANKING in self.model.classifiers else ():
            rest = self.screen[self.screen["chrom"] != chrom]
            ranking = gep_models.fit_ranking(rest, marks_of(self.model.feature_names))
            blind = replace(
                self.model, classifiers=self.model.classifiers | {RANKING: ranking.classifier}
            )
            here = (regions["chrom"] == chrom).to_numpy()
            scores[here] = score_features(blind, features[here])
        return scores

    def average_precision(self, scores):
        tally = metrics.tally_scores(self.elements["label"], scores)
        return metrics.estimate(metrics.ranking_metrics, tally, BOOTSTRAPS, 0)["average_precision"]

    def crispri_by_regions(self):
        return self.average_precision(self.held_out_scores(self.elements))

    def cage(self, calls):
        found = intervals.overlaps(read_regions(K562 / "fantom5_enhancers.bed"), calls)
        return found.mean(), *binomtest(found.sum(), len(found)).proportion_ci(method="wilson")

    def percent_of_genome(self, calls):
        merged = intervals.merge(calls)
        share = (merged["end"] - merged["start"]).sum() / sum(self.genome.sizes.values())
        return 100 * share, np.nan, np.nan

    def gold_standard(self, calls, metric="weighted_f1"):
        gold = read_elements(K562 / "gold_standard.tsv")
        tally = metrics.tally_calls(gold.labels, intervals.overlaps(gold.regions, calls))
        return metrics.estimate(metrics.call_metrics, tally, BOOTSTRAPS, 0)[metric]


def rows():
    """(test, value, low, high, baseline) for the default models, then the paper's."""
    sheet = read_sheet(K562 / "samplesheet.csv")
    ours, paper = Trial(sheet), Trial(sheet, "gep-paper")
    open_peaks, acetylated = ours.peaks[OPEN], ours.peaks["H3K27ac"]
    signals = [
        intervals.best_overlap(ours.elements, peaks, peaks["strength"].to_numpy(), 0)
        for peaks in (open_peaks, acetylated)
    ]
    product = ours.average_precision(np.sqrt(signals[0] * signals[1])).value
    # The baseline sets promoters apart as we do, or it would be judged on other regions.
    everywhere = intervals.resize(open_peaks[intervals.overlaps(open_peaks, acetylated)], 500)
    simple = everywhere[~near_promoter(everywhere, ours.genes.promoter_tss, 1000)]
    table = [
        ("CRISPRi average precision, gep-predict", *ours.crispri_by_regions(), product),
        ("CRISPRi average precision, gep-paper", *paper.crispri_by_regions(), product),
    ]
    for test, measure in [
        ("CAGE enhancers found", ours.cage),
        ("Percent of the genome called", ours.percent_of_genome),
        ("Weighted F1 on GEP's gold standard", ours.gold_standard),
    ]:
        baseline = measure(simple)[0]
        table.append((f"{test}, enhancers.bed", *measure(ours.answer), baseline))
        table.append((f"{test}, gep.bed", *measure(ours.gep), baseline))
        table.append((f"{test}, gep.bed of gep-paper", *measure(paper.gep), baseline))
    with_proximal = ours.cage(pd.concat([ours.answer, ours.proximal]))
    test = "CAGE enhancers found, enhancers.bed and promoter_proximal.bed"
    table.append((test, *with_proximal, ours.cage(everywhere)[0]))
    for metric in ("precision", "recall"):
        test = f"{metric.capitalize()} on GEP's gold standard, enhancers.bed"
        baseline = ours.gold_standard(simple, metric)[0]
        table.append((test, *ours.gold_standard(ours.answer, metric), baseline))
    return table


def variants(folder):
    """Samplesheets with less in them than K562's, by what they lack."""
    sheet = read_sheet(K562 / "samplesheet.csv")
    bare = [replace(row, file=folder / f"{row.mark}.bed") for row in sheet]
    for row, copy in zip(sheet, bare, strict=True):
        write_bed(read_regions(row.file)[["chrom", "start", "end"]], copy.file)

    def only(*marks):
        return [row for row in sheet if row.mark in marks]

    histones = gep_models.HISTONES["core"]
    return {
        "All seven marks": sheet,
        "No signal columns": bare,
        "No P300": only(OPEN, *histones),
        "No DNase": only("P300", *histones),
        "H3K27ac and DNase": only(OPEN, "H3K27ac"),
        "H3K27ac and H3K4me1": only("H3K27ac", "H3K4me1"),
    }


def print_variants():
    print("Peaks\tModel\tCRISPRi regions")
    with tempfile.TemporaryDirectory() as folder:
        for name, sheet in variants(Path(folder)).items():
            trial = Trial(sheet)
            print(name, trial.model.name, f"{trial.crispri_by_regions()[0]:.3f}", sep="\t")


if __name__ == "__main__":
    if "--variants" in sys.argv:
        print_variants()
    else:
        for test, value, low, high, baseline in rows():
            print(f"{test}\t{value:.3f} ({low:.3f} to {high:.3f})\t{baseline:.3f}")
