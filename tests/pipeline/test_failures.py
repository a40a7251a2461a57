"""One bad sample does not cost the others, and mix-ups stop or warn."""

import json
import shutil

import pytest
from workflow_jobs import calls, files_in

import enhound


@pytest.fixture
def run(cli, tmp_path, test_data):
    """Run rows that name files of the test cohort by their last part, or else the test's own."""

    def located(name):
        return str(next(test_data.glob(f"*/{name}"), name)) if name else ""

    def run(*rows, flags=(), code=0, outdir="out", command="run"):
        cells = [[*row.split(","), ""][:4] for row in rows]
        lines = [",".join([s, m, located(file), located(control)]) for s, m, file, control in cells]
        (tmp_path / "sheet").write_text("\n".join(["sample,mark,file,control", *lines]))
        words = ["--input", tmp_path / "sheet", "--genome", test_data / "genome.sizes", *flags]
        words += ["--outdir", tmp_path / outdir] * (command == "run")
        return cli(command, *words, code=code).stderr

    return run


def chip(sample, mark="H3K27ac"):
    return f"{sample},{mark},{sample}_{mark}.bam,{sample}_control.bam"


def answers(folder):
    return {name: data for name, data in calls(files_in(folder)).items() if "enhancers" in name}


def record(folder):
    return json.loads((folder / "run.json").read_text())


GOOD = chip("heart"), "heart,Meth,heart_Meth.*", chip("limb"), "limb,Meth,limb_Meth.*"
BAD = {
    "No such file": ["brain,H3K27ac,nowhere.bam"],
    'Did you mean "H3K27ac"': ["brain,H3K72ac,brain_H3K27ac.bam"],
    "spoilt.cov line 2002": [chip("brain"), "brain,Meth,spoilt.cov"],
    "probably swapped": [
        "brain,H3K27ac,brain_control.bam,brain_H3K27ac.bam",
        "brain,Meth,brain_Meth.*",
    ],
}


@pytest.mark.parametrize("cause", BAD)
def test_the_others_finish_as_if_the_bad_sample_were_not_there(run, tmp_path, cause):
    rows = "".join(f"chr1\t{at}\t{at}\t50\t1\t1\n" for at in range(10, 20020, 10))
    (tmp_path / "spoilt.cov").write_text(rows + "chr1\t30000\t30000\t50\tmany\t1\n")
    run(*GOOD, outdir="without")
    messages = run(*BAD[cause], *GOOD, code=3)
    assert messages.count(cause) == 1 and "finished without brain" in messages
    assert answers(tmp_path / "out") == answers(tmp_path / "without") != {}
    assert cause in record(tmp_path / "out")["samples"]["brain"]["left_out"][0]
    assert "Left out: brain." in (tmp_path / "out/report.html").read_text()
    assert ".enhound" not in messages


def test_with_no_sample_left_it_fails_and_keeps_the_earlier_results(run, tmp_path):
    run(chip("brain"))
    before = calls(files_in(tmp_path / "out"))
    assert run(BAD["probably swapped"][0], code=1).count("probably swapped") == 1
    assert calls(files_in(tmp_path / "out")) == before


def test_python_names_the_samples_that_it_left_out(tmp_path, test_data, caplog):
    rows = [("a", "H3K27ac", test_data / "heart/heart_H3K27ac.bam"), ("b", "H3K27ac", "nowhere")]
    found = enhound.run(file=rows, outdir=tmp_path)
    assert list(found.enhancers) == ["a"] and list(found.left_out) == ["b"]
    assert "finished without b" in caplog.text


def test_a_bad_control_costs_every_sample_that_shares_it(run, tmp_path, test_data):
    whole = (test_data / "heart/heart_control.bam").read_bytes()
    (tmp_path / "control").write_bytes(whole[:50_000] + bytes(99) + whole[50_099:])
    rows = [f"{sample},H3K27ac,{sample}_H3K27ac.bam,control" for sample in ("heart", "brain")]
    assert "finished without heart and brain" in run(*rows, chip("limb"), code=3)


def test_a_sample_that_no_method_can_use_is_named(run):
    assert "odd is left out" in run(chip("heart"), "odd,H3K36me3,limb_H3K36me3.broadPeak", code=3)


def test_methylation_that_serves_no_sample_is_named(run):
    assert "Warning: limb has only methylation" in run(chip("heart"), "limb,Meth,limb_Meth.*")


def test_a_row_that_starts_with_a_hash_is_named_and_a_remark_is_not(run, tmp_path):
    messages = run(chip("heart"), "#1,H3K27ac,limb_H3K27ac.bam", "# as sent in May,,")
    assert messages.count('starts with "#"') == 1
    assert "#1, H3K27ac" in record(tmp_path / "out")["warnings"][0]


def test_a_lost_reference_is_left_out_of_the_references(run):
    rows, flags = [chip("heart"), chip("limb"), "brain,H3K27ac,nowhere"], ["--reference", "brain"]
    assert "no sample that --reference names" in run(*rows, flags=flags, code=1)
    run(*rows, flags=[*flags, "--reference", "limb", "--model", "reptile-H3K27ac"], code=3)


def test_each_check_is_in_run_json_and_one_option_overrides_it(run, tmp_path):
    flags = ["--override-check", "chip-control", "--keep-failed-marks"]
    assert "Warning: " in run(BAD["probably swapped"][0], flags=flags)
    checks = {check["check"]: check for check in record(tmp_path / "out")["checks"]}
    assert checks["chip-control"]["verdict"] == "clear failure"
    assert checks["chip-control"]["value"] < checks["chip-control"]["expected"][0]
    assert checks["sample-name"]["verdict"] == "pass"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([chip("heart"), "heart.,Meth,heart_Meth.*"], 'named almost like "heart."'),
        ([chip("heart"), "limb,H3K27ac,heart_H3K27ac.bam,limb_control.bam"], "also the H3K27ac of"),
    ],
)
def test_check_finds_what_the_heads_show(run, rows, cause):
    assert cause in run(*rows, command="check", code=1)


def test_a_slip_in_the_evidence_sheet_is_named(run, test_data):
    flags = ["--evidence-file", "heart.", "loops", test_data / "heart/heart_loops.bedpe"]
    assert 'Did you mean "heart"' in run(chip("heart"), flags=flags, code=1)


def test_a_copy_under_another_name_is_found(run, tmp_path, test_data):
    shutil.copy(test_data / "heart/heart_H3K27ac.bam", tmp_path / "copy")
    messages = run(chip("heart"), "brain,H3K27ac,copy,brain_control.bam", chip("limb"), code=3)
    assert "holds the same data as" in messages
