import csv

import numpy as np
import pandas as pd
import pytest

import enhound

DESIGN = "sample,condition\nwt1,wt\nwt2,wt\nko1,ko: 2\nko2,ko: 2\n"


@pytest.fixture
def compare(cli, tmp_path):
    """The first 20 of 400 regions have six times the signal in ko."""
    rng = np.random.default_rng(0)
    levels = np.outer(rng.uniform(50, 500, 400), [1, 2, 1, 1])
    levels[:20, 2:] *= 6
    counts = pd.DataFrame(rng.poisson(levels), columns=["wt1", "wt2", "ko1", "ko2"])
    regions = pd.DataFrame({"chrom": "01", "start": np.arange(400), "end": np.arange(400) + 1})
    regions.join(counts).to_csv(tmp_path / "counts", sep="\t", index=False)

    def run(design=DESIGN, contrast="ko: 2:wt", code=0):
        (tmp_path / "design").write_text(design)
        flags = [f"--{name}={tmp_path / name}" for name in ("counts", "design", "output")]
        messages = cli("compare", *flags, "--contrast", contrast, code=code).stderr
        return messages if code else pd.read_table(tmp_path / "output", dtype={"chrom": str})

    return run


def test_planted_changes_are_found_b_over_a(compare):
    table = compare()
    assert " ".join(table).startswith("chrom start end mean_count log2_fold_change pvalue fdr")
    assert set(table["chrom"]) == {"01"}
    assert (table["fdr"][:20] < 0.05).all() and (table["fdr"][20:] < 0.05).sum() <= 3
    assert list(table)[7:] == ["mean_ko: 2", "mean_wt", "higher_in", "depends_on_scale", "id"]
    assert set(table["higher_in"][:20]) == {"ko: 2"}
    assert table["log2_fold_change"][:20].mean() == pytest.approx(np.log2(6), abs=0.15)


def test_without_replicates_there_are_no_p_values(compare, caplog):
    table = compare("sample,condition\nwt1,wt\nko1,ko\n", "ko:wt")
    assert table["pvalue"].isna().all() and "no p-values" in caplog.text
    assert (table["log2_fold_change"][:20] > 2).all()


def test_size_factors_replace_the_estimated_scale(compare):
    design = "sample;condition;size_factor\nwt1;wt;1\nwt2;wt;2\nko1;ko;0,5\nko2;ko;0,5\n"
    assert compare(design, "ko:wt")["log2_fold_change"][20:].median() == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("design", "contrast", "code", "message"),
    [
        (DESIGN, "wt", 2, "as B:A"),
        (DESIGN, "KO: 2:wt", 1, "no library has the condition"),
        (DESIGN.replace("ko2", "ko22"), "ko: 2:wt", 1, 'Did you mean "ko2"'),
        (DESIGN + "x,\n", "ko: 2:wt", 1, "line 6: each row needs a condition"),
    ],
)
def test_a_design_that_does_not_fit_is_named(compare, design, contrast, code, message):
    assert message in compare(design, contrast, code)


@pytest.mark.parametrize("cell", ["2.5", "-1", "NA"])
def test_counts_must_be_raw(compare, tmp_path, cell):
    with (tmp_path / "counts").open("a") as counts:
        counts.write(f"01\t500\t501\t{cell}\t1\t1\t1\n")
    assert "counts line 402" in compare(code=1)


def test_real_counts_agree_with_deseq2(real_data, tmp_path):
    names = [f"GM1289{line}_H3K27Ac_{number}.read_cnt" for line in (1, 2) for number in (1, 2)]
    (tmp_path / "design").write_text(
        "sample,condition\n" + "".join(f"{n},{n[:7]}\n" for n in names)
    )
    counts, theirs = sorted((real_data / "differential").iterdir(), reverse=True)
    flags = {"design": tmp_path / "design", "output": tmp_path / "output"}
    found = enhound.compare(counts=counts, contrast="GM12892:GM12891", **flags)
    ours, peer = pd.read_table(tmp_path / "output")["fdr"] <= 0.05, pd.read_table(theirs)
    changed = peer["DESeq2_padj"] <= 0.05
    assert (ours & changed).sum() / (ours | changed).sum() >= 0.85
    assert found.gained + found.lost == ours.sum()


def test_a_change_everywhere_is_told_from_the_background(compare, caplog):
    def design(columns, rows):
        names = ("wt1,wt", "wt2,wt", "ko1,ko", "ko2,ko")
        return "\n".join([f"sample,condition,{columns}", *map("{},{}".format, names, rows)])

    compare(design("background", [10_000, 20_000, 10_000, 10_000]), "ko:wt")
    halved = [10_000, 20_000, 20_000, 20_000]
    spiked = compare(design("background,size_factor", [f"{n},{n}" for n in halved]), "ko:wt")
    assert spiked["log2_fold_change"][20:].median() == pytest.approx(-1, abs=0.05)
    assert "Against the background" not in caplog.text
    compare(design("background", halved), "ko:wt")
    assert "times as much signal in ko as in wt" in caplog.text


def test_a_slip_in_a_condition_does_not_drop_a_replicate(compare):
    assert "differ only in case" in compare(DESIGN.replace("wt2,wt", "wt2,WT"), code=1)


def test_a_copied_column_is_no_replicate(compare, tmp_path, caplog):
    counts = pd.read_table(tmp_path / "counts")
    counts.assign(wt2=counts["wt1"], ko2=counts["ko1"]).to_csv(tmp_path / "counts", index=False)
    assert compare()["pvalue"].isna().all() and "wt2 has the very counts" in caplog.text


@pytest.mark.parametrize(
    ("head", "row"),
    [
        (
            "# Program:featureCounts v2.0.1\nGeneid\tChr\tStart\tEnd\tStrand\tLength\t{bams}",
            "p\t01\t{one}\t{end}\t+\t1\t{counts}",
        ),
        ("#'chr'\t'start'\t'end'\t{quoted}", "01\t{zero}\t{end}\t{floats}"),
        ("CHR\tSTART\tEND\t{names}", "01\t{one}\t{end}\t{counts}"),
        ("seqnames\tstart\tend\twidth\tstrand\t{names}", "01\t{one}\t{end}\t1\t*\t{counts}"),
        ("CHR\tSTART\tEND\t{names}", "{one}\t01\t{one}\t{end}\t{counts}"),
        ("chr\tstart\tend\t{folders}", "01\t{zero}\t{end}\t{counts}"),
        ("chr\tstart\tend\t{endings}", "01\t{zero}\t{end}\t{counts}"),
    ],
    ids=["featureCounts", "multiBamSummary", "DiffBind", "GRanges", "R", "folders", "endings"],
)
def test_other_tools_counts_give_the_same_table(compare, tmp_path, head, row):
    expected, counts = compare(), pd.read_table(tmp_path / "counts").iloc[:, 3:]

    def joined(template, cells):
        return "\t".join(map(template.format, cells))

    spellings = {"bams": "/data/{}.mLb.clN.sorted.bam", "quoted": "'{}.bam'", "names": "{}"}
    spellings |= {"folders": "out/{}/aligned.bam", "endings": "{}.trim.rmdup.bam"}
    lines = [head.format(**{key: joined(each, counts) for key, each in spellings.items()})]
    for at, cells in enumerate(counts.to_numpy()):
        cells = {"counts": joined("{}", cells), "floats": joined("{}.0", cells)}
        lines.append(row.format(zero=at, one=at + 1, end=at + 1, **cells))
    (tmp_path / "counts").write_text("\n".join(lines))
    pd.testing.assert_frame_equal(compare(), expected)


def test_diffbinds_counts_as_r_writes_them_by_default_start_at_one(compare, tmp_path):
    expected, counts = compare(), pd.read_table(tmp_path / "counts", dtype={"chrom": str})
    counts["start"] += 1
    counts = counts.rename(
        columns={name: name.upper() for name in ("start", "end")} | {"chrom": "CHR"}
    )
    counts.to_csv(tmp_path / "counts", sep=" ", index_label=False, quoting=csv.QUOTE_NONNUMERIC)
    pd.testing.assert_frame_equal(compare(), expected)


@pytest.mark.parametrize(("place", "message"), [("01\t9\t5", "before the"), ("\t5\t9", "chromos")])
def test_a_region_that_is_nowhere_is_refused(compare, tmp_path, place, message):
    with (tmp_path / "counts").open("a") as counts:
        counts.write(f"{place}\t1\t1\t1\t1\n")
    assert message in compare(code=1)


def test_copy_ratios_of_only_some_libraries_count(compare, tmp_path):
    counts = pd.read_table(tmp_path / "counts")
    copies = np.where(counts.index < 20, 6, 1)
    counts["ko1.copy_ratio"] = counts["ko2.copy_ratio"] = copies
    counts.to_csv(tmp_path / "counts", index=False)
    assert compare()["log2_fold_change"][:20].mean() == pytest.approx(0, abs=0.1)


def test_many_changes_one_way_ask_for_the_background(compare, tmp_path, caplog):
    compare()
    assert "one direction" not in caplog.text
    counts = pd.read_table(tmp_path / "counts")
    counts.loc[20:150, ["ko1", "ko2"]] *= 4
    counts.to_csv(tmp_path / "counts", index=False)
    compare()
    assert "one direction" in caplog.text


def test_a_design_may_have_columns_named_like_its_own(compare, tmp_path):
    names = ["wt1", "wt2", "ko1", "ko2"]
    design = pd.DataFrame({"sample": names, "sample_id": list("pqrs"), "batch2": list("aabb")})
    files = {name: tmp_path / name for name in ("counts", "output")}
    assert enhound.compare(design=design, formula="~ batch2", **files).gained >= 20
    with pytest.raises(enhound.InputError, match=r"^the data frame design line 1: "):
        enhound.compare(design=design[["batch2"]], formula="~ batch2", **files)


def test_a_column_that_is_not_allowed_for_is_named(compare, caplog):
    compare("sample,condition,sex\nwt1,wt,f\nwt2,wt,m\nko1,ko,f\nko2,ko,m\n", "ko:wt")
    assert "does not allow for sex" in caplog.text


def test_a_site_takes_its_gene_and_a_super_enhancer_its_counts_from_the_groups(compare, tmp_path):
    compare()
    header = "chrom\tstart\tend\tbest_gene\tlink_score\n"
    links = {"wt1": [(0, "W", 0.9), (1, "W", 0.9)], "ko2": [(0, "K", 0.2)], "other": [(2, "O", 1)]}
    for name, rows in links.items():
        lines = [f"01\t{at}\t{at + 1}\t{gene}\t{score}\n" for at, gene, score in rows]
        (tmp_path / name).write_text(header + "".join(lines))
    (tmp_path / "a.bed").write_text("01\t0\t6\n01\t100\t110\n")
    (tmp_path / "b.bed").write_text("01\t4\t10\n")
    enhound.compare(
        **{name: tmp_path / name for name in ("counts", "design", "output", "super_changes")},
        contrast="ko: 2:wt",
        enhancers=[tmp_path / name for name in links],
        enhancers_of=list(links),
        super_enhancers=[tmp_path / "a.bed", tmp_path / "b.bed"],
    )
    assert pd.read_table(tmp_path / "output")["best_gene"][:3].fillna("").tolist() == ["K", "W", ""]
    clusters = pd.read_table(tmp_path / "super_changes")
    assert clusters[["start", "end", "sites"]].to_numpy().tolist() == [[0, 10, 10], [100, 110, 10]]
    np.testing.assert_allclose(clusters["log2_fold_change"], [np.log2(6), 0], atol=0.1)
    assert (clusters["fdr"] < 0.05).tolist() == [True, False]
