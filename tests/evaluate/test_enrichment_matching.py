import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from enhound.base.errors import InputError
from enhound.evaluate.enrichment_matching import Matched, match, matched_overlap_enrichment
from enhound.evaluate.enrichment_motifs import matched_motif_enrichment
from enhound.genome.chromosomes import Genome
from enhound.genome.sequence import Motif

GENOME = Genome({"a": 20_000_000})


def spaced(widths, step=5000):
    starts = np.arange(len(widths)) * step
    return GENOME.spans(np.zeros(len(widths), int), starts, starts + widths)


def apart(count):
    """One region a chromosome, so that none has a neighbour."""
    genome = Genome({f"c{n}": 1000 for n in range(count)})
    return genome, genome.spans(np.arange(count), np.zeros(count, int), np.full(count, 500))


def test_pvalue_equals_trying_every_relabelling_within_groups():
    group = np.array([0, 0, 0, 0, 0, 1, 1, 1, 1])
    tested = np.array([1, 1, 0, 0, 0, 1, 1, 1, 0], bool)
    marked = np.array([1, 1, 1, 0, 0, 1, 1, 0, 0], bool)
    row = Matched(apart(9)[1], tested, group).table("x", ["x"], [marked]).iloc[0]
    choices = itertools.product(*map(itertools.combinations, (range(5), range(5, 9)), (2, 3)))
    counts = np.array([marked[[*first, *second]].sum() for first, second in choices])
    assert row[["observed", "expected", "pvalue"]].tolist() == pytest.approx(
        [4, 2 / 3, (counts >= 4).mean()]
    )


def test_tested_regions_leave_the_background_even_if_moved_or_repeated():
    genome, everything = apart(100)
    moved = everything.assign(start=everything["start"] + 9, end=everything["end"] + 9)
    tables = [
        matched_overlap_enrichment(match(everything[:20], each, genome), {"x": everything[10:30]})
        for each in (everything[20:], everything, moved, pd.concat([everything] * 2))
    ]
    assert all(table.equals(tables[0]) for table in tables)
    fisher = stats.fisher_exact([[10, 10], [10, 70]], alternative="greater")
    assert tables[0]["pvalue"][0] == pytest.approx(fisher.pvalue)
    with pytest.raises(InputError, match="outside the tested"):
        match(everything, everything, genome)


def test_wide_regions_are_not_enriched_for_being_wide():
    rng = np.random.default_rng(1)
    everything = spaced(rng.integers(200, 3000, 3000))
    widths = everything["end"] - everything["start"]
    pvalues = []
    for _ in range(100):
        matched = match(everything[rng.random(3000) < widths / 6000], everything, GENOME)
        marked = everything[rng.random(3000) < widths / 3000]
        pvalues.append(matched_overlap_enrichment(matched, {"x": marked})["pvalue"][0])
    assert stats.kstest(pvalues, "uniform").pvalue > 0.01


def test_a_background_of_another_width_is_resized(caplog):
    everything = spaced(np.repeat([500, 150], [10, 30]))
    matched = match(everything[:10], everything, GENOME)
    assert (matched.regions["end"] - matched.regions["start"]).tolist() == [500] * 40
    assert "500 bp" in caplog.text


def test_gc_rich_regions_are_enriched_only_for_the_planted_motif():
    rng = np.random.default_rng(1)
    gc = rng.uniform(0.3, 0.7, 2000)
    chosen = rng.random(2000) < (gc - 0.3) * 1.5
    strong = rng.random((2000, 400)) < gc[:, None]
    codes = np.where(strong, rng.choice([1, 2], strong.shape), rng.choice([0, 3], strong.shape))
    words = {"planted": [0, 1, 3, 2, 2, 0, 3, 1], "gc": [1, 2, 2, 1, 1, 1, 2]}
    codes[np.flatnonzero(chosen)[::5], :8] = words["planted"]
    sequence = [("a", np.frombuffer(b"ACGT", np.uint8)[codes.ravel()])]
    motifs = [Motif(name, np.eye(4)[word]) for name, word in words.items()]
    everything = spaced(np.full(2000, 400), 400)

    def pvalues(chromosomes):
        matched = match(everything[chosen], everything, GENOME, chromosomes)
        return matched_motif_enrichment(matched, motifs, sequence).set_index("name")["pvalue"]

    with_gc = pvalues(lambda: sequence)
    assert with_gc["planted"] < 1e-10 and with_gc["gc"] > 0.05
    assert pvalues(None)["gc"] < 1e-3
    with pytest.raises(InputError, match="GC content"):
        match(everything[gc > 0.65], everything[gc < 0.35], GENOME, lambda: sequence)


def test_one_tissues_factor_is_found_against_all_enhancers(cli, tmp_path):
    data = tmp_path / "cohort"
    cli("simulate", "--outdir", data, "--marks", "none", "--peaks", "DNase")
    everything = "".join(path.read_text() for path in data.glob("truth/*.enhancers.bed"))
    (tmp_path / "all").write_text(everything)
    cli(
        *("enrich", "--regions", data / "truth/heart.enhancers.bed"),
        *("--background", tmp_path / "all", "--genome", data / "genome.fa.gz"),
        *("--motifs", data / "motifs.jaspar", "--gwas", data / "gwas.tsv"),
        *("--overlap", data / "heart/heart_TF.narrowPeak", "--overlap-name", "TF"),
        *("--output", tmp_path / "out"),
    )
    table = pd.read_csv(tmp_path / "out", sep="\t")
    assert set(table["test"]) == {"gwas", "overlap", "motif"}
    assert set(table.query("qvalue < 0.05")["name"]) - {"heart trait"} == {"SIM0001.1 HEART1", "TF"}
