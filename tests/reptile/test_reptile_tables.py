import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pyBigWig
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reptile_cohort import SAMPLES, SITES, Cohort, Prediction, bins_of, site_regions, write_track
from single_metrics import auroc

from enhound.base.errors import InputError
from enhound.evaluate.metrics import average_precision
from enhound.formats.bed import read_regions, write_bed
from enhound.formats.results.feature_tables import read_feature_tables, write_feature_table
from enhound.formats.stored.catalogue import bundled_models, candidates, open_model
from enhound.formats.stored.model_file import read_model, write_model
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.reptile.choice import choose_model, compared_marks, marks_of
from enhound.reptile.normalising import matching_curve
from enhound.reptile.scoring import check_model
from enhound.tracks.survey import quantiles
from enhound.tracks.units import Unit

HEADER = "chr\tstart\tend\tid\tMeth_a\tH3K27ac_a\n"


def read_tsv(path):
    return pd.read_csv(path, sep="\t", dtype={"id": str})


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    return Cohort.write(tmp_path_factory.mktemp("cohort"))


@pytest.fixture(scope="module")
def tables(cli, cohort):
    """The prefix of tables for all the sites, with labels for each sample beside them."""
    prefix = cohort.dmrs.with_name("sites")
    regions = site_regions(SITES, flank=1000).assign(id=[f"{site:06}" for site in SITES])
    write_bed(regions, prefix.with_suffix(".bed"))
    labels = {sample: np.arange(len(SITES)) % 4 == n for n, sample in enumerate(SAMPLES)}
    regions[["id"]].assign(**labels).to_csv(prefix.with_suffix(".labels"), index=False)
    inputs = ["--regions", prefix.with_suffix(".bed"), "--dmrs", cohort.dmrs]
    cli("reptile-features", *cohort.rows(), *inputs, "--output", prefix)
    return prefix


def table_options(prefix):
    return [f"--regions={prefix}.regions.tsv", f"--dmrs={prefix}.dmrs.tsv"]


def scores_of(cli, folder, *arguments):
    cli("reptile-score", *arguments, "--output", folder / "scores.tsv")
    return read_tsv(folder / "scores.tsv").set_index("id")["score"]


def features_of(cli, folder, rows, bed, *arguments):
    (folder / "query.bed").write_text(bed)
    output = ["--regions", folder / "query.bed", "--output", folder / "out"]
    cli("reptile-features", *rows, *output, *arguments)
    return read_tsv(folder / "out.regions.tsv")


def test_no_coverage_is_missing_and_replicates_are_averaged(cli, tmp_path):
    genome, bins = Genome({"chr1": 1050}), np.full((2, 11), np.nan)
    bins[0, 1], bins[0, 9], bins[1, 9] = 0.4, 0.2, 60
    rows = [
        word
        for number, values in enumerate(bins)
        for word in ("--file", "a", "wgbs", write_track(tmp_path / f"{number}.bw", values, genome))
    ]
    table = features_of(cli, tmp_path, rows, "1\t0\t200\n1\t500\t700\n1\t900\t1050\n")
    np.testing.assert_allclose(table["Meth_a"], [0.4, np.nan, 0.4])
    assert list(table["chr"]) == ["chr1"] * 3


@pytest.mark.parametrize("span", [1, 50])
def test_means_are_exact_off_the_grid(cli, tmp_path, span):
    rng = np.random.default_rng(span)
    values = (rng.normal(size=100_000 // span) ** 4).astype(np.float32)
    with pyBigWig.open(str(tmp_path / "spiky.bw"), "w") as track:
        track.addHeader([("chr1", 100_000)])
        track.addEntries("chr1", 0, values=values.tolist(), span=span, step=span)
    starts = rng.integers(0, 70_000, 20)
    ends = starts + rng.integers(1, 30_000, 20)
    bed = "".join(f"chr1\t{start}\t{end}\n" for start, end in zip(starts, ends, strict=True))
    rows = ["--file", "a", "H3K27ac", tmp_path / "spiky.bw", "--keep-coverage"]
    table = features_of(cli, tmp_path, rows, bed)
    bases = np.repeat(values.astype(float), span)
    plain = [bases[start:end].mean() for start, end in zip(starts, ends, strict=True)]
    np.testing.assert_allclose(table["H3K27ac_a"], plain, rtol=1e-5)


def test_a_dmr_belongs_only_to_regions_that_hold_it_whole(cli, cohort, tmp_path):
    bed = "chr1\t9700\t10300\tchr1:exact\nchr1\t9701\t12000\tcut\nchr1\t9000\t21000\twide\n"
    features_of(cli, tmp_path, cohort.rows(), bed, "--dmrs", cohort.dmrs)
    ids = list(read_tsv(tmp_path / "out.dmrs.tsv")["id"])
    assert ids == ["dmr_1:chr1:exact", "dmr_1:wide", "dmr_2:wide"]
    read = read_feature_tables(tmp_path / "out.regions.tsv", tmp_path / "out.dmrs.tsv")
    assert read.owners.tolist() == [0, 2, 2]


def test_a_region_scores_as_the_best_of_itself_and_its_dmrs(cli, tmp_path):
    regions, dmrs = tmp_path / "regions", tmp_path / "dmrs"
    dull, bright = "0.8\t-1", "0.1\t3.5"
    rows = {"a": dull, "b": bright, "c": dull, "gap": "0\t-1"}
    regions.write_text(HEADER + "".join(f"1\t0\t2000\t{n}\t{v}\n" for n, v in rows.items()))
    dmrs.write_text(f"{HEADER}1\t0\t900\td1:a\t{bright}\n1\t0\t900\td2:b\t{dull}\n")
    alone = scores_of(cli, tmp_path, "--regions", regions, "--sample=a")
    both = scores_of(cli, tmp_path, "--regions", regions, "--dmrs", dmrs, "--sample=a")
    assert both["a"] > 0.5 > alone["a"]
    assert both["b"] == alone["b"] > 0.5
    assert max(both["c"], both["gap"]) < 0.01


def test_tables_score_as_the_scan_does_whatever_the_other_rows(cli, cohort, tables, tmp_path):
    scores = scores_of(cli, tmp_path, f"--regions={tables}.regions.tsv", "--sample=heart")
    assert ((scores > 0.5) == (np.arange(len(SITES)) % 4 == 0)).mean() > 0.97
    calls = Prediction.run(cli, tmp_path, *cohort.rows()).calls.head(5)
    features_of(cli, tmp_path, cohort.rows(), calls.iloc[:, :3].to_csv(index=False, header=False))
    again = scores_of(cli, tmp_path, "--regions", tmp_path / "out.regions.tsv", "--sample=heart")
    np.testing.assert_allclose(1000 * again, calls["score"], atol=2)


@pytest.mark.parametrize(
    ("options", "features"),
    [
        (["--sample=limb"], ["Meth", "H3K27ac", "Meth_dev", "H3K27ac_dev"]),
        (["--sample=limb", "--sample=liver", "--reptile-no-deviation"], ["Meth", "H3K27ac"]),
        (
            ["--sample=limb", "--reptile-recipe=logistic", "--mark=h3k27ac"],
            ["H3K27ac", "H3K27ac_dev"],
        ),
        (
            ["--sample=limb", "--reptile-recipe=reporter"],
            ["Meth", "H3K27ac", "Meth_dev", "H3K27ac_dev"],
        ),
    ],
)
def test_a_trained_model_works_in_another_sample(cli, cohort, tables, tmp_path, options, features):
    model = tmp_path / "model"
    training = [*table_options(tables), f"--labels={tables}.labels", "--reptile-trees=30"]
    cli("reptile-train", *training, *options, "--output", model)
    assert read_model(model).feature_names == features
    scores = scores_of(cli, tmp_path, *table_options(tables), "--sample=heart", "--model", model)
    assert auroc(np.arange(len(SITES)) % 4 == 0, scores) > 0.99
    assert Prediction.run(cli, tmp_path, *cohort.rows(), "--model", model).is_right()


def test_a_model_trained_on_coverage_reads_coverage_only(cli, cohort, tables, tmp_path):
    def coverage(sample, depth):
        bins = depth * 2 ** bins_of(sample, "H3K27ac")
        return ["--file", sample, "H3K27ac", write_track(tmp_path / f"{sample}.bw", bins)]

    rows = [*coverage("limb", 1), "--keep-coverage"]
    features_of(cli, tmp_path, rows, tables.with_suffix(".bed").read_text())
    regions, model = f"--regions={tmp_path}/out.regions.tsv", f"--model={tmp_path}/model"
    training = [f"--labels={tables}.labels", "--sample=limb", "--reptile-trees=30"]
    cli("reptile-train", regions, *training, "--output", tmp_path / "model")
    assert Prediction.run(cli, tmp_path, *coverage("heart", 20), model).is_right()
    output = f"--output={tmp_path}/refused"
    assert "holds coverage" in cli("reptile-score", regions, "--sample=limb", output, code=1).stderr
    refused = cli("reptile-predict", *cohort.rows(), "--sample=heart", model, output, code=1)
    assert "holds log2 fold change" in refused.stderr


def test_the_training_set_follows_the_paper(cli, tmp_path):
    (tmp_path / "sizes").write_text("chr1\t1000000\nchr2\t1000000\n")
    (tmp_path / "tss.bed").write_text(
        "".join(f"chr1\t{at}\t{at + 1}\tg{at}\t0\t+\n" for at in range(50_000, 10**6, 50_000))
    )
    # By start: (strength, summit). The strongest is a promoter; the third repeats the second.
    peaks = {
        49_800: (90, 200),
        10_000: (50, 100),
        10_001: (40, 300),
        20_000: (30, 0),
        30_000: (9, 5),
    }
    (tmp_path / "peaks").write_text(
        "".join(
            f"chr1\t{at}\t{at + 500}\t.\t0\t.\t{s}\t1\t1\t{top}\n" for at, (s, top) in peaks.items()
        )
    )
    files = {
        "peaks": "peaks",
        "annotation": "tss.bed",
        "genome": "sizes",
        "output": "out",
        "labels": "labels",
    }
    options = [f"--{flag}={tmp_path / name}" for flag, name in files.items()]
    cli("reptile-training-set", *options, "--reptile-positives=2")
    regions, labels = read_regions(tmp_path / "out"), read_tsv(tmp_path / "labels")
    assert regions[labels["label"] == 1][["start", "end"]].to_numpy().tolist() == [
        [9100, 11_100],
        [19_000, 21_000],
    ]
    kinds = regions["name"].str.split("_").str[0]
    assert kinds.value_counts().to_dict() == {"bg": 12, "p300": 2, "tss": 2}
    assert set(regions["chrom"]) == {"chr1"}
    known = pd.concat([read_regions(tmp_path / name) for name in ("peaks", "tss.bed")])
    assert not intervals.overlaps(regions[kinds == "bg"], known).any()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEADER}1\t0\t9\ta\t0.5\n", "line 2: H3K27ac_a"),
        (f"{HEADER}1\t0\t9\ta\t0.5\t1\n1\t0\t9\ta\t0.5\t1\n", "line 3: each id"),
        (f"{HEADER}1\t9\t0\ta\t0.5\t1\n", "end must be after"),
        (f"{HEADER}1\t0\t9\ta\t-3\t1\n", "from 0 to 1"),
        (HEADER, "no regions"),
    ],
)
def test_bad_tables_are_refused_with_the_cause(tmp_path, text, message):
    (tmp_path / "table").write_text(text)
    with pytest.raises(InputError, match=message):
        read_feature_tables(tmp_path / "table", None)


@given(st.lists(st.floats(-20, 20, width=32) | st.just(np.nan), min_size=1, max_size=20))
def test_tables_read_back_as_written(tmp_path, values):
    regions = site_regions(SITES[: len(values)]).assign(id=[f"0{n}" for n in range(len(values))])
    write_feature_table(regions, {"H3K27ac": {"E11_5 é": np.array(values)}}, tmp_path / "table")
    table = read_feature_tables(tmp_path / "table", None).regions
    np.testing.assert_allclose(table.columns["H3K27ac"]["E11_5 é"], values, rtol=1e-5, atol=1e-30)
    assert list(table.ids) == list(regions["id"])


@given(st.integers(0, 1000), st.floats(0.05, 5), st.floats(-5, 5))
def test_normalising_keeps_order_and_stretches_noise_only_so_far(seed, spread, level):
    rng = np.random.default_rng(seed)
    own, trained = np.sort(rng.normal(level, spread, 2000)), quantiles(rng.gumbel(-1, 1, 2000))
    mapped = matching_curve(quantiles(own), trained, Unit.FOLD_CHANGE)(own)
    assert (np.diff(mapped) >= 0).all()
    assert np.median(mapped) == pytest.approx(trained[3], abs=0.01)
    assert mapped[-1] - trained[3] <= 1.5 * (own[-1] - np.median(own)) + 1e-4


def test_every_sample_with_acetylation_gets_a_model():
    for count, references in itertools.product(range(4), (0, 2, 3)):
        for others in itertools.combinations(["Meth", "H3K4me1", "H3K4me3"], count):
            model = choose_model(
                dict.fromkeys(["H3K27ac", "CTCF", *others], references), candidates("reptile")
            )
            assert set(marks_of(model)) == {"H3K27ac", *others}
            assert bool(compared_marks(model)) == (references == 3)
    for listed in bundled_models("reptile"):
        check_model(open_model(listed.name))


def test_a_model_whose_parts_do_not_fit_is_refused(cli, tables, tmp_path):
    model = open_model("reptile-H3K27ac-Meth")
    write_model(replace(model, arrays={"typical": np.zeros(5)}), tmp_path / "model")
    options = ["--sample=heart", f"--model={tmp_path}/model", f"--output={tmp_path}/scores"]
    assert "damaged" in cli("reptile-score", *table_options(tables), *options, code=1).stderr


def test_features_equal_the_authors(cli, real_data, tmp_path):
    mouse = real_data / "mouse"
    theirs = read_tsv(mouse / "vista" / "regions.tsv").query("chr == 'chr19'")
    bed = theirs.iloc[:, :4].to_csv(sep="\t", index=False, header=False)
    sheet = ["--input", mouse / "samplesheet.csv"]
    features_of(cli, tmp_path, sheet, bed, "--dmrs", mouse / "dmrs.chr19.bed")
    for name in "regions", "dmrs":
        theirs = read_tsv(mouse / "vista" / f"{name}.tsv").query("chr == 'chr19'").set_index("id")
        ours = read_tsv(tmp_path / f"out.{name}.tsv").set_index("id")
        assert set(ours.index) == set(theirs.index)
        marks = ["Meth_mESC", "H3K27ac_mESC"]
        np.testing.assert_allclose(ours[marks], theirs.loc[ours.index, marks], atol=1.1e-5)


def test_the_papers_recipe_ranks_vista_elements(cli, real_data, tmp_path):
    def options(folder):
        return [f"--{name}={real_data}/mouse/{folder}/{name}.tsv" for name in ("regions", "dmrs")]

    cli(
        "reptile-train", *options("training"), "--reptile-trees=300", "--output", tmp_path / "model"
    )
    labels = read_tsv(real_data / "mouse" / "vista" / "labels.tsv").set_index("id")
    scoring = [*options("vista"), "--model", tmp_path / "model"]
    precisions = [
        average_precision(
            active, scores_of(cli, tmp_path, *scoring, "--sample", tissue)[labels.index]
        )
        for tissue, active in labels.items()
    ]
    assert np.mean(precisions) == pytest.approx(0.43, abs=0.04)
