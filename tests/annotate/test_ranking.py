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


@pytest.mark.parametrize("other", ["DNase", "reptile"])
def test_a_weak_peak_goes_only_if_data_that_find_most_sites_miss_it(model, other):
    def are_rows(finds):
        peaks, calls = {"H3K27ac": PEAKS["H3K27ac"]}, {"gep": CALLS[::3]}
        if other == "DNase":
            peaks["DNase"] = as_peaks(OPEN[finds])
        else:
            calls["reptile"] = CALLS[finds]
        return intervals.overlaps(OPEN, rank_sites(model, peaks, calls, GENOME).enhancers)

    most, half = OPEN.index % 5 > 0, OPEN.index % 2 > 0
    assert are_rows(most).tolist() == (most | (np.median(HEIGHTS) < HEIGHTS)).tolist()
    assert are_rows(half).all()


def test_a_peak_read_off_a_track_needs_reptile_or_an_open_site(model):
    def found(**peaks):
        calls = {"reptile": CALLS[::2]}
        rows = rank_sites(model, peaks, calls, GENOME, is_acetylation_tested=False).enhancers
        return np.flatnonzero(intervals.overlaps(OPEN, rows)).tolist()

    assert found(H3K27ac=PEAKS["H3K27ac"]) == [*range(0, 100, 2)]
    shallow = as_peaks(OPEN.iloc[[1, 51]])
    assert found(H3K27ac=PEAKS["H3K27ac"], DNase=shallow) == sorted([*range(0, 100, 2), 1, 51])


def test_only_deep_open_chromatin_counts_against_reptiles_calls(model):
    def found(open_peaks, lone_score):
        peaks, settings = {"DNase": as_peaks(open_peaks)}, CombineSettings(lone_score=lone_score)
        return rank_sites(model, peaks, {"reptile": CALLS}, GENOME, settings=settings)

    deep, shallow = OPEN[OPEN.index % 5 > 0], OPEN[::2]
    every = found(deep, 0).enhancers
    is_closed = every["centred_on"] == "call"
    least = int(every["score"][is_closed].median())
    expected = every[~is_closed | (every["score"] >= least)]
    assert found(deep, least).enhancers["id"].tolist() == expected["id"].tolist()
    assert found(deep, least).left_out["below_lone_score"] == len(CALLS) - len(expected) > 0
    assert len(found(shallow, 1000).enhancers) == len(CALLS)


@pytest.mark.parametrize("every", [2, 4, 20])
def test_shallow_open_chromatin_takes_no_site_from_the_list(model, every, caplog):
    wide = {"H3K27ac": as_peaks(planted(6000, strength=HEIGHTS))}
    without = rank_sites(model, wide, {}, GENOME).enhancers
    found = rank_sites(model, wide | {"DNase": as_peaks(OPEN[::every])}, {}, GENOME).enhancers
    assert len(found) == len(without) == 3 * len(OPEN)
    assert intervals.overlaps(without, found).all()
    assert (found["centred_on"] == "open_chromatin").sum() == len(OPEN) / every
    closed = (found["centred_on"] == "call").to_numpy()
    assert found["score"][closed].corr(without["score"][closed], method="spearman") > 0.9
    assert ("Open chromatin finds only" in caplog.text) == (every == 20)


def test_the_pieces_of_one_domain_are_one_site(model):
    nucleosomes = [ACETYL.assign(start=OPEN["start"] + at, end=OPEN["end"] + at) for at in (0, 600)]
    found = rank_sites(model, {"H3K27ac": as_peaks(pd.concat(nucleosomes))}, {}, GENOME).enhancers
    assert (found["end"] - found["start"]).tolist() == [750] * len(OPEN)


def test_a_wide_weak_peak_gives_only_the_sites_that_something_locates(model):
    weak, strong = (
        regions(["chr1"], start, start + 12_000, strength=signal)
        for start, signal in ((2_000_000, 1.0), (2_100_000, 500.0))
    )
    inside = regions(["chr1"], 2_003_000, 2_003_800, strength=50.0)
    peaks = {"H3K27ac": as_peaks(pd.concat([ACETYL, weak, strong, inside], ignore_index=True))}
    found = rank_sites(model, peaks, {}, GENOME)
    assert found.left_out["diffuse_peaks"] == 1
    in_weak = found.enhancers[intervals.overlaps(found.enhancers, weak)]
    assert in_weak["id"].tolist() == ["chr1:2003000-2003800"]
    assert intervals.overlaps(found.enhancers, strong).sum() == 6
    summit = regions(["chr1"], 2_009_000, 2_009_150, strength=50.0)
    peaks["DNase"] = as_peaks(pd.concat([OPEN, summit], ignore_index=True))
    assert intervals.overlaps(summit, rank_sites(model, peaks, {}, GENOME).enhancers).all()


@pytest.mark.parametrize(("count", "expected"), [(2, 0), (20, 20)])
def test_without_strengths_very_wide_peaks_go_only_if_they_fill_the_genome(model, count, expected):
    peaks = pd.concat([ACETYL[count:], planted(30_000)[:count]]).assign(strength=np.nan)
    found = rank_sites(model, {"H3K27ac": as_peaks(peaks)}, {}, GENOME)
    assert found.left_out["diffuse_peaks"] == expected
    assert intervals.overlaps(OPEN, found.enhancers).sum() == len(OPEN) - expected


@pytest.mark.parametrize("marks", [["H3K27ac"], ["H3K27ac", "H3K4me3"]])
def test_a_promoters_flank_ranks_below_a_distal_site_with_the_same_marks(model, marks):
    peaks = dict.fromkeys(marks, as_peaks(ACETYL.assign(strength=1.0)))
    starts = CENTRES[:3] + np.array([1500, 3000, 4000])
    tss = regions("chr1", starts, starts + 1, coding=True, gene="", gene_id="")
    scores = rank_sites(model, peaks, {}, GENOME, tss=tss).enhancers["score"]
    assert scores[0] < scores[1] < scores[2] == scores.max()


def test_the_tier_follows_the_score_and_is_lower_for_a_closed_site_or_a_mere_candidate(model):
    def steps_down(peaks):
        found = rank_sites(model, peaks, {}, GENOME).enhancers
        by_score = np.select([found["score"] >= 650, found["score"] >= 555], [1, 2], 3)
        assert set(by_score) == {1, 2, 3} and (found["tier"][by_score == 3] == 3).all()
        return found.assign(down=found["tier"] - by_score)[by_score < 3]

    assert not steps_down(PEAKS)["down"].any()
    assert (steps_down({"DNase": PEAKS["DNase"]})["down"] == 1).all()
    found = steps_down(PEAKS | {"DNase": as_peaks(OPEN[HEIGHTS % 4 > 0])})
    assert found["down"].any() and (found["down"] == (found["centred_on"] == "call")).all()
    assert not steps_down(PEAKS | {"DNase": as_peaks(OPEN[::4])})["down"].any()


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
    tss = tss.assign(gene=[*"ABCD"], gene_id=[*"ABCD"])
    marked = as_peaks(regions("chr1", starts - 2000, starts + 2000, strength=1.0))
    found = rank_sites(model, PEAKS | {"H3K4me3": marked}, {}, GENOME, tss=tss)
    assert intervals.centres(found.promoter_proximal)["start"].tolist() == [CENTRES[0], CENTRES[2]]
    assert len(found.enhancers) == len(OPEN) - 2
    # A non-coding TSS that the sample does not use makes no promoter.
    found = rank_sites(model, PEAKS | {"H3K4me3": marked[:2]}, {}, GENOME, tss=tss)
    assert intervals.centres(found.promoter_proximal)["start"].tolist() == [CENTRES[0]]


def test_a_blacklist_takes_only_the_sites_that_touch_it(model):
    domain = as_peaks(regions(["chr1"], 10_000, 70_000, strength=1.0))
    blacklist = regions(["chr1"], 20_100, 20_200)
    found = rank_sites(model, PEAKS | {"H3K27ac": domain}, {}, GENOME, blacklist=blacklist)
    every = rank_sites(model, PEAKS | {"H3K27ac": domain}, {}, GENOME).enhancers["id"]
    assert set(every) - set(found.enhancers["id"]) == {"chr1:19750-20250"}
    assert "chr1:59750-60250" in set(found.enhancers["id"])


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
