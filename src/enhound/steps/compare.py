import logging
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound.annotate.targets import BEST_GENE
from enhound.base.errors import InputError, UsageError
from enhound.base.kinds import Kind
from enhound.base.marks import METH
from enhound.base.options import Input, Option, Output, Rows
from enhound.compare.changes import find_changes
from enhound.compare.design import CompareSettings, Design, split_contrast
from enhound.compare.genes import changes_by_gene
from enhound.compare.scale import scale_shift
from enhound.formats.bed import write_bed6
from enhound.formats.results import tables
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.results.region_counts import read_design, read_region_counts
from enhound.formats.sheets.libraries import groups_of
from enhound.formats.sheets.samplesheet import ALL_MARKS, Row, samples_of
from enhound.formats.text.tables import as_written
from enhound.genome.places import PLACE, region_ids
from enhound.report.methods import listed
from enhound.steps.shared import Findings, Section, step
from enhound.steps.shared.loading import Loader
from enhound.tracks.track import TrackFile

log = logging.getLogger(__name__)
FOLDER = "changes"


class ChangeFindings(Findings):
    """B over A. `gained` and `lost` are None without a test."""

    b: str
    a: str
    regions: int
    gained: int | None
    lost: int | None
    size_factors: dict[str, float]
    scaled_as_given: bool
    log2_scale_shift: float | None  # of the regions against the background


def _sentence(settings: CompareSettings, found: list[ChangeFindings]) -> str:
    scales = listed(
        "by the given size factors" if each.scaled_as_given else "by their median ratio"
        for each in found
    )
    tested, untested = (
        listed(f"{each.b} against {each.a}" for each in found if (each.gained is None) == lacks)
        for lacks in (False, True)
    )
    sentences = [
        f"Each library's fragments were counted in the consensus and scaled {scales}.",
        tested
        and f"Changes ({tested}) were tested with a negative binomial model with shrunken "
        f"dispersions, at a false discovery rate of {settings.change_fdr:g}.",
        untested and f"Without replicates ({untested}), fold changes were not tested.",
    ]
    return " ".join(filter(None, sentences))


@step(Section.COHORT, sentence=_sentence)
def compare(
    *,
    counts: Annotated[Path, Input("Table of chrom, start, end and each library's raw counts.")],
    design: Annotated[
        Path, Input("Table of sample (a column of the counts), condition, batch and size_factor.")
    ],
    contrast: Annotated[str, Option("The conditions to compare, as B:A for B over A.")],
    output: Annotated[
        Path, Output("Table of fold changes, p-values and FDRs.", "tsv", folder=FOLDER)
    ],
    gained: Annotated[
        Path | None, Output("BED6 of the regions higher in B.", "gained.bed", folder=FOLDER)
    ] = None,
    lost: Annotated[
        Path | None, Output("BED6 of the regions lower in B.", "lost.bed", folder=FOLDER)
    ] = None,
    genes: Annotated[
        Path | None, Output("Table of each gene's changes.", "genes.tsv", folder=FOLDER)
    ] = None,
    regions: Annotated[
        Path | None, Input("The consensus.tsv that was counted, for its genes.", Kind.CONSENSUS)
    ] = None,
    sheet: Annotated[
        list[Row] | None, Rows("Samplesheet of Meth bigWigs, for each group's level at a region.")
    ] = None,
    settings: CompareSettings = CompareSettings(),
) -> ChangeFindings:
    """Test which regions change between two groups of libraries.

    The design's batch and size_factor are optional. Without replicates there are fold changes
    but no p-values.
    """
    if genes and not regions:
        raise UsageError("--genes needs --regions, the consensus.tsv that names them.")
    libraries = read_design(design)
    b, a = split_contrast(contrast, set(libraries["condition"]))
    counted = read_region_counts(counts, Design.of(libraries, b, a).libraries)
    groups = Design.of(_without_copies(libraries, counted), b, a)
    changes = find_changes(counted, groups)
    places = counted[PLACE]
    table = places.join(changes.table).assign(**_methylation(places, sheet or [], b, a))
    table = table.join(_genes(places, regions)).assign(id=region_ids(places))

    background = libraries.set_index("sample").loc[groups.libraries, "background"].fillna(0)
    shift = scale_shift(changes.size_factors, background.to_numpy(), groups.in_b, (b, a))
    if shift.warning and groups.size_factors is None:
        log.warning("%s", shift.warning)
    sure = table[table["fdr"] <= settings.change_fdr]
    up, down = (sure[sign * sure["log2_fold_change"] > 0] for sign in (1, -1))
    if groups.why_untestable:
        log.warning("%s against %s: %s", b, a, groups.why_untestable)
    else:
        log.info(
            "%s against %s: %s regions gained, %s lost", b, a, f"{len(up):,}", f"{len(down):,}"
        )

    tables.CHANGES.write(table, output)
    for changed, path in (up, gained), (down, lost):
        if path:
            score = (-10 * np.log10(changed["fdr"].clip(lower=1e-100))).round().astype(int)
            write_bed6(changed.assign(score=score), path)
    if genes:
        tables.CHANGED_GENES.write(changes_by_gene(table, settings.change_fdr), genes)
    return ChangeFindings(
        b=b,
        a=a,
        regions=len(table),
        gained=None if groups.why_untestable else len(up),
        lost=None if groups.why_untestable else len(down),
        size_factors=dict(zip(groups.libraries, changes.size_factors.tolist(), strict=True)),
        scaled_as_given=groups.size_factors is not None,
        log2_scale_shift=None if np.isnan(shift.log2_shift) else shift.log2_shift,
    )


def _without_copies(libraries: pd.DataFrame, counted: pd.DataFrame) -> pd.DataFrame:
    """A copy would pass for a perfect replicate, and make every difference look sure."""
    compared = libraries[libraries["sample"].isin(counted.columns)]
    contents = [counted[name].to_numpy(float).tobytes() for name in compared["sample"]]
    is_copy = compared.assign(content=contents).duplicated(["condition", "content"])
    for name in compared.loc[is_copy, "sample"] if len(counted) else ():
        log.warning(
            "%s has the very counts of another library of its group, and is left out.", name
        )
    return compared[~is_copy] if len(counted) else compared


def _genes(places: pd.DataFrame, consensus: Path | None) -> pd.DataFrame:
    if consensus is None:
        return places[[]]
    linked = read_enhancers(consensus).astype({"chrom": str})
    if not set(BEST_GENE) <= set(linked):
        raise InputError(
            "it has no best_gene and link_score. Give a run's consensus.tsv.", consensus
        )
    found = places.astype({"chrom": str}).merge(linked.drop_duplicates(PLACE), "left", on=PLACE)
    if found["best_gene"].isna().any():
        raise InputError("it does not list the regions that were counted.", consensus)
    gene, score = (found[name].mask(found[name].isin(["NA", ""])) for name in BEST_GENE)
    named = {"best_gene": as_written(gene.astype("string")), "link_score": score.astype(float)}
    return pd.DataFrame(named).set_axis(places.index)


def _methylation(places: pd.DataFrame, sheet: list[Row], b: str, a: str) -> dict[str, pd.Series]:
    """The mean over each group's samples, for the groups that have any."""
    groups = groups_of(sheet)
    levels: dict[str, list[pd.Series]] = {b: [], a: []}
    for sample in samples_of(sheet):
        rows = [row for row in sheet if row.sample == sample and row.mark in (METH, ALL_MARKS)]
        if groups[sample] in levels and (track := Loader(None).tracks(sample, rows).get(METH)):
            levels[groups[sample]] += [_levels(places, file) for file in track.files]
    columns = {"methylation_b": levels[b], "methylation_a": levels[a]}
    return {name: pd.concat(own, axis=1).mean(axis=1) for name, own in columns.items() if own}


def _levels(places: pd.DataFrame, file: TrackFile) -> pd.Series:
    levels = pd.Series(np.nan, places.index)
    for chrom, own in places.groupby("chrom", observed=True):
        levels[own.index] = file.signal.steps(str(chrom)).means(own["start"], own["end"])
    return levels / file.divisor
