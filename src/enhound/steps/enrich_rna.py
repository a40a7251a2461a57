import logging
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound.base.errors import UsageError
from enhound.base.options import Input, Option, Output, Texts
from enhound.compare.design import CompareSettings
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.results import tables
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.steps.shared import Findings, Section, options, step

log = logging.getLogger(__name__)


class RnaFindings(Findings):
    """The AUROC is None unless some genes go up and some down."""

    contrast: str
    auroc: float | None
    pvalue: float
    up: int
    down: int
    following: int
    was_reversed: bool


def _sentence(found: list[RnaFindings]) -> str:
    return (
        "Each gene's change in enhancers, summed by distance, was compared between the genes whose "
        "RNA went up and down by a Mann-Whitney test, corrected for the likeness of neighbours."
    )


@step(Section.COHORT, sentence=_sentence)
def enrich_rna(
    *,
    rna_changes: Annotated[Path, Input("Table of DESeq2, edgeR or limma.")],
    contrast: Annotated[str, Option("What it compares, as B:A for B over A.")],
    sites: Annotated[Path, Input("The table of compare, or else consensus.tsv.")],
    opposite: Annotated[bool, Option("The table of compare is A over B.")] = False,
    sample_b: Annotated[Texts, Option("With consensus.tsv, a sample of B.")] = None,
    sample_a: Annotated[Texts, Option("With consensus.tsv, a sample of A.")] = None,
    annotation: options.AnnotationFile,
    genome: options.GenomeFile,
    output: Annotated[
        Path,
        Output("Table of genes, first those that follow.", "rna.tsv", folder="changes"),
    ],
    settings: CompareSettings = CompareSettings(),
) -> RnaFindings:
    """Test whether genes follow their enhancers, and list those that do."""
    # scipy.stats takes half a second to load, and planning a run loads every step.
    from enhound.annotate.nearby_genes import NearbyGenes
    from enhound.evaluate import enrichment_rna
    from enhound.steps.shared.named_genes import load_rna_changes

    if bool(sample_b) != bool(sample_a):
        raise UsageError("--sample-b and --sample-a go together.")
    chromosomes = read_genome(genome)
    if sample_b and sample_a:
        changed = _changes_in_calls(sites, chromosomes, sample_b, sample_a)
    else:
        changed = _changes_in_reads(sites, chromosomes, settings.change_fdr, opposite)
    around = NearbyGenes(read_annotation(annotation, chromosomes).tss)
    genes = enrichment_rna.genes_with_rna(changed, around, load_rna_changes(rna_changes, around))
    tested = enrichment_rna.rna_test(genes, contrast)
    if was_reversed := enrichment_rna.is_reversed(tested):
        log.warning(
            "In %s, genes go against their enhancers (AUROC %.2f), so its contrast was taken to be "
            "the other way round from %s, and its fold changes were reversed. If it is not, the "
            "groups' labels are swapped in the samplesheet or in the RNA-seq.",
            *(rna_changes, tested["observed"][0], contrast),
        )
        genes["rna_log2_fold_change"] *= -1
        tested = enrichment_rna.rna_test(genes, contrast)
    genes, row = enrichment_rna.followers_first(genes), tested.iloc[0]
    tables.RNA.write(genes, output)
    following = int((genes["follows"] == "yes").sum())
    log.info(
        "%s: %s genes follow their enhancers; AUROC %.3f, p = %.2g",
        *(contrast, f"{following:,}", row["observed"], row["pvalue"]),
    )
    return RnaFindings(
        contrast=contrast,
        auroc=None if np.isnan(row["observed"]) else float(row["observed"]),
        pvalue=float(row["pvalue"]),
        up=int(row["size"]),
        down=int(row["background_size"]),
        following=following,
        was_reversed=was_reversed,
    )


def _changes_in_reads(path: Path, genome: Genome, fdr: float, opposite: bool) -> pd.DataFrame:
    sites = tables.CHANGES.read(path, [*PLACE, "log2_fold_change", "fdr"], genome, all_columns=True)
    change = -sites["log2_fold_change"] if opposite else sites["log2_fold_change"]
    # Without replicates there is no test, and a doubling stands in for one.
    is_changed = sites["fdr"] <= fdr if sites["fdr"].notna().any() else change.abs() >= 1
    return sites.assign(change=change, direction=np.sign(change).where(is_changed, 0))


def _changes_in_calls(path: Path, genome: Genome, b: list[str], a: list[str]) -> pd.DataFrame:
    """A deeper experiment has more calls everywhere, so the mean change is taken off."""
    needed = [f"{kind}_{name}" for kind in ("score", "called") for name in (*b, *a)]
    sites = tables.CONSENSUS.read(path, [*PLACE, *needed], genome, all_columns=True)

    def means(kind: str) -> list[pd.Series]:
        return [sites[[f"{kind}_{name}" for name in side]].mean(axis=1) for side in (b, a)]

    (score_b, score_a), (called_b, called_a) = means("score"), means("called")
    change = (score_b - score_a) / 1000
    direction = (called_b >= 0.5).astype(int) - (called_a >= 0.5)
    return sites.assign(change=change - change.mean(), direction=direction)
