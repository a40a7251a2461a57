"""Prints how often the right gene is named, in several cell types, as Markdown tables.

python benchmarks/accuracy_links_genes.py

The chance that a gene is on is fitted without the cell type at hand. The link score is fitted in
K562, where each chromosome is held out. The last tables come from `run`, with the bundled models.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from accuracy_links import Trial, estimate, table, unseen
from link_models import (
    CELL_TYPES,
    DATA,
    LEVELS,
    cell_type,
    crispr_screen,
)
from link_truths import (
    active,
    beside_given_away,
    gene_accuracies,
    genes_of,
    nearest,
    share_named,
    share_to_silent,
    tested_pairs,
    truths,
)

import enhound
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.loops import read_loops
from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.links.best import best_gene_rows
from enhound.links.inputs import pooled
from enhound.links.landscape import Landscape
from enhound.links.scoring import pair_scores
from enhound.links.screen import best_per_pair, screen_features
from enhound.links.training import fit_scorer

LOOPS = {"K562": "k562/*looplist*", "GM12878": "gm12878/*looplist*"}
ANNOTATIONS = {
    "One TSS a gene": DATA / "hg19" / "CollapsedGeneBounds.hg19.bed.gz",
    "All of GENCODE's": DATA / "hg19" / "gencode19.all_starts.gtf.gz",
}
KNOWN_ENHANCERS = {
    "TAL1": ("chr1", 47_646_900),
    "HDAC6": ("chrX", 48_659_000),
    "MYC": ("chr8", 128_972_500),
}


def held_out_landscape(sample, **changes):
    return unseen(replace(cell_type(sample), **changes), sample.split("_")[0])


def best_genes():
    for sample, (assembly, *_) in CELL_TYPES.items():
        for name, truth in truths(sample.split("_")[0], assembly).items():
            yield sample, name, *_named(sample, truth)
            if "variants" in name:
                acetylated = intervals.overlaps(truth, pooled(cell_type(sample).acetylated))
                yield sample, f"{name} in its H3K27ac peaks", *_named(sample, truth[acetylated])


def _named(sample, truth):
    def ours(**changes):
        landscape = held_out_landscape(sample, regions=truth[PLACE], **changes)
        names = np.append(landscape.genes["gene"].to_numpy(object), None)
        return f"{share_named(truth, names[best_gene_rows(truth, landscape)]):.3f}"

    genes = Landscape(cell_type(sample)).genes
    baselines = (nearest(truth, each)[0] for each in (active(genes), genes[genes["coding"]]))
    looped = ours(loops=read_loops(next(DATA.glob(LOOPS[sample])))) if sample in LOOPS else ""
    shares = (f"{share_named(truth, names):.3f}" for names in baselines)
    return truth.groupby(PLACE).ngroups, ours(), looped, *shares


def link_counts(landscape, scorer, linked_genes):
    """For each gene, its links that reach the cutoff."""
    score, counts = pair_scores(landscape, scorer), np.zeros(len(landscape.genes))
    for element, gene in landscape.pairs(np.flatnonzero(linked_genes)):
        kept = landscape.linkable(element, gene) & (score(element, gene) >= scorer.cutoff)
        np.add.at(counts, gene, kept)
    return counts


def taking_genes_as_on(landscape):
    """The baseline: every gene with an active promoter is taken to be on."""
    landscape.genes = landscape.genes.assign(chance_on=1.0, likely_on=~landscape.genes["silent"])
    return landscape


def scores():
    screen = crispr_screen("hg19")
    eqtls = tested_pairs("GM12878.GEUVADIS").assign(regulated=lambda pairs: pairs["linked"] == 1)
    versions = {
        "The score, with H3K4me3": held_out_landscape,
        "The score, without": lambda *a, **k: held_out_landscape(*a, **k, trimethylated=()),
        "Taking genes to be on": lambda *a, **k: taking_genes_as_on(held_out_landscape(*a, **k)),
    }
    for name, landscape_of in versions.items():
        trial = Trial(screen, landscape_of("K562"))
        scorer = fit_scorer(screen, trial.rows)
        rows = screen_features(eqtls, landscape_of("GM12878", regions=eqtls[PLACE]))
        on_eqtls = estimate(eqtls, best_per_pair(rows, scorer.score(rows), len(eqtls)))
        silent = []
        for cell in LEVELS:
            landscape = landscape_of(cell)
            fitted = scorer
            if landscape.inputs.kinds != cell_type("K562").kinds:
                alike = landscape_of("K562", open=())
                fitted = fit_scorer(screen, screen_features(screen, alike))
            counts = link_counts(landscape, fitted, landscape.genes["likely_on"])
            silent.append(f"{share_to_silent(counts, landscape.genes, cell):.3f}")
        yield name, estimate(screen, trial.held["score"]), on_eqtls, *silent
    nearness = -(intervals.centres(eqtls)["start"] - eqtls["tss"]).abs()
    distance = estimate(screen, -screen["distanceToTSS"]), estimate(eqtls, nearness)
    yield "Distance", *distance, *[""] * len(LEVELS)


def linked_as(results, gene, chrom, position):
    """What the calls within 500 bp say of the gene."""
    place = pd.DataFrame({"chrom": [chrom], "start": position - 500, "end": position + 500})
    calls = results.enhancers["K562"]
    calls = calls[intervals.overlaps(calls, place)]
    links = results.links["K562"].query("gene == @gene")
    score = links.loc[intervals.overlaps(links, calls), "score"].max()
    if calls.empty or np.isnan(score):
        return "not called" if calls.empty else "not linked"
    return f"{score:.2f}, best gene" if gene in set(calls["best_gene"]) else f"{score:.2f}"


def annotations(runs):
    for name, results in runs.items():
        annotation = read_annotation(ANNOTATIONS[name])
        calls, genes = results.enhancers["K562"], genes_of(results, "K562", annotation)
        non_coding = results.links["K562"]["gene"].isin(genes.loc[~genes["coding"], "gene"]).mean()
        figures = {t: v for t, v, _ in gene_accuracies(results, "K562", "K562", "hg19", annotation)}
        shares = beside_given_away(calls, genes), non_coding, figures["Links to genes under 1 TPM"]
        known = (linked_as(results, gene, *place) for gene, place in KNOWN_ENHANCERS.items())
        yield name, *(f"{share:.3f}" for share in shares), *known


def agreement(runs):
    """Over the calls of both runs: by the best gene, and by the nearest active gene."""
    named = []
    for name, results in runs.items():
        calls = results.enhancers["K562"]
        genes = genes_of(results, "K562", read_annotation(ANNOTATIONS[name]))
        named.append(calls.assign(nearest=nearest(calls, active(genes))[0]))
    both = named[0].merge(named[1], on="id")
    same = ((both[f"{rule}_x"] == both[f"{rule}_y"]).mean() for rule in ("best_gene", "nearest"))
    yield f"{len(both):,}", *(f"{share:.3f}" for share in same)


def run(annotation, outdir):
    genome, sheet = DATA / "hg19" / "hg19.chrom.sizes", DATA / "k562" / "samplesheet.csv"
    enhound.run(input=sheet, genome=genome, annotation=annotation, outdir=outdir, threads=1)
    return enhound.read_results(outdir)


def main():
    rules = ["Best gene", "With loops", "Nearest active gene", "Nearest coding gene"]
    table(["Sample", "Truth", "Places", *rules], best_genes())
    silent = [f"Links under 1 TPM, {cell}" for cell in LEVELS]
    table(["Average precision", "K562's CRISPR", "GM12878's eQTLs", *silent], scores())
    with tempfile.TemporaryDirectory() as folder:
        runs = {name: run(file, Path(folder) / file.name) for name, file in ANNOTATIONS.items()}
        shares = ["Calls beside a TSS given away", "Links to non-coding genes", "Under 1 TPM"]
        table(["K562 with", *shares, *KNOWN_ENHANCERS], annotations(runs))
        table(["Calls of both", "Same best gene", "Same nearest active gene"], agreement(runs))


if __name__ == "__main__":
    main()
