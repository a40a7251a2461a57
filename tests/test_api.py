"""`import enhound`, and the manual's Python."""

import contextlib
import inspect
import pickle
import re
import subprocess
import sys

import pytest
from workflow_jobs import ROOT

import enhound
from enhound.dmr.settings import DmrSettings
from enhound.pipeline import COMMANDS
from enhound.steps.index import STEPS


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


@pytest.fixture
def dmr_flags(test_data, tmp_path):
    files = {"input": "samplesheet.csv", "genome": "genome.sizes"}
    return {k: f"{test_data}/{name}" for k, name in files.items()} | {"output": f"{tmp_path}/dmrs"}


@pytest.mark.parametrize("command", [*COMMANDS, *STEPS])
def test_a_functions_arguments_are_its_commands_flags(cli, command):
    flags = set(re.findall(r"^  --([a-z0-9-]+)", cli(command, "--help-all").stdout, re.MULTILINE))
    arguments = inspect.signature(getattr(enhound, command.replace("-", "_"))).parameters.values()
    named = {each.name.replace("_", "-") for each in arguments if each.kind is each.KEYWORD_ONLY}
    assert named == flags - {"debug", "alias", "help-all"}


def test_importing_the_package_loads_no_step_and_no_array_library():
    loaded = python("import sys, enhound; print(*sys.modules)").stdout.split()
    assert not {"numpy", "pandas", "enhound.steps.combine"} & set(loaded)


def test_a_package_does_not_hide_the_command_of_its_name():
    code = "import enhound.models.folds as folds, enhound; assert enhound.models.folds is folds\n"
    assert "reptile-core" in python(code + "enhound.models()").stdout


def test_text_paths_and_flags_give_what_the_command_gives(cli, dmr_flags, tmp_path):
    found = enhound.call_dmrs(**dmr_flags, fdr=0.05, merge_strands=True)
    expected = (tmp_path / "dmrs").read_text()
    words = [word for name, value in dmr_flags.items() for word in (f"--{name}", value)]
    cli("call-dmrs", *words, "--fdr", 0.05, "--merge-strands")
    assert (tmp_path / "dmrs").read_text() == expected
    assert found.dmrs == expected.count("\n") - 1 > 0 and found.strands_merged


@pytest.mark.parametrize(
    ("flags", "error", "message"),
    [
        ({"fdr": 5}, enhound.UsageError, "--fdr: 5.0 is not in the range"),
        ({"fdr": float("nan")}, enhound.UsageError, "--fdr"),
        ({"dmr_max_gap": 2.5}, enhound.UsageError, "not a valid integer"),
        ({"threads": 0}, enhound.UsageError, "--threads"),
        ({"input": None}, enhound.UsageError, "Missing option '--input'"),
        ({"input": ["a.csv", "b.csv"]}, TypeError, "one sheet's path"),
        ({"dmr_max_gaps": 9}, TypeError, 'Did you mean "dmr_max_gap"'),
    ],
)
def test_limits_are_checked_before_any_work(dmr_flags, tmp_path, flags, error, message):
    with pytest.raises(error, match=message):
        enhound.call_dmrs(**dmr_flags | flags)
    assert not list(tmp_path.iterdir())


def test_settings_keep_within_their_limits():
    with pytest.raises(ValueError, match="--fdr"):
        DmrSettings(fdr=5)


def test_no_output_replaces_an_input(tmp_path, test_data):
    peaks = tmp_path / "peaks"
    peaks.write_text("chr1\t5\t9\n")
    with pytest.raises(enhound.UsageError, match="also an input"):
        enhound.master_list(str(peaks), output=peaks)


def test_warnings_show_where_logging_is_not_set_up(tmp_path, test_data):
    reads = str(test_data / "heart/heart_control.bam")
    call = f"chip_fold_change(chip={reads!r}, control={reads!r}, output='{tmp_path}/track')"
    assert python(f"import enhound; enhound.{call}").stderr.count("shows no enrichment") == 1


def test_names_that_look_like_numbers_stay_text_in_the_results(tmp_path, test_data):
    samples = {"NA": "heart", "001": "limb"}
    rows = [(name, "H3K27ac", test_data / s / f"{s}_H3K27ac.bam") for name, s in samples.items()]
    found = enhound.run(file=rows, outdir=tmp_path)
    results = enhound.read_results(str(tmp_path))
    assert {name: len(table) for name, table in results.enhancers.items()} == found.enhancers
    assert set(results.consensus["specific_to"]) == {"", *samples}
    assert results.enhancers["001"]["nearest_gene"].isna().all()


def test_a_folder_without_a_finished_run_is_refused(tmp_path):
    with pytest.raises(enhound.InputError, match="not the folder of a finished run"):
        enhound.read_results(tmp_path)


@pytest.mark.parametrize("page", ["python.md", "models.md"])
def test_the_manuals_python_runs(page, tmp_path, test_data):
    cells = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    (tmp_path / "test_data").symlink_to(test_data)
    with contextlib.chdir(tmp_path):
        assert cells and python("\n".join(cells)).returncode == 0


def test_a_step_is_also_imported_from_its_own_module():
    from enhound.steps.wgbs_bin import wgbs_bin

    assert wgbs_bin is enhound.wgbs_bin


def test_the_reference_page_lists_every_function():
    page = (ROOT / "docs/python-reference.md").read_text()
    assert [name for name in enhound.__all__ if f"`{name}" not in page] == []


@pytest.mark.parametrize("name", ["wgbs_bin", "report"])
def test_a_function_goes_to_other_processes_and_has_its_commands_help(name):
    function = getattr(enhound, name)
    copy = pickle.loads(pickle.dumps(function))
    assert copy.name == name.replace("_", "-") and function.__doc__ == copy.function.__doc__


def test_one_row_needs_no_list(test_data):
    assert enhound.check(file=("a", "H3K27ac", test_data / "heart/heart_H3K27ac.bam")).tasks
