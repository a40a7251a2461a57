"""The `demo` command."""

import logging
from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd

from enhound.base.marks import ACTIVITY_MARK
from enhound.base.options import Output, Threads
from enhound.compare.design import CompareSettings
from enhound.formats.bed import read_regions
from enhound.formats.results.run_tables import Results, read_results
from enhound.genome.intervals import overlap_pairs, overlaps
from enhound.pipeline.run import RunFindings, run
from enhound.steps.enrich_rna import RnaFindings
from enhound.steps.shared.command import Command
from enhound.steps.shared.methods_text import recorded_findings
from enhound.steps.simulate import simulate

log = logging.getLogger(__name__)
B, A = "heart", "brain"


@Command
def demo(
    *,
    outdir: Annotated[Path, Output("Folder for the results.")] = Path("enhound-demo"),
    threads: Threads = 1,
) -> RunFindings:
    """Simulate a small cohort, run on it, and compare with the planted truth."""
    inputs = outdir / "inputs"
    simulate(outdir=inputs, replicates=2, threads=threads)
    findings: RunFindings = run(
        input=inputs / "samplesheet.csv",
        genome=inputs / "genome.fa.gz",
        annotation=inputs / "genes.gtf",
        evidence=inputs / "evidence.csv",
        blacklist=inputs / "blacklist.bed",
        variants=inputs / "credible_sets.tsv",
        contrast=f"{B}:{A}",
        gene_sets=inputs / "gene_sets.gmt",
        motifs=inputs / "paralogues.jaspar",
        expression=inputs / "expression.tsv",
        rna_changes=(f"{B}:{A}", inputs / f"rna.{B}_vs_{A}.tsv"),
        outdir=outdir,
        threads=threads,
    )
    results = read_results(outdir)
    for sample in findings.enhancers:
        planted = read_regions(inputs / "truth" / f"{sample}.enhancers.bed")
        calls = read_regions(outdir / sample / f"{sample}.enhancers.bed")
        found, right = overlaps(planted, calls).mean(), overlaps(calls, planted).mean()
        log.info(
            "%s: %.0f%% of %s planted enhancers found; %.0f%% of %s calls are on one",
            *(sample, 100 * found, len(planted), 100 * right, len(calls)),
        )
        _compare_targets(
            sample, inputs / "truth" / f"{sample}.targets.bed", results.enhancers[sample]
        )
    _compare_changes(results.changes[f"{B}_vs_{A}.{ACTIVITY_MARK}"], inputs / "truth")
    _compare_meaning(results, outdir, inputs / "truth")
    if results.traits is not None:
        for trait, best in results.traits[["trait", "best_sample"]].fillna("no sample").to_numpy():
            log.info("The variants of the %s are enriched in the enhancers of %s", trait, best)
    print(f"Results: {outdir.absolute()}\nReport:  {outdir.absolute() / 'report.html'}")
    return findings


def _compare_targets(sample: str, truth: Path, enhancers: pd.DataFrame) -> None:
    planted = read_regions(truth)
    pair, call = overlap_pairs(planted, enhancers)
    best, nearest = (
        len({*pair[planted["name"].to_numpy()[pair] == enhancers[gene].to_numpy()[call]]})
        for gene in ("best_gene", "nearest_gene")
    )
    log.info(
        "%s: %.0f%% of %s planted targets are their enhancer's best gene; %.0f%% are the nearest",
        *(sample, 100 * best / len(planted), len(planted), 100 * nearest / len(planted)),
    )


def _compare_changes(changes: pd.DataFrame, truth: Path) -> None:
    in_b, in_a = (overlaps(changes, read_regions(truth / f"{s}.enhancers.bed")) for s in (B, A))
    planted = in_b.astype(int) - in_a
    found = np.sign(changes["log2_fold_change"]) * (changes["fdr"] <= CompareSettings().change_fdr)
    log.info(
        "%s against %s: %.0f%% of %s enhancers of only one are found to change, and %.0f%% of %s "
        "sites of neither",
        *(B, A, 100 * (found == planted)[planted != 0].mean(), (planted != 0).sum()),
        *(100 * (found != 0)[~in_b & ~in_a].mean(), (~in_b & ~in_a).sum()),
    )


def _compare_meaning(results: Results, outdir: Path, truth: Path) -> None:
    assert results.enrichment is not None and results.factors is not None
    terms = results.enrichment[results.enrichment["test"] == "gene_set"].groupby("subset").first()
    factors = results.factors.groupby("subset").first()
    for sample in results.enhancers:
        if (subset := f"specific to {sample}") in terms.index.intersection(factors.index):
            log.info(
                '%s: the first pathway is "%s" (q = %.1g) and the first factor %s; planted were '
                '"%s development" and %s2',
                *(sample, terms["name"][subset], terms["qvalue"][subset]),
                *(factors["factor"][subset], sample, sample.upper()),
            )
    for found in map(recorded_findings, results.run.steps):
        if isinstance(found, RnaFindings):
            log.info("%s: the test that genes follow enhancers has p = %.1g", B, found.pvalue)
    states = read_regions(outdir / B / f"{B}.states.bed")
    primed, poised = (read_regions(truth / f"{B}.{state}.bed") for state in ("primed", "poised"))
    for state, planted in ("primed", primed[~overlaps(primed, poised)]), ("poised", poised):
        share = overlaps(planted, states[states["name"] == state]).mean()
        log.info("%s: %.0f%% of %s planted %s sites found", B, 100 * share, len(planted), state)
