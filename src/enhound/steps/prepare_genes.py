from pathlib import Path
from typing import Annotated

from enhound.base.kinds import Kind
from enhound.base.options import INTERNAL, Input, Output
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.stored.genes import write_genes
from enhound.steps.shared import Findings, Section, options, step


class GeneFindings(Findings):
    start_sites: int


@step(Section.TRACKS, "medium")
def prepare_genes(
    annotation: Annotated[Path, Input("Genes as GTF, GFF3 or BED, or a table of TSSs.")],
    *,
    genome: options.GenomeFile,
    output: Annotated[
        Path, Output("The genes, for any step's --annotation.", "genes", Kind.ANNOTATION, INTERNAL)
    ],
) -> GeneFindings:
    """Parse an annotation once, into a compact file of genes."""
    genes = read_annotation(annotation, read_genome(genome))
    write_genes(genes.tss, genes.transcripts, output)
    return GeneFindings(start_sites=len(genes.tss))
