"""Which rows of each source's genes give a TSS, and which a promoter."""

import csv

import pytest

from enhound.formats.annotation.genes import read_annotation


def gff(*rows):
    cells = (row.split(" ", 3) for row in rows)
    return [["1", "x", kind, start, end, ".", "+", ".", rest] for kind, start, end, rest in cells]


def table(*rows):
    return [row.split() for row in rows]


EXONS = "1 100, 900,"
# The rows, and then each TSS with its gene and whether it is coding.
SOURCES = {
    "quoted semicolons": (
        gff('transcript 101 900 gene_id "A"; transcript_id "A.1"; gene_name "PIP2;1";'),
        [(100, "PIP2;1", True)],
    ),
    "unquoted values": (gff("exon 101 900 gene_id A; transcript_id A.1"), [(100, "A", True)]),
    "AUGUSTUS": (
        gff(
            "gene 51 900 g1",
            "transcript 101 900 g1.t1",
            'CDS 201 900 transcript_id "g1.t1"; gene_id "g1";',
            "transcript 151 900 second",
            'CDS 201 900 transcript_id "second"; gene_id "g1";',
        ),
        [(100, "g1", True), (150, "g1", True)],
    ),
    "FlyBase": (
        gff(
            'gene 101 900 gene_id "F1"; gene_symbol "eve";',
            'mRNA 101 900 gene_id "F1"; gene_symbol "eve"; transcript_id "T1";',
            'pre_miRNA 1001 1090 gene_id "F2"; gene_symbol "mir-1"; transcript_id "T2";',
            'miRNA 1011 1032 gene_id "F2"; gene_symbol "mir-1"; transcript_id "T3";',
            'exon 1011 1032 gene_id "F2"; gene_symbol "mir-1"; transcript_id "T3";',
            'gene 2001 2900 gene_id "F3"; gene_symbol "CR1";',
            'pseudogene 2001 2900 gene_id "F3"; gene_symbol "CR1"; transcript_id "T4";',
            'exon 2001 2900 gene_id "F3"; gene_symbol "CR1"; transcript_id "T4";',
        ),
        [(100, "eve", True), (1000, "mir-1", False), (2000, "CR1", False)],
    ),
    "TAIR": (
        gff(
            "gene 101 900 ID=A;Note=protein_coding_gene;Name=A",
            "mRNA 101 900 ID=A.1;Parent=A",
            "protein 301 800 ID=A.1-Protein;Derives_from=A.1",
            "CDS 301 800 Parent=A.1,A.1-Protein;",
            "transposable_element_gene 1001 1900 ID=B;Name=B",
            "mRNA 1001 1900 ID=B.1;Parent=B",
            "pseudogene 2001 2900 ID=C;Name=C",
            "pseudogenic_transcript 2001 2900 ID=C.1;Parent=C",
        ),
        [(100, "A", True), (1000, "B", False), (2000, "C", False)],
    ),
    "RefSeq": (
        gff(
            "gene 101 900 ID=g;Name=A;gbkey=Gene;gene_biotype=protein_coding",
            "mRNA 101 900 ID=r1;Parent=g;gbkey=mRNA",
            "transcript 201 900 ID=r2;Parent=g;gbkey=misc_RNA",
        ),
        [(100, "A", True), (200, "A", False)],
    ),
    "UCSC's GTF": (
        gff(
            'transcript 101 900 gene_id "A"; transcript_id "NM_1";',
            'CDS 201 800 gene_id "A"; transcript_id "NM_1";',
            'exon 1001 1900 gene_id "B"; transcript_id "NR_1";',
        ),
        [(100, "A", True), (1000, "B", False)],
    ),
    "refGene": (
        table(
            f"585 NM_1 chr1 + 100 900 200 800 {EXONS} 0 A cmpl cmpl 0,",
            f"585 NR_1 chr1 - 100 900 900 900 {EXONS} 0 B unk unk -1,",
        ),
        [(100, "A", True), (899, "B", False)],
    ),
    "refGene with its header": (
        table(
            "#bin name chrom strand txStart txEnd cdsStart cdsEnd name2",
            "585 NM_1 chr1 + 100 900 200 800 A",
            "585 NR_1 chr1 - 100 900 900 900 B",
        ),
        [(100, "A", True), (899, "B", False)],
    ),
    "refFlat": (table(f"A NM_1 chr1 + 100 900 200 800 {EXONS}"), [(100, "A", True)]),
    "genePred": (table(f"T1 1 - 100 900 200 800 {EXONS}"), [(899, "T1", True)]),
    "extended genePred": (
        table(f"T1 1 + 100 900 200 800 {EXONS} 0 A cmpl cmpl 0,"),
        [(100, "A", True)],
    ),
    "BED12": (
        table("1 100 900 A 0 + 200 800 0 1 800, 0,", "1 100 900 B 0 - 900 900 0 1 800, 0,"),
        [(100, "A", True), (899, "B", False)],
    ),
    "BED with biotypes": (
        table("1 100 900 A 0 + G1 protein_coding", "1 100 900 B 0 - G2 lincRNA"),
        [(100, "A", True), (899, "B", False)],
    ),
}


@pytest.mark.parametrize("quoting", [None, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("source", SOURCES)
def test_start_sites(tmp_path, source, quoting):
    rows, expected = SOURCES[source]
    with open(tmp_path / "genes", "w") as file:
        if quoting is None:
            file.writelines("\t".join(row) + "\n" for row in rows)
        else:
            csv.writer(file, delimiter="\t", quoting=quoting).writerows(rows)
    tss = read_annotation(tmp_path / "genes").tss
    assert list(tss[["start", "gene", "coding"]].itertuples(index=False)) == expected


def test_published_gene_lists_agree_on_a_gene(real_data):
    genes = read_annotation(real_data / "hg19/CollapsedGeneBounds.hg19.bed.gz").tss.set_index(
        "gene"
    )
    sites = read_annotation(real_data / "hg19/GENCODEv19-TSSs.bed.gz").tss
    assert genes.loc["FAM138A", ["start", "coding"]].tolist() == [36080, False]
    assert genes.loc["GATA1", "coding"]
    assert 36080 in sites.loc[sites["gene_id"].str.startswith("ENSG00000237613"), "start"].tolist()
