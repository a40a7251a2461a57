import logging
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import pandas as pd

from enhound.base.kinds import Kind
from enhound.base.options import Input, Option, Output, Paths, Seed, Texts, Threads
from enhound.formats.results.gep_tables import read_gep_table
from enhound.formats.stored.model_file import write_model
from enhound.formats.text.tables import write_spreadsheet
from enhound.gep import training
from enhound.gep.choice import ENHANCER, RANKING
from enhound.gep.feature_names import canonical_feature, marks_of
from enhound.models.model import Card
from enhound.models.recipes import ForestRecipe
from enhound.steps.shared import Findings, Section, step

log = logging.getLogger(__name__)


class GepTrainingFindings(Findings):
    accuracy: float
    features: list[str]


def _sentence() -> str:
    return "A GEP model was trained on this study's known enhancers."


@step(Section.GEP, "medium", sentence=_sentence, image="training")
def gep_train(
    tables: Annotated[list[Path], Input("Tables from gep-training-set or the original GEP.")],
    *,
    output: Annotated[Path, Output("The model file.", "gep.model", Kind.GEP_MODEL, "models")],
    classifier: Annotated[Literal["forest", "svm"], Option("What to fit.")] = "forest",
    feature: Annotated[
        Texts,
        Option('A feature to use, or "all"; by default the paper\'s nine and your own marks.'),
    ] = None,
    screen: Annotated[
        Paths,
        Input(
            "Table of a screen's active and inactive regions, from gep-training-set --negatives. "
            "The model then ranks enhancers by peak strength, as the default models do."
        ),
    ] = None,
    importances: Annotated[
        Path | None, Output("Table of the features, best first.", "importances.tsv")
    ] = None,
    cross_validation: Annotated[
        Path | None,
        Output("Table of the parameters tried, with their accuracy.", "cross_validation.tsv"),
    ] = None,
    name: Annotated[str, Option("What logs and reports call the model.")] = "gep-custom",
    trees: Annotated[int, Option("Trees in the forest.", minimum=1, maximum=20_000)] = 100,
    folds: Annotated[int, Option("Folds of the cross-validation.", minimum=2)] = 10,
    seed: Seed = 0,
    threads: Threads = 1,
) -> GepTrainingFindings:
    """Fit a random forest or an SVM, choosing its parameters by cross-validation."""
    table = _pooled(tables)
    features = training.choose_features(table, feature or ())
    recipes = training.candidates(classifier, trees)
    accuracies = training.accuracies(recipes, table, features, folds, seed, threads)
    recipe, accuracy = recipes[np.argmax(accuracies)], max(accuracies)
    log.info("%s-fold accuracy %.3f with %s", folds, accuracy, recipe)
    parts = {ENHANCER: training.fit_table(recipe, table, features, seed, threads)}
    if screen:
        tested = _pooled(screen)
        graded = training.ranking_features(tested, marks_of(features))
        parts[RANKING] = training.fit_table(training.RANKING_RECIPE, tested, graded)
    # As in the paper, a forest ranks the features, whichever classifier is kept.
    forest = recipe if isinstance(recipe, ForestRecipe) else ForestRecipe(trees, leaf_size=10)
    weights = training.fit_table(forest, table, features, seed, threads).classifier.importances
    ranked = pd.DataFrame({"feature": features, "importance": weights})
    ranked = ranked.sort_values("importance", ascending=False, kind="stable")
    log.info("Features, best first: %s", ", ".join(ranked["feature"]))
    card = Card(
        summary=f"{recipe}, with a {folds}-fold accuracy of {accuracy:.3f}.",
        training_data=f"{table['label'].sum():,} enhancers and {(~table['label']).sum():,} others.",
    )
    write_model(training.assemble(name, parts, card), output)
    if importances:
        write_spreadsheet(ranked, importances)
    if cross_validation:
        tried = pd.DataFrame([vars(each) for each in recipes]).dropna(axis="columns")
        write_spreadsheet(tried.assign(accuracy=accuracies), cross_validation)
    return GepTrainingFindings(accuracy=accuracy, features=ranked["feature"].tolist())


def _pooled(paths: list[Path]) -> pd.DataFrame:
    tables = [read_gep_table(path, canonical_feature) for path in paths]
    pooled = pd.concat(tables, join="inner", ignore_index=True)
    lost = sorted({name for table in tables for name in table.columns} - set(pooled.columns))
    if lost:
        log.warning("Some tables lack %s, so the model cannot use them.", ", ".join(lost))
    return pooled
