"""The list of enhancers, on a small made-up sample and a model with set weights."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.annotate.ranking import rank_sites
from enhound.annotate.score import classifier_name
from enhound.annotate.score_features import SCORED_MARKS, design_of, site_features
from enhound.annotate.settings import CombineSettings
from enhound.annotate.strength import Ranked
from enhound.annotate.track_peaks import track_peaks
from enhound.base.errors import InputError
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.signal import Steps
from enhound.gep.peaks import pool_peaks
from enhound.models.linear import Linear
from enhound.models.model import Feature, Model

GENOME = Genome({"chr1": 2_150_000, "chr2": 2_150_000})
CENTRES = np.arange(20_000, 2_000_000, 40_000)
HEIGHTS = np.random.default_rng(0).permutation(2 * len(CENTRES)) + 10.0


def regions(chrom, start, end, **columns):
    frame = pd.DataFrame({"chrom": chrom, "start": start, "end": end, **columns})
    return frame.astype({"chrom": pd.CategoricalDtype(GENOME.names), "start": int, "end": int})


def planted(width, **columns):
    centres = np.tile(CENTRES, 2)
    chrom = np.repeat(GENOME.names, len(CENTRES))
    return regions(chrom, centres - width // 2, centres + width // 2, **columns)


def as_peaks(*files):
    return pool_peaks(file.assign(summit=np.nan) for file in files)


OPEN, ACETYL = planted(150, strength=HEIGHTS), planted(2000, strength=HEIGHTS)
PEAKS = {"DNase": as_peaks(OPEN), "H3K27ac": as_peaks(ACETYL)}
CALLS = planted(2000, score=500 + 4 * HEIGHTS)


@pytest.fixture(scope="module")
def model():
    ranked, inputs = Ranked.of(ACETYL, "strength", GENOME), {}
    for count in range(len(SCORED_MARKS)):
        for design in filter(None, map(design_of, itertools.combinations(SCORED_MARKS, count + 1))):
            inputs[classifier_name(design)] = list(
                site_features(OPEN, dict.fromkeys(design, ranked))
            )
    classifiers = {name: Linear(np.ones(len(read)), 0.0) for name, read in inputs.items()}
    return Model("even", "score", (Feature("DNase", ""),), classifiers, settings={"inputs": inputs})


DESIGNS = {
    "open chromatin": ({"DNase": PEAKS["DNase"]}, {}),
    "H3K27ac": ({"H3K27ac": PEAKS["H3K27ac"]}, {}),
    "H3K9ac": ({"H3K9ac": PEAKS["H3K27ac"]}, {}),
    "with other marks": (dict.fromkeys(["H3K27ac", "H3K4me3", "CTCF"], PEAKS["H3K27ac"]), {}),
    "peaks": (PEAKS, {"gep": CALLS}),
    "GEP's calls": ({}, {"gep": CALLS}),
    "tracks": ({}, {"reptile": CALLS}),
    "everything": (PEAKS, {"gep": CALLS, "reptile": CALLS}),
}


@pytest.mark.parametrize("design", DESIGNS)
def test_the_same_order_gives_the_same_scores_whatever_was_measured(model, design):
    found = rank_sites(model, *DESIGNS[design], GENOME).enhancers
    better = (HEIGHTS.max() - HEIGHTS + 0.5) / len(HEIGHTS)
    assert intervals.centres(found)["start"].tolist() == 2 * CENTRES.tolist()
    assert found["score"].tolist() == np.rint(1000 / (1 + np.cbrt(better))).tolist()
    assert found["score"].nlargest(25).is_unique


def test_methods_name_who_called_a_row(model):
    calls = {"gep": CALLS[:60], "reptile": CALLS[40:80]}
    found = rank_sites(
        model, PEAKS, calls, GENOME, settings=CombineSettings(lone_score=0)
    ).enhancers
    expected = ["gep"] * 40 + ["reptile,gep"] * 20 + ["reptile"] * 20 + ["peaks"] * 20
    assert found["methods"].tolist() == expected
    assert found["reptile_score"].dropna().tolist() == CALLS["score"][40:80].tolist()


def test_a_site_with_one_line_of_evidence_must_be_strong_and_one_with_none_is_no_row(model):
    calls = {"gep": CALLS[::2]}
    every = rank_sites(
        model, PEAKS, calls, GENOME, settings=CombineSettings(lone_score=0)
    ).enhancers
    found = rank_sites(model, PEAKS, calls, GENOME)
    expected = every[(every["methods"] == "gep") | (every["score"] >= 555)]
    assert found.enhancers["id"].tolist() == expected["id"].tolist()
    assert found.left_out["below_lone_score"] == len(every) - len(expected) > 0
    closed = rank_sites(model, {"H3K27ac": PEAKS["H3K27ac"]}, {"reptile": CALLS[::2]}, GENOME)
    assert closed.enhancers["start"].tolist() == CALLS["start"][::2].tolist()


def test_a_lenient_caller_or_a_replicate_leaves_the_scores_alone(model):
    weak = OPEN.assign(start=OPEN["start"] + 9000, end=OPEN["end"] + 9000, strength=1.0)
    expected = rank_sites(model, PEAKS, {}, GENOME)
    for files in [pd.concat([OPEN, weak], ignore_index=True)], [OPEN, OPEN]:
        found = rank_sites(model, PEAKS | {"DNase": as_peaks(*files)}, {}, GENOME)
        pd.testing.assert_frame_equal(found.enhancers, expected.enhancers)
        strengths = [each.score.marks["DNase"].best(OPEN) for each in (found, expected)]
        np.testing.assert_array_equal(*strengths)


def test_any_site_has_a_score(model):
    found = rank_sites(
        model, PEAKS, {"reptile": CALLS}, GENOME, settings=CombineSettings(max_sites=10)
    )
    assert found.left_out["beyond_max_sites"] == 90
    assert found.score(found.enhancers).round().tolist() == found.enhancers["score"].tolist()
    scores = found.score(planted(500))
    assert np.array_equal(np.argsort(scores), np.argsort(HEIGHTS))
    assert found.enhancers["score"].min() == np.sort(scores)[-10].round()
    assert found.score(regions(["chr1"], 2_100_000, 2_100_500)).tolist() == [0]
    assert found.score(OPEN[:0]).tolist() == []


def test_a_chromosome_without_a_mark_is_scored_as_if_the_sample_lacked_it(model):
    on_chr1 = as_peaks(OPEN[OPEN["chrom"] == "chr1"].assign(strength=HEIGHTS[::-2]))
    found = rank_sites(model, PEAKS | {"DNase": on_chr1}, {}, GENOME).enhancers
    without = rank_sites(model, {"H3K27ac": PEAKS["H3K27ac"]}, {}, GENOME).enhancers
    ours, theirs = (rows[rows["chrom"] == "chr2"] for rows in (found, without))
    assert ours["id"].tolist() == theirs["id"].tolist()
    np.testing.assert_allclose(ours["score"], theirs["score"], atol=15)


def test_acetylation_that_lacks_a_chromosome_makes_no_calls_there(model):
    peaks = PEAKS | {"H3K27ac": as_peaks(ACETYL[ACETYL["chrom"] == "chr1"])}
    assert rank_sites(model, peaks, {}, GENOME).enhancers["chrom"].tolist() == ["chr1"] * len(
        CENTRES
    )


def test_the_limit_is_in_proportion_to_the_chromosomes_with_data(model):
    peaks = {"H3K27ac": as_peaks(ACETYL[ACETYL["chrom"] == "chr1"])}
    for most, expected in (40, 20), (0, 50):
        found = rank_sites(model, peaks, {}, GENOME, settings=CombineSettings(max_sites=most))
        assert len(found.enhancers) == expected


def test_promoters_are_set_apart_by_their_kind(model):
    starts = CENTRES[:4] + np.array([1000, 1001, 200, 201])
    tss = regions("chr1", starts, starts + 1, coding=[True, True, False, False])
    found = rank_sites(model, PEAKS, {}, GENOME, tss=tss)
    assert intervals.centres(found.promoter_proximal)["start"].tolist() == [CENTRES[0], CENTRES[2]]
    assert len(found.enhancers) == len(OPEN) - 2


def test_a_blacklist_takes_only_the_sites_that_touch_it(model):
    domain = as_peaks(regions(["chr1"], 10_000, 70_000, strength=1.0))
    blacklist = regions(["chr1"], 20_100, 20_200)
    found = rank_sites(model, PEAKS | {"H3K27ac": domain}, {}, GENOME, blacklist=blacklist)
    assert found.enhancers["id"].tolist() == ["chr1:59750-60250"]


@pytest.mark.parametrize("contig", ["chrM", "lambda", "dm6_chr2L"])
def test_spike_ins_and_the_mitochondrion_get_no_rows(model, contig):
    def renamed(sites):
        return sites.assign(chrom=sites["chrom"].cat.rename_categories({"chr2": contig}))

    genome = Genome({"chr1": 2_150_000, contig: 2_150_000})
    peaks = {mark: renamed(each) for mark, each in PEAKS.items()}
    found = rank_sites(model, peaks, {"reptile": renamed(CALLS)}, genome)
    assert set(found.enhancers["chrom"]) == {"chr1"}


@pytest.mark.parametrize(
    ("lacking", "hole"),
    [("H3K27ac", (500_000, 1_500_000)), ("DNase", (500_000, 1_500_000)), ("DNase", (0, 2_150_000))],
)
def test_where_a_mark_has_no_data_sites_are_judged_without_it(model, lacking, hole):
    centres = np.arange(10_000, 2_140_000, 6_000)
    heights = np.random.default_rng(1).permutation(2 * len(centres)) + 1.0
    at, chrom = np.tile(centres, 2), np.repeat(GENOME.names, len(centres))
    whole = {
        mark: regions(chrom, at - half, at + half, strength=heights)
        for mark, half in (("DNase", 75), ("H3K27ac", 900))
    }
    inside = (chrom == "chr1") & (hole[0] < at) & (at < hole[1])

    def scores(**files):
        found = rank_sites(
            model, {mark: as_peaks(each) for mark, each in files.items()}, {}, GENOME
        )
        rows = found.enhancers
        return intervals.best_overlap(whole["DNase"], rows, rows["score"].to_numpy(float), 0)

    holed = scores(**whole | {lacking: whole[lacking][~inside]})
    without = scores(**{mark: each for mark, each in whole.items() if mark != lacking})
    assert without[inside].min() > 0
    np.testing.assert_allclose(holed[inside], without[inside], atol=2)
    assert np.median(abs(holed - scores(**whole))[~inside]) < 10


def test_without_open_chromatin_gep_cannot_veto_reptile(model):
    calls = {"reptile": CALLS, "gep": CALLS[::2]}
    assert len(rank_sites(model, {"H3K27ac": PEAKS["H3K27ac"]}, calls, GENOME).enhancers) == len(
        CALLS
    )


def test_nothing_to_go_on_gives_an_empty_list(model):
    found = rank_sites(model, {}, {"reptile": CALLS[:0]}, GENOME)
    assert found.enhancers.empty
    assert not found.score(OPEN).any()


def test_a_model_for_other_features_is_refused(model):
    other = Model("other", "score", model.features, model.classifiers)
    with pytest.raises(InputError, match="cannot score peaks of DNase, H3K27ac"):
        rank_sites(other, PEAKS, {}, GENOME)


def spans(widest):
    rows = st.tuples(st.integers(0, 20_000), st.integers(1, widest), st.integers(501, 1000))

    def frame(drawn):
        start, width, value = np.array(drawn, int).reshape(-1, 3).T
        return regions("chr1", start, start + width, strength=value, score=value)

    return st.lists(rows, max_size=12).map(frame)


@given(spans(1500), spans(9000), spans(2500), spans(6000), spans(300))
def test_every_row_is_an_enhancer(model, open_peaks, acetylated, reptile, gep, dmrs):
    peaks = {"DNase": as_peaks(open_peaks), "H3K27ac": as_peaks(acetylated)}
    found = rank_sites(model, peaks, {"reptile": reptile, "gep": gep}, GENOME, dmrs=dmrs).enhancers
    assert found["score"].between(100, 1000).all()
    assert (found["end"] - found["start"]).between(125, 3000).all()
    assert (found["start"].to_numpy()[1:] >= found["end"].to_numpy()[:-1]).all()
    assert len(found) or not len(reptile)


@given(spans(3000).filter(len), spans(800))
def test_strengths_equal_a_plain_count_of_bases(peaks, sites):
    ranked = Ranked.of(peaks, "strength", GENOME)
    margin, per_base = 1000, np.zeros(30_000)
    tops = peaks["strength"].groupby(intervals.clusters(peaks, gap=-1)).max()
    for peak in peaks.itertuples():
        rank = (tops > peak.strength).sum() + (tops == peak.strength).sum() / 2
        under = per_base[margin + peak.start : margin + peak.end]
        np.maximum(under, np.log1p(1 / (rank * 30_000 / 2_150_000 + 0.002)), out=under)
    centres = margin + intervals.centres(sites)["start"]
    left, right = ranked.flanks(sites, margin)
    np.testing.assert_allclose(left, [per_base[at - margin : at].mean() for at in centres])
    np.testing.assert_allclose(right, [per_base[at : at + margin].mean() for at in centres])
    best = [per_base[margin + site.start : margin + site.end].max() for site in sites.itertuples()]
    np.testing.assert_allclose(ranked.best(sites), best)


def test_a_track_gives_its_peaks_in_order_against_its_own_background():
    def track(level):
        values = np.random.default_rng(0).normal(level, 0.3, 21_500)
        for number, centre in enumerate(CENTRES[:3]):
            values[centre // 100 - 10 : centre // 100 + 10] += 3 + number
        values[10_000:18_000] = 0  # unmappable
        starts = np.arange(0, 2_150_000, 100)
        return Steps(starts, starts + 100, values.astype(np.float32))

    found = track_peaks([("chr1", track(0)), ("chr2", track(-2))], GENOME)
    assert found["chrom"].tolist() == ["chr1"] * 3 + ["chr2"] * 3
    np.testing.assert_allclose(np.log2(found["strength"]), [3, 4, 5] * 2, atol=0.25)
    np.testing.assert_allclose(found["summit"], np.tile(CENTRES[:3], 2), atol=600)
    assert track_peaks([("chr1", Steps.empty())], GENOME).empty
    assert track_peaks([], GENOME).empty
