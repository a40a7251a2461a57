"""`activity-score` and `enrich`, small and large."""

import numpy as np
import pandas as pd
from harness import REAL_DATA, Comparison, available, enhound

LETTERS = np.frombuffer(b"ACGT", np.uint8)
WIDTH, SPACING, CHROMOSOMES = 1_000, 5_000, 5


def run(bench):
    rng = np.random.default_rng(bench.seed)
    yield from simulated(bench.folder, rng, enhancers=100, motifs=10, variants=1_000)
    yield from simulated(bench.folder, rng, enhancers=50_000, motifs=500, variants=500_000)
    if available(REAL_DATA):
        yield from k562(bench.folder / "out.tsv")


def simulated(folder, rng, enhancers, motifs, variants):
    """Every other enhancer holds the first motif, and the first trait's and genes' variants."""
    matrices = [rng.dirichlet([0.2] * 4, width) for width in [20, *rng.integers(6, 22, motifs - 1)]]
    with open(folder / "motifs", "w") as file:
        for index, matrix in enumerate(matrices):
            np.savetxt(file, 100 * matrix.T, "%.0f", header=f">m{index}", comments="")
    starts = np.arange(enhancers // CHROMOSOMES) * SPACING
    length = len(starts) * SPACING
    with open(folder / "fasta", "wb") as file:
        for chrom in range(1, CHROMOSOMES + 1):
            codes = rng.integers(0, 4, length, np.uint8)
            codes[starts[::2, None] + np.arange(20)] = matrices[0].argmax(axis=1)
            rows = np.pad(LETTERS[codes].reshape(-1, 50), [(0, 0), (0, 1)], constant_values=10)
            file.write(b">chr%d\n" % chrom + rows.tobytes())
    names = range(1, CHROMOSOMES + 1)
    (folder / "sizes").write_text("".join(f"chr{n}\t{length}\n" for n in names))
    (folder / "calls").write_text(
        "".join(f"{n}\t{s}\t{s + WIDTH}\n" for n in names for s in starts)
    )
    write_variants(folder, rng, variants, length)

    out = folder / "out.tsv"
    common = ["--regions", folder / "calls", "--output", out, "--threads", 1]
    with_fasta = [*common, "--genome", folder / "fasta"]
    size = f"{motifs} motifs on {enhancers:,} enhancers of 1 kb"
    score = ["activity-score", *with_fasta, "--evidence-file", "S", "motifs", folder / "motifs"]
    if enhancers < 1_000:
        enhound(*score)  # compiles the scan
    cost = enhound(*score)
    point = pd.read_csv(out, sep="\t")["motifs"]
    planted, random = point[::2].mean(), point[1::2].mean()
    assert planted == 1 and random < 0.1 + 1 / len(point) ** 0.5
    earned = f"the point for {planted:.0%} of planted, {random:.1%} of random"
    yield Comparison(f"activity-score, {size}", cost, agreement=earned)
    yield enrich(size, "m0", out, *with_fasta, "--motifs", folder / "motifs")
    with_sizes = [*common, "--genome", folder / "sizes"]
    yield enrich(f"{variants:,} GWAS rows", "trait 0", out, *with_sizes, "--gwas", folder / "gwas")
    genes = ["--eqtls", folder / "eqtls", "--expression", folder / "expression"]
    yield enrich(f"{variants:,} eQTLs", "eQTL-linked genes", out, *with_sizes, *genes)


def write_variants(folder, rng, count, length):
    chrom, position = rng.integers(1, CHROMOSOMES + 1, count), rng.integers(1, length, count)
    trait = rng.integers(0, count // 50, count)
    position = np.where(trait == 0, position // SPACING * SPACING + 1, position)
    catalog = pd.DataFrame({"DISEASE/TRAIT": [f"trait {t}" for t in trait], "CHR_ID": chrom})
    padding = {f"other {i}": "some text" for i in range(31)}
    catalog.assign(CHR_POS=position, **padding).to_csv(folder / "gwas", sep="\t", index=False)
    linked = (position - 1) % SPACING < WIDTH
    gene = rng.integers(0, count // 50, count) * 2 + linked
    ids = [f"chr{c}_{p}_A_G" for c, p in zip(chrom, position, strict=True)]
    pd.DataFrame({"variant_id": ids, "gene_id": gene}).to_csv(
        folder / "eqtls", sep="\t", index=False
    )
    genes = np.unique(gene)
    levels = pd.DataFrame({"gene_id": genes, "TPM": rng.lognormal(2 * (genes % 2))})
    levels.to_csv(folder / "expression", sep="\t", index=False)


def enrich(work, planted, out, *arguments):
    cost = enhound("enrich", *arguments)
    top = pd.read_csv(out, sep="\t").iloc[0]
    assert top["name"] == planted and top["qvalue"] < 0.05
    return Comparison(f"enrich, {work}", cost, agreement="the planted signal ranks first")


def k562(out):
    cells, hg19 = REAL_DATA / "k562", REAL_DATA / "hg19"
    common = ["--regions", cells / "gep_example_predictions.bed", "--output", out]
    common += ["--genome", hg19 / "hg19.chrom.sizes", "--threads", 1]
    evidence = ["--evidence", cells / "evidence.csv"]
    genes = ["--annotation", hg19 / "gencode.v19.coding_tss.tsv.gz"]
    yield Comparison("activity-score, K562", enhound("activity-score", *common, *evidence, *genes))
    tests = [
        "--gwas",
        hg19 / "gwascatalog20120320.txt.gz",
        "--overlap",
        cells / "fantom5_enhancers.bed",
    ]
    yield Comparison("enrich, K562, GWAS and overlap", enhound("enrich", *common, *tests))
