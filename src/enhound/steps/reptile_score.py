"""The reptile-score step."""

from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound import notes
from enhound.base.options import Option, Output, Threads
from enhound.formats.stored.catalogue import open_model
from enhound.formats.text.tables import write_table
from enhound.reptile.scoring import Scorer
from enhound.reptile.settings import (
    BackgroundFile,
    DmrsTable,
    KeepFailedMarks,
    ModelName,
    References,
    RegionsTable,
)
from enhound.reptile.tables import open_cohort
from enhound.reptile.target import fitting_model


def reptile_score(
    *,
    regions: RegionsTable,
    output: Annotated[Path, Output("Table of each region's id and score, from 0 to 1.")],
    sample: Annotated[str | None, Option("The sample to score the regions in.")] = None,
    dmrs: DmrsTable = None,
    background: BackgroundFile = None,
    model: ModelName = None,
    reference: References = None,
    keep_failed_marks: KeepFailedMarks = False,
    threads: Threads = 1,
) -> None:
    """Score given regions: each gets the highest of its own score and its DMRs'."""
    given = open_model(model, "reptile") if model else None
    cohort = open_cohort(regions, dmrs, background)
    target = cohort.target(sample, reference)
    chosen = fitting_model(target, given, keep_failed_marks)
    cohort.require_units(target, chosen)
    scorer = Scorer(chosen, target)
    scorer.warn_of_mismatches(cohort.tables.dmrs is not None)
    scores = scorer.score_tables(cohort.tables, threads)
    write_table(pd.DataFrame({"id": cohort.tables.regions.ids, "score": scores}), output)
    notes.record(regions=len(scores), normalised=bool(cohort.background))
