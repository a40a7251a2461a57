from functools import partial

import numpy as np
import pandas as pd
import pytest
from reptile_cohort import (
    BINS,
    GENOME,
    SITES,
    Cohort,
    Prediction,
    bins_of,
    site_regions,
    write_track,
)

import enhound
from enhound.formats.bed import write_bed
from enhound.genome.chromosomes import Genome

CHR2, HOLE = slice(12_000, None), slice(2050, 8050)
ALONE = ["heart"]


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    return Cohort.write(tmp_path_factory.mktemp("cohort"))


@pytest.fixture
def predict(cli, tmp_path):
    return partial(Prediction.run, cli, tmp_path)


@pytest.fixture
def cut(tmp_path):
    def write(mark, where, sample="heart", filler=np.nan):
        bins = bins_of(sample, mark)
        bins[where] = filler
        return write_track(tmp_path / f"cut_{sample}_{mark}.bw", bins)

    return write


def rows(result, query):
    return result.calls.query(query)[["start", "end", "score"]].to_numpy().tolist()


@pytest.mark.parametrize(
    ("where", "query", "warning"),
    [
        (CHR2, "chrom == 'chr2'", "cut_heart_Meth.bw has no data on chr2."),
        (HOLE, "chrom == 'chr1' and 210_000 < start < 800_000", "no data in 29% of"),
    ],
)
def test_a_gap_is_scored_as_without_the_mark(predict, cohort, cut, where, query, warning):
    none = predict(*cohort.rows(Meth=None), "--dmrs", cohort.dmrs)
    part = predict(*cohort.rows(Meth=cut("Meth", where)), "--dmrs", cohort.dmrs)
    assert rows(part, query) == rows(none, query) != []
    assert warning in part.warnings


def test_sparse_methylation_loses_no_enhancer(predict, cohort, cut):
    sparse = cut("Meth", np.random.default_rng(0).random(BINS) > 0.03)
    assert predict(*cohort.rows(ALONE, Meth=sparse)).is_right()


@pytest.mark.parametrize("filler", [np.nan, 0])
def test_no_model_left_means_no_calls(predict, cohort, cut, filler):
    result = predict(*cohort.rows(ALONE, H3K27ac=cut("H3K27ac", CHR2, filler=filler)))
    assert set(result.calls["chrom"]) == {"chr1"}
    assert result.facts["chromosomes_lacked"] == {"H3K27ac": ["chr2"]}


@pytest.mark.parametrize("filler", [np.nan, 0])
def test_where_no_reference_has_data_none_is_read(predict, cohort, cut, filler):
    others = {(s, "H3K27ac"): cut("H3K27ac", CHR2, s, filler) for s in ("limb", "liver", "brain")}
    result = predict(*Cohort(cohort.files | others, None).rows())
    alone = predict(*cohort.rows(ALONE))
    assert result.facts["model"].endswith("-dev")
    assert rows(result, "chrom == 'chr2'") == rows(alone, "chrom == 'chr2'") != []
    assert "cut_limb_H3K27ac.bw has no data on chr2" in result.warnings


def test_a_users_model_does_without_methylation_on_its_own_scale(
    cli, predict, cohort, cut, tmp_path
):
    places = np.concatenate([SITES[::4], SITES + 50])
    regions = site_regions(places, 1000).assign(id=[f"r{place}" for place in places])
    write_bed(regions, tmp_path / "regions.bed")
    regions[["id"]].assign(label=np.isin(places, SITES)).to_csv(tmp_path / "labels", index=False)
    tables = ["--regions", tmp_path / "regions.bed", "--output", tmp_path / "t"]
    cli("reptile-features", *cohort.rows(ALONE), *tables)
    given = ["--regions", tmp_path / "t.regions.tsv", "--labels", tmp_path / "labels"]
    model = tmp_path / "own.model"
    cli("reptile-train", *given, "--sample=heart", "--reptile-trees=50", "--output", model)
    assert predict(*cohort.rows(ALONE, Meth=cut("Meth", CHR2)), "--model", model).is_right()
    bare = predict(*cohort.rows(ALONE, H3K27ac=cut("H3K27ac", CHR2)), "--model", model)
    assert set(bare.calls["chrom"]) == {"chr1"}


def test_given_regions_are_scored_without_the_mark_or_not_at_all(cli, cohort, cut, tmp_path):
    write_bed(site_regions(np.array([2100, 12_100]), 1000), tmp_path / "regions.bed")

    def scores(**tracks):
        tables = ["--regions", tmp_path / "regions.bed", "--output", tmp_path / "t"]
        cli("reptile-features", *cohort.rows(ALONE, **tracks), *tables)
        output = tmp_path / "scores"
        enhound.reptile_score(regions=tmp_path / "t.regions.tsv", sample="heart", output=output)
        return pd.read_csv(output, sep="\t")["score"]

    assert scores(Meth=cut("Meth", HOLE))[0] == scores(Meth=None)[0]
    assert scores(H3K27ac=cut("H3K27ac", CHR2)).isna().tolist() == [False, True]


def test_spike_ins_get_no_calls_and_change_none(predict, cohort, tmp_path):
    spiked = Genome(GENOME.sizes | {"chrM": 16_000, "lambda": 48_500, "dm6_chr2L": 900_000})
    tracks = {
        mark: write_track(
            tmp_path / mark, np.append(bins_of("heart", mark), np.full(9645, level)), spiked
        )
        for mark, level in (("Meth", 0.02), ("H3K27ac", 3.5))
    }
    dmrs = tmp_path / "dmrs.bed"
    dmrs.write_text(cohort.dmrs.read_text() + "lambda\t5000\t5600\n")
    result = predict(*cohort.rows(ALONE, **tracks), "--dmrs", dmrs)
    assert result.text == predict(*cohort.rows(ALONE), "--dmrs", cohort.dmrs).text
    assert not result.warnings


def test_one_chromosome_alone_is_said(predict, cohort, cut):
    result = predict(*cohort.rows(ALONE, Meth=None, H3K27ac=cut("H3K27ac", CHR2)))
    assert result.facts["only_on"] == ["chr1"]
    assert "heart has data on chr1 alone" in result.warnings


def test_peaks_on_one_chromosome_are_said_and_spike_ins_get_no_calls(tmp_path, caplog):
    sizes = GENOME.sizes | {"chrM": 16_000, "pUC19": 2686}
    (tmp_path / "sizes").write_text("".join(f"{name}\t{size}\n" for name, size in sizes.items()))
    (tmp_path / "tss.bed").write_text("chr1\t100\t101\tgene\t0\t+\n")
    write_bed(site_regions(SITES[SITES < 12_000], 800), peaks := tmp_path / "peaks.bed")
    peaks.write_text(peaks.read_text() + "chrM\t5000\t6600\npUC19\t500\t2100\n")
    found = enhound.gep_predict(
        file=[("heart", mark, peaks) for mark in ("H3K27ac", "DNase")],
        genome=tmp_path / "sizes",
        annotation=tmp_path / "tss.bed",
        output=tmp_path / "windows",
    )
    assert set(pd.read_csv(tmp_path / "windows", sep="\t")["chrom"]) == {"chr1"}
    assert found.only_on == ["chr1"]
    assert "heart has data on chr1 alone" in caplog.text


def test_a_runs_published_tracks_give_its_calls_again(test_data, tmp_path):
    sheet = pd.read_csv(test_data / "samplesheet.csv").query("not file.str.contains('Peak')")
    sheet = sheet[sheet["mark"].isin(["Meth", "H3K27ac"])].fillna("")
    for column in "file", "control":
        sheet[column] = [name and test_data / name for name in sheet[column]]
    sheet.to_csv(tmp_path / "sheet.csv", index=False)
    out, again = tmp_path / "out", tmp_path / "again.bed"
    enhound.run(input=tmp_path / "sheet.csv", genome=test_data / "genome.fa.gz", outdir=out)
    tracks = [
        (sample, mark, out / sample / "tracks" / f"{sample}.{mark}{kind}.bw")
        for sample in sheet["sample"].unique()
        for mark, kind in (("Meth", ""), ("H3K27ac", ".model"))
    ]
    found = enhound.reptile_predict(file=tracks, sample="limb", dmrs=out / "dmrs.bed", output=again)
    assert found.calls_from_dmrs and found.model == "reptile-H3K27ac-Meth-dev"
    assert again.read_text() == (out / "limb/limb.reptile.bed").read_text()
