"""Whole runs, judged by planted truth and by real evidence."""

import json

import pandas as pd
import pytest

import enhound
from enhound.formats.bed import read_regions
from enhound.genome import intervals

SAMPLES = ["heart", "limb", "liver", "brain"]


def recall_and_precision(calls_file, truth_file):
    calls, planted = read_regions(calls_file), read_regions(truth_file)
    return intervals.overlaps(planted, calls).mean(), intervals.overlaps(calls, planted).mean()


@pytest.fixture(scope="module")
def demo(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    assert str(folder / "report.html") in cli("demo", "--outdir", folder).stdout
    return folder


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_demo_finds_the_planted_enhancers(demo, sample):
    answer = demo / sample / f"{sample}.enhancers.bed"
    assert min(recall_and_precision(answer, demo / f"inputs/truth/{sample}.enhancers.bed")) >= 0.9
    calls = read_regions(answer)
    assert len(intervals.merge(calls, gap=-1)) == len(calls)
    table = pd.read_csv(answer.with_suffix(".tsv"), sep="\t")
    assert table["id"].tolist() == calls["name"].tolist()
    assert (table["categories_available"] == 5).all()
    targets = read_regions(demo / f"inputs/truth/{sample}.targets.bed")
    target, call = intervals.overlap_pairs(targets, table)
    named = table[["best_gene", "nearest_gene"]].to_numpy()[call]
    best, nearest = (targets["name"].to_numpy()[target] == named.T).mean(axis=1)
    assert best > max(0.5, nearest)


def test_raw_files_alone_find_them_too_even_with_a_tenth_of_the_control(cli, tmp_path):
    counts = []
    for depth in (12, 1.2):
        inputs, out = tmp_path / f"inputs{depth}", tmp_path / f"out{depth}"
        cli("simulate", "--outdir", inputs, "--peaks", "none", "--control-depth", depth)
        genes = ["--annotation", inputs / "genes.gtf"]
        cli("run", "--input", inputs / "samplesheet.csv", *genes, "--outdir", out)
        answer = out / "heart/heart.enhancers.bed"
        assert min(recall_and_precision(answer, inputs / "truth/heart.enhancers.bed")) >= 0.9
        counts.append(len(read_regions(answer)))
    assert counts[1] == pytest.approx(counts[0], rel=0.25)


@pytest.mark.parametrize("annotated", [True, False])
def test_every_usual_design_gets_an_answer(demo, tmp_path, annotated):
    inputs = demo / "inputs"
    designs = {
        "ac": ["H3K27ac"],
        "ac+others": ["H3K27ac", "H3K4me3", "H3K27me3"],
        "open": ["DNase"],
    }
    rows = [
        (design, mark, next(inputs.glob(f"heart/heart_{mark}.*Peak")))
        for design, marks in designs.items()
        for mark in marks
    ]
    genes = inputs / "genes.gtf" if annotated else None
    enhound.run(file=rows, genome=inputs / "genome.sizes", annotation=genes, outdir=tmp_path)
    for design in designs:
        answer = tmp_path / design / f"{design}.enhancers.bed"
        assert recall_and_precision(answer, inputs / "truth/heart.enhancers.bed")[0] >= 0.85
    linked = [name for name, links in enhound.read_results(tmp_path).links.items() if len(links)]
    assert linked == list(designs) * annotated
    record = json.loads((tmp_path / "run.json").read_text())
    assert [sample["methods"] for sample in record["samples"].values()] == [["Peaks"]] * 3
    notes = [step for step in record["steps"] if step["step"] == "combine"]
    read = [["H3K27ac"], ["H3K27ac"], ["DNase"]]
    assert [step["facts"]["marks"] for step in notes] == read
    assert ["insulator" in str(step["warnings"]) for step in notes] == [False, False, True]
    page = (tmp_path / "report.html").read_text()
    assert "cannot tell an enhancer from an insulator" in page and "logistic model" in page


def test_a_compact_genome_keeps_its_enhancers(cli, tmp_path):
    inputs, out = tmp_path / "inputs", tmp_path / "out"
    design = ["--genome-size", 4_000_000, "--enhancers-per-mb", 70, "--samples", 1]
    cli("simulate", "--outdir", inputs, *design, "--marks", "none", "--peaks", "DNase,H3K27ac")
    files = ["--annotation", inputs / "genes.gtf", "--genome", inputs / "genome.sizes"]
    cli("run", "--input", inputs / "samplesheet.csv", *files, "--outdir", out)
    answer = out / "heart/heart.enhancers.bed"
    assert min(recall_and_precision(answer, inputs / "truth/heart.enhancers.bed")) >= 0.9


def test_a_run_trains_both_methods_and_scores_given_regions(cli, demo, tmp_path):
    inputs = demo / "inputs"
    truth = inputs / "truth/limb.enhancers.bed"
    given = tmp_path / "given.bed"
    sources = {"planted": truth, "gap": inputs / "truth/limb.primed.bed"}
    regions = pd.concat(read_regions(path).assign(name=kind) for kind, path in sources.items())
    regions["name"] += [f"_{number}" for number in range(len(regions))]
    regions[["chrom", "start", "end", "name"]].to_csv(given, sep="\t", header=False, index=False)
    cli(
        *("run", "--input", inputs / "samplesheet.csv", "--annotation", inputs / "genes.gtf"),
        *("--ep300-peaks", inputs / "heart/heart_P300.narrowPeak", "--reptile-trees", 50),
        *("--known-enhancers", inputs / "truth/heart.enhancers.bed", "--training-sample", "heart"),
        *("--regions", given, "--outdir", tmp_path),
    )
    models = json.loads((tmp_path / "run.json").read_text())["models"]["limb"]
    assert models == {"REPTILE": "custom", "GEP": "gep-custom"}
    assert min(recall_and_precision(tmp_path / "limb/limb.enhancers.bed", truth)) >= 0.8
    for method in ("reptile", "gep"):
        scores = pd.read_csv(tmp_path / f"limb/limb.regions.{method}.tsv", sep="\t")
        medians = scores.groupby(scores["id"].str.startswith("planted"))["score"].median()
        assert medians[False] < 0.5 < medians[True]


def test_the_best_real_mouse_calls_lie_at_open_chromatin(cli, real_data, tmp_path):
    mouse = real_data / "mouse"
    dmrs = ["--dmrs", mouse / "dmrs.chr19.bed"]
    cli("run", "--input", mouse / "samplesheet.csv", *dmrs, "--outdir", tmp_path)
    centres = intervals.centres(read_regions(tmp_path / "mESC/mESC.enhancers.bed"))

    def near(regions, name):
        return intervals.nearest(regions, read_regions(mouse / name))[1] <= 1000

    best = centres[~near(centres, "mm10.GENCODEM18.TSS.Basic.bed.gz")].nlargest(500, "score")
    assert len(best) == 500
    assert near(best, "mESC_atac.chr19.bed").mean() >= 0.52


def test_the_real_k562_run_resembles_the_papers(cli, real_data, tmp_path):
    k562, hg19 = real_data / "k562", real_data / "hg19"
    cli(
        *("run", "--input", k562 / "samplesheet.csv", "--evidence", k562 / "evidence.csv"),
        *("--genome", hg19 / "hg19.chrom.sizes", "--outdir", tmp_path),
        *("--annotation", hg19 / "gencode.v19.coding_tss.tsv.gz"),
    )
    calls = tmp_path / "K562/K562.gep.bed"
    assert 40_000 <= len(read_regions(calls)) <= 57_000
    assert recall_and_precision(calls, k562 / "gep_example_predictions.bed")[0] >= 0.9


def test_the_demo_finds_what_drives_each_subset(demo):
    table = pd.read_table(demo / "enrichment.tsv")
    comparison = "heart_vs_brain.H3K27ac"
    for subset, sample in [
        (f"gained in {comparison}", "heart"),
        (f"lost in {comparison}", "brain"),
        *((f"specific to {sample}", sample) for sample in SAMPLES),
    ]:
        bound = table[(table["subset"] == subset) & (table["test"] == "overlap")].iloc[0]
        assert bound["name"].startswith(sample) and bound["qvalue"] < 0.01
    gained = table[(table["subset"] == f"gained in {comparison}") & (table["test"] == "motif")]
    assert gained["name"].iloc[0].endswith("HEART1")
