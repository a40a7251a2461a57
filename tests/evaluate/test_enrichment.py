import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from enhound.base.errors import InputError
from enhound.evaluate import enrichment
from enhound.evaluate.enrichment_motifs import motif_enrichment
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions, write_bed
from enhound.genome.chromosomes import Genome
from enhound.genome.sequence import Motif

GENOME = Genome({"a": 100, "b": 60, "c": 5})


def frame(rows, *extra):
    return GENOME.place(pd.DataFrame(rows, columns=["chrom", "start", "end", *extra]), "test")


spans = st.tuples(st.sampled_from("ab"), st.integers(0, 45), st.integers(1, 15)).map(
    lambda s: (s[0], s[1], s[1] + s[2])
)


@given(st.lists(spans, min_size=1, max_size=6), st.lists(spans, max_size=6), st.booleans())
def test_overlap_equals_trying_every_shuffle(regions, features, with_blacklist):
    blacklist = [("a", 70, 80), ("a", 75, 100)] if with_blacklist else []

    def touches(chrom, start, end, others):
        return any(chrom == c and start < e and s < end for c, s, e in others)

    def chance(chrom, start, end):
        moved = [
            (chrom, at, at + end - start) for at in range(GENOME.sizes[chrom] - end + start + 1)
        ]
        return np.mean([touches(*m, features) for m in moved if not touches(*m, blacklist)])

    chances = [chance(*region) for region in regions]
    observed = sum(touches(*region, features) for region in regions)
    row = enrichment.overlap_enrichment(
        frame(regions), {"x": frame(features)}, GENOME, frame(blacklist) if blacklist else None
    ).iloc[0]
    assert (row["observed"], row["expected"]) == (observed, pytest.approx(sum(chances)))
    assert row["pvalue"] == pytest.approx(stats.poisson_binom(chances).sf(observed - 1), abs=1e-9)


@pytest.mark.parametrize(("count", "gap"), [(5000, 20_000_000), (5000, 0), (12, 0)])
def test_unrelated_sets_are_not_enriched_by_sharing_an_assembly_gap(count, gap):
    genome, rng = Genome({"a": 60_000_000 + gap}), np.random.default_rng(0)

    def scattered(width):
        starts = rng.integers(0, 60_000_000 - width, count)
        starts += gap * (starts > 25_000_000)
        places = pd.DataFrame({"chrom": "a", "start": starts, "end": starts + width})
        return genome.place(places, "test")

    row = enrichment.overlap_enrichment(scattered(1), {"x": scattered(5000)}, genome).iloc[0]
    assert row["expected"] == pytest.approx(count * (1 - np.exp(-count / 12_000)), rel=0.02)
    assert row["pvalue"] > 0.01


def test_overlap_pvalues_hold_far_into_the_tail():
    regions = frame([("a", 0, 1)] * 1500 + [("a", 50, 51)] * 3500)
    table = enrichment.overlap_enrichment(regions, {"x": frame([("a", 0, 20)])}, GENOME)
    assert table["pvalue"][0] == pytest.approx(stats.binom.sf(1499, 5000, 0.2), rel=1e-6, abs=0)


def test_expression_agrees_with_mann_whitney():
    places = [(1, "A"), (90, "A"), (2, "B"), (3, "C"), (50, "D"), (60, "E"), (70, "unmeasured")]
    eqtls = frame([("a", at, at + 1, gene) for at, gene in places], "gene")
    levels = pd.Series({"A": 9.0, "B": 7, "C": 2, "D": 3, "E": 1, "no eQTL": 99})
    row = enrichment.expression_enrichment(frame([("a", 0, 10)]), eqtls, levels).iloc[0]
    assert row[["size", "background_size", "observed", "expected"]].tolist() == [3, 2, 7, 2]
    assert row["pvalue"] == pytest.approx(stats.mannwhitneyu([9, 7, 2], [3, 1]).pvalue)
    with pytest.raises(InputError, match="only 0 of the 6"):
        enrichment.expression_enrichment(frame([("a", 0, 10)]), eqtls, levels.rename(str.lower))


def test_gc_rich_regions_are_enriched_only_for_the_planted_motif():
    rng = np.random.default_rng(1)
    gc = np.tile([0.3, 0.3, 0.3, 0.7], 100).repeat(2000)
    codes = np.where(
        rng.random(len(gc)) < gc, rng.choice([1, 2], len(gc)), rng.choice([0, 3], len(gc))
    )
    starts = np.arange(100) * 8000 + 6500
    words = {"planted": [0, 1, 3, 2, 2, 0, 3, 1], "gc": [1, 2, 2, 1, 1, 1, 2]}
    codes[starts[:50, None] + np.arange(8)] = words["planted"]
    bases = np.frombuffer(b"ACGT", np.uint8)[codes]
    regions = pd.DataFrame({"chrom": "a", "start": starts, "end": starts + 300})
    motifs = [Motif(name, np.eye(4)[word]) for name, word in words.items()]
    table = motif_enrichment(regions, motifs, [("a", bases)])
    planted, rich = table.itertuples()
    assert planted.name == "planted" and planted.qvalue < 1e-10
    assert rich.observed > 20 and rich.pvalue > 0.05
    in_background = round(rich.expected * rich.background_size / rich.size)
    counts = [
        [rich.observed, rich.size - rich.observed],
        [in_background, rich.background_size - in_background],
    ]
    assert rich.pvalue == pytest.approx(stats.fisher_exact(counts, alternative="greater").pvalue)
    assert table.equals(motif_enrichment(regions, motifs, [("a", bases)], threads=2))


def run_enrich(cli, tmp_path, regions, *options):
    cli("enrich", "--regions", regions, "--output", tmp_path / "out", *options)
    return pd.read_csv(tmp_path / "out", sep="\t")


def shuffled(path, sizes, tmp_path, seed=1):
    genome = read_genome(sizes)
    regions = read_regions(path, genome)
    widths = (regions["end"] - regions["start"]).to_numpy()
    starts = np.random.default_rng(seed).integers(genome.lengths_of(regions["chrom"]) - widths + 1)
    moved = regions.assign(start=starts, end=starts + widths)
    write_bed(moved[["chrom", "start", "end"]], tmp_path / "shuffled")
    return tmp_path / "shuffled"


def test_planted_enrichment_is_found_and_shuffled_calls_have_none(cli, tmp_path):
    data = tmp_path / "cohort"
    cli("simulate", "--outdir", data, "--marks", "none", "--peaks", "DNase")
    options = [
        *("--genome", data / "genome.fa.gz", "--gwas", data / "gwas.tsv"),
        *("--motifs", data / "motifs.jaspar", "--blacklist", data / "truth/gaps.bed"),
        *("--overlap", data / "heart/heart_TF.narrowPeak", "--overlap-name", "TF"),
        *("--eqtls", data / "eqtls.tsv", "--annotation", data / "genes.gtf"),
        *("--expression", data / "expression.tsv", "--expression-column", "heart"),
    ]
    calls = data / "truth/heart.enhancers.bed"
    table = run_enrich(cli, tmp_path, calls, *options)
    found = table.query("qvalue < 0.05 and fold > 1")["name"]
    assert {"heart trait", "SIM0001.1 HEART1", "TF", "eQTL-linked genes"} <= set(found)
    assert not found.str.contains("unrelated|DECOY").any()
    # At a rate of 5%, each kind of test finds something in one shuffle of twenty.
    by_chance = pd.concat(
        run_enrich(cli, tmp_path, shuffled(calls, data / "genome.sizes", tmp_path, seed), *options)
        .groupby("test")["qvalue"]
        .min()
        for seed in range(20)
    )
    assert len(by_chance) == 80 and (by_chance <= 0.05).mean() <= 0.05


def test_k562_calls_hold_blood_traits(cli, tmp_path, real_data):
    sizes, calls = (
        real_data / "hg19/hg19.chrom.sizes",
        real_data / "k562/gep_example_predictions.bed",
    )
    options = ["--genome", sizes, "--gwas", real_data / "hg19/gwascatalog20120320.txt.gz"]
    table = run_enrich(cli, tmp_path, calls, *options)
    assert table["name"][:5].str.contains("corpuscular|Platelet|Hemato|blood").any()
    assert (
        run_enrich(cli, tmp_path, shuffled(calls, sizes, tmp_path), *options)["qvalue"].min() > 0.05
    )


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("", 2, "something to test"),
        ("--eqtls bed", 2, "go together"),
        ("--overlap bed --overlap sizes --overlap-name x", 2, "for each"),
        ("--motifs bed", 1, "FASTA"),
        ("--overlap bed --blacklist bed", 1, "no region"),
        ("--gwas bed", 1, "--min-variants"),
    ],
)
def test_what_cannot_be_tested_is_explained(cli, tmp_path, monkeypatch, options, code, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sizes").write_text("a\t100\n")
    (tmp_path / "bed").write_text("a\t5\t9\tHeight\n")
    words = f"enrich --regions bed --genome sizes --output out {options}".split()
    assert message in cli(*words, code=code).stderr
