"""Planning what the enhancers mean: pathways, factors and RNA."""

from typing import Any

from enhound.base.errors import InputError, suggestion
from enhound.base.kinds import Kind
from enhound.compare.design import COMPARED_MARKS, REST, split_contrast
from enhound.formats.sheets.libraries import groups_of
from enhound.pipeline.builder import PlanBuilder, file_name
from enhound.pipeline.inspection import GivenFile
from enhound.pipeline.plan_samples import evidence_for
from enhound.pipeline.store import row_of
from enhound.pipeline.tasks import SIZES
from enhound.steps.enrich_subsets import CATEGORIES


def check_meaning_options(builder: PlanBuilder) -> None:
    request, groups = builder.request, set(groups_of(builder.request.rows).values())
    for flag, given in ("--gene-sets", request.gene_sets), ("--rna-changes", request.rna_changes):
        if given and not request.annotation:
            raise InputError(f"{flag} needs --annotation, to find each site's genes.")
    pairs = [split_contrast(each.contrast, groups) for each in request.rna_changes or []]
    if len(set(pairs)) < len(pairs):
        raise InputError("--rna-changes gives two tables for the same groups. Choose one.")
    # With a formula, a contrast may be between the levels of another column.
    groups.update(*(split_contrast(each, groups) for each in request.contrast or []))
    for b, a in pairs:
        for name in sorted({b, *{a} - {REST}} - groups):
            hint = suggestion(name, groups)
            raise InputError(f'--rna-changes names "{name}", which is no group of the sheet.{hint}')


def plan_enrichment(builder: PlanBuilder) -> None:
    """With nothing to compare them with, a run's enhancers are tested against the genome."""
    store, request, called = builder.store, builder.request, builder.having(Kind.ENHANCERS)
    groups = groups_of(request.rows)
    is_alone = len({groups[sample] for sample in called}) == 1 and not store.find(Kind.CHANGES)
    evidence = [row for row in store.find(Kind.EVIDENCE) if row.mark in CATEGORIES]
    if is_alone and (request.motifs or request.gene_sets):
        evidence = []
    elif not store.find(Kind.CONSENSUS) or not (evidence or request.motifs or request.gene_sets):
        return
    given = (GivenFile("evidence", row.file, row.mark) for row in evidence)
    has_motifs = request.motifs or any(builder.inputs.inspections[g].needs_fasta for g in given)
    subsets, changes = store.find(Kind.SUBSET), store.find(Kind.CHANGES)
    unneeded: dict[str, Any] = {} if has_motifs else {"expression": None}
    supers = store.find(Kind.SUPER_ENHANCERS) if has_motifs else []
    builder.add(
        "enrich-subsets",
        making=() if has_motifs else ("output",),
        consensus=store.one(Kind.CONSENSUS) or store.one(Kind.ENHANCERS),
        whole=(is_alone and not evidence) or None,
        evidence=evidence_for(builder) if evidence else None,
        genome=request.genome if builder.inputs.has_fasta and (evidence or has_motifs) else SIZES,
        subset=[row.file for row in subsets],
        subset_name=[row.mark for row in subsets],
        changes=[row.file for row in changes],
        changes_name=[row.mark for row in changes],
        super_enhancers=[row.file for row in supers],
        super_enhancers_name=[row.sample for row in supers],
        **unneeded,
    )


def plan_rna(builder: PlanBuilder) -> None:
    """Against each comparison of the same groups' reads, or else against their calls."""
    groups = groups_of(builder.request.rows)
    compared = {row.mark: row.file for row in builder.store.find(Kind.CHANGES)}
    called = builder.having(Kind.ENHANCERS)
    for given in builder.request.rna_changes or []:
        b, a = split_contrast(given.contrast, set(groups.values()))
        tasks: dict[str, dict[str, Any]] = {}
        for mark in COMPARED_MARKS:
            ours, opposite = (file_name(f"{x}_vs_{y}.{mark}") for x, y in ((b, a), (a, b)))
            if table := compared.get(ours) or compared.get(opposite):
                tasks[ours] = {"sites": table, "opposite": ours not in compared}
        in_b = [sample for sample in called if groups[sample] == b]
        others = [sample for sample in called if sample not in in_b]
        in_a = [s for s in others if groups[s] == a or a == REST]
        if not tasks and in_b and in_a:
            sites = builder.store.one(Kind.CONSENSUS)
            tasks[file_name(f"{b}_vs_{a}")] = {"sites": sites, "sample_b": in_b, "sample_a": in_a}
        if not tasks:
            builder.plan.doubts.append(f"{given.file} is not used: {b} or {a} has no enhancers.")
        for name, chosen in tasks.items():
            about = {"rna_changes": given.file, "contrast": f"{b}:{a}", **chosen}
            made = builder.add("enrich-rna", label=name, **about)
            builder.store.add(Kind.RNA, row_of(made["output"], mark=name))
