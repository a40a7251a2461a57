import numpy as np
import pandas as pd
import pytest
from scipy import stats

import enhound
from enhound.annotate.consensus import consensus_sites
from enhound.base.errors import UsageError
from enhound.compare import specificity
from enhound.genome.chromosomes import Genome
from enhound.gep.feature_names import OPEN
from enhound.gep.peaks import pool_peaks

SITES = 400  # on each chromosome
BOTH = ("DNase", "H3K27ac")
PLANTED = [0, 1, SITES]  # the strongest sites


def peaks(without=(), depth=2 * SITES, chromosomes=("chr1", "chr2")):
    number = np.arange(2 * SITES)
    start = 10_000 + 20_000 * (number % SITES)
    table = pd.DataFrame({"chrom": np.where(number < SITES, "chr1", "chr2"), "start": start})
    table = table.assign(end=start + 500, name=".", score=1000 - number % SITES)
    return table.drop(list(without)).query("chrom in @chromosomes").nlargest(depth, "score")


@pytest.fixture
def compared(tmp_path):
    """Each sample is its peaks, its marks and its condition. It calls every peak."""

    def run(samples, **options):
        (tmp_path / "sizes").write_text("chr1\t9000000\nchr2\t9000000\n")
        sheet = "sample,mark,file,condition\n"
        for name, (own, marks, condition) in samples.items():
            own.to_csv(tmp_path / f"{name}.bed", sep="\t", header=False, index=False)
            sheet += "".join(f"{name},{mark},{name}.bed,{condition}\n" for mark in marks)
        (tmp_path / "sheet.csv").write_text(sheet)
        enhound.consensus(
            enhancers=[tmp_path / f"{name}.bed" for name in samples],
            sample=list(samples),
            input=tmp_path / "sheet.csv",
            genome=tmp_path / "sizes",
            output=tmp_path / "out.tsv",
            **options,
        )
        return pd.read_table(tmp_path / "out.tsv", keep_default_na=False, na_values=["NA"])

    return run


def test_a_strong_site_is_specific_and_a_weak_one_is_not(compared):
    samples = {"a": (peaks(), BOTH, ""), "b": (peaks([*PLANTED, SITES - 5]), BOTH, "")}
    table = compared(samples)
    assert table.index[table["specific_to"] == "a"].tolist() == PLANTED
    assert table.loc[SITES - 5, "verdict"] == "within_margin"
    assert table["fdr"].isna().all()
    strict = compared(samples, specific_margin=1000)
    assert set(strict["specific_to"]) == {""} and set(strict["only_in"][PLANTED]) == {"a"}


def test_a_stricter_caller_makes_nothing_specific(compared):
    table = compared({"a": (peaks(), BOTH, ""), "b": (peaks(depth=50), BOTH, "")})
    assert table["verdict"].value_counts().to_dict() == {"no_contrast": 750, "shared": 50}
    assert set(table["only_in"]) == {""}


def by_width(table):
    """The same peaks, with their strengths as their widths and no score to go by."""
    return table.assign(end=table["start"] + 10 * (table["score"] - 590), score=0)


def test_peaks_without_strengths_are_ranked_by_width(compared):
    lacking = peaks([*PLANTED, SITES - 5])
    table = compared({"a": (by_width(peaks()), BOTH, ""), "b": (by_width(lacking), BOTH, "")})
    assert table.index[table["specific_to"] == "a"].tolist() == PLANTED
    assert table.loc[SITES - 5, "verdict"] == "within_margin"


def test_peaks_that_are_all_alike_give_a_reason(compared, caplog):
    alike = peaks().assign(score=0)
    table = compared({"a": (alike, BOTH, ""), "b": (alike.drop(PLANTED), BOTH, "")})
    assert set(table.loc[PLANTED, "verdict"]) == {"no_contrast"}
    assert "neither in strength nor in width" in caplog.text


def test_the_edge_of_a_wide_peak_is_not_specific_if_its_middle_is_shared():
    genome = Genome({"chr1": 9_000_000, "chr2": 9_000_000})
    sites = genome.place(peaks().sort_index(), "sites")
    wide = by_width(sites).assign(strength=np.nan, summit=np.nan)
    joined = wide.assign(end=wide["end"].mask(wide.index == 0, wide["end"][1])).drop(1)
    called = pd.DataFrame({"a": True, "b": sites.index > 0})

    def verdict(own):
        files = {"a": own, "b": wide[1:]}
        pooled = {
            name: dict.fromkeys((OPEN, "H3K27ac"), pool_peaks([files[name]])) for name in files
        }
        levels = {name: specificity.measure(pooled[name], sites, genome) for name in files}
        return specificity.specificity(called, levels, {"a": ["a"], "b": ["b"]})["verdict"][0]

    assert (verdict(wide), verdict(joined)) == ("specific", "within_margin")


def test_a_site_must_lead_every_other_sample(compared):
    lacking = peaks(PLANTED)
    table = compared(
        {"a": (peaks(), BOTH, ""), "b": (lacking, BOTH, ""), "c": (lacking[:10], BOTH, "")}
    )
    assert set(table.loc[PLANTED, "verdict"]) == {"no_contrast"}


@pytest.mark.parametrize(
    ("marks", "verdict"),
    [
        (("H3K27ac", "DNase"), "no_shared_mark"),
        (("H3K27ac", "H3K9ac"), "no_shared_mark"),
        (("ATAC", "DNase"), "specific"),
    ],
)
def test_only_shared_marks_are_compared(compared, marks, verdict):
    table = compared({"a": (peaks(), marks[:1], ""), "b": (peaks(PLANTED), marks[1:], "")})
    assert set(table.loc[PLANTED, "verdict"]) == {verdict}


def test_a_chromosome_without_data_is_no_evidence(compared):
    partial = peaks(PLANTED, chromosomes=["chr1"])
    table = compared({"a": (peaks(), BOTH, ""), "b": (partial, BOTH, "")})
    assert table.loc[PLANTED, "verdict"].tolist() == ["specific", "specific", "no_data"]


def test_replicates_are_a_group_and_must_agree(compared):
    gained = range(10, 50)
    samples = {f"c{n}": (peaks([0, 1, *gained]), BOTH, "control") for n in range(3)}
    lacks = ([], [1], [0, 1])
    samples |= {f"t{n}": (peaks(own), BOTH, "treated") for n, own in enumerate(lacks)}
    table = compared(samples)
    assert table.index[table["specific_to"] == "treated"].tolist() == list(gained)
    assert table.loc[[0, 1], "verdict"].tolist() == ["not_significant", "few_replicates"]
    assert table.loc[0, "lead"] > 3.5


def test_samples_of_one_condition_have_nothing_specific(compared):
    table = compared({"a": (peaks(), BOTH, "x"), "b": (peaks(PLANTED), BOTH, "x")})
    assert set(table["verdict"]) == {"one_condition"}


def test_calls_are_of_a_known_method(compared, tmp_path):
    with pytest.raises(UsageError, match="reptile and gep"):
        compared({"a": (peaks(), BOTH, "")}, calls_file=[("a", "macs", tmp_path / "a.bed")])


def test_without_shrinking_the_test_is_welchs(monkeypatch):
    monkeypatch.setattr(specificity, "PRIOR_DEGREES", 0)
    higher, lower = np.split(np.random.default_rng(0).normal(size=(7, 50)), [3])
    peer = stats.ttest_ind(higher, lower, equal_var=False, alternative="greater")
    np.testing.assert_allclose(specificity.moderated_welch(higher, lower), peer.pvalue)


@pytest.mark.parametrize("sizes", [(2, 1), (2, 2), (2, 10), (5, 5)])
def test_the_test_holds_its_level_where_sites_differ_in_noise(sizes):
    random = np.random.default_rng(0)
    noise = np.sqrt(8 / random.chisquare(8, 20_000))
    pvalues = specificity.moderated_welch(*(random.normal(0, noise, (n, 20_000)) for n in sizes))
    assert 0.01 < (pvalues < 0.05).mean() < 0.055
    assert (pvalues < 0.001).mean() < 0.0015


def test_the_best_placed_call_is_kept():
    def call(start, end, score, centred_on):
        row = {"chrom": "chr1", "start": start, "end": end, "score": score}
        return pd.DataFrame([row | {"centred_on": centred_on}])

    calls = {
        "wide": call(0, 2000, 900, "call"),
        "narrow": call(400, 900, 800, "call"),
        "open": call(500, 1000, 600, "open_chromatin"),
        "stronger": call(550, 1050, 610, "open_chromatin"),
    }
    for start in 550, 500, 400, 0:
        assert consensus_sites(calls)["start"].tolist() == [start]
        calls.popitem()


def test_a_run_scores_every_site_on_each_samples_own_scale(tmp_path, test_data):
    sheet = pd.read_csv(test_data / "samplesheet.csv")
    sheet = sheet[sheet["file"].str.endswith("Peak")][["sample", "mark", "file"]]
    sheet["file"] = [test_data / name for name in sheet["file"]]
    sheet["condition"] = sheet["sample"].str.upper().mask(sheet["sample"].duplicated())
    sheet.to_csv(tmp_path / "sheet.csv", index=False)
    enhound.run(
        input=tmp_path / "sheet.csv",
        genome=test_data / "genome.sizes",
        annotation=test_data / "genes.gtf",
        outdir=tmp_path / "out",
    )
    results = enhound.read_results(tmp_path / "out")
    table = results.consensus
    assert set(table["specific_to"]) == {"", *map(str.upper, results.enhancers)}
    for name, own in results.enhancers.items():
        kept = own.merge(table, on="id")
        assert len(kept) and (kept["score_x"] == kept[f"score_{name}"]).all()
        assert kept[f"called_{name}"].all()
    uncalled = table.filter(like="called_").to_numpy() == 0
    assert table.filter(regex="^score_").to_numpy()[uncalled].any()
