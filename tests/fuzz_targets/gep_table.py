from enhound.formats.results.gep_tables import read_gep_table
from enhound.gep.feature_names import canonical_feature


def seeds(folder):
    path = folder / "training.tsv"
    path.write_text(
        "Position\tClass\tDnase\tH3k4me1_H3K4me3\ttss_Dist\tATAC_strength\n"
        "chr1_100_600\t1\t1\t0.61\t13696\t1.5\nchr2_100_600\t0\t0\t0\t0\t0\n"
    )
    return [path]


def read(path):
    read_gep_table(path, canonical_feature)
