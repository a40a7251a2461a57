"""The images' recipe, without a container engine. `make containers` tests the images themselves."""

import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from workflow_jobs import ROOT

from enhound import __version__

FOLDER = ROOT / "containers"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
NEEDED = {each.name: each.specifier for each in map(Requirement, PROJECT["dependencies"])}
STEPS_BY_STAGE = {
    stage: steps
    for stage, *steps in map(str.split, (FOLDER / "images.txt").read_text().splitlines())
}
LOAD_STEPS = """import sys
from enhound.cli.main import enhound
sys.modules |= dict.fromkeys(sys.argv[1].split())
for name in sys.argv[2:]:
    assert enhound.get_command(None, name)
"""


def libraries_in(stage):
    recipe = (FOLDER / "Dockerfile").read_text()
    found = re.search(rf"FROM (\S+) AS {stage}\n.*?/add-libraries ([a-z][^\n]*)", recipe, re.DOTALL)
    return set(found[2].split()) | (libraries_in(found[1]) if found[1] in STEPS_BY_STAGE else set())


def test_each_module_names_an_image_that_is_built():
    modules = [path.read_text() for path in (ROOT / "modules").glob("*/main.nf")]
    named = [re.search(r"/enhound-([a-z-]*):", module)[1] for module in modules]
    built = [step for steps in STEPS_BY_STAGE.values() for step in steps]
    assert sorted(built) == sorted([*named, "enhound"])


def test_an_image_can_write_to_roots_work_folder_and_podman_need_not_copy_it():
    assert not re.search(r"^USER", (FOLDER / "Dockerfile").read_text(), re.MULTILINE)
    assert "keep-id" not in (ROOT / "nextflow.config").read_text()


def test_the_hosts_opt_folder_cannot_hide_an_images_programs():
    assert "/opt/" not in (FOLDER / "Dockerfile").read_text()


def test_the_whole_image_has_every_dependency_at_an_allowed_version():
    pinned = dict(re.findall(r"(.*)==(.*)", (FOLDER / "versions.txt").read_text()))
    assert libraries_in("training") == set(NEEDED)
    assert [name for name, allowed in NEEDED.items() if pinned[name] not in allowed] == []


@pytest.mark.parametrize("stage", sorted(set(STEPS_BY_STAGE) - {"training"}))
def test_a_step_loads_without_the_libraries_that_its_image_lacks(stage):
    absent = (
        " ".join(set(NEEDED) - libraries_in(stage))
        .replace("scikit-learn", "sklearn")
        .replace("pillow", "PIL")
    )
    subprocess.run([sys.executable, "-c", LOAD_STEPS, absent, *STEPS_BY_STAGE[stage]], check=True)


def test_the_conda_files_follow_the_package():
    recipe = (FOLDER / "bioconda/meta.yaml").read_text()
    in_conda = {"isal": "python-isal", "matplotlib": "matplotlib-base"}
    needed = {f"{in_conda.get(name, name)} {allowed}" for name, allowed in NEEDED.items()}
    listed = set(re.findall(r"- (.*)", recipe.split("  run:")[1].split("test:")[0]))
    assert listed == needed | {f"python {PROJECT['requires-python']}"}
    assert f'version = "{__version__}"' in recipe
    assert f"name: enhound-{__version__}\n" in (FOLDER / "environment.yml").read_text()
