import numpy as np
import pandas as pd
import pytest

from enhound.annotate.motif_families import MotifFamilies, consensus, factors_of, likeness
from enhound.evaluate.enrichment_factors import factor_table, with_own_genes
from enhound.evaluate.enrichment_matching import Matched
from enhound.genome.chromosomes import Genome
from enhound.genome.sequence import Motif

WORDS = {
    "MA0766.3 GATA5": "AGATAAGA",
    "MA0035.5 Gata1": "CCTTATCT",  # the other strand, shifted
    "MA0493.3 KLF1": "GGGCGTGG",
    "MA0036.4 GATA2": "AGATAAG",
}


def motif(name, word):
    return Motif(name, np.where(np.array([*word])[:, None] == np.array([*"ACGT"]), 0.91, 0.03))


FAMILIES = MotifFamilies([motif(*each) for each in WORDS.items()])
TESTS = pd.DataFrame(
    {"name": list(WORDS), "fold": 3.0, "qvalue": 0.0, "log10_pvalue": [-900, -800, -400, -390]}
)


@pytest.mark.parametrize(
    ("name", "factors"),
    [
        ("MA0140.3 GATA1::TAL1", ["GATA1", "TAL1"]),
        ("MA0489.1 JUN(var.2)", ["JUN"]),
        ("MA0063.3 NKX2-5", ["NKX2-5"]),
        ("MA0085.1 Su(H)", ["Su(H)"]),
        ("Gata1(Zf)/K562-GATA1-ChIP-Seq(GSE18829)/Homer", ["Gata1"]),
        ("GATA1_HUMAN.H11MO.0.A", ["GATA1"]),
        ("GATA1.H12CORE.0.PSM.A", ["GATA1"]),
        ("M03134_2.00 (GATA1)_(Homo_sapiens)_(DBD_0.95)", ["GATA1"]),
        ("SIM0001.1 HEART1", ["HEART1"]),
        ("MA0035.5", ["MA0035.5"]),
    ],
)
def test_factors_are_read_from_each_collections_names(name, factors):
    assert factors_of(name) == factors


def test_likeness_equals_sliding_each_pair():
    rng = np.random.default_rng(0)
    matrices = [rng.dirichlet([0.3] * 4, width) for width in (1, 4, 7, 7, 12, 20)]

    def plain(one, other):
        one, other = one - 0.25, other - 0.25
        slid = (
            sum(np.correlate(one[:, base], strand[:, base], "full") for base in range(4)).max()
            for strand in (other, other[::-1, ::-1])
        )
        return max(*slid, 0) / np.linalg.norm(one) / np.linalg.norm(other)

    wanted = np.array([[plain(one, other) for other in matrices] for one in matrices])
    assert likeness([Motif("", each) for each in matrices]) == pytest.approx(wanted, abs=1e-5)


def test_a_family_has_one_row_under_its_best_motif():
    table = factor_table(TESTS, FAMILIES)
    assert table[["family", "factor", "motif", "members"]].to_numpy().tolist() == [
        ["GATA", "GATA5", "MA0766.3 GATA5", "GATA5,Gata1,GATA2"],
        ["KLF1", "KLF1", "MA0493.3 KLF1", "KLF1"],
    ]


@pytest.mark.parametrize("unit", [lambda tpm: tpm, np.log1p, lambda tpm: np.log2(tpm + 0.1)])
def test_expression_names_the_member_in_any_unit(unit):
    levels = pd.Series({"GATA5": 0, "GATA1": 150, "GATA2": 200, "A": 1, "B": 9, "C": 0})
    assert list(factor_table(TESTS, FAMILIES, unit(levels))["factor"]) == ["GATA1", "KLF1"]


def test_expression_under_other_names_is_told_of(caplog):
    table = factor_table(TESTS, FAMILIES, pd.Series({"ENSG01": 1.0}))
    assert table["factor"][0] == "GATA5" and "named like ENSG01" in caplog.text


def test_motifs_whose_pvalues_are_zero_are_still_ranked():
    count = 20_000
    genome = Genome({f"c{n}": 100 for n in range(count)})
    regions = genome.spans(np.arange(count), np.zeros(count, int), np.full(count, 50))
    place = np.arange(count)
    marks = {"rare": place < 2000, "common": place < 11_000}
    table = Matched(regions, place < 10_000, place * 0).table("motif", list(marks), marks.values())
    assert list(table["pvalue"]) == [0, 0] and list(table["name"]) == ["common", "rare"]


def test_a_factors_own_gene_is_flagged():
    genome = Genome({"a": 5_000_000})

    def at(*starts):
        return genome.spans(np.zeros(len(starts), int), np.array(starts), np.array(starts) + 1)

    tss = at(100_000, 900_000).assign(gene=["Gata5", "Other"], coding=True)
    factors = factor_table(TESTS, FAMILIES)
    near, far = (
        with_own_genes(factors, at(90_000, 200_000, 800_000), tss, at(start))
        for start in (140_000, 160_000)
    )
    assert (near["own_sites"][0], near["super_enhancer"][0]) == (2, "yes")
    assert far["super_enhancer"][0] == "no"
    assert near.loc[1, ["own_sites", "super_enhancer"]].isna().all()


def test_consensus_uses_iupac_letters():
    shares = np.array([[1, 0, 0, 0], [0.5, 0, 0, 0.5], [0, 0.4, 0.5, 0.1], [0.25] * 4])
    assert consensus(Motif("", shares)) == "AWSN"
