import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.base.errors import InputError
from enhound.formats.annotation.expression import read_expression
from enhound.formats.annotation.loops import read_loops
from enhound.formats.annotation.variants import read_eqtls, read_gwas
from enhound.genome.chromosomes import Genome

TOY = Genome({"chr1": 100_000, "chrX": 50_000})
HG19 = Genome({"chr2": 243199373})
HG38 = Genome({"2": 242193529})
CATALOG = "STUDY|DISEASE/TRAIT|CHR_ID|CHR_POS|SNPS|CONTEXT|PVALUE_MLOG"
OLD_CATALOG = "Study|Disease/Trait|Chr_id|Chr_pos|SNPs|Context|Pvalue_mlog"


@pytest.fixture
def saved(tmp_path):
    def save(*rows, separator="\t"):
        (tmp_path / "dataset.dat").write_text(
            "".join(f"{r}\n" for r in rows).replace("|", separator)
        )
        return tmp_path / "dataset.dat"

    return save


def listed(frame, *columns):
    return sorted(frame[["chrom", "start", "end", *columns]].itertuples(index=False, name=None))


@given(st.lists(st.tuples(st.integers(0, 9000), st.integers(20_000, 40_000)), max_size=6))
def test_bedpe_and_hiccups_give_the_same_anchors(saved, loops):
    expected = [("chr1", a, a + 50, 0) for a, _ in loops] + [
        ("chrX", b, b + 9, 1) for _, b in loops
    ]
    for header, row in [
        ([], "chr1|{}|{}|chrX|{}|{}"),
        ([], "chr1|{}|{}|chrX|{}|{}|a name|any text|+|-"),
        (["chr1|x1|x2|chr2|y1|y2|color"], "1|{}|{}|X|{}|{}|0,255,255"),
        (["#chr1|x1|x2|chr2|y1|y2|name", "# juicer_tools version 2"], "1|{}|{}|X|{}|{}|."),
    ]:
        path = saved(*header, *(row.format(a, a + 50, b, b + 9) for a, b in loops))
        assert listed(read_loops(path, TOY), "side") == sorted(expected)


def test_an_unknown_anchor_leaves_its_partner(saved):
    path = saved(".|-1|-1|1|5|9", "1|20|30|.|-1|-1")
    assert listed(read_loops(path, TOY)) == [("chr1", 5, 9), ("chr1", 20, 30)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["chr1|5|9"], "two anchors"),
        (["chr1|5|9|peak|0|+"], "two anchors"),
        (["chr1|5|9|peak|0|.|3.5|-1|-1|2"], "two anchors"),
        (["chr1|5|9|chr1|5000|5009", "chr1|5|9|chr1|50"], "line 2"),
        (["chr1|5|9|chrX|60000|60009"], "60009.*50000"),
        ([f"chr1|{i}|{i + 50}|chr1|{i + 200}|{i + 250}" for i in range(100)], "read pairs"),
    ],
)
def test_what_is_no_loop_list_is_refused(saved, rows, message):
    with pytest.raises(InputError, match=message):
        read_loops(saved(*rows), TOY)


@pytest.mark.parametrize("other", ["chr1|0|5.000|chr1|80.000|85.000", "chr1|0|5.000|.|.|."])
def test_a_dot_between_thousands_is_not_read_as_a_decimal_point(saved, other):
    with pytest.raises(InputError, match="dot between its thousands"):
        read_loops(saved("chr1|10.000|15.000|chr1|60.000|65.000", other))
    anchors = read_loops(saved("chr1|0.0|5000.0|chr1|60000.0|65000.0"))
    assert anchors["end"].tolist() == [5_000, 65_000]


@pytest.mark.parametrize("header", [CATALOG, OLD_CATALOG])
def test_the_catalog_in_both_layouts(saved, header):
    path = saved(
        header,
        '"An open quote|Height |1|100|rs1|intron|400.5',
        "x|Gout|23.0|7.0|rs2|missense_variant|9",
        "x|Gout|||NR||6",
        "x|Haplotype|1;1|20;30|rs3; rs4|intron; intron|8",
        "x|Interaction|1 x X|40 x 50|rs5 x rs6||8",
        "x|Half known|1|60|rs7 x rs8||",
    )
    assert listed(read_gwas(path, TOY), "trait", "strength", "coding") == [
        ("chr1", 19, 20, "Haplotype", 8, False),
        ("chr1", 29, 30, "Haplotype", 8, False),
        ("chr1", 39, 40, "Interaction", 8, False),
        ("chr1", 59, 60, "Half known", 0, False),
        ("chr1", 99, 100, "Height", 400.5, False),
        ("chrX", 6, 7, "Gout", 9, True),
        ("chrX", 49, 50, "Interaction", 8, False),
    ]


@given(
    st.lists(st.tuples(st.integers(1, 9999), st.sampled_from(["A b", "NA", "Ménière"])), min_size=1)
)
def test_the_catalog_as_tsv_csv_and_bed_agree(saved, rows):
    expected = sorted(("chr1", at - 1, at, trait) for at, trait in rows)
    for separator in "\t,;":
        path = saved(CATALOG, *(f'x|"{t}"|1|{at}|rs1||8' for at, t in rows), separator=separator)
        assert listed(read_gwas(path, TOY), "trait") == expected
    path = saved(*(f"chr1|{at - 1}|{at}|{trait}" for at, trait in rows))
    assert listed(read_gwas(path, TOY), "trait") == expected


@pytest.mark.parametrize(
    ("header", "snp", "right", "wrong"),
    [
        (CATALOG, "500|rs1", HG38, HG19),
        (OLD_CATALOG, "500|rs1", HG19, HG38),
        (CATALOG, "27730940|rs1260326", HG19, HG38),
        (OLD_CATALOG, "27508073|rs1260326", HG38, HG19),
    ],
)
def test_the_catalog_must_be_of_the_genomes_assembly(saved, header, snp, right, wrong):
    path = saved(header, f"x|Lipids|2|{snp}||9")
    assert len(read_gwas(path, right)) == 1
    with pytest.raises(InputError, match=r"on GRCh3[78], where .*2 has 24[\d,]+ bases.*has 24"):
        read_gwas(path, wrong)


@given(st.integers(1, 10**8), st.text("ACGT", min_size=1, max_size=5))
def test_an_eqtl_covers_its_reference_allele(saved, at, allele):
    for header, row, genome in [
        ("variant_id|gene_id|tss_distance", f"2_{at}_{allele}_T_b37|G|-5", HG19),
        ("phenotype_id|variant_id|af", f"G|chr2_{at}_{allele}_T_b38|0.1", HG38),
    ]:
        found = read_eqtls(saved(header, row), genome)
        assert listed(found, "gene") == [(genome.names[0], at - 1, at - 1 + len(allele), "G")]


def test_egenes_that_are_not_significant_are_left_out(saved):
    path = saved("gene_id|variant_id|pval_nominal|qval", "A|1_5_C_T|1e-9|0.01", "B|1_9_C_T|0.2|0.4")
    assert read_eqtls(path, TOY)["gene"].tolist() == ["A"]


@pytest.mark.parametrize(
    ("rows", "genome", "message"),
    [
        (["variant_id|gene_id", "chr2_5_C_T_b38|A"], HG19, "GRCh38"),
        (["variant_id|gene_id", "2_5_C_T_b37|A"], HG38, "GRCh37"),
        (["variant_id|gene_id", "rs12|A"], TOY, "line 2.*chr1_64764"),
        (["variant_id|gene_id", "1_5_C_T|A", "1_6_C"], TOY, "line 3.*cut short"),
        (["variant_id|gene_id|pval_nominal", "1_5_C_T|A|0.7"], TOY, "significant pairs"),
        (["variant_id|gene_id", "1_5_C_T|A|B"], TOY, "3 cells"),
        (["variant_id|gene_id|tss_distance", "1_5_C_T|A|31,399"], TOY, "tss_distance"),
        (["PAR1"], TOY, "Parquet"),
        (["chr1|5|6"], TOY, "gene in column 4"),
        (["snp|gene", "rs1|A"], TOY, "GTEx's table"),
    ],
)
def test_unusable_eqtls_are_refused(saved, rows, genome, message):
    with pytest.raises(InputError, match=message):
        read_eqtls(saved(*rows), genome)


def test_latin_1_in_a_study_title_does_no_harm(saved):
    path = saved(CATALOG, "Sjögren|Height|1|100|rs1||8")
    path.write_bytes(path.read_text().encode("latin-1"))
    assert listed(read_gwas(path, TOY), "trait") == [("chr1", 99, 100, "Height")]


def test_a_truncated_catalog_is_an_error(saved):
    path = saved(CATALOG, *(f"x|Height|1|{at}|rs{at}||8" for at in range(1, 9999)))
    path.write_bytes(gzip.compress(path.read_bytes())[:-100])
    with pytest.raises(InputError, match="truncated"):
        read_gwas(path, TOY)


@pytest.mark.parametrize(
    ("rows", "column"),
    [
        (["gene|level", "A|1.5", "B|NA"], None),
        (["gene_id|length|FPKM|TPM", "A|900|7|1.5"], None),
        (["#1.2", "1|2", "Name|Description|Heart|Liver", "A|a|9|1.5"], "Liver"),
    ],
)
def test_expression_tables(saved, rows, column):
    assert read_expression(saved(*rows), column).to_dict() == {"A": 1.5}


def test_one_of_several_tissues_is_never_guessed(saved):
    with pytest.raises(InputError, match=r"--expression-column.*Heart, Liver"):
        read_expression(saved("gene_id|Heart|Liver", "A|1|2"))


@pytest.mark.parametrize(
    "text",
    [
        '"","heart"\n"A",1.5\n"B",NA\n"C",20\n',
        "Gene Symbol;heart\nA;1,5\nB;#N/A\nC;20\n;21,5\n",
        "Geneid\tTPM\tLength\nA\t1.5\t900\nB\t\t900\nC\t20\t900\n",
    ],
)
def test_expression_as_r_and_spreadsheets_save_it(tmp_path, text):
    (tmp_path / "levels").write_text(text)
    assert read_expression(tmp_path / "levels").to_dict() == {"A": 1.5, "C": 20}
