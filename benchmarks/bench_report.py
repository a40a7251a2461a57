"""The report: what it costs to make, its size, and how soon a browser answers with it."""

import shutil
from statistics import median

import numpy as np
import pandas as pd
from harness import REAL_DATA, Comparison, available, enhound
from playwright.sync_api import sync_playwright

HG19 = REAL_DATA / "hg19"
HUMAN = (
    *("--genome", "hg19", "--annotation", HG19 / "CollapsedGeneBounds.hg19.bed.gz"),
    *("--variants", HG19 / "gwascatalog20120320.txt.gz"),
)
SEARCHES = ("MYC", "HBB, GATA1, TAL1", "chr2", "chr11:5,200,000-5,400,000", "rs4420638", "")
# From a keystroke to the frame that shows its answer.
TYPED = """async (text) => {
  const field = document.querySelector("[type=search]"), start = performance.now();
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => addEventListener("hashchange", done, { once: true }));
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def in_a_browser(path):
    """The median of three visits."""
    if not (program := shutil.which("chromium")):
        return "no browser at hand"
    loads, searches = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        for _ in range(3):
            page = browser.new_page()
            page.goto(path.absolute().as_uri())
            listed = "() => document.querySelector('#found b') && performance.now()"
            loads.append(page.wait_for_function(listed).json_value())
            searches.append(max(page.evaluate(TYPED, text) for text in SEARCHES))
            whole = "some calls left out" if page.locator("#thinned").count() else "every call"
            page.close()
    times = (
        f"usable in {median(loads) / 1000:.1f} s, slowest search {median(searches) / 1000:.2f} s"
    )
    return f"{whole}, {times}"


def timed_report(work, folder, *options):
    enhound("run", *options, "--outdir", folder)
    page = folder / "again.html"
    cost = enhound("report", "--run", folder / "run.json", "--output", page)
    assert page.read_bytes() == (folder / "report.html").read_bytes()
    size = f"{page.stat().st_size / 1e6:.1f} MB, {in_a_browser(page)}"
    return Comparison(f"`report`, {work}", cost, agreement=size)


def ten_human_samples(folder, seed):
    """Three cell lines, and seven copies whose peaks are moved on a third of the chromosomes."""
    lines, rows, random = ["k562", "gm12878", "huvec"], [], np.random.default_rng(seed)
    folder.mkdir(exist_ok=True)
    for number in range(10):
        source = REAL_DATA / lines[number % 3]
        moves = {f"chr{n}": random.integers(20_000, 200_000) for n in random.permutation(23)[:8]}
        for row in pd.read_csv(source / "samplesheet.csv").itertuples():
            peaks = pd.read_table(source / row.file, header=None)
            move = peaks[0].map(moves).fillna(0).astype(int) * (number >= len(lines))
            peaks[[1, 2]] = peaks[[1, 2]].sub(move, axis="index")
            name = f"{number}.{row.file.removesuffix('.gz')}"
            peaks[peaks[1] >= 0].to_csv(folder / name, sep="\t", header=False, index=False)
            rows.append(
                {
                    "sample": f"{row.sample} {'abcd'[number // 3] * 3}",
                    "mark": row.mark,
                    "file": name,
                }
            )
    pd.DataFrame(rows).to_csv(folder / "samplesheet.csv", index=False)
    return folder / "samplesheet.csv"


def run(bench):
    yield from human(bench)
    yield from cohort(bench)


def human(bench):
    if available(REAL_DATA):
        k562 = REAL_DATA / "k562"
        yield timed_report(
            "K562, whole genome",
            bench.folder / "k562",
            *("--input", k562 / "samplesheet.csv", "--evidence", k562 / "evidence.csv", *HUMAN),
        )
        sheet = ten_human_samples(bench.folder / "ten", bench.seed)
        yield timed_report("ten human samples", sheet.parent / "results", "--input", sheet, *HUMAN)


def cohort(bench):
    data, marks = bench.folder / "cohort", "Meth,H3K4me1,H3K4me2,H3K4me3,H3K27ac,H3K27me3,H3K9ac"
    enhound(
        *("simulate", "--outdir", data, "--samples", 50, "--seed", bench.seed),
        *("--genome-size", 6_000_000, "--bigwigs", "--marks", marks),
    )
    yield timed_report(
        "50 simulated samples, 7 tracks each",
        data / "results",
        *("--input", data / "samplesheet.csv", "--evidence", data / "evidence.csv"),
        *("--genome", data / "genome.fa.gz", "--annotation", data / "genes.gtf"),
        *("--dmrs", data / "truth/dmrs.bed"),
    )
