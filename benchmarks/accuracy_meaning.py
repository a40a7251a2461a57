"""Pathways, factors, RNA and states on real data.

python benchmarks/accuracy_meaning.py [pathways] [nulls] [factors] [rna] [states]
"""

import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from harness import REAL_DATA
from sklearn.metrics import roc_auc_score

import enhound
from enhound.annotate.nearby_genes import NearbyGenes
from enhound.annotate.targets import with_nearest_tss
from enhound.evaluate.enrichment_gene_sets import GeneSetTest
from enhound.formats.annotation.gene_sets import read_gene_sets
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.bed import read_regions, write_bed
from enhound.formats.results.enhancers import read_enhancers
from enhound.genome import intervals
from enhound.genome.places import PLACE

GO = REAL_DATA / "gene_sets/GO_Biological_Process_2021.gmt.gz"
HG19 = REAL_DATA / "hg19/CollapsedGeneBounds.hg19.bed.gz"
HG38 = REAL_DATA / "hg38/CollapsedGeneBounds.hg38.bed.gz"
# Model-labelled: words of the terms that a textbook would give each cell type.
KNOWN = {
    "K562": "erythro|heme|hemoglobin|megakaryo|porphyrin|myeloid cell diff|platelet|gas transport",
    "GM12878": "B cell|lymphocyte",
    "HUVEC": "angiogen|endothel|vascul|blood vessel",
    "microglia": "immun|inflamm|neutrophil|cytokine|phagocyt|macrophage|microglia",
    "astrocyte": "nervous|neuro|astro|glia|synap|axon|glutamate",
    "neuron": "synap",
    "oligo": "myelin|oligodendro|ensheath",
}
DRAWS = 200


@cache
def cell_lines(scratch):
    sheets = [REAL_DATA / line / "samplesheet.csv" for line in ("k562", "gm12878", "huvec")]
    rows = [
        (sample, mark, sheet.parent / file)
        for sheet in sheets
        for sample, mark, file in pd.read_csv(sheet).to_numpy()
    ]
    out = scratch / "lines"
    enhound.run(file=rows, genome="hg19", annotation=HG19, gene_sets=GO, outdir=out, threads=1)
    return out


def show_terms(name, table):
    is_known = table["name"].str.contains(KNOWN[name]).to_numpy()
    first = table.iloc[is_known.argmax()]
    print(
        f"{name}: rank {is_known.argmax() + 1}, {first['name']}, q = {first['qvalue']:.1g}; "
        f"{is_known[:20].sum()} known of the first 20; {(table['qvalue'] <= 0.05).sum()} found"
    )


def pathways(scratch):
    for subset, table in pd.read_table(cell_lines(scratch) / "enrichment.tsv").groupby("subset"):
        show_terms(subset.split()[-1], table)
    brain = REAL_DATA / "designs/brain"
    for b, a in ("microglia", "astrocyte"), ("neuron", "oligo"):
        sides = {"gained": scratch / b, "lost": scratch / a}
        given = {"counts": brain / "counts.tsv.gz", "design": brain / "design.tsv"}
        enhound.compare(**given, **sides, contrast=f"{b}:{a}", output=scratch / "changes")
        for sites in sides.values():
            given = {"genome": "hg19", "annotation": HG19, "gene_sets": GO}
            out = scratch / "out"
            enhound.enrich(**given, regions=sites, background=scratch / "changes", output=out)
            show_terms(sites.name, pd.read_table(out))


def nulls(scratch):
    sites = read_enhancers(cell_lines(scratch) / "consensus.tsv")[PLACE]
    test = GeneSetTest(read_gene_sets([GO]), NearbyGenes(read_annotation(HG19).tss), sites)
    places, random = intervals.on_axis(sites)[0], np.random.default_rng(0)
    for share in 0.1, 0.01:
        for size in 1, 100_000, 1_000_000:
            found, start = 0, time.process_time()
            for _ in range(DRAWS):
                block = pd.factorize((places + random.integers(size)) // size)[0]
                chosen = (random.random(block.max() + 1) < share)[block]
                found += test.table(sites[chosen])["qvalue"].min() <= 0.05
            seconds = (time.process_time() - start) / DRAWS
            print(f"{share:.0%} in blocks of {size:,}: {found} of {DRAWS}; {seconds:.2f} s each")


def factors(scratch):
    """The sequences are laid along one made-up chromosome, in random order."""
    levels = {"K562": "k562_hg38/TPM_ENCFF934YBO.tsv.gz", "HepG2": "rna/HepG2_genes.txt.gz"}
    tables = {n: pd.read_table(REAL_DATA / f"sequence/{n}_DHS_200bp.hg38.tsv.gz") for n in levels}
    both = pd.concat(tables, names=["line"]).sample(frac=1, random_state=0).reset_index()
    (scratch / "fasta").write_text(">s\n" + "\n".join(both["sequence"] + "N" * 800) + "\n")
    sites = pd.DataFrame({"chrom": "s", "start": both.index * 1000, "end": both.index * 1000 + 200})
    write_bed(sites, scratch / "both")
    for line, expression in levels.items():
        write_bed(sites[both["line"] == line], scratch / "own")
        enhound.enrich(
            regions=scratch / "own",
            background=scratch / "both",
            genome=scratch / "fasta",
            motifs=REAL_DATA / "motifs/JASPAR2026_CORE_vertebrates.jaspar.gz",
            expression=REAL_DATA / expression,
            output=scratch / "out",
            factors=scratch / "factors",
            threads=1,
        )
        print(line, pd.read_table(scratch / "factors").iloc[:10, :6], sep="\n")


def rna(scratch):
    folder, out = REAL_DATA / "rna", scratch / "skin"
    peaks = {name: folder / f"{name}_enhancers.bed.gz" for name in ("FB", "KRT")}
    table = folder / "FB_vs_KRT_degenes.csv.gz"
    enhound.run(
        file=[(name, "H3K27ac", path) for name, path in peaks.items()],
        genome="hg38",
        annotation=HG38,
        rna_changes=[("FB:KRT", table)],
        outdir=out,
        threads=1,
    )
    print(*(notes.facts for notes in enhound.read_results(out).run.steps if "auroc" in notes.facts))
    genes = pd.read_table(out / "changes/FB_vs_KRT.rna.tsv", index_col="gene")
    tss = read_annotation(HG38).promoter_tss
    fb, krt = (
        with_nearest_tss(read_regions(path), tss)["nearest_gene"].value_counts()
        for path in peaks.values()
    )
    genes["nearest"] = fb.sub(krt, fill_value=0).reindex(genes.index, fill_value=0)
    print((genes["follows"] == "yes").sum(), "genes follow:", *genes.index[:12])
    for least in 0, 1:
        own = genes[(genes["rna_fdr"] <= 0.05) & (genes["rna_log2_fold_change"].abs() > least)]
        for score in "enhancer_change", "nearest":
            auroc = roc_auc_score(own["rna_log2_fold_change"] > 0, own[score])
            print(f"{len(own):,} genes beyond {2**least}-fold, by {score}: {auroc:.3f}")


def states(scratch):
    panel = pd.read_table(REAL_DATA / "panel/files.tsv").query("sample == 'mESC'")
    mouse = REAL_DATA / "panel/genes/GREATv4.mm10.bed.gz"
    rows = [("mESC", row.mark, REAL_DATA / "panel" / row.file) for row in panel.itertuples()]
    enhound.run(file=rows, genome="mm10", annotation=mouse, outdir=scratch / "mouse", threads=1)
    for sample, results, genes, segments, strong in (
        ("K562", cell_lines(scratch), HG19, "K562_ChromHMM.chr1.hg19", "Strong"),
        ("mESC", scratch / "mouse", mouse, "mESC_E14_12_segments.mm10", "E8"),
    ):
        ours = read_regions(results / sample / f"{sample}.states.bed")
        theirs = read_regions(REAL_DATA / f"states/{segments}.bed.gz")
        own, other = intervals.overlap_pairs(ours, theirs)
        own, other = ours.iloc[own].reset_index(), theirs.iloc[other].reset_index()
        shared = np.minimum(own["end"], other["end"]) - np.maximum(own["start"], other["start"])
        bases = pd.crosstab(other["name"], own["name"], shared, aggfunc="sum").fillna(0)
        print(sample, ours["name"].value_counts(), (100 * bases / bases.sum()).round(), sep="\n")
        distal = intervals.nearest(intervals.centres(theirs), read_annotation(genes).tss)[1] > 2000
        enhancers = theirs[theirs["name"].str.contains(strong) & distal]
        active = intervals.overlaps(enhancers, ours[ours["name"] == "active"])
        marked = intervals.overlaps(enhancers, ours)
        print(
            f"Of {len(enhancers):,} distal strong enhancers, {active.mean():.1%} are active; of "
            f"the {marked.sum():,} with any state, {active[marked].mean():.1%}"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (pathways, nulls, factors, rna, states)}
    with tempfile.TemporaryDirectory() as temporary:
        for name in sys.argv[1:] or parts:
            parts[name](Path(temporary))
