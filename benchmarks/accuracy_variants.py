"""How often a run names the right gene for the credible sets of UK Biobank traits."""

import tempfile
from pathlib import Path

import pandas as pd
from harness import REAL_DATA

import enhound

SETS = REAL_DATA / "gwas/UKBB_silver_standard.hg38.tsv.gz"
FILES = [
    ("K562", "DNase", REAL_DATA / "k562_hg38/DNase_from_counts.narrowPeak.gz"),
    ("K562", "H3K27ac", REAL_DATA / "k562_hg38/H3K27ac_ENCFF864OSZ.narrowPeak.gz"),
    *(
        (name, "H3K27ac", REAL_DATA / f"panel/peaks/{name}.H3K27ac.txt.gz")
        for name in ("A549_443MVY", "Kasumi_ChIP", "stomach")
    ),
]


def main():
    with tempfile.TemporaryDirectory() as folder:
        genes = REAL_DATA / "hg38/CollapsedGeneBounds.hg38.bed.gz"
        enhound.run(
            file=FILES,
            genome="hg38",
            annotation=genes,
            variants=SETS,
            outdir=Path(folder),
            threads=1,
        )
        sets = enhound.read_results(folder).credible_sets
    truth = pd.read_table(SETS).rename(columns={"cs": "credible_set"})
    sets = sets.merge(truth[["trait", "credible_set", "gene"]].drop_duplicates())
    others = sets["other_genes"].fillna("").str.split(",")
    right = pd.DataFrame(
        {
            "nearest_gene": sets["nearest_gene"] == sets["gene"],
            "best_gene": sets["best_gene"] == sets["gene"],
            "among other_genes": [
                gene in genes for gene, genes in zip(sets["gene"], others, strict=True)
            ],
        }
    )
    right["any of them"] = right.any(axis="columns")
    inside = sets["enhancer"].notna()
    for name, chosen in (
        ("All", sets.index),
        ("With a variant in an enhancer", sets.index[inside]),
    ):
        print(f"{name}: {len(chosen)} sets, {sets['gene'][chosen].nunique()} genes")
        print(right.loc[chosen].mean().round(2).to_string())
    counts = sets["other_genes"][inside].str.count(",").add(1).fillna(0)
    print(f"Other genes a set in an enhancer: {counts.mean():.1f}")


if __name__ == "__main__":
    main()
