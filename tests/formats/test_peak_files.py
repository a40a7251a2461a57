"""Peak files in which one row does not tell all."""

from pathlib import Path

import pytest

from enhound.base.errors import InputError
from enhound.formats.bed import read_regions, warn_of_unread_strengths
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row
from enhound.genome.strength import strengths

BIGBED = Path(__file__).parents[1] / "data/peaks.bigBed"  # three made-up peaks, by pybigtools
ROSE = "REGION_ID|CHROM|START|STOP|NUM_LOCI|CONSTITUENT_SIZE|a.bam|b.bam|enhancerRank|isSuper"


@pytest.fixture
def read(tmp_path):
    def read(*rows):
        (tmp_path / "peaks").write_text("".join(f"{row}\n" for row in rows).replace("|", "\t"))
        return read_regions(tmp_path / "peaks")

    return read


def test_a_bigbed_is_read_as_its_narrowpeak():
    assert kind_of(Row("s", "H3K27ac", BIGBED)) == "peaks"
    assert read_regions(BIGBED)[["chrom", "start", "end", "signal", "summit"]].values.tolist() == [
        ["chr1", 1000, 1400, 8.5, 1150],
        ["chr1", 2000, 2600, 3.5, 2400],
        ["chr2", 500, 900, 5.5, 600],
    ]


@pytest.mark.parametrize("size", [4, 100, 800])
def test_a_truncated_bigbed_is_an_error(tmp_path, size):
    (tmp_path / "cut").write_bytes(BIGBED.read_bytes()[:size])
    with pytest.raises(InputError, match="bigBed is truncated"):
        read_regions(tmp_path / "cut")


@pytest.mark.parametrize(
    ("name", "scores", "ranks"),
    [("p", (5, 9, 7), [1, 3, 2]), ("Rank-", (1, 2, 3), [3, 2, 1]), ("p", (1, 2, 3), [0, 0, 0])],
)
def test_a_gffs_sixth_column_may_be_a_score_a_rank_or_a_row_number(read, name, scores, ranks):
    peaks = read(*(f"chr1|{name}{n}||{n}001|{n}900|{n}|.||{name}{n}" for n in scores))
    assert peaks["start"].tolist() == [1000 * n for n in scores]
    assert strengths(peaks).rank().fillna(0).tolist() == ranks


def test_a_gtf_of_genes_is_no_list_of_peaks(read):
    with pytest.raises(InputError):
        read('chr1|x|exon|100|900|.|+|.|gene_id "A";')


@pytest.mark.parametrize(("ranks", "signals"), [((1, 2), [9, 5]), ((2, 1), [1, 4])])
def test_roses_ranks_tell_a_control_from_another_bam(read, ranks, signals):
    rows = "a|chr1|0|100|1|100|900|800|{}|0\nb|chr1|500|600|1|100|500|100|{}|0".format(*ranks)
    assert read(ROSE, rows)["signal"].tolist() == signals


def test_roses_second_track_is_not_read_again(read):
    rows = [f"chr1|{n}000|{n}900|1_p{n}_lociStitched|{n}" for n in (1, 2, 3)]
    assert len(read("track name=all", *rows, "", "track name=Super_all", rows[0])) == 3


def test_sicers_islands_hold_their_last_base_and_a_total(read):
    peaks = read(*(f"chr1|{n}0000|{n * 10_200 - 1}|{n * 400}" for n in range(1, 30)))
    assert (peaks["end"] % 200 == 0).all() and (peaks["signal"] == 2).all()


def test_the_only_other_column_is_the_strength_by_any_name(read):
    peaks = read("chrom|start|end|heart", "chr1|0|100|2.5", "chr1|500|600|7")
    assert strengths(peaks).tolist() == [2.5, 7]


@pytest.mark.parametrize(
    "row", ["chr1|0|100|{}", "chr1|0|100|p|{}", "chr1|0|100|p|9|.|{}|7.1|4.2|50"]
)
def test_a_strength_is_a_number_or_says_that_it_is_missing(read, row):
    rows = [row.format(cell) for cell in ("2.5", "7.5", "1.5", "NA", "inf")]
    assert strengths(read(*rows)).fillna(0).tolist() == [2.5, 7.5, 1.5, 0, 7.5]
    with pytest.raises(InputError, match=r'line 6.*must be a number, but it is "#DIV/0!"'):
        read(*rows, row.format("#DIV/0!"))


@pytest.mark.parametrize("cells", ["high|7.1|4.2|50", "8.5x|7.1|4.2|50", "8.5%|7.1|4.2"])
def test_a_whole_column_of_signals_that_are_no_numbers_is_refused(read, cells):
    with pytest.raises(InputError, match=r"line 1: the signal must be a number"):
        read(f"chr1|0|100|p|9|.|{cells}", f"chr1|500|600|q|7|.|{cells}")


def test_numbers_among_names_are_no_strengths(read):
    assert len(read("chr1|0|100|7157", "chr1|200|300|672", "chr1|400|500|novel")) == 3


def test_numbers_that_may_be_strengths_are_pointed_out(read, tmp_path, caplog):
    read("chr1|0|100|a", "chr1|500|600|b")
    warn_of_unread_strengths(tmp_path / "peaks")
    assert not caplog.text
    read("chrom|start|end|heart|liver", "chr1|0|100|2.5|1", "chr1|500|600|7|3")
    warn_of_unread_strengths(tmp_path / "peaks")
    assert "If one of the columns heart, liver does" in caplog.text
