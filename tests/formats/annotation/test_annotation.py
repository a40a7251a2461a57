import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enhound.base.errors import InputError
from enhound.formats.annotation.genes import read_annotation
from enhound.genome.chromosomes import Genome

GENOME = Genome({"chr1": 100_000, "chr2": 100_000})


@st.composite
def transcripts(draw):
    """(chrom, 0-based start, end, strand, gene, coding); a gene has one to three."""
    rows = []
    for gene in range(draw(st.integers(1, 5))):
        chrom, strand = draw(st.sampled_from(GENOME.names)), draw(st.sampled_from("+-"))
        coding = draw(st.booleans())
        for start in draw(st.sets(st.integers(0, 90_000), min_size=1, max_size=3)):
            rows.append(
                (chrom, start, start + draw(st.integers(20, 999)), strand, f"G{gene}", coding)
            )
    return rows


def gff_line(row, kind, attributes, start=None, end=None):
    first, last = (row[1] if start is None else start) + 1, end or row[2]
    return f"{row[0]}\tx\t{kind}\t{first}\t{last}\t.\t{row[3]}\t.\t{attributes}"


def exons(row, attributes):
    return [
        gff_line(row, "exon", attributes, end=row[1] + 5),
        gff_line(row, "exon", attributes, start=row[2] - 5),
    ]


def biotype(row):
    return "protein_coding" if row[5] else "lncRNA"


def gtf_attributes(number, row):
    return f'gene_id "{row[4]}"; transcript_id "T{number}"; gene_type "{biotype(row)}";'


def gencode_gtf(number, row):
    attributes = gtf_attributes(number, row)
    gene = gff_line(row, "gene", f'gene_id "{row[4]}";', 0, 99_000)
    return [gene, gff_line(row, "transcript", attributes), *exons(row, attributes)]


def exon_gtf(number, row):
    return exons(row, gtf_attributes(number, row))


def ensembl_gff3(number, row):
    row = (row[0].removeprefix("chr"), *row[1:])
    kind = "mRNA" if row[5] else "lnc_RNA"
    return [
        *exons(row, f"Parent=transcript:T{number}"),
        gff_line(row, kind, f"ID=transcript:T{number};Parent=gene:{row[4]}"),
        gff_line(row, "gene", f"ID=gene:{row[4]};Name={row[4]}", 0, 99_000),
    ]


def first_base(row):
    return row[1] if row[3] == "+" else row[2] - 1


# Each form's header, its lines for a transcript, and whether it has biotypes.
FORMS = {
    "GENCODE GTF": ("##format: gtf", gencode_gtf, True),
    "GTF of exons": ("", exon_gtf, True),
    "Ensembl GFF3": ("##gff-version 3", ensembl_gff3, True),
    "BED6": (
        "track name=genes",
        lambda n, r: [f"{r[0]}\t{r[1]}\t{r[2]}\t{r[4]}\t0\t{r[3]}"],
        False,
    ),
    "BED of no width": (
        "",
        lambda n, r: [
            f"{r[0]}\t{first_base(r) + 1}\t{first_base(r) + 1}\tENST{n}\t.\t{r[3]}\t{r[4]}"
        ],
        False,
    ),
    "TSS table": (
        "chrom,txStart,strand,gene",
        lambda n, r: [f"{r[0]},{first_base(r) + 1},{r[3]},{r[4]}"],
        False,
    ),
    "UCSC table": (
        "#bin\tname\tchrom\tstrand\ttxStart\ttxEnd\tname2",
        lambda n, r: [f"9\tNM_{n}\t{r[0]}\t{r[3]}\t{r[1]}\t{r[2]}\t{r[4]}"],
        False,
    ),
    "BioMart": (
        "Gene name\tChromosome/scaffold name\tTranscript start (bp)\tTranscript end (bp)\tStrand"
        "\tTranscript type",
        lambda n, r: [f"{r[4]}\t{r[0][3:]}\t{r[1] + 1}\t{r[2]}\t{r[3].strip('+')}1\t{biotype(r)}"],
        True,
    ),
}


def written(form, rows):
    header, lines_of, _ = FORMS[form]
    lines = [line for number, row in enumerate(rows) for line in lines_of(number, row)]
    return "\n".join([header, *lines, ""])


def read(tmp_path, content, **options):
    path = tmp_path / "dataset_1.dat"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_annotation(path, GENOME, **options)


def sites(annotation):
    return set(
        annotation.tss[["chrom", "start", "strand", "gene", "coding"]].itertuples(False, None)
    )


@pytest.mark.parametrize("form", FORMS)
@given(rows=transcripts(), windows=st.booleans())
def test_every_form_gives_the_same_start_sites(tmp_path, form, rows, windows):
    text = written(form, rows)
    content = gzip.compress(text.replace("\n", "\r\n").encode("utf-8-sig")) if windows else text
    has_biotypes = FORMS[form][2]
    expected = {(r[0], first_base(r), r[3], r[4], r[5] or not has_biotypes) for r in rows}
    assert sites(read(tmp_path, content)) == expected


ROW = ("chr1", 100, 900, "-", "G", True)


def test_gff3_escapes_shared_exons_mirna_and_sequence(tmp_path):
    lines = [
        gff_line(ROW, "gene", "ID=g;Name=A%3BB"),
        gff_line(ROW, "primary_transcript", "ID=t;Parent=g"),
        gff_line(ROW, "miRNA", "ID=m;Parent=t", 300, 320),
        gff_line(ROW, "exon", "Parent=t,unlisted", 100, 500),
        gff_line(ROW, "pseudogene", "ID=p;Name=P;gene_biotype=pseudogene", 2000, 3000),
        "##FASTA\n>chr1\nACGT\n",
    ]
    found = read(tmp_path, "\n".join(lines))
    assert found.tss["start"].tolist() == [499, 899, 2999]
    assert found.tss["gene"].tolist()[1:] == ["A;B", "P"]
    assert found.promoter_tss["start"].tolist() == [499, 899]


def test_a_transcript_type_outranks_its_gene_type(tmp_path):
    attributes = 'gene_id "g"; gene_type "protein_coding"; transcript_type "retained_intron";'
    assert read(tmp_path, gff_line(ROW, "transcript", attributes)).promoter_tss.empty


def test_only_the_head_is_read_when_asked(tmp_path):
    content = gff_line(ROW, "region", "ID=chr1") + "\n" + written("GENCODE GTF", [ROW]) + "cut sho"
    assert read(tmp_path, content, rows=1).tss.empty
    assert len(read(tmp_path, content, rows=4).tss) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no transcripts"),
        ("chr1\t100000\n", "not GTF, GFF3, BED or a table"),
        ("chr1\t100\t900\n", "no strand"),
        ("chr1\t100\t900\tG\t0\tup\n", "line 1: the strand"),
        ("chr1\t100\t200000\tG\t0\t+\n", "200000 is past the end"),
        ("NC_000001.11\t100\t900\tG\t0\t+\n", "contigs that the genome lacks"),
        (written("GENCODE GTF", [ROW]) + "chr1\tx\ttranscript\t5", "line 6: expected the 9"),
        (written("GENCODE GTF", [ROW]).replace("\t101\t900", "\t901\t900"), "line 3: columns 4"),
        (gzip.compress(written("GENCODE GTF", [ROW] * 99).encode())[:-30], "truncated"),
    ],
)
def test_bad_files_are_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_real_tables_agree_with_each_other(real_data):
    coding = read_annotation(real_data / "hg19" / "gencode.v19.coding_tss.tsv.gz").tss
    every = read_annotation(real_data / "hg19" / "GENCODEv19-TSSs.bed.gz").tss
    places = [
        set(tss[["chrom", "start", "strand"]].itertuples(False, None)) for tss in (coding, every)
    ]
    assert ("chr1", 11868, "+") in places[1]  # DDX11L1 starts at 11,869, counting from 1
    assert len(places[0] & places[1]) > 0.99 * len(places[0])
