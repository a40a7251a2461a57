import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.annotate.targets import gene_names
from enhound.base.errors import InputError
from enhound.base.options import Input, Option, Output
from enhound.formats.annotation.screens import read_screen
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.stored.model_file import write_model
from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.links.promoters import with_telling_marks
from enhound.links.training import train
from enhound.models.model import Card
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.link_inputs import read_link_inputs

log = logging.getLogger(__name__)


class LinkTrainingFindings(Findings):
    """`cutoffs` has the default cutoff for each set of inputs."""

    pairs: int
    regulated: int
    cutoffs: dict[str, float]


@step(Section.ANALYSIS, "medium", image="training")
def link_train(
    *,
    screen: Annotated[
        Path, Input("Table of tested pairs: chrom, start, end, gene and regulated (1 or 0).")
    ],
    sheet: options.LinkSheet,
    genome: options.GenomeFile,
    annotation: options.AnnotationFile,
    output: Annotated[Path, Output("The model file, for --link-model.", "links.model")],
    sample: options.Sample = None,
    evidence: options.Evidence | None = None,
    expression: options.Expression = None,
    expression_column: options.ExpressionColumn = None,
    ubiquitous_genes: options.UbiquitousGenes = None,
    name: Annotated[str, Option("What logs and reports call the model.")] = "links-custom",
) -> LinkTrainingFindings:
    """Fit a model of links to your own CRISPR screen and the screened cells' peaks.

    It learns from every subset of the inputs, so that it also serves samples that have fewer.
    """
    chromosomes = read_genome(genome)
    inputs = read_link_inputs(
        *(chromosomes, genome, annotation, None, sheet, evidence or [], sample),
        *(expression, expression_column, ubiquitous_genes),
    )
    sites = [peaks[PLACE] for peaks in (*inputs.open, *inputs.acetylated)]
    if not sites:
        raise InputError("training needs the screened cells' DNase, ATAC or H3K27ac peaks.")
    # They stand for the enhancers of a sample that has no peaks.
    inputs = replace(inputs, regions=intervals.merge(pd.concat(sites)))
    pairs = read_screen(screen, chromosomes)
    pairs["gene"] = gene_names(pairs["gene"], inputs.tss)
    regulated = int(pairs["regulated"].sum())
    card = Card(
        summary="The chance that silencing an element lowers an expressed gene.",
        training_data=f"{len(pairs):,} tested pairs, of which {regulated:,} are regulated.",
    )
    model = train(name, pairs, with_telling_marks(inputs).variants(), card)
    write_model(model, output)
    log.info("Trained on %s", card.training_data)
    return LinkTrainingFindings(
        pairs=len(pairs), regulated=regulated, cutoffs=model.settings["cutoffs"]
    )
