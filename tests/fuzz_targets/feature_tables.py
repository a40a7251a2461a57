import numpy as np

from enhound.formats.results.feature_tables import read_feature_tables, read_labels

BY_SAMPLE = """chr\tstart\tend\tid\tMeth_a\tMeth_b\tH3K27ac_a\ta
chr1\t0\t2000\tr1\t0.5\tNA\t-1.5\t1
chr1\t4000\t6000\tr2\t0\t0.8\t2\t0
"""
ONE_SAMPLE = """id\tlabel\tMeth\tH3K27ac\tMeth_dev\tH3K27ac_dev
r1\t1\t0.2\t3\t-0.5\t2
r2\t0\t0.8\t-1\t0\t0.1
"""


def seeds(folder):
    for name, text in ("by_sample", BY_SAMPLE), ("one_sample", ONE_SAMPLE):
        (folder / name).write_text(text)
    return [folder / "by_sample", folder / "one_sample"]


def read(path):
    regions = read_feature_tables(path, path).regions
    assert (regions.widths > 0).all()
    assert not any(np.isinf(v).any() for mark in regions.columns.values() for v in mark.values())
    read_labels(path, regions.ids, ["a"])
