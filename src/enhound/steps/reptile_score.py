import logging
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound.base.kinds import Kind
from enhound.base.options import Option, Output, Threads
from enhound.formats.stored.catalogue import candidates
from enhound.formats.text.tables import write_table
from enhound.reptile.features import Intensities
from enhound.reptile.gaps import GapScorer
from enhound.reptile.target import fitting_model
from enhound.steps.shared import Section, options, step
from enhound.steps.shared.reptile_inputs import ChoiceFindings, open_measured

log = logging.getLogger(__name__)


class ScoreFindings(ChoiceFindings):
    regions: int
    normalised: bool


@step(Section.REPTILE)
def reptile_score(
    *,
    regions: options.RegionsTable,
    output: Annotated[
        Path,
        Output(
            "Table of each region's id and score, from 0 to 1.", "reptile.tsv", Kind.REPTILE_REGIONS
        ),
    ],
    sample: Annotated[str | None, Option("The sample to score the regions in.")] = None,
    dmrs: options.DmrsTable = None,
    background: options.BackgroundFile = None,
    model: options.ReptileModel = None,
    reference: options.References = None,
    keep_failed_marks: options.KeepFailedMarks = False,
    threads: Threads = 1,
) -> ScoreFindings:
    """Score given regions: each gets the highest of its own score and its DMRs'."""
    models = candidates("reptile", model)
    measured = open_measured(regions, dmrs, background)
    target = measured.target(sample, reference)
    choice = fitting_model(target, models, keep_failed_marks)
    measured.require_units(target, choice.model)
    scorer = GapScorer(choice.model, target, models)
    scorer.warn_of_mismatches(measured.tables.dmrs is not None)
    scores = scorer.score_tables(measured.tables, threads)
    shares = scorer.warn_of_gaps(Intensities.from_table(measured.tables.regions, target), "regions")
    if unscored := int(np.isnan(scores).sum()):
        log.warning(
            "%s of the %s regions have too little data in %s for any model. Their score is NA.",
            *(f"{unscored:,}", f"{len(scores):,}", target.sample),
        )
    write_table(pd.DataFrame({"id": measured.tables.regions.ids, "score": scores}), output)
    return ScoreFindings.of(
        choice, regions=len(scores), normalised=bool(measured.background), share_without_data=shares
    )
