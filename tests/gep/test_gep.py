"""GEP's arithmetic against plain implementations."""

from collections import Counter

import numpy as np
import pytest
from gep_cases import GENOME, as_peaks, bases, frame, in_genome_order, listed, regions
from hypothesis import given
from hypothesis import strategies as st

from enhound.base.errors import InputError
from enhound.formats.stored.catalogue import candidates
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.strength import strengths
from enhound.gep import features
from enhound.gep.calling import clustered, positive_sites, preselect, promoters
from enhound.gep.choice import choose_model
from enhound.gep.negatives import (
    GENE_BODY,
    HETEROCHROMATIN,
    PRIMED,
    PROMOTER,
    primed_sites,
    sample_negatives,
)
from enhound.gep.peaks import pool_peaks
from enhound.gep.settings import GepCalling, GepShares, GepWindows

SMALL = st.integers(1, 40)


def plain_promoter(chrom, start, strand, upstream, downstream):
    before = downstream - 1 if strand == "-" else upstream
    after = downstream - 1 if strand == "+" else upstream
    return chrom, start - before, start + after + 1


@given(regions(1), regions(1), regions(widest=1), st.data(), SMALL, SMALL, SMALL, SMALL)
def test_preselection(k27ac, k9ac, tss, data, width, step, upstream, downstream):
    strands = [data.draw(st.sampled_from("+-.")) for _ in tss]
    promoter = bases(
        *(
            plain_promoter(c, s, strand, upstream, downstream)
            for (c, s, _), strand in zip(tss, strands, strict=True)
        )
    )
    grid = [
        (chrom, start, min(start + width, size))
        for chrom, size in GENOME.sizes.items()
        for start in range(0, size, step)
    ]
    active = bases(*k27ac, *k9ac)
    expected = [w for w in grid if bases(w) & active and not bases(w) & promoter]
    peaks = {"H3K27ac": as_peaks(k27ac), "H3K9ac": as_peaks(k9ac)}
    settings = GepWindows(width, step, upstream, downstream)
    assert listed(preselect(peaks, frame(tss, strand=strands), GENOME, settings)) == expected


@given(regions(), regions(1), regions(1), regions(1), st.randoms())
def test_shrinking_and_clustering(windows, dnase, k4me1, k4me3, random):
    scores = [random.choice([0.2, 0.5, 0.6, 0.9]) for _ in windows]
    shrunk = []
    for window, score in zip(windows, scores, strict=True):
        marked = sorted(place for _, place in bases(window) & bases(*dnase, *k4me1))
        if marked and score > 0.5:
            shrunk.append((window[0], marked[0], marked[-1] + 1, score))
    clusters = []
    for chrom, start, end, score in in_genome_order(shrunk):
        if clusters and clusters[-1][0] == chrom and start < clusters[-1][2]:
            clusters[-1][2] = max(clusters[-1][2], end)
            clusters[-1].append(score)
        else:
            clusters.append([chrom, start, end, score])
    peaks = {"DNase": as_peaks(dnase), "H3K4me1": as_peaks(k4me1), "H3K4me3": as_peaks(k4me3)}
    calls = clustered(positive_sites(frame(windows, score=np.array(scores)), peaks, GepCalling()))
    assert listed(calls) == [tuple(cluster[:3]) for cluster in clusters]
    assert calls["score"].tolist() == pytest.approx([np.mean(cluster[3:]) for cluster in clusters])


@given(regions(), regions(1), regions(1), regions(widest=1), st.randoms())
def test_features(monkeypatch, windows, k4me1, k4me3, tss, random):
    monkeypatch.setattr(features, "NEARBY_RADIUS", 30)
    signal1, signal3 = ([random.randint(1, 5) for _ in rows] for rows in (k4me1, k4me3))
    stronger = [sum(s > own for s in signal1) + signal1.count(own) / 2 for own in signal1]
    log_rank = -np.log(np.array(stronger) / len(k4me1))

    def best(window, rows, values):
        return max(
            (v for row, v in zip(rows, values, strict=True) if bases(row) & bases(window)),
            default=0,
        )

    def around(row):
        middle = (row[1] + row[2]) // 2
        near = bases((row[0], middle - 30, middle + 30))
        return sum(len(near & bases(peak)) * r for peak, r in zip(k4me1, log_rank, strict=True))

    def plain(window):
        top, bottom = best(window, k4me1, signal1), best(window, k4me3, signal3)
        gaps = [abs(s - place) for c, s, _ in tss for chrom, place in bases(window) if c == chrom]
        usual = np.average([around(peak) for peak in k4me1], weights=[e - s for _, s, e in k4me1])
        return {
            "H3K4me1": top > 0,
            "H3K4me1_H3K4me3": top / bottom if bottom else 0,
            "tss_distance": min(gaps, default=features.FAR_FROM_TSS),
            "H3K4me1_strength": np.log1p(best(window, k4me1, log_rank)),
            "H3K4me1_nearby": np.log1p(10 * around(window) / usual),
        }

    peaks = {"H3K4me1": as_peaks(k4me1, signal=signal1), "H3K4me3": as_peaks(k4me3, signal=signal3)}
    table = features.feature_table(frame(windows), peaks, frame(tss), features.all_features(peaks))
    for window, row in zip(windows, table.to_dict("records"), strict=True):
        expected = {name: float(value) for name, value in plain(window).items()}
        assert {name: row[name] for name in expected} == pytest.approx(expected, rel=5e-3)


def test_ranks_ignore_each_files_scale_and_fall_back_on_the_score():
    rows = [("chrA", 0, 9), ("chrA", 20, 29), ("chrA", 40, 49)]
    first = frame(rows, signal=[1, 3, 2], score=0, name=".", summit=np.nan)
    second = frame(rows, signal=-1, score=[10, 9000, 500], name=".", summit=np.nan)
    log_rank = pool_peaks(each.assign(strength=strengths(each)) for each in (first, second))[
        "log_rank"
    ]
    assert log_rank.tolist() == pytest.approx(np.repeat(-np.log([5 / 6, 1 / 6, 3 / 6]), 2))


def test_a_ratio_needs_signal_values():
    peaks = dict.fromkeys(["H3K4me1", "H3K4me3"], as_peaks([("chrA", 0, 9)]))
    assert "H3K4me1_H3K4me3" not in features.all_features(peaks)
    with pytest.raises(InputError, match="H3K4me1 peaks have none"):
        features.feature_table(frame([]), peaks, frame([]), ["H3K4me1_H3K4me3"])


def test_negatives_keep_the_shares_and_the_spread_and_avoid_the_positives():
    genome = Genome({"a": 1_000_000, "b": 1_000_000, "bare": 9000})
    spaced = range(0, 900_000, 10_000)
    positives = frame([(c, s + 3000, s + 3500) for c in "aab" for s in spaced[:50]], genome)
    tss = frame([(c, s + 1000, s + 1001) for c in "ab" for s in spaced], genome, strand="+")
    sources = {
        PROMOTER: promoters(tss, GepWindows()),
        GENE_BODY: frame([(c, s + 1000, s + 6000) for c in "ab" for s in spaced], genome),
        HETEROCHROMATIN: frame([(c, 900_000, 1_000_000) for c in "ab"], genome),
    }
    drawn = sample_negatives(positives, sources, GepShares(), genome, 500, 1)
    assert Counter(drawn["kind"]) == {PROMOTER: 75, GENE_BODY: 45, HETEROCHROMATIN: 30}
    assert Counter(drawn["chrom"]) == {"a": 100, "b": 50}
    assert not intervals.overlaps(drawn, positives).any()
    assert (intervals.overlaps(drawn, sources[PROMOTER]) == (drawn["kind"] == PROMOTER)).all()
    assert all(intervals.overlaps(own, sources[kind]).all() for kind, own in drawn.groupby("kind"))
    elsewhere = frame([("bare", 0, 500)] * 10, genome)
    assert len(sample_negatives(elsewhere, sources, GepShares(), genome, 500, 1)) == 10
    with pytest.raises(InputError, match="no room for 45 gene body"):
        sample_negatives(positives, sources | {GENE_BODY: positives}, GepShares(), genome, 500, 1)
    primed = frame([(c, s + 8000, s + 8001) for c in "ab" for s in spaced], genome)
    drawn = sample_negatives(positives, sources | {PRIMED: primed}, GepShares(), genome, 500, 1)
    assert Counter(drawn["kind"]) == {PROMOTER: 60, GENE_BODY: 36, HETEROCHROMATIN: 24, PRIMED: 30}


def test_primed_sites_are_open_and_clear_of_acetylation_and_of_the_positives():
    opened = frame([("a", start, start + 200) for start in (1000, 3000, 5000)])
    peaks = {"DNase": opened, "H3K27ac": frame([("a", 1300, 2000)])}
    positives = frame([("a", 2500, 2900)])
    assert primed_sites(peaks, positives, 500)["start"].tolist() == [5100]
    assert primed_sites({"DNase": opened}, positives, 500).empty


@pytest.mark.parametrize(
    ("marks", "name"),
    [
        ("H3K27ac H3K4me1", "gep-k4me1"),
        ("h3k27AC ATAC CTCF", "gep-k27ac-open"),
        ("H3K27ac H3K4me1 H3K4me3 H3K27me3 EP300", "gep-k4me1-k4me3-p300"),
        ("H3K27ac H3K4me1 H3K4me3 H3K27me3 H3K36me3 DNase P300", "gep-core-open-p300"),
    ],
)
def test_the_model_follows_the_marks(marks, name):
    assert choose_model(marks.split(), candidates("gep")).name == name


def test_what_is_missing_is_named():
    with pytest.raises(InputError, match="need H3K27ac and one of"):
        choose_model(["H3K4me1", "DNase"], candidates("gep"))
    with pytest.raises(InputError, match="needs peaks of H3K27me3, H3K36me3, H3K4me3, P300"):
        choose_model(["H3K27ac", "H3K4me1", "ATAC"], candidates("gep", "gep-paper"))
