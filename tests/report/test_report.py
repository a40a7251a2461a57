import json
import re
import shutil
import subprocess
from html.parser import HTMLParser
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from galaxy.util.sanitize_html import sanitize_html
from made_runs import GENOME, ODD_NAME, calls, check, step, write_run
from PIL import Image
from sklearn.decomposition import PCA

import enhound
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.results.multiqc import write_multiqc
from enhound.formats.results.run_record import finished, read_run
from enhound.gep.peaks import pool_peaks
from enhound.report.cohort_pictures import principal_components, shared_percent
from enhound.report.privacy import folder_remover
from enhound.report.signal import NO_DATA, UNRANKED_PEAK, Lane
from enhound.report.summary import enhancers_table
from enhound.steps.shared.methods_text import methods_paragraph
from enhound.tracks.track import Track, TrackFile
from enhound.tracks.units import Unit


class Page(HTMLParser):
    """A report's tags, visible text and table rows."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.rows, self.text, self.is_in_cell = [], [], "", False
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")
            self.is_in_cell = True

    def handle_endtag(self, tag):
        self.is_in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.text += data
        if self.is_in_cell:
            self.rows[-1][-1] += data

    def pictures(self):
        return [attributes["alt"] for tag, attributes in self.tags if tag == "img"]


def reptile_facts(**changed):
    return {"model": "forest-1", "marks": ["H3K27ac", "Meth"], "enrichment": {}} | changed


@pytest.fixture(scope="module")
def results(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report") / "results"
    starts = {ODD_NAME: [200, 90_000, 9000], "001": [9100, 199_500], "none": [], "ref": None}
    steps = [
        step("wgbs-count", "001", "Meth", methylation={"reads_per_cpg": 3.5, "mean_level": 0.75}),
        step("wgbs-bin", "001", "Meth", ["Coverage is <b>low</b>."]),
        step("reptile-predict", "001", **reptile_facts(enrichment={"H3K27ac": 12.5})),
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
    methods = "REPTILE and GEP"
    assert page.rows[1:5] == [
        ["001", "Doubtful", "2", "0.5", methods],
        ["none", "Doubtful", "0", "0", methods],
        [ODD_NAME, "Not checked", "3", "0.75", methods],
        ["ref", "Not checked", "", "", ""],
    ]
    assert ["001", "3.5 (low)", "75", "12.5"] in page.rows
    assert "0 to 3 enhancers in each of 3 samples" in page.text
    assert "0 of 11 checks ran" in page.text and "nothing wrong" not in page.text
    assert "001: Coverage is <b>low</b>." in page.text
    assert "none: No enhancer was found" in page.text
    assert "Used only for comparison: ref." in page.text


def test_every_plot_is_in_the_page_and_nothing_is_fetched(results):
    page = Page(results / "report.html")
    assert page.pictures()[:12] == [
        *("Principal components of the samples", "Similarity between samples"),
        *("Marks around sites", "Scores", "Widths"),
        *("Distance to genes", "Activity scores", "Evidence by kind", "Coverage around enhancers"),
        *("Methylation around enhancers", "Peaks around enhancers", "Scores"),
    ]
    links = [tag[key] for _, tag in page.tags for key in ("src", "href") if key in tag]
    assert all(link.startswith(("data:", "#")) for link in links)


def test_a_strict_galaxy_leaves_the_words_and_shows_no_code(results, tmp_path):
    (tmp_path / "page").write_text(sanitize_html((results / "report.html").read_text()))
    text = Page(tmp_path / "page").text
    for part in "0 to 3 enhancers", "Coverage is <b>low</b>.", "could not run", "above 0.7":
        assert part in text
    assert "{" not in text and not re.search(r"[\w+/]{100}", text)


def test_users_text_stays_text(results):
    page = Page(results / "report.html")
    assert not re.search("<(i|u|em)>", (results / "report.html").read_text())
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


def test_the_methods_say_what_was_done_to_each_sample(tmp_path):
    def reads(sample, layout):
        return step("chip-fold-change", sample, "H3K27ac", layouts=[layout], has_control=True)

    steps = [
        *(reads("a", "paired-end"), reads("b", "single-end"), reads("lost", "single-end")),
        step("reptile-predict", "a", **reptile_facts()),
        step("reptile-predict", "b", **reptile_facts(model="small", marks_left_out=["H3K4me1"])),
        step("gep-predict", "a", model=""),
    ]
    options = {"annotation": "/x/genes.gtf", "dmrs": "/x/dmrs.bed"}
    starts, checks = {"a": [5000], "b": [9000], "lost": None}, [check("chip-control", "a")]
    text = methods_paragraph(
        read_run(write_run(tmp_path, starts, steps, options, checks, ["lost"]))
    )
    for sentence in (
        "Genes were taken from genes.gtf.",
        r"\(DMRs\) were taken from dmrs.bed.",
        "The data of lost could not be used",
        "For a: Paired-end reads of H3K27ac [^.]* joined into fragments",
        "For b: Single-end reads of H3K27ac [^.]* extended to 300 bp",
        "For a: REPTILE [^:]* the model forest-1,",
        "For b: H3K4me1 showed no usable signal",
        "For b: REPTILE [^:]* the model small,",
    ):
        assert re.search(sentence, text), sentence
    assert "GEP" not in text


def test_a_method_that_found_no_model_is_not_on_record():
    gep = {"step": "gep-predict", "sample": "a", "from_run": []}
    samples = {"a": {"methods": ["REPTILE", "GEP"]}}
    outline = {"options": {}, "inputs": [], "steps": [gep], "samples": samples}
    notes = {"libraries": {}, "options": {}, "facts": {"model": ""}}
    assert finished(outline, [notes])["samples"]["a"]["methods"] == ["REPTILE"]


def test_atac_peaks_keep_their_name(cli, tmp_path):
    run = write_run(
        tmp_path, {"a": [5000]}, [step("combine", "a", peaks={"DNase": 7}, candidates_only=True)]
    )
    run.write_text(run.read_text().replace("DNase peaks", "ATAC peaks"))
    cli("report", "--run", run, "--output", tmp_path / "report.html")
    page = Page(tmp_path / "report.html")
    assert ["Sample", "ATAC"] in page.rows and "DNase" not in page.text
    assert "1 candidate in a" in page.text and "Only candidates: a." in page.text


@pytest.mark.parametrize(
    ("message", "mailed"),
    [
        ("/srv/my lab/run (2)/a.bam is shallow.", "a.bam is shallow."),
        ("The ChIP (../my lab/run (2)/a.bam, x/b.bam) failed.", "The ChIP (a.bam, b.bam) failed."),
        ('See "/elsewhere/c.bed" and s3://bucket/x/b.bam', 'See "c.bed" and b.bam'),
        ("ATAC/DNase of KO/WT.1 is 1 / 2", "ATAC/DNase of KO/WT.1 is 1 / 2"),
    ],
)
def test_messages_lose_their_folders(tmp_path, message, mailed):
    run = read_run(write_run(tmp_path, {}, options={"genome": "s3://bucket/x/b.bam"}))
    run.unused.append("/srv/my lab/run (2)/a.bam")
    assert folder_remover(run)(message) == mailed


def test_the_igv_session_finds_its_files(results):
    session = ElementTree.parse(results / "igv/session.xml").getroot()
    paths = {resource.get("name"): resource.get("path") for resource in session.iter("Resource")}
    assert paths[f"{ODD_NAME} enhancers"] == "0.bed"
    assert paths["ref H3K27ac"] == "track.bw"
    assert session.get("locus") == "chr1:80001-100500"


def test_figures_and_tables_are_written_under_safe_names(results):
    names = [path.name for path in (results / "figures").iterdir()]
    assert all(re.fullmatch(r"[\w.-]+\.(pdf|svg|png|tsv|txt)", name, re.ASCII) for name in names)
    assert len(Image.open(results / "figures/scores.001.png").getcolors(9999)) > 10
    best = pd.read_csv(results / "figures/2_001_top_enhancers.tsv", sep="\t")
    assert list(best["Score"]) == [799, 609]
    assert set(best["Evidence"]) == {"Chromatin, Loop"}


def test_samples_may_be_named_like_columns_or_like_each_other(tmp_path):
    run = write_run(tmp_path, {"sample": [5000], "a b": [5000, 9000], "A/b": [9000]})
    enhound.report(run=run, output=tmp_path / "page", figures=tmp_path / "f", vector_only=True)
    shared = pd.read_table(tmp_path / "f/similarity.numbers.tsv", index_col="sample")
    assert shared["with_sample"].to_dict() == {"sample": 100, "a b": 50, "A/b": 0}
    assert ">A/b<" in (tmp_path / "f/scores.A_b-2.svg").read_text()


def test_multiqc_tables_hold_the_counts(results):
    section = json.loads((results / "multiqc/enhound_mqc.json").read_text())
    assert section["data"]["001"]["Enhancers"] == 2
    general = json.loads((results / "multiqc/enhound_general_mqc.json").read_text())
    statuses = {row[0]: row[1] for row in Page(results / "report.html").rows[1:5]}
    for table in section, general:
        assert {name: row["Status"] for name, row in table["data"].items()} == statuses
    assert section["data"]["001"]["Reads per CpG"] == 3.5


def test_multiqc_tells_small_shares_apart(tmp_path):
    table = pd.DataFrame({"share": [0.03, 0.001], "width": [1234.5, 20]}, ["a", "b"])
    write_multiqc(table, [], tmp_path)
    headers = json.loads((tmp_path / "enhound_mqc.json").read_text())["headers"]
    shown = [headers[name]["format"].format(value) for name in table for value in table[name]]
    assert shown == ["0.03", "0.001", "1,234.5", "20.0"]


@pytest.mark.skipif(not shutil.which("multiqc"), reason="multiqc is not on PATH")
def test_multiqc_reads_its_tables(results, tmp_path):
    command = ["multiqc", "--strict", "--no-version-check", "--no-ai", results / "multiqc"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    general = (tmp_path / "multiqc_data/multiqc_general_stats.txt").read_text()
    assert re.search(r"^001\tDoubtful\t2\b", general, re.MULTILINE)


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
        (
            Lane("Meth", Track([TrackFile(BigWig(tmp_path / "t.bw"), "t.bw", 100)], Unit.LEVEL)),
            by_base,
        ),
        (Lane("DNase", peaks), in_peak),
    ):
        plain = [
            [
                pd.Series(values[max(left, 0) : max(left + 200, 0)]).mean()
                for left in range(start + 250 - 1000, start + 250 + 1000, 200)
            ]
            for start in chosen["start"]
        ]
        np.testing.assert_allclose(lane.around(chosen, 1000, 10), plain, rtol=1e-5)


def test_a_peaks_level_is_its_rank_and_an_unmeasured_site_has_none():
    sites = calls([1000, 5000, 9000, 1000])
    sites.loc[3, "chrom"] = "chr2"
    peaks = calls([1200, 1300, 5700, 30_000]).assign(summit=np.nan, score=np.nan, name=".")
    ranked, alike = (pool_peaks([peaks.assign(strength=s)]) for s in ([1, 4, 2, 3], np.nan))
    assert Lane("H3K27ac", ranked).levels(sites).tolist() == [13, 63, 0, NO_DATA]
    assert Lane("DNase", ranked).levels(sites).tolist() == [13, 0, 0, NO_DATA]
    assert Lane("DNase", alike).levels(sites).tolist() == [UNRANKED_PEAK, 0, 0, NO_DATA]


def test_similarity_is_the_share_of_either_that_is_in_both():
    called = pd.DataFrame({"a": [1, 1, 1, 0], "b": [0, 1, 1, 1], "c": 0})
    assert shared_percent(called).to_numpy().tolist() == [[100, 50, 0], [50, 100, 0], [0, 0, 0]]


def test_principal_components_are_scikit_learns():
    scores = pd.DataFrame(np.random.default_rng(0).integers(0, 1000, (300, 5)))
    points, explained = principal_components(scores)
    plain = PCA(2)
    np.testing.assert_allclose(points.abs(), abs(plain.fit_transform(scores.T)))
    np.testing.assert_allclose(explained[:2], plain.explained_variance_ratio_)


def test_specific_sites_are_reported_only_where_the_signal_was_compared(cli, tmp_path):
    old = {"consensus": 2, "specific": {"a": 1, "b": 0}}
    new = old | {"groups": {"a": "a", "b": "b"}, "called": {"a": 1, "b": 1}}
    sites = calls([5000, 9000]).assign(specific_to=["a", ""], verdict="specific", lead=4)
    sites.to_csv(table := tmp_path / "consensus.tsv", sep="\t", index=False)
    for facts in old, new:
        run = write_run(tmp_path, {"a": [5000], "b": [9000]}, [step("consensus", **facts)])
        cli("report", "--run", run, "--consensus", table, "--output", tmp_path / "report.html")
        page = Page(tmp_path / "report.html")
        assert ("Specific" in page.rows[0]) == ("3.5 times better" in page.text) == (facts is new)


def test_a_table_that_the_run_did_not_make_is_doubtful(tmp_path):
    steps = [step("combine", name, enhancers=1) for name in "ab"]
    run = write_run(tmp_path, {"a": [5000], "b": [5000, 9000]}, steps)
    found = enhound.report(run=run, output=tmp_path / "report.html")
    assert found.status == {"a": "Not checked", "b": "Doubtful"}


def test_tables_of_another_run_are_refused(cli, tmp_path):
    run = write_run(tmp_path, {"a": [5000], "b": [9000]})
    command = ["report", "--run", run, "--output", tmp_path / "report.html"]
    assert "not those that" in cli(*command, "--consensus", tmp_path / "0.tsv", code=1).stderr
    assert "not a table" in cli(*command, "--consensus", tmp_path / "peaks.bed", code=1).stderr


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
    assert "Coverage around enhancers" not in page.pictures()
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


def test_what_two_samples_share_is_told_once(tmp_path):
    checks = [check("sample-swap", name, "doubtful", 0.1, "Swapped.") for name in "ab"]
    checks.append(check("mark-order", "e", "could not run", 0.1, "Unsure."))
    starts = dict.fromkeys("abe", (5000,)) | dict.fromkeys("cd")
    steps = [step("check-samples", warnings=["Swapped."])]
    run = write_run(tmp_path, starts, steps, checks=checks, left_out="cd")
    found = enhound.report(run=run, output=tmp_path / "report.html")
    assert found.concerns == ["c and d are left out: It broke.", "Swapped."]
    text = Page(tmp_path / "report.html").text
    assert "a, b: Swapped." in text and "measured 0.1, where sound data give 0.25 or more" in text


@pytest.mark.parametrize("has_loops", [True, False])
def test_the_methods_tell_of_an_activity_score_only_if_the_page_shows_it(tmp_path, has_loops):
    scored = step("activity-score", "a", evidence_support={"chromatin": 1}, activity_scores=[0, 1])
    run = write_run(tmp_path, {"a": [5000]}, [scored])
    if not has_loops:
        calls([5000]).drop(columns="loops").to_csv(tmp_path / "0.tsv", sep="\t", index=False)
    methods = enhound.report(run=run, output=tmp_path / "report.html").methods
    assert ("activity score" in methods) == has_loops


@pytest.mark.parametrize("count", [0, 1])
def test_specific_sites_have_a_column_only_if_there_are_any(tmp_path, count):
    run = read_run(write_run(tmp_path, {"a": [5000], "b": [9000]}))
    parts = dict.fromkeys("ab", SimpleNamespace(calls=calls([5000]), chromosomes=["chr1"]))
    table = enhancers_table(run, parts, {"a": count, "b": 0}, {}, {}, {})
    assert ("Specific" in table) == bool(count)
