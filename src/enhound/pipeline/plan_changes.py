"""Planning the counts in the consensus, and the tests between groups."""

from dataclasses import replace

import pandas as pd

from enhound.base.errors import InputError, suggestion
from enhound.base.kinds import Kind
from enhound.base.marks import METH
from enhound.compare.design import COMPARED_MARKS, Design, split_contrast
from enhound.formats.sheets.libraries import design_of, groups_of, libraries_of
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.builder import PlanBuilder, file_name
from enhound.pipeline.store import row_of
from enhound.pipeline.tasks import SIZES, Product
from enhound.report.methods import listed


def check_design(builder: PlanBuilder) -> None:
    """On the whole sheet, so that a slip is told from a sample that fails later."""
    if len(builder.inputs.samples) < 2 and not builder.request.contrast:
        return
    groups = groups_of(builder.request.rows)
    reads = [row for row in builder.request.rows if builder.inputs.about(row).kind == "reads"]
    designs = [
        design_of(libraries_of(rows), groups)
        for mark in COMPARED_MARKS
        if (rows := [row for row in reads if row.mark == mark])
    ]
    for pair in _contrasts(builder, groups):
        for name in (name for name in pair if name not in groups.values()):
            hint = suggestion(name, set(groups.values()))
            raise InputError(f'--contrast names "{name}", which is no group of the sheet.{hint}')
        usable = [design for design in designs if set(pair) <= set(design["condition"])]
        if not usable and not builder.plan.lost:
            raise InputError(
                f"to compare {' with '.join(pair)}, both need reads of H3K27ac, ATAC or DNase."
            )
        for design in usable:
            Design.of(design, *pair)


def plan_changes(builder: PlanBuilder) -> None:
    if len(builder.inputs.samples) < 2:
        return
    groups = groups_of(builder.request.rows)
    asked, tested = _contrasts(builder, groups), set()
    for mark in COMPARED_MARKS if builder.store.find(Kind.CONSENSUS) else ():
        rows = _grouped(builder.store.find(Kind.FRAGMENTS, mark=mark), groups)
        if len({row.sample for row in rows}) < 2:
            continue
        counted = builder.add("count-regions", label=mark, sheet=rows, mark=mark, genome=SIZES)
        design = design_of(libraries_of(rows), groups)
        present = list(design["condition"].unique())
        if not asked and len(present) > 2:
            builder.plan.skipped.append(
                f"tests of {mark} between groups: there are more than two. Choose with --contrast."
            )
        elif len(present) > 1:
            for pair in asked or [(present[1], present[0])]:
                if set(pair) <= set(present):
                    tested.add(pair)
                    _plan_test(builder, mark, pair, design, counted, groups)
    _tell_of_missing_reads(builder, groups)
    builder.plan.doubts += [
        f"{b} is not compared with {a}: one of them has no reads left to count."
        for b, a in asked
        if (b, a) not in tested
    ]


def _tell_of_missing_reads(builder: PlanBuilder, groups: dict[str, str]) -> None:
    def in_two_groups(mark: str, *kinds: Kind) -> bool:
        rows = (row for kind in kinds for row in builder.store.find(kind, mark=mark))
        return len({groups[row.sample] for row in rows}) > 1

    if marks := [
        mark
        for mark in COMPARED_MARKS
        if in_two_groups(mark, Kind.FRAGMENTS, Kind.BIGWIG, Kind.PEAKS)
        and not in_two_groups(mark, Kind.FRAGMENTS)
    ]:
        builder.plan.skipped.append(
            f"changes in {listed(marks)} between groups: the test needs reads, such as BAM files, "
            "from two groups. Peaks and bigWigs cannot be tested."
        )


def _plan_test(
    builder: PlanBuilder,
    mark: str,
    pair: tuple[str, str],
    design: pd.DataFrame,
    counted: dict[str, Product],
    groups: dict[str, str],
) -> None:
    b, a = pair
    try:
        untestable = Design.of(design, b, a).why_untestable
    except InputError as error:
        builder.plan.doubts.append(f"{mark} is not compared between {b} and {a}: {error}")
        return
    name = f"{b}_vs_{a}.{mark}"
    methylated = {row.sample for row in builder.store.find(Kind.BIGWIG, mark=METH)}
    signal = _grouped(builder.store.find(Kind.SAMPLE_SIGNAL), groups)
    sides = () if untestable else ("gained", "lost")
    made = builder.add(
        "compare",
        label=name,
        making=("output", *sides, "genes") if builder.request.annotation else ("output", *sides),
        counts=counted["output"],
        design=counted["design"],
        contrast=f"{b}:{a}",
        sheet=[row for row in signal if row.condition in pair and row.sample in methylated],
    )
    builder.store.add(Kind.CHANGES, row_of(made["output"], mark=file_name(name)))
    for side in sides:
        builder.store.add(Kind.SUBSET, row_of(made[side], mark=f"{side} in {name}"))
    builder.plan.decisions.append(f"{mark}: {b} against {a}")


def _contrasts(builder: PlanBuilder, groups: dict[str, str]) -> list[tuple[str, str]]:
    names = set(groups.values())
    return list(
        dict.fromkeys(split_contrast(each, names) for each in builder.request.contrast or ())
    )


def _grouped(rows: list[Row], groups: dict[str, str]) -> list[Row]:
    return [replace(row, condition=groups[row.sample]) for row in rows]
