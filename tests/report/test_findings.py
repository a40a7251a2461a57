"""What the page says was found, in Chromium and in Firefox, against the result files."""

import io
import re
import shutil
from urllib.parse import urlencode
from xml.etree import ElementTree

import pandas as pd
import pytest
from browsers import SCREEN, ChromiumTab, firefox_tab
from made_runs import calls, check, step, write_run
from PIL import Image

import enhound
from enhound.base.errors import InputError
from enhound.formats.results import tables

PAIR, COURSE = "day2_vs_day0.H3K27ac", "condition.H3K27ac"
TRAIT = "Multiple sclerosis"


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, tmp_path_factory):
    if request.param == "chromium":
        yield ChromiumTab(request.getfixturevalue("browser").new_page(viewport=SCREEN))
    else:
        with firefox_tab(tmp_path_factory.mktemp("firefox")) as opened:
            yield opened


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    inputs = tmp_path_factory.mktemp("findings")
    files = {"marks": "H3K27ac", "peaks": "DNase,H3K4me1", "reads_format": "tagalign"}
    design = {"time_course": True, "samples": 3, "replicates": 2, "genome_size": 6_000_000}
    enhound.simulate(outdir=inputs, threads=1, **design, **files)
    sets = inputs / "credible_sets.tsv"
    sets.write_text(sets.read_text().replace("day0 trait", TRAIT))
    return {
        "input": inputs / "samplesheet.csv",
        "genome": inputs / "genome.fa.gz",
        "annotation": inputs / "genes.gtf",
        "gene_sets": inputs / "gene_sets.gmt",
        "motifs": inputs / "paralogues.jaspar",
        "variants": sets,
        "contrast": "day2:day0",
        "test": "condition",
        "threads": 1,
        "outdir": inputs / "results",
    }


@pytest.fixture(scope="module")
def results(options):
    enhound.run(**options)
    return enhound.read_results(options["outdir"])


@pytest.fixture(scope="module")
def cutoff(results):
    return next(n.facts["cutoff"] for n in results.run.steps if n.step == "link-genes")


@pytest.fixture
def explore(tab, options, results):
    return lambda **view: tab.open(options["outdir"] / "report.html", f"explore?{urlencode(view)}")


@pytest.fixture
def page(tab, options, results):
    return tab.open(options["outdir"] / "report.html")


def changed(results, name):
    return results.changes[name].query("fdr <= 0.05")


def count(page):
    return int(page.text("#found b").split()[0].replace(",", ""))


def test_the_first_screen_says_what_changed_and_each_number_lists_its_sites(page, results):
    pair, course = changed(results, PAIR), changed(results, COURSE)
    assert f"{len(pair)} of {len(results.consensus)} sites change" in page.text("#findings")
    assert page.each("#findings", "e.getBoundingClientRect().bottom < innerHeight") == [True]
    subsets = {
        "higher in day2": pair.query("log2_fold_change > 0"),
        "lower in day2": pair.query("log2_fold_change < 0"),
    }
    for row in results.patterns[COURSE].drop_duplicates("pattern").itertuples():
        words = f"in pattern {row.pattern}, highest in {row.highest_in}"
        subsets[words] = course[course["pattern"] == row.pattern]
    assert len(subsets) > 3
    for words, sites in subsets.items():
        page.click("#findings a", f"{len(sites)} {words}")
        assert count(page) == len(sites)
        assert {row["Enhancer"] for row in page.rows("#calls")} <= set(sites["id"])


def test_the_leading_genes_pathways_and_factors_are_the_files(
    tab, options, results, cutoff, tmp_path
):
    # A time course has no planted factor, so its best two are made significant.
    factors = results.factors.assign(qvalue=lambda t: t.groupby("subset").cumcount() * 0.04)
    tables.FACTORS.write(factors, tmp_path / "factors.tsv")
    given = {"run": options["outdir"] / "run.json", "factors": tmp_path / "factors.tsv"}
    enhound.report(**given, output=tmp_path / "report.html")
    page = tab.open(tmp_path / "report.html")
    gained = changed(results, PAIR).query("log2_fold_change > 0")
    linked = set(gained.loc[gained["link_score"] >= cutoff, "best_gene"])
    rising = results.changed_genes[PAIR].query("log2_fold_change > 0")
    genes = [gene for gene in rising["gene"] if gene in linked][:5]
    first = "#findings ul:first-of-type li:first-child"
    assert genes and page.texts(f"{first} .genes a") == genes
    sure = f"subset == 'gained in {PAIR}' and qvalue <= 0.05"
    pathways = results.enrichment.query(f"{sure} and test == 'gene_set'")["name"].tolist()
    assert pathways and page.texts(f"{first} .pathways a") == pathways[:2]
    assert page.texts(f"{first} .factors a") == factors.query(sure)["factor"].tolist() != []
    targets = page.each("#findings a:not([href*='?'])", "!!document.querySelector(e.hash)")
    assert targets and all(targets)
    page.click(f"{first} .genes a")
    listed = {row["Enhancer"] for row in page.rows("#calls")}
    assert listed & set(gained.loc[gained["best_gene"] == genes[0], "id"])


def test_each_test_has_a_table_of_genes_with_the_weak_links_marked(page, results, cutoff):
    for number, name in enumerate([PAIR, COURSE], 1):
        links = changed(results, name).groupby("best_gene")["link_score"].max()
        genes = results.changed_genes[name].loc[lambda t, links=links: t["gene"].isin(links.index)]
        rows = pd.DataFrame(page.rows(f"#test-{number} table"))
        assert rows["Gene"].tolist() == genes["gene"].head(20).tolist()
        for column in genes.columns.intersection(["gained", "lost", "changed"]):
            assert rows[column.title()].astype(int).tolist() == genes[column].head(20).tolist()
        is_weak = rows["Link score"].str.contains("weak")
        assert is_weak.tolist() == (links[rows["Gene"]] < cutoff).tolist()


def test_the_list_marks_weak_genes_and_filters_by_tier(explore, results, cutoff):
    calls, seen = results.enhancers["day0"].set_index("id"), set()
    for order in "link", "-link":
        for row in explore(sample="day0", sort=order).rows("#calls"):
            call = calls.loc[row["Enhancer"]]
            seen.add(is_weak := call["link_score"] < cutoff)
            assert row["Best gene"] == call["best_gene"] + (" (weak)" if is_weak else "")
            assert int(row["Tier"]) == call["tier"]
    assert seen == {True, False}
    assert count(explore(sample="day0", tier=2)) == (calls["tier"] <= 2).sum() < len(calls)


def test_traits_and_credible_sets_have_their_genes(page, results):
    enriched = results.traits.dropna(subset="best_sample")
    rows = page.rows("#traits + .scroll")
    assert len(rows) and {row["Trait"]: row["Most enriched in"] for row in rows} == dict(
        zip(enriched["trait"], enriched["best_sample"], strict=True)
    )
    for row in rows:
        own = results.variants[results.variants["trait"] == row["Trait"]]
        assert set(row["Genes"].split(", ")) <= set(own["best_gene"])
    sets = results.credible_sets.set_index(["trait", "variant"])
    for row in (listed := page.rows("#sets + .scroll")):
        assert sets.loc[(row["Trait"], row["Likeliest variant"]), "enhancer"] == row["Enhancer"]
    assert len(listed) == 15


def test_nothing_is_shown_that_says_nothing(page, explore, results):
    assert results.enhancers["day0"]["categories_available"].eq(1).all()
    headings = page.texts("th, h4, label")
    assert not [text for text in headings if re.match("Activity|Evidence|Method", text)]
    assert page.rows("#summary")[0]["Ranked by"].startswith("Peaks of DNase")
    tables = page.each(
        "table", "[...e.rows].map((row) => [...row.cells].map((c) => c.textContent))"
    )
    for table in filter(None, tables):
        if "Super" not in table[0]:  # the list's other pages may fill a column
            assert all(any(column[1:]) for column in zip(*table, strict=True)), table[0]
    shared = results.consensus.query("samples == 3").iloc[0]
    assert "Specific to" in explore().rows("#calls")[0]
    assert "Specific to" not in explore(q=shared["id"]).rows("#calls")[0]
    close = results.consensus.query("verdict == 'within_margin' and lead > 1.1").iloc[0]
    explore(q=close["id"]).click("#calls tbody a")
    page.wait_for("#words p")
    lead = re.search(r"only ([\d.]+) times better .* takes 3.5 times", page.text("#words"))
    assert float(lead[1]) == pytest.approx(close["lead"], abs=0.06)


def test_a_locus_switches_between_samples(explore, results):
    site = results.consensus.query("called_day0 == 1 and called_day1 == 1 and called_day2 == 0")
    calls = results.consensus_calls.query(f"id == '{site['id'].iloc[0]}'").set_index("sample")
    page = explore(q=calls["enhancer"]["day0"], sample="day0")
    page.click("#calls tbody a")
    page.wait_for("#words p")
    window = page.text("#window")
    page.press("#switch", "ArrowDown")
    score = results.enhancers["day1"].set_index("id")["score"][calls["enhancer"]["day1"]]
    assert page.text("#locus-title") == f"{calls['enhancer']['day1']} in day1"
    assert f"It scores {score} of" in page.text("#words")
    page.press("#switch", "ArrowDown")
    assert "No call in day2" in page.text("#words") and "It scores" not in page.text("#words")
    assert "bars are those of day2" in page.text("#drawing") and page.text("#window") == window
    assert page.texts("#levels .chosen td")[:2] == ["day2", "no call"]


def test_the_focus_survives_sorting_and_a_look_at_a_locus(explore):
    page = explore()
    for selector, order in ("#by-link", "descending"), (None, "ascending"):
        page.press(selector, "Enter")
        assert page.each("#calls [aria-sort]", "[e.textContent, e.ariaSort]") == [
            ["Link score", order]
        ]
    page.press("#calls tbody tr:nth-child(3) a", "Enter")
    page.wait_for("#words p")
    page.press(None, "Escape")
    assert page.each("#calls tbody a", "e === document.activeElement").index(True) == 2
    for selector, order in ("#summary th.n span", "descending"), (None, "ascending"):
        page.press(selector, "Enter")
        assert page.each("#summary [aria-sort]", "e.ariaSort") == [order]


def test_a_part_of_a_word_only_offers_its_trait(page, results):
    page.search("SCL")
    assert count(page) == 0 and f"Did you mean the trait {TRAIT}?" in page.text("#found")
    page.click("#found a", TRAIT)
    active = results.variants.query("trait == @TRAIT").dropna(subset="enhancer")
    assert (found := count(page)) >= active["enhancer"].nunique() > 0
    page.search("sclerosis")
    assert count(page) == found and f"variants of the trait “{TRAIT}”" in page.text("#found")


@pytest.mark.parametrize(("renamed", "is_blamed"), [(r"\d+", True), (r"\d*[0-6]", False)])
def test_an_annotation_is_blamed_only_if_it_lacks_symbols(
    tab, options, results, tmp_path, renamed, is_blamed
):
    copy = shutil.copytree(options["outdir"], tmp_path / "copy")
    for table in copy.rglob("*.tsv"):
        table.write_text(re.sub(rf"\bSim({renamed})\b", r"ENSG0\1", table.read_text()))
    enhound.report(run=copy / "run.json", output=copy / "report.html")
    tab.open(copy / "report.html").search("HBBB")
    assert ("names genes like ENSG" in tab.text("#found")) == is_blamed


def colours(png):
    return {colour[:3] for _, colour in Image.open(io.BytesIO(png)).getcolors(1 << 20)}


def test_each_picture_is_saved_as_svg_and_png(page, options):
    names = page.each("figure [data-save]:not([hidden])", "e.dataset.save")
    assert len(names) == len(page.texts("img"))
    assert set(names) == {path.stem for path in options["outdir"].glob("figures/*.svg")}
    buttons = f"[data-save='volcano.{PAIR}'] button"
    name, svg = page.saved(buttons, "Save SVG")
    assert svg == (options["outdir"] / "figures" / name).read_bytes()
    _, png = page.saved(buttons, "Save PNG")
    image = Image.open(io.BytesIO(png))
    assert abs(image.width - 89 / 25.4 * 300) < 3 and image.getpixel((0, 0))[:3] == (255, 255, 255)
    assert {(255, 255, 255), (213, 94, 0)} <= colours(png)
    page.click("#calls tbody a")
    page.wait_for("#words p")
    locus = ElementTree.fromstring(page.saved("dialog .save button", "Save SVG")[1])
    assert {"day0", "Genes"} <= {each.text for each in locus.findall(".//{*}text")}
    assert (194, 65, 12) in colours(page.saved("dialog .save button", "Save PNG")[1])  # the calls


def test_the_saved_list_is_the_samples_table(explore, results):
    saved = pd.read_table(io.BytesIO(explore(sample="day1").saved("#tsv")[1]))
    columns = ["id", "score", "tier", "best_gene"]
    assert sorted(saved[columns].values.tolist()) == sorted(
        results.enhancers["day1"][columns].values.tolist()
    )


def test_a_failed_rerun_shows_in_the_report_until_one_succeeds(tab, options, results, tmp_path):
    outdir = shutil.copytree(options["outdir"], tmp_path / "results")
    report, again = outdir / "report.html", options | {"outdir": outdir}
    made = report.read_bytes()
    (tmp_path / "empty.csv").write_text("sample,mark,file\n")
    for fault in {"input": tmp_path / "empty.csv"}, {"contrast": "day9:day0"}:
        with pytest.raises(InputError):
            enhound.run(**again | fault)
    assert tab.open(report).text("#failed").startswith("These are earlier results.")
    assert tab.each("#failed", "e.getBoundingClientRect().top < 100") == [True]
    enhound.run(**again)
    assert report.read_bytes() == made and not (outdir / "outdated").exists()


@pytest.fixture(scope="module")
def doubted(tmp_path_factory):
    """A comparison of a sample that may be swapped with one whose check was overridden."""
    folder = tmp_path_factory.mktemp("doubted")
    checks = [
        *(check("chip-control", name) for name in "abc"),
        check("sample-swap", "a", "could not run", -0.93, "a and b may have been swapped."),
        check("sample-swap", "c", "could not run", None, "It needs more marks."),
        check("genes-assembly", "", "could not run", None, "It needs genes."),
        check("mark-order", "b", "clear failure", 0.01, "Its marks are swapped."),
    ]
    libraries = [{"sample": name, "verdict": "pass", "pc1_share": None} for name in "ab"]
    tested = {"b": "b", "a": "a", "regions": 9, "gained": 2, "lost": 1, "libraries": libraries}
    steps = [step("check-samples"), step("compare", warnings=["It is shallow."], **tested)]
    steps += [step("combine", name, warnings=[f"{name} has few peaks."]) for name in "bc"]
    overrides = {"override-check": ["mark-order"]}
    run = write_run(folder, dict.fromkeys("abc", (5000,)), steps, overrides, checks)
    run.write_text(
        run.read_text().replace('"cohort": {}', '"cohort": {"b_vs_a.ATAC changes": "x"}')
    )
    enhound.report(run=run, output=folder / "report.html")
    return folder / "report.html"


def test_a_value_out_of_range_is_named_and_a_comparison_repeats_it(tab, doubted):
    statuses = {row["Sample"]: row["Status"] for row in tab.open(doubted).rows("#summary")}
    assert statuses == {"a": "Inconclusive", "b": "Failed a check", "c": "Has warnings"}
    named = "Inconclusive: a. a and b may have been swapped."
    assert named in tab.text("#summary")
    assert "b and a are in doubt" in tab.text("#findings")
    for warning in named, "Its marks are swapped.", "b has few peaks.", "It is shallow.":
        assert warning in tab.text("#test-1")
    assert "c has few peaks." not in tab.text("#test-1")


def test_the_methods_claim_only_the_checks_that_ran(tab, doubted):
    methods = tab.open(doubted).text("#methods blockquote")
    assert "checked for swapped controls and swapped marks." in methods
    assert "(mark-order) failed for b, and was overridden." in methods
    assert "(sample-swap) was out of range for a, with too few data to judge." in methods
    assert "genes of another assembly" not in methods


def test_the_list_names_the_same_other_genes_as_the_table(tab, tmp_path):
    steps = [step("link-genes", "a", cutoff=0.2, distance_scale=1, evidence=[])]
    run = write_run(tmp_path, {"a": [5000]}, steps, checks=[check("chip-control", "a")])
    own = calls([5000]).assign(best_gene="Best", link_score=0.9, other_genes="Coding")
    own.to_csv(tmp_path / "0.tsv", sep="\t", index=False)
    links = calls([5000] * 3).assign(gene=["Best", "Linc", "Coding"], tss=9000, score=0.5, silent=0)
    links.to_csv(tmp_path / "links.tsv", sep="\t", index=False)
    run.write_text(run.read_text().replace('"enhancers":', '"links": "links.tsv", "enhancers":'))
    enhound.report(run=run, output=tmp_path / "report.html")
    [row] = tab.open(tmp_path / "report.html").rows("#explore")
    assert row["Also linked to"] == "Coding"
