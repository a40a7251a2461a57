import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np

from enhound.base.kinds import Kind
from enhound.base.options import Input, Option, Output, Seed, Texts, Threads
from enhound.formats.stored.catalogue import candidates
from enhound.formats.stored.model_file import write_model
from enhound.models.model import Card
from enhound.reptile.settings import TrainingSettings
from enhound.reptile.training import train_model
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.reptile_inputs import labelled_examples, open_measured

log = logging.getLogger(__name__)


class TrainingFindings(Findings):
    regions: int
    enhancers: int
    features: list[str]
    marks_left_out: list[str]


def _sentence() -> str:
    return "A REPTILE model was trained on this study's EP300 peaks."


@step(Section.REPTILE, "medium", sentence=_sentence, image="training")
def reptile_train(
    *,
    regions: options.RegionsTable,
    output: Annotated[
        Path, Output("The model file.", "reptile.model", Kind.REPTILE_MODEL, "models")
    ],
    dmrs: options.DmrsTable = None,
    background: options.BackgroundFile = None,
    labels: Annotated[
        Path | None,
        Input("Table of id and 1, 0 or NA, in a column for each sample or one named label."),
    ] = None,
    sample: Annotated[Texts, Option("A sample that the labels are for.")] = None,
    reference: options.References = None,
    mark: Annotated[Texts, Option("A mark to use; by default all.")] = None,
    name: Annotated[str, Option("The model's name in logs and reports.")] = "custom",
    settings: TrainingSettings = TrainingSettings(),
    keep_failed_marks: options.KeepFailedMarks = False,
    seed: Seed = 0,
    threads: Threads = 1,
) -> TrainingFindings:
    """Fit a model to labelled regions, by the paper's recipe unless told otherwise.

    Without --labels, the regions' table must have a label column.
    """
    measured = open_measured(regions, dmrs, background)
    examples = labelled_examples(measured, labels, sample, reference, mark or [], keep_failed_marks)
    model = train_model(examples, settings, candidates("reptile"), seed, threads)
    for target, _ in examples.labelled:
        measured.require_units(target, model)
    known = np.concatenate([labels[~np.isnan(labels)] for _, labels in examples.labelled])
    samples = ", ".join(target.sample for target, _ in examples.labelled)
    trained_on = f"{len(known):,} regions, {known.sum():,.0f} of them enhancers, in: {samples}"
    card = Card(summary=f"A user's model ({settings.reptile_recipe}).", training_data=trained_on)
    write_model(replace(model, name=name, card=card), output)
    log.info("Trained on %s; features: %s", trained_on, ", ".join(model.feature_names))
    return TrainingFindings(
        regions=len(known),
        enhancers=int(known.sum()),
        features=model.feature_names,
        marks_left_out=sorted(
            {mark for each in examples.checks.values() for mark in each.failures}
        ),
    )
