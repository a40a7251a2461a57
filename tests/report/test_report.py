import json
import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from enhound.formats.bigwig.reader import BigWig
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.results.run_record import read_run
from enhound.genome.chromosomes import Genome
from enhound.report.sections import compare_samples
from enhound.report.signal import Lane
from enhound.steps.shared.methods_text import methods_paragraph

GENOME = Genome({"chr1": 200_000, "chr2": 50_050})
ODD_NAME = "<b>x</b> $\\a$ 心"


class Page(HTMLParser):
    """A report's tags, visible text and table rows."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.rows, self.text = [], [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")

    def handle_data(self, data):
        self.text += data
        if self.lasttag in ("td", "a", "button") and self.rows and "\n" not in data:
            self.rows[-1][-1] += data

    def pictures(self):
        return [attributes["alt"] for tag, attributes in self.tags if tag == "img"]


def calls(starts):
    starts = np.array(starts, dtype=int)
    return pd.DataFrame(
        {
            "chrom": pd.Categorical(["chr1"] * len(starts), categories=GENOME.names),
            "start": starts,
            "end": starts + 500,
            "id": [f"chr1:{start}-{start + 500}" for start in starts],
            "score": 600 + starts // 1000,
            "methods": "reptile,gep",
            "tss_distance": 1500,
            "nearest_gene": "<i>Gene</i>",
            **dict.fromkeys(["chromatin", "loops", "categories_available"], 1),
            "activity_score": 2,
        }
    ).assign(categories_available=2)


def step(name, sample="", mark="", warnings=(), **facts):
    return {"step": name, "sample": sample, "mark": mark, "facts": facts, "warnings": warnings}


def write_run(folder, starts, steps=(), options=None):
    """A run with these calls in each sample; None makes a sample a mere reference."""
    folder.mkdir(exist_ok=True)
    ramp = np.linspace(0, 1, 2000)
    write_bigwig(folder / "track.bw", GENOME, 100, [("chr1", ramp)])
    (folder / "peaks.bed").write_text("chr1\t100\t900\n")
    samples = {}
    for number, (name, own) in enumerate(starts.items()):
        files = {"H3K27ac": "track.bw", "Meth": "track.bw", "DNase peaks": "peaks.bed"}
        if own is not None:
            calls(own).to_csv(folder / f"{number}.tsv", sep="\t", index=False)
            files |= {"enhancers": f"{number}.tsv", "enhancers_bed": f"{number}.bed"}
        samples[name] = {"methods": [] if own is None else ["REPTILE", "GEP"], "files": files}
    record = {
        "version": "1.2.3",
        "libraries": {"numpy": "2.0"},
        "options": options or {},
        "genome": GENOME.sizes,
        "inputs": [{"file": "<u>.bam", "sample": "a", "mark": "x", "kind": "reads", "sha256": "0"}],
        "skipped": ["No DMRs, as <em>one</em> sample has methylation."],
        "samples": samples,
        "cohort": {},
        "models": {name: {"REPTILE": "forest-1", "GEP": "peaks-2"} for name in starts},
        "steps": steps,
    }
    (folder / "run.json").write_text(json.dumps(record))
    return folder / "run.json"


@pytest.fixture(scope="module")
def results(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report") / "results"
    starts = {ODD_NAME: [200, 90_000, 9000], "001": [9100, 199_500], "none": [], "ref": None}
    steps = [
        step("wgbs-count", "001", "Meth", methylation={"reads_per_cpg": 3.5, "mean_level": 0.75}),
        step("wgbs-bin", "001", "Meth", ["Coverage is <b>low</b>."]),
        step("reptile-predict", "001", enrichment={"H3K27ac": 12.5}, marks=["H3K27ac", "Meth"]),
        step(
            "consensus",
            specific={"x": 2, "y": 1, "z": 0},
            called={"x": 3, "y": 2, "z": 0},
            groups={ODD_NAME: "x", "001": "y", "none": "z"},
        ),
    ]
    run = write_run(folder, starts, steps, {"reptile-cutoff": 0.7, "wgbs-bin-size": 50})
    cli(
        *("report", "--run", run, "--output", folder / "report.html"),
        *("--igv", folder / "igv/session.xml", "--multiqc", folder / "multiqc"),
        *("--figures", folder / "figures"),
    )
    return folder


def test_the_answer_and_the_warnings_come_first(results):
    page = Page(results / "report.html")
    methods = "REPTILE (forest-1), GEP (peaks-2)"
    assert page.rows[1:4] == [
        [ODD_NAME, "3", "2", "0.6", methods],
        ["001", "2", "1", "0.4", methods],
        ["none", "0", "0", "0", methods],
    ]
    assert page.rows[5] == ["001", "3.5", "75.0", "12.5"]
    assert "0 to 3 enhancers in each of 3 samples" in page.text
    assert "001: Coverage is <b>low</b>." in page.text
    assert "none: No enhancer was found" in page.text
    assert "Used only for comparison: ref." in page.text


def test_every_plot_is_in_the_page_and_nothing_is_fetched(results):
    page = Page(results / "report.html")
    assert page.pictures()[:14] == [
        *("Similarity between samples", "Sample-specific enhancers", "Scores", "Widths"),
        *("Distance to genes", "Agreement between the methods", "Activity scores"),
        *("Evidence by kind", "Signal around enhancers", "Methylation around enhancers"),
        *("Peaks around enhancers", "chr1:90000-90500", "chr1:9000-9500", "Scores"),
    ]
    links = [tag[key] for _, tag in page.tags for key in ("src", "href") if key in tag]
    assert all(link.startswith(("data:", "#")) for link in links)


def test_users_text_stays_text(results):
    page = Page(results / "report.html")
    assert not {"i", "u", "em"} & {tag for tag, _ in page.tags}
    assert "<b>x</b>" not in (results / "report.html").read_text()
    assert "<i>Gene</i>" in page.text and "<u>.bam" in page.text


def test_methods_give_versions_models_changed_options_and_citations(results):
    text = (results / "figures/methods.txt").read_text()
    for part in (
        "enhound 1.2.3 (numpy 2.0)",
        "forest-1",
        "above 0.7",
        "--reptile-cutoff 0.7",
        "50 bp bins",
    ):
        assert part in text
    assert "10.1073/pnas.1618353114" in text
    assert "GEP" not in text and "DMRs" not in text  # no such step is on record


def test_the_methods_name_only_the_filters_that_dropped_calls(tmp_path):
    def methods(**dropped):
        run = write_run(tmp_path, {"a": [5000]}, [step("combine", "a", **dropped)])
        return methods_paragraph(read_run(run))

    assert "score of 700" in methods(below_lone_score=3, beyond_max_sites=0)
    capped = methods(below_lone_score=0, beyond_max_sites=9)
    assert "Beyond 80,000 enhancers" in capped and "score of 700" not in capped


def test_the_igv_session_finds_its_files(results):
    session = ElementTree.parse(results / "igv/session.xml").getroot()
    paths = {resource.get("name"): resource.get("path") for resource in session.iter("Resource")}
    assert paths[f"{ODD_NAME} enhancers"] == "0.bed"
    assert paths["ref H3K27ac"] == "track.bw"
    assert session.get("locus") == "chr1:80001-100500"


def test_figures_and_tables_are_written_under_safe_names(results):
    names = [path.name for path in (results / "figures").iterdir()]
    assert all(re.fullmatch(r"[\w-]+\.(png|tsv|txt)", name, re.ASCII) for name in names)
    assert len(Image.open(results / "figures/2_001_scores.png").getcolors()) > 10
    best = pd.read_csv(results / "figures/2_001_top_enhancers.tsv", sep="\t")
    assert list(best["Score"]) == [799, 609]
    assert set(best["Evidence"]) == {"Chromatin, Loop"}


def test_multiqc_tables_hold_the_counts(results):
    section = json.loads((results / "multiqc/enhound_mqc.json").read_text())
    assert section["data"]["001"]["Enhancers"] == 2
    assert section["data"]["001"]["Reads per CpG"] == 3.5


@pytest.mark.skipif(not shutil.which("multiqc"), reason="multiqc is not on PATH")
def test_multiqc_reads_its_tables(results, tmp_path):
    command = ["multiqc", "--strict", "--no-version-check", "--no-ai", results / "multiqc"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    general = (tmp_path / "multiqc_data/multiqc_general_stats.txt").read_text()
    assert re.search(r"^001\t2\b", general, re.MULTILINE)


def test_signal_around_calls_equals_a_mean_over_bases(tmp_path):
    rng = np.random.default_rng(0)
    bins = np.where(rng.random(2000) < 0.3, np.nan, 100 * rng.random(2000)).astype(np.float32)
    write_bigwig(tmp_path / "t.bw", GENOME, 100, [("chr1", bins)])
    peaks = calls([300, 500, 70_300])
    in_peak = np.zeros(201_000)
    for peak in peaks.itertuples():
        in_peak[peak.start : peak.end] = 1
    by_base = np.r_[np.repeat(bins / 100, 100), np.full(1000, np.nan)]
    chosen = calls([70_013, 150, 199_500])
    for lane, values in (
        (Lane("Methylation", "methylation", BigWig(tmp_path / "t.bw")), by_base),
        (Lane("DNase peaks", "peaks", peaks), in_peak),
    ):
        plain = [
            [
                pd.Series(values[max(left, 0) : max(left + 200, 0)]).mean()
                for left in range(start + 250 - 1000, start + 250 + 1000, 200)
            ]
            for start in chosen["start"]
        ]
        np.testing.assert_allclose(lane.around(chosen, 1000, 10), plain, rtol=1e-5)


def test_similarity_is_the_share_of_either_that_is_in_both():
    cohort = {"a": calls([0, 1000, 2000]), "b": calls([1100, 2100, 5000]), "c": calls([])}
    cohort["b"]["score"] = 0
    shared = compare_samples(cohort)
    assert shared.to_numpy().tolist() == [[100, 50, 0], [50, 100, 0], [0, 0, 0]]


def test_specific_sites_are_reported_only_where_the_signal_was_compared(cli, tmp_path):
    old = {"consensus": 3, "specific": {"a": 777, "b": 1}}
    new = old | {"groups": {"a": "a", "b": "b"}, "called": {"a": 900, "b": 2}}
    for facts in old, new:
        run = write_run(tmp_path, {"a": [5000], "b": [9000]}, [step("consensus", **facts)])
        cli("report", "--run", run, "--output", tmp_path / "report.html")
        text = Page(tmp_path / "report.html").text
        assert ("777" in text) == ("3.5 times better" in text) == (facts is new)


def test_files_may_be_elsewhere_or_absent(cli, tmp_path):
    run = write_run(tmp_path, {"a": [5000]})
    (tmp_path / "0.tsv").rename(tmp_path / "dataset_1.dat")
    (tmp_path / "track.bw").rename(tmp_path / "dataset_2.dat")
    command = ["report", "--run", run, "--output", tmp_path / "report.html"]
    assert "--file SAMPLE enhancers FILE" in cli(*command, code=1).stderr
    command += ["--file", "a", "enhancers", tmp_path / "dataset_1.dat"]
    cli(*command, "--file", "a", "Meth", tmp_path / "dataset_2.dat")
    page = Page(tmp_path / "report.html")
    assert "1 enhancer in a" in page.text
    assert "Methylation around enhancers" in page.pictures()
    assert "Signal around enhancers" not in page.pictures()
    assert "no sample" in cli(*command, "--file", "b", "Meth", run, code=1).stderr
    assert "has no file" in cli(*command, "--file", "a", "tracks", run, code=2).stderr


@pytest.mark.parametrize("starts", [{"a": []}, {"a": None}, {"a": [], "b": []}])
def test_a_run_without_calls_still_has_a_report(cli, tmp_path, starts):
    run = write_run(tmp_path, starts)
    extras = ["--igv", tmp_path / "i", "--multiqc", tmp_path / "m", "--figures", tmp_path / "f"]
    cli("report", "--run", run, "--output", tmp_path / "report.html", *extras)
    assert re.search("No (enhancer was found|sample was)", Page(tmp_path / "report.html").text)


def test_the_report_never_replaces_a_result(cli, tmp_path):
    run = write_run(tmp_path, {"a": [5000]})
    before = (tmp_path / "0.tsv").read_text()
    cli("report", "--run", run, "--output", tmp_path / "0.tsv", code=2)
    assert (tmp_path / "0.tsv").read_text() == before


@pytest.mark.parametrize("text", ["", "[]", '{"samples": {"a": 1}}', '{"version": "1"'])
def test_another_file_is_not_taken_for_run_json(cli, tmp_path, text):
    (tmp_path / "run.json").write_text(text)
    result = cli("report", "--run", tmp_path / "run.json", "--output", tmp_path / "r", code=1)
    assert "not a run.json" in result.stderr


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_a_browser_shows_and_sorts_the_page_with_no_error(results, tmp_path):
    probe = """<script>addEventListener("load", () => {
      const table = document.querySelector("table"), heading = table.rows[0].cells[1];
      heading.click(), heading.click();
      const counts = [...table.tBodies[0].rows].map((row) => row.cells[1].textContent);
      const drawn = [...document.images].every((image) => image.naturalWidth > 0);
      console.log(`counts ${counts}, drawn ${drawn}`);
    })</script>"""
    page = tmp_path / "page.html"
    page.write_text((results / "report.html").read_text() + probe)
    offline = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking"]
    command = ["chromium", "--headless", "--no-sandbox", f"--user-data-dir={tmp_path}", *offline]
    command += ["--enable-logging=stderr", "--dump-dom", page.as_uri()]
    shown = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
    assert re.findall(r'CONSOLE[^"]*"(.*)", source', shown.stderr) == ["counts 0,2,3, drawn true"]
