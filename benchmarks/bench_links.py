"""link-genes on K562. Its accuracy beside other methods is in accuracy_links.py."""

import pandas as pd
from harness import REAL_DATA, Comparison, available, enhound


def run(bench):
    k562, hg19 = REAL_DATA / "k562", REAL_DATA / "hg19"
    if not available(k562):
        return
    files = ["--input", k562 / "samplesheet.csv", "--regions", k562 / "gep_example_predictions.bed"]
    files += ["--genome", hg19 / "hg19.chrom.sizes"]
    files += [
        "--annotation",
        hg19 / "GENCODEv19-TSSs.bed.gz",
        "--site-links",
        bench.folder / "links",
    ]
    cases = {"its peaks": [], "with loops and factors": ["--evidence", k562 / "evidence.csv"]}
    for name, more in cases.items():
        cost = enhound("link-genes", *files, *more)
        links = pd.read_csv(bench.folder / "links", sep="\t")
        found = f"{len(links):,} links to {links['gene'].nunique():,} genes"
        yield Comparison(f"link-genes, real K562, {name}", cost, agreement=found)
