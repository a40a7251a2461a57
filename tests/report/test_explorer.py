"""The page in a real browser, against the result files of a run with hostile names."""

import re
import unicodedata
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pyBigWig
import pytest
from made_runs import check, step, write_run
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

import enhound

HEART, LIMB, LIVER = "</script><img src=x onerror=alert(1)>", "=any & 'x' #1?", "001"
GENES = ["<svg/onload=alert(2)>", "=1+1", "__proto__", "two words"]
COMPARISON = "ill_vs_well.H3K27ac"
PLACE = ["chrom", "start", "end"]
PHONE = {"viewport": {"width": 360, "height": 640}}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    inputs = tmp_path_factory.mktemp("explorer") / "secret server"
    design = {"genome_size": 3_000_000, "samples": 3, "enhancers_per_mb": 40, "replicates": 2}
    marks = {"marks": "Meth,H3K27ac", "peaks": "DNase,H3K4me1,H3K4me3,H3K27ac"}
    enhound.simulate(outdir=inputs, **design, **marks, reads_format="bam", bare_reads=True)
    for name in "samplesheet.csv", "evidence.csv":
        sheet = pd.read_csv(inputs / name, dtype=str)
        if "mark" in sheet:
            sheet["condition"] = sheet["sample"].map(
                {"heart": "ill", "limb": "well", "liver": LIMB}
            )
        sheet["sample"] = sheet["sample"].map({"heart": HEART, "limb": LIMB, "liver": LIVER})
        sheet.to_csv(inputs / name, index=False)
    genes = (inputs / "genes.gtf").read_text()
    (inputs / "genes.gtf").write_text(re.sub(r'"Sim(\d+)"', hostile_gene, genes))
    enhound.run(
        input=inputs / "samplesheet.csv",
        evidence=inputs / "evidence.csv",
        genome=inputs / "genome.fa.gz",
        annotation=inputs / "genes.gtf",
        variants=inputs / "gwas.tsv",
        contrast="ill:well",
        outdir=inputs / "results",
    )
    return inputs / "results"


def hostile_gene(name):
    return f'"{GENES[int(name[1]) % len(GENES)]}{name[1]}"'


@pytest.fixture(scope="module")
def results(folder):
    return enhound.read_results(folder)


@pytest.fixture(scope="module")
def calls(results):
    return pd.concat(results.enhancers, names=["sample"]).reset_index(0).reset_index(drop=True)


@pytest.fixture
def visit(browser):
    """Opens a page offline, and fails if it asks for a file, raises, or runs a name."""
    faults, pages = [], []

    def visit(path, place="", **options):
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url))
        page.goto(f"{path.as_uri()}#{place}")
        if options.get("java_script_enabled", True):
            page.wait_for_selector("#found b")
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def explore(visit, folder):
    return lambda **view: visit(folder / "report.html", f"explore?{urlencode(view)}")


def settled(page):
    page.wait_for_function("() => new Promise((done) => requestAnimationFrame(() => done(true)))")


def saved(page, kind="TSV"):
    settled(page)
    with page.expect_download() as download:
        page.get_by_role("button", name=kind).click()
    if kind == "BED":
        return pd.read_table(download.value.path(), names=[*PLACE, "name", "score", "strand"])
    table = pd.read_table(download.value.path(), dtype={"sample": str, "specific_to": str})
    assert not table.map(lambda cell: str(cell).startswith("=")).any(axis=None)
    return table.replace("^'=", "=", regex=True)


def keys(table):
    return sorted(zip(table["sample"], table["id"], strict=True))


def touching(table, chrom, start, end):
    return table[(table["chrom"] == chrom) & (table["end"] > start) & (table["start"] < end)]


def touch(table, regions):
    return [len(touching(regions, *place)) > 0 for place in table[PLACE].to_numpy()]


def searched(page, text):
    page.get_by_role("searchbox").fill(text)
    return saved(page)


def test_the_list_holds_every_call_as_its_file_has_it(explore, calls):
    listed = saved(explore())
    assert listed["score"].is_monotonic_decreasing and keys(listed) == keys(calls)
    both = listed.merge(calls, on=["sample", "id"], suffixes=("", "_file"))
    for name in *PLACE, "score", "best_gene", "nearest_gene", "tss_distance", "loop_genes":
        assert both[name].fillna("").tolist() == both[f"{name}_file"].fillna("").tolist(), name
    np.testing.assert_allclose(both["link_score"], both["link_score_file"], atol=6e-4)


def test_a_gene_gives_the_calls_that_are_linked_to_it_or_near_it(explore, results, calls):
    page, genes = explore(), results.genes[LIVER].set_index("gene")
    links = pd.concat(results.links, names=["sample"]).reset_index(0).query("silent == 0")
    common = calls["best_gene"].value_counts().index
    for kind in GENES:
        gene = next(name for name in common if name.startswith(kind))
        page.get_by_role("link", name="Clear").click()
        found, best = searched(page, gene.upper()), calls[calls["best_gene"] == gene]
        chrom, start, end = genes.loc[gene, ["chrom", "gene_start", "gene_end"]]
        linked = [
            touching(calls[calls["sample"] == sample], *place)
            for sample, *place in links.loc[links["gene"] == gene, ["sample", *PLACE]].to_numpy()
        ]
        named = calls.filter(regex="_genes?$").fillna("").map(lambda cell: cell.split(","))
        named = calls[named.map(lambda names, gene=gene: gene in names).any(axis=1)]
        near = touching(calls, chrom, start - 100_000, end + 100_000)
        assert set(keys(found)) == set(keys(pd.concat([*linked, named, near])))
        assert keys(searched(page, genes.loc[gene, "gene_id"])) == keys(found)
        page.get_by_label("Tie to the gene").select_option("best")
        assert keys(saved(page)) == keys(best)
    two = [name for name in common if name.startswith("__proto__")][:2]
    assert keys(searched(page, ", ".join(two))) == keys(calls[calls["best_gene"].isin(two)])
    assert searched(page, "__prot").empty
    expect(page.locator("#found")).to_contain_text("Did you mean __proto__")


def test_a_locus_or_a_variant_gives_the_calls_on_it(explore, calls, folder):
    page = explore()
    for text in "chr1:200,000-600,000", "1 200000 600000", "CHR1:200000..600000":
        assert keys(searched(page, text)) == keys(touching(calls, "chr1", 200_000, 600_000))
    chrom, start, end = calls.loc[0, PLACE]
    for position in start, start + 1, end, end + 1:
        expected = keys(touching(calls, chrom, position - 1, position))
        for text in f"{chrom}:{position}", f"{chrom}_{position}_A_G", f"{chrom[3:]}-{position}-A-G":
            assert keys(searched(page, text)) == expected

    snps = pd.read_table(folder.parent / "gwas.tsv", dtype={"CHR_ID": str})
    snps = snps.assign(chrom="chr" + snps["CHR_ID"], start=snps["CHR_POS"] - 1, end=snps["CHR_POS"])
    is_inside = np.array(touch(snps, calls))
    inside, outside = snps[is_inside].iloc[0], snps[~is_inside].iloc[0]
    assert keys(searched(page, inside["SNPS"])) == keys(touching(calls, *inside[PLACE]))
    of_trait = snps[snps["DISEASE/TRAIT"] == inside["DISEASE/TRAIT"]]
    assert keys(searched(page, inside["DISEASE/TRAIT"])) == keys(calls[touch(calls, of_trait)])
    assert searched(page, outside["SNPS"]).empty
    expect(page.locator("#found")).to_contain_text("No call covers it.")
    apart = (folder / LIVER / f"{LIVER}.promoter_proximal.bed").read_text().split()
    assert searched(page, f"{apart[0]}:{(int(apart[1]) + int(apart[2])) // 2}").empty
    expect(page.locator("#found")).to_contain_text("at a promoter")
    page.get_by_label("Holds a variant").check()
    assert keys(searched(page, "")) == keys(calls[touch(calls, snps)])


def test_filters_agree_with_the_result_files(explore, results, calls, folder):
    page = explore()
    page.get_by_label("Sample").select_option(HEART)
    page.get_by_label("Least score").fill("600")
    page.get_by_label("Evidence").select_option("tf_binding")
    own = calls[(calls["sample"] == HEART) & (calls["score"] >= 600) & (calls["tf_binding"] == 1)]
    assert keys(saved(page)) == keys(own)
    page.get_by_label("In a super-enhancer").check()
    bed = folder / results.run.samples[0].files["super_enhancers"]
    inside = own[touch(own, pd.read_table(bed, names=PLACE, usecols=[0, 1, 2]))]
    assert 0 < len(inside) < len(own)
    columns = [*PLACE, "score"]
    assert saved(page, "BED")[columns].values.tolist() == inside[columns].values.tolist()

    page.get_by_role("link", name="Clear").click()
    page.get_by_label("One row for each site").check()
    for group in "ill", LIMB:
        page.get_by_label("Specific").first.select_option(f"to {group}")
        expected = results.consensus.loc[results.consensus["specific_to"] == group, "id"]
        assert len(expected) and sorted(saved(page)["id"]) == sorted(expected)

    changes = results.changes[COMPARISON].set_axis(results.consensus["id"])
    for side, sign in ("gained", 1), ("lost", -1):
        page.get_by_role("link", name=f"List the {side}").first.click()
        sure = changes[(changes["fdr"] <= 0.05) & (sign * changes["log2_fold_change"] > 0)]
        listed = saved(page).set_index("id")
        assert len(sure) and sorted(listed.index) == sorted(sure.index)
        folds, rates = (listed[f"{COMPARISON}.{name}"] for name in ("log2_fold_change", "fdr"))
        assert (sign * folds).is_monotonic_decreasing
        np.testing.assert_allclose(folds[sure.index], sure["log2_fold_change"], atol=0.006)
        np.testing.assert_allclose(rates[sure.index], sure["fdr"], rtol=0.06)
        expect(page.locator("#calls")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("heading", "column", "falls"),
    [
        ("Best gene", "best_gene", False),
        ("Link score", "link_score", True),
        ("FDR", f"{COMPARISON}.fdr", False),
        ("Super", "super_enhancer", True),
    ],
)
def test_a_heading_sorts_all_the_calls_either_way(explore, heading, column, falls):
    page = explore()
    for is_falling in falls, not falls:
        page.locator("#calls").get_by_role("link", name=heading).click()
        values = (listed := saved(page))[column].tolist()
        assert values == sorted(values, reverse=is_falling)
        page.get_by_role("button", name="Next").click()
        expect(page.locator("#calls tbody a")).to_have_text(listed["id"][20:40].tolist())


def test_the_address_keeps_the_view(explore, visit, folder, calls):
    page = explore()
    page.get_by_role("searchbox").fill("chr1")
    page.get_by_label("Sample").select_option(LIMB)
    page.locator("#calls").get_by_role("link", name="Best gene").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#rows")).to_contain_text("21 to")
    page.locator("#calls tbody tr").nth(2).click()
    page.get_by_role("button", name="Zoom out").click()
    settled(page)
    again = visit(folder / "report.html", page.url.partition("#")[2])
    for part in "#calls", "#locus":
        expect(again.locator(part)).to_have_text(page.locator(part).text_content())
    expect(again.get_by_label("Sample").first).to_have_value(LIMB)
    page.go_back()
    expect(page.locator("#locus")).to_be_hidden()
    assert len(saved(explore(sample="gone", changed="up", sort="x", page="-1"))) == len(calls)


def test_a_row_opens_its_locus(explore, results, calls, folder):
    call = calls[calls["sample"] == HEART].nlargest(1, "link_score").iloc[0]
    page = explore(q=call["id"], sample=HEART)
    page.get_by_role("link", name=call["id"]).first.click()
    locus = page.locator("#locus")
    expect(locus).to_contain_text(f"{call['id']} in {HEART}")
    expect(locus).to_contain_text(f"It scores {call['score']} of 1,000.")
    expect(locus).to_contain_text(f"It most probably acts on {call['best_gene']},")
    chrom, *ends = re.split("[:-]", page.locator("#window").inner_text().split()[0])
    expect(locus.locator(".calls rect")).to_have_count(len(touching(calls, chrom, *map(int, ends))))
    genes = results.genes[LIVER].rename(columns={"gene_start": "start", "gene_end": "end"})
    drawn = locus.locator(".genes title").all_text_contents()
    assert sorted(drawn) == sorted(touching(genes, chrom, *map(int, ends))["gene"])
    links = results.links[HEART].query("enhancer == @call.id and silent == 0")
    arcs = {
        text.rpartition(":")[0] for text in locus.locator(".own:not(.weak)").all_text_contents()
    }
    assert arcs == set(links["gene"])

    site = touching(results.consensus, *call[PLACE]).iloc[0]
    headings = locus.locator("#levels th").all_text_contents()
    for sample, row in zip(
        results.run.samples, locus.locator("#levels tbody tr").all(), strict=True
    ):
        cells = dict(zip(headings, row.locator("td").all_text_contents(), strict=True))
        assert cells["Sample"] == sample.name
        assert (cells["Score"] != "no call") == site[f"called_{sample.name}"]
        middle = int(site["start"] + site["end"]) // 2
        tracks = {key: pyBigWig.open(str(folder / sample.files[key])) for key in sample.tracks}
        acetylation = np.nanmean(tracks["H3K27ac"].values(chrom, middle - 500, middle + 500))
        assert float(cells["H3K27ac"][:-1]) == pytest.approx(2**acetylation, rel=0.15)
        methylation = np.nanmean(tracks["Meth"].values(chrom, middle - 250, middle + 250))
        assert float(cells["Methylation"][:-1]) == pytest.approx(100 * methylation, abs=1.01)


@pytest.mark.parametrize("plot", ["MA plot", "Volcano plot"])
def test_a_plots_point_leads_to_its_row(explore, results, plot, tmp_path):
    """The highest gain is the orange point at the top, or at the right."""
    page = explore()
    image = page.get_by_role("img", name=plot)
    image.screenshot(path=tmp_path / "plot.png")
    pixels = np.asarray(Image.open(tmp_path / "plot.png").convert("RGB")).astype(int)
    y, x = np.nonzero(abs(pixels - (213, 94, 0)).sum(axis=2) < 40)
    y, x = y[y > 0.18 * len(pixels)], x[y > 0.18 * len(pixels)]  # below the legend
    point = y.argmin() if plot == "MA plot" else x.argmax()
    image.hover(position={"x": 1, "y": 1})
    box = image.bounding_box()
    page.mouse.click(box["x"] + x[point].item(), box["y"] + y[point].item())
    changes = results.changes[COMPARISON].set_axis(results.consensus["id"])
    best = changes.loc[changes["fdr"] <= 0.05, "log2_fold_change"].idxmax()
    expect(page.locator("#locus-title")).to_contain_text(best)
    page.get_by_role("button", name="Close").click()
    assert best in set(saved(page)["id"])


def test_without_scripts_the_summary_checks_plots_and_methods_read(visit, folder, results):
    page = visit(folder / "report.html", java_script_enabled=False)
    specific = results.consensus["specific_to"].value_counts()
    rows = [row.split("\t") for row in page.locator("#summary tbody tr").all_inner_texts()]
    assert {row[0]: row[2:4] for row in rows} == {
        name: [str(len(results.enhancers[name])), str(specific[group])]
        for name, group in [(HEART, "ill"), (LIMB, "well"), (LIVER, LIMB)]
    }
    for title in (
        "Principal comp",
        "Marks around sites",
        "MA plot",
        "Enriched factors",
        "Super-enhancers",
    ):
        assert page.get_by_role("img", name=title).first.bounding_box()["height"] > 100
    best = pd.read_table(folder / "enrichment.tsv").nsmallest(1, "qvalue")["name"].item()
    expect(page.locator("#bound + * table")).to_contain_text(best)
    checks = pd.read_table(folder / "checks.tsv").query("check == 'chip-control'")
    page.get_by_text("ChIP is above its control").click()
    cells = page.locator("#check-chip-control").locator
    assert sorted(map(float, cells("td.n").all_inner_texts())) == sorted(checks["value"])
    expect(cells("tbody tr").first).to_contain_text("0.25 or more")
    expect(page.locator("#methods blockquote")).to_contain_text("Genes were taken from genes.gtf")
    expect(page.get_by_role("searchbox")).to_be_hidden()
    expect(page.get_by_text("Download this page")).to_be_visible()


def test_the_page_names_no_folder_and_is_the_same_when_made_again(folder, tmp_path):
    page = (folder / "report.html").read_text()
    assert "genes.gtf" in page and "secret" not in page and str(tmp_path.parent) not in page
    enhound.report(run=folder / "run.json", output=tmp_path / "again.html")
    assert (tmp_path / "again.html").read_text() == page


def test_a_link_to_a_sample_opens_it(visit, folder):
    page = visit(folder / "report.html", "sample-2")
    expect(page.locator("#sample-2 img").first).to_be_in_viewport()
    page.locator("#summary").get_by_role("link", name=LIVER, exact=True).click()
    expect(page.locator("#sample-3 img").first).to_be_in_viewport()


def test_it_prints_every_column_and_sample_on_a4(explore, results, tmp_path):
    page = explore()
    page.pdf(path=tmp_path / "page.pdf", prefer_css_page_size=True)
    sheets = PdfReader(tmp_path / "page.pdf").pages
    assert round(sheets[0].mediabox.width / 72 * 25.4) == 210
    text = "".join("".join(sheet.extract_text() for sheet in sheets).split())
    text = unicodedata.normalize("NFKC", text)  # ligatures
    assert text.count("Thehighestscores") == len(results.enhancers)
    # The browser would cut off or shrink what is wider than the paper within its margins.
    page.set_viewport_size({"width": round(186 / 25.4 * 96), "height": 1000})
    page.emulate_media(media="print")
    edges = page.locator("th, img").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect().right)"
    )
    assert max(edges) <= page.viewport_size["width"]
    headings = page.locator(".sortable th, #calls th").all_text_contents()
    assert [word for word in " ".join(headings).split() if word not in text] == []


def test_beyond_its_size_it_keeps_the_best_calls_and_says_so(visit, folder, calls, tmp_path):
    limit = (folder / "report.html").stat().st_size - 3000
    path = tmp_path / "small.html"
    enhound.report(run=folder / "run.json", output=path, report_megabytes=limit / 1e6)
    assert path.stat().st_size <= limit
    page = visit(path)
    notice = page.locator("#thinned").inner_text()
    kept, total, least = map(int, re.findall(r"(\d+) (?:of|calls|or more)", notice))
    listed = saved(page)
    assert 0 < kept == len(listed) < total == len(calls)
    assert set(keys(calls[calls["score"] >= least])) <= set(keys(listed))
    cut = calls[~calls["id"].isin(listed["id"])].nsmallest(1, "score").iloc[0]
    assert searched(page, f"{cut['chrom']}:{cut['start'] + 250}").empty
    expect(page.locator("#found")).to_contain_text("a weaker one may")


def test_on_a_phone_the_worst_of_fifty_samples_are_named_first(visit, cli, tmp_path):
    names = [f"donor {number}" for number in range(50)]
    checks = [check("chip-control", name) for name in names] + [
        check("mark-order", names[30], "doubtful", 0.2, "Its marks may be swapped. " * 9),
        check("mark-order", names[35], "clear failure", 0.01, "Its marks are swapped. " * 9),
        check("sample-swap", names[0], "could not run", None, "It needs more marks."),
    ]
    steps = [step("reptile-predict", names[40], enrichment={}, marks=[], marks_left_out=["Meth"])]
    starts = dict.fromkeys(names[:49], (5000,)) | {names[49]: None}
    run = write_run(tmp_path, starts, steps, checks=checks, left_out=names[49:])
    cli("report", "--run", run, "--output", tmp_path / "report.html")
    page = visit(tmp_path / "report.html", **PHONE)
    verdicts = page.locator("#summary .verdict")
    expect(verdicts).to_contain_text(
        [
            "Left out: donor 49.",
            "Failed a check: donor 35.",
            "Doubtful: donor 30 and donor 40.",
            re.compile(r"2 of 11 checks ran.*Could not run: .*sample-swap", re.S),
        ]
    )
    expect(verdicts.last).to_be_in_viewport(ratio=1)
    expect(page.locator("#summary tbody tr").first).to_contain_text("donor 49")
    expect(page.locator("#scope")).to_contain_text("Data on chr1")
    expect(page.locator("#scope")).to_contain_text("None was applied")
    assert searched(page, "chr2:100").empty
    expect(page.locator("#found")).to_contain_text("The run has no data on chr2.")
    page.get_by_role("link", name="Clear").click()
    page.locator("#calls tbody a").first.click()
    expect(page.locator("#levels tbody tr")).to_have_count(49)
    for part in "html", "#locus":
        assert page.locator(part).evaluate("e => e.scrollWidth <= e.clientWidth")


def test_k562_is_small_and_shows_the_beta_globin_control_region(visit, real_data, tmp_path):
    genes = real_data / "hg19/CollapsedGeneBounds.hg19.bed.gz"
    sheet = real_data / "k562/samplesheet.csv"
    enhound.run(input=sheet, genome="hg19", annotation=genes, outdir=tmp_path)
    assert (tmp_path / "report.html").stat().st_size < 5e6
    page = visit(tmp_path / "report.html")
    expect(page.locator("#scope")).to_contain_text("hg19")
    region = touching(enhound.read_results(tmp_path).enhancers["K562"], "chr11", 5296000, 5315000)
    assert len(region) >= 5 and set(region["id"]) <= set(searched(page, "HBB")["id"])
    assert searched(page, f"chr11_{region['end'].iloc[0]}_A_G_b38").empty
    expect(page.locator("#found")).to_contain_text("is on hg38, and this run on hg19")
