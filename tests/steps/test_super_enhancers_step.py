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


def test_an_amplified_stretch_gets_no_more_than_its_share(find, tmp_path):
    def library(name, places):
        starts = np.repeat(places, np.where(places < 500_000, 4, 1))
        tags = {"chrom": "chr1", "start": starts, "end": starts + 36, "n": "N", "q": 1000, "s": "+"}
        write_bed(pd.DataFrame(tags), tmp_path / name)
        return tmp_path / name

    background = np.arange(0, 3_999_000, 500)
    chip = library("chip", np.r_[background, np.repeat(STARTS, 100) + 100])
    options = {"genome": tmp_path / "sizes", "table": tmp_path / "table"}
    assert len(find(chip, **options)) == 11
    assert [row[1] for row in find(chip, control=library("input", background), **options)] == [
        "3500000"
    ]
    table = pd.read_table(tmp_path / "table").query("enhancers == 1")
    assert table["signal"].max() < 1.1 * table["signal"].median()


def test_linked_genes_name_it_as_far_as_a_bed_allows(find, tmp_path):
    write_bed(SITES.assign(name=".", score=100), tmp_path / "peaks")
    genes = [f"ENSG{number:011}" for number in range(20)]
    links = SITES.iloc[[-1] * 20].assign(gene=genes, score=np.linspace(0.9, 0.3, 20))
    links.to_csv(tmp_path / "links", sep="\t", index=False)
    files = {name: tmp_path / name for name in ("links", "table")}
    [row] = find(tmp_path / "peaks", annotation=tmp_path / "genes", **files)
    assert row[3] == ",".join(genes[:16])
    assert pd.read_table(files["table"])["genes"][0] == ",".join(genes)


def test_its_own_rna_comes_after_its_coding_genes(find, tmp_path):
    write_bed(SITES.assign(name=".", score=100), tmp_path / "peaks")
    genes = {"Pvt1": ("lncRNA", 3_520_000), "Myc": ("protein_coding", 3_600_000)}
    (tmp_path / "genes.gtf").write_text(
        "".join(
            f"chr1\t.\ttranscript\t{start}\t{start + 900}\t.\t+\t.\t"
            f'gene_id "{name}"; transcript_id "{name}.1"; gene_type "{biotype}";\n'
            for name, (biotype, start) in genes.items()
        )
    )
    links = SITES.iloc[[-1, -1]].assign(gene=list(genes), score=[0.9, 0.4])
    links.to_csv(tmp_path / "links", sep="\t", index=False)
    [row] = find(tmp_path / "peaks", annotation=tmp_path / "genes.gtf", links=tmp_path / "links")
    assert row[3] == "Myc,Pvt1"


def test_a_sample_without_acetylation_is_refused(tmp_path):
    write_bed(SITES, tmp_path / "sites")
    with pytest.raises(enhound.InputError, match="no H3K27ac"):
        enhound.super_enhancers(
            regions=tmp_path / "sites",
            file=("s", "ATAC", tmp_path / "sites"),
            output=tmp_path / "o",
        )


def test_chromosomes_without_acetylation_do_not_lower_the_cutoff(find, tmp_path, caplog):
    write_bed(SITES.assign(name=".", score=100 + np.arange(len(SITES))), tmp_path / "peaks")
    alone = find(tmp_path / "peaks")
    others = [SITES.assign(chrom=f"chr{n}") for n in range(2, 20)]
    write_bed(pd.concat([SITES, *others]), tmp_path / "sites")
    assert find(tmp_path / "peaks") == alone and "are not ranked" in caplog.text
