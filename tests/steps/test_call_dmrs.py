import json
from itertools import repeat

import numpy as np
import pandas as pd
import pytest
from methylation_files import FIXTURE, Cytosine, calls_text, fasta_text, sizes_text

from enhound.formats.bed import read_regions
from enhound.genome.cytosines import TILE
from enhound.genome.intervals import overlaps

SIZES = {"chr1": 1050}


@pytest.fixture
def call_sheet(cli, tmp_path):
    def run(sheet, genome, *options, code=0):
        outputs = {name: tmp_path / name for name in ("output", "sites", "notes")}
        flags = [word for name, path in outputs.items() for word in (f"--{name}", path)]
        result = cli("call-dmrs", "--input", sheet, "--genome", genome, *flags, *options, code=code)
        if code:
            return " ".join(result.stderr.split())
        dmrs = pd.read_table(outputs["output"]).rename(columns={"#chrom": "chrom"})
        facts = json.loads(outputs["notes"].read_text())["facts"]
        return dmrs, pd.read_table(outputs["sites"]), facts

    return run


@pytest.fixture
def call(call_sheet, tmp_path):
    """call-dmrs on the texts of files, one for each letter of `samples`."""

    def run(*texts, samples="ABCDEF", genome=None, options=(), code=0):
        sheet = ["sample,mark,file"]
        for number, text in enumerate(texts):
            (tmp_path / f"calls{number}").write_text(text)
            sheet.append(f"{samples[number]},WGBS,calls{number}")
        (tmp_path / "sheet").write_text("\n".join(sheet))
        (tmp_path / "genome").write_text(genome or sizes_text(SIZES))
        return call_sheet(tmp_path / "sheet", tmp_path / "genome", *options, code=code)

    return run


def strand(positions, methylated, minus=False, chrom="chr1"):
    return [Cytosine(chrom, position, minus, methylated, 30) for position in positions]


def cpgs(starts, methylated, chrom="chr1"):
    ends = [start + 1 for start in starts]
    return sorted(strand(starts, methylated, False, chrom) + strand(ends, methylated, True, chrom))


def spans(regions):
    return list(zip(regions["start"], regions["end"], strict=True))


def test_a_dmr_has_its_extension_sites_directions_and_levels(call, tmp_path):
    same = cpgs([350], 15) + cpgs([900], 16)
    high, low = cpgs([300, 400], 30) + same, cpgs([300, 400], 0) + cpgs([350, 900], 15)
    dmrs, sites, _ = call(*(calls_text(rows, "allc") for rows in (high, low, cpgs([20], 3))))
    assert list(sites.columns) == ["chrom", "start", "end", "pvalue"]
    assert spans(sites) == [(300, 301), (301, 302), (400, 401), (401, 402)]
    assert dmrs.fillna(-1).to_numpy().tolist() == [
        ["chr1", 150, 552, "dmr_1", 4, ".", 4, "B", "A", 0.833, 0.167, -1]
    ]
    assert spans(read_regions(tmp_path / "output")) == [(150, 552)]


def test_gaps_directions_lone_sites_and_chromosome_ends(call):
    def sample(up, down):
        first = strand([10, 260, 511, 600, 1040, 1048], up) + strand([700, 750], down)
        return calls_text(
            first + strand([0, 9], up, chrom="chr2") + strand([900], up, chrom="chr2"),
            "bismark-cov",
        )

    genome = "chr1\t1050\nchr2\t1000\n"
    dmrs, *_ = call(sample(30, 0), sample(0, 30), genome=genome)
    assert spans(dmrs) == [(0, 411), (361, 751), (550, 901), (890, 1050), (0, 160)]
    assert list(dmrs["hypermethylated"]) == list("AABAA")
    options = ["--dmr-min-sites", 1, "--dmr-extension", 0, "--dmr-max-gap", 50]
    dmrs, *_ = call(sample(30, 0), sample(0, 30), genome=genome, options=options)
    assert list(dmrs["sites"]) == [1, 1, 1, 1, 2, 2, 2, 1]


@pytest.mark.parametrize("style", ["allc", "bismark-cov"])
@pytest.mark.parametrize("shift", [-102, -101, -100, -99, -50, -1, 0])
def test_tile_edges_change_nothing(call, shift, style):
    start = TILE + shift
    starts = [start, start + 100, start + 200]
    high = calls_text(cpgs(starts, 30) + cpgs([start + 50], 0), "methyldackel --mergeContext")
    low = calls_text(cpgs([*starts, start + 50], 0) + strand([starts[1] + 1], 6, True), style)
    dmrs, sites, facts = call(high, low, genome=f"chr1\t{3 * TILE}\n")
    assert list(sites["start"]) == starts and facts["shared_sites"] == 4
    assert spans(dmrs) == [(start - 150, start + 351)]
    assert (dmrs["level_A"][0], dmrs["level_B"][0]) == (0.75, 0.022)


@pytest.mark.parametrize("style", ["allc", "bismark-cov"])
def test_merged_and_stranded_samples_get_one_unit(call, style):
    """In a CGCG at 100 with its inner cytosines covered, 101 and 102 belong to two CpGs."""
    inner = strand([101], 30, minus=True) + strand([102], 30)
    merged = calls_text(cpgs([100, 102], 0), "methyldackel --mergeContext")
    _, sites, facts = call(calls_text(inner, style), merged)
    assert list(sites["start"]) == [100, 102] and facts["strands_merged"]


def test_merging_unlabelled_strands_needs_the_fasta(call):
    texts = [calls_text(cpgs([100, 102], level), "bismark-cov") for level in (0, 30)]
    assert list(call(*texts)[1]["start"]) == [100, 101, 102, 103]
    assert "FASTA" in call(*texts, options=["--merge-strands"], code=1)
    fasta = fasta_text(SIZES, cpgs([100, 102], 0))
    assert list(call(*texts, genome=fasta, options=["--merge-strands"])[1]["start"]) == [100, 102]


def test_minus_rows_without_a_partner_are_kept(call):
    texts = [calls_text(strand([0, 501, 1049], level, minus=True), "allc") for level in (0, 30)]
    assert list(call(*texts, options=["--merge-strands"])[1]["start"]) == [0, 500, 1048]


def test_rows_of_one_sample_are_pooled_whatever_their_order(call):
    def rows(level):
        return cpgs([100], level) + cpgs([50], level, "chr2") + cpgs([120], level)

    texts = calls_text(rows(30), "allc"), calls_text(rows(24)[::-1], "cgmap")
    dmrs, *_ = call(
        *texts, calls_text(rows(3), "modkit"), samples="AAB", genome="chr2\t900\nchr1\t900\n"
    )
    assert dmrs[["chrom", "sites", "level_A", "level_B"]].to_numpy().tolist() == [
        ["chr2", 2, 0.9, 0.1],
        ["chr1", 4, 0.9, 0.1],
    ]


def test_identical_samples_have_no_dmr_and_disjoint_ones_are_an_error(call, tmp_path):
    text = calls_text(FIXTURE, "allc")
    dmrs, sites, _ = call(text, text)
    assert dmrs.empty and sites.empty and read_regions(tmp_path / "output").empty
    assert "no site is covered in two" in call(text, calls_text(cpgs([500], 3), "allc"), code=1)
    assert "two samples" in call(text, text, samples="AA", code=1)


def test_levels_without_counts_are_refused(call):
    assert ".cov" in call(calls_text(FIXTURE, "allc"), calls_text(FIXTURE, "bedgraph"), code=1)


def test_thousands_of_contigs(call):
    sizes = {f"s{number}": 60 for number in range(5000)}
    texts = [
        calls_text([row for name in list(sizes)[::2] for row in cpgs([58], level, name)], "allc")
        for level in (0, 30)
    ]
    dmrs, *_ = call(*texts, genome=sizes_text(sizes))
    assert list(dmrs["chrom"]) == list(sizes)[::2] and set(spans(dmrs)) == {(0, 60)}


def simulate(cli, folder, *options):
    design = ["--genome-size", 6_000_000, "--marks", "Meth", "--peaks", "none", "--skip-annotation"]
    cli("simulate", "--outdir", folder, *design, *options)
    return folder / "samplesheet.csv", folder / "genome.sizes"


def test_without_planted_dmrs_hardly_a_site_is_called(cli, call_sheet, tmp_path):
    dmrs, sites, _ = call_sheet(*simulate(cli, tmp_path / "cohort", "--same-methylation"))
    assert len(dmrs) == 0 and len(sites) <= 2


def test_planted_dmrs_are_found_within_the_fdr_at_any_thread_count(cli, call_sheet, tmp_path):
    sheet, genome = simulate(cli, tmp_path / "cohort")
    planted = read_regions(tmp_path / "cohort/truth/dmrs.bed")
    for rate in (0.05, 0.01):
        dmrs, sites, _ = call_sheet(sheet, genome, "--fdr", rate, "--threads", 1)
        assert np.mean(~overlaps(sites, planted)) <= rate
        assert np.mean(overlaps(planted, dmrs)) > 0.6  # the weakest have too few CpGs or reads
    rows = pd.read_csv(sheet)
    for sample, file in zip(rows["sample"], rows["file"], strict=True):
        cli("wgbs-count", sheet.parent / file, "--genome", genome, "--output", tmp_path / sample)
    rows.assign(file=rows["sample"]).to_csv(tmp_path / "counts.csv", index=False)
    again = call_sheet(tmp_path / "counts.csv", genome, "--threads", 3)
    assert again[0].equals(dmrs) and again[1].equals(sites)


def test_real_samples_agree_with_methylpy(call_sheet, real_data):
    folder = real_data / "wgbs"
    dmrs, sites, _ = call_sheet(folder / "samplesheet.csv", folder / "hg18.chr21.sizes")

    def jaccard(first, second):
        return len(first & second) / len(first | second)

    seeds = [set(read_regions(folder / f"methylpy/seed{n}.sites.bed.gz")["start"]) for n in (1, 2)]
    for seed, theirs in enumerate(seeds, 1):
        assert jaccard(set(sites["start"]), theirs) > jaccard(*seeds) - 0.02
        blocks = pd.read_table(folder / f"methylpy/seed{seed}.blocks.tsv.gz")
        blocks = blocks.query("number_of_dms > 1").assign(chrom="chr21")
        assert min(overlaps(blocks, dmrs).mean(), overlaps(dmrs, blocks).mean()) > 0.85


def test_the_residual_limit_from_some_tiles_is_close_to_that_from_all(call, monkeypatch):
    random, starts = np.random.default_rng(1), np.arange(100, 8 * TILE, 200).tolist()

    def sample(planted):
        counts = [planted] * 4 + random.binomial(30, 0.7, len(starts) - 4).tolist()
        rows = [Cytosine("chr1", *row, 30) for row in zip(starts, repeat(False), counts)]
        return calls_text(rows, "allc")

    texts, genome = (sample(0), sample(30), sample(30)), sizes_text({"chr1": 8 * TILE})
    dmrs, _, from_all = call(*texts, genome=genome)
    monkeypatch.setattr("enhound.dmr.calling.RESIDUAL_TILES", 4)
    same_dmrs, _, from_some = call(*texts, genome=genome)
    assert from_some["residual_limit"] == pytest.approx(from_all["residual_limit"], abs=0.03)
    assert spans(same_dmrs) == spans(dmrs) == [(0, 851)]
