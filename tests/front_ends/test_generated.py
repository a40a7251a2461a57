"""The files that tools/generate.py writes."""

import re
import shutil
import subprocess
import sys
import textwrap

import pytest
import yaml
from workflow_jobs import ROOT

NEW_STEP = textwrap.dedent(
    re.search(r"```python\n(.*?)```", (ROOT / "CONTRIBUTING.md").read_text(), re.DOTALL)[1]
)


def generate(root, *flags):
    command = [sys.executable, root / "tools/generate.py", *flags]
    return subprocess.run(command, env={"PYTHONPATH": root / "src"}, capture_output=True, text=True)


def test_they_are_current():
    done = generate(ROOT, "--check")
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_process_of_the_graph_has_an_arrow():
    lines = [line.split() for line in (ROOT / "docs/nextflow-graph.md").read_text().splitlines()]
    boxes = {words[0] for words in lines if len(words) == 1 and words[0].isupper()}
    joined = {word for words in lines if "-->" in words for word in words}
    assert boxes and boxes - joined == set()


def test_a_new_steps_declaration_is_all_that_the_front_ends_need(tmp_path):
    made = shutil.ignore_patterns("__pycache__", "test-data")
    for part in (
        "src",
        "tools",
        "bin",
        "modules",
        "workflows",
        "conf",
        "containers",
        "galaxy_wrappers",
        "docs",
        "test_data",
    ):
        shutil.copytree(ROOT / part, tmp_path / part, ignore=made)
    (step := tmp_path / "src/enhound/steps/count_wide.py").write_text(NEW_STEP)
    order, request = (
        tmp_path / "src/enhound" / n for n in ("steps/order.py", "pipeline/request.py")
    )
    before = {path: path.read_text() for path in (order, request)}
    order.write_text(before[order].replace('"combine",', '"combine", "count-wide",'))
    offered = "from enhound.steps.count_wide import Widths; widths: Widths = Widths(); page_size:"
    request.write_text(before[request].replace("page_size:", offered))
    assert generate(tmp_path, "--check").returncode == 1
    assert generate(tmp_path).returncode == generate(tmp_path, "--check").returncode == 0
    expected = {
        "bin/count_wide.py": "Count the wide calls.",
        "modules/count_wide/main.nf": "path(calls, stageAs",
        "modules/count_wide/meta.yml": "BED of calls.",
        "workflows/steps.nf": "COUNT_WIDE(ready('count-wide'",
        "docs/nextflow-graph.md": "--> COUNT_WIDE",
        "containers/images.txt": " count-wide ",
        "nextflow_schema.json": "least_width",
        "src/enhound/__init__.pyi": "def count_wide(",
        "docs/python-reference.md": "Count the wide calls. (`wide`)",
    }
    assert [
        name for name, part in expected.items() if part not in (tmp_path / name).read_text()
    ] == []
    step.unlink()
    for path, text in before.items():
        path.write_text(text)
    assert generate(tmp_path).returncode == 0 and not (tmp_path / "bin/count_wide.py").exists()


@pytest.mark.parametrize(
    "module", sorted(ROOT.glob("modules/*/main.nf")), ids=lambda path: path.parent.name
)
def test_meta_yml_describes_each_input_and_output_of_its_module(module):
    meta, text = yaml.safe_load(module.with_name("meta.yml").read_text()), module.read_text()
    inputs = text.split("input:")[1].split("output:")[0]
    assert [name for each in meta["input"][0] for name in each] == re.findall(r"\((\w+)", inputs)
    assert list(meta["output"]) == re.findall(r"emit: (\w+)", text)
