"""Summary statistics, credible sets and the less plain rows of a VCF."""

import numpy as np
import pytest

from enhound.base.errors import InputError
from enhound.formats.annotation import variant_tables
from enhound.formats.annotation.variant_lists import read_variants
from enhound.genome.chromosomes import Genome

GENOME = Genome({"chr1": 249250621, "chr2": 243199373, "chrX": 155270560, "chrM": 16571})
VCF = "##fileformat=VCFv4.2\n#CHROM|POS|ID|REF|ALT|QUAL|FILTER|INFO"


@pytest.fixture
def read(tmp_path):
    def read(*rows, columns=("chrom", "start", "id"), **options):
        (tmp_path / "file").write_text("".join(f"{row}\n" for row in rows).replace("|", "\t"))
        variants = read_variants(tmp_path / "file", GENOME, **options)
        return [tuple(row) for row in variants[list(columns)].to_numpy()]

    return read


LAYOUTS = {
    "GWAS-SSF": (
        "chromosome|base_pair_location|effect_allele|other_allele|beta|p_value|rsid",
        "{c}|{at}|A|G|0.1|{p}|{id}",
    ),
    "GWAS-SSF with logs": (
        "chromosome|base_pair_location|beta|neg_log_10_p_value|variant_id|rsid",
        "{c}|{at}|#NA|{log}|{c}_{at}_A_G|{id}",
    ),
    "PLINK 2": (
        "#CHROM|POS|ID|REF|ALT|A1|TEST|OBS_CT|BETA|P|ERRCODE",
        "{c}|{at}|{id}|A|G|G|ADD|90|0.1|{p}|.\n{c}|{at}|{id}|A|G|G|AGE|90|0.1|1e-50|.",
    ),
    "PLINK 1": (" CHR    SNP     BP  A1      P ", "  {c}   {id}   {at}   A   {p} "),
    "REGENIE": (
        "CHROM GENPOS ID ALLELE0 ALLELE1 TEST LOG10P EXTRA",
        "{c} {at} {id} A G ADD {log} NA",
    ),
    "BOLT-LMM": ("SNP|CHR|BP|GENPOS|P_BOLT_LMM_INF|P_BOLT_LMM", "{id}|{c}|{at}|0.5|0.5|{p}"),
    "SAIGE": ("CHR|POS|MarkerID|BETA|p.value|p.value.NA", "{c}|{at}|{id}|0.1|{p}|0.5"),
    "FinnGen": ("#chrom|pos|ref|alt|rsids|pval|mlogp", "{c}|{at}|A|G|{id}|{p}|{log}"),
    "METAL": ("MarkerName|rsid|Effect|P-value", "{c}:{at}:A:G|{id}|0.1|{p}"),
    "write.csv": ('"","SNP","CHR","BP","P"', '"{at}","{id}",{c},{at},{p}'),
    "write.table": ('"SNP" "CHR" "BP" "P"', '"{at}" "{id}" {c} {at} {p}'),
    "spreadsheet": ("My study;;;\n;;;\nSNP;Chr;Position;P value", "{id};{c};{at};{comma}"),
    "a row of totals": ("SNP|CHR|BP|P", "{id}|{c}|{at}|{p}\nTotal||1000|12.5"),
    "BGEN's chromosomes": ("SNP|CHR|BP|P", "{id}|{c:02}|{at}|{p}"),
    "a test of another name": ("SNP|CHR|BP|Test|P", "{id}|{c}|{at}|Wald|{p}"),
    "EPACTS": ("#CHROM|BEGIN|END|MARKER_ID|PVALUE", "{c}|{at}|{at}|{id}|{p}"),
    "a place only in the id": ("chr|end|variant|rsid|p", "{c}|{at}|{c}:{at}|{id}|{p}"),
    "two assemblies": ("rsid|chr|pos|pos_hg19|pos_hg38|p", "{id}|{c}|7{at}|{at}|7{at}|{p}"),
    "VCF with LP in INFO": (VCF, "{c}|{at}|{id}|A|G|.|PASS|DP=9;LP={log}"),
    "GWAS-VCF": (f"{VCF}|FORMAT|study", "{c}|{at}|{id}|A|G|.|PASS|.|ES:LP|0.1:{log}"),
}


@pytest.mark.parametrize(("header", "row"), LAYOUTS.values(), ids=LAYOUTS)
def test_only_significant_variants_are_read(read, header, row):
    given = [
        (1, 100, "0.5", 0.3),
        (1, 200, "2.5e-9", 8.6),
        (2, 300, "1e-7", 7),
        (23, 400, "1e-400", 400),
    ]
    rows = [
        row.format(c=c, at=at, id=f"rs{at}", p=p, log=log, comma=p.replace(".", ","))
        for c, at, p, log in given
    ]
    assert read(header, *rows) == [("chr1", 199, "rs200"), ("chrX", 399, "rs400")]
    strengths = read(header, *rows, columns=["strength"], pvalue=1e-7)
    assert np.ravel(strengths) == pytest.approx([8.6, 7, 400], abs=0.01)


def test_the_fast_pass_keeps_what_reading_every_row_would(read, monkeypatch):
    rng = np.random.default_rng(0)
    pvalues = [f"{10 ** -rng.exponential(5):.3g}" for _ in range(3000)] + ["NA", "0", "5e-8", "1"]
    rows = [f"{1 + at % 2}|{at}|rs{at}|{p}" for at, p in enumerate(pvalues, 1)]
    expected = [(f"rs{at}",) for at, p in enumerate(pvalues, 1) if p != "NA" and float(p) <= 5e-8]
    monkeypatch.setattr(variant_tables, "_BLOCK", 20_000)
    header = "CHR|BP|SNP|P"
    assert read(header, *rows[:999], header, *rows[999:], columns=["id"]) == expected


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["CHR|BP|P", "1|100|1e-9", "1|200|12.5", "1|300|1"], "line 3.*from 0 to 1"),
        (["CHR|BP|P", "1|100|1e-9", "1|200|<0.001", "1|300|1"], "line 3.*must be a number"),
        (["CHR|BP|P", "1|100|1e-9", "1|200", "1|300|1"], "line 3.*cut short"),
        (["CHR|BP|P", "1|100|1e-9", "2|243299373|0.5", "1|300|1"], "line 3.*past the end"),
        (["CHR|BP|SNP|P", "1|113834946|rs2476601|1e-9"], "on GRCh38"),
        (["CHR|BP|BETA|meta_p", "1|100|0.1|0.5"], "suggests summary statistics"),
        (["CHR|BP|P.meta", "1|100|0.5"], "suggests summary statistics"),
        (["CHR|BP|chisq", "1|100|0.5"], "suggests summary statistics"),
        (["chr|start|end|beta|P_meta", "1|99|100|0.1|0.5"], "suggests summary statistics"),
        (["CHR|BP|P|FINEMAP_PIP", "1|100|1e-9|0.5"], "suggests fine-mapping"),
        ([VCF, "1|100|.|A|G|.|.|P=7.5"], "line 3.*P must be from 0 to 1"),
        (["SNP|A1|A2|P", "rs1|A|G|0.5"], "need their positions"),
        (["chr|pos|pip", "1|100|95"], "from 0 to 1"),
        ([VCF, "1|100|.|N|<DEL>|.|.|SVTYPE=DEL"], "line 3.*needs its END"),
    ],
)
def test_faults_are_explained(read, rows, message):
    with pytest.raises(InputError, match=message):
        read(*rows)


@pytest.mark.parametrize(
    ("header", "row", "none"),
    [
        (
            "trait|region|v|chromosome|position|p|prob|cs",
            "T|r{c}|x|chr{c}|{at}|0.1|{pip}|{cs}",
            "-1",
        ),
        ("CHR|SNP|BP|P|PIP|CREDIBLE_SET", "{c}|x|{at}|0.1|{pip}|{cs}", "0"),
        ("chr|pos|p|cs_pip|cs", "{c}|{at}|0.1|{pip}|{cs}", "None"),
        ("chr|pos|pip|cs", "{c}|{at}|{pip}|{cs}", "\u22121"),
        ("gene_id|cs_id|variant|pip", "G|{cs}|chr{c}_{at}_G_T|{pip}", "NA"),
    ],
)
def test_credible_sets_keep_their_probabilities(read, header, row, none):
    given = [
        (1, 100, 0.9, 1),
        (1, 200, 0.0001, 1),
        (1, 250, 0.02, none),
        (1, 300, 1, 2),
        (2, 400, 1, 1),
    ]
    rows = [row.format(c=c, at=at, pip=pip, cs=cs) for c, at, pip, cs in given]
    ends, probabilities, sets = zip(
        *read(header, *rows, columns=["end", "probability", "credible_set"]), strict=True
    )
    assert (ends, probabilities) == ((100, 200, 300, 400), (0.9, 0.0001, 1, 1))
    assert sets[0] == sets[1] and len(set(sets)) == 3


@pytest.mark.parametrize("layout", ["PLINK 2", "GWAS-VCF"])
def test_a_study_may_have_found_nothing(read, caplog, layout):
    header, row = LAYOUTS[layout]
    row = row.format(c=1, at=100, id="rs1", p=0.5, log=0.3)
    assert read("##FORMAT=<ID=LP,Number=A,Type=Float>", header, row) == []
    assert "no variant has a p-value of 5e-08" in caplog.text


@pytest.mark.parametrize(("more", "cells"), [("", "BETA=1;P={}"), ("|FORMAT|s", ".|ES:PVAL|1:{}")])
def test_a_vcf_may_hold_plain_p_values(read, more, cells):
    rows = [f"1|{at}|.|A|G|.|.|{cells.format(p)}" for at, p in enumerate([0.5, 1e-9, ".", 0], 1)]
    assert read(VCF + more, *rows, columns=["end"]) == [(2,), (4,)]


def test_variants_that_a_liftover_lost_are_counted(read, caplog):
    assert read("chr|pos|p", "1|100|1e-9", "1|NA|1e-9", columns=["end"]) == [(100,)]
    assert "1 or more rows have no position" in caplog.text


def test_sets_may_be_numbered_from_zero(read):
    rows = ["chr|pos|pip|cs", "1|100|0.6|0", "1|200|0.37|0", "1|300|1|1"]
    assert read(*rows, columns=["credible_set"]) == [("0",), ("0",), ("1",)]


def test_each_study_of_a_gwas_vcf_is_a_trait(read):
    rows = ["1|100|.|A|G|.|.|.|LP:ES|9:1|.", "1|200|.|A|G,T|.|.|.|ES:LP|1:2,8|1:30"]
    assert read(f"{VCF}|FORMAT|gout|height", *rows, columns=["end", "trait"]) == [
        (100, "gout"),
        (200, "gout"),
        (200, "height"),
    ]


def test_alt_and_end_say_what_a_row_covers(read):
    rows = [
        "1|100|.|A|.|.|.|.",
        "1|150|.|A|A|.|.|.",
        "1|200|.|A|<NON_REF>|.|.|END=299",
        "1|300|.|A|G,<NON_REF>|.|.|.",
        "1|400|.|N|<DEL>|.|.|CIEND=-5,5;END=900",
        "1|1000|.|N|<DUP:TANDEM>|.|.|SVLEN=50",
        "1|2000|.|N|<TRA>|.|.|CHR2=2;END=99999",
    ]
    assert read(VCF, *rows, columns=["start", "end"]) == [
        (299, 300),
        (399, 900),
        (999, 1050),
        (1999, 2000),
    ]


@pytest.mark.parametrize("more", ["", "|INFO", "|FILTER|INFO", "|CM"])
def test_a_pvar_has_its_filter_where_its_header_says(read, more):
    cells = more.replace("FILTER", "PASS").replace("INFO", "AF=0.1").replace("CM", "0.5")
    assert read(f"#CHROM|POS|ID|REF|ALT{more}", f"1|100|rs1|A|G{cells}") == [("chr1", 99, "rs1")]


@pytest.mark.parametrize(
    ("header", "row"), [(VCF, "{}|{}|.|A|G|.|.|."), ("", "{0}|{1}|{1}"), ("chr|pos", "{}|{}")]
)
def test_numbers_stand_for_x_and_the_mitochondrion(read, header, row):
    rows = [row.format(*place) for place in [(23, 100), (25, 70_000), (25, 100), (26, 100)]]
    assert read(header, *rows, columns=["chrom"]) == [("chrX",), ("chrX",), ("chrM",), ("chrM",)]
