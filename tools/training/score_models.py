"""Trains the model behind the enhancers' score from ../shared/data.

python tools/training/score_models.py
"""

import itertools
from dataclasses import dataclass

import numpy as np
import pandas as pd
from enhancer_labels import CAGE, CRISPR, DATA, labelled_elements
from sklearn.linear_model import LogisticRegression

from enhound.annotate.placing import candidate_sites, ranked_sources
from enhound.annotate.score import SCORE_MODEL, classifier_name
from enhound.annotate.score_features import SCORED_MARKS, design_of, site_features
from enhound.annotate.settings import CombineSettings
from enhound.annotate.targets import near_promoter
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.sheets.samplesheet import Row, read_sheet
from enhound.formats.stored.catalogue import BUNDLED
from enhound.formats.stored.model_file import write_model
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.gep.peaks import Peaks
from enhound.models.linear import Linear
from enhound.models.model import Card, Feature, Model
from enhound.steps.shared.loading import load_sample

# A sample's name starts with its cell type.
LINES = ("K562", "GM12878", "HUVEC", "NHEK", "A549_443MVY")
FILES = {
    "hg19": ("hg19/hg19.chrom.sizes", "hg19/gencode.v19.coding_tss.tsv.gz"),
    "hg38": ("hg38/hg38.chrom.sizes", "hg38/CollapsedGeneBounds.hg38.bed.gz"),
}
# The assays that are learnt from. Each set of labels weighs as if it had this many positives, so
# that no cell type leads.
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
    training_data="Distal CAGE enhancers in K562, GM12878, HUVEC, NHEK and A549, and the elements "
    "of CRISPR screens in K562.",
    credit="CAGE: FANTOM5. CRISPR: Nasser, Gasperini, Schraivogel and their colleagues, gathered "
    "by Gschwind et al. Peaks: ENCODE and Roadmap.",
    species="Trained on human, and tried on mouse.",
    limits="It reads the order of a file's peaks, so it is weaker without signal values. Open "
    "chromatin alone cannot tell an enhancer from an insulator.",
)


@dataclass(frozen=True, eq=False)
class CellLine:
    cell_type: str
    genome: Genome
    tss: pd.DataFrame
    peaks: Peaks
    elements: dict[str, pd.DataFrame]  # by assay, each with a `label`


def files_of(name):
    """A sample's rows, and their assembly."""
    sheet = DATA / name.lower() / "samplesheet.csv"
    if sheet.exists():
        return read_sheet(sheet), "hg38" if name.endswith("hg38") else "hg19"
    listed = pd.read_table(DATA / "panel" / "files.tsv").query("sample == @name")
    rows = [Row(name, each.mark, DATA / "panel" / each.file) for each in listed.itertuples()]
    return rows, listed["genome"].iloc[0]


def read_line(name):
    rows, assembly = files_of(name)
    sizes, genes = FILES[assembly]
    genome = read_genome(DATA / sizes)
    tss = read_annotation(DATA / genes, genome).tss
    cell_type = name.split("_")[0]
    elements = labelled_elements(cell_type, assembly, tss)
    return CellLine(cell_type, genome, tss, load_sample(rows, None, genome).peaks(), elements)


def examples(lines, design):
    """A row for each candidate site on a labelled element, in the lines that have these marks."""
    tables = []
    for line in lines:
        if not set(design) <= set(line.peaks):
            continue
        peaks = {mark: line.peaks[mark] for mark in design}
        marks = ranked_sources(peaks, {}, line.genome)
        sites = candidate_sites(peaks, {}, marks, line.genome, promoters=line.tss).sites
        sites = sites[~near_promoter(sites, line.tss, CombineSettings.promoter_distance)]
        for assay in (assay for assay in POSITIVES if assay in line.elements):
            elements = line.elements[assay]
            element, site = intervals.overlap_pairs(elements, sites)
            weight = POSITIVES[assay] / elements["label"].sum() / np.bincount(element)[element]
            features = site_features(sites.iloc[site], marks, line.tss)
            about = pd.DataFrame({"label": elements["label"].to_numpy()[element], "weight": weight})
            about = about.assign(cell_type=line.cell_type, assay=assay)
            tables.append(pd.concat({"features": features, "about": about}, axis=1))
    return pd.concat(tables, ignore_index=True)


def fit(table):
    """Each set of labels has an intercept of its own, as each has its own share of positives."""
    features, about = table["features"], table["about"]
    # Scaled up, so that the penalty hardly holds them.
    intercepts = 10.0 * pd.get_dummies(about["cell_type"] + about["assay"])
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
