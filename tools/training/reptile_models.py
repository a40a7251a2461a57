"""Trains the bundled REPTILE models from the mouse tables."""

import itertools
from dataclasses import replace
from pathlib import Path

import numpy as np

from enhound.base.threads import available_cores
from enhound.evaluate.metrics import average_precision
from enhound.formats.stored.catalogue import BUNDLED
from enhound.formats.stored.model_file import write_model
from enhound.models.folds import out_of_fold, stratified_folds
from enhound.models.model import Card, Model
from enhound.models.recipes import ForestRecipe
from enhound.reptile.choice import compared_marks, marks_of
from enhound.reptile.scoring import Scorer
from enhound.reptile.training import Examples, train_activity, train_signature, untrained_model
from enhound.steps.shared.reptile_inputs import labelled_examples, open_measured

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
TISSUES = [f"E11_5_{tissue}" for tissue in ("FB", "MB", "HB", "HT", "LM", "NT")]
HISTONES = ["H3K4me1", "H3K4me2", "H3K4me3", "H3K27ac", "H3K27me3", "H3K9ac"]
CORE = ["H3K4me1", "H3K4me3", "H3K27ac"]
PAPER_SETS = {"all": HISTONES, "core": CORE}
DEFAULT_SETS = PAPER_SETS | {
    "-".join(marks): marks
    for marks in (["H3K27ac"], ["H3K4me1", "H3K27ac"], ["H3K4me3", "H3K27ac"], CORE[:2])
}
TREES = 128
LEAF_SIZES = (3, 8, 20)
FOLDS = 3

EP300_DATA = "908 EP300 sites, 943 promoters and 5,873 random regions of mouse ES cells"
VISTA_DATA = "the activity of 278 VISTA elements in six tissues of E11.5 mouse embryos"
CREDIT = "Features and EP300 labels: He et al. 2017 (doi:10.1073/pnas.1618353114)."


def main(data: Path = DATA) -> None:
    ep300, vista = ep300_examples(data), vista_examples(data)
    for (name, histones), meth in itertools.product(PAPER_SETS.items(), (True, False)):
        features = ep300.features(["Meth"] * meth + histones, deviations=True)
        model = train_signature(ep300, features, ForestRecipe(), threads=available_cores())
        save(model, f"reptile-paper-{name}{'-Meth' * meth}", paper_card(model))
    for (name, histones), meth in itertools.product(DEFAULT_SETS.items(), (True, False)):
        if not meth and "H3K27ac" not in histones:
            continue  # such a model finds under a third of the EP300 sites
        signature = signature_model(ep300, ["Meth"] * meth + histones)
        lender = None  # the model with references borrows the forests of the one without
        for deviations in False, True:
            model = default_model(signature, ep300, vista, deviations)
            full_name = f"reptile-{name}{'-Meth' * meth}{'-dev' * deviations}"
            lender = save(model, full_name, default_card(model), lender)


def ep300_examples(data: Path) -> Examples:
    folder = data / "mouse" / "training"
    return labelled_examples(open_measured(folder / "regions.tsv", folder / "dmrs.tsv", None), None)


def vista_examples(data: Path) -> Examples:
    folder = data / "mouse" / "vista"
    cohort = open_measured(folder / "regions.tsv", folder / "dmrs.tsv", None)
    return labelled_examples(cohort, folder / "labels.tsv", TISSUES)


def signature_model(ep300: Examples, marks: list[str]) -> Model:
    """Extra trees on a sample's own marks, with the leaf size that cross-validation prefers."""
    features = ep300.features(marks, deviations=False)
    [(target, labels)] = ep300.labelled

    def held_out_precision(recipe: ForestRecipe) -> float:
        def predict(train: np.ndarray, test: np.ndarray) -> np.ndarray:
            model = train_signature(ep300.only(train), features, recipe)
            return Scorer(model, target).score_tables(ep300.tables)[test]

        return average_precision(labels, out_of_fold(predict, stratified_folds(labels, FOLDS)))

    recipes = (ForestRecipe(TREES, size, extra_trees=True) for size in LEAF_SIZES)
    recipe = max(recipes, key=held_out_precision)
    model = train_signature(ep300, features, recipe)
    return replace(model, settings={"default": True, "leaf_size": recipe.leaf_size})


def default_model(signature: Model, ep300: Examples, vista: Examples, deviations: bool) -> Model:
    inputs = untrained_model(ep300, ep300.features(marks_of(signature), deviations))
    model = train_activity(vista, replace(inputs, classifiers=signature.classifiers))
    return replace(model, settings=signature.settings)


def paper_card(model: Model) -> Card:
    return Card(
        summary=f"The paper's recipe on {marks_read(model)}.",
        training_data=f"{EP300_DATA}, with eight embryonic tissues as references.",
        credit=CREDIT,
        species="Mouse.",
        limits="Needs references unlike the sample. Trained on a fifth of the paper's regions.",
    )


def default_card(model: Model) -> Card:
    promoters = "" if "H3K4me3" in marks_of(model) else " Without H3K4me3 it calls more promoters."
    return Card(
        summary=f"The default for {marks_read(model)}.",
        training_data=f"{EP300_DATA}, and {VISTA_DATA}.",
        credit=f"{CREDIT} In vivo labels: the VISTA Enhancer Browser.",
        species="Mouse.",
        limits=f"Not a fair judge of VISTA elements on odd chromosomes or X.{promoters}",
    )


def marks_read(model: Model) -> str:
    return ", ".join(marks_of(model)) + (", with references" if compared_marks(model) else "")


def save(model: Model, name: str, card: Card, lender: Model | None = None) -> Model:
    path = BUNDLED / f"{name}.model"
    model = replace(model, name=name, card=card)
    write_model(model, path, lender)
    print(f"{name}: {path.stat().st_size:,} bytes {model.settings}", flush=True)
    return model


if __name__ == "__main__":
    main()
