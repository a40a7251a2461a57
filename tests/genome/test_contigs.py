import pytest

from enhound.genome.chromosomes import Genome
from enhound.genome.contigs import foreign_contigs, lacking

HOST = {"chr1": 200_000_000, "chr21": 46_000_000, "chrX": 150_000_000}
FOREIGN = """chrM MT mitochondrion_genome Pt lambda chrLambda Lambda_NEB phage_lambda pUC19 phiX174
    NC_001422.1 gi|9626243|ref|NC_001416.1| Ecoli E.coli_K12 U00096.3 chrEBV dm6_chr2L chr2L_dm6
    sacCer3_chrIV sacCerchrI spikein_1 mm10_chr1"""
OWN = "chrY chr2L chrIV chrL chrMT2 chrUn_KI270302v1 scaffold_7 NC_000001.11 LG_M chrC1 Mt1"


def test_spike_ins_and_organelles_are_known_by_name():
    genome = Genome(HOST | dict.fromkeys((FOREIGN + " " + OWN).split(), 50_000))
    assert foreign_contigs(genome) == set(FOREIGN.split())


@pytest.mark.parametrize(
    ("sizes", "foreign"),
    [
        ({"hg38_chr1": 10**8, "hg38_chrM": 16_569, "dm6_2L": 10**7}, {"hg38_chrM", "dm6_2L"}),
        ({"dm6_2L": 10**7, "dm6_2R": 10**7}, set()),
        ({"2L": 10**7, "hg38_chr1": 10**8}, {"hg38_chr1"}),
        ({"NC_000913.3": 4_641_652}, set()),
    ],
)
def test_the_species_under_study_is_not_a_spike_in(sizes, foreign):
    assert foreign_contigs(Genome(sizes)) == foreign


def test_only_main_chromosomes_can_be_lacked():
    others = {"chrY": 57_000_000, "chrM": 16_569, "KI270728.1": 1_872_759, "dm6_3R": 32_000_000}
    assert lacking({"chr1", "chrX"}, Genome(HOST | others)) == ["chr21"]
