from enhound.formats.annotation.genes import read_annotation
from enhound.genome.chromosomes import Genome

GENOME = Genome({"chr1": 5000, "chr2": 5000})
GTF = 'gene_id "g"; transcript_id "t"; gene_name "G"; transcript_type "protein_coding";'
FILES = [
    f'chr1\tx\tgene\t11\t900\t.\t+\t.\tgene_id "g";\nchr1\tx\ttranscript\t11\t900\t.\t+\t.\t{GTF}\n'
    f"chr1\tx\texon\t11\t90\t.\t+\t.\t{GTF}\nchr2\tx\texon\t51\t90\t.\t-\t.\t{GTF}\n",
    "##gff-version 3\n1\tx\tgene\t11\t900\t.\t-\t.\tID=g;Name=A%3BB\n"
    "1\tx\tmRNA\t11\t900\t.\t-\t.\tID=t;Parent=g\n1\tx\texon\t11\t90\t.\t-\t.\tParent=t,u\n"
    "##FASTA\n>1\nACGT\n",
    "chr1\t11\t11\tENST1\t.\t+\tENSG1\nchr2\t50\t900\tG\t.\t-\tENSG2\n",
    "chrom\ttxStart\tstrand\nchr1\t139\t-\nchr2\t367\t+\n",
    "#bin\tname\tchrom\tstrand\ttxStart\ttxEnd\tname2\n9\tNM_1\tchr1\t+\t10\t900\tG\n",
]


def seeds(folder):
    paths = [folder / f"annotation_{number}" for number in range(len(FILES))]
    for path, content in zip(paths, FILES, strict=True):
        path.write_text(content)
    return paths


def read(path):
    read_annotation(path, GENOME)
