import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from enhound.base.errors import UsageError
from enhound.base.options import Input, Option, Output, Paths, Texts, Threads
from enhound.evaluate import trials
from enhound.evaluate.gep_trial import gep_trial
from enhound.evaluate.reptile_trial import Variant, ablated, reptile_trial
from enhound.evaluate.results import Judge, records, summary
from enhound.formats.annotation.tested_elements import read_places
from enhound.formats.results.gep_tables import read_gep_table
from enhound.formats.stored.catalogue import candidates
from enhound.formats.text.tables import write_spreadsheet
from enhound.gep.feature_names import canonical_feature
from enhound.models.recipes import ForestRecipe, SvmRecipe
from enhound.reptile.settings import TrainingSettings
from enhound.reptile.training import Examples
from enhound.steps.shared import Section, options, step
from enhound.steps.shared.evaluation import MetricFindings, names_of
from enhound.steps.shared.reptile_inputs import (
    labelled_examples,
    load_tracks,
    open_measured,
)

log = logging.getLogger(__name__)


@step(Section.ANALYSIS, "medium", image="training")
def evaluate_model(
    *,
    output: Annotated[Path, Output("Table of the metrics on held-out rows.", "evaluation.tsv")],
    importances: Annotated[
        Path | None, Output("Table of the features, best first.", "importances.tsv")
    ] = None,
    split: Annotated[trials.Split, Option("What is held out together.")] = "stratified",
    folds: Annotated[int, Option("Folds; with --split sample, one a sample.", 2, 1000)] = 5,
    learning_curve: Annotated[bool, Option("Also train on 10% to 75% of the rows.")] = False,
    sample: Annotated[Texts, Option("A sample with labels; for GEP, each table's name.")] = None,
    regions: Annotated[Path | None, Input("REPTILE: table of regions.")] = None,
    dmrs: options.DmrsTable = None,
    background: options.BackgroundFile = None,
    labels: Annotated[Path | None, Input("REPTILE: table of id and each sample's labels.")] = None,
    reference: options.References = None,
    mark: Annotated[Texts, Option("REPTILE: a mark to use; by default all.")] = None,
    settings: TrainingSettings = TrainingSettings(),
    ablations: Annotated[
        bool, Option("REPTILE: also try no references, no DMRs and misplaced DMRs.")
    ] = False,
    sheet: options.Sheet | None = None,
    other_reference: Annotated[Texts, Option("REPTILE: also try only these references.")] = None,
    table: Annotated[Paths, Input("GEP: a cell type's training table.")] = None,
    feature: Annotated[Texts, Option('GEP: a feature to use, or "all".')] = None,
    classifier: Annotated[Literal["forest", "svm"], Option("GEP: what to fit.")] = "forest",
    gep_trees: Annotated[int, Option("GEP: trees in the forest.", 1, 20_000)] = 100,
    gep_leaf_size: Annotated[int, Option("GEP: fewest rows in a tree's leaf.", 1)] = 1,
    gep_svm_c: Annotated[float, Option("GEP: the SVM's penalty for errors.", 1e-6, 1e6)] = 1,
    judge: Judge = Judge(),
    threads: Threads = 1,
) -> MetricFindings:
    """Cross-validate REPTILE's recipe (--regions) or GEP's (--table) on your labels.

    The inputs are those of reptile-train and gep-train. With --ablations, the bigWigs in --input
    let DMRs be shuffled as in the paper; without them, the regions swap their DMRs.
    """
    for_reptile = regions or dmrs or labels or reference or mark or ablations or other_reference
    if table and not (for_reptile or sheet or settings != TrainingSettings()):
        if importances and classifier == "svm":
            raise UsageError("An SVM does not rank features. Use the forest for --importances.")
        read = (read_gep_table(path, canonical_feature) for path in table)
        tables = dict(zip(names_of(table, sample, "--sample"), read, strict=True))
        recipe = (
            SvmRecipe(gep_svm_c) if classifier == "svm" else ForestRecipe(gep_trees, gep_leaf_size)
        )
        trial = gep_trial(tables, feature or (), recipe, judge.seed)
    elif regions and not (table or feature or classifier == "svm"):
        measured = open_measured(regions, dmrs, background)

        def examples(references: Texts) -> Examples:
            return labelled_examples(measured, labels, sample, references, mark or [])

        full = Variant(
            examples(reference), measured.tables, settings, candidates("reptile"), judge.seed
        )
        others = {}
        if ablations:
            tracks = load_tracks(sheet, None) if sheet else {}
            others = ablated(full, read_places(regions) if sheet else None, tracks)
        if other_reference:
            if measured.tables.regions.has_one_sample:
                raise UsageError("--other-reference needs a table with Mark_Sample columns.")
            others["other_references"] = replace(full, examples=examples(other_reference))
        trial = reptile_trial(full, others)
    else:
        raise UsageError("Give --regions with REPTILE's options, or --table with GEP's.")

    held_out = trials.assign_folds(trial.examples, split, folds, judge.seed)
    results = trials.cross_validation(trial, held_out, learning_curve, judge, threads)
    write_spreadsheet(results, output)
    if importances:
        write_spreadsheet(trials.feature_importances(trial, threads), importances)
    log.info("%s", summary(results[results["held_out"] == "all"], ["variant", "training_share"]))
    return MetricFindings(metrics=records(results))
