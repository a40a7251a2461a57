"""Gene sets and RNA tables, whose genes an annotation may name otherwise."""

import pytest

from enhound.annotate.nearby_genes import NearbyGenes
from enhound.base.errors import InputError
from enhound.formats.annotation.genes import read_annotation
from enhound.steps.shared.named_genes import load_gene_sets, load_rna_changes

GENCODE = "transcript", 'gene_id "ENSG{n:011d}.2"; transcript_id "T{n}"; gene_name "G{n}";'
NCBI_GTF = "transcript", 'gene_id "G{n}"; transcript_id "NM_{n}.1"; db_xref "GeneID:10{n}";'
NCBI_GFF = "mRNA", "ID=rna-NM_{n}.1;Parent=gene-G{n};Dbxref=GeneID:10{n},Genbank:NM_{n}.1;gene=G{n}"


def saved(folder, name, text):
    (folder / name).write_text(text)
    return folder / name


def annotated(folder, kind, attributes):
    row = f"chr1\t.\t{kind}\t{{n}}001\t{{n}}500\t.\t+\t.\t{attributes}\n"
    path = saved(folder, "genes", "".join(row.format(n=n) for n in range(1, 6)))
    return NearbyGenes(read_annotation(path).tss)


@pytest.mark.parametrize("layout", [NCBI_GTF, NCBI_GFF])
def test_ncbis_annotations_know_entrez_ids(tmp_path, layout):
    genes = annotated(tmp_path, *layout)
    sets = load_gene_sets([saved(tmp_path, "gmt", "x\t\t104\t102\n")], genes)
    assert list(genes.names[genes.rows_of([*sets["x"], "NM_3.1"])]) == ["G4", "G2", "G3"]


def test_a_file_of_unknown_genes_is_named_though_the_others_are_known(tmp_path):
    files = saved(tmp_path, "a.gmt", "x\t\tG1\tG2\tG3\n"), saved(tmp_path, "b.gmt", "y\t\t104\n")
    with pytest.raises(InputError, match=r'b\.gmt: only 0 .* "104", and the annotation "G1".*NCBI'):
        load_gene_sets(list(files), annotated(tmp_path, *GENCODE))


def test_an_annotation_of_one_chromosome_takes_a_whole_genomes_sets(tmp_path):
    listed = [f"G{n}" for n in range(100)]
    path = saved(tmp_path, "gmt", "\t".join(["x", "", *listed]))
    assert load_gene_sets([path], annotated(tmp_path, *GENCODE)) == {"x": listed}


def test_an_id_stands_in_for_an_unknown_symbol_but_a_rows_number_does_not(tmp_path):
    genes = annotated(tmp_path, *GENCODE)
    text = f"id,symbol,logFC,FDR\nENSG9,G1,1,0\nENSG{2:011d},2-Mar,1,0\n3,Xist,1,0\n"
    rna = load_rna_changes(saved(tmp_path, "rna", text), genes)
    assert list(genes.rows_of(rna["gene"])) == [0, 1, -1] and rna["gene"].iloc[2] == "Xist"


def test_rna_under_other_names_is_refused(tmp_path):
    path = saved(tmp_path, "rna.csv", "gene,logFC,FDR\nFBgn1,1,0.1\n")
    with pytest.raises(InputError, match=r'rna\.csv: .*"FBgn1", and the annotation "G1"'):
        load_rna_changes(path, annotated(tmp_path, *GENCODE))
