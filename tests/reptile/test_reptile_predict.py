from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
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

from enhound.formats.bed import read_regions, write_bed
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.stored.background import open_references
from enhound.genome import intervals
from enhound.genome import windows as windows_module
from enhound.genome.chromosomes import Genome
from enhound.genome.windows import Windows
from enhound.reptile.calling import call_enhancers
from enhound.reptile.settings import CallSettings

ALONE = ["heart"]


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    return Cohort.write(tmp_path_factory.mktemp("cohort"))


@pytest.fixture
def predict(cli, tmp_path):
    return partial(Prediction.run, cli, tmp_path)


@pytest.fixture
def refusal(cli, tmp_path):
    def run(*arguments):
        output = tmp_path / "refused.bed"
        result = cli("reptile-predict", "--sample=heart", "--output", output, *arguments, code=1)
        assert not output.exists()
        return " ".join(result.stderr.split())

    return run


@pytest.mark.parametrize(
    ("samples", "dropped", "model"),
    [
        (["heart", "limb", "liver", "brain"], {}, "reptile-H3K27ac-Meth-dev"),
        (["heart", "limb", "liver"], {}, "reptile-H3K27ac-Meth"),
        (ALONE, {}, "reptile-H3K27ac-Meth"),
        (ALONE, {"Meth": None}, "reptile-H3K27ac"),
    ],
)
def test_a_fitting_model_finds_the_enhancers(predict, cohort, samples, dropped, model):
    result = predict(*cohort.rows(samples, **dropped), "--dmrs", cohort.dmrs)
    assert result.facts["model"] == model
    assert result.facts["calls_from_dmrs"] >= 40
    assert result.is_right()
    assert not result.warnings


def test_a_model_that_cannot_fit_names_what_is_missing(refusal, cohort):
    message = refusal(*cohort.rows(ALONE), "--model", "reptile-paper-core-Meth")
    assert "H3K4me1, H3K4me3, Meth_dev" in message
    assert "add H3K27ac" in refusal(*cohort.rows(ALONE, H3K27ac=None))


def test_reads_point_to_the_step_that_makes_a_track(refusal, test_data):
    assert "wgbs-bin" in refusal("--input", test_data / "samplesheet.csv")


def test_threads_row_order_and_a_references_file_change_nothing(
    cli, predict, cohort, tmp_path, monkeypatch
):
    dmrs, sums = ["--dmrs", cohort.dmrs], tmp_path / "sums"
    expected = predict(*cohort.rows(), *dmrs, "--threads=1").text
    monkeypatch.setattr(windows_module, "PIECE_BASES", 500_000)
    backwards = Cohort(dict(reversed(cohort.files.items())), cohort.dmrs)
    assert predict(*backwards.rows(), *dmrs, "--threads=3").text == expected
    for members in ["heart", "limb", "liver", "brain"], ["limb", "liver", "brain"]:
        cli("reptile-references", *cohort.rows(members), *dmrs, "--output", sums)
        absent = ["--file", "limb", "Meth", tmp_path / "not_read.bw"]
        assert (
            predict(*cohort.rows(ALONE), *absent, *dmrs, "--references-file", sums).text == expected
        )


def test_reference_means_equal_a_plain_mean_of_the_covered(cli, cohort, tmp_path):
    patchy = bins_of("limb", "Meth")
    patchy[1000:2000] = np.nan
    files = cohort.files | {("limb", "Meth"): write_track(tmp_path / "patchy.bw", patchy)}
    cli("reptile-references", *Cohort(files, None).rows(), "--output", tmp_path / "sums")
    starts = np.arange(0, 1_198_001, 100)
    own, *others = (
        BigWig(path).steps("chr1").means(starts, starts + 2000).astype(np.float32)
        for (_, mark), path in files.items()
        if mark == "Meth"
    )
    with open_references(tmp_path / "sums") as references:
        means = references.mean_without("heart", own, "Meth", 0)
    np.testing.assert_allclose(means, np.nanmean(others, axis=0), atol=2e-4)


def test_a_references_file_from_other_inputs_is_refused(cli, refusal, cohort, tmp_path):
    cli("reptile-references", *cohort.rows(), "--output", tmp_path / "sums")
    sums = ["--references-file", tmp_path / "sums"]
    assert "other DMRs" in refusal(*cohort.rows(), *sums, "--dmrs", cohort.dmrs)
    assert "steps of 100" in refusal(*cohort.rows(), *sums, "--reptile-step=50")
    larger = Genome(GENOME.sizes | {"chr3": 100})
    more = write_track(tmp_path / "more.bw", np.append(bins_of("heart", "Meth"), 1), larger)
    assert "no track on chr3" in refusal(*cohort.rows(Meth=more), *sums)
    redone = write_track(tmp_path / "redone.bw", bins_of("heart", "H3K27ac", seed=1))
    assert "another H3K27ac track" in refusal(*cohort.rows(H3K27ac=redone), *sums)


@pytest.mark.parametrize(("shift", "scale"), [(2, 1), (-2, 1), (0, 0.75)])
def test_calls_do_not_follow_a_tracks_level(predict, cohort, tmp_path, shift, scale):
    moved = write_track(tmp_path / "moved.bw", bins_of("heart", "H3K27ac") * scale + shift)
    assert predict(*cohort.rows(ALONE, Meth=None, H3K27ac=moved)).is_right()


def test_gaps_never_become_enhancers(predict, cohort, tmp_path):
    meth, acetylation = bins_of("heart", "Meth"), bins_of("heart", "H3K27ac") - 4
    meth[120:180], acetylation[120:180] = np.nan, 0
    meth[220:280], acetylation[520:580] = np.nan, np.nan
    gappy = {
        "Meth": write_track(tmp_path / "meth.bw", meth),
        "H3K27ac": write_track(tmp_path / "acetylation.bw", acetylation),
    }
    result = predict(*cohort.rows(**gappy))
    assert result.is_right()
    assert not intervals.overlaps(site_regions(np.array([150, 250, 550]), 1000), result.calls).any()


def test_percentages_and_coverage_are_converted(predict, refusal, cohort, tmp_path):
    percent = write_track(tmp_path / "percent.bw", 100 * bins_of("heart", "Meth"))
    assert predict(*cohort.rows(Meth=percent)).text == predict(*cohort.rows()).text
    coverage = write_track(tmp_path / "coverage.bw", 2 ** bins_of("heart", "H3K27ac"))
    assert predict(*cohort.rows(H3K27ac=coverage)).is_right()
    assert "from 0 to 1" in refusal(*cohort.rows(Meth=cohort.files["heart", "H3K27ac"]))


def test_a_failed_chip_is_left_out_or_stops_the_run(predict, refusal, cohort, tmp_path):
    failed = write_track(tmp_path / "failed.bw", bins_of("heart", "H3K27ac", 1, strength=0))
    result = predict(*cohort.rows(ALONE, H3K4me1=failed))
    assert result.facts["marks_left_out"] == ["H3K4me1"]
    assert result.facts["model"] == "reptile-H3K27ac-Meth"
    assert "no enrichment" in result.warnings
    assert "H3K27ac shows no enrichment" in refusal(*cohort.rows(H3K27ac=failed))
    assert "as asked" in predict(*cohort.rows(H3K27ac=failed), "--keep-failed-marks").warnings


def test_a_failed_reference_counts_for_nothing(predict, cohort, tmp_path):
    failed = write_track(tmp_path / "failed.bw", bins_of("limb", "H3K27ac", 1, strength=0))
    result = predict(*cohort.rows(), "--file", "lung", "H3K27ac", failed)
    assert "H3K27ac of lung" in result.warnings
    assert result.text == predict(*cohort.rows()).text


def test_weak_and_unusual_marks_draw_a_warning(predict, cohort, tmp_path):
    hills = bins_of("heart", "H3K27ac") - bins_of("heart", "H3K27ac", strength=0)
    weak = 0.4 * hills + np.random.default_rng(0).normal(0, 0.5, BINS)
    tracks = {
        "H3K27ac": write_track(tmp_path / "weak.bw", weak),
        "Meth": write_track(tmp_path / "low.bw", bins_of("heart", "Meth") / 2),
    }
    warnings = predict(*cohort.rows(ALONE, **tracks)).warnings
    assert "weakly enriched" in warnings
    assert "unlike the model's training data" in warnings


def test_replicates_are_not_taken_for_references(predict, cohort, tmp_path):
    twins = [
        word
        for seed in (1, 2, 3)
        for mark in ("Meth", "H3K27ac")
        for path in [write_track(tmp_path / f"{mark}{seed}.bw", bins_of("heart", mark, seed))]
        for word in ("--file", f"twin{seed}", mark, path)
    ]
    result = predict(*cohort.rows(ALONE), *twins)
    assert result.facts["replicate_like_references"] == ["twin1", "twin2", "twin3"]
    assert result.facts["model"] == "reptile-H3K27ac-Meth"
    chosen = [f"--reference={name}" for name in ("limb", "liver", "brain")]
    assert predict(*cohort.rows(), *twins, *chosen).text == predict(*cohort.rows()).text


def test_a_targeted_panel_is_not_normalised(predict, cohort, tmp_path):
    bins = bins_of("heart", "H3K27ac")
    near_site = np.abs(np.arange(BINS)[:, None] - SITES[::4]).min(axis=1) < 12
    panel = write_track(tmp_path / "panel.bw", np.where(near_site, bins, np.nan))
    result = predict(*cohort.rows(ALONE, H3K27ac=panel))
    assert "targeted panel" in result.warnings
    assert result.is_right()


def test_other_assemblies_are_refused_with_both_lengths(refusal, cohort, tmp_path):
    longer = Genome({"chr1": 1_200_100, "chr2": 799_900})
    other = write_track(tmp_path / "other.bw", bins_of("heart", "H3K27ac"), longer)
    message = refusal(*cohort.rows(H3K27ac=other))
    assert "1200100" in message and "1200000" in message
    (tmp_path / "dmrs.bed").write_text("chr2\t800100\t800500\n")
    message = refusal(*cohort.rows(), "--dmrs", tmp_path / "dmrs.bed")
    assert "800500" in message and "800000" in message


def test_no_dmrs_and_no_calls_are_valid_results(predict, cohort, tmp_path):
    (tmp_path / "none.bed").write_text("")
    assert predict(*cohort.rows(), "--dmrs", tmp_path / "none.bed").is_right()
    assert predict(*cohort.rows(), "--reptile-cutoff=1").text == ""


def test_the_genome_sets_names_and_order_and_the_blacklist_drops_calls(predict, cohort, tmp_path):
    (tmp_path / "sizes").write_text("X\t5000\n2\t800000\n1\t1200000\n")
    write_bed(site_regions(SITES[:1]), tmp_path / "blacklist.bed")
    options = ["--genome", tmp_path / "sizes", "--blacklist", tmp_path / "blacklist.bed"]
    result = predict(*cohort.rows(), *options, "--dmrs", cohort.dmrs)
    assert list(result.calls["chrom"].unique()) == ["2", "1"]
    assert result.facts["blacklisted"] >= 1
    assert not intervals.overlaps(site_regions(SITES[:1]), result.calls).any()


def test_the_score_track_holds_each_calls_score(predict, cohort, tmp_path):
    track = tmp_path / "scores.bw"
    calls = predict(*cohort.rows(), "--scores", track).calls.query("chrom == 'chr2'")
    centres = intervals.centres(calls)
    scores = BigWig(track).steps("chr2").means(centres["start"], centres["end"])
    np.testing.assert_allclose(1000 * scores, calls["score"], atol=1)
    assert BigWig(track).genome == GENOME


def test_thousands_of_scaffolds(predict, tmp_path):
    sizes = {f"scaffold{n}": size for n, size in enumerate([4000, 1500, 300, 2200] * 250)}
    rng = np.random.default_rng(0)
    bins = rng.normal(-0.8, 1.5, BINS)
    firsts = np.arange(0, BINS, 80)
    bins[(firsts[::25, None] + np.arange(10, 30)).ravel()] += 4.5
    bins[(firsts[1::25, None] + np.arange(40)).ravel()] = np.nan
    track = write_track(tmp_path / "scaffolds.bw", bins, Genome(sizes))
    calls = predict("--file", "heart", "H3K27ac", track, "--scores", tmp_path / "scores.bw").calls
    assert set(calls["chrom"]) == {f"scaffold{n}" for n in range(0, 1000, 100)}


@given(
    st.lists(st.integers(1, 900), min_size=1, max_size=6), st.integers(20, 300), st.integers(1, 20)
)
def test_windows_equal_a_plain_listing(sizes, width, step):
    genome = Genome({f"c{number}": size for number, size in enumerate(sizes)})
    grid = Windows(genome, width, step)
    plain = [
        (name, start, min(start + width, size))
        for name, size in genome.sizes.items()
        for start in range(0, max(size - width + 1, 2 * size >= width), step)
    ]
    [piece] = grid.pieces
    listed = grid.within(piece)
    assert list(listed.itertuples(index=False, name=None)) == plain
    assert set(grid.surveyed.itertuples(index=False, name=None)) <= set(plain)
    assert grid.nearest(listed, piece).tolist() == list(range(len(plain)))


def plain_calls(windows, dmrs, distance):
    """The paper's procedure, on (chrom, start, end, score) tuples."""
    merged = []
    for chrom, start, end, score in sorted(dmr for dmr in dmrs if dmr[3] > 0.5):
        if merged and merged[-1][0] == chrom and start < merged[-1][2]:
            _, start, last_end, best = merged.pop()
            end, score = max(end, last_end), max(score, best)
        merged.append((chrom, start, end, score))
    candidates, peaks = [window for window in windows if window[3] > 0.5], []
    while candidates:
        peaks.append(peak := max(candidates, key=lambda window: window[3]))
        candidates = [w for w in candidates if w[0] != peak[0] or abs(w[1] - peak[1]) > distance]
    free = [
        p for p in peaks if not any(d[0] == p[0] and d[1] < p[2] and p[1] < d[2] for d in merged)
    ]
    return sorted(merged + free)


SCORES = st.sampled_from([0.1, 0.5, 0.6, 0.8, 0.9])


@given(
    st.lists(SCORES, min_size=60, max_size=60),
    st.lists(
        st.tuples(st.sampled_from("ab"), st.integers(0, 45), st.integers(1, 6), SCORES), max_size=6
    ),
    st.sampled_from([0, 250, 1000]),
)
def test_calling_equals_the_papers_procedure(scores, drawn, distance):
    windows = [("ab"[n // 30], n % 30 * 100, n % 30 * 100 + 2000, s) for n, s in enumerate(scores)]
    dmrs = [(chrom, 100 * at, 100 * (at + width), score) for chrom, at, width, score in drawn]
    kinds = {"chrom": pd.CategoricalDtype(["a", "b"]), "start": int, "end": int, "score": float}
    frames = (pd.DataFrame(rows, columns=list(kinds)).astype(kinds) for rows in (windows, dmrs))
    calls = call_enhancers(*frames, CallSettings(reptile_peak_distance=distance))
    found = list(calls[list(kinds)].itertuples(index=False, name=None))
    assert found == plain_calls(windows, dmrs, distance)


@pytest.mark.parametrize(
    ("model", "least"), [("reptile-H3K27ac-Meth", 0.52), ("reptile-H3K27ac", 0.24)]
)
def test_real_calls_lie_near_open_chromatin(cli, real_data, tmp_path, model, least):
    mouse, output = real_data / "mouse", tmp_path / "calls.bed"
    inputs = ["--input", mouse / "samplesheet.csv", "--dmrs", mouse / "dmrs.chr19.bed"]
    cli("reptile-predict", *inputs, "--sample=mESC", "--model", model, "--output", output)
    centres = intervals.centres(read_regions(output))
    tss = read_regions(mouse / "mm10.GENCODEM18.TSS.Basic.bed.gz")
    best = centres[intervals.nearest(centres, tss)[1] > 1000].nlargest(500, "score")
    distances = intervals.nearest(best, read_regions(mouse / "mESC_atac.chr19.bed"))[1]
    assert len(best) == 500
    assert np.mean(distances <= 1000) >= least


@pytest.mark.parametrize(("length", "calls"), [(1050, 1), (500, 0)])
def test_a_genome_smaller_than_a_window(predict, tmp_path, length, calls):
    bins = np.append(np.full(-(-length // 100) - 1, 4.0), -1)
    track = write_track(tmp_path / "tiny.bw", bins, Genome({"chr1": length}))
    result = predict("--file", "heart", "H3K27ac", track, "--scores", tmp_path / "scores.bw")
    assert len(result.calls) == calls
    assert "scored as given" in result.warnings
