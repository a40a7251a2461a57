import logging
from pathlib import Path
from typing import Annotated

from enhound.annotate.consensus import consensus_enhancers
from enhound.annotate.targets import BEST_GENE
from enhound.base.errors import InputError, UsageError
from enhound.base.options import Input, Option, Output
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions, write_bed6
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.text.tables import find_header, write_spreadsheet
from enhound.genome.places import PLACE
from enhound.steps.shared import Findings, Section, options, step

log = logging.getLogger(__name__)


class ConsensusFindings(Findings):
    consensus: int
    specific: dict[str, int]


@step(Section.COHORT, "tables")
def consensus(
    *,
    enhancers: Annotated[
        list[Path],
        Input("A sample's enhancers.bed, or enhancers.tsv for its genes too.", "enhancers"),
    ],
    sample: Annotated[list[str], Option("The sample of each --enhancers, in the same order.")],
    genome: options.GenomeFile,
    output: Annotated[
        Path,
        Output("Table of enhancers with a score for each sample.", "consensus.tsv", "consensus"),
    ],
    bed: Annotated[
        Path | None, Output("The same enhancers as BED6, with the best score.", "consensus.bed")
    ] = None,
) -> ConsensusFindings:
    """List a cohort's enhancers with each sample's score, marking those of one sample alone."""
    if len(sample) != len(enhancers) or len(set(sample)) < len(sample):
        raise UsageError("Give each --enhancers a --sample of its own.")
    chromosomes = read_genome(genome)
    calls = {}
    for name, path in zip(sample, enhancers, strict=True):
        calls[name] = read_regions(path, chromosomes)[[*PLACE, "score"]]
        if calls[name]["score"].isna().any():
            raise InputError("column 5 must hold a score on every row.", path)
        if find_header(path, *PLACE, *BEST_GENE):
            calls[name][BEST_GENE] = read_enhancers(path, chromosomes)[BEST_GENE]
    table = consensus_enhancers(calls)
    specific = {name: int((table["specific_to"] == name).sum()) for name in sample}
    log.info(
        "%s consensus enhancers, %s of them specific to a sample",
        f"{len(table):,}",
        f"{sum(specific.values()):,}",
    )
    write_spreadsheet(table, output)
    if bed:
        write_bed6(table, bed)
    return ConsensusFindings(consensus=len(table), specific=specific)
