"""Layouts with the rows that their tools write besides covered CpGs."""

import csv

import pytest

from enhound.base.errors import InputError
from enhound.formats.methylation.calls import read_methylation_calls
from enhound.formats.methylation.sniffing import require_calls
from enhound.genome.chromosomes import Genome
from enhound.genome.cytosines import BOTH, PLUS, Axis

AXIS = Axis(Genome({"chr1": 1000, "chrM": 50}))
SITE = "chr1 100 101 {} {} + 100 101 0,0,0 {}"
NO_CALL = "chr1 150 151 5mC 0 + 150 151 0,0,0 4"
EMPTY = "0 0 0 0 0"
# Each has 3 of 4 reads methylated at one site.
FILES = {
    "modbam2bed": (PLUS, SITE.format("5mC", 571, "7 75.00"), f"{NO_CALL} nan", f"{NO_CALL} -nan"),
    "extended": (PLUS, SITE.format("5mC", 571, "7 75.00 1 3 3"), f"{NO_CALL} nan 0 0 4"),
    "extended, 16 columns": (PLUS, SITE.format("5mC", 571, "7 75.00 1 3 1 2 0")),
    "ENCODE's, named 5mC": (PLUS, SITE.format("5mC", 4, "4 75")),
    "pb-CpG-tools model": (
        BOTH,
        "##pb-cpg-tools-version=3.0.0",
        "#chrom begin end mod_score type cov est_mod_count est_unmod_count discretized_mod_score",
        "chr1 100 101 71.4 Total 4 3 1 75.0",
    ),
    "pb-CpG-tools count": (BOTH, "chr1 100 101 75.0 hap1 4 3 1 0.93 0.11"),
    "ATCGmap": (
        PLUS,
        f"chr1 A 99 -- -- 4 0 0 0 0 {EMPTY} na",
        f"chr1 T 100 -- -- 0 4 0 0 0 {EMPTY} na",
        f"chr1 C 101 CG CG 0 1 3 0 0 {EMPTY} 0.75",
    ),
    "BISCUIT mergecg -c": (BOTH, "chr1 100 102 75 3 1 C:0.750:4,G:.:0"),
    "BISCUIT on NOMe-seq": (
        PLUS,
        "chr1 100 101 C HCG CG AACGT 0.750 4",
        "chr1 200 201 C GCH CA AGCAT 0.500 4",
    ),
    "a longer mitochondrion": (PLUS, "1 101 + CGA 3 4 1", "MT 52 + CGA 1 2 1"),
}
SAVED = [{"delimiter": "\t"}, {}, {"quoting": csv.QUOTE_ALL}]


def read(path, lines, **saved):
    with open(path, "w") as file:
        csv.writer(file, **saved).writerows(map(str.split, lines))
    return list(read_methylation_calls(require_calls(path), AXIS, None, 1))


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FILES)
def test_a_site_has_its_counts(tmp_path, name, saved):
    strand, *lines = FILES[name]
    (calls,) = read(tmp_path / "calls", lines, **saved)
    found = zip(calls.position, calls.strand, calls.methylated, calls.total, strict=True)
    assert list(found) == [(AXIS.starts[0] + 100, strand, 3, 4)]


@pytest.mark.parametrize(
    "row",
    [
        *(SITE.format(code, 4, "4 25.00 1 1 2 0 0 0 0") for code in ("h", "h,CG,0", "a", "21839")),
        *(SITE.format(name, 1000, "4 25.00") for name in ("5hmC", "6mA")),
    ],
)
def test_a_file_without_5mc_is_an_error(tmp_path, row):
    with pytest.raises(InputError, match="Give a file with the 5mC calls"):
        read(tmp_path / "calls", [row], delimiter="\t")
