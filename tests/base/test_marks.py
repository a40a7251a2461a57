"""The table of marks is the one place that knows a mark by name."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import enhound
from enhound.base.marks import KNOWN_MARKS, mark_named

SOURCE = Path(enhound.__file__).parent
# The table, GEP's features, and the levels of REPTILE's that the simulator draws from.
LISTS = {"base/marks.py", "gep/feature_names.py", "simulate/levels.py"}


def test_no_other_file_names_a_mark():
    def names_one(path):
        nodes = ast.walk(ast.parse(path.read_text()))
        return any(isinstance(node, ast.Constant) and node.value in KNOWN_MARKS for node in nodes)

    naming = filter(names_one, SOURCE.rglob("*.py"))
    assert {str(path.relative_to(SOURCE)) for path in naming} == LISTS


@pytest.mark.parametrize(
    ("spelling", "shape"),
    [
        *((each, "domain") for each in ("H3K27me3", "h3k9me2", "H2AK119ub1", "H3K27me3_Abcam")),
        *((each, "histone") for each in ("h3k27AC", "H3K18ac", "H2A.Z")),
        ("atac-seq", "open"),
        ("GATA1", "factor"),
    ],
)
def test_a_mark_has_its_shape_in_any_spelling(spelling, shape):
    assert mark_named(spelling).shape == shape


def test_a_new_mark_takes_one_line(tmp_path, test_data):
    copy = shutil.copytree(SOURCE, tmp_path / "enhound")
    table, row = copy / "base/marks.py", 'Mark("FAIRE", "open", Role.OPEN, ("FAIRE-seq",)),'
    table.write_text(table.read_text().replace('Mark("H3K27ac"', row + 'Mark("H3K27ac"'))
    for mark in "faire-seq", "DNase":
        command = [sys.executable, "-m", "enhound", "run", "--outdir", mark]
        command += ["--genome", test_data / "genome.sizes", "--annotation", test_data / "genes.gtf"]
        command += ["--file", "s", mark, test_data / "heart/heart_DNase.narrowPeak"]
        command += ["--file", "s", "H3K27ac", test_data / "heart/heart_H3K27ac.broadPeak"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    for table in "s/s.enhancers.tsv", "s/s.links.tsv":
        new, known = ((tmp_path / mark / table).read_text() for mark in ("faire-seq", "DNase"))
        assert new == known and new.count("\n") > 20
