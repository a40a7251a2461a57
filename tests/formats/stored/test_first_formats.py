"""Files that release 0.1.0 wrote from test_data/. They are never written again."""

import json
import shutil
from pathlib import Path

import pytest

import enhound

FIRST = Path(__file__).parents[2] / "data" / "format1"


def test_read_counts_give_the_track_of_their_reads(tmp_path, test_data):
    chip = test_data / "heart/heart_H3K27ac.bam"
    for control in FIRST / "read_counts", test_data / "heart/heart_control.bam":
        enhound.chip_fold_change(chip=chip, control=control, output=tmp_path / control.stem)
    assert (tmp_path / "read_counts").read_bytes() == (tmp_path / "heart_control").read_bytes()


def test_methylation_counts_give_the_track_of_their_calls(tmp_path, test_data):
    inputs = {"old": FIRST / "methylation_counts", "new": test_data / "limb/limb_Meth.allc.tsv.gz"}
    for name, calls in inputs.items():
        enhound.wgbs_bin(calls, genome=test_data / "genome.sizes", output=tmp_path / name)
    assert (tmp_path / "old").read_bytes() == (tmp_path / "new").read_bytes()


def test_a_reference_panel_gives_the_calls_of_its_tracks(tmp_path, test_data):
    rows = [(sample, "H3K27ac", tmp_path / sample) for sample in ("heart", "limb", "brain")]
    for sample, mark, track in rows:
        chip, control = (test_data / sample / f"{sample}_{m}.bam" for m in (mark, "control"))
        enhound.chip_fold_change(chip=chip, control=control, output=track)
    flags = {"sample": "heart", "model": "reptile-H3K27ac-dev", "reptile_step": 500}
    found = enhound.reptile_predict(
        file=rows[:1], references_file=FIRST / "references", output=tmp_path / "old", **flags
    )
    enhound.reptile_predict(file=rows, output=tmp_path / "new", **flags)
    assert found.calls > 10 and found.references == ["brain", "limb"]
    assert (tmp_path / "old").read_text() == (tmp_path / "new").read_text()


def test_run_json_gives_its_tables_and_its_report(tmp_path):
    results = enhound.read_results(FIRST / "run")
    assert list(results.enhancers) == ["heart", "limb"] and len(results.consensus) > 20
    assert results.run.samples[0].tracks == ["Meth", "H3K27ac", "scores"]
    found = enhound.report(run=FIRST / "run/run.json", output=tmp_path / "page", figures=tmp_path)
    for part in ("enhound 0.1.0", "200 bp bins", "rate of 0.05", "gep-k27ac-open", "score of 700"):
        assert part in found.methods
    assert found.methods.endswith("from the defaults: --wgbs-bin-size 200, --fdr 0.05.")
    assert "heart\t30.47\t66.19\t11.577\t60.4" in (tmp_path / "quality.tsv").read_text()


def test_a_newer_run_json_is_refused(tmp_path):
    record = shutil.copytree(FIRST / "run", tmp_path / "run") / "run.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format": 99}))
    with pytest.raises(enhound.InputError, match="a newer enhound wrote"):
        enhound.read_results(record.parent)
