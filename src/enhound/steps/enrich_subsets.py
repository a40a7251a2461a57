import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.base.aliases import renamed
from enhound.base.errors import UsageError
from enhound.base.options import Input, Option, Output, Texts, Threads
from enhound.formats.annotation import fasta
from enhound.formats.annotation.motifs import MATRICES_NEED_FASTA, read_motifs
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.sheets.evidence import needs_fasta, read_evidence
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.text.tables import as_written, write_spreadsheet
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.steps.shared import Findings, Section, options, step

log = logging.getLogger(__name__)
CATEGORIES = ("motifs", "tf_binding")
_COLUMNS = [
    "subset",
    "test",
    "name",
    "size",
    "observed",
    "expected",
    "fold",
    "pvalue",
    "qvalue",
    "background_size",
]


class SubsetFindings(Findings):
    tested: list[str]
    too_small: list[str]  # or without a match among the rest


def _sentence(found: list[SubsetFindings]) -> str:
    return (
        "Specific and changed sites were tested for motifs or bound factors against the other "
        "consensus sites of like width and, given sequence, GC content, by Fisher's test, "
        "corrected for the likeness of neighbouring sites."
    ) * any(each.tested for each in found)


@step(Section.COHORT, "statistics", "medium", after="compare", sentence=_sentence)
def enrich_subsets(
    *,
    consensus: Annotated[Path, Input("A cohort's consensus.tsv.", "consensus")],
    evidence: options.Evidence,
    genome: options.GenomeFile,
    output: Annotated[
        Path,
        Output("Table with a row for each subset and factor.", "enrichment.tsv", "enrichment"),
    ],
    subset: Annotated[Sequence[Path], Input("BED of further sites, such as the gained ones.")] = (),
    subset_name: Annotated[Texts, Option("A name for each --subset, in order.")] = None,
    threads: Threads = 1,
) -> SubsetFindings:
    """Test each group's specific sites, and any others, against the rest of the consensus.

    It tests the evidence sheet's motifs and tf_binding, whichever sample they are for.
    """
    # The image that plans a run has no SciPy.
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
    write_spreadsheet(pd.concat(tables or [pd.DataFrame()]).reindex(columns=_COLUMNS), output)
    too_small = [name for name in found if not found[name]]
    if too_small:
        log.info("Too few sites have a match among the rest: %s", ", ".join(too_small))
    return SubsetFindings(tested=[name for name in found if found[name]], too_small=too_small)


def _marks(
    sites: pd.DataFrame, evidence: list[Row], fasta_file: Path, genome: Genome, threads: int
) -> dict[str, pd.DataFrame]:
    """By test, which sites hold each motif or overlap each file."""
    from enhound.evaluate.enrichment_motifs import motifs_held

    rows = {row.file: row for row in evidence if row.mark in CATEGORIES}.values()
    motifs, bound = [], []
    for row in rows:
        if needs_fasta(row):
            fasta.require_fasta(fasta_file, MATRICES_NEED_FASTA, row.file)
            motifs += read_motifs(row.file)
        else:
            name = ": ".join(filter(None, (row.sample, Path(renamed(str(row.file))).name)))
            bound.append(
                pd.Series(intervals.overlaps(sites, read_evidence(row, genome)), name=name)
            )
    marks = {"overlap": pd.concat(bound, axis="columns")} if bound else {}
    if motifs:
        held = motifs_held(sites, motifs, fasta.sequences(fasta_file), threads=threads)
        marks["motif"] = pd.DataFrame(held.T, columns=[motif.name for motif in motifs])
    return marks
