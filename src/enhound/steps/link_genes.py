import logging
from pathlib import Path
from typing import Annotated

from enhound.base.errors import UsageError
from enhound.base.kinds import Kind
from enhound.base.marks import ACTIVITY_MARK, Role, main_mark
from enhound.base.options import INTERNAL, Input, Output
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_blacklist, write_bed
from enhound.formats.results import tables as results
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.stored.catalogue import BUNDLED, open_model
from enhound.links import scoring, tables
from enhound.links.model import DEFAULT_MODEL, METHOD
from enhound.report.methods import listed
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.link_inputs import read_link_inputs

log = logging.getLogger(__name__)

PHRASES = {
    "open": "open chromatin",
    "acetylated": ACTIVITY_MARK,
    "trimethylated": main_mark(Role.PROMOTER),
    "ctcf": main_mark(Role.INSULATOR),
    "factors": "bound factors",
    "loops": "loops",
    "ubiquitous": "a list of ubiquitous genes",
    "expression": "gene expression",
}


class LinkFindings(Findings):
    """`evidence` is what fed the scores. Distances were multiplied by `distance_scale`."""

    links: int
    linked_genes: int
    model: str
    cutoff: float
    evidence: list[str]
    distance_scale: float


def _fed_by(evidence: list[str]) -> str:
    return listed(["distance", *(PHRASES[kind] for kind in PHRASES if kind in evidence)])


def _sentence(found: list[LinkFindings]) -> str:
    is_bundled = all(each.model == DEFAULT_MODEL for each in found)
    scale = min(each.distance_scale for each in found)
    scaled = (
        f" Distances were scaled by {scale:.2g} to the genome's gene spacing, so the scores are "
        "a ranking and not tested probabilities."
    )
    return (
        "Sites were linked to genes by a logistic model of activity by contact (Fulco et al. "
        f"2019), from {_fed_by([kind for each in found for kind in each.evidence])}, trained on "
        + ("CRISPR screens in K562 (Gschwind et al. 2023)." if is_bundled else "a given screen.")
        + ("" if scale == 1 else scaled)
    )


@step(Section.ENHANCERS, sentence=_sentence)
def link_genes(
    *,
    regions: Annotated[
        Path, Input("Enhancers: any BED, or the table from `combine`.", Kind.COMBINED)
    ],
    genome: options.GenomeFile,
    annotation: options.AnnotationFile,
    output: Annotated[
        Path | None, Output("Table of the regions' links to genes.", "region_links.tsv")
    ] = None,
    site_links: Annotated[
        Path | None,
        Output(
            "The same for every open or acetylated site, called or not.", "links.tsv", Kind.LINKS
        ),
    ] = None,
    bedpe: Annotated[
        Path | None,
        Output("The genes' enhancers as arcs, for a browser.", "links.bedpe", Kind.LINKS_BEDPE),
    ] = None,
    genes: Annotated[
        Path | None, Output("Table of genes, each with its enhancers.", "genes.tsv", Kind.GENES)
    ] = None,
    table: Annotated[
        Path | None,
        Output(
            "The regions' table with each one's best gene.", "linked.tsv", Kind.LINKED, INTERNAL
        ),
    ] = None,
    sheet: options.LinkSheet | None = None,
    sample: options.Sample = None,
    evidence: options.Evidence | None = None,
    expression: options.Expression = None,
    expression_column: options.ExpressionColumn = None,
    ubiquitous_genes: options.UbiquitousGenes = None,
    blacklist: options.Blacklist = None,
    link_model: options.LinkModel = None,
    link_min_score: options.LinkMinScore = None,
) -> LinkFindings:
    """Score the chance that each enhancer acts on each gene within 2 Mb.

    It reads the sample's DNase or ATAC, H3K27ac, H3K4me3, P300 and CTCF, and the evidence sheet's
    loops and tf_binding. Any of them may be missing.
    """
    if not (output or site_links or bedpe or genes or table):
        raise UsageError("Give --output, for the table of links.")
    model = open_model(link_model or BUNDLED / f"{DEFAULT_MODEL}.model", METHOD)
    chromosomes = read_genome(genome)
    enhancers = read_enhancers(regions, chromosomes)
    inputs = read_link_inputs(
        *(chromosomes, genome, annotation, enhancers, sheet or [], evidence or [], sample),
        *(expression, expression_column, ubiquitous_genes),
    )
    links = scoring.link_genes(
        inputs, model, link_min_score, read_blacklist(blacklist, chromosomes)
    )
    by_gene = tables.gene_table(links)
    linked_genes = int(by_gene["best_score"].count())
    log.info(
        "Links are scored from %s, and count from %.2f. Genes with a link to any site, called or "
        "not: %s",
        *(_fed_by(links.evidence), max(links.cutoff, link_min_score or 0), f"{linked_genes:,}"),
    )
    if output:
        results.LINKS.write(tables.region_links(links), output)
    if site_links:
        results.LINKS.write(tables.site_links(links), site_links)
    if bedpe:
        write_bed(tables.arcs(links), bedpe)
    if genes:
        results.GENES.write(by_gene, genes)
    if table:
        results.ENHANCERS.write(enhancers.assign(**tables.best_genes(links, enhancers)), table)
    return LinkFindings(
        links=len(links.pairs),
        linked_genes=linked_genes,
        model=model.name,
        cutoff=links.cutoff,
        evidence=links.evidence,
        distance_scale=links.landscape.scale,
    )
