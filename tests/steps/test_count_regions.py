import pandas as pd
import pysam
import pytest
from plain_chip import fragment
from workflow_jobs import ROOT

HEART, BRAIN = (ROOT / "test_data" / name for name in ("heart", "brain"))
REGIONS = ROOT / "test_data/truth/heart.enhancers.bed"
CHIP, CONTROL, OTHER = HEART / "heart_H3K27ac.bam", HEART / "heart_control.bam", BRAIN / "brain_H3K27ac.bam"


@pytest.fixture
def count(cli, tmp_path):
    def run(*rows, mark="H3K27ac", code=0):
        lines = [f"{sample},{mark},{file},{rest}" for sample, file, rest in rows]
        (tmp_path / "sheet").write_text("\n".join(["sample,mark,file,replicate,batch", *lines]))
        given = ["--regions", REGIONS, "--input", tmp_path / "sheet", "--mark", mark]
        written = ["--output", tmp_path / "counts", "--design", tmp_path / "design"]
        messages = cli("count-regions", *given, *written, code=code).stderr
        return messages if code else pd.read_table(tmp_path / "counts")

    return run


def plain(path, regions, extension):
    with pysam.AlignmentFile(path) as reads:
        spans = [(r.reference_name, *span) for r in reads if (span := fragment(r, extension))]
    return [
        sum(c == chrom and s < end and start < e for c, s, e in spans)
        for chrom, start, end in regions[["chrom", "start", "end"]].values
    ]


@pytest.mark.parametrize(("mark", "extension"), [("H3K27ac", 300), ("ATAC", 0)])
def test_counts_equal_a_plain_count(count, mark, extension):
    table = count(("a", CHIP, ","), ("b", OTHER, ","), mark=mark)
    assert list(table) == ["chrom", "start", "end", "a", "b"]
    assert table["a"].tolist() == plain(CHIP, table, extension)
    assert table["b"].tolist() == plain(OTHER, table, extension)


def test_lanes_are_added_up_and_replicates_are_not(count, tmp_path):
    apart = count(("a", CHIP, "1,"), ("a", CONTROL, "2,"))
    lanes = count(("a", CHIP, "1,"), ("a", CONTROL, "1,monday"))
    assert lanes["a"].equals(apart["a.1"] + apart["a.2"])
    design = pd.read_table(tmp_path / "design")
    assert design[["sample", "condition", "batch"]].values.tolist() == [["a", "a", "monday"]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("a", CHIP, "1,x"), ("a", CONTROL, "1,y")], 'the batch "x" and also "y"'),
        ([("a", CHIP, "1,"), ("a", CONTROL, ",")], "its replicate is empty"),
        ([("a", CHIP, "1,"), ("a", CONTROL, "2,"), ("a.1", OTHER, ",")], 'would be "a.1"'),
        ([("a", HEART / "heart_H3K27ac.broadPeak", ",")], "no reads of H3K27ac"),
    ],
)
def test_an_unclear_design_is_refused(count, rows, message):
    assert message in count(*rows, code=1)
