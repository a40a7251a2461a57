from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from link_cases import all_pairs, random_inputs, spans, starts

from enhound.base.errors import InputError
from enhound.genome import intervals
from enhound.links import landscape as landscape_module
from enhound.links.elements import WIDEST, candidate_elements
from enhound.links.features import FEATURES, pair_features
from enhound.links.genes import distance_scale, identified
from enhound.links.inputs import LinkInputs
from enhound.links.landscape import Landscape

GENE = starts(["A"], [100_000])


def places(elements):
    return elements[["start", "end"]].to_numpy().tolist()


def features_of(inputs):
    landscape = Landscape(inputs)
    pairs = all_pairs(landscape)
    return pd.DataFrame({name: find(*pairs) for name, find in pair_features(landscape).items()})


def plain_pairs(landscape):
    """Each gene's row, with the rows and distances of the elements within 2 Mb."""
    elements = list(landscape.elements.itertuples())
    for gene in landscape.genes.itertuples():
        same = [element for element in elements if element.chrom == gene.chrom]
        near = [(e, abs((e.start + e.end) // 2 - gene.start)) for e in same]
        yield gene, [(element, distance) for element, distance in near if distance <= 2_000_000]


def test_open_sites_come_first_and_other_sources_fill_in():
    inputs = LinkInputs(
        GENE,
        open=[spans((1_000, 1_100), (1_300, 1_400))],
        acetylated=[spans((500, 4_000), (10_000, 13_000))],
        regions=spans((1_050, 1_060), (1_610, 1_620), (20_000, 20_100)),
    )
    elements = candidate_elements(inputs, GENE[:0])
    sites = [[800, 1_600], [10_000, 11_500], [11_500, 13_000]]
    assert places(elements[elements["site"]]) == sites
    assert places(elements[~elements["site"]]) == [[1_610, 1_620], [19_800, 20_300]]


@pytest.mark.parametrize("kinds", [["open"], ["acetylated"], ["open", "acetylated"], []])
def test_elements_cover_every_peak_and_region_without_overlap(kinds):
    everything = random_inputs()
    inputs = replace(everything.only(kinds), regions=everything.ctcf[0])
    elements = candidate_elements(inputs, inputs.tss)
    assert len(intervals.merge(elements, -1)) == len(elements)
    assert (elements["end"] - elements["start"]).between(1, WIDEST).all()
    for given in (*inputs.open, *inputs.acetylated, inputs.regions):
        assert intervals.overlaps(given, elements).all()


def test_a_vast_peak_gives_way_to_the_peaks_within_it():
    vast, within = (0, 1_000_000), [[99_500, 100_500], [300_000, 301_000]]
    nested = Landscape(LinkInputs(GENE, acetylated=[spans(vast, *within)]))
    assert places(nested.elements) == within
    assert len(Landscape(LinkInputs(GENE, acetylated=[spans(vast)])).elements) == 500


def test_nothing_to_link_is_refused():
    with pytest.raises(InputError, match="nothing to link"):
        Landscape(LinkInputs(GENE, open=[spans((1, 2))[:0]]))
    with pytest.raises(InputError, match="no gene"):
        Landscape(LinkInputs(GENE[:0], open=[spans((1, 2))]))


def test_a_gene_starts_at_its_most_active_tss():
    tss = starts(["A", "A", "A", "B"], [10_000, 50_000, 90_000, 200_000])
    opened = spans((9_900, 10_100, 1), (49_900, 50_100, 9), (900_000, 900_200, 5))
    genes = Landscape(LinkInputs(tss, open=[opened])).genes
    assert genes[["gene", "start", "silent"]].to_numpy().tolist() == [
        ["A", 50_000, False],
        ["B", 200_000, True],
    ]


def test_nameless_starts_are_one_gene_where_their_promoters_overlap():
    tss = identified(starts("", [1_000, 1_400, 9_000]))
    assert tss["gene"].tolist() == ["chr1:1000", "chr1:1000", "chr1:9000"]
    assert tss["number"].tolist() == [0, 0, 1]


def test_expression_overrules_the_promoter_for_the_genes_it_lists():
    tss = starts(["open", "shut", "unlisted"], [10_000, 500_000, 900_000])
    opened = spans((9_900, 10_100), (899_900, 900_100))
    inputs = LinkInputs(tss, open=[opened], expression=pd.Series({"open": 0, "shut": 3.0}))
    assert Landscape(inputs).genes["silent"].tolist() == [True, False, False]


@pytest.mark.parametrize("given", [{"expression": pd.Series({"x": 1})}, {"ubiquitous": ["x"]}])
def test_gene_names_foreign_to_the_annotation_are_refused(given):
    with pytest.raises(InputError, match="none in common"):
        features_of(LinkInputs(GENE, open=[spans((1, 200))], **given))


@pytest.mark.parametrize("seed", range(3))
def test_abc_equals_a_plain_implementation(seed, monkeypatch):
    monkeypatch.setattr(landscape_module, "_PAIRS_AT_ONCE", 50)
    landscape = Landscape(random_inputs(seed))
    expected = {}
    for gene, near in plain_pairs(landscape):
        products = {
            e.Index: ((e.openness + 0.02) * (e.acetylation + 0.02)) ** 0.5 / max(distance, 5_000)
            for e, distance in near
        }
        total = sum(products.values())
        expected |= {(element, gene.Index): own / total for element, own in products.items()}
    element, gene = all_pairs(landscape)
    found = dict(zip(zip(element, gene, strict=True), landscape.abc(element, gene), strict=True))
    assert found == pytest.approx(expected)


def test_pair_features_equal_plain_ones():
    inputs = random_inputs(genes=120)
    landscape = Landscape(inputs)
    middles = inputs.loops.assign(middle=inputs.loops["start"] + 2_500).groupby(["chrom", "loop"])
    loops = [(chrom, *loop["middle"]) for (chrom, _), loop in middles]
    loops = [loop for loop in loops if loop[2] - loop[1] <= 2_000_000]
    active = landscape.genes.query("active").eval("start = start - 500").eval("end = end + 500")
    promoters = landscape.elements.query("promoter").eval("centre = (start + end) // 2")
    promoters = promoters[intervals.overlaps(promoters, active)]
    expected = []
    for gene, near in plain_pairs(landscape):
        own = [loop[1:] for loop in loops if loop[0] == gene.chrom]
        centres = promoters.loc[promoters["chrom"] == gene.chrom, "centre"].tolist()
        for element, _ in near:
            low, high = sorted([(element.start + element.end) // 2, gene.start])
            inside = [sum(a - 10_000 <= x <= b + 10_000 for x in (low, high)) for a, b in own]
            expected.append(
                [
                    np.log1p(sum(low + 1_000 <= centre < high - 1_000 for centre in centres)),
                    any(abs(low - a) <= 10_000 and abs(high - b) <= 10_000 for a, b in own),
                    inside.count(1) / (inside.count(1) + inside.count(2) + 1),
                ]
            )
    found = features_of(inputs)[["promoters_between", "loop_joins", "loops_part"]]
    assert (found.nunique() > 1).all()
    np.testing.assert_allclose(found.to_numpy(float), expected)


def test_features_ignore_the_units_order_and_repeats_of_peaks():
    inputs = random_inputs()

    def rewritten(files):
        return [pd.concat([f, f]).eval("strength = strength * 64")[::-1] for f in files]

    other = replace(
        inputs,
        open=rewritten(inputs.open) * 2,
        acetylated=rewritten(inputs.acetylated),
        ctcf=rewritten(inputs.ctcf),
        expression=inputs.expression * 64,
    )
    found = features_of(inputs)
    assert list(found) == list(FEATURES)
    assert np.isfinite(found.to_numpy(float)).all()
    pd.testing.assert_frame_equal(features_of(other), found)


def test_weak_peaks_of_a_deeper_library_leave_strong_sites_as_they_were():
    strong = spans(
        (99_750, 100_250, 50), (0, 500, 9), (400_000, 400_500, 20), (900_000, 900_500, 90)
    )
    weak = spans(*[(start, start + 500, 1) for start in range(110_000, 400_000, 5_000)])
    shallow, deep = (
        Landscape(LinkInputs(GENE, open=[peaks])).elements.set_index("start")["openness"]
        for peaks in (strong, pd.concat([strong, weak]))
    )
    assert shallow.idxmax() == 900_000
    pd.testing.assert_series_equal(deep[shallow.index], shallow)


@pytest.mark.parametrize(
    ("count", "gap", "scale"),
    [(200, 4_000, 0.08), (200, 20_000, 1), (200, 900_000, 1), (5, 4_000, 1)],
)
def test_only_a_compact_genome_is_scaled(count, gap, scale):
    tss = starts([f"G{n}" for n in range(count)], np.arange(count) * gap)
    assert distance_scale(identified(tss)) == pytest.approx(scale)


def test_a_shrunken_genome_gives_the_same_features():
    def genome(gap):
        tss = starts([f"G{n}" for n in range(150)], np.arange(1, 151) * gap)
        middles = np.arange(2, 301) * gap // 2
        return LinkInputs(tss, open=[spans(*[(m - 250, m + 250) for m in middles])])

    compared = ["distance", "abc", "gene_share", "promoters_between"]
    human, fly = (features_of(genome(gap))[compared] for gap in (50_000, 5_000))
    pd.testing.assert_frame_equal(fly, human, atol=0.01)
