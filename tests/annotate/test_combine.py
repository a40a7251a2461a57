import itertools

import numpy as np
import pandas as pd
import pytest
from gep_cases import GENOME, as_peaks, bases, frame, in_genome_order, listed, regions
from hypothesis import given
from hypothesis import strategies as st

import enhound
from enhound.annotate.placing import candidate_sites, ranked_sources
from enhound.annotate.settings import CombineSettings
from enhound.formats.bed import read_regions
from enhound.genome.pieces import split, strongest


@given(regions(), st.randoms())
def test_strongest_is_greedy(rows, random):
    scores = [random.randint(1, 4) for _ in rows]
    kept = []
    for index in sorted(range(len(rows)), key=lambda i: (-scores[i], rows[i][1:])):
        if not bases(rows[index]) & bases(*(rows[i] for i in kept)):
            kept.append(index)
    assert strongest(frame(rows), np.array(scores)).tolist() == sorted(kept)


@given(regions(), st.integers(1, 30))
def test_split_keeps_every_base_once(rows, widest):
    pieces = listed(split(frame(rows), widest))
    assert len(pieces) == sum(-(-(end - start) // widest) for _, start, end in rows)
    assert all(0 < end - start <= widest for _, start, end in pieces)
    assert sorted(b for p in pieces for b in bases(p)) == sorted(b for r in rows for b in bases(r))


@given(regions(), regions(), regions(), regions(), st.sampled_from([0, 15]))
def test_sites_are_sorted_apart_and_inside_the_genome(reptile, gep, dnase, dmrs, flank):
    peaks = {"DNase": as_peaks(dnase)} if dnase else {}
    settings = CombineSettings(site_width=20, split_width=25, flank_width=flank, join_width=50)
    calls = {"reptile": frame(reptile, score=600.0), "gep": frame(gep, score=600.0)}
    sources = ranked_sources(peaks, calls, GENOME)
    found = candidate_sites(peaks, calls, sources, GENOME, dmrs=frame(dmrs), settings=settings)
    rows = listed(found.sites)
    assert rows == in_genome_order(rows)
    assert all(0 <= start < end <= GENOME.sizes[chrom] for chrom, start, end in rows)
    assert not any(bases(a) & bases(b) for a, b in itertools.combinations(rows, 2))
    # Only a contig too short for half a site can lose its call.
    assert rows or all(chrom == "tiny" for chrom, *_ in reptile + gep)


@pytest.fixture
def combine(cli, tmp_path):
    """Runs the step on one chromosome; each file is given as rows of cells after the name."""
    (tmp_path / "sizes").write_text("chr1\t100000\n")

    def run(*options, code=0, **files):
        arguments = ["combine", "--genome", tmp_path / "sizes", *options]
        for name, rows in files.items():
            path = tmp_path / name
            path.write_text("".join("\t".join(map(str, ("1", *row))) + "\n" for row in rows))
            arguments += ["--file", "s", name, path] if name[0].isupper() else [f"--{name}", path]
        for name in ("output", "table", "promoter-proximal"):
            arguments += [f"--{name}", tmp_path / name]
        result = cli(*arguments, code=code)
        return result.stderr if code else pd.read_csv(tmp_path / "table", sep="\t")

    return run


def spans(table):
    return [row[1:] for row in listed(table)]


def test_reptile_alone_keeps_its_calls_in_their_order(combine, tmp_path):
    calls = [(1000, 3000, "w", 600), (2200, 4200, "w", 900), (9000, 9300, "d", 510)]
    table = combine(reptile=calls)
    assert spans(table) == [(1000, 2600), (2600, 4200), (8900, 9400)]
    assert table["reptile_score"].tolist() == [600, 900, 510]
    assert table["score"].rank().tolist() == [2, 3, 1]
    assert set(table["methods"]) == {"reptile"}
    assert table["tss_distance"].isna().all()
    first = f"chr1\t1000\t2600\tchr1:1000-2600\t{table['score'][0]}\t.\n"
    assert (tmp_path / "output").read_text().startswith(first)


def test_fragments_of_one_enhancer_join(combine):
    calls = [(1000, 1300, "d", 600), (1900, 2200, "d", 900), (3300, 3600, "d", 700)]
    table = combine(reptile=calls)
    assert spans(table) == [(1000, 2200), (3200, 3700)]
    assert table["reptile_score"].tolist() == [900, 700]
    assert len(combine("--join-width", 0, reptile=calls)) == 3


def test_agreement_ranks_first(combine):
    table = combine(
        reptile=[(1000, 1400, "a", 800), (20000, 20400, "b", 600), (30000, 30400, "c", 750)],
        gep=[(900, 2000, "a", 750), (40000, 41000, "d", 650), (50000, 51000, "e", 700)],
    )
    assert table["methods"].tolist() == ["reptile,gep", "reptile", "reptile", "gep", "gep"]
    assert table["score"].idxmax() == 0


def test_a_method_that_hardly_called_is_pointed_out(combine, caplog):
    gep = [(start, start + 500, "g", 600) for start in range(0, 55000, 5000)]
    assert len(combine(reptile=[(0, 500, "r", 900)], gep=gep)) == 11
    assert "REPTILE finds only 9% of the active sites" in caplog.text


def test_scored_windows_are_not_taken_for_calls(combine):
    assert "from 0 to 1," in combine(gep=[(0, 500, ".", 0.02), (250, 750, ".", 0.9)], code=1)


def test_a_blacklist_with_other_chromosome_names_is_refused(combine, tmp_path):
    (tmp_path / "other").write_text("NC_000001.11\t0\t900\n")
    message = combine("--blacklist", tmp_path / "other", gep=[(0, 500, "g", 800)], code=1)
    assert "no chromosome in common" in message


def test_an_annotation_with_no_coding_gene_is_refused(combine, tmp_path):
    genes, calls = tmp_path / "genes", [(0, 500, "g", 800)]
    genes.write_text("chrom\ttss\tstrand\tbiotype\nchr1\t300\t+\tprotein-coding\n")
    assert combine("--annotation", genes, gep=calls).empty
    genes.write_text(genes.read_text().replace("protein-coding", "lncRNA"))
    assert "none is protein_coding" in combine("--annotation", genes, gep=calls, code=1)


def test_calls_centre_on_open_chromatin_and_absorb_their_flanks(combine):
    summit = (".", 0, ".", 9, -1, -1)
    table = combine(
        reptile=[(5500, 5800, "flank", 950), (5900, 6200, "flank", 800)],
        ATAC=[(4900, 5300, *summit, 100), (4950, 5350, *summit, 70), (70000, 70400, *summit, 9)],
    )
    assert spans(table) == [(4750, 5250)]
    assert table[["reptile_score", "centred_on"]].to_numpy().tolist() == [[950, "open_chromatin"]]


def test_without_open_chromatin_clusters_are_split_or_centred_on_dmrs(combine):
    table = combine(gep=[(0, 5400, "a", 700), (20000, 21500, "b", 800)], dmrs=[(21000, 21200)])
    assert spans(table) == [(0, 1800), (1800, 3600), (3600, 5400), (20850, 21350)]
    assert table["centred_on"].tolist() == ["call"] * 3 + ["dmr"]


def test_promoters_blacklist_and_nearest_gene(combine, tmp_path):
    table = combine(
        reptile=[(s - 100, s + 100, "r", 800) for s in (9000, 11001, 50000, 60000)],
        annotation=[(10000, 20000, "=A", 0, "+"), (40000, 52001, "B", 0, "-")],
        blacklist=[(60050, 60060)],
    )
    found = table[["nearest_tss", "tss_distance", "nearest_gene"]].to_numpy().tolist()
    assert found == [[10000, 1001, "=A"], [52000, 2000, "B"]]
    assert (tmp_path / "promoter-proximal").read_text().split("\t")[1:3] == ["8750", "9250"]


def test_an_annotation_that_lacks_a_chromosome_is_pointed_out(combine, tmp_path, caplog):
    (tmp_path / "sizes").write_text("chr1\t100000\nchr2\t9000\n")
    (tmp_path / "genes").write_text("chr2\t10\t900\tA\t0\t+\n")
    table = combine("--annotation", tmp_path / "genes", reptile=[(0, 500, "r", 800)])
    assert table["nearest_gene"].isna().all()
    assert "100% of the calls are on chromosomes with no gene" in caplog.text


def test_the_cap_drops_the_weakest_and_says_so(combine, caplog):
    calls = [(s, s + 600, "g", score) for s, score in [(0, 650), (5000, 900), (9000, 600)]]
    table = combine("--max-sites", 2, gep=calls, DNase=[(s + 200, s + 400) for s, *_ in calls])
    assert spans(table) == [(50, 550), (5050, 5550)]
    assert "the strongest 2 of 3 sites, so its length is a limit" in caplog.text
    caplog.clear()
    assert len(combine("--max-sites", 3, gep=calls)) == 3 and "limit" not in caplog.text


def test_no_calls_is_a_result_and_no_scores_is_an_error(combine):
    assert combine(reptile=[], gep=[], annotation=[(10, 900, "A", 0, "+")]).empty
    assert "column 5" in combine(gep=[(0, 500)], code=1)
    assert "--reptile, --gep, or peaks" in combine(code=2)


def test_consensus_of_calls_alone_claims_no_specificity(cli, tmp_path):
    (tmp_path / "sizes").write_text("chr1\t100000\n")
    calls = {
        "001": "chr1\t100\t600\ta\t700\t.\nchr1\t600\t1100\tb\t650\t.\n",
        "NA": "chrom\tstart\tend\tid\tscore\n1\t50\t550\ta\t900\n",
        "empty": "",
    }
    arguments = ["consensus", "--genome", tmp_path / "sizes", "--output", tmp_path / "out"]
    for sample, text in calls.items():
        (tmp_path / sample).write_text(text)
        arguments += ["--enhancers", tmp_path / sample, "--sample", sample]
    assert "1 sites cannot be called specific" in cli(*arguments).stderr
    assert [line.split("\t")[3:14] for line in (tmp_path / "out").read_text().splitlines()] == [
        [
            *("id", "score", "samples", "specific_to", "score_001", "score_NA", "score_empty"),
            *("called_001", "called_NA", "called_empty", "verdict"),
        ],
        ["chr1:50-550", "900", "2", "", "700", "900", "0", "1", "1", "0", "shared"],
        ["chr1:600-1100", "650", "1", "", "650", "0", "0", "1", "0", "0", "no_shared_mark"],
    ]
    cli(*arguments, "--sample", "one too many", code=2)


def test_geps_window_is_the_width_at_which_sites_are_scored_anew(tmp_path, test_data):
    flags = {"input": test_data / "samplesheet.csv", "sample": "heart"}
    flags |= {"genome": test_data / "genome.sizes", "annotation": test_data / "genes.gtf"}
    enhound.gep_predict(calls=tmp_path / "gep", **flags)
    for width in 500, 20_000:
        output, table = tmp_path / "bed", tmp_path / str(width)
        enhound.combine(gep=tmp_path / "gep", gep_window=width, output=output, table=table, **flags)
        enhound.gep_predict(regions=output, gep_window=width, output=tmp_path / "anew", **flags)
        anew = (1000 * pd.read_table(tmp_path / "anew")["score"]).round()
        called = pd.read_table(table)["gep_score"].dropna()
        assert len(called) > 20 and called.tolist() == anew[called.index].tolist()
    assert (tmp_path / "500").read_text() != (tmp_path / "20000").read_text()


def test_a_call_at_a_noncoding_tss_is_set_apart(combine, tmp_path):
    rows = [(90000, "A", "protein_coding"), (10101, "NEAT1", "lncRNA"), (30301, "B", "lncRNA")]
    lines = "".join(f"chr1\t{tss}\t+\t{gene}\t{kind}\n" for tss, gene, kind in rows)
    (tmp_path / "genes").write_text("chrom\ttss\tstrand\tgene\tbiotype\n" + lines)
    calls = [(9800, 10200, "a", 900), (29800, 30200, "b", 800)]
    assert spans(combine("--annotation", tmp_path / "genes", reptile=calls)) == [(29750, 30250)]
    assert "chr1:9750-10250" in (tmp_path / "promoter-proximal").read_text()


@pytest.mark.parametrize(
    ("name", "warning"),
    [("g{0}".format, "one TSS a gene"), (".".format, "no gene names"), (lambda n: n // 2, "")],
)
def test_a_thin_annotation_is_pointed_out(combine, caplog, name, warning):
    genes = [(50_000 + 10 * n, 99_000, name(n), 0, "+") for n in range(2400)]
    assert len(combine(reptile=[(0, 500, "r", 800)], annotation=genes)) == 1
    said = [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]
    assert [warning in text for text in said] == [True] * bool(warning)


def test_a_blacklist_costs_a_cluster_only_what_it_touches(tmp_path, test_data):
    domain, blacklist = tmp_path / "domain.bed", tmp_path / "blacklist.bed"
    domain.write_text("chr1\t100000\t112000\n")
    blacklist.write_text("chr1\t100100\t100200\n")
    (tmp_path / "genes").write_text("chr1\t10000\t20000\tA\t0\t+\n")
    flags = {"file": [("s", mark, domain) for mark in ("H3K27ac", "H3K4me1", "DNase")]}
    flags |= {"genome": test_data / "genome.sizes", "annotation": tmp_path / "genes"}
    found = []
    for listed_out in None, blacklist:
        gep, output = tmp_path / "gep", tmp_path / "answer"
        enhound.gep_predict(calls=gep, blacklist=listed_out, **flags)
        enhound.combine(gep=gep, blacklist=listed_out, output=output, **flags)
        found.append([spans(read_regions(path)) for path in (gep, output)])
    (cluster, sites), (rest, kept) = found
    assert cluster == [(100_000, 112_000)] and rest == [(100_250, 112_000)]
    assert kept == [site for site in sites if site[0] >= 100_200] and len(kept) > 9


@pytest.mark.parametrize(("most", "is_cut"), [(5, True), (0, False)])
def test_a_run_never_shows_a_cut_list_as_a_finding(tmp_path, test_data, most, is_cut):
    files = [("s", "H3K27ac", test_data / "heart/heart_H3K27ac.broadPeak")]
    enhound.run(file=files, genome=test_data / "genome.sizes", max_sites=most, outdir=tmp_path)
    page, record = ((tmp_path / name).read_text() for name in ("report.html", "run.json"))
    assert ("Cut off by the limit" in page) == ("is a limit and no finding" in record) == is_cut
    tiers = enhound.read_results(tmp_path).enhancers["s"]["tier"]
    assert (len(tiers) == 5) == is_cut and tiers.between(1, 3).all()
