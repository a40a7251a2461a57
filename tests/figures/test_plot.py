"""Figures against the tables and tracks of a run with awkward names, which was then moved."""

import base64
import contextlib
import io
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pyBigWig
import pytest
from galaxy_forms import Collection, Dataset, Job
from PIL import Image
from pypdf import PdfReader

import enhound
from enhound.base.errors import UsageError
from enhound.figures.change_plots import libraries
from enhound.figures.cohort_plots import components, similarity
from enhound.figures.drawing import BLUE, COLOURS, PALE
from enhound.figures.locus import COLUMNS, Window, locus
from enhound.figures.meaning_plots import enriched_factors, pathways
from enhound.report.change_pictures import pattern_picture
from enhound.report.meaning_pictures import pathway_pictures
from enhound.report.sample_pictures import _super_enhancers

ILL, WELL = "$\\alpha$ <ill>", "_TGFβ & well"
COMPARISON = "ill_vs_well.H3K27ac"
PLACE = ["chrom", "start", "end"]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    inputs = tmp_path_factory.mktemp("figures") / "inputs"
    design = {"genome_size": 2_000_000, "samples": 2, "enhancers_per_mb": 60, "replicates": 2}
    marks = {"marks": "H3K27ac", "peaks": "DNase,H3K4me1,H3K27ac"}
    enhound.simulate(outdir=inputs, **design, **marks, reads_format="bam", bare_reads=True)
    sheet = pd.read_csv(inputs / "samplesheet.csv", dtype=str)
    first = sheet["sample"] == "heart"
    sheet["condition"], sheet["sample"] = np.where(first, "ill", "well"), np.where(first, ILL, WELL)
    sheet.to_csv(inputs / "samplesheet.csv", index=False)
    enhound.run(
        input=inputs / "samplesheet.csv",
        genome=inputs / "genome.fa.gz",
        annotation=inputs / "genes.gtf",
        motifs=inputs / "motifs.jaspar",
        contrast="ill:well",
        outdir=inputs.with_name("results"),
        threads=1,
    )
    return inputs.rename(inputs.with_name("gone"))


@pytest.fixture(scope="module")
def folder(inputs):
    shutil.rmtree(inputs.with_name("results") / ".enhound")
    return inputs.with_name("results").rename(inputs.with_name("moved"))


@pytest.fixture(scope="module")
def results(folder):
    return enhound.read_results(folder)


@pytest.fixture
def draw(folder, tmp_path):
    """Gives the figure's texts and its numbers."""

    def draw(figure, **options):
        files = {"output": tmp_path / "f.svg", "numbers": tmp_path / "f.tsv"}
        enhound.plot(results=folder, figure=figure, **files, **options)
        return texts(files["output"]), pd.read_table(files["numbers"])

    return draw


def texts(path):
    return [each.text.strip() for each in ElementTree.parse(path).findall(".//{*}text")]


def track(folder, results, sample):
    files = next(each.files for each in results.run.samples if each.name == sample)
    return pyBigWig.open(str(folder / files["H3K27ac"]))


def percentiles_by_base(inputs, chrom, length):
    peaks = pd.read_table(inputs / "heart/heart_DNase.narrowPeak", header=None)
    stronger = np.array([(peaks[6] > own).sum() + (peaks[6] == own).sum() / 2 for own in peaks[6]])
    by_base = np.zeros(length)
    for (name, start, end), share in zip(
        peaks[[0, 1, 2]].values, stronger / len(peaks), strict=True
    ):
        if name == chrom:
            by_base[start:end] = np.maximum(by_base[start:end], 101 - np.ceil(100 * share))
    return by_base


def test_every_figure_is_a_column_or_two_wide_with_text_caption_and_numbers(folder):
    figures = folder / "figures"
    names = [path.stem for path in figures.glob("*.svg")]
    kinds = {name.split(".")[0] for name in names}
    assert kinds >= {"heatmap", "volcano", "ma", "libraries", "logos", "super_enhancers"}
    captions = dict(
        part.split("\n", 1) for part in (figures / "captions.txt").read_text().split("\n\n")
    )
    assert captions.keys() == set(names) and not list(figures.glob("*.png"))
    for name in names:
        assert re.fullmatch(r"[\w.-]+", name, re.ASCII)
        [page] = PdfReader(figures / f"{name}.pdf").pages
        assert round(page.mediabox.width / 72 * 25.4) in (89, 183)
        assert "/Type3" not in [
            font["/Subtype"]
            for font in page["/Resources"]["/Font"].values()
            for font in [font.get_object()]
        ]
        written = "".join(page.extract_text().split())
        assert all("".join(text.split()) in written for text in texts(figures / f"{name}.svg")), (
            name
        )
        assert len(pd.read_table(figures / f"{name}.numbers.tsv"))


def test_plot_draws_each_kind_again_byte_for_byte_whatever_the_users_style(folder, tmp_path):
    of_each_kind = {path.name.split(".")[0]: path for path in sorted(folder.glob("figures/*.svg"))}
    with matplotlib.rc_context({"axes.grid": True, "font.family": "serif"}):
        for number, path in enumerate(of_each_kind.values()):
            made = path.with_suffix((".svg", ".pdf")[number % 2])
            again = {"output": tmp_path / made.name, "numbers": tmp_path / "numbers"}
            found = enhound.plot(results=folder, figure=path.stem, **again)
            assert again["output"].read_bytes() == made.read_bytes(), made.name
            assert again["numbers"].read_text() == path.with_suffix(".numbers.tsv").read_text()
            assert found.caption in (folder / "figures/captions.txt").read_text()


def test_the_report_of_a_moved_folder_is_the_same_and_holds_the_files_figures(folder, tmp_path):
    enhound.report(run=folder / "run.json", output=tmp_path / "report.html")
    page = (folder / "report.html").read_text()
    assert (tmp_path / "report.html").read_text() == page
    held = {base64.b64decode(each) for each in re.findall(r"svg\+xml;base64,([^\"]+)", page)}
    assert held == {p.read_bytes() for p in folder.glob("figures/*.svg")}


def test_a_heat_maps_numbers_are_means_over_bases(draw, folder, inputs, results, tmp_path):
    sites = results.consensus[PLACE].query("chrom == 'chr1' and start > 2000")[:20]
    sites = sites.assign(name=".", score=0, strand=["+", "-"] * 10)
    sites.to_csv(tmp_path / "mine.bed", sep="\t", header=False, index=False)
    words, numbers = draw("heatmap", sites=tmp_path / "mine.bed", reach=1110, sample=ILL)
    assert {ILL, "mine (20)", "H3K27ac", "log2 fold change", "peak percentile"} <= set(words)
    signal = track(folder, results, ILL)
    length = signal.chroms("chr1")
    plain = {
        "H3K27ac": (signal.values("chr1", 0, length, numpy=True), np.mean),
        "DNase": (percentiles_by_base(inputs, "chr1", length), np.max),
    }
    for mark, (by_base, summary) in plain.items():
        rows = sites.merge(numbers[numbers["mark"] == mark], on=PLACE)
        assert len(rows) == 20
        for row, values in zip(rows.itertuples(), rows.iloc[:, -60:].to_numpy(), strict=True):
            centre = (row.start + row.end) // 2
            bins = summary(by_base[centre - 1110 : centre + 1110].reshape(60, 37), axis=1)
            np.testing.assert_allclose(values, bins[:: int(f"{row.strand}1")], atol=1e-4)
    means = numbers[numbers["mark"] == "H3K27ac"].iloc[:, -60:].mean(axis=1)
    assert means.is_monotonic_decreasing
    assert numbers.groupby("mark")["start"].agg(tuple).nunique() == 1


def test_a_heat_map_is_dark_where_its_numbers_are_high(draw, tmp_path):
    _, numbers = draw("heatmap", mark="h3k27ac")
    images = ElementTree.parse(tmp_path / "f.svg").findall(".//{*}image")
    for image, (_, own) in zip(images, numbers.groupby("sample", sort=False), strict=False):
        address = image.get("{http://www.w3.org/1999/xlink}href")
        shades = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).convert("L")
        values = own.iloc[:, -60:].clip(lower=0).fillna(0).to_numpy()
        assert np.corrcoef(values.ravel(), np.ravel(shades))[0, 1] < -0.95


def test_a_genes_locus_has_its_links_calls_and_signal(draw, folder, inputs, results):
    link = results.links[ILL].query("silent == 0").nlargest(1, "distance").iloc[0]
    words, numbers = draw("locus", at=link["gene"].lower(), variants=inputs / "gwas.tsv")
    assert {link["gene"], ILL, WELL, "H3K27ac", "DNase", "Links", "Variants"} <= set(words)
    own = numbers[numbers["sample"] == ILL]
    bins = own.query("what == 'signal' and name == 'H3K27ac'")
    start, end = bins["start"].min(), bins["end"].max()
    assert list(bins["start"][1:]) == list(bins["end"][:-1])
    values = track(folder, results, ILL).values(link["chrom"], start, end, numpy=True)
    plain = [values[a - start : b - start].mean() for a, b in bins[["start", "end"]].to_numpy()]
    np.testing.assert_allclose(bins["value"], plain, atol=1e-4)
    calls = results.enhancers[ILL].query("chrom == @link.chrom and end > @start and start < @end")
    assert list(own.query("what == 'enhancer'")["start"]) == list(calls["start"])
    arcs = own.query("what == 'link'")[["start", "end"]].to_numpy().tolist()
    assert [(link["start"] + link["end"]) // 2, link["tss"]] in arcs


@pytest.mark.parametrize(
    ("at", "window"),
    [
        ("1:10,000-20,000", (10_000, 20_000)),
        ("chr1:1001", (0, 51_000)),
        ("chr1:5-9", (5, 9)),
        ("chr1_1001_A_G", (0, 51_000)),
        ("1-1001-A-GT", (0, 51_000)),
    ],
)
def test_a_locus_by_position(draw, at, window):
    bins = draw("locus", at=at, mark="DNase")[1].query("what == 'signal'")
    assert (bins["start"].min(), bins["end"].max()) == window and set(bins["name"]) == {"DNase"}


def test_the_volcano_names_its_groups_and_surest_genes(draw, results):
    words, numbers = draw("volcano")
    gained = results.changes[COMPARISON].query("fdr <= 0.05 and log2_fold_change > 0")
    gained = gained.sort_values(["fdr", "log2_fold_change"], ascending=[True, False])
    cutoff = next(n.facts["cutoff"] for n in results.run.steps if n.step == "link-genes")
    linked = gained[gained["link_score"] >= cutoff]
    assert len(linked) < len(gained) and linked["fdr"].duplicated().any()
    assert {"H3K27ac in ill against well", f"Higher in ill ({len(gained)})"} <= set(words)
    assert linked["best_gene"].iloc[0] in words
    assert list(numbers.query("direction > 0")["gene"].dropna()) == list(linked["best_gene"])
    assert sorted(numbers.query("direction > 0")["start"]) == sorted(gained["start"])


def test_the_threshold_is_labelled(draw):
    assert {"FDR 5%"} <= set(draw("volcano")[0])
    words, numbers = draw("ma")
    assert f"FDR over 5% ({(numbers['direction'] == 0).sum()})" in words


@pytest.mark.parametrize(("at", "has_guide"), [("chr1_60001_A_G", True), ("chr1:5-900", False)])
def test_a_variant_has_a_guide_line(folder, tmp_path, at, has_guide):
    found = enhound.plot(results=folder, figure="locus", at=at, output=tmp_path / "f.svg")
    assert ("line is at chr1:60,001." in found.caption) == has_guide
    assert bool(re.search("#333", (tmp_path / "f.svg").read_text())) == has_guide


def test_the_libraries_correlations_are_those_of_their_log_counts(draw, results):
    numbers = draw("libraries")[1]
    plain = np.log(1 + results.counts["H3K27ac"][numbers["library"]]).corr()
    np.testing.assert_allclose(numbers.filter(regex="^r_with_"), plain, atol=1e-4)


def test_a_slight_component_is_not_stretched():
    points = {"library": ["a1", "a2", "b1"], "pc1": [-10, -10, 20], "pc2": [-1, 1, 0]}
    table = pd.DataFrame(points).assign(group=["a", "a", "b"], pc1_share=0.99, pc2_share=0.01)
    files = components(table).files
    _, _, width, height = map(float, ElementTree.fromstring(files["svg"]).get("viewBox").split())
    across, up = np.ptp(files.edges, axis=1)
    assert across / width == pytest.approx(up / height, rel=1e-3)


def test_long_names_of_pathways_and_factors_stay_whole(tmp_path):
    pathway = "Regulation of Insulin-like Growth Factor (IGF) transport and uptake by Insulin-like "
    pathway += "Growth Factor Binding Proteins (IGFBPs)"
    factor = "K562: wgEncodeAwgTfbsSydhK562Tal1sc12984IggmusUniPk"
    tests = pd.DataFrame({"subset": ["all"], "fold": 2.0, "qvalue": 0.01})
    for name, drawing in [
        (pathway, pathways(tests.assign(name=pathway))),
        (factor, enriched_factors(tests.assign(name=factor), 0.05)),
    ]:
        (path := tmp_path / "figure.svg").write_bytes(drawing.files["svg"])
        assert name.replace(" ", "") in "".join(texts(path)).replace(" ", "")


def test_the_strongest_super_enhancer_is_named(draw, results):
    best = results.stitched[WELL].query("is_super == 1 and genes.notna()").nsmallest(1, "rank")
    assert best["genes"].item().split(",")[0] in draw("super_enhancers", sample=WELL)[0]


def drawn_locus(genes, focus, linked=()):
    """The SVG of genes that all lie at one place."""
    rows = [("gene", "", name, "chr1", 400, 500, 400, "+") for name in genes]
    rows += [("link", "a", name, "chr1", 100, 400, 0.5, "") for name in linked]
    numbers = pd.DataFrame(rows, columns=COLUMNS)
    return locus(numbers, Window("chr1", 0, 1000, focus), ["a"], {}).files["svg"].decode()


@pytest.mark.parametrize(
    ("focus", "colour"), [("HBB", PALE), ("HBG1", BLUE), ("rs1", BLUE), ("", BLUE)]
)
def test_links_to_another_gene_never_look_like_those_to_the_chosen_one(focus, colour):
    svg = drawn_locus(["HBB", "HBG1"], focus, linked=["HBG1"])
    assert set(re.findall(f"stroke: ?({BLUE}|{PALE})", svg)) == {colour}
    assert ("none to" in svg) == (focus == "HBB")


def test_beside_symbols_a_bare_identifier_is_drawn_only_if_linked_or_asked_for():
    bare = [f"ENSG{number:011}" for number in range(9)]
    svg = drawn_locus([*bare, "CCDC26"], bare[3], linked=[bare[5]])
    assert set(re.findall(r">(ENSG\d+|CCDC26)<", svg)) == {"CCDC26", bare[3], bare[5]}
    assert "7 with no symbol not shown" in svg
    assert "1 more have no room" in drawn_locus(bare, "")


@pytest.mark.parametrize(
    ("genes", "named"),
    [("ENSG00000000002,MYC,PVT1", ["MYC"]), ("", ["ENSG00000000001"])],
)
def test_super_enhancers_are_named_by_symbols_if_any_has_one(genes, named):
    stitched = pd.DataFrame({"rank": [1, 2], "signal": [9, 5], "genes": ["ENSG00000000001", genes]})
    picture = _super_enhancers("a", stitched.assign(chrom="chr1", start=0, end=9, is_super=1))
    assert re.findall(r">(ENSG\d+|MYC|PVT1) ?<", picture.drawing.files["svg"].decode()) == named


def test_a_group_keeps_its_colour_in_a_test_of_only_some_groups():
    points = {"library": list("wxyz"), "pc1": [-2, -1, 1, 2], "pc2": [-1, 1, 0, 0]}
    table = pd.DataFrame(points).assign(group=list("aacc"), pc1_share=0.9, pc2_share=0.1)
    svg = libraries(table.assign(verdict="pass"), "", list("cba")).files["svg"].decode()
    used = re.findall("|".join(COLOURS[:3]), svg)
    assert list(dict.fromkeys(used)) == [COLOURS[2], COLOURS[0]]


def test_one_pattern_of_one_site_is_worded_so():
    levels = {"group": list("abc"), "median": [-1, 0, 1], "lower_quartile": -1, "upper_quartile": 1}
    picture = pattern_picture("", "", pd.DataFrame(levels).assign(pattern=1, sites=1), "")
    assert "1 pattern." in picture.caption and b"1 site<" in picture.drawing.files["svg"]


def test_a_patterns_pathways_are_headed_in_words():
    tests = pd.DataFrame({"subset": ["pattern 2 in day.H3K27ac"], "test": "gene_set", "name": "a"})
    [picture] = pathway_pictures(tests.assign(size=9, fold=2.0, qvalue=0.01))
    assert b"pattern 2 of H3K27ac by day" in picture.drawing.files["svg"]


def test_a_figure_of_one_sample_is_refused_for_another(draw):
    with pytest.raises(UsageError, match="Leave out --sample"):
        draw(f"scores.{ILL}", sample=WELL)


def test_among_many_samples_none_seems_to_share_nothing_with_itself():
    shared = pd.DataFrame(30 + 70 * np.eye(7), columns=list("abcdefg")).add_prefix("with_")
    svg = similarity(shared.set_axis(list("abcdefg")).reset_index(), {}).files["svg"].decode()
    assert len(re.findall(f"fill: ?{PALE}", svg)) == 7


def test_a_png_has_300_dots_an_inch(cli, folder, tmp_path):
    cli("plot", "--results", folder, "--figure", "volcano", "--output", tmp_path / "v.PNG")
    assert Image.open(tmp_path / "v.PNG").width == int(89 / 25.4 * 300)


def test_peaks_stand_in_for_a_track_that_is_gone(folder, tmp_path, caplog):
    copy = shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("tracks"))
    files = {"output": tmp_path / "f.svg", "numbers": tmp_path / "f.tsv"}
    enhound.plot(results=copy, figure="heatmap", mark="H3K27ac", **files)
    assert set(pd.read_table(files["numbers"])["unit"]) == {"peaks"}
    assert "without its files of H3K27ac" in caplog.text


@pytest.mark.parametrize("release", ["format1", "format2"])
def test_an_earlier_releases_results_give_a_locus(release, tmp_path):
    old = Path(__file__).parents[1] / "data" / release / "run"
    enhound.plot(results=old, figure="locus", output=tmp_path / "f.svg")
    assert {"heart", "enhancer"} <= set(texts(tmp_path / "f.svg"))


@pytest.mark.parametrize(
    ("arguments", "message", "code"),
    [
        ("vulcano", 'Did you mean "volcano"', 2),
        ("volcano.a_vs_b", f"volcano.{COMPARISON}", 2),
        ("volcano --at chr1:5", "--at is for the figure locus", 2),
        ("patterns", "three or more groups", 1),
        ("locus --at Sim1x", 'Did you mean "Sim1"', 1),
        ("locus --at chr9:5-9", 'no chromosome "chr9"', 1),
        ("locus --at chr1:9-5", "must end after it starts", 2),
        ("locus --at chr1:900000000", "beyond the end of chr1", 1),
        ("heatmap --mark CTCF", "They have: DNase, H3K27ac, H3K4me1", 2),
        ("heatmap --sample nobody", "nobody", 1),
        ("heatmap --output f.jpg", "must end in .svg, .pdf or .png", 2),
        ("heatmap --numbers consensus.tsv", "one of the run's files", 2),
    ],
)
def test_mistakes_are_named(cli, folder, monkeypatch, arguments, message, code):
    monkeypatch.chdir(folder)
    words = ["plot", "--results", ".", "--output", "f.svg", "--figure", *arguments.split()]
    assert message in cli(*words, code=code).stderr
    assert not list(folder.glob("f.*"))


def test_galaxys_form_draws_the_same_locus_from_scattered_datasets(cli, folder, results, tmp_path):
    paths = {}

    def dataset(file, element=None):
        made = Dataset(Path(file).name, "tabular", element=element)
        paths[str(made)] = shutil.copy(folder / file, tmp_path / Path(str(made)).name)
        return made

    def by_sample(key):
        return Collection({name: dataset(own[key], name) for name, own in files.items()})

    files = {sample.name: sample.files for sample in results.run.samples}
    endings = {"ranked_peaks": "peaks.npz", "genes": "genes.tsv", "stitched": "stitched.tsv"}
    endings["promoter_proximal"] = "promoter_proximal"
    named = {f"{n}.{end}": files[n][key] for n in files for key, end in endings.items()}
    others = Collection({name: dataset(file, name) for name, file in named.items()})
    tracks = {n: Collection({"H3K27ac": dataset(files[n]["H3K27ac"], "H3K27ac")}) for n in files}
    job = Job(
        "plot",
        run=dataset("run.json"),
        tables=by_sample("enhancers"),
        links=by_sample("links"),
        tracks=Collection(tracks),
        others=others,
        figure={"kind": "locus", "at": "Sim2"},
    )
    with contextlib.chdir(tmp_path):
        cli(*(paths.get(word, word) for word in job.words[1:]))
    enhound.plot(results=folder, figure="locus", at="Sim2", output=tmp_path / "plain.pdf")
    assert (tmp_path / "figure.pdf").read_bytes() == (tmp_path / "plain.pdf").read_bytes()
