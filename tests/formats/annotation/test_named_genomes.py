"""Assemblies by name, and the mitochondrion that hg19 and GRCh37 disagree on."""

import json
import struct
from pathlib import Path

import pytest

from enhound.base.errors import InputError
from enhound.formats.annotation.sizes import assembly_of, read_genome
from enhound.genome.assemblies import ASSEMBLIES
from enhound.genome.chromosomes import Genome


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ASSEMBLIES)
def test_each_assembly_is_known_by_its_sizes(name):
    assert assembly_of(read_genome(Path(name))) == name


@pytest.mark.parametrize(
    ("name", "folder"), [("hg19", "hg19"), ("hg38", "hg38"), ("mm10", "mouse")]
)
def test_sizes_are_those_of_ucsc(real_data, name, folder):
    published = read_genome(real_data / folder / f"{name}.chrom.sizes").sizes
    assert published.items() >= read_genome(Path(name)).sizes.items()


@pytest.mark.parametrize(
    ("name", "length"),
    [("grch37", 249250621), ("GRCh38", 248956422), ("T2T", 248387328), ("danRer11", 59578282)],
)
def test_other_names(name, length):
    assert read_genome(Path(name)).sizes["chr1"] == length


def test_a_file_wins_over_a_name_but_a_folder_does_not():
    Path("hg38").write_text("chr1\t100\n")
    Path("mm10").mkdir()
    assert read_genome(Path("hg38")).sizes == {"chr1": 100}
    assert read_genome(Path("mm10")).sizes["chr1"] == 195471971
    with pytest.raises(InputError, match=r"no such file.*hg19, hg38"):
        read_genome(Path("hg83"))


def test_a_run_takes_a_name_and_cuts_an_overhanging_peak(cli, test_data):
    Path("ce11").mkdir()
    rows = []
    for mark in ("H3K27ac", "H3K4me1", "H3K4me3"):
        peaks = (test_data / "heart" / f"heart_{mark}.broadPeak").read_text()
        Path(mark).write_text(as_worm(peaks) + "chrI\t15072000\t15073000\tp\t9\t.\t2.5\t3\t3\n")
        rows += ["--file", "s", mark, mark]
    Path("genes").write_text(as_worm((test_data / "genes.gtf").read_text()))
    cli("run", *rows, "--genome", "ce11", "--annotation", "genes", "--outdir", "results")
    record = json.loads(Path("results/run.json").read_text())
    assert (record["options"]["genome"], record["genome"]["chrI"]) == ("ce11", 15072434)


def as_worm(text):
    return text.replace("chr1\t", "chrI\t").replace("chr2\t", "chrII\t")


def test_only_the_mitochondrion_may_differ_in_length():
    hg19 = read_genome(Path("hg19"))
    hg19.require_same(Genome({"1": 249250621, "MT": 16569}), "reads")
    with pytest.raises(InputError, match="1 is 249250620 bp long here"):
        hg19.require_same(Genome({"1": 249250620, "MT": 16571}), "reads")


def test_a_big_endian_bigwig_is_not_called_damaged():
    Path("track").write_bytes(struct.pack(">IH", 0x888FFC26, 4).ljust(64, b"\0"))
    with pytest.raises(InputError, match="big-endian") as caught:
        read_genome(Path("track"))
    assert "damaged" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "chromosome", "length"),
    [
        ("GRCh38.p14", "1", 248_956_422),
        ("rn6", "X", 159_970_021),
        ("mRatBN7.2", "X", 152_453_651),
        ("tair10", "Pt", 154_478),
    ],
)
def test_patches_rats_and_thale_cress_have_names(name, chromosome, length):
    genome = read_genome(Path(name))
    assert genome.sizes[genome.find(chromosome)] == length
