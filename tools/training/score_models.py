"""Trains the model behind the enhancers' score from ../shared/data.

python tools/training/score_models.py
"""

import itertools
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from enhound.annotate.placing import candidate_sites, ranked_sources
from enhound.annotate.score import SCORE_MODEL, classifier_name
from enhound.annotate.score_features import SCORED_MARKS, design_of, site_features
from enhound.annotate.settings import CombineSettings
from enhound.annotate.strength import Ranked
from enhound.annotate.targets import near_promoter
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.sheets.samplesheet import read_sheet
from enhound.formats.stored.catalogue import BUNDLED
from enhound.formats.stored.model_file import write_model
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.gep.peaks import Peaks
from enhound.models.linear import Linear
from enhound.models.model import Card, Feature, Model
from enhound.steps.shared.loading import load_sample

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
LINES = ("K562", "GM12878", "HUVEC")
FILES = {
    "hg19": ("hg19/hg19.chrom.sizes", "hg19/gencode.v19.coding_tss.tsv.gz"),
    "hg38": ("hg38/hg38.chrom.sizes", "hg38/CollapsedGeneBounds.hg38.bed.gz"),
}
CAGE, CRISPR = "CAGE", "CRISPR"
# Each set of labels weighs as if it had this many positives, so that no cell line leads.
POSITIVES = {CAGE: 500, CRISPR: 250}
PENALTY = 0.1
DESIGNS = sorted(
    {
        design_of(marks)
        for count in range(len(SCORED_MARKS))
        for marks in itertools.combinations(SCORED_MARKS, count + 1)
    }
    - {()}
)
CARD = Card(
    summary="Ranks a sample's sites by its peaks of open chromatin, H3K27ac or both, and of "
    "H3K4me1, H3K4me3 and P300 where it has them.",
    training_data="Distal CAGE enhancers in K562, GM12878 and HUVEC, and the elements of CRISPR "
    "screens in K562.",
    credit="CAGE: FANTOM5. CRISPR: Nasser, Gasperini, Schraivogel and their colleagues, gathered "
    "by Gschwind et al. Peaks: ENCODE and Roadmap.",
    species="Trained on human, and tried on mouse.",
    limits="It reads the order of a file's peaks, so it is weaker without signal values. Open "
    "chromatin alone cannot tell an enhancer from an insulator.",
)


@dataclass(frozen=True, eq=False)
class CellLine:
    name: str
    genome: Genome
    tss: pd.DataFrame
    peaks: Peaks
    elements: dict[str, pd.DataFrame]  # by assay, each with a `label`


def read_line(name, folder=None, assembly="hg19"):
    sizes, genes = FILES[assembly]
    genome = read_genome(DATA / sizes)
    tss = read_annotation(DATA / genes, genome).tss
    peaks = load_sample(
        read_sheet(DATA / (folder or name.lower()) / "samplesheet.csv"), None, genome
    ).peaks()

    def placed(table, start, end, label):
        columns = {"chrom": table["chrom"], "start": table[start], "end": table[end]}
        known = pd.DataFrame(columns | {"label": label}).dropna()
        regions = genome.place(known.astype({"start": int, "end": int}), assembly)
        return regions.groupby(PLACE, observed=True, as_index=False)["label"].max()

    usage = pd.read_csv(DATA / "labels" / "fantom5_usage.tsv.gz", sep="\t")
    usage = usage[usage[f"{name}_of3"] != 1]
    columns = ("start", "end") if assembly == "hg19" else ("hg38_start", "hg38_end")
    cage = placed(usage, *columns, usage[f"{name}_of3"] >= 2)
    distal = ~near_promoter(cage, tss, CombineSettings.promoter_distance)
    elements = {CAGE: cage[distal].reset_index(drop=True)}
    if name == "K562":
        pairs = pd.read_csv(DATA / "links" / "crispr_K562.tsv.gz", sep="\t")
        columns = ("hg19_start", "hg19_end") if assembly == "hg19" else ("chromStart", "chromEnd")
        elements[CRISPR] = placed(pairs, *columns, pairs["Regulated"])
    return CellLine(name, genome, tss, peaks, elements)


def examples(lines, design):
    """A row for each candidate site on a labelled element, in the lines that have these marks."""
    tables = []
    for line in lines:
        if not set(design) <= set(line.peaks):
            continue
        peaks = {mark: line.peaks[mark] for mark in design}
        marks = {mark: Ranked.of(found, "log_rank", line.genome) for mark, found in peaks.items()}
        sites = candidate_sites(
            peaks, {}, ranked_sources(peaks, {}, line.genome), None, line.genome, CombineSettings()
        )
        sites = sites[~near_promoter(sites, line.tss, CombineSettings.promoter_distance)]
        for assay, elements in line.elements.items():
            element, site = intervals.overlap_pairs(elements, sites)
            about = elements.iloc[element].reset_index(drop=True)
            weight = POSITIVES[assay] / elements["label"].sum() / np.bincount(element)[element]
            features = site_features(sites.iloc[site], marks)
            about = about[["chrom", "label"]].assign(line=line.name, assay=assay, weight=weight)
            tables.append(pd.concat({"features": features, "about": about}, axis=1))
    return pd.concat(tables, ignore_index=True)


def fit(table):
    """Each set of labels has an intercept of its own, as each has its own share of positives."""
    features, about = table["features"], table["about"]
    # Scaled up, so that the penalty hardly holds them.
    intercepts = 10.0 * pd.get_dummies(about["line"] + about["assay"])
    fitted = LogisticRegression(C=PENALTY, solver="newton-cholesky").fit(
        np.hstack([features, intercepts]), about["label"].astype(bool), about["weight"]
    )
    weights = fitted.coef_[0, : features.shape[1]].round(6)
    return Linear(weights, round(fitted.intercept_[0], 6), features.std().to_numpy().round(6))


def train(tables):
    """One model, from a table of examples for each design."""
    named = {classifier_name(design): table for design, table in tables.items()}
    inputs = {name: list(table["features"]) for name, table in named.items()}
    features = dict.fromkeys(itertools.chain(*inputs.values()))
    return Model(
        SCORE_MODEL,
        "score",
        tuple(Feature(name, "from peak ranks") for name in features),
        {name: fit(table) for name, table in named.items()},
        settings={"inputs": inputs},
        card=CARD,
    )


def main():
    lines = [read_line(name) for name in LINES]
    write_model(
        train({design: examples(lines, design) for design in DESIGNS}),
        BUNDLED / f"{SCORE_MODEL}.model",
    )


if __name__ == "__main__":
    main()
