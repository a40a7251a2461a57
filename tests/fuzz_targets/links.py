"""Loops, the GWAS Catalog, eQTLs and expression: each reader gets every file."""

from contextlib import suppress

from enhound.base.errors import InputError
from enhound.formats.annotation.expression import read_expression
from enhound.formats.annotation.loops import read_loops
from enhound.formats.annotation.variant_lists import read_variants
from enhound.formats.annotation.variants import read_eqtls, read_gwas
from enhound.formats.results.enhancers import read_enhancers
from enhound.genome.chromosomes import Genome

GENOME = Genome({"chr1": 9000, "chrX": 5000})
TEXTS = {
    "bedpe": "chr1\t10\t90\tchr1\t5000\t5100\tx\n.\t-1\t-1\tchrX\t5\t9\ty\n",
    "hiccups": "#chr1\tx1\tx2\tchr2\ty1\ty2\tcolor\n# juicer\n1\t10\t90\t1\t5000\t5100\t0,0,255\n",
    "gwas": "DISEASE/TRAIT\tCHR_ID\tCHR_POS\tSNPS\tCONTEXT\tPVALUE_MLOG\n"
    "Height\t1\t100\trs1\tintron\t8.5\nGout\t1;23\t5;9\trs2; rs3\tmissense\t9\nGout\t\t\tNR\t\t7\n",
    "eqtls": "variant_id,gene_id,tss_distance,qval\nchr1_64_CA_T_b38,ENSG00000000001.2,-40,0.01\n",
    "vcf": "##fileformat=VCFv4.2\n##contig=<ID=1,length=9000>\n"
    "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n1\t100\trs1\tAT\tA\t.\tPASS\t.\n",
    "labelled": "chr1\t5\t6\tHeight\nchrX\t7\t8\tGout\n",
    "expression": "gene_id\tgene\tTPM\nENSG00000000001.2\tA\t1.5\nENSG00000000002\tB\tNA\n",
    "enhancers": "chrom\tstart\tend\tid\tscore\nchr1\t5\t600\te1\t900\n",
}


def seeds(folder):
    for name, text in TEXTS.items():
        (folder / name).write_text(text)
    return [folder / name for name in TEXTS]


def read(path):
    with suppress(InputError):
        read_expression(path)
    for reader in (read_loops, read_gwas, read_variants, read_eqtls, read_enhancers):
        with suppress(InputError):
            regions = reader(path, GENOME)
            assert ((regions["start"] >= 0) & (regions["start"] < regions["end"])).all()
