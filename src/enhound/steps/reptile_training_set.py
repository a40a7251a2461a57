"""The reptile-training-set step."""

from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound import notes
from enhound.base.options import Input, Output, Seed
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions, write_bed
from enhound.formats.text.tables import write_table
from enhound.reptile.settings import TrainingSetSettings
from enhound.reptile.training_set import label_regions


def reptile_training_set(
    *,
    peaks: Annotated[list[Path], Input("EP300 peaks, best as narrowPeak.")],
    annotation: Annotated[Path, Input("Genes as GTF or GFF3, or a table of TSSs.")],
    genome: Annotated[Path, Input("Chromosome sizes, .fai, FASTA, BAM or bigWig.")],
    output: Annotated[Path, Output("BED of regions with their ids, for reptile-features.")],
    labels: Annotated[Path, Output("Table of each id's label, for reptile-train.")],
    exclude: Annotated[
        list[Path] | None, Input("BED of places to keep out of, such as a blacklist or test set.")
    ] = None,
    settings: TrainingSetSettings = TrainingSetSettings(),
    seed: Seed = 0,
) -> None:
    """Label regions to train on: the strongest distal EP300 peaks are enhancers, and promoters
    and random regions are not.
    """
    chromosomes = read_genome(genome)
    sites = pd.concat([read_regions(path, chromosomes) for path in peaks])
    excluded = pd.concat([sites[:0], *(read_regions(path) for path in exclude or [])])
    tss = read_annotation(annotation, chromosomes).tss
    regions = label_regions(sites, tss, excluded, chromosomes, settings, seed)
    write_bed(regions[["chrom", "start", "end", "id"]], output)
    write_table(regions[["id", "label"]], labels)
    notes.record(regions=len(regions), enhancers=int(regions["label"].sum()))
