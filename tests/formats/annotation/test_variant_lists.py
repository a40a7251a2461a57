import gzip

import pytest

from enhound.base.errors import InputError
from enhound.formats.annotation.variant_lists import read_variants
from enhound.genome.chromosomes import Genome

GENOME = Genome({"chr1": 249250621, "chrM": 16571})
VCF = """##fileformat=VCFv4.2
##contig=<ID=1,length=249250621>
##contig=<ID=MT,length=16569>
#CHROM|POS|ID|REF|ALT|QUAL|FILTER|INFO|FORMAT|s1
1|100|rs1|A|T,G|.|PASS|AF=0.1;DB|GT|0/1
1|200|.|ATT|A|.|.|.|GT|1/1
1|300|rs3|C|T|.|LowQual|.|GT|0/1
"""


def read(tmp_path, text, pack=bytes):
    (tmp_path / "file").write_bytes(pack(text.replace("|", "\t").encode()))
    return read_variants(tmp_path / "file", GENOME)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "text",
    [
        VCF,
        VCF.replace("\n", "\r\n"),
        VCF.replace("|", "  "),
        VCF[VCF.index("CHROM") :],
        VCF.replace("T,G", '"T,G"').replace("|", ","),
    ],
)
def test_vcf(tmp_path, text, pack):
    assert read(tmp_path, text, pack)[["chrom", "start", "end", "id"]].to_numpy().tolist() == [
        ["chr1", 99, 100, "rs1"],
        ["chr1", 199, 202, "."],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VCF.replace("249250621", "248956422"), "same assembly"),
        (VCF.replace("contig=<ID=1,length=249250621>", "reference=GRCh38.fa"), "on GRCh38"),
        (VCF.replace("|200|", "|0|"), "line 6.*counts from 1"),
        (VCF.replace("|200|", "|2.000|"), "line 6.*only digits"),
        ("", "no variant"),
        (VCF.replace("|ATT|", "|7|"), "line 6.*REF"),
        (VCF + "1|400|rs4|A", "line 8.*cut short"),
        (VCF[: VCF.index("1|100")], "no variant"),
        ("BCF\2\2", "bcftools"),
        ("rs1\nrs2\n", "need their positions"),
    ],
)
def test_faults_are_explained(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("names", "traits"),
    [
        (["", "", ""], {"variants"}),
        (["|rs1", "|rs1", "|rs2"], {"variants"}),
        (["|snp_a", "|snp_b", "|snp_c"], {"variants"}),
        (["|Gout", "|Gout", "|Height"], {"Gout", "Height"}),
        (
            ["|Gout"] * 5 + [f"|{letter}" for letter in "abcdefghijklmnop"],
            {"Gout", *"abcdefghijklmnop"},
        ),
    ],
)
def test_a_bed_is_one_list_unless_it_names_traits(tmp_path, names, traits):
    text = "".join(f"chr1|{at}|{at + 1}{name}\n" for at, name in enumerate(names))
    assert set(read(tmp_path, text)["trait"]) == traits


@pytest.mark.parametrize("names", [["rs1", "rs2", "rs3"], ["Gout"] * 3])
def test_a_bed_row_of_no_width_names_its_base_as_a_vcf_does(tmp_path, names):
    text = "chr1|100|100|{}\nchr1|199|200|{}\nchrM|16571|16571|{}\n".format(*names)
    variants = read(tmp_path, text)
    assert variants[["start", "end"]].to_numpy().tolist() == [[99, 100], [199, 200], [16570, 16571]]
