"""The report: its cost for one real sample, and its size for a cohort of 50."""

from harness import REAL_DATA, Comparison, available, enhound


def timed_report(work, folder, *options):
    enhound("run", *options, "--outdir", folder)
    page = folder / "again.html"
    cost = enhound("report", "--run", folder / "run.json", "--output", page)
    assert page.read_bytes() == (folder / "report.html").read_bytes()
    size = f"{page.stat().st_size / 1e6:.2f} MB, the same page as the run's"
    return Comparison(f"`report`, {work}", cost, agreement=size)


def run(bench):
    if available(REAL_DATA):
        mouse, k562, hg19 = (REAL_DATA / name for name in ("mouse", "k562", "hg19"))
        yield timed_report(
            "mouse chr19",
            bench.folder / "mouse",
            *("--input", mouse / "samplesheet.csv", "--dmrs", mouse / "dmrs.chr19.bed"),
        )
        yield timed_report(
            "K562, whole genome",
            bench.folder / "k562",
            *("--input", k562 / "samplesheet.csv", "--evidence", k562 / "evidence.csv"),
            *("--genome", hg19 / "hg19.chrom.sizes"),
            *("--annotation", hg19 / "gencode.v19.coding_tss.tsv.gz"),
        )
    marks = "Meth,H3K4me1,H3K4me2,H3K4me3,H3K27ac,H3K27me3,H3K9ac"
    for samples in (1, 50):
        data = bench.folder / f"cohort{samples}"
        enhound(
            *("simulate", "--outdir", data, "--samples", samples, "--seed", bench.seed),
            *("--genome-size", 6_000_000, "--bigwigs", "--marks", marks),
        )
        yield timed_report(
            f"{samples} simulated sample{'s' * (samples > 1)}, 7 tracks each",
            data / "results",
            *("--input", data / "samplesheet.csv", "--evidence", data / "evidence.csv"),
            *("--genome", data / "genome.fa.gz", "--annotation", data / "genes.gtf"),
            *("--dmrs", data / "truth/dmrs.bed"),
        )
