import json

import pytest

import enhound
from enhound.base.kinds import Kind
from enhound.formats.sheets.samplesheet import Row, read_sheet
from enhound.pipeline.store import Store


def test_files_are_found_by_kind_sample_mark_and_replicate():
    store = Store()
    rows = [
        Row("a", "H3K27ac", "a1", replicate="1"),
        Row("", "", "everyone's"),
        Row("b", "H3K27ac", "b1", replicate="1"),
        Row("a", "H3K27ac", "a2", replicate="2"),
        Row("a", "ATAC", "open"),
    ]
    for row in rows:
        store.add(Kind.READS, row)

    def found(*keys):
        return [row.file for row in store.find(*keys)]

    assert found(Kind.READS) == [row.file for row in rows]
    assert found(Kind.READS, "a") == ["a1", "everyone's", "a2", "open"]
    assert found(Kind.READS, "a", "ATAC") == ["everyone's", "open"]
    assert found(Kind.READS, "", "H3K27ac", "1") == ["a1", "b1"]
    assert found(Kind.PEAKS, "a") == [] and store.one(Kind.PEAKS) is None
    assert store.one(Kind.READS, "c") == "everyone's"
    with pytest.raises(LookupError, match="2 files of the kind reads"):
        store.one(Kind.READS, "b")


def test_the_design_columns_reach_run_json(tmp_path, test_data):
    (tmp_path / "sheet").write_text(
        "sample;mark;file;Replicate;Condition;Batch;Size factor\n"
        f"a;H3K27ac;{test_data}/heart/heart_H3K27ac.bam;01;wild type;May;0,5\n"
        f"a;H3K27ac;{test_data}/brain/brain_H3K27ac.bam;;;;NA\n"
    )
    enhound.run(input=tmp_path / "sheet", outdir=tmp_path / "out")
    first, second = json.loads((tmp_path / "out/run.json").read_text())["inputs"]
    design = {"replicate": "01", "condition": "wild type", "batch": "May", "size_factor": 0.5}
    assert first.items() >= design.items() and not second.keys() & design


@pytest.mark.parametrize(("cell", "rule"), [("0", "above 0"), ("large", "a number")])
def test_a_size_factor_is_a_positive_number(tmp_path, cell, rule):
    (tmp_path / "sheet").write_text(f"sample,mark,file,size_factor\na,ATAC,x,1\na,ATAC,y,{cell}\n")
    with pytest.raises(enhound.InputError, match=f"line 3: the size_factor must be {rule}"):
        read_sheet(tmp_path / "sheet")
