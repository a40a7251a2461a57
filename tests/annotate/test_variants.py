import numpy as np
import pandas as pd
import pytest

from enhound.annotate.variants import credible_set_table, variant_table, variants_in_enhancers


def enhancers(*rows):
    columns = ["start", "end", "id", "score", "best_gene", "link_score", "other_genes"]
    return pd.DataFrame(list(rows), columns=columns).assign(chrom="chr1")


SAMPLES = {
    "limb": enhancers(
        (90, 200, "limb1", 400, "B", 0.2, None), (900, 999, "limb2", 999, "C", 0.9, None)
    ),
    "heart": enhancers((100, 300, "heart1", 800, "A", 0.6, "D")),
    "brain": enhancers(),
}
GENES = pd.DataFrame({"chrom": "chr1", "start": [0, 4000], "end": [10, 6000], "gene": ["N", "M"]})
STARTS = np.array([150, 250, 950, 5000, 7000])
VARIANTS = pd.DataFrame(
    {
        "chrom": "chr1",
        "start": STARTS,
        "end": STARTS + 1,
        "id": list("vwxyz"),
        "trait": "T",
        "strength": 0.0,
        "credible_set": ["1", "1", "1", "1", "2"],
        "probability": [0.25, 0.25, 0.1, 0.4, 1],
    }
)


def cells(table, *columns):
    return table[list(columns)].astype(object).fillna("").to_numpy().tolist()


def test_every_variant_is_listed_with_what_is_known_of_it():
    table = variant_table(VARIANTS, variants_in_enhancers(VARIANTS, SAMPLES), GENES)
    assert cells(table, "enhancer", "active_in", "best_gene", "other_genes", "nearest_gene") == [
        ["heart1", "heart,limb", "A", "D,B", "N"],
        ["heart1", "heart", "A", "D", "N"],
        ["limb2", "limb", "C", "", "N"],
        ["", "", "", "", "M"],
        ["", "", "", "", "M"],
    ]
    assert table["gene_distance"][3] == 0


def test_a_set_goes_by_the_probabilities_of_its_variants():
    hits = variants_in_enhancers(VARIANTS, SAMPLES)
    sets = credible_set_table(variant_table(VARIANTS, hits, GENES), hits)
    assert cells(
        sets, "variant", "variants", "enhancer", "active_in", "best_gene", "nearest_gene"
    ) == [
        ["y", 4, "heart1", "heart,limb", "A", "N"],
        ["z", 1, "", "", "", "M"],
    ]
    assert sets["probability_in_enhancers"].tolist() == pytest.approx([0.6, 0])


@pytest.mark.parametrize("sets", ["", "1"])
def test_variants_need_neither_enhancers_nor_genes(sets):
    variants = VARIANTS.assign(credible_set=sets)
    hits = variants_in_enhancers(variants, {"brain": SAMPLES["brain"]})
    table = variant_table(variants, hits, None)
    assert len(table) == 5 and table[["enhancer", "nearest_gene"]].isna().all(axis=None)
    assert len(credible_set_table(table, hits)) == len(sets)
