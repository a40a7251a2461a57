from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.base.kinds import Kind
from enhound.base.options import INTERNAL, Input, Output, Paths, Seed
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions, write_bed
from enhound.formats.text.tables import write_table
from enhound.reptile.settings import TrainingSetSettings
from enhound.reptile.training_set import label_regions
from enhound.steps.shared import Findings, Section, options, step


class LabelFindings(Findings):
    regions: int
    enhancers: int


@step(Section.REPTILE)
def reptile_training_set(
    *,
    peaks: Annotated[list[Path], Input("EP300 peaks, best as narrowPeak.")],
    annotation: options.AnnotationFile,
    genome: options.GenomeFile,
    output: Annotated[
        Path,
        Output(
            "BED of regions with their ids, for reptile-features.", "training.bed", folder=INTERNAL
        ),
    ],
    labels: Annotated[
        Path, Output("Table of each id's label, for reptile-train.", "labels.tsv", folder=INTERNAL)
    ],
    exclude: Annotated[
        Paths,
        Input("BED of places to keep out of, such as a blacklist or test set.", Kind.BLACKLIST),
    ] = None,
    settings: TrainingSetSettings = TrainingSetSettings(),
    seed: Seed = 0,
) -> LabelFindings:
    """Label regions to train on, from EP300 peaks and an annotation.

    The strongest distal peaks are enhancers, and promoters and random regions are not.
    """
    chromosomes = read_genome(genome)
    sites = pd.concat([read_regions(path, chromosomes) for path in peaks])
    excluded = pd.concat([sites[:0], *(read_regions(path) for path in exclude or [])])
    tss = read_annotation(annotation, chromosomes).tss
    regions = label_regions(sites, tss, excluded, chromosomes, settings, seed)
    write_bed(regions[["chrom", "start", "end", "id"]], output)
    write_table(regions[["id", "label"]], labels)
    return LabelFindings(regions=len(regions), enhancers=int(regions["label"].sum()))
