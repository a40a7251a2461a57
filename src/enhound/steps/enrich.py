import logging
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.annotate import targets
from enhound.annotate.settings import EQTL_DISTANCE, EqtlDistance
from enhound.base.errors import InputError, UsageError
from enhound.base.options import (
    Input,
    NameOrFile,
    Option,
    Output,
    Paths,
    Seed,
    Settings,
    Texts,
    Threads,
)
from enhound.evaluate import enrichment
from enhound.formats.annotation import fasta
from enhound.formats.annotation.expression import read_expression
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.motifs import MATRICES_NEED_FASTA, read_motifs
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.annotation.variants import read_eqtls, read_gwas
from enhound.formats.bed import read_regions
from enhound.formats.text.tables import write_spreadsheet
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.steps.shared import Findings, Section, step

log = logging.getLogger(__name__)
REPORTED_FDR = 0.05


class Traits(Settings):
    gwas: Annotated[
        Path | None, Input("GWAS Catalog associations, or a BED with the trait in column 4.")
    ] = None
    trait_column: Annotated[
        str, Option("The Catalog's column to group by, such as MAPPED_TRAIT.")
    ] = "DISEASE/TRAIT"
    min_variants: Annotated[int, Option("Test traits with this many variants.", minimum=1)] = 5
    locus_gap: Annotated[
        int,
        Option("Of a trait's variants this many bp apart or less, keep the strongest.", minimum=0),
    ] = 0
    keep_coding: Annotated[bool, Option("Also count the variants in coding sequence.")] = False


class Genes(Settings):
    eqtls: Annotated[
        Path | None, Input("GTEx's significant pairs, or a BED with the gene in column 4.")
    ] = None
    expression: Annotated[Path | None, Input("Table with gene_id and expression levels.")] = None
    expression_column: Annotated[
        str | None, Option("The column of levels, if there are several.")
    ] = None
    annotation: Annotated[
        Path | None, Input("GTF, GFF3 or TSS table, to leave out eQTLs at promoters.")
    ] = None
    eqtl_tss_distance: EqtlDistance = EQTL_DISTANCE


class EnrichmentFindings(Findings):
    regions_tested: int
    regions_without_matched_background: int | None
    significant: dict[str, int]  # by test


@step(Section.ANALYSIS, "statistics", "medium", after="master-list", in_run=False)
def enrich(
    *,
    regions: Annotated[Path, Input("The calls to test: any BED.")],
    genome: Annotated[
        Path, NameOrFile("A name such as hg38, sizes or FASTA; a FASTA for --motifs.")
    ],
    output: Annotated[
        Path, Output("Table with one row for each trait, motif or set.", "enrichment.tsv")
    ],
    traits: Traits = Traits(),
    motifs: Annotated[Path | None, Input("Matrices in JASPAR, pfm, MEME or HOMER format.")] = None,
    motif_pvalue: Annotated[
        float, Option("P-value at which a window is a motif's site.", minimum=0, maximum=0.01)
    ] = 1e-4,
    overlap: Annotated[Paths, Input("A BED to test for overlap.")] = None,
    overlap_name: Annotated[
        Texts, Option("A name for each --overlap, in order; by default its path.")
    ] = None,
    genes: Genes = Genes(),
    blacklist: Annotated[
        Path | None, Input("BED of places, such as assembly gaps, closed to calls and background.")
    ] = None,
    seed: Seed = 0,
    threads: Threads = 1,
) -> EnrichmentFindings:
    """Test calls for enrichment. The files that you give decide what is tested.

    --gwas tests each trait's variants against all traits'. --motifs tests known motifs against
    GC-matched sequence. --overlap tests a BED against shuffled calls. --eqtls with --expression
    compares the genes that have an eQTL in a call with the other eQTL genes.
    """
    if not (traits.gwas or motifs or overlap or genes.eqtls or genes.expression):
        raise UsageError("Give something to test: --gwas, --motifs, --overlap or --eqtls.")
    if bool(genes.eqtls) != bool(genes.expression):
        raise UsageError("--eqtls and --expression go together.")
    named = _named(overlap or [], overlap_name)
    if motifs:
        fasta.require_fasta(genome, MATRICES_NEED_FASTA, motifs)
    chromosomes = read_genome(genome)
    excluded = read_regions(blacklist, chromosomes) if blacklist else None
    calls = intervals.merge(
        intervals.drop_blacklisted(read_regions(regions, chromosomes), excluded), -1
    )
    if calls.empty:
        raise InputError("it has no region to test.", regions)

    tables = []
    if traits.gwas:
        tables.append(_test_traits(calls, traits.gwas, traits, chromosomes))
    if named:
        features = {name: read_regions(path, chromosomes) for name, path in named.items()}
        tables.append(enrichment.overlap_enrichment(calls, features, chromosomes, excluded))
    if genes.eqtls and genes.expression:
        tables.append(_test_expression(calls, genes.eqtls, genes.expression, genes, chromosomes))
    if motifs:
        from enhound.evaluate.enrichment_motifs import motif_enrichment

        tables.append(
            motif_enrichment(
                calls,
                read_motifs(motifs),
                fasta.sequences(genome),
                site_pvalue=motif_pvalue,
                blacklist=excluded,
                seed=seed,
                threads=threads,
            )
        )
    significant = {
        table["test"][0]: int((table["qvalue"] <= REPORTED_FDR).sum()) for table in tables
    }
    for (test, found), table in zip(significant.items(), tables, strict=True):
        log.info("%s: %d of %d have q <= %g", test, found, len(table), REPORTED_FDR)
    write_spreadsheet(pd.concat(tables), output)
    unmatched = len(calls) - int(tables[-1]["size"][0]) if motifs else None
    return EnrichmentFindings(
        regions_tested=len(calls),
        regions_without_matched_background=unmatched,
        significant=significant,
    )


def _named(paths: list[Path], names: Texts) -> dict[str, Path]:
    if not names:
        return {str(path): path for path in paths}
    if not len(set(names)) == len(names) == len(paths):
        raise UsageError("Give a different --overlap-name for each --overlap, or none.")
    return dict(zip(names, paths, strict=True))


def _test_traits(calls: pd.DataFrame, gwas: Path, traits: Traits, genome: Genome) -> pd.DataFrame:
    variants = read_gwas(gwas, genome, traits.trait_column)
    if not traits.keep_coding:
        variants = variants[~variants["coding"]]
    return enrichment.trait_enrichment(
        calls, variants, min_variants=traits.min_variants, locus_gap=traits.locus_gap
    )


def _test_expression(
    calls: pd.DataFrame, eqtls: Path, expression: Path, genes: Genes, genome: Genome
) -> pd.DataFrame:
    tss = read_annotation(genes.annotation, genome).tss if genes.annotation else None
    levels = read_expression(expression, genes.expression_column)
    distal = targets.distal_eqtls(read_eqtls(eqtls, genome), tss, genes.eqtl_tss_distance)
    return enrichment.expression_enrichment(
        calls,
        distal.assign(gene=targets.gene_names(distal["gene"], tss)),
        levels.set_axis(pd.Index(targets.gene_names(levels.index, tss))),
    )
