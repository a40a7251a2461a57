import logging
from pathlib import Path
from typing import Annotated

from enhound.base.options import Input, Option, Output
from enhound.compare.design import Design, split_contrast
from enhound.formats.results.region_counts import read_design, read_region_counts
from enhound.formats.text.tables import write_table
from enhound.genome.places import PLACE
from enhound.steps.shared import Findings, Section, step

log = logging.getLogger(__name__)
REPORTED_FDR = 0.05


class ChangeFindings(Findings):
    """`gained` and `lost` are the regions that change at a false discovery rate of 5%."""

    regions: int
    gained: int | None
    lost: int | None
    size_factors: dict[str, float]


@step(Section.COHORT, "statistics", after="consensus", in_run=False)
def compare(
    *,
    counts: Annotated[Path, Input("Table of chrom, start, end and each library's raw counts.")],
    design: Annotated[
        Path, Input("Table of sample (a column of the counts), condition, batch and size_factor.")
    ],
    contrast: Annotated[str, Option("The conditions to compare, as B:A for B over A.")],
    output: Annotated[Path, Output("Table of fold changes, p-values and FDRs.", "changes.tsv")],
) -> ChangeFindings:
    """Test which regions change between two groups of libraries.

    The design's batch and size_factor are optional. Without replicates there are fold changes
    but no p-values.
    """
    from enhound.compare.changes import find_changes

    sheet = read_design(design)
    b, a = split_contrast(contrast, set(sheet["condition"]))
    groups = Design.of(sheet, b, a)
    table = read_region_counts(counts, groups.libraries)
    changes = find_changes(table, groups)
    write_table(table[PLACE].join(changes.table), output)
    gained = lost = None
    if groups.why_untestable:
        log.warning("%s", groups.why_untestable)
    else:
        sure = changes.table.loc[changes.table["fdr"] <= REPORTED_FDR, "log2_fold_change"]
        gained, lost = int((sure > 0).sum()), int((sure < 0).sum())
        log.info("%s against %s: %s regions gained, %s lost", b, a, f"{gained:,}", f"{lost:,}")
    factors = dict(zip(groups.libraries, changes.size_factors.tolist(), strict=True))
    return ChangeFindings(regions=len(table), gained=gained, lost=lost, size_factors=factors)
