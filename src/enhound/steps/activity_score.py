import logging
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound.annotate import targets
from enhound.annotate.activity import CHROMATIN_MARKS, SCORED, activity_columns
from enhound.annotate.motifs import best_motifs, count_weak_motifs
from enhound.annotate.settings import Activity
from enhound.base.errors import UsageError
from enhound.base.kinds import Kind
from enhound.base.options import Input, NameOrFile, Output, Threads
from enhound.formats.annotation import fasta
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.motifs import MATRICES_NEED_FASTA, read_motifs
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.results import tables
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.sheets.evidence import needs_fasta
from enhound.formats.sheets.samplesheet import Row, chosen_sample
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import require_shared_chromosomes, site_ids
from enhound.genome.sequence import region_sequences
from enhound.report.methods import listed
from enhound.sample.sample import EvidenceFile
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.loading import load_evidence, load_sample

log = logging.getLogger(__name__)


class ActivityFindings(Findings):
    """How many regions each category supports, and how many have each score."""

    evidence_support: dict[str, int]
    activity_scores: list[int]
    motifs: int = 0
    motifs_too_short: int = 0


def _sentence(found: list[ActivityFindings]) -> str:
    used = {category for each in found for category in each.evidence_support}
    kinds = listed(category.phrase for name, category in SCORED.items() if name in used)
    return kinds and (
        "The activity score (Jhanwar et al. 2018) gave one point for each overlapping kind of "
        f"evidence: {kinds}."
    )


@step(Section.ENHANCERS, "medium", sentence=_sentence)
def activity_score(
    *,
    regions: Annotated[Path, Input("Enhancers: any BED, or the table from `combine`.")],
    output: Annotated[
        Path,
        Output(
            "The regions' table with evidence, score and target genes.",
            "enhancers.tsv",
            Kind.ENHANCERS,
        ),
    ],
    evidence: options.Evidence | None = None,
    peaks: options.PeakSheet | None = None,
    sample: options.Sample = None,
    genome: Annotated[
        Path | None,
        NameOrFile("A name such as hg38, sizes or FASTA; a FASTA for motif matrices.", Kind.SIZES),
    ] = None,
    annotation: options.AnnotationFile | None = None,
    settings: Activity = Activity(),
    threads: Threads = 1,
) -> ActivityFindings:
    """Score regions by independent evidence of activity, and name their target genes.

    Each category that overlaps a region earns it one point: chromatin, motifs, validated,
    tf_binding and loops. A sixth, eqtls, only names target genes. Where the evidence lists no
    chromatin, the sample's DNase, ATAC, H3K4me1 and H3K4me3 peaks in the samplesheet stand in.
    """
    sample = chosen_sample(sample, [*(evidence or []), *(peaks or [])])
    rows = [row for row in evidence or [] if row.sample in ("", sample)]
    if evidence and not rows:
        log.warning('The evidence sheet has no row for the sample "%s".', sample)
    matrices = [row.file for row in rows if needs_fasta(row)]
    fasta_file = fasta.require_fasta(genome, MATRICES_NEED_FASTA, matrices[0]) if matrices else None
    chromosomes = read_genome(genome) if genome else None
    table = read_enhancers(regions, chromosomes)
    tss = read_annotation(annotation, chromosomes).tss if annotation else None
    if chromosomes is None:
        require_shared_chromosomes({"--regions": table, str(annotation): tss})

    files = load_evidence(rows, chromosomes)
    if not any(file.category == "chromatin" for file in files):
        files += _own_chromatin(peaks or [], sample, chromosomes)
    given = {"motifs"} if matrices else set()
    given |= {file.category for file in files}
    supported = {name: np.zeros(len(table), bool) for name in SCORED if name in given}
    loop_links, eqtl_links = [], []
    for file in files:
        _check_sites(file, table, chromosomes)
        if file.category == "eqtls":
            distal = targets.distal_eqtls(file.sites, tss, settings.eqtl_tss_distance)
            eqtl_links.append(targets.eqtl_links(table, distal, tss))
        else:
            supported[file.category] |= intervals.overlaps(table, file.sites)
        if file.category == "loops" and tss is not None:
            loop_links.append(targets.loop_links(table, file.sites, tss))
    motif = pd.Series(None, table.index, object)
    motifs, too_short = [each for path in matrices for each in read_motifs(path)], 0
    if fasta_file and len(table):
        width = int((table["end"] - table["start"]).median())
        too_short = count_weak_motifs(motifs, width, settings.motif_chance)
        best = best_motifs(motifs, region_sequences(table, fasta.sequences(fasta_file)), threads)
        motif = best["motif"].where(best["chance"] <= settings.motif_chance)
        supported["motifs"] |= motif.notna().to_numpy()

    activity = activity_columns(supported, len(table))
    log.info("Evidence for %s regions: %s", f"{len(table):,}", ", ".join(supported) or "none given")
    if "nearest_gene" not in table or (annotation and (table["nearest_gene"] == "NA").all()):
        table = targets.with_nearest_tss(table, tss)
    if "id" in table:
        table["id"] = site_ids(table)
    best = table.reindex(columns=targets.GENE_COLUMNS)
    annotated = table.drop(columns=targets.GENE_COLUMNS, errors="ignore").assign(
        **activity,
        best_motif=motif,
        loop_genes=targets.gene_lists(loop_links, len(table)),
        eqtl_genes=targets.gene_lists(eqtl_links, len(table)),
        **best,
    )
    tables.ENHANCERS.write(annotated, output)
    scores = np.bincount(activity["activity_score"], minlength=len(supported) + 1)
    return ActivityFindings(
        evidence_support={name: int(flags.sum()) for name, flags in supported.items()},
        activity_scores=scores.tolist(),
        motifs=len(motifs),
        motifs_too_short=too_short,
    )


def _own_chromatin(sheet: list[Row], sample: str, genome: Genome | None) -> list[EvidenceFile]:
    loaded = load_sample([row for row in sheet if row.sample == sample], sample, genome)
    files = loaded.sound_files(CHROMATIN_MARKS)
    return [EvidenceFile(sample, "chromatin", file.source, file.peaks) for file in files]


def _check_sites(file: EvidenceFile, regions: pd.DataFrame, genome: Genome | None) -> None:
    if file.sites.empty:
        log.warning("%s is listed as %s evidence, but holds none.", file.source, file.category)
    if genome is None:
        if file.category == "eqtls" and file.sites["assembly"].notna().any():
            raise UsageError(f"Give --genome, to check that {file.source} is of its assembly.")
        require_shared_chromosomes({"--regions": regions, file.source: file.sites})
