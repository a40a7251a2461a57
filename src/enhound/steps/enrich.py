import logging
from functools import partial
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.annotate import targets
from enhound.annotate.motif_families import MotifFamilies
from enhound.annotate.nearby_genes import NearbyGenes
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
from enhound.evaluate import enrichment, enrichment_rna, enrichment_variants
from enhound.evaluate.enrichment_factors import factor_table, with_own_genes
from enhound.evaluate.enrichment_gene_sets import GeneSetTest, whole_genome
from enhound.evaluate.enrichment_matching import Matched, match, matched_overlap_enrichment, rest_of
from enhound.evaluate.enrichment_shifts import Neighbourhoods
from enhound.formats.annotation import fasta
from enhound.formats.annotation.expression import by_gene_name, read_expression
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.motifs import MATRICES_NEED_FASTA, read_motifs
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.annotation.variant_lists import read_variants
from enhound.formats.annotation.variant_places import GENOME_WIDE
from enhound.formats.annotation.variants import read_eqtls
from enhound.formats.bed import read_regions
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.text.output import write_text
from enhound.formats.text.tables import write_spreadsheet
from enhound.genome import intervals
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.named_genes import load_gene_sets, load_rna_changes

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
    expression: Annotated[
        Path | None, Input("Table of genes and their levels, for --eqtls or --factors.")
    ] = None
    expression_column: Annotated[
        str | None, Option("The column of levels, if there are several.")
    ] = None
    annotation: Annotated[
        Path | None,
        Input("GTF, GFF3 or TSS table. Gene sets and RNA need it; variants and eQTLs gain by it."),
    ] = None
    eqtl_tss_distance: EqtlDistance = EQTL_DISTANCE


class EnrichmentFindings(Findings):
    regions_tested: int
    regions_without_matched_background: int | None
    significant: dict[str, int]  # by test


@step(Section.ANALYSIS, "medium", is_usual=True)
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
    factors: Annotated[
        Path | None, Output("Table of the motifs' families and their factors.", "factors.tsv")
    ] = None,
    logos: Annotated[Path | None, Output("SVG of the best families' logos.", "logos.svg")] = None,
    super_enhancers: Annotated[
        Path | None, Input("BED of super-enhancers, to flag the factors whose gene has one.")
    ] = None,
    gene_sets: options.GeneSets = None,
    rna_changes: Annotated[
        Path | None, Input("Table of DESeq2, edgeR or limma, with the regions' side as up.")
    ] = None,
    rna_genes: Annotated[
        Path | None, Output("Table of genes, first those that follow their enhancers.", "rna.tsv")
    ] = None,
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
    the other eQTL genes. --gene-sets finds the pathways whose genes have more of the calls than
    other genes, and --rna-changes tests whether those genes go up.
    """
    tests_sites, tests_genes = traits.gwas or motifs or overlap, gene_sets or rna_changes
    if not (tests_sites or tests_genes or genes.eqtls or genes.expression):
        raise UsageError(
            "Give something to test: --gene-sets, --motifs, --rna-changes, --gwas, --overlap or "
            "--eqtls."
        )
    if bool(genes.eqtls) != bool(genes.expression) and not (genes.expression and motifs):
        raise UsageError("--eqtls and --expression go together; --motifs can use the latter too.")
    for flag, given, needed_flag, needed in (
        ("--factors or --logos", factors or logos, "--motifs", motifs),
        ("--gene-sets or --rna-changes", tests_genes, "--annotation", genes.annotation),
        ("--super-enhancers", super_enhancers, "--annotation", genes.annotation),
        ("--rna-genes", rna_genes, "--rna-changes", rna_changes),
    ):
        if given and not needed:
            raise UsageError(f"With {flag}, give {needed_flag} too.")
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

    matched = others = None
    if background:
        others = intervals.drop_blacklisted(read_regions(background, chromosomes), excluded)
    if others is not None and tests_sites:
        sequences = partial(fasta.sequences, genome) if fasta.is_fasta(genome) else None
        matched = match(calls, others, chromosomes, sequences)
    tss = read_annotation(genes.annotation, chromosomes).tss if genes.annotation else None
    levels = None
    if genes.expression:
        levels = read_expression(genes.expression, genes.expression_column)
        levels = by_gene_name(levels, tss, genes.expression)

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
    if genes.eqtls and levels is not None:
        eqtls = targets.distal_eqtls(
            read_eqtls(genes.eqtls, chromosomes), tss, genes.eqtl_tss_distance
        )
        eqtls = eqtls.assign(gene=targets.gene_names(eqtls["gene"], tss))
        tables.append(enrichment.expression_enrichment(calls, eqtls, levels))
    if tests_genes and tss is not None:
        around = NearbyGenes(tss)
        rest = whole_genome(chromosomes, around) if others is None else rest_of(others, calls)
        if gene_sets:
            everywhere = rest if others is None else pd.concat([calls, rest])
            sets = load_gene_sets(gene_sets, around)
            tables.append(GeneSetTest(sets, around, everywhere).table(calls))
        if rna_changes:
            tables.append(_test_rna(calls, rest, around, rna_changes, rna_genes))
    if motifs:
        from enhound.evaluate.enrichment_motifs import matched_motif_enrichment, motif_enrichment

        test_motifs = (
            partial(matched_motif_enrichment, matched)
            if matched
            else partial(motif_enrichment, calls, blacklist=excluded, seed=seed)
        )
        matrices = read_motifs(motifs)
        tables.append(
            test_motifs(
                matrices, fasta.sequences(genome), site_pvalue=motif_pvalue, threads=threads
            )
        )
        if factors or logos:
            families = MotifFamilies(matrices)
            ranked = factor_table(tables[-1], families, levels)
            if tss is not None:
                supers = read_regions(super_enhancers, chromosomes) if super_enhancers else None
                ranked = with_own_genes(ranked, calls, tss, supers)
            if factors:
                write_spreadsheet(ranked, factors)
            if logos:
                from enhound.figures.logos import logo_sheet  # matplotlib is slow to load

                write_text(logo_sheet(ranked.assign(subset="Enriched motifs")), logos)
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


def _test_rna(
    calls: pd.DataFrame, rest: pd.DataFrame, around: NearbyGenes, rna: Path, output: Path | None
) -> pd.DataFrame:
    sites = pd.concat([calls.assign(direction=1), rest.assign(direction=0)], ignore_index=True)
    sites["change"] = sites["direction"] - sites["direction"].mean()
    joined = enrichment_rna.genes_with_rna(sites, around, load_rna_changes(rna, around))
    tested = enrichment_rna.rna_test(joined, "genes that go up")
    if enrichment_rna.is_reversed(tested):
        log.warning(
            "The genes near these regions go down in %s (AUROC %.2f). Unless these are the sites "
            "that were lost, its contrast is the other way round.",
            *(rna, tested["observed"][0]),
        )
    if output:
        write_spreadsheet(enrichment_rna.followers_first(joined).drop(columns="lost"), output)
    return tested
