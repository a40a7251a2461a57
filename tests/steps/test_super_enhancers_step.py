import numpy as np
import pandas as pd
import pytest

import enhound
from enhound.formats.bed import write_bed

# Sixty lone enhancers, and at 3.5 Mb a cluster of eight.
STARTS = np.r_[np.arange(60) * 50_000 + 10_000, np.arange(8) * 5_000 + 3_500_000]
SITES = pd.DataFrame({"chrom": "chr1", "start": STARTS, "end": STARTS + 500})


def reads(path, depths):
    starts = np.repeat(STARTS, depths) + 100
    tags = {"chrom": "chr1", "start": starts, "end": starts + 36, "n": "N", "q": 1000, "s": "+"}
    write_bed(pd.DataFrame(tags), path)
    return path


@pytest.fixture
def find(tmp_path):
    write_bed(SITES, tmp_path / "sites")
    (tmp_path / "sizes").write_text("chr1\t4000000\n")
    (tmp_path / "genes").write_text("chr1\t3540000\t3550000\tMyc\t0\t+\n")

    def run(file, **options):
        files = {"regions": tmp_path / "sites", "output": tmp_path / "found"}
        enhound.super_enhancers(file=("s", "H3K27ac", file), **files, **options)
        return [line.split("\t")[:4] for line in files["output"].read_text().splitlines()]

    return run


def test_peaks_alone_give_the_cluster_and_its_gene(find, tmp_path):
    write_bed(SITES.assign(name=".", score=100), tmp_path / "peaks")
    found = find(tmp_path / "peaks", annotation=tmp_path / "genes")
    assert found == [["chr1", "3500000", "3535500", "Myc"]]


def test_a_pile_up_that_the_control_shares_is_not_super(find, tmp_path):
    chip, control = np.full(len(STARTS), 40), np.r_[np.full(60, 40), np.zeros(8, int)]
    chip[0] = control[0] = 400
    files = reads(tmp_path / "chip", chip), reads(tmp_path / "control", control)
    assert len(find(files[0], genome=tmp_path / "sizes")) == 2
    found = find(files[0], control=files[1], genome=tmp_path / "sizes")
    assert [row[1] for row in found] == ["3500000"]


def test_a_sample_without_acetylation_is_refused(tmp_path):
    write_bed(SITES, tmp_path / "sites")
    with pytest.raises(enhound.InputError, match="no H3K27ac"):
        enhound.super_enhancers(
            regions=tmp_path / "sites", file=("s", "ATAC", tmp_path / "sites"), output=tmp_path / "o"
        )
