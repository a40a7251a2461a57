"""The reptile-train step."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np

from enhound import notes
from enhound.base.marks import canonical_mark
from enhound.base.options import Input, Option, Output, Seed, Threads
from enhound.formats.stored.model_file import write_model
from enhound.models.model import Card
from enhound.reptile.settings import (
    BackgroundFile,
    DmrsTable,
    KeepFailedMarks,
    References,
    RegionsTable,
    TrainingSettings,
)
from enhound.reptile.tables import open_cohort
from enhound.reptile.tracks import mark_name
from enhound.reptile.training import labelled_examples, train_model

log = logging.getLogger(__name__)


def reptile_train(
    *,
    regions: RegionsTable,
    output: Annotated[Path, Output("The model file.")],
    dmrs: DmrsTable = None,
    background: BackgroundFile = None,
    labels: Annotated[
        Path | None,
        Input("Table of id and 1, 0 or NA, in a column for each sample or one named label."),
    ] = None,
    sample: Annotated[list[str] | None, Option("A sample that the labels are for.")] = None,
    reference: References = None,
    mark: Annotated[list[str] | None, Option("A mark to use; by default all.")] = None,
    name: Annotated[str, Option("The model's name in logs and reports.")] = "custom",
    settings: TrainingSettings = TrainingSettings(),
    keep_failed_marks: KeepFailedMarks = False,
    seed: Seed = 0,
    threads: Threads = 1,
) -> None:
    """Fit a model to labelled regions, by the paper's recipe unless told otherwise.

    Without --labels, the regions' table must have a label column.
    """
    cohort = open_cohort(regions, dmrs, background)
    marks = [mark_name(canonical_mark(each)) for each in mark or []]
    examples = labelled_examples(cohort, labels, sample, reference, marks, keep_failed_marks)
    model = train_model(examples, settings, seed, threads)
    for target, _ in examples.labelled:
        cohort.require_units(target, model)
    known = np.concatenate([labels[~np.isnan(labels)] for _, labels in examples.labelled])
    samples = ", ".join(target.sample for target, _ in examples.labelled)
    trained_on = f"{len(known):,} regions, {known.sum():,.0f} of them enhancers, in: {samples}"
    card = Card(summary=f"A user's model ({settings.reptile_recipe}).", training_data=trained_on)
    write_model(replace(model, name=name, card=card), output)
    log.info("Trained on %s; features: %s", trained_on, ", ".join(model.feature_names))
    notes.record(regions=len(known), enhancers=int(known.sum()), features=model.feature_names)
