import logging
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.base.errors import InputError
from enhound.base.options import INTERNAL, Input, Output, Seed
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions, write_bed
from enhound.formats.results.gep_tables import write_gep_table
from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.gep.calling import promoters
from enhound.gep.features import all_features, feature_table
from enhound.gep.negatives import (
    GENE_BODY,
    HETEROCHROMATIN,
    PRIMED,
    PROMOTER,
    default_heterochromatin,
    primed_sites,
    sample_negatives,
)
from enhound.gep.settings import GepShares, GepWindows
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.gep_calls import peak_counts
from enhound.steps.shared.loading import load_sample

log = logging.getLogger(__name__)


class WindowFindings(Findings):
    peaks: dict[str, int]
    windows: dict[str, int]


@step(Section.GEP)
def gep_training_set(
    *,
    sheet: options.PeakSheet,
    positives: Annotated[Path, Input("BED of enhancers known to be active in the sample.")],
    genome: options.GenomeFile,
    annotation: options.AnnotationFile,
    output: Annotated[
        Path, Output("Feature table, for gep-train.", "gep_training.tsv", folder=INTERNAL)
    ],
    sample: options.Sample = None,
    negatives: Annotated[
        Path | None, Input("BED of regions that tested inactive, in place of sampled negatives.")
    ] = None,
    genes: Annotated[
        Path | None, Input("BED of gene bodies; by default the annotation's transcripts.")
    ] = None,
    heterochromatin: Annotated[
        Path | None,
        Input("BED of heterochromatin; by default the silencing marks' peaks, or else no peak."),
    ] = None,
    bed: Annotated[
        Path | None, Output("BED of the windows, named by their kind.", "gep_training.bed")
    ] = None,
    window_settings: GepWindows = GepWindows(),
    shares: GepShares = GepShares(),
    seed: Seed = 0,
) -> WindowFindings:
    """Tabulate the features of known enhancers and of as many matched negatives.

    Run it once for each cell type, and give all the tables to gep-train to pool them.
    """
    chromosomes = read_genome(genome)
    width = window_settings.gep_window

    def windows(path: Path, kind: str) -> pd.DataFrame:
        regions = read_regions(path, chromosomes)[PLACE]
        if regions.empty:
            raise InputError("it holds no regions.", path)
        resized = intervals.resize(regions, width, chromosomes).drop_duplicates()
        return intervals.sort(resized).assign(kind=kind)

    peaks = load_sample(sheet, sample, chromosomes).peaks()
    if not peaks:
        raise InputError("the sample has no peak files. Add them to the samplesheet.")
    known = read_annotation(annotation, chromosomes)
    enhancers = windows(positives, "enhancer")
    known.require_genes(enhancers, chromosomes)
    if negatives:
        # A screen lists an element once for each gene; it is active if it regulates any.
        tested = pd.concat([enhancers, windows(negatives, "inactive")])
        others = tested.drop_duplicates(PLACE).iloc[len(enhancers) :]
        if others.empty:
            raise InputError("each of its regions is also among the positives.", negatives)
    else:
        bodies = read_regions(genes, chromosomes) if genes else known.transcripts
        if bodies.empty and shares.gep_gene_body_share:
            raise InputError(
                "it has start sites but no gene bodies. Give a GTF or GFF3, or add --genes.",
                genes or annotation,
            )
        sources = {
            PROMOTER: promoters(known.promoter_tss, window_settings),
            GENE_BODY: bodies,
            HETEROCHROMATIN: read_regions(heterochromatin, chromosomes)
            if heterochromatin
            else default_heterochromatin(peaks, bodies, chromosomes),
        }
        sources[PRIMED] = primed_sites(peaks, pd.concat([enhancers, sources[PROMOTER]]), width)
        others = sample_negatives(enhancers, sources, shares, chromosomes, width, seed)
    rows = pd.concat([enhancers.assign(label=1), others.assign(label=0)], ignore_index=True)
    counts = {str(kind): n for kind, n in rows["kind"].value_counts(sort=False).items()}
    log.info("Windows: %s", ", ".join(f"{count:,} {kind}" for kind, count in counts.items()))
    write_gep_table(rows, feature_table(rows, peaks, known.tss, all_features(peaks)), output)
    if bed:
        write_bed(rows, bed)
    return WindowFindings(peaks=peak_counts(peaks), windows=counts)
