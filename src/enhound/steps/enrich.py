import logging
from functools import partial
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
from enhound.evaluate import enrichment, enrichment_variants
from enhound.evaluate.enrichment_matching import Matched, match, matched_overlap_enrichment
from enhound.evaluate.enrichment_shifts import Neighbourhoods
from enhound.formats.annotation import fasta
from enhound.formats.annotation.expression import read_expression
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.motifs import MATRICES_NEED_FASTA, read_motifs
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.annotation.variant_lists import read_variants
from enhound.formats.annotation.variant_places import GENOME_WIDE
from enhound.formats.annotation.variants import read_eqtls
from enhound.formats.bed import read_regions
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.text.tables import write_spreadsheet
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.steps.shared import Findings, Section, options, step

log = logging.getLogger(__name__)
REPORTED_FDR = 0.05


class Traits(Settings):
    gwas: Annotated[
        Path | None, Input("A VCF, a BED, the GWAS Catalog, summary statistics or credible sets.")
    ] = None
    gwas_pvalue: options.GwasPvalue = GENOME_WIDE
    trait_column: Annotated[
        str, Option("The Catalog's column to group by, such as MAPPED_TRAIT.")
    ] = "DISEASE/TRAIT"
    min_variants: Annotated[int, Option("Test traits with this many variants.", minimum=1)] = (
        enrichment_variants.MIN_VARIANTS
    )
    locus_gap: Annotated[
        int,
        Option("Against all traits, variants this many bp apart or less count once.", minimum=0),
    ] = enrichment_variants.LOCUS_GAP
    keep_coding: Annotated[bool, Option("Also count the variants in coding sequence.")] = False
    variant_null: Annotated[
        enrichment_variants.Null,
        Option("Compare a trait's variants with all traits', or with the places nearby."),
    ] = "auto"


class Genes(Settings):
    eqtls: Annotated[
        Path | None, Input("GTEx's significant pairs, or a BED with the gene in column 4.")
    ] = None
    expression: Annotated[Path | None, Input("Table with gene_id and expression levels.")] = None
    expression_column: Annotated[
        str | None, Option("The column of levels, if there are several.")
    ] = None
    annotation: Annotated[
        Path | None,
        Input("GTF, GFF3 or TSS table, to allow for variants' and eQTLs' nearness to genes."),
    ] = None
    eqtl_tss_distance: EqtlDistance = EQTL_DISTANCE


class EnrichmentFindings(Findings):
    regions_tested: int
    regions_without_matched_background: int | None
    significant: dict[str, int]  # by test


@step(Section.ANALYSIS, "medium")
def enrich(
    *,
    regions: Annotated[Path, Input("The calls to test: any BED.")],
    genome: Annotated[
        Path, NameOrFile("A name such as hg38, sizes or FASTA; a FASTA for --motifs.")
    ],
    output: Annotated[
        Path, Output("Table with one row for each trait, motif or set.", "enrichment.tsv")
    ],
    background: Annotated[
        Path | None, Input("Regions to compare with, such as all enhancers when testing some.")
    ] = None,
    hits: Annotated[
        Path | None, Output("Table of the variants that lie in a region.", "hits.tsv")
    ] = None,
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

    --gwas tests each trait's variants against all traits', or a list of your own against the
    places nearby. --motifs tests known motifs against GC-matched sequence. --overlap tests a BED
    against shuffled calls. With --background, these three compare with its regions of like width
    and GC content. --eqtls with --expression compares the genes that have an eQTL in a call with
    the other eQTL genes.
    """
    if not (traits.gwas or motifs or overlap or genes.eqtls or genes.expression):
        raise UsageError("Give something to test: --gwas, --motifs, --overlap or --eqtls.")
    if bool(genes.eqtls) != bool(genes.expression):
        raise UsageError("--eqtls and --expression go together.")
    if background and traits.variant_null != "auto":
        raise UsageError("Give --background or --variant-null: each says what to compare with.")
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

    matched = None
    if background:
        others = intervals.drop_blacklisted(read_regions(background, chromosomes), excluded)
        sequences = partial(fasta.sequences, genome) if fasta.is_fasta(genome) else None
        matched = match(calls, others, chromosomes, sequences)
    tss = read_annotation(genes.annotation, chromosomes).tss if genes.annotation else None

    tables, variants_in_regions = [], None
    if traits.gwas:
        variants = read_variants(traits.gwas, chromosomes, traits.trait_column, traits.gwas_pvalue)
        nearby = Neighbourhoods(calls, chromosomes, excluded, tss)
        tables.append(_test_traits(calls, variants, traits, matched or nearby, bool(hits)))
        if hits:
            listed = read_enhancers(regions, chromosomes)
            kept = listed[intervals.overlaps(listed, calls)]
            variants_in_regions = enrichment_variants.variant_hits(variants, kept)
    if named:
        features = {name: read_regions(path, chromosomes) for name, path in named.items()}
        tables.append(
            matched_overlap_enrichment(matched, features)
            if matched
            else enrichment.overlap_enrichment(calls, features, chromosomes, excluded)
        )
    if genes.eqtls and genes.expression:
        tables.append(
            _test_expression(calls, genes.eqtls, genes.expression, genes, chromosomes, tss)
        )
    if motifs:
        from enhound.evaluate.enrichment_motifs import matched_motif_enrichment, motif_enrichment

        test_motifs = (
            partial(matched_motif_enrichment, matched)
            if matched
            else partial(motif_enrichment, calls, blacklist=excluded, seed=seed)
        )
        tables.append(
            test_motifs(
                read_motifs(motifs),
                fasta.sequences(genome),
                site_pvalue=motif_pvalue,
                threads=threads,
            )
        )
    results = pd.concat(tables)
    significant = {}
    for test, qvalues in results.groupby("test", sort=False)["qvalue"]:
        significant[str(test)] = found = int((qvalues <= REPORTED_FDR).sum())
        log.info("%s: %d of %d have q <= %g", test, found, len(qvalues), REPORTED_FDR)
    write_spreadsheet(results, output)
    if hits and variants_in_regions is not None:
        write_spreadsheet(variants_in_regions, hits)
    elif hits:
        log.warning("No --hits are written, as no variants were given with --gwas.")
    unmatched = len(calls) - int(tables[-1]["size"][0]) if motifs else None
    if matched:
        unmatched = len(calls) - int(matched.tested.sum())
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


def _test_traits(
    calls: pd.DataFrame,
    variants: pd.DataFrame,
    traits: Traits,
    against: Matched | Neighbourhoods,
    lists_hits: bool,
) -> pd.DataFrame:
    if not traits.keep_coding:
        variants = variants[~variants["coding"]]
    leads = enrichment_variants.lead_variants(variants, 0)
    sizes = leads.groupby("trait").size()
    tested = sizes.index[sizes >= traits.min_variants].tolist()
    if not tested:
        problem = (
            f"no trait has {traits.min_variants} variants to test, among {len(leads):,} in all. "
            "Lower --min-variants."
        )
        if not lists_hits:
            raise InputError(problem)
        log.warning("Only the hits are listed: %s", problem)
    if isinstance(against, Matched):
        return enrichment_variants.matched_trait_enrichment(against, leads, tested)
    return enrichment_variants.trait_enrichment(
        calls, leads, tested, against, traits.variant_null, traits.locus_gap
    )


def _test_expression(
    calls: pd.DataFrame,
    eqtls: Path,
    expression: Path,
    genes: Genes,
    genome: Genome,
    tss: pd.DataFrame | None,
) -> pd.DataFrame:
    levels = read_expression(expression, genes.expression_column)
    distal = targets.distal_eqtls(read_eqtls(eqtls, genome), tss, genes.eqtl_tss_distance)
    return enrichment.expression_enrichment(
        calls,
        distal.assign(gene=targets.gene_names(distal["gene"], tss)),
        levels.set_axis(pd.Index(targets.gene_names(levels.index, tss))),
    )
