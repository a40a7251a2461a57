from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from link_cases import abc_model, random_inputs, spans, starts

from enhound.links.inputs import LinkInputs
from enhound.links.scoring import link_genes
from enhound.links.tables import best_genes, gene_table, region_links

MODEL = abc_model("open", "acetylated", "open+loops", "open+expression", cutoff=0.1)


def around(*centres, reach=250):
    return spans(*[(centre - reach, centre + reach) for centre in centres])


def named(inputs, least=None):
    return best_genes(link_genes(inputs, MODEL, least), inputs.regions)


def test_best_and_other_genes_equal_plain_ones():
    inputs = random_inputs(genes=120).only(["open"])
    inputs = replace(inputs, regions=inputs.open[0][:200].reset_index(drop=True))
    links = link_genes(inputs, abc_model(cutoff=0.02), 0)
    genes, every = links.landscape.genes.set_index("gene"), region_links(links)
    table = inputs.regions.join(best_genes(links, inputs.regions)).fillna({"other_genes": ""})
    assert table["other_genes"].str.contains(",").any()
    for row in table.itertuples():
        active = genes[(genes["chrom"] == row.chrom) & ~genes["silent"]]
        nearest = (active["start"] - (row.start + row.end) // 2).abs().idxmin()
        own = every[(every["chrom"] == row.chrom) & (every["start"] == row.start)]
        scores = own.set_index(own["gene"].astype(str))["score"]
        likely = [g for g in scores.index[scores >= 0.02] if genes["likely_on"][g] and g != nearest]
        assert row.best_gene == nearest
        assert row.link_score == scores.get(nearest, row.link_score)
        assert row.other_genes == ",".join(likely)


@pytest.mark.parametrize("least", [0, 0.9])
def test_the_lowest_score_changes_no_named_gene(least):
    inputs = random_inputs(genes=120).only(["open"])
    inputs = replace(inputs, regions=inputs.open[0])
    pd.testing.assert_frame_equal(named(inputs, least), named(inputs))


@pytest.mark.parametrize("offset", [-1_400, -1_100, 1_100, 1_400])
def test_a_call_that_shares_a_site_with_a_promoter_is_linked_to_that_gene(offset):
    call = around(100_000 + offset)
    wide = spans(tuple(sorted([100_000 - offset // 5, 100_000 + offset])))
    tss = starts(["beside", "other"], [100_000, 130_000])
    inputs = LinkInputs(tss, open=[pd.concat([wide, around(130_000)])], regions=call)
    links = link_genes(inputs, MODEL)
    scores = region_links(links).set_index("gene")["score"]
    best = best_genes(links, call).iloc[0]
    assert (best["best_gene"], best["link_score"]) == ("beside", scores["beside"])
    assert gene_table(links)["enhancer_count"][0] == 1
    assert (np.diff(links.landscape.centres) >= 0).all()


@pytest.mark.parametrize(("nearest", "expected"), [(950_000, "near"), (850_000, "looped")])
def test_a_loop_names_the_gene_only_where_no_active_one_is_close(nearest, expected):
    tss = starts(["near", "looped"], [nearest, 2_500_000])
    loop = around(1_000_000, 2_500_000, reach=2_500).assign(loop=0, side=[0, 1])
    opened = around(nearest, 1_000_000, 2_500_000)
    inputs = LinkInputs(tss, open=[opened], regions=around(1_000_000))
    assert named(inputs)["best_gene"].tolist() == ["near"]
    assert named(replace(inputs, loops=loop))["best_gene"].tolist() == [expected]


def test_a_tss_in_the_enhancers_acetylation_needs_h3k4me3_or_rna_to_be_named():
    tss = starts(["bystander", "target"], [100_000, 150_000])
    acetylated = spans((99_900, 105_000, 1), (148_000, 152_000, 2), (9_000_000, 9_001_000, 1))
    inputs = LinkInputs(tss, acetylated=[acetylated], regions=around(104_000))
    marked = replace(inputs, trimethylated=[around(150_000, reach=2_000)])
    assert named(inputs)["best_gene"].tolist() == ["bystander"]
    assert named(marked)["best_gene"].tolist() == ["target"]
    expressed = replace(marked, expression=pd.Series({"bystander": 5.0, "target": 5.0}))
    links = link_genes(expressed, abc_model("acetylated+expression"))
    assert best_genes(links, inputs.regions)["best_gene"].tolist() == ["bystander"]
