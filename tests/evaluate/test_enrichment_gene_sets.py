import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from enhound.annotate.nearby_genes import NearbyGenes
from enhound.evaluate.enrichment_gene_sets import GeneSetTest, upper_tails, whole_genome
from enhound.genome.chromosomes import Genome

GENES, SPACING = 4000, 300_000
GENOME = Genome({"a": GENES * SPACING})


def points(starts):
    return GENOME.spans(np.zeros(len(starts), int), starts, starts + 1)


def named(rows):
    return [f"Gene{row}" for row in rows]


TSS = points(np.arange(GENES) * SPACING + 1000).assign(
    gene=named(range(GENES)), gene_id=[f"ENSG{row:011d}.7" for row in range(GENES)], coding=True
)
AROUND = NearbyGenes(TSS)
SITES = points(np.sort(np.random.default_rng(0).integers(GENES * SPACING, size=40_000)))
OWNER = ((SITES["start"] - 1000) / SPACING).round().to_numpy(int)
SCATTERED = range(0, GENES, 100)


def chosen_at(genes):
    by_chance = np.random.default_rng(1).random(len(SITES)) < 0.1
    return SITES[np.isin(OWNER, genes) | by_chance]


def test_weights_equal_a_plain_loop():
    genome = Genome({"a": 9_000_000, "b": 9_000_000, "bare": 10_000})
    rng = np.random.default_rng(2)
    starts = np.sort(rng.integers(9_000_000, size=60))
    tss = genome.spans(rng.integers(2, size=60), starts, starts + 1)
    genes = NearbyGenes(tss.assign(gene=named(range(60)), gene_id="", coding=True))
    starts = np.append(rng.integers(8_000_000, size=200), 5)
    sites = genome.spans(np.append(rng.integers(2, size=200), 2), starts, starts + 501)
    plain = np.zeros((60, len(sites)))
    for column, site in enumerate(sites.itertuples()):
        offsets = genes.places["start"][genes.places["chrom"] == site.chrom] - site.start - 250
        for row, offset in pd.concat(
            [offsets[offsets < 0][-4:], offsets[offsets >= 0][:4]]
        ).items():
            plain[row, column] = (abs(offset) < 1e6) / (1 + abs(offset) / 20_000)
    assert genes.weights(sites).toarray() == pytest.approx(plain)


def test_a_gene_with_many_transcripts_counts_once():
    again = [TSS.assign(start=TSS["start"] + n, end=TSS["end"] + n) for n in (-500, 0, 9000)]
    tss = pd.concat(again).sort_values("start", ignore_index=True)
    assert NearbyGenes(tss).places.equals(AROUND.places)


def test_tails_equal_those_of_random_draws_of_skewed_scores():
    rng = np.random.default_rng(3)
    scores = np.append(rng.exponential(size=500) ** 2, rng.normal(size=500))
    classes = np.arange(1000) // 500
    scores = pd.Series(scores).groupby(classes).transform(lambda s: (s - s.mean()) / s.std(ddof=0))
    rows = np.hstack([rng.integers(500, size=(40_000, 6)), rng.integers(500, 1000, (40_000, 4))])
    sums = scores.to_numpy()[rows].sum(axis=1)
    wanted = np.array([0.8, 0.1, 0.01, 0.002])
    picked = rows[np.argsort(-sums)[(wanted * len(sums)).astype(int)]]
    votes = sparse.csr_array((np.ones(40), (np.arange(4).repeat(10), picked.ravel())), (4, 1000))
    assert upper_tails(votes, scores.to_numpy(), classes) == pytest.approx(wanted, rel=0.3)


@pytest.mark.parametrize("background", [SITES, whole_genome(GENOME, AROUND)])
def test_the_planted_set_is_first_with_its_genes_and_its_copies(background):
    sets = {
        "other": named(range(50, GENES, 100)),
        "most of it": named([*SCATTERED[:30], 7, 507, 1007]),
        "planted": named(SCATTERED),
        "too small": named(SCATTERED[:4]),
    }
    table = GeneSetTest(sets, AROUND, background).table(chosen_at(SCATTERED))
    assert table[["name", "similar"]].to_numpy().tolist() == [
        ["planted", "most of it"],
        ["other", ""],
    ]
    assert table["qvalue"][0] < 1e-10 and table["fold"][0] > 3 and table["qvalue"][1] > 0.05
    assert set(table["genes"][0].split(",")) == set(sets["planted"])


def test_one_cluster_of_genes_is_one_vote():
    cluster = range(2000, 2040)
    table = GeneSetTest({"x": named(cluster)}, AROUND, SITES).table(chosen_at(cluster))
    assert table["fold"][0] > 3 and table["pvalue"][0] > 0.001


def test_random_blocks_seldom_give_any_set():
    rng = np.random.default_rng(4)
    sets = {
        str(n): named([*rng.integers(GENES, size=15), *np.arange(5) + rng.integers(GENES - 5)])
        for n in range(200)
    }
    test = GeneSetTest(sets, AROUND, SITES)
    blocks = SITES["start"].to_numpy() // 1_000_000
    tables = [test.table(SITES[(rng.random(1200) < 0.1)[blocks]]) for _ in range(60)]
    assert sum(table["qvalue"].min() <= 0.05 for table in tables) <= 3
    assert 0.02 < np.mean([(table["pvalue"] < 0.05).mean() for table in tables]) < 0.06


def test_identifiers_capitals_and_repeats_name_the_same_genes():
    spellings = (
        named(SCATTERED),
        [name.upper() for name in named(SCATTERED)] * 2,
        [f"ENSG{row:011d}" for row in SCATTERED],
    )
    first, *others = (
        GeneSetTest({"x": genes}, AROUND, SITES).table(chosen_at(SCATTERED)) for genes in spellings
    )
    assert all(table.equals(first) for table in others)


def test_nothing_to_test_gives_no_rows_and_no_sites_nothing_significant():
    assert GeneSetTest({"x": named([1, 2])}, AROUND, SITES).table(SITES[:9]).empty
    for chosen in SITES[:0], SITES:
        table = GeneSetTest({"x": named(SCATTERED)}, AROUND, SITES).table(chosen)
        assert table["pvalue"][0] >= 0.5
