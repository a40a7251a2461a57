"""What galaxy_wrappers/results.py tells Galaxy of a run's files."""

import json
import subprocess
import sys

from galaxy_forms import WRAPPERS, wrapper


def results_script(folder, *words):
    subprocess.run([sys.executable, "-S", WRAPPERS / "results.py", *words], cwd=folder, check=True)


def test_find_enhancers_returns_every_result_of_a_run(cli, replicated, tmp_path):
    inputs = ["--input", replicated / "samplesheet.csv", "--evidence", replicated / "evidence.csv"]
    genome = ["--genome", replicated / "genome.fa.gz", "--annotation", replicated / "genes.gtf"]
    cli("run", *inputs, *genome, "--contrast", "heart:limb", "--outdir", tmp_path / "results")
    names = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*") if path.is_file()}
    results_script(tmp_path, "list", "results", "mm10")

    outputs = json.loads((tmp_path / "galaxy.json").read_text())
    assert set(outputs) <= set(wrapper("run").xpath("outputs/collection/@name"))
    elements = [each for output in outputs.values() for each in output["datasets"]]
    assert {each["dbkey"] for each in elements} == {"mm10"}
    missed = {name.removeprefix("results/") for name in names - {e["filename"] for e in elements}}
    shown = {name for name in missed if not name.startswith((".", "multiqc/", "igv"))}
    assert shown == {"run.json", "report.html"}
    assert [each["name"] for each in outputs["changes"]["datasets"][:3]] == [
        "heart_vs_limb.H3K27ac (positive = higher in heart)",
        "heart_vs_limb.H3K27ac.gained (higher in heart)",
        "heart_vs_limb.H3K27ac.lost (higher in limb)",
    ]


def test_changes_are_ranked_by_evidence_and_then_by_size(tmp_path):
    header = "id\tlog2_fold_change\tpvalue"
    rows = ["a\t1\t1e-30", "b\t5\t0.002", "c\t-3\tNA", "d\t2\tNA", "e\tNA\tNA"]
    (table := tmp_path / "changes").write_text("\n".join([header, *reversed(rows), ""]))
    results_script(tmp_path, "rank", "changes")
    assert table.read_text().splitlines() == [header, *rows]
