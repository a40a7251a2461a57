import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.annotate.targets import loop_links

SITE = "GATTACAGGCTCAT"
FILES = {
    "sizes": "chr1 50000",
    "calls": "chr1 5000 5500\nchr1 10000 10500\nchr1 30000 30500",
    "dnase": "1 5499 5600\n1 10500 10600",
    "tf_a": "chr1 5100 5110",
    "tf_b": "chr1 5200 5210\nchr1 30000 30001",
    "loops": "chr1 5000 6000 chr1 20000 21000\nchr1 1000 2000 chr1 30400 31000",
    "genes": "\n".join(
        f'chr1 x transcript {at} {at} . + . gene_id~"ENSG0000000000{i}.1";~gene_name~"{name}";'
        for i, (name, at) in enumerate([("LEFT", 1501), ("NEAR", 5801), ("FAR", 20501)])
    ),
    "eqtls": "variant_id gene_id\nchr1_10001_A_G ENSG00000000002.7\nchr1_10500_A_G OTHER\n"
    "chr1_5100_A_G AT_A_PROMOTER\nchr1_30000_A_G OUTSIDE",
    "matrix": ">M1 Planted\n"
    + "\n".join(f"{b} [ {' '.join(str(20 * (b == s)) for s in SITE)} ]" for b in "ACGT"),
}


@pytest.fixture
def score(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text.replace(" ", "\t").replace("~", " ") + "\n")

    def run(options, regions="calls", code=0):
        words = ["activity-score", "--regions", regions, "--output", "out", *options.split()]
        result = cli(*words, code=code)
        if code:
            return result.stderr
        return pd.read_csv("out", sep="\t", dtype=str, keep_default_na=False).to_dict("list")

    return run


def evidence(*pairs):
    return " ".join(f"--evidence-file S {pair}" for pair in pairs)


def test_flags_score_and_genes(score):
    rows = evidence(
        "chromatin dnase", "TF-binding tf_a", "tf_binding tf_b", "loops loops", "eQTLs eqtls"
    )
    table = score(f"{rows} --genome sizes --annotation genes")
    assert table["chromatin"] == ["1", "0", "0"]
    assert table["tf_binding"] == table["loops"] == ["1", "0", "1"]
    assert table["motifs"] == table["validated"] == ["NA"] * 3
    assert table["activity_score"] == ["3", "0", "2"]
    assert table["categories_available"] == ["3"] * 3
    assert table["nearest_gene"] == ["NEAR", "NEAR", "FAR"]
    assert table["loop_genes"] == ["FAR", "NA", "LEFT"]
    assert table["eqtl_genes"] == ["NA", "FAR,OTHER", "NA"]


def test_own_peaks_stand_in_only_when_no_chromatin_is_listed(score):
    peaks = "--sample S --file S H3K4me1 tf_b --file S H3K27ac calls --file T DNase calls"
    assert score(peaks)["chromatin"] == ["1", "0", "1"]
    assert score(f"{peaks} {evidence('chromatin dnase')}")["chromatin"] == ["1", "0", "0"]


def test_rows_apply_to_their_sample_or_to_all(score, tmp_path):
    (tmp_path / "sheet").write_text(
        "sample,category,file\n,validated,tf_a\nS,loops,loops\nT,motifs,tf_b\n"
    )
    table = score("--evidence sheet --sample T")
    assert (table["activity_score"], table["loops"]) == (["2", "0", "1"], ["NA"] * 3)
    assert "S, T" in score("--evidence sheet", code=2)


def test_our_own_table_keeps_its_cells_and_can_be_scored_again(score, tmp_path):
    (tmp_path / "ours").write_text(
        "chrom\tstart\tend\tid\tscore\tgep\tnearest_gene\nchr1\t5000\t5500\t001\t900\t0.1234567\tX\n"
    )
    table = score("--annotation genes", "ours")
    assert (table["id"], table["gep"], table["nearest_gene"]) == (["001"], ["0.1234567"], ["X"])
    assert (table["activity_score"], table["categories_available"]) == (["0"], ["0"])
    (tmp_path / "out").rename("first")
    assert score("--annotation genes", "first") == table
    (tmp_path / "saved").write_text(
        "My calls\n" + (tmp_path / "ours").read_text().replace("\t", ";")
    )
    assert score("--annotation genes", "saved") == table


@pytest.fixture
def fasta(tmp_path):
    bases = "".join(np.random.default_rng(1).choice(list("ACGT"), 50_000))
    (tmp_path / "fasta").write_text(f">1\n{bases[:10486]}{SITE.lower()}{bases[10500:]}\n")


def test_matrices_are_scanned_over_the_fasta(score, fasta):
    table = score(f"{evidence('motifs matrix', 'motifs tf_a')} --genome fasta")
    assert (table["motifs"], table["best_motif"]) == (["1", "1", "0"], ["NA", "M1 Planted", "NA"])
    assert "FASTA" in score(f"{evidence('motifs matrix')} --genome sizes", code=1)


@pytest.mark.parametrize("text", ["", "chrom\tstart\tend\tid\tscore\n"])
def test_no_regions_give_a_header(score, fasta, tmp_path, text):
    (tmp_path / "none").write_text(text)
    rows = evidence("motifs matrix", "loops loops", "eqtls eqtls", "validated tf_a")
    table = score(f"{rows} --genome fasta --annotation genes", "none")
    assert list(table) == list(score("")) and table["id"] == []


@pytest.mark.parametrize(
    ("category", "name", "message"),
    [
        ("loop", "loops", 'Did you mean "loops"'),
        ("loops", "calls", "two anchors"),
        ("motifs", "matrix", "must be a FASTA"),
        ("eqtls", "calls", "GTEx"),
        ("tf_binding", "matrix", "matrix line"),
    ],
)
def test_unusable_evidence_is_explained(score, category, name, message):
    assert message in score(evidence(f"{category} {name}"), code=1)


def test_eqtls_that_name_an_assembly_need_a_genome(score, tmp_path):
    (tmp_path / "gtex").write_text("variant_id\tgene_id\nchr1_5001_A_G_b38\tA\n")
    assert "--genome" in score(evidence("eqtls gtex"), code=2)
    assert score(f"{evidence('eqtls gtex')} --genome sizes")["eqtl_genes"] == ["A", "NA", "NA"]


def test_a_mistyped_sample_is_refused(score):
    assert 'Did you mean "S"' in score(evidence("validated tf_a") + " --sample s", code=1)


@pytest.mark.parametrize("options", [evidence("validated tf_a"), "--annotation genes"])
def test_other_chromosome_names_are_refused_without_a_genome(score, tmp_path, options):
    (tmp_path / "other").write_text("NC_000001.11\t5000\t5500\n")
    assert "no chromosome in common" in score(options, regions="other", code=1)


@pytest.mark.parametrize("name", ["liver_H3K27ac.tagAlign.gz", "liver_Meth.bedGraph.gz"])
def test_reads_and_signal_earn_no_point(score, test_data, tmp_path, name):
    (tmp_path / "data").symlink_to(test_data / "liver" / name)
    assert "it holds" in score(evidence("tf_binding data"), code=1)


def test_an_annotation_fills_gene_columns_that_were_left_empty(score, tmp_path):
    (tmp_path / "table").write_text("chrom\tstart\tend\tnearest_gene\nchr1\t5000\t5500\tNA\n")
    assert score("--annotation genes", regions="table")["nearest_gene"] == ["NEAR"]


spans = st.tuples(st.sampled_from("12"), st.integers(0, 60), st.integers(1, 20)).map(
    lambda s: (s[0], s[1], s[1] + s[2])
)


@given(
    *(st.lists(item, min_size=1, max_size=6) for item in (spans, st.tuples(spans, spans), spans))
)
def test_loop_genes_equal_a_plain_search(regions, loops, genes):
    def touch(a, b):
        return a[0] == b[0] and a[1] < b[2] and b[1] < a[2]

    def frame(rows, *extra):
        return pd.DataFrame(rows, columns=["chrom", "start", "end", *extra])

    sites = [(chrom, start, start + 1, f"g{i}") for i, (chrom, start, _) in enumerate(genes)]
    anchors = [(*ends[side], i, side) for i, ends in enumerate(loops) for side in (0, 1)]
    links = loop_links(frame(regions), frame(anchors, "loop", "side"), frame(sites, "gene"))
    assert set(links.itertuples(index=False, name=None)) == {
        (row, site[3])
        for row, region in enumerate(regions)
        for near, far in [*loops, *(ends[::-1] for ends in loops)]
        for site in sites
        if touch(region, near) and touch(site, far)
    }
