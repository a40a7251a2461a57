import numpy as np
import pytest

from enhound.base.errors import InputError
from enhound.formats.annotation.gene_sets import read_gene_sets
from enhound.formats.annotation.rna_changes import read_rna_changes


def saved(folder, text, name="file"):
    (folder / name).write_bytes(text.encode())
    return folder / name


@pytest.mark.parametrize(
    "text",
    [
        "heme (GO:1)\t\tALAS2\tFECH\t\n",
        "heme (GO:1)\thttps://example.org/x\tALAS2\tFECH",
        '\ufeff"heme (GO:1)"\tna\t"ALAS2"\tFECH\t\t\r\n\r\nempty\tna\r\n',
        "heme (GO:1)\t\tALAS2,1.0\tFECH,0.5\n",
        "GO:1\theme\tALAS2\tFECH\n",
    ],
)
def test_gmt_as_each_maker_writes_it(tmp_path, text):
    assert read_gene_sets([saved(tmp_path, text)]) == {"heme (GO:1)": ["ALAS2", "FECH"]}


def test_sets_of_one_name_are_all_kept_but_copies(tmp_path):
    files = saved(tmp_path, "x\t\tA\nx\t\tB\n", "one"), saved(tmp_path, "x\t\tB\n", "two")
    assert read_gene_sets(files) == {"x": ["A"], "x (2)": ["B"]}


@pytest.mark.parametrize("text", ["", "GATA1\nTAL1\n", "heme,,ALAS2,FECH\n", "<html></html>\n"])
def test_what_is_no_gmt_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="parted by tabs"):
        read_gene_sets([saved(tmp_path, text)])


@pytest.mark.parametrize(
    "text",
    [
        '"","baseMean","log2FoldChange","lfcSE","stat","pvalue","padj"\n'
        '"A",9,1.5,1,1,0.001,0.01\n"B",9,-2,1,1,0.5,NA\n"C",0,NA,NA,NA,NA,NA\n',
        '"";"log2FoldChange";"pvalue";"padj"\n"A";1,5;0,001;0,01\n"B";-2;0,5;NA\n',
        "A\t9\t1.5\t1\t1\t0.001\t0.01\nB\t9\t-2\t1\t1\t0.5\tNA\n",
        "logFC\tlogCPM\tF\tPValue\tFDR\nA\t1.5\t3\t9\t1e-3\t1e-2\nB\t-2\t3\t1\t0.5\tNA\n",
        '"logFC" "AveExpr" "t" "P.Value" "adj.P.Val" "B"\n"A" 1.5 3 9 0.001 0.01 2\n'
        '"B" -2 3 1 0.5 NA 1\n',
        "\tbaseMean\tlog2FoldChange\tpadj\nC\t0\t\t\nA\t9\t1.5\t0.01\nB\t9\t-2\t\n",
        "Heart over brain\n\tlog2FoldChange\tpadj\nA\t1.5\t0.01\nB\t-2\t\n",
        ",resid,log2FoldChange,padj\n1,A,1.5,0.01\n2,B,-2,NA\n",
        "gene_id\tlogFC\tFDR\tSYMBOL\nENSG1\t1.5\t0.01\tA\nB\t-2\tNA\tNA\n",
        "Gene name,log2 fold change,P-adj\nA,1.5,0.01\nB,-2,\n",
        "logFC of the heart\nGene ID;logFC;FDR\nA;1,5;0,01\nB;-2;\n",
        "baseMean\tlog2FoldChange\tpadj\nC\t0\t\t\nA\t9\t1.5\t0.01\nB\t9\t-2\t\n",
        "\tlogFC\tFDR\tbiotype\nA\t1.5\t0.01\tcoding\nB\t-2\tNA\tcoding\n",
    ],
)
def test_rna_as_each_tool_writes_it(tmp_path, text):
    table = read_rna_changes(saved(tmp_path, text))
    assert list(table["gene"]) == ["A", "B"] and list(table["log2_fold_change"]) == [1.5, -2]
    np.testing.assert_equal(table["fdr"].to_numpy(), [0.01, np.nan])


def test_raw_pvalues_are_adjusted_and_numbers_may_name_genes(tmp_path):
    table = read_rna_changes(saved(tmp_path, "logFC\tPValue\n2623\t1\t0.01\n6886\t2\t0.5\n"))
    assert list(table["gene"]) == ["2623", "6886"] and list(table["fdr"]) == [0.02, 0.5]


def test_the_numbers_of_rows_are_no_entrez_ids(tmp_path):
    table = read_rna_changes(saved(tmp_path, ",ENTREZID,logFC,FDR\n1,2623,1,0.01\n2,6886,2,0.5\n"))
    assert list(table["gene"]) == ["2623", "6886"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gene\theart\tbrain\nA\t1\t2\n", "needs the columns log2FoldChange"),
        ("gene\tlogFC\tFDR\nA\t1\t0.1\nB\t1\t12\n", "line 3: a p-value must be from 0 to 1"),
        ("gene\tlogFC\tFDR\nA\t1\t0.1\nB\tup\t0.1\n", "line 3: the log2 fold change must be"),
        ("A\t9\t15\t12\t10\t3\t7\nB\t9\t2\t1\t1\t5\t0\n", "a p-value must be from 0 to 1"),
        ("gene\tlogFC\tFDR\n", "lists no gene"),
        ("gene,logFC,FDR,logFC,FDR\nA,1,0.1,-1,0.2\n", "several comparisons"),
        ("gene,contrast,logFC,FDR\nA,b-a,1,0.1\nA,c-a,-1,0.2\n", "several comparisons"),
    ],
)
def test_other_tables_are_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_rna_changes(saved(tmp_path, text))
