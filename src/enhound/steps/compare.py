import json
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import pandas as pd

from enhound.annotate.targets import BEST_GENE, GENE_COLUMNS
from enhound.base.errors import InputError, UsageError
from enhound.base.kinds import Kind
from enhound.base.marks import METH
from enhound.base.options import Input, Option, Output, Paths, Rows, Texts
from enhound.compare.changes import Scale, find_changes, find_scale
from enhound.compare.clusters import super_enhancer_changes
from enhound.compare.design import LIBRARY_OF, REST, CompareSettings, Design, Question
from enhound.compare.genes import changes_by_gene, genes_where_higher
from enhound.compare.library_checks import COPY, FAILED, MISPLACED, judge_libraries
from enhound.compare.methylation import find_methylation_changes
from enhound.compare.patterns import pattern_table
from enhound.formats.bed import read_regions, write_bed6
from enhound.formats.results import tables
from enhound.formats.results.enhancers import gene_columns, read_enhancers
from enhound.formats.results.region_counts import (
    RegionValues,
    read_design,
    read_region_counts,
    read_region_methylation,
)
from enhound.formats.sheets.libraries import groups_of
from enhound.formats.sheets.samplesheet import ALL_MARKS, Row, samples_of
from enhound.genome.places import PLACE, region_ids
from enhound.report.methods import listed
from enhound.steps.shared import Findings, Section, step
from enhound.steps.shared.region_methylation import levels_of_tracks

log = logging.getLogger(__name__)
FOLDER = "changes"
_MANY, _LOPSIDED = 0.15, 6  # a share of the regions, and times as many as go the other way


class ChangeFindings(Findings):
    """B over A, or the `test` of a term. What a design cannot give is None."""

    b: str | None
    a: str | None
    regions: int
    gained: int | None
    lost: int | None
    size_factors: dict[str, float]
    scaled_as_given: bool
    log2_scale_shift: float | None  # of the regions against the background
    test: str | None = None
    formula: str | None = None
    changed: int | None = None
    depends_on_scale: int | None = None
    is_methylation: bool = False
    # The rows of these two tables, for the report.
    libraries: list[dict[str, Any]] | None = None
    patterns: list[dict[str, Any]] | None = None

    @property
    def title(self) -> str:
        return f"{self.b} against {self.a}" if self.b else f"by {self.test}"

    @property
    def is_tested(self) -> bool:
        return self.changed is not None or self.gained is not None


def _sentence(settings: CompareSettings, found: list[ChangeFindings]) -> str:
    counted = [each for each in found if not each.is_methylation]
    by_sites = "by loess" if settings.change_scaling == "loess" else "on the unchanged sites"
    sentences = []
    if counted:
        scales = listed(
            "by the given size factors" if e.scaled_as_given else by_sites for e in counted
        )
        sentences.append(
            f"Each library's fragments were counted in the consensus and scaled {scales}, "
            "allowing for copy number."
        )
    models = {
        False: "Changes ({}) were tested with a negative binomial model with shrunken dispersions",
        True: "Changes in methylation ({}) were tested with a moderated linear model",
    }
    for is_methylation, model in models.items():
        if tested := [e.title for e in found if e.is_tested and e.is_methylation == is_methylation]:
            rate = f"at a false discovery rate of {settings.change_fdr:g}"
            sentences.append(f"{model.format(listed(tested))}, {rate}.")
    if formulas := listed(each.formula for each in found if each.formula):
        sentences.append(f"The model was {formulas}.")
    if untested := listed(each.title for each in found if not each.is_tested):
        sentences.append(f"Without replicates ({untested}), fold changes were not tested.")
    return " ".join(sentences)


def _table(help: str, suffix: str) -> Output:
    return Output(help, suffix, folder=FOLDER)


@step(Section.COHORT, "medium", sentence=_sentence)
def compare(
    *,
    counts: Annotated[
        Path,
        Input("Raw counts in regions, from count-regions, featureCounts, deepTools or DiffBind."),
    ],
    design: Annotated[
        Path, Input("Table of sample (a column of the counts), condition, and any other columns.")
    ],
    contrast: Annotated[
        str | None, Option("The groups to compare, as B:A for B over A, or B:rest.")
    ] = None,
    test: Annotated[
        str | None, Option("In place of --contrast, a term to test, such as condition or hours.")
    ] = None,
    formula: Annotated[
        str | None,
        Option('The model, such as "~ donor + condition". By default, batch and condition.'),
    ] = None,
    methylation: Annotated[bool, Option("--counts holds methylation levels, not counts.")] = False,
    output: Annotated[Path, _table("Table of fold changes, p-values and FDRs.", "tsv")],
    gained: Annotated[Path | None, _table("BED6 of the regions higher in B.", "gained.bed")] = None,
    lost: Annotated[Path | None, _table("BED6 of the regions lower in B.", "lost.bed")] = None,
    genes: Annotated[Path | None, _table("Table of each gene's changes.", "genes.tsv")] = None,
    patterns: Annotated[
        Path | None, _table("Table of the patterns over three or more groups.", "patterns.tsv")
    ] = None,
    libraries: Annotated[
        Path | None, _table("Table of each library's scale and verdict.", "libraries.tsv")
    ] = None,
    super_changes: Annotated[
        Path | None, _table("Table of the super-enhancers' changes.", "super_enhancers.tsv")
    ] = None,
    regions: Annotated[
        Path | None, Input("The consensus.tsv that was counted, for its genes.", Kind.CONSENSUS)
    ] = None,
    enhancers: Annotated[
        Paths, Input("A sample's enhancers.tsv, to take a region's gene from the higher group.")
    ] = None,
    enhancers_of: Annotated[Texts, Option("The sample of each --enhancers, in order.")] = None,
    super_enhancers: Annotated[Paths, Input("BED of a sample's super-enhancers.")] = None,
    sheet: Annotated[
        list[Row] | None, Rows("Samplesheet of Meth bigWigs, for each group's level at a region.")
    ] = None,
    settings: CompareSettings = CompareSettings(),
) -> ChangeFindings:
    """Test which regions change between groups of libraries, or along a time course.

    Without replicates there are fold changes but no p-values.
    """
    if genes and not (regions or enhancers):
        raise UsageError("--genes needs --enhancers, or the consensus.tsv as --regions.")
    if len(enhancers or ()) != len(enhancers_of or ()):
        raise UsageError("Give each --enhancers an --enhancers-of.")
    if bool(super_changes) != bool(super_enhancers):
        raise UsageError("--super-changes and --super-enhancers go together.")
    if methylation and (libraries or super_changes):
        raise UsageError("--libraries and --super-changes need counts, not --methylation.")
    question = Question(contrast or "", test or "", formula or "")
    plan = Design.of(read_design(design, has_formula=bool(formula)), question)
    if (gained or lost) and not plan.has_direction:
        raise UsageError(
            f"A test of {plan.term} has no one direction, so no --gained or --lost. Its table says "
            "which group each region is higher_in."
        )
    fdr, scaled_by, judged = settings.change_fdr, None, None
    if methylation:
        data = read_region_methylation(counts, plan.libraries)
        changes = find_methylation_changes(data.values, plan, fdr)
    else:
        data = read_region_counts(counts, plan.libraries)
        widths = (data.places["end"] - data.places["start"]).to_numpy(float)
        judged = judge_libraries(data.values, widths, plan)
        plan, data = _sound_libraries(judged, plan, data, settings)
        scaled_by = find_scale(data.values, plan, settings, data.copy_ratios)
        changes = find_changes(data.values, plan, scaled_by, fdr)
    table = data.places.join(changes.table).assign(**_methylation(data.places, sheet or [], plan))
    by_sample = dict(zip(enhancers_of or (), enhancers or (), strict=True))
    table = table.join(_genes(table, regions, by_sample, plan)).assign(id=region_ids(table))

    (tables.METHYLATION_CHANGES if methylation else tables.CHANGES).write(table, output)
    changed = table[table["fdr"] <= fdr]
    sizes = changed["difference" if methylation else "log2_fold_change"]
    for own, path in (changed[sizes > 0], gained), (changed[sizes < 0], lost):
        if path:
            score = (-10 * np.log10(own["fdr"].clip(lower=1e-100))).round().astype(int)
            write_bed6(own.assign(score=score), path)
    if genes:
        tables.CHANGED_GENES.write(changes_by_gene(table, fdr, plan.has_direction), genes)
    shapes = pattern_table(changes.profiles, table.get("pattern"))
    found = _findings(table, sizes, plan, scaled_by, judged, shapes)
    if patterns:
        tables.PATTERNS.write(shapes, patterns)
    if libraries and judged is not None:
        factors = judged["library"].map(found.size_factors)
        tables.LIBRARIES.write(judged.assign(size_factor=factors), libraries)
    if super_changes and scaled_by:
        lists = [read_regions(path) for path in super_enhancers or ()]
        tested = super_enhancer_changes(lists, data.places, data.values, plan, scaled_by, fdr)
        tables.SUPER_ENHANCER_CHANGES.write(tested, super_changes)
    _tell(found, plan, scaled_by)
    return found


def _sound_libraries(
    judged: pd.DataFrame, plan: Design, data: RegionValues, settings: CompareSettings
) -> tuple[Design, RegionValues]:
    """One that resembles another group stays: picking libraries by their likeness makes changes."""
    left_out = []
    for row in judged.itertuples():
        if row.verdict == COPY:
            log.warning(
                "%s has the very counts of another library of its group, and is left out.",
                row.library,
            )
            left_out.append(str(row.library))
        elif row.verdict == FAILED and row.fragments and not settings.libraries_as_given:
            log.warning(
                "%s shows none of the enrichment that the rest of %s has, so it is left out of the "
                "test. If its experiment did not fail, add --libraries-as-given.",
                *(row.library, row.group),
            )
            left_out.append(str(row.library))
        elif row.verdict == MISPLACED:
            log.warning(
                "%s is listed as %s but resembles %s, which hides changes. It was tested as "
                "listed: check its label.",
                *(row.library, row.group, row.resembles),
            )
    kept = ~judged["library"].isin(left_out).to_numpy()
    ratios = None if data.copy_ratios is None else data.copy_ratios[kept]
    return plan.without(left_out), RegionValues(data.places, data.values[kept], ratios)


def _findings(
    table: pd.DataFrame,
    sizes: pd.Series,
    plan: Design,
    scaled_by: Scale | None,
    judged: pd.DataFrame | None,
    patterns: pd.DataFrame,
) -> ChangeFindings:
    """`sizes` are those of the changes beyond chance."""
    b, a = plan.sides or (None, None)
    is_tested = not plan.why_untestable
    is_directed = is_tested and plan.has_direction
    factors = zip(plan.libraries, scaled_by.of_libraries.tolist(), strict=True) if scaled_by else ()
    return ChangeFindings(
        b=b,
        a=a,
        regions=len(table),
        gained=int((sizes > 0).sum()) if is_directed else None,
        lost=int((sizes < 0).sum()) if is_directed else None,
        size_factors=dict(factors),
        scaled_as_given=bool(scaled_by) and plan.size_factors is not None,
        log2_scale_shift=scaled_by.shift.log2_size if scaled_by and scaled_by.shift else None,
        test=None if plan.sides else plan.term,
        formula=plan.question.formula or None,
        changed=len(sizes) if is_tested else None,
        depends_on_scale=int(table["depends_on_scale"].sum()) if scaled_by else None,
        is_methylation=scaled_by is None,
        libraries=None if judged is None else _records(judged),
        patterns=_records(patterns) or None,
    )


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return json.loads(table.to_json(orient="records", double_precision=4))


def _tell(found: ChangeFindings, plan: Design, scaled_by: Scale | None) -> None:
    for doubt in plan.doubts_of(plan.unused):
        log.warning("%s", doubt)
    for name in plan.repeated_donors:
        log.warning(
            "Several libraries of one %s and group count as replicates, so the changes may be "
            "those donors' own. To count them once, give them one sample in a samplesheet, or "
            "one library_of in a design.",
            name,
        )
    if plan.has_lone_donors:
        log.warning("Each group is one donor, so the changes may be those donors' own.")
    for name in plan.numeric:
        log.info("%s is taken as a number. For groups, write C(%s) in --formula.", name, name)
    if (replicates := plan.replicates.max() + 1) < len(plan.libraries):
        log.info(
            "The libraries of each donor were added up, which leaves %s replicates", replicates
        )
    if scaled_by and scaled_by.shift and scaled_by.shift.is_clear:
        where = f"in {found.b} as in {found.a}" if found.b else "in one group as in another"
        log.warning(
            "Against the background, the typical site has %.2g times as much signal %s. Either the "
            "mark changes everywhere or one group's experiments worked better, so only changes "
            "that hold either way are called, and %s more are marked depends_on_scale. If you "
            "have a spike-in, give each library's size_factor.",
            *(2**scaled_by.shift.log2_size, where, f"{found.depends_on_scale:,}"),
        )
    if scaled_by and not (scaled_by.shift or found.scaled_as_given) and _is_lopsided(found):
        log.warning(
            "Many regions change, nearly all in one direction. The counts would be the same if "
            "all the others had changed in the opposite one. To tell, give each library's "
            "background (its fragments outside the regions) or size_factor in the design."
        )
    if plan.why_untestable:
        log.warning("%s: %s", plan.title, plan.why_untestable)
    elif plan.has_direction:
        log.info(
            "%s: %s regions gained, %s lost", plan.title, f"{found.gained:,}", f"{found.lost:,}"
        )
    else:
        log.info("%s: %s regions change", plan.title, f"{found.changed:,}")


def _is_lopsided(found: ChangeFindings) -> bool:
    fewer, more = sorted([found.gained or 0, found.lost or 0])
    return more > max(_MANY * found.regions, _LOPSIDED * fewer)


def _genes(
    changes: pd.DataFrame, consensus: Path | None, enhancers: Mapping[str, Path], plan: Design
) -> pd.DataFrame:
    if enhancers:
        samples = plan.sheet.get(LIBRARY_OF, plan.sheet["sample"])
        groups = [g if not plan.sides or g in plan.sides else REST for g in plan.groups]
        of_groups: dict[str, list[pd.DataFrame]] = {}
        for sample, group in dict.fromkeys(zip(samples, groups, strict=True)):
            if sample in enhancers:
                of_groups.setdefault(group, []).append(_linked(enhancers[sample]))
        if not of_groups:
            raise InputError("--enhancers-of names no sample that is compared.")
        return genes_where_higher(changes, of_groups)
    if consensus is None:
        return changes[[]]
    linked = _linked(consensus).drop_duplicates(PLACE)
    found = changes[PLACE].astype({"chrom": str}).merge(linked, "left", on=PLACE, indicator=True)
    if (found["_merge"] != "both").any():
        raise InputError("it does not list the regions that were counted.", consensus)
    return found[GENE_COLUMNS].set_axis(changes.index)


def _linked(path: Path) -> pd.DataFrame:
    table = read_enhancers(path).astype({"chrom": str})
    if not set(BEST_GENE) <= set(table):
        raise InputError("it has no best_gene and link_score. Give a table of a run's.", path)
    return table[PLACE].join(gene_columns(table))


def _methylation(places: pd.DataFrame, sheet: list[Row], plan: Design) -> dict[str, pd.Series]:
    """The mean over each group's samples, for the groups that have any."""
    groups = groups_of(sheet)
    levels: dict[str, list[pd.Series]] = {
        group: [] for group in plan.sides or plan.groups.categories
    }
    for sample in (sample for sample in samples_of(sheet) if groups[sample] in levels):
        rows = [row for row in sheet if row.sample == sample and row.mark in (METH, ALL_MARKS)]
        levels[groups[sample]] += levels_of_tracks(places, rows)
    return {
        f"methylation_{group}": pd.concat(own, axis=1).mean(axis=1)
        for group, own in levels.items()
        if own
    }
