from pathlib import Path
from typing import Annotated

from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.base.marks import METH
from enhound.base.options import Output, Threads
from enhound.dmr.calling import find_dmrs
from enhound.dmr.settings import DmrSettings
from enhound.dmr.tables import Methylomes
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bigwig.reader import is_bigwig
from enhound.formats.methylation.samples import open_methylomes, replicates
from enhound.formats.methylation.sniffing import Sniffed
from enhound.formats.results.dmrs import write_dmrs
from enhound.formats.sheets.samplesheet import samples_of
from enhound.formats.text.tables import write_table
from enhound.genome.cytosines import Axis
from enhound.steps.shared import Findings, Section, methylation, options, step
from enhound.tracks.methylation import Coverage, coverage


class DmrFindings(Findings):
    coverage: dict[str, Coverage]
    shared_sites: int
    tested_sites: int
    significant_sites: int
    pvalue_cutoff: float
    dmrs: int
    residual_limit: float
    strands_merged: bool


def _sentence(settings: DmrSettings) -> str:
    return (
        "Differentially methylated regions (DMRs) were called as in He et al. 2017: sites "
        f"significant at a false discovery rate of {settings.fdr:g} were joined if within "
        f"{settings.dmr_max_gap} bp, and blocks of at least {settings.dmr_min_sites} sites "
        f"were extended by {settings.dmr_extension} bp on each side."
    )


@step(Section.REPTILE, "high", sentence=_sentence)
def call_dmrs(
    *,
    sheet: options.Sheet,
    genome: methylation.GenomeOrFasta,
    output: Annotated[
        Path, Output("BED of the extended DMRs, with directions and levels.", "dmrs.bed", Kind.DMRS)
    ],
    sites: Annotated[
        Path | None, Output("Table of significant sites and p-values.", "dmr_sites.tsv")
    ] = None,
    settings: DmrSettings = DmrSettings(),
    threads: Threads = 1,
) -> DmrFindings:
    """Find regions whose CG methylation differs between two or more samples.

    The sheet's rows of methylation calls or counts are used, and those of one sample are pooled.
    """
    samples = _samples(sheet)
    axis = Axis(read_genome(genome))
    with open_methylomes(samples, axis, genome, threads) as methylomes:
        parsed = [name for name, files in samples.items() if any(file.is_text for file in files)]
        covered = {name: coverage(methylomes[name], axis, name) for name in parsed}
        cohort = Methylomes(methylomes, settings.merge_strands)
        result = find_dmrs(cohort, axis, settings, threads)
    if sites:
        write_table(result.sites, sites)
    write_dmrs(result.dmrs, result.levels, output)
    return DmrFindings(
        coverage=covered,
        significant_sites=len(result.sites),
        dmrs=len(result.dmrs),
        residual_limit=result.residual_limit,
        strands_merged=cohort.merges_strands,
        **vars(result.test),
    )


def _samples(sheet: options.Sheet) -> dict[str, list[Sniffed]]:
    rows = [row for row in sheet if row.mark == METH and not is_bigwig(row.file)]
    samples = {}
    for sample in samples_of(rows):
        own = [row for row in rows if row.sample == sample]
        samples[sample] = replicates([row.file for row in own], [row.format for row in own])
        if not samples[sample][0].has_counts:
            raise InputError(
                "it has levels but no read counts, which DMR calling needs. Use Bismark's .cov "
                "file or MethylDackel's six-column bedGraph of the same run.",
                own[0].file,
            )
    if len(samples) < 2:
        raise InputError(
            f"DMR calling needs methylation calls (mark {METH}, not bigWig) for two samples or "
            f"more, but the sheet has them for {len(samples)}."
        )
    return samples
