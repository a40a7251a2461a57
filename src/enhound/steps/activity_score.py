import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound.annotate import targets
from enhound.annotate.activity import CHROMATIN_MARKS, SCORED, activity_columns
from enhound.annotate.settings import Activity
from enhound.base.errors import UsageError
from enhound.base.options import Input, NameOrFile, Output, Threads
from enhound.formats.annotation import fasta
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.motifs import MATRICES_NEED_FASTA, read_motifs
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.sheets.evidence import needs_fasta, read_evidence, require_category
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row, chosen_sample
from enhound.formats.text.tables import write_table
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import region_ids, require_shared_chromosomes
from enhound.genome.sequence import region_sequences
from enhound.report.methods import listed
from enhound.steps.shared import Findings, Section, options, step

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


@step(Section.ENHANCERS, "kernels", "medium", after="link-genes", sentence=_sentence)
def activity_score(
    *,
    regions: Annotated[Path, Input("Enhancers: any BED, or the table from `combine`.", "combined")],
    output: Annotated[
        Path,
        Output(
            "The regions' table with evidence, score and target genes.",
            "enhancers.tsv",
            "enhancers",
        ),
    ],
    evidence: options.Evidence | None = None,
    peaks: options.PeakSheet | None = None,
    sample: options.Sample = None,
    genome: Annotated[
        Path | None,
        NameOrFile("A name such as hg38, sizes or FASTA; a FASTA for motif matrices.", "sizes"),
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
    rows = _evidence_rows(evidence or [], peaks or [], sample)
    matrices = [row.file for row in rows if needs_fasta(row)]
    fasta_file = fasta.require_fasta(genome, MATRICES_NEED_FASTA, matrices[0]) if matrices else None
    chromosomes = read_genome(genome) if genome else None
    table = read_enhancers(regions, chromosomes)
    tss = read_annotation(annotation, chromosomes).tss if annotation else None
    if chromosomes is None:
        require_shared_chromosomes({"--regions": table, str(annotation): tss})

    supported = {row.mark: np.zeros(len(table), bool) for row in rows if row.mark in SCORED}
    loop_links, eqtl_links = [], []
    for row in (row for row in rows if row.file not in matrices):
        sites = _read_sites(row, table, chromosomes)
        if row.mark == "eqtls":
            distal = targets.distal_eqtls(sites, tss, settings.eqtl_tss_distance)
            eqtl_links.append(targets.eqtl_links(table, distal, tss))
        else:
            supported[row.mark] |= intervals.overlaps(table, sites)
        if row.mark == "loops" and tss is not None:
            loop_links.append(targets.loop_links(table, sites, tss))
    motif = pd.Series(None, table.index, object)
    motifs, too_short = [each for path in matrices for each in read_motifs(path)], 0
    if fasta_file and len(table):
        from enhound.annotate.motifs import best_motifs, count_weak_motifs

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
        table["id"] = np.where(table["id"] == ".", region_ids(table), table["id"])
    best = table.reindex(columns=targets.BEST_GENE)
    annotated = table.drop(columns=targets.BEST_GENE, errors="ignore").assign(
        **activity,
        best_motif=motif,
        loop_genes=targets.gene_lists(loop_links, len(table)),
        eqtl_genes=targets.gene_lists(eqtl_links, len(table)),
        **best,
    )
    write_table(annotated, output)
    scores = np.bincount(activity["activity_score"], minlength=len(supported) + 1)
    return ActivityFindings(
        evidence_support={name: int(flags.sum()) for name, flags in supported.items()},
        activity_scores=scores.tolist(),
        motifs=len(motifs),
        motifs_too_short=too_short,
    )


def _evidence_rows(evidence: list[Row], peaks: list[Row], sample: str | None) -> list[Row]:
    for row in evidence:
        require_category(row)
    sample = chosen_sample(sample, [*evidence, *peaks])
    rows = [row for row in evidence if row.sample in ("", sample)]
    if evidence and not rows:
        log.warning('The evidence sheet has no row for the sample "%s".', sample)
    if any(row.mark == "chromatin" for row in rows):
        return rows
    return rows + [
        replace(row, mark="chromatin")
        for row in peaks
        if row.sample == sample and row.mark in CHROMATIN_MARKS and kind_of(row) == "peaks"
    ]


def _read_sites(row: Row, regions: pd.DataFrame, genome: Genome | None) -> pd.DataFrame:
    sites = read_evidence(row, genome)
    if sites.empty:
        log.warning("%s is listed as %s evidence, but holds none.", row.file, row.mark)
    if genome is None:
        if row.mark == "eqtls" and sites["assembly"].notna().any():
            raise UsageError(f"Give --genome, to check that {row.file} is of its assembly.")
        require_shared_chromosomes({"--regions": regions, str(row.file): sites})
    return sites
