import numpy as np
import pandas as pd
import pytest
from link_cases import spans, starts

from enhound.formats.stored.catalogue import open_model
from enhound.genome import intervals
from enhound.links.inputs import CHROMATIN, LinkInputs
from enhound.links.model import DEFAULT_MODEL
from enhound.links.scoring import link_genes
from enhound.links.tables import gene_table, site_links

RNG = np.random.default_rng(0)
GENES = starts([f"G{n}" for n in range(200)], np.arange(1, 201) * 100_000)


def peaks_at(centres, level):
    return spans(*[(at - 400, at + 400, RNG.lognormal(level, 1)) for at in centres])


PROMOTERS = peaks_at(GENES["start"].sample(frac=0.6, random_state=0), 3)
DISTAL = peaks_at(np.arange(10_000, 20_000_000, 20_000), 1)
WHOLE = pd.concat([PROMOTERS, DISTAL], ignore_index=True)


def links_of(tss=GENES, least=None, **peaks):
    inputs = LinkInputs(tss, **{kind: [frame] for kind, frame in peaks.items()})
    return link_genes(inputs, open_model(DEFAULT_MODEL), least)


def links_a_gene(links):
    return gene_table(links).query("not silent")["uncalled_sites"].str.count(":").mean()


@pytest.mark.parametrize("kinds", [["open"], ["acetylated"], CHROMATIN])
@pytest.mark.parametrize("kept", [0, 20, 60])
def test_missing_promoter_peaks_do_not_inflate_links(kinds, kept, caplog):
    whole = links_of(**dict.fromkeys(kinds, WHOLE))
    assert not caplog.records
    filtered = links_of(**dict.fromkeys(kinds, pd.concat([PROMOTERS[:kept], DISTAL])))
    assert f"reach {kept // 2}% of promoters" in caplog.text
    assert not filtered.landscape.genes["silent"].any()
    assert 0 < links_a_gene(filtered) < 1.5 * links_a_gene(whole)
    assert site_links(filtered)["distance"].median() < 100_000


@pytest.mark.parametrize(("telling", "blind"), [CHROMATIN, CHROMATIN[::-1]])
def test_a_mark_that_misses_promoters_gives_way_to_the_other(telling, blind, caplog):
    links = links_of(**{telling: WHOLE, blind: DISTAL})
    assert links.evidence == [telling]
    assert "scored without them" in caplog.text
    pd.testing.assert_frame_equal(site_links(links), site_links(links_of(**{telling: WHOLE})))


def test_a_short_list_of_h3k27ac_still_helps_open_chromatin(caplog):
    links = links_of(open=WHOLE, acetylated=pd.concat([PROMOTERS[:60], DISTAL]))
    assert links.evidence == list(CHROMATIN)
    assert not caplog.records


def test_an_assumed_promoter_is_a_rival_but_gets_no_links():
    links = links_of(least=0, open=DISTAL)
    assert links.landscape.elements["promoter"].sum() == len(GENES)
    assert intervals.overlaps(site_links(links), DISTAL).all()


def test_one_promoter_is_assumed_for_a_gene_and_it_is_one_with_a_peak():
    tss = pd.concat([starts(GENES["gene"], GENES["start"] + n) for n in (0, 3_000, 6_000)])
    tss = tss.reset_index(drop=True)
    landscape = links_of(tss, open=pd.concat([PROMOTERS[:1], DISTAL])).landscape
    assert len(landscape.elements) == len(DISTAL) + len(GENES)
    assert intervals.overlaps(landscape.genes, PROMOTERS[:1]).sum() == 1


def test_expression_still_says_which_genes_are_silent():
    levels = pd.Series(np.arange(200) % 2 * 50.0, GENES["gene"])
    inputs = LinkInputs(GENES, open=[DISTAL], expression=levels)
    genes = link_genes(inputs, open_model(DEFAULT_MODEL)).landscape.genes
    assert genes["silent"].tolist() == (levels == 0).tolist()


def test_h3k4me3_still_says_which_genes_are_silent(caplog):
    landscape = links_of(acetylated=DISTAL, trimethylated=PROMOTERS).landscape
    marked = intervals.overlaps(landscape.genes, PROMOTERS)
    assert "every coding gene with H3K4me3" in caplog.text
    assert landscape.genes["active"].tolist() == marked.tolist()
    assert landscape.genes["silent"].tolist() == (~marked).tolist()
    chances = landscape.genes["chance_on"]
    assert chances[~marked].max() < 0.2 < 0.7 < chances[marked].median()


def test_h3k4me3_that_misses_promoters_too_silences_no_gene():
    genes = links_of(acetylated=DISTAL, trimethylated=PROMOTERS[:20]).landscape.genes
    assert genes["active"].all() and (genes["chance_on"] == 1).all()


def test_genes_on_chromosomes_with_no_peak_do_not_count(caplog):
    elsewhere = starts([f"H{n}" for n in range(600)], np.arange(600) * 100_000, "chr2")
    links = links_of(pd.concat([GENES, elsewhere], ignore_index=True), open=WHOLE)
    assert (~links.landscape.genes["silent"]).sum() <= len(PROMOTERS)
    assert not caplog.records


def test_an_annotation_that_calls_every_gene_coding_does_not_condemn_the_peaks(caplog):
    number = np.arange(50_000)
    tss = starts(number.astype(str), number % 500 * 1_000_000, (number // 500).astype(str))
    links = links_of(tss, open=tss[::5][["chrom", "start", "end"]].assign(strength=np.nan))
    assert not links.landscape.assumes_promoters
    assert not caplog.records


def with_dead_genes(tss, count, chrom="chr1"):
    places = np.linspace(3_000, 19_903_000, count, dtype=int) // 20_000 * 20_000 + 3_000
    dead = starts([f"{chrom}.{n}" for n in range(count)], places, chrom)
    return pd.concat([tss, dead], ignore_index=True)


TRANSCRIPTS = pd.concat([starts(GENES["gene"], GENES["start"] + n) for n in range(6)])


@pytest.mark.parametrize(
    "tss",
    [
        pytest.param(with_dead_genes(TRANSCRIPTS, 350), id="that chromosome's transcripts"),
        pytest.param(with_dead_genes(with_dead_genes(GENES, 350), 55_000, "chr2"), id="all genes"),
    ],
)
def test_one_chromosome_is_judged_rightly_with_no_biotypes(tss, caplog):
    assert not links_of(tss, open=WHOLE).landscape.assumes_promoters
    assert "promoters" not in caplog.text
    assert links_of(tss, open=pd.concat([PROMOTERS[:40], DISTAL])).landscape.assumes_promoters
