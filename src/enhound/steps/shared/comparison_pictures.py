"""The pictures of a run's tests between groups, from its record and tables."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import pandas as pd

from enhound.figures.picture import Picture
from enhound.formats.results import tables
from enhound.formats.results.run_record import Run
from enhound.report.change_pictures import change_pictures, library_pictures, pattern_picture
from enhound.report.cohort import Cohort
from enhound.steps.shared.report_inputs import tests_of, title_of


def comparison_pictures(run: Run, cohort: Cohort, counts: Mapping[str, Path]) -> Iterator[Picture]:
    """`counts` are by mark. Tests of the same libraries share a picture of them."""
    for comparison in cohort.comparisons:
        yield from change_pictures(comparison, cohort.sites)
    drawn, groups = [], list(cohort.groups.values())
    for name, notes in tests_of(run).items():
        found, title, mark = notes.facts, title_of(name, notes.facts), name.rpartition(".")[2]
        if patterns := found.get("patterns"):
            unit = "Difference in level" if found["is_methylation"] else "log2 fold change"
            yield pattern_picture(name, title, pd.DataFrame(patterns), unit)
        libraries = found.get("libraries")
        if libraries and libraries[0]["pc1_share"] and libraries not in drawn:
            drawn.append(libraries)
            names = [each["library"] for each in libraries]
            table = tables.COUNTS.read(counts[mark], names) if mark in counts else None
            yield from library_pictures(name, title, pd.DataFrame(libraries), table, groups)
