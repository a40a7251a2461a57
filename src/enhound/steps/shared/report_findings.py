"""Reading what a run found, for the sentences that open its report."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from enhound.compare.design import CompareSettings
from enhound.formats.results import tables
from enhound.formats.results.run_record import Run, StepNotes
from enhound.genome.places import PLACE
from enhound.report import outcomes, variants
from enhound.report.calls import FLAGS, TIES
from enhound.report.cohort import Cohort
from enhound.report.findings import Story
from enhound.report.outcomes import Outcome, Subset
from enhound.report.sample_part import SamplePart
from enhound.report.variants import VariantTables
from enhound.steps.enrich_subsets import ALL
from enhound.steps.shared.report_inputs import Files, link_cutoff, mark_of, tests_of, title_of

_READ = ["fdr", "best_gene", "link_score", "pattern"]
_SIDES = (("gained", 1, "higher", "rising"), ("lost", -1, "lower", "falling"))


def read_story(
    run: Run,
    sites: pd.DataFrame,
    parts: Mapping[str, SamplePart],
    cohort: Cohort,
    changes: Files,
    of_variants: VariantTables,
) -> Story:
    cutoff = link_cutoff(run)
    tests = [
        _outcome(run, name, notes, changes.get(name), cohort, cutoff)
        for name, notes in tests_of(run).items()
    ]
    supers = _facts(run, "super-enhancers", "super_enhancers")
    if len(cohort.specific) > 1:
        groups = outcomes.specific_subsets(sites, cohort.specific, cutoff)
    else:
        groups = [_supers(parts[s], count, cutoff) for s, count in supers.items() if s in parts]
        groups.append(Subset(ALL, ALL, len(sites), "enhancers in all", view={"merged": "on"}))
    tested = _facts(run, "enrich-subsets", "tested_for_gene_sets").get("", [])
    return Story(tests, groups, of_variants, cutoff, tested)


def read_variant_tables(
    traits: Path | None, credible_sets: Path | None, listed: Path | None
) -> VariantTables:
    found = VariantTables()
    if traits and len(tested := tables.TRAITS.read(traits)):
        columns = ["trait", "active_in", "best_gene", "link_score", "probability"]
        known = tables.VARIANTS.read(listed, columns) if listed else None
        found = VariantTables(variants.trait_table(tested, known), len(tested))
    if credible_sets and len(sets := tables.CREDIBLE_SETS.read(credible_sets)):
        found = replace(found, sets=variants.set_table(sets))
    return found


def _facts(run: Run, step: str, name: str) -> dict[str, Any]:
    """By sample."""
    return {n.sample: n.facts[name] for n in run.steps if n.step == step and name in n.facts}


def _supers(part: SamplePart, count: int, cutoff: float) -> Subset:
    is_super = (part.calls["flags"].to_numpy() & 1 << FLAGS.index("super")) > 0
    ties = part.ties[(part.ties["tie"] == TIES.index("best")) & is_super[part.ties["call"]]]
    linked = ties.rename(columns={"gene": "best_gene", "score": "link_score"})
    label = f"super-enhancers in {part.sample}"
    view = {"sample": part.sample, "super": "on"} if is_super.any() else None
    return Subset(label, label, count, label, outcomes.most_linked_genes(linked, cutoff), view)


def _outcome(
    run: Run, name: str, notes: StepNotes, path: Path | None, cohort: Cohort, cutoff: float
) -> Outcome:
    found, title = notes.facts, title_of(name, notes.facts)
    fdr = notes.options.get("change_fdr", CompareSettings().change_fdr)
    has_direction = "gained" in found
    changed = found["gained"] + found["lost"] if has_direction else found.get("changed")
    is_listed = any(each.name == name for each in cohort.comparisons)
    table, genes = _read_changes(run, path if changed else None, found, cohort.sites), None
    if table["best_gene"].notna().any():
        genes = outcomes.changed_genes(table, fdr, has_direction)
    subsets = []
    for subset, is_in in _subsets(name, title, found, table):
        members = (is_in & (table["fdr"] <= fdr)).to_numpy()
        if subset.view and genes is not None:  # the gained or the lost
            leading = outcomes.surest_genes(table[members], genes, _size(found), cutoff)
        else:
            leading = outcomes.most_linked_genes(table[members], cutoff)
        subset = replace(subset, genes=leading)
        if not members.any():
            subset = replace(subset, view=None)
        elif not (is_listed and subset.view):
            subset = replace(subset, view={"among": subset.name, "merged": "on"}, members=members)
        subsets.append(subset)
    view = {"comparison": name, "changed": "any"} if is_listed else {}
    samples = _samples(found, cohort.groups)
    return Outcome(
        name, title, found["regions"], changed, fdr, samples, notes.warnings, subsets, genes, view
    )


def _read_changes(
    run: Run, path: Path | None, found: Mapping[str, Any], sites: pd.DataFrame
) -> pd.DataFrame:
    """A row for each site. What the table lacks is missing."""
    table = sites[PLACE]
    if path:
        declared = tables.METHYLATION_CHANGES if found.get("is_methylation") else tables.CHANGES
        tested = declared.read(path, [*PLACE, "fdr"], run.genome, all_columns=True)
        table = table.merge(tested.drop_duplicates(PLACE), "left", on=PLACE)
    return table.reindex(columns=table.columns.union([_size(found), *_READ], sort=False))


def _size(found: Mapping[str, Any]) -> str:
    return "difference" if found.get("is_methylation") else "log2_fold_change"


def _subsets(
    name: str, title: str, found: Mapping[str, Any], table: pd.DataFrame
) -> Iterator[tuple[Subset, pd.Series]]:
    """Each with the sites that are in it if they change."""
    mark, sizes = mark_of(name), table[_size(found)]
    if "gained" in found:
        for side, sign, level, trend in _SIDES:
            way = f"{level} in {found['b']}" if "b" in found else f"{trend} with {found['test']}"
            label = f"{mark} {way} than {found['a']}" if "b" in found else f"{mark} {way}"
            order = "-fold" if sign > 0 else "fold"
            view = {"comparison": name, "changed": side, "merged": "on", "sort": order}
            yield Subset(f"{side} in {name}", label, found[side], way, view=view), sign * sizes > 0
    elif "changed" in found and "patterns" not in found:
        label = f"changing in {title}"
        yield Subset(label, label, found["changed"], "changing"), sizes.notna()
    for number, row in {row["pattern"]: row for row in found.get("patterns", [])}.items():
        peak = f"highest in {row['highest_in']}"
        subset = Subset(
            f"pattern {number} in {name}",
            f"pattern {number} of {title}, {peak}",
            row["sites"],
            f"in pattern {number}, {peak}",
        )
        yield subset, table["pattern"] == number


def _samples(found: Mapping[str, Any], groups: Mapping[str, str]) -> list[str]:
    """A test of methylation does not list its libraries."""
    if libraries := found.get("libraries"):
        return list(dict.fromkeys(library["sample"] for library in libraries))
    sides = {found.get("b"), found.get("a")}
    return [name for name in groups if groups[name] in sides or not sides <= {*groups.values()}]
