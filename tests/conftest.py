import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from enhound.cli.main import enhound
from enhound.steps.simulate import simulate

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cli():
    """Run a command in this process, and require its exit code."""

    def run(*arguments, code=0):
        words = [str(argument) for argument in arguments]
        result = CliRunner().invoke(enhound, words, catch_exceptions=False)
        assert result.exit_code == code, result.output
        assert "may be a fault in enhound" not in result.output, result.output
        return result

    return run


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if not program:
        pytest.skip("neither chromium nor google-chrome is on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="session")
def real_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real data sets are not at ../shared/data")
    return folder


@pytest.fixture(scope="session")
def test_data():
    return ROOT / "test_data"


@pytest.fixture(scope="session")
def replicated(tmp_path_factory):
    """A cohort of heart, limb and liver, each with two replicates of H3K27ac."""
    folder = tmp_path_factory.mktemp("replicated")
    design = {"genome_size": 2_000_000, "samples": 3, "marks": "Meth,H3K27ac", "peaks": "none"}
    simulate(outdir=folder, replicates=2, reads_format="bam", bare_reads=True, **design)
    return folder
