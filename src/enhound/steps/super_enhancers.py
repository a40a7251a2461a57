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
from enhound.formats.results.tables import STITCHED
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.libraries import files_of
from enhound.formats.sheets.samplesheet import Row, rows_of
from enhound.genome.contigs import named
from enhound.genome.places import PLACE, region_ids, require_shared_chromosomes
from enhound.report.methods import listed
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.loading import load_sample
from enhound.steps.shared.read_counting import ReadsGenome, count_in_regions, genome_of
from enhound.tracks import settings as reading

log = logging.getLogger(__name__)
MARK = ACTIVITY_MARK
SIGNALS = {
    "reads": "fragments above any control",
    "peaks": "the width and strength of its peaks",
    "track": "the width and height of the peaks of its track",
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
    annotation: options.AnnotationFile | None = None,
    settings: SuperEnhancerSettings = SuperEnhancerSettings(),
    chip_fragment_length: reading.FragmentLength = reading.FRAGMENT_LENGTH,
    chip_min_mapq: reading.MinMapq = reading.MIN_MAPQ,
    chip_max_insert: reading.MaxInsert = reading.MAX_INSERT,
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
    stitched = rose.stitch(read_enhancers(regions, chromosomes)[PLACE], settings)

    def counted(paths: list[Path]) -> tuple[np.ndarray, int]:
        assert chromosomes
        rules = reading.ReadFilter(chip_min_mapq, chip_max_insert)
        inside, background = count_in_regions(
            paths, stitched, chromosomes, genome, rules, chip_fragment_length, threads
        )
        return inside, max(int(inside.sum()) + background, 1)

    if source == "reads":
        signal = rose.signal_from_counts(*counted(files), *(counted(controls) if controls else ()))
    else:
        peaks = pd.concat([file.peaks for file in peak_files], ignore_index=True)
        require_shared_chromosomes({str(regions): stitched, peak_files[0].source: peaks})
        signal = rose.signal_from_peaks(stitched, peaks)
    # Regions that were not measured would flatten the curve, and lower its cutoff.
    measured = stitched["chrom"].isin(stitched.loc[signal > 0, "chrom"].unique()).to_numpy()
    if len(measured) and measured.mean() < 0.9:
        absent = named(stitched.loc[~measured, "chrom"].unique())
        log.warning("The enhancers on %s have no %s, and are not ranked.", absent, MARK)
    ranked = rose.rank_stitched(stitched[measured], signal[measured]).assign(genes="")
    found = ranked[ranked["is_super"]]
    if annotation:
        tss = read_annotation(annotation, chromosomes).promoter_tss
        ranked.loc[found.index, "genes"] = rose.nearby_genes(found, tss, settings)
    log.info("%s super-enhancers among %s stitched regions", f"{len(found):,}", f"{len(ranked):,}")
    genes = ranked.loc[found.index, "genes"]
    score = (1000 * found["signal"] / found["signal"].max()).round().astype(int)
    write_bed6(found.assign(id=genes.mask(genes == "", region_ids(found)), score=score), output)
    if table:
        STITCHED.write(ranked.sort_values("rank"), table)
    return SuperEnhancerFindings(
        stitched=len(ranked), super_enhancers=len(found), signal_from=source
    )
