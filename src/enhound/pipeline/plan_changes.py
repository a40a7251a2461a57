"""Planning the counts in the consensus, and the tests between groups."""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import replace

import pandas as pd

from enhound.base.errors import InputError, suggestion
from enhound.base.kinds import Kind
from enhound.base.marks import METH
from enhound.compare.design import COMPARED_MARKS, REST, Design, Question, split_contrast
from enhound.compare.formula import names_donors, names_in
from enhound.formats.sheets.libraries import design_of, groups_of, libraries_of, with_design
from enhound.formats.sheets.samplesheet import DESIGN, Row, samples_of
from enhound.pipeline.builder import PlanBuilder, file_name
from enhound.pipeline.store import row_of
from enhound.pipeline.tasks import SIZES, Product
from enhound.report.methods import listed

_LONGEST_NAME = 215  # bytes of a file's 255, which leaves room for its mark and endings


def check_design(builder: PlanBuilder) -> None:
    """On the whole sheet, so that a slip is told from a sample that fails later."""
    request = builder.request
    if len(builder.inputs.samples) < 2 and not _asked(builder):
        return
    groups = groups_of(request.rows)
    usable = [r for r in request.rows if r.mark == METH or builder.inputs.about(r).kind == "reads"]
    designs = {
        mark: _design(builder, rows)
        for mark in (*COMPARED_MARKS, METH)
        if (rows := [row for row in _as_libraries(usable) if row.mark == mark])
    }
    for question in _asked(builder):
        if question.contrast and not question.formula:
            b, a = split_contrast(question.contrast, {*groups.values(), REST})
            for name in (n for n in ((b,) if a == REST else (b, a)) if n not in groups.values()):
                hint = suggestion(name, set(groups.values()))
                raise InputError(
                    f'--contrast names "{name}", which is no group of the sheet.{hint}'
                )
        applicable = [
            design
            for mark, design in designs.items()
            if _applies(question, design) and (mark != METH or _may_be_tested(question, design))
        ]
        if not applicable and not builder.plan.lost:
            who = "both" if question.contrast else "two samples"
            raise InputError(
                f"to {_task(question)}, {who} need reads of H3K27ac, ATAC or DNase, or replicates "
                "of methylation."
            )
        for design in applicable[:1]:  # a later mark that cannot be tested costs only a warning
            Design.of(design, question)


def plan_changes(builder: PlanBuilder) -> None:
    if len(builder.inputs.samples) < 2:
        return
    store, answered = builder.store, set()
    if sites := store.one(Kind.CONSENSUS) or builder.request.sites:
        for mark in COMPARED_MARKS:
            answered |= _plan_mark(builder, mark, store.find(Kind.FRAGMENTS, mark=mark), sites)
        answered |= _plan_mark(builder, METH, _methylation(builder), sites)
    elif any(row.condition for row in builder.request.rows if row.mark == METH):
        builder.plan.doubts.append(
            "Methylation is not compared between the conditions, as no enhancers were called to "
            "compare it at. Give regions with --sites."
        )
    _tell_of_missing_reads(builder)
    builder.plan.doubts += [
        f"{_undone(question)}: too few of the samples have reads left to count."
        for question in _asked(builder)
        if question not in answered
    ]


def _asked(builder: PlanBuilder) -> list[Question]:
    request = builder.request
    formula = request.formula or ""
    questions = [Question(contrast=each, formula=formula) for each in request.contrast or ()]
    questions += [Question(test=each, formula=formula) for each in request.test or ()]
    return list(dict.fromkeys(questions)) or ([Question(formula=formula)] if formula else [])


def _task(question: Question) -> str:
    if question.contrast:
        return "compare " + " with ".join(split_contrast(question.contrast, ()))
    return f"test {question.test or question.formula}"


def _undone(question: Question) -> str:
    if question.contrast:
        return " is not compared with ".join(split_contrast(question.contrast, ()))
    return f"{question.test or question.formula} is not tested"


def _applies(question: Question, design: pd.DataFrame) -> bool:
    """Whether a mark has the groups that are asked about."""
    present = set(design["condition"])
    if question.contrast and not question.formula:
        b, a = split_contrast(question.contrast, {*present, REST})
        return b in present and (a in present or (a == REST and len(present) > 1))
    return len(design) > 1


def _may_be_tested(question: Question, design: pd.DataFrame) -> bool:
    """What is wrong with a formula is told when the design is made."""
    return bool(question.formula) or not Design.of(design, question).why_untestable


def _design(builder: PlanBuilder, rows: list[Row]) -> pd.DataFrame:
    sheet = [row for row in builder.request.sheet if not row.is_commented]
    return design_of(libraries_of(with_design(rows, sheet)))


def _as_libraries(rows: list[Row]) -> list[Row]:
    """A sample's methylation is pooled, unless every file of it names a replicate."""
    pooled = {row.sample for row in rows if row.mark == METH and not row.replicate}
    return [
        replace(row, replicate="") if row.mark == METH and row.sample in pooled else row
        for row in rows
    ]


def _methylation(builder: PlanBuilder) -> list[Row]:
    """What was prepared of each sample, or its own files if they are several replicates."""
    store, rows = builder.store, []
    for sample in samples_of(store.find(Kind.BIGWIG, mark=METH)):
        own = store.find(Kind.METHYLATION, sample) or store.find(Kind.BIGWIG, sample, METH)
        own = _as_libraries(own)
        if METH in builder.failed[sample]:
            continue
        if len({row.replicate for row in own}) > 1:
            rows += own
        elif made := store.find(Kind.METHYLATION_COUNTS, sample) or store.find(
            Kind.SAMPLE_SIGNAL, sample
        ):
            rows += [replace(row, file=made[0].file, format=None) for row in own]
    return rows


def _plan_mark(builder: PlanBuilder, mark: str, rows: list[Row], sites: object) -> set[Question]:
    """Gives the questions that it answers."""
    if len(samples_of(rows)) < 2:
        return set()
    tests = _tests(builder, mark, _design(builder, rows))
    if mark == METH and not tests:
        return set()
    whole = [row for row in builder.request.sheet if not row.is_commented]
    sheet = _publishable(with_design(rows, whole), builder.request.formula or "")
    samples = samples_of(rows)
    controls = [r for r in builder.store.find(Kind.CONTROL, mark=mark) if r.sample in samples]
    calls = {row.file for row in builder.store.find(Kind.METHYLATION)}
    needs_strands = builder.inputs.has_fasta and any(row.file in calls for row in rows)
    counted = builder.add(
        "count-regions",
        label=mark,
        regions=sites,
        sheet=sheet,
        controls=controls,
        mark=mark,
        genome=builder.request.genome if needs_strands else SIZES,
    )
    if tests and mark != METH:
        builder.store.add(Kind.COUNTS, row_of(counted["output"], mark=mark))
    for design in tests:
        _plan_test(builder, mark, design, counted)
        # The test itself tells of those that it is given.
        left_out = [n for n in design.unused if n not in (*sheet[0].covariates, *DESIGN)]
        told = builder.plan.doubts
        told += [doubt for doubt in design.doubts_of(left_out) if doubt not in told]
    return {design.question for design in tests}


def _publishable(rows: list[Row], formula: str) -> list[Row]:
    """With only the columns that a test needs. Donors outside the formula are numbered."""
    named = names_in(formula)
    numbers: dict[str, str] = {"": ""}

    def needed(cells: dict[str, str]) -> Iterator[tuple[str, str]]:
        for name, cell in cells.items():
            if name.casefold() in named:
                yield name, cell
            elif names_donors(name):
                yield name, numbers.setdefault(cell, str(len(numbers)))

    return [replace(row, covariates=dict(needed(row.covariates))) for row in rows]


def _tests(builder: PlanBuilder, mark: str, sheet: pd.DataFrame) -> list[Design]:
    present, questions = list(sheet["condition"].unique()), _asked(builder)
    if not questions and len(present) == 2:
        questions = [Question(f"{present[1]}:{present[0]}")]
    elif not questions and len(present) > 2 and (mark != METH or len(sheet) > len(present)):
        builder.plan.skipped.append(
            f"tests of {mark} between groups: there are more than two. Choose with --contrast, "
            "or test them all at once with --test condition."
        )
    tests = []
    for question in (question for question in questions if _applies(question, sheet)):
        try:
            tests.append(Design.of(sheet, question))
        except InputError as error:
            builder.plan.doubts.append(f"In {mark}, {_undone(question)}: {error}")
    # Without replicates, the levels beside the other marks' changes say all that there is.
    return [design for design in tests if not (mark == METH and design.why_untestable)]


def _plan_test(
    builder: PlanBuilder, mark: str, design: Design, counted: dict[str, Product]
) -> None:
    store, question = builder.store, design.question
    name = _name(design, mark, [row.mark for row in store.find(Kind.CHANGES)])
    samples = list(design.sheet["library_of"].unique())
    linked = [row for sample in samples for row in store.find(Kind.ENHANCERS, sample)]
    linked = linked if builder.request.annotation else []
    supers = [row.file for sample in samples for row in store.find(Kind.SUPER_ENHANCERS, sample)]
    supers = [] if mark == METH else supers
    sides = ["gained", "lost"] if design.has_direction and not design.why_untestable else []
    optional = {
        "genes": linked,
        "patterns": design.has_patterns,
        "libraries": mark != METH,
        "super_changes": supers,
    }
    made = builder.add(
        "compare",
        label=name,
        making=("output", *sides, *(output for output, is_made in optional.items() if is_made)),
        counts=counted["output"],
        design=counted["design"],
        contrast=question.contrast or None,
        test=question.test or None,
        formula=question.formula or None,
        methylation=mark == METH,
        regions=None,
        enhancers=[row.file for row in linked],
        enhancers_of=[row.sample for row in linked],
        super_enhancers=supers,
        sheet=[] if mark == METH else _methylated(builder, design),
    )
    store.add(Kind.CHANGES, row_of(made["output"], mark=file_name(name)))
    for side in sides:
        store.add(Kind.SUBSET, row_of(made[side], mark=f"{side} in {file_name(name)}"))
    builder.plan.decisions.append(f"{mark}: {design.title}")


def _methylated(builder: PlanBuilder, design: Design) -> list[Row]:
    """The prepared samples that have methylation, each under its group in this test."""
    groups = groups_of(builder.request.rows)
    groups |= dict(zip(design.sheet["library_of"], design.groups, strict=True))
    methylated = samples_of(builder.store.find(Kind.BIGWIG, mark=METH))
    return [
        replace(row, condition=groups[row.sample])
        for row in builder.store.find(Kind.SAMPLE_SIGNAL)
        if row.sample in methylated and groups[row.sample] in (design.sides or design.groups)
    ]


def _name(design: Design, mark: str, taken: Collection[str]) -> str:
    """One that is too long, or differs from another only in case, ends in a checksum."""
    parts = [design.question.test] if design.question.test else design.sides or [design.term]
    stem = "_vs_".join(parts)
    is_taken = file_name(f"{stem}.{mark}").casefold() in map(str.casefold, taken)
    if is_taken or len(stem.encode()) > _LONGEST_NAME:
        checksum = hashlib.sha256(stem.encode()).hexdigest()[:6]
        stem = "_vs_".join(part[:24] for part in parts) + f"_{checksum}"
    return f"{stem}.{mark}"


def _tell_of_missing_reads(builder: PlanBuilder) -> None:
    groups = groups_of(builder.request.rows)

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
