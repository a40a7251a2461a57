from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from link_cases import abc_model, spans, starts

from enhound.links.inputs import LinkInputs
from enhound.links.landscape import Landscape
from enhound.links.scoring import link_genes
from enhound.links.starts import used_starts
from enhound.links.tables import site_links

# Twenty genes, of which the last twelve are on, each more strongly than the one before.
GENES = starts([f"G{n}" for n in range(20)], np.arange(1, 21) * 100_000).assign(strand="+")
MARK = spans(*[(at, at + 1_500, at / 1e5) for at in GENES["start"][8:]])


def with_starts(gene, positions, coding=True):
    more = starts(gene, positions).assign(strand="+", coding=coding)
    return pd.concat([GENES, more], ignore_index=True)


def with_peak(start, signal):
    return [pd.concat([MARK, spans((start, start + 1_500, signal))], ignore_index=True)]


def used(tss, **marks):
    return set(used_starts(tss, marks)["start"]) - set(GENES["start"])


@pytest.mark.parametrize("gene", ["G10", "RNA"])
def test_a_further_tss_counts_only_with_a_promoters_h3k4me3(gene):
    tss = with_starts(gene, [1_150_000], coding=gene != "RNA")
    enhancer = {"acetylated": with_peak(1_150_000, 30)}
    assert used(tss, **enhancer, trimethylated=with_peak(1_150_000, 1)) == set()
    assert used(tss, **enhancer, trimethylated=with_peak(1_150_000, 30)) == {1_150_000}


def test_a_non_coding_genes_weak_promoter_counts_if_its_acetylation_is_weak_too():
    tss, weak = with_starts("RNA", [1_150_000], coding=False), with_peak(1_150_000, 10)
    assert used(tss, acetylated=weak, trimethylated=weak) == {1_150_000}
    assert used(tss, acetylated=weak, trimethylated=[MARK]) == set()


def test_without_h3k4me3_every_mark_must_be_a_promoters():
    tss = with_starts("RNA", [1_150_000], coding=False)
    strong, weak = with_peak(1_150_000, 30), with_peak(1_150_000, 1)
    assert used(tss, open=weak, acetylated=strong) == set()
    assert used(tss, open=strong, acetylated=strong) == {1_150_000}


def test_every_coding_gene_keeps_a_tss_and_without_marks_all_count():
    tss = with_starts("RNA", [1_150_000], coding=False)
    assert len(used_starts(tss, {"open": [MARK]})) == len(GENES)
    assert len(used_starts(tss, {})) == len(tss)


def test_close_starts_are_one_promoter_at_the_middle_one():
    tss = with_starts("G10", 1_100_000 + np.array([-700, -300, 50, 100]))
    assert used_starts(tss, {"acetylated": [MARK]})["start"].tolist() == GENES["start"].tolist()


def test_a_stronger_non_coding_transcript_does_not_take_over_a_coding_gene():
    tss = with_starts("G10", [1_150_000], coding=False)
    genes = Landscape(LinkInputs(tss, acetylated=with_peak(1_150_000, 99))).genes
    assert genes["start"].tolist() == GENES["start"].tolist() and genes["coding"].all()


def test_rnas_made_at_an_enhancer_change_no_coding_genes_features():
    opened = [pd.concat([*with_peak(1_150_000, 2), spans((1_153_000, 1_153_500, 9))])]
    shares = []
    for tss in (GENES, with_starts(["RNA1", "RNA2"], [1_150_100, 1_150_900], coding=False)):
        landscape = Landscape(LinkInputs(tss, open=opened))
        element, gene = next(landscape.pairs(np.flatnonzero(landscape.genes["coding"])))
        shares.append(landscape.gene_share(element, gene))
    np.testing.assert_allclose(*shares)
    assert landscape.genes.query("not coding")["silent"].all()


def test_the_chance_of_being_on_follows_the_promoter_unless_a_level_is_known():
    inputs = LinkInputs(GENES, acetylated=[MARK])
    chances = Landscape(inputs).genes["chance_on"]
    assert chances.is_monotonic_increasing and chances[7] < 0.3 < 0.9 < chances[19]
    levels = pd.Series({"G0": 1e6, "G18": 0.25, "G19": 0.0})
    measured = Landscape(replace(inputs, expression=levels)).genes["chance_on"]
    assert measured[[0, 17, 18, 19]].tolist() == pytest.approx([1, chances[17], 0.25, 0], abs=1e-3)


def test_a_promoter_that_leads_its_kind_is_not_silenced_by_stronger_enhancers():
    enhancers = spans(*[(at, at + 500, 99) for at in range(10_000, 2_000_000, 20_000)])
    genes = Landscape(LinkInputs(GENES, acetylated=[pd.concat([MARK, enhancers])])).genes
    assert genes["activity"].max() < 0.05
    assert genes["active"][12:].all() and genes["silent"][:8].all()


def test_a_mark_says_nothing_on_a_chromosome_that_it_lacks():
    tss = pd.concat([GENES, GENES.assign(chrom="chr2")], ignore_index=True)
    inputs = LinkInputs(tss, acetylated=[pd.concat([MARK, MARK.assign(chrom="chr2")])])
    alone, both = (
        Landscape(each).genes["chance_on"]
        for each in (inputs, replace(inputs, trimethylated=[MARK]))
    )
    assert both[20:].equals(alone[20:]) and not both[:20].equals(alone[:20])


def test_h3k4me3_that_misses_most_promoters_is_left_out():
    inputs = LinkInputs(GENES, acetylated=with_peak(1_150_000, 30))
    model = abc_model("acetylated", cutoff=0.01)
    failed = link_genes(replace(inputs, trimethylated=[MARK[:2]]), model)
    assert failed.evidence == ["acetylated"]
    pd.testing.assert_frame_equal(site_links(failed), site_links(link_genes(inputs, model)))
