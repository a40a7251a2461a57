import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.base.marks import ACTIVITY_MARK
from enhound.base.options import Input, Output, Rows, Threads
from enhound.compare import super_enhancers as rose
from enhound.compare.super_enhancers import SuperEnhancerSettings
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import write_bed6
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.results.tables import LINKS, STITCHED
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.libraries import files_of
from enhound.formats.sheets.samplesheet import Row, rows_of
from enhound.genome import intervals
from enhound.genome.contigs import named
from enhound.genome.places import PLACE, region_ids, require_shared_chromosomes
from enhound.report.methods import listed
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.loading import load_sample
from enhound.steps.shared.read_counting import ReadsGenome, count_in_regions, genome_of
from enhound.tracks import settings as reading

log = logging.getLogger(__name__)
MARK = ACTIVITY_MARK
LONGEST_NAME = 255  # that BED allows
SIGNALS = {
    "reads": "fragments above any control, divided by any gain in copy number that it shows",
    "peaks": "the area of its peaks inside each region",
    "track": "the area of its track's peaks inside each region",
}


class SuperEnhancerFindings(Findings):
    stitched: int
    super_enhancers: int
    signal_from: str  # a key of SIGNALS


def _sentence(settings: SuperEnhancerSettings, found: list[SuperEnhancerFindings]) -> str:
    return (
        f"For super-enhancers, enhancers within {settings.stitch_distance:,} bp were stitched, "
        f"ranked by {MARK} ({listed(SIGNALS[each.signal_from] for each in found)}) and cut at "
        "the tangent (Whyte et al. 2013)."
    )


@step(Section.ENHANCERS, sentence=_sentence)
def super_enhancers(
    *,
    regions: Annotated[Path, Input("Enhancers: any BED, or enhancers.tsv.", Kind.ENHANCERS_BED)],
    sheet: Annotated[
        list[Row], Rows(f"Samplesheet with {MARK} reads, or else its peaks or a bigWig.")
    ],
    sample: options.Sample = None,
    output: Annotated[
        Path,
        Output("BED6, named by their genes.", "super_enhancers.bed", Kind.SUPER_ENHANCERS),
    ],
    table: Annotated[
        Path | None,
        Output("Table of all stitched regions, by rank.", "stitched.tsv", Kind.STITCHED),
    ] = None,
    control: Annotated[Sequence[Path], Input("Control reads, besides the samplesheet's.")] = (),
    genome: ReadsGenome = None,
    links: Annotated[
        Path | None, Input("links.tsv from link-genes, whose genes name them.", Kind.LINKS)
    ] = None,
    annotation: options.AnnotationFile | None = None,
    settings: SuperEnhancerSettings = SuperEnhancerSettings(),
    chip_fragment_length: reading.FragmentLength = reading.FRAGMENT_LENGTH,
    chip_min_mapq: reading.MinMapq = reading.MIN_MAPQ,
    chip_max_insert: reading.MaxInsert = reading.MAX_INSERT,
    chip_keep_duplicates: reading.KeepDuplicates = False,
    threads: Threads = 1,
) -> SuperEnhancerFindings:
    """Stitch neighbouring enhancers, and find those with outstanding H3K27ac by ROSE's rule."""
    rows = rows_of(sample, sheet)
    reads = [row for row in rows if row.mark == MARK and kind_of(row) == "reads"]
    files = files_of(reads)
    controls = list(dict.fromkeys([*control, *(row.control for row in reads if row.control)]))
    chromosomes = read_genome(genome) if genome else None
    loaded = load_sample(rows, sample, chromosomes, from_tracks=() if reads else [MARK])
    if MARK in loaded.failed and not reads:
        raise InputError(f"{MARK} of {loaded.name} {loaded.failed[MARK]}, so it cannot rank them.")
    peak_files = loaded.sound_files([MARK], from_tracks=True)
    if reads:
        source, chromosomes = "reads", genome_of(files, genome, controls)
    elif peak_files:
        source = "track" if peak_files[0].origin == "track" else "peaks"
    else:
        raise InputError(f"the sample has no {MARK} reads, peaks or track to rank by.")
    enhancers = read_enhancers(regions, chromosomes)[PLACE]
    stitched = rose.stitch(enhancers, settings)

    def counted(paths: list[Path], places: pd.DataFrame) -> tuple[np.ndarray, int]:
        """The fragments in each place, and in all, for which overlapping places are merged."""
        assert chromosomes
        rules = reading.ReadFilter(chip_min_mapq, chip_max_insert, chip_keep_duplicates)
        both = pd.concat([places[PLACE], intervals.merge(places)], ignore_index=True)
        inside, background = count_in_regions(
            paths, both, chromosomes, genome, rules, chip_fragment_length, threads
        )
        return inside[: len(places)], max(int(inside[len(places) :].sum()) + background, 1)

    gains = np.ones(len(stitched))
    if source == "reads" and controls:
        assert chromosomes
        flanked = rose.with_flanks(stitched, chromosomes)
        around, size = counted(controls, flanked)
        gains = rose.copy_gains(flanked, around)
        signal = rose.signal_from_counts(*counted(files, stitched), around[: len(stitched)], size)
    elif source == "reads":
        signal = rose.signal_from_counts(*counted(files, stitched))
    else:
        peaks = pd.concat([file.peaks for file in peak_files], ignore_index=True)
        require_shared_chromosomes({str(regions): stitched, peak_files[0].source: peaks})
        signal = rose.signal_from_peaks(stitched, peaks)
    # Regions that were not measured would flatten the curve, and lower its cutoff.
    measured = stitched["chrom"].isin(stitched.loc[signal > 0, "chrom"].unique()).to_numpy()
    if len(measured) and measured.mean() < 0.9:
        absent = named(stitched.loc[~measured, "chrom"].unique())
        log.warning("The enhancers on %s have no %s, and are not ranked.", absent, MARK)
    ranked = rose.rank_stitched(
        stitched.assign(copy_gain=gains.round(2))[measured], (signal / gains)[measured]
    )
    found = ranked[ranked["is_super"]]
    genes = pd.Series("", found.index)
    tss = read_annotation(annotation, chromosomes).promoter_tss if annotation else None
    if links:
        linked = LINKS.read(links, [*PLACE, "gene", "score"])
        of_enhancers = linked[intervals.overlaps(linked, enhancers)]
        coding = () if tss is None else tss.loc[tss["coding"], "gene"].unique()
        genes = pd.Series(rose.linked_genes(found, of_enhancers, coding), found.index, dtype=str)
    if tss is not None:
        nearby = pd.Series(rose.nearby_genes(found, tss, settings), found.index, dtype=str)
        genes = genes.mask(genes == "", nearby)
    log.info("%s super-enhancers among %s stitched regions", f"{len(found):,}", f"{len(ranked):,}")
    names = genes.map(_bed_name).mask(genes == "", region_ids(found))
    score = (1000 * found["signal"] / found["signal"].max()).round().astype(int)
    write_bed6(found.assign(id=names, score=score), output)
    ranked["genes"] = genes.reindex(ranked.index, fill_value="")
    if table:
        STITCHED.write(ranked.sort_values("rank"), table)
    return SuperEnhancerFindings(
        stitched=len(ranked), super_enhancers=len(found), signal_from=source
    )


def _bed_name(genes: str) -> str:
    """As many whole names as fit."""
    return f"{genes},"[: LONGEST_NAME + 1].rsplit(",", 1)[0][:LONGEST_NAME]
