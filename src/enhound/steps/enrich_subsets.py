import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound.base.errors import UsageError
from enhound.base.kinds import Kind
from enhound.base.options import Input, Option, Output, Seed, Texts, Threads
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_blacklist, read_regions
from enhound.formats.results import tables
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.text.output import write_text
from enhound.formats.text.tables import as_written, find_header
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.steps.shared import Findings, Section, options, step

log = logging.getLogger(__name__)
CATEGORIES = ("motifs", "tf_binding")
ALL = "all enhancers"
FEW_SPECIFIC = 0.2  # of the sites that only one group calls


class SubsetFindings(Findings):
    tested: list[str]  # for motifs or bound factors
    too_small: list[str]  # or without a match among the rest
    tested_for_gene_sets: list[str] | None = None


def _sentence(found: list[SubsetFindings]) -> str:
    tested = {name for each in found for name in each.tested}
    sentences = []
    if tested - {ALL}:
        sentences.append(
            "Specific and changed sites were tested for motifs or bound factors against the other "
            "consensus sites of like width and, given sequence, GC content, by Fisher's test, "
            "corrected for the likeness of neighbouring sites."
        )
    if ALL in tested:
        sentences.append(
            "The enhancers were tested for motifs against genomic sequence of like GC content, by "
            "Fisher's test."
        )
    if any(each.tested_for_gene_sets for each in found):
        sentences.append(
            "Gene sets were tested on each gene's excess of the sites, weighted by distance and "
            "standardised among genes with as many sites, with one vote for neighbouring genes, a "
            "saddlepoint p-value and the Benjamini-Yekutieli correction."
        )
    return " ".join(sentences)


@step(Section.COHORT, "medium", sentence=_sentence)
def enrich_subsets(
    *,
    consensus: Annotated[Path, Input("A cohort's consensus.tsv.", Kind.CONSENSUS)],
    evidence: options.Evidence | None = None,
    genome: options.GenomeFile,
    output: Annotated[
        Path,
        Output("Table with a row for each subset and test.", "enrichment.tsv", Kind.ENRICHMENT),
    ],
    factors: Annotated[
        Path | None,
        Output("Table of each subset's families of motifs.", "factors.tsv", Kind.FACTORS),
    ] = None,
    logos: Annotated[
        Path | None, Output("SVG of the best families' logos.", "factors.svg", Kind.LOGOS)
    ] = None,
    subset: Annotated[Sequence[Path], Input("BED of further sites, such as the gained ones.")] = (),
    subset_name: Annotated[Texts, Option("A name for each --subset, in order.")] = None,
    changes: Annotated[Sequence[Path], Input("A table of compare, for its patterns.")] = (),
    changes_name: Annotated[Texts, Option("A name for each --changes, in order.")] = None,
    whole: Annotated[
        bool, Option("Test all the sites against the genome, as for a lone sample.")
    ] = False,
    motifs: options.Motifs = None,
    gene_sets: options.GeneSets = None,
    annotation: options.AnnotationFile | None = None,
    expression: options.Expression = None,
    expression_column: options.ExpressionColumn = None,
    super_enhancers: Annotated[Sequence[Path], Input("A sample's super_enhancers.bed.")] = (),
    super_enhancers_name: Annotated[Texts, Option("The sample of each, in order.")] = None,
    blacklist: options.Blacklist = None,
    seed: Seed = 0,
    threads: Threads = 1,
) -> SubsetFindings:
    """Test each group's specific sites, and any others, against the rest of the consensus.

    It tests --gene-sets, --motifs, and the evidence sheet's motifs and tf_binding, whichever sample
    they are for.
    """
    # scipy.stats takes half a second to load, and planning a run loads every step.
    from enhound.steps.shared import subset_tests as tests
    from enhound.steps.shared.subset_factors import FactorNaming

    if gene_sets and not annotation:
        raise UsageError("With --gene-sets, give --annotation too.")
    chromosomes = read_genome(genome)
    sites = read_enhancers(consensus, chromosomes)
    beds = options.by_name(subset, subset_name, "--subset")
    compared = options.by_name(changes, changes_name, "--changes")
    every = (
        [(ALL, np.ones(len(sites), bool))]
        if whole
        else _subsets(sites, beds, compared, chromosomes)
    )
    subsets = {name: chosen for name, chosen in every if chosen.any()}
    tss = read_annotation(annotation, chromosomes).tss if annotation else None
    matrices = tests.read_matrices(evidence or [], motifs, genome)

    if not subsets:
        log.warning("Nothing is tested, since no group has sites of its own or changed ones.")
    if whole and subsets and matrices:
        excluded = read_blacklist(blacklist, chromosomes)
        by_site = {ALL: tests.against_genome(sites, matrices, genome, excluded, seed, threads)}
    elif whole:
        by_site = {}
    else:
        bound = tests.bound_sites(sites, evidence or [], chromosomes)
        by_site = tests.against_rest(sites, subsets, matrices, bound, genome, threads)
    by_gene = {}
    if gene_sets and tss is not None:
        by_gene = tests.pathways(sites, subsets, gene_sets, tss, chromosomes if whole else None)
    rows = [
        table.assign(subset=name)
        for name in subsets
        for table in [*by_site.get(name, []), *by_gene.get(name, [])]
    ]
    tables.ENRICHMENT.write(_stacked(rows, tables.ENRICHMENT.names), output)

    if matrices and (factors or logos):
        naming = FactorNaming(sites, matrices, tss, expression, expression_column)
        files = options.by_name(super_enhancers, super_enhancers_name, "--super-enhancers")
        supers = {sample: read_regions(path, chromosomes) for sample, path in files.items()}
        ranked = {
            name: naming.table(table, subsets[name], supers).assign(subset=name)
            for name, own in by_site.items()
            for table in own
            if table["test"][0] == "motif"
        }
        families = _stacked(list(ranked.values()), tables.FACTORS.names)
        if factors:
            tables.FACTORS.write(families, factors)
        if logos:
            from enhound.figures.logos import logo_sheet  # matplotlib is slow to load

            write_text(logo_sheet(families), logos)
    too_small = [name for name, own in by_site.items() if not own]
    if too_small:
        log.info("Too few sites have a match among the rest: %s", ", ".join(too_small))
    return SubsetFindings(
        tested=[name for name, own in by_site.items() if own],
        too_small=too_small,
        tested_for_gene_sets=list(by_gene) or None,
    )


def _subsets(
    sites: pd.DataFrame, beds: dict[str, Path], changes: dict[str, Path], genome: Genome
) -> Iterator[tuple[str, np.ndarray]]:
    """Each subset's name, and which sites are in it."""
    owners, callers = (
        as_written(sites.get(column, pd.Series(dtype=str))) for column in ("specific_to", "only_in")
    )
    # With one mark or short lists of peaks, few sites can lead by enough to be specific.
    for name in filter(None, [] if changes else callers.unique()):
        if (owners == name).sum() < FEW_SPECIFIC * (callers == name).sum():
            yield f"only in {name}", (callers == name).to_numpy()
    for name in filter(None, owners.unique()):
        yield f"specific to {name}", (owners == name).to_numpy()
    for name, path in beds.items():
        yield name, intervals.overlaps(sites, read_regions(path, genome))
    for name, path in changes.items():
        if find_header(path, "pattern"):
            tested = tables.CHANGES.read(path, [*PLACE, "pattern"], genome)
            for number, own in tested.astype({"pattern": "Int64"}).groupby("pattern"):
                yield f"pattern {number} in {name}", intervals.overlaps(sites, own)


def _stacked(parts: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    return pd.concat(parts or [pd.DataFrame()]).reindex(columns=columns)
