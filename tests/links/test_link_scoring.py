from dataclasses import replace

import pandas as pd
import pytest
from link_cases import abc_model, random_inputs, spans, starts

from enhound.base.errors import InputError
from enhound.links.factors import with_enhancer_factors
from enhound.links.inputs import LinkInputs
from enhound.links.model import choose_scorer
from enhound.links.scoring import link_genes
from enhound.links.tables import best_genes, gene_table, region_links, site_links
from enhound.models.model import Feature

REGIONS = spans((109_000, 121_000), (300_000, 300_100), (9_000_000, 9_000_100))
# A has an open promoter and two sites near it. B's promoter is shut.
SAMPLE = LinkInputs(
    starts(["A", "B"], [100_000, 125_000]),
    open=[spans((99_750, 100_250), (109_750, 110_250), (119_750, 120_250), (700_000, 700_500))],
    regions=REGIONS,
)


def pairs_of(table):
    return list(zip(table["start"], table["gene"], strict=True))


def test_default_links_leave_out_weak_ones_silent_genes_and_own_promoters():
    table = site_links(link_genes(SAMPLE, abc_model()))
    assert " ".join(table.columns[:9]) == "chrom start end id gene tss distance abc score"
    [link] = table.itertuples()
    assert (link.id, link.gene, link.tss) == ("chr1:109750-110250", "A", 100_000)
    assert (link.distance, link.called, link.promoter) == (10_000, True, False)
    assert link.abc == pytest.approx(0.5 / (1 + 0.5 + 0.25 + 5_000 / 600_250))
    assert link.score == pytest.approx(link.abc / (1 + link.abc) * link.chance_on**0.5)


def test_a_lower_minimum_only_adds_links():
    every, default, strict = (
        site_links(link_genes(SAMPLE, abc_model(), least)) for least in (0, None, 0.21)
    )
    assert set(pairs_of(every)) > set(pairs_of(default)) >= set(pairs_of(strict))
    assert every["silent"].tolist() == (every["gene"] == "B").tolist()
    silent = every.query("silent")
    assert (silent["score"] < 0.5 * silent["abc"] / (1 + silent["abc"])).all()
    assert (99_750, "A") not in pairs_of(every)
    assert every.query("promoter")["gene"].tolist() == ["B"]


def test_a_region_takes_the_link_of_its_best_site():
    links = link_genes(replace(SAMPLE, regions=REGIONS.assign(id=[*"xyz"])), abc_model(), 0)
    table, sites = region_links(links), site_links(links)
    assert table["id"].tolist() == [*"xxyy"]
    expected = sites.query("109_000 < start < 121_000").groupby("gene")["score"].max()
    assert table[:2].set_index("gene")["score"].to_dict() == expected.to_dict()


def test_the_best_gene_is_an_expressed_one_at_any_score():
    best = best_genes(link_genes(SAMPLE, abc_model()), REGIONS.set_axis([7, 8, 9]))
    assert best["best_gene"].fillna("none").to_dict() == {7: "A", 8: "A", 9: "none"}
    assert best["link_score"][8] < 0.2 < best["link_score"][7]


def test_a_non_coding_gene_is_linked_but_is_never_the_best():
    tss = pd.concat([SAMPLE.tss, starts(["RNA"], [120_000]).assign(coding=False)])
    links = link_genes(replace(SAMPLE, tss=tss), abc_model(cutoff=0.1))
    assert set(site_links(links)["gene"]) == {"A", "RNA"}
    best = best_genes(links, REGIONS[:1])
    assert best["best_gene"].tolist() == ["A"] and best["other_genes"].isna().all()


def test_only_factors_that_mark_enhancers_are_used():
    promoter, enhancer, insulator = (spans((at, at + 200)) for at in (99_900, 109_900, 700_000))
    inputs = replace(SAMPLE, factors=[promoter, enhancer, insulator])
    acetylated = replace(inputs, acetylated=[spans((99_000, 111_000))])
    [kept] = with_enhancer_factors(acetylated).factors
    assert kept is enhancer
    assert "factors" not in with_enhancer_factors(inputs).kinds


def test_regions_change_no_other_score():
    inputs = random_inputs()
    alone = site_links(link_genes(inputs, abc_model(), 0))
    beside = site_links(link_genes(replace(inputs, regions=inputs.ctcf[0]), abc_model(), 0))
    kept = beside[beside["id"].isin(alone["id"])]
    assert len(beside) > len(alone)
    assert kept["score"].tolist() == alone["score"].tolist()


@pytest.mark.parametrize("least", [None, 0])
def test_the_gene_table_lists_enhancers_above_the_cutoff(least):
    called = spans((109_900, 110_000), (110_100, 110_400)).assign(id=["first", "."])
    table = gene_table(link_genes(replace(SAMPLE, regions=called), abc_model(cutoff=0.1), least))
    assert table["enhancers"].tolist() == ["first,chr1:110100-110400", ""]
    assert table["uncalled_sites"].tolist() == ["chr1:119750-120250", ""]
    assert table["enhancer_count"].tolist() == [2, 0]
    assert table["total_score"][0] > table["best_score"][0] > 0.2


@pytest.mark.parametrize("chrom", ["chr1", "elsewhere"])
def test_no_links_make_empty_tables(chrom):
    links = link_genes(replace(SAMPLE, tss=SAMPLE.tss.assign(chrom=chrom)), abc_model(), 1)
    assert site_links(links).empty and region_links(links).empty
    assert gene_table(links)["enhancers"].tolist() == ["", ""]
    assert best_genes(links, REGIONS)["best_gene"].isna().all() == (chrom == "elsewhere")


def test_regions_alone_are_linked():
    links = link_genes(SAMPLE.only([]), abc_model(), 0)
    assert best_genes(links, REGIONS)["best_gene"].notna().tolist() == [True, True, False]
    assert links.evidence == []


def test_evidence_names_only_what_was_used():
    links = link_genes(random_inputs(), abc_model("open", "open+loops+expression"))
    assert links.evidence == ["open", "expression"]


def test_the_classifier_with_most_chromatin_is_chosen():
    model = abc_model("open+ctcf+loops", "open+acetylated", "open+acetylated+factors")
    assert choose_scorer(model, ["open", "acetylated", "ctcf", "loops"])[0] == [
        "open",
        "acetylated",
    ]
    with pytest.raises(InputError, match="missing: acetylated"):
        choose_scorer(model, ["open"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"method": "gep"}, "does not link genes"),
        ({"settings": {}}, "no valid cutoff"),
        ({"features": (Feature("abc", ""),)}, "not a logistic regression"),
        ({"features": abc_model().features[::-1]}, "do not give: ubiquitous"),
    ],
)
def test_an_unfit_model_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        link_genes(SAMPLE, replace(abc_model(), **change))


def test_a_gene_that_is_only_read_through_is_no_best_gene():
    expressed = replace(SAMPLE, expression=pd.Series({"A": 5.0, "B": 5.0}))
    links = link_genes(expressed, abc_model("open+expression"), 0)
    assert not links.landscape.genes["silent"].any()
    assert set(best_genes(links, REGIONS)["best_gene"].dropna()) == {"A"}


def test_peaks_that_miss_most_promoters_silence_no_gene():
    tss = starts([*"ABCDE"], [100_000, 125_000, 200_000, 300_000, 400_000])
    assert not link_genes(replace(SAMPLE, tss=tss), abc_model()).landscape.genes["silent"].any()


def test_a_site_names_every_enhancer_that_it_overlaps():
    halves = spans((109_600, 110_000), (110_000, 110_400)).assign(id=["left", "right"])
    table = site_links(link_genes(replace(SAMPLE, regions=halves), abc_model()))
    assert table["enhancer"].tolist() == ["left,right"]
