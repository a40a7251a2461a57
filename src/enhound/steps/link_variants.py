import logging
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.annotate.variants import credible_set_table, variant_table, variants_in_enhancers
from enhound.base.aliases import renamed
from enhound.base.errors import UsageError
from enhound.base.kinds import Kind
from enhound.base.options import Input, Option, Output
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.annotation.variant_lists import read_variants
from enhound.formats.annotation.variant_places import GENOME_WIDE, LIST_NAME
from enhound.formats.bed import read_blacklist
from enhound.formats.results import tables
from enhound.formats.results.enhancers import gene_columns, read_enhancers
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE, region_ids
from enhound.steps.shared import Findings, Section, options, step

log = logging.getLogger(__name__)


class VariantFindings(Findings):
    variants: int
    variants_in_enhancers: int
    credible_sets: int
    traits_tested: int


def _sentence(found: list[VariantFindings]) -> str:
    if not any(each.traits_tested for each in found):
        return ""
    tested = (
        "Each trait's variants were tested for lying in each sample's enhancers, against shifts of "
        "their loci by up to 250 kb or, in a catalogue of many traits, against all traits' "
        "variants."
    )
    if any(each.credible_sets for each in found):
        return f"{tested} Fine-mapped variants counted by their probabilities."
    return tested


@step(Section.COHORT, "medium", sentence=_sentence)
def link_variants(
    *,
    variants: Annotated[
        list[Path],
        Input("Summary statistics, credible sets, a VCF, a BED or the Catalog.", Kind.VARIANTS),
    ],
    enhancers: Annotated[
        list[Path], Input("A sample's enhancers.tsv, or any BED.", Kind.ENHANCERS)
    ],
    sample: Annotated[list[str], Option("The sample of each --enhancers, in the same order.")],
    genome: options.GenomeFile,
    output: Annotated[
        Path,
        Output("Table of variants, with enhancers and genes.", "variants.tsv", Kind.VARIANT_TABLE),
    ],
    credible_sets: Annotated[
        Path | None, Output("The same for credible sets.", "credible_sets.tsv", Kind.CREDIBLE_SETS)
    ] = None,
    traits: Annotated[
        Path | None, Output("Table of traits by samples.", "traits.tsv", Kind.TRAITS)
    ] = None,
    annotation: options.AnnotationFile | None = None,
    blacklist: options.Blacklist = None,
    gwas_pvalue: options.GwasPvalue = GENOME_WIDE,
) -> VariantFindings:
    """Give each variant its enhancer, samples and genes, and test traits in each sample.

    Of several files of variants, one that names no trait is a trait by the file's name.
    """
    # Planning reads this step's signature, and should not wait for SciPy to load.
    from enhound.evaluate.enrichment_shifts import Neighbourhoods
    from enhound.evaluate.enrichment_variants import sample_enrichment, traits_by_samples

    if len(sample) != len(enhancers) or len(set(sample)) < len(sample):
        raise UsageError("Give each --enhancers a --sample of its own.")
    chromosomes = read_genome(genome)
    studies = _studies(variants, chromosomes, gwas_pvalue)
    calls = {
        name: _enhancers(path, chromosomes) for name, path in zip(sample, enhancers, strict=True)
    }
    tss = spans = None
    if annotation:
        annotated = read_annotation(annotation, chromosomes)
        tss, spans = annotated.tss, pd.concat([annotated.transcripts, annotated.tss])
        spans = spans[spans["coding"] & (spans["gene"] != "")]

    listed = intervals.sort(pd.concat(studies)).sort_values(
        "trait", kind="stable", ignore_index=True
    )
    hits = variants_in_enhancers(listed, calls)
    table = variant_table(listed, hits, spans)
    sets = credible_set_table(table, hits)
    excluded = read_blacklist(blacklist, chromosomes)
    tests = {
        name: sample_enrichment(own, studies, Neighbourhoods(own, chromosomes, excluded, tss))
        for name, own in calls.items()
    }
    by_sample = traits_by_samples(tests)

    tables.VARIANTS.write(table, output)
    if credible_sets:
        tables.CREDIBLE_SETS.write(sets, credible_sets)
    if traits:
        tables.TRAITS.write(by_sample, traits)
    inside = int(table["enhancer"].count())
    log.info("%s of %s variants lie in an enhancer", f"{inside:,}", f"{len(table):,}")
    return VariantFindings(
        variants=len(table),
        variants_in_enhancers=inside,
        credible_sets=len(sets),
        traits_tested=len(by_sample),
    )


def _studies(paths: list[Path], genome: Genome, pvalue: float) -> list[pd.DataFrame]:
    studies: list[pd.DataFrame] = []
    for path in paths:
        study = read_variants(path, genome, pvalue=pvalue).sort_values(
            "strength", ascending=False, kind="stable"
        )
        if len(paths) > 1:
            study["trait"] = study["trait"].replace(LIST_NAME, Path(renamed(str(path))).name)
        if any(study["trait"].isin(other["trait"]).any() for other in studies):
            raise UsageError(f"{path} has a trait of another --variants. Join them, or rename one.")
        studies.append(study.drop_duplicates([*PLACE, "id", "trait", "credible_set"]))
    return studies


def _enhancers(path: Path, genome: Genome) -> pd.DataFrame:
    """The columns that `variants_in_enhancers` asks for, whichever of them the file has."""
    table = read_enhancers(path, genome)
    given = table.reindex(columns=[*PLACE, "id", "score"])
    ids = given["id"].astype(object).where(given["id"].fillna(".") != ".", region_ids(given))
    return given.assign(
        id=ids, score=pd.to_numeric(given["score"], errors="coerce"), **gene_columns(table)
    )
