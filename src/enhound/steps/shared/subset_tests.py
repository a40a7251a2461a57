"""Testing many subsets of the same sites, with each file read and each site scanned once."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.annotate.nearby_genes import NearbyGenes
from enhound.evaluate.enrichment_gene_sets import GeneSetTest, whole_genome
from enhound.evaluate.enrichment_matching import FEWEST_TESTED, gc_content, subset_enrichment
from enhound.evaluate.enrichment_motifs import motif_enrichment, motifs_held
from enhound.formats.annotation import fasta
from enhound.formats.annotation.motifs import MATRICES_NEED_FASTA, read_motifs
from enhound.formats.sheets.evidence import needs_fasta
from enhound.formats.sheets.samplesheet import Row
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.genome.sequence import Motif
from enhound.steps.shared.loading import load_evidence
from enhound.steps.shared.named_genes import load_gene_sets

Subsets = dict[str, np.ndarray]  # by name, which sites are in it
Tests = dict[str, list[pd.DataFrame]]  # by subset, a table for each test that it could take


def read_matrices(evidence: list[Row], more: Path | None, genome_file: Path) -> list[Motif]:
    """A matrix that several files hold comes once."""
    motifs: dict[tuple[str, bytes], Motif] = {}
    for path in filter(None, dict.fromkeys([*(r.file for r in evidence if needs_fasta(r)), more])):
        fasta.require_fasta(genome_file, MATRICES_NEED_FASTA, path)
        motifs |= {(each.name, each.probabilities.tobytes()): each for each in read_motifs(path)}
    return list(motifs.values())


def bound_sites(sites: pd.DataFrame, evidence: list[Row], genome: Genome) -> list[pd.Series]:
    """For each file of a factor's sites, which of ours it overlaps."""
    files = load_evidence(evidence, genome, ("motifs", "tf_binding"))
    return [
        pd.Series(
            intervals.overlaps(sites, file.sites),
            name=": ".join(filter(None, (file.sample, file.name or Path(file.source).name))),
        )
        for file in {file.source: file for file in files}.values()
    ]


def against_rest(
    sites: pd.DataFrame,
    subsets: Subsets,
    motifs: list[Motif],
    bound: list[pd.Series],
    genome_file: Path,
    threads: int,
) -> Tests:
    if not (subsets and (motifs or bound)):
        return {}
    sequences = partial(fasta.sequences, genome_file) if fasta.is_fasta(genome_file) else None
    gc = gc_content(sites, sequences)
    marks = {"overlap": pd.concat(bound, axis="columns")} if bound else {}
    if motifs:
        held = motifs_held(sites, motifs, fasta.sequences(genome_file), threads=threads)
        marks["motif"] = pd.DataFrame(held.T, columns=[motif.name for motif in motifs])
    return {name: subset_enrichment(sites[PLACE], own, gc, marks) for name, own in subsets.items()}


def against_genome(
    sites: pd.DataFrame,
    motifs: list[Motif],
    genome_file: Path,
    blacklist: pd.DataFrame | None,
    seed: int,
    threads: int,
) -> list[pd.DataFrame]:
    sequences = fasta.sequences(genome_file)
    test = partial(motif_enrichment, blacklist=blacklist, seed=seed, threads=threads)
    return [test(sites[PLACE], motifs, sequences)]


def pathways(
    sites: pd.DataFrame,
    subsets: Subsets,
    files: list[Path],
    tss: pd.DataFrame,
    whole: Genome | None,
) -> Tests:
    """Against all the sites, or else against the `whole` genome."""
    genes = NearbyGenes(tss)
    background = whole_genome(whole, genes) if whole else sites
    test = GeneSetTest(load_gene_sets(files, genes), genes, background)
    return {
        name: [test.table(sites[own])]
        for name, own in subsets.items()
        if own.sum() >= FEWEST_TESTED
    }
