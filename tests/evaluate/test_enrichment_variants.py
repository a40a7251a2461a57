import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from enhound.evaluate import enrichment_shifts
from enhound.evaluate.enrichment_matching import match
from enhound.evaluate.enrichment_shifts import Neighbourhoods
from enhound.evaluate.enrichment_variants import (
    lead_variants,
    matched_trait_enrichment,
    trait_enrichment,
    traits_by_samples,
)
from enhound.genome.chromosomes import Genome

GENOME = Genome({"a": 100, "b": 60})
LONG = Genome({"a": 50_000_000})


def frame(rows, *extra, genome=GENOME):
    table = pd.DataFrame(rows, columns=["chrom", "start", "end", *extra])
    return genome.place(table.astype({"start": int, "end": int}), "test")


def variants(genome=GENOME, **places):
    rows = [("a", at, at + 1, trait, at) for trait, listed in places.items() for at in listed]
    return frame(rows, "trait", "strength", genome=genome)


def enrich(regions, given, traits, null="traits", gap=0, genome=GENOME):
    calls = frame(regions, genome=genome)
    leads = lead_variants(given, 0)
    return trait_enrichment(calls, leads, traits, Neighbourhoods(calls, genome), null, gap)


def test_traits_agree_with_fishers_test():
    given = variants(near=[0, 1, 2, 3, 3, 50], far=[3, *range(60, 70)], rare=[4, 80])
    table = enrich([("a", 0, 10)], given, ["far", "near"])
    expected = [
        stats.fisher_exact(counts, alternative="greater").pvalue
        for counts in ([[4, 1], [1, 11]], [[1, 10], [4, 2]])
    ]
    assert table["name"].tolist() == ["near", "far"]
    assert table["pvalue"].tolist() == pytest.approx(expected)
    assert table["qvalue"].tolist() == pytest.approx([2 * expected[0], expected[1]])
    assert table["fold"][0] == pytest.approx((4 / 5) / (5 / 17))


def test_a_locus_counts_once_by_its_strongest_variant():
    given = variants(x=[5, 8, 11, 40], y=[9])
    table = enrich([("a", 9, 12)], given, ["x", "y"], gap=3)
    assert table[["name", "size", "observed"]].to_numpy().tolist() == [["y", 1, 1], ["x", 2, 1]]


def test_shifted_variants_all_count():
    table = enrich([("a", 9, 12)], variants(x=[5, 8, 11, 40]), ["x"], "nearby", gap=3)
    assert table["size"].tolist() == [4]


def test_by_default_one_signal_reported_often_is_no_enrichment(cli, tmp_path):
    places = [(500_000 + 100 * n, "one signal") for n in range(8)]
    places += [(1_000_000 + 50_000 * n, f"trait {n % 10}") for n in range(100)]
    (tmp_path / "gwas").write_text("".join(f"chr1\t{at}\t{at + 1}\t{t}\n" for at, t in places))
    (tmp_path / "calls").write_text("chr1\t499000\t502000\nchr1\t1000000\t1500000\n")
    files = ["--regions", tmp_path / "calls", "--gwas", tmp_path / "gwas"]
    cli("enrich", *files, "--genome", "hg38", "--output", tmp_path / "out")
    assert pd.read_table(tmp_path / "out")["pvalue"].min() > 0.05


def test_only_a_trait_that_would_be_its_own_background_is_shifted():
    table = enrich([("a", 0, 10)], variants(x=[1, 2], y=range(40, 60)), ["x", "y"], "auto")
    assert table.set_index("name")["background_size"].isna().to_dict() == {"x": False, "y": True}


spans = st.tuples(st.sampled_from("ab"), st.integers(0, 50), st.integers(1, 9)).map(
    lambda s: (s[0], s[1], s[1] + s[2])
)


@given(*(st.lists(spans, min_size=least, max_size=5) for least in (1, 1, 0, 0)))
def test_chances_equal_trying_every_shift(listed, regions, blacklist, genes):
    tss = [(chrom, start, start + 1) for chrom, start, _ in genes]

    def touches(place, shift, others, pad=0):
        chrom, start, end = place
        return any(
            chrom == c and start + shift < e + pad and s - pad < end + shift for c, s, e in others
        )

    def zone(place, shift):
        return touches(place, shift, blacklist), touches(place, shift, tss, 4)

    expected = []
    for chrom in sorted({place[0] for place in listed}):
        locus = [place for place in listed if place[0] == chrom]
        counts = [
            sum(touches(place, shift, regions) for place in locus)
            for shift in range(-20, 21)
            if all(s + shift >= 0 and e + shift <= GENOME.sizes[chrom] for _, s, e in locus)
            and zone(locus[0], shift) == zone(locus[0], 0)
        ]
        expected.append(pytest.approx(np.bincount(counts) / len(counts)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(enrichment_shifts, "TSS_DISTANCES", (4,))
        nearby = Neighbourhoods(frame(regions), GENOME, frame(blacklist), frame(tss), reach=20)
    assert nearby.chances(frame(listed).assign(strength=0)) == expected


def test_linked_variants_are_one_piece_of_evidence():
    regions = [("a", at, at + 1000) for at in range(0, 49_000_000, 10_000)]
    linked = variants(LONG, x=range(1_000_100, 1_000_110))
    apart = variants(LONG, x=range(1_000_100, 11_000_100, 1_000_000))
    one, ten = (enrich(regions, each, ["x"], "auto", genome=LONG) for each in (linked, apart))
    assert one["fold"][0] == pytest.approx(10, rel=0.01) == ten["fold"][0]
    assert one["pvalue"][0] == pytest.approx(0.1, rel=0.02)
    assert ten["pvalue"][0] == pytest.approx(1e-10, rel=0.02, abs=0)


def test_against_a_background_each_locus_is_one_trial():
    starts = [million + at for million in range(10**6, 21 * 10**6, 10**6) for at in (0, 2000)]
    everything = frame([("a", at, at + 500) for at in starts], genome=LONG)
    matched = match(everything[:10], everything, LONG)
    given = variants(LONG, x=[*starts[:8], starts[20], 77], absent=[5])
    table = matched_trait_enrichment(matched, given, ["absent", "x"])
    assert table[["size", "observed", "expected"]].to_numpy().tolist() == [[5, 4, 1.25], [0, 0, 0]]
    assert table["pvalue"].tolist() == pytest.approx([stats.binom.sf(3, 5, 0.25), 1])


@pytest.mark.parametrize("options", [[], ["--background", "others"]])
def test_hits_carry_samples_and_genes_even_for_too_few_to_test(cli, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    texts = {
        "sizes": "a 1000",
        "others": "a 500 510",
        "consensus": "chrom start end id samples width score_K best_gene link_score\n"
        "a 10 20 e1 2 10 900 IRF5 0.8\na 30 40 e2 1 10 700 BLK 0.3",
        "vcf": "#CHROM POS ID REF ALT\na 10 rs1 A T\na 20 rs2 A T\na 30 rs3 AT A",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text.replace(" ", "\t") + "\n")
    words = ["--regions", "consensus", "--genome", "sizes", "--gwas", "vcf", "--hits", "hits"]
    cli("enrich", *words, "--output", "out", *options)
    assert (tmp_path / "hits").read_text().replace("\t", " ").splitlines() == [
        "chrom position variant trait region region_start region_end"
        " samples score_K best_gene link_score",
        "a 20 rs2 variants e1 10 20 2 900 IRF5 0.8",
        "a 30 rs3 variants e2 30 40 1 700 BLK 0.3",
    ]
    assert pd.read_csv(tmp_path / "out", sep="\t").empty


def test_lupus_alone_is_in_b_cells_acetylation_and_schizophrenia_is_not(cli, tmp_path, real_data):
    catalog = pd.read_csv(
        real_data / "hg19/gwascatalog20120320.txt.gz", sep="\t", encoding="latin-1", dtype=str
    ).dropna(subset="Chr_pos")
    peaks = real_data / "gm12878/wgEncodeBroadHistoneGm12878H3k27acStdPk.broadPeak.gz"

    def pvalue(trait):
        catalog[catalog["Disease/Trait"] == trait].to_csv(tmp_path / "list", sep="\t", index=False)
        options = ["--genome", real_data / "hg19/hg19.chrom.sizes", "--gwas", tmp_path / "list"]
        cli("enrich", "--regions", peaks, *options, "--output", tmp_path / "out")
        return pd.read_csv(tmp_path / "out", sep="\t")["pvalue"].item()

    assert pvalue("Systemic lupus erythematosus") < 0.05 < pvalue("Schizophrenia")


def fine_mapped(probabilities):
    """Ten sets a Mb apart, whose first variants alone lie in the regions."""
    loci = range(1_000_000, 11_000_000, 1_000_000)
    given = variants(LONG, x=[locus + offset for locus in loci for offset in (0, 5000)])
    regions = [("a", locus - 500, locus + 500) for locus in loci]
    return enrich(regions, given.assign(probability=probabilities * 10), ["x"], "auto", 0, LONG)


def test_fine_mapped_variants_count_by_their_probabilities():
    likely, unlikely = fine_mapped([0.9, 0.1]).iloc[0], fine_mapped([0.0, 1.0]).iloc[0]
    assert (likely["observed"], unlikely["observed"]) == (9, 0)
    assert likely["expected"] == pytest.approx(10 * 1000 / 500_001)
    assert likely["pvalue"] == pytest.approx((1000 / 500_001) ** 10)
    assert unlikely["pvalue"] == pytest.approx(1)


def test_a_traits_best_sample_must_be_significant():
    tests = {"limb": fine_mapped([0.0, 1.0]), "heart": fine_mapped([0.9, 0.1])}
    table = traits_by_samples(tests)
    assert table.loc[0, ["trait", "best_sample", "fold_limb"]].tolist() == ["x", "heart", 0]
    assert traits_by_samples({"limb": tests["limb"]})["best_sample"].isna().all()
