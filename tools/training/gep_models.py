"""Retrains the bundled GEP models from ../shared/data."""

import itertools
from pathlib import Path

from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.annotation.tested_elements import read_elements
from enhound.formats.results.gep_tables import read_gep_table
from enhound.formats.sheets.samplesheet import read_sheet
from enhound.formats.stored.catalogue import BUNDLED
from enhound.formats.stored.model_file import write_model
from enhound.genome import intervals
from enhound.gep import training
from enhound.gep.choice import ENHANCER, RANKING
from enhound.gep.feature_names import OPEN, PAPER_MARKS, TSS_DISTANCE, canonical_feature
from enhound.gep.features import all_features, feature_table
from enhound.gep.scoring import widen
from enhound.gep.settings import GepWindows
from enhound.models.model import Card
from enhound.models.recipes import ForestRecipe
from enhound.steps.shared.loading import load_sample

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
PAPER_FOREST = ForestRecipe(trees=100)
# Fully grown trees learn noise in the TSS distance; 10 rows a leaf cross-validates best.
DEFAULT_FOREST = ForestRecipe(trees=100, leaf_size=10)
HISTONES = {
    "core": ["H3K27ac", "H3K4me1", "H3K4me3", "H3K27me3", "H3K36me3"],
    "k4me1-k4me3": ["H3K27ac", "H3K4me1", "H3K4me3"],
    "k4me1": ["H3K27ac", "H3K4me1"],
}
PAPER_DATA = "2,128 enhancers active in K562 or HepG2 reporter assays, and 2,128 negatives."
PAPER_CREDIT = "Table: Jhanwar et al. 2018. Labels: Kheradpour et al. 2013. Peaks: ENCODE."
SPECIES = "Trained and tested on human; the paper applied its forest to mouse too."


def default_marks():
    """The marks of each default model, by its name."""
    sets = {"k27ac-open": ["H3K27ac", OPEN], "k4me3-open": ["H3K27ac", "H3K4me3", OPEN]}
    extras = {"": [], "-open": [OPEN], "-p300": ["P300"], "-open-p300": [OPEN, "P300"]}
    for histones, extra in itertools.product(HISTONES, extras):
        sets[histones + extra] = HISTONES[histones] + extras[extra]
    return {f"gep-{name}": marks for name, marks in sets.items()}


def paper_table(data=DATA):
    return read_gep_table(data / "gep" / "training.tsv", canonical_feature)


def k562(data=DATA):
    """The genome, peaks and annotation."""
    genome = read_genome(data / "hg19" / "hg19.chrom.sizes")
    peaks = load_sample(read_sheet(data / "k562" / "samplesheet.csv"), "K562", genome).peaks()
    return genome, peaks, read_annotation(data / "hg19" / "gencode.v19.coding_tss.tsv.gz", genome)


def crispri_elements(genome, data=DATA):
    """Each tested element, positive if it regulates any gene."""
    path = data / "k562" / "crispri.tsv"
    tested = read_elements(path, where={"IncludeInModel": "TRUE"}, genome=genome)
    return intervals.sort(tested.regions.assign(label=tested.labels))


def screen_table(elements, peaks, tss):
    regions = widen(elements, GepWindows.gep_window)
    return feature_table(regions, peaks, tss, all_features(peaks)).join(
        elements[["chrom", "label"]]
    )


def fit_ranking(screen, marks):
    features = training.ranking_features(screen, marks)
    return training.fit_table(training.RANKING_RECIPE, screen, features)


def paper_model(name, marks, table):
    forest = training.fit_table(PAPER_FOREST, table, [*marks, TSS_DISTANCE])
    card = Card(
        summary=f"The paper's forest, less its ratio, for peaks of {', '.join(marks)}.",
        training_data=PAPER_DATA,
        credit=PAPER_CREDIT,
        species=SPECIES,
        limits="It sees whether a peak is there, not how strong it is, so it ranks poorly.",
    )
    return training.assemble(name, {ENHANCER: forest}, card)


def default_model(name, marks, table, screen):
    parts = {
        ENHANCER: training.fit_table(DEFAULT_FOREST, table, [*marks, TSS_DISTANCE]),
        RANKING: fit_ranking(screen, marks),
    }
    card = Card(
        summary=f"The default for peaks of {', '.join(marks)}.",
        training_data=f"Forest: {PAPER_DATA} Ranking: {len(screen):,} elements tested by CRISPRi "
        f"in K562, of which {screen['label'].sum()} regulate a gene.",
        credit=f"{PAPER_CREDIT} CRISPRi: Fulco et al. 2019, Nasser et al. 2021.",
        species=SPECIES,
        limits="The ranking was learnt in one cell line. It is weaker without open chromatin "
        "or without the peaks' signal values.",
    )
    return training.assemble(name, parts, card, default=True)


def main():
    table = paper_table()
    genome, peaks, genes = k562()
    screen = screen_table(crispri_elements(genome), peaks, genes.tss)
    models = [
        paper_model("gep-paper", PAPER_MARKS, table),
        paper_model("gep-paper-no-p300", [mark for mark in PAPER_MARKS if mark != "P300"], table),
        *(default_model(name, marks, table, screen) for name, marks in default_marks().items()),
    ]
    for model in models:
        write_model(model, BUNDLED / f"{model.name}.model")
        print(f"Wrote {model.name}")


if __name__ == "__main__":
    main()
