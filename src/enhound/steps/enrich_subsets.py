import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.base.errors import UsageError
from enhound.base.kinds import Kind
from enhound.base.options import Input, Option, Output, Texts, Threads
from enhound.formats.annotation import fasta
from enhound.formats.annotation.motifs import MATRICES_NEED_FASTA, read_motifs
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.results.tables import ENRICHMENT
from enhound.formats.sheets.evidence import needs_fasta
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.text.tables import as_written
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.loading import load_evidence

log = logging.getLogger(__name__)
CATEGORIES = ("motifs", "tf_binding")


class SubsetFindings(Findings):
    tested: list[str]
    too_small: list[str]  # or without a match among the rest


def _sentence(found: list[SubsetFindings]) -> str:
    if not any(each.tested for each in found):
        return ""
    return (
        "Specific and changed sites were tested for motifs or bound factors against the other "
        "consensus sites of like width and, given sequence, GC content, by Fisher's test, "
        "corrected for the likeness of neighbouring sites."
    )


@step(Section.COHORT, "medium", sentence=_sentence)
def enrich_subsets(
    *,
    consensus: Annotated[Path, Input("A cohort's consensus.tsv.", Kind.CONSENSUS)],
    evidence: options.Evidence,
    genome: options.GenomeFile,
    output: Annotated[
        Path,
        Output("Table with a row for each subset and factor.", "enrichment.tsv", Kind.ENRICHMENT),
    ],
    subset: Annotated[Sequence[Path], Input("BED of further sites, such as the gained ones.")] = (),
    subset_name: Annotated[Texts, Option("A name for each --subset, in order.")] = None,
    threads: Threads = 1,
) -> SubsetFindings:
    """Test each group's specific sites, and any others, against the rest of the consensus.

    It tests the evidence sheet's motifs and tf_binding, whichever sample they are for.
    """
    # scipy.stats takes half a second to load, and planning a run loads every step.
    from enhound.evaluate.enrichment_matching import gc_content, subset_enrichment

    if len(subset) != len(names := subset_name or []):
        raise UsageError("Give each --subset a --subset-name.")
    chromosomes = read_genome(genome)
    table = read_enhancers(consensus, chromosomes)
    sites, owners = table[PLACE], as_written(table.get("specific_to", pd.Series(dtype=str)))
    subsets = {
        f"specific to {name}": (owners == name).to_numpy() for name in owners.unique() if name
    }
    for name, path in zip(names, subset, strict=True):
        subsets[name] = intervals.overlaps(sites, read_regions(path, chromosomes))
    subsets = {name: chosen for name, chosen in subsets.items() if chosen.any()}
    found = {}
    if subsets:
        gc = gc_content(sites, partial(fasta.sequences, genome) if fasta.is_fasta(genome) else None)
        marks = _marks(sites, evidence, genome, chromosomes, threads)
        found = {name: subset_enrichment(sites, own, gc, marks) for name, own in subsets.items()}
    tables = [each.assign(subset=name) for name in found for each in found[name]]
    tested = pd.concat(tables or [pd.DataFrame()])
    ENRICHMENT.write(tested.reindex(columns=ENRICHMENT.names), output)
    too_small = [name for name in found if not found[name]]
    if too_small:
        log.info("Too few sites have a match among the rest: %s", ", ".join(too_small))
    return SubsetFindings(tested=[name for name in found if found[name]], too_small=too_small)


def _marks(
    sites: pd.DataFrame, evidence: list[Row], fasta_file: Path, genome: Genome, threads: int
) -> dict[str, pd.DataFrame]:
    """By test, which sites hold each motif or overlap each file."""
    from enhound.evaluate.enrichment_motifs import motifs_held

    motifs = []
    for path in dict.fromkeys(row.file for row in evidence if needs_fasta(row)):
        fasta.require_fasta(fasta_file, MATRICES_NEED_FASTA, path)
        motifs += read_motifs(path)
    files = {file.source: file for file in load_evidence(evidence, genome, CATEGORIES)}.values()
    bound = [
        pd.Series(
            intervals.overlaps(sites, file.sites),
            name=": ".join(filter(None, (file.sample, Path(file.source).name))),
        )
        for file in files
    ]
    marks = {"overlap": pd.concat(bound, axis="columns")} if bound else {}
    if motifs:
        held = motifs_held(sites, motifs, fasta.sequences(fasta_file), threads=threads)
        marks["motif"] = pd.DataFrame(held.T, columns=[motif.name for motif in motifs])
    return marks
