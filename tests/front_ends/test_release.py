"""What `make release` checks and writes, short of building and uploading."""

import hashlib
import re
import runpy
import shutil
import subprocess

import pytest
from galaxy.util import xml_macros
from workflow_jobs import ROOT

from enhound import __version__

RELEASE = runpy.run_path(str(ROOT / "tools/release.py"))


def test_only_a_committed_version_that_the_changelog_names_is_released_and_only_once(tmp_path):
    def git(*words):
        author = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
        subprocess.run(["git", *author, *words], cwd=tmp_path, check=True, capture_output=True)

    def refuses(message):
        with pytest.raises(SystemExit, match=message):
            RELEASE["check"](tmp_path)

    git("init")
    (tmp_path / "CHANGELOG.md").write_text(f"# Changelog\n## Unreleased\n## {__version__}\n")
    refuses('starts with "Unreleased"')
    (tmp_path / "CHANGELOG.md").write_text(f"# Changelog\n## {__version__}\n")
    refuses("Commit")
    git("add", ".")
    git("commit", "-m", "Release")
    RELEASE["check"](tmp_path)
    git("tag", f"v{__version__}")
    refuses("has been released")


def test_the_recipe_gets_its_checksum_and_the_wrappers_lose_their_local_image(tmp_path):
    for folder in ("containers", "galaxy_wrappers"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("test-data")
        )
    (dist := tmp_path / "dist").joinpath("pypi").mkdir(parents=True)
    (archive := dist / f"pypi/enhound-{__version__}.tar.gz").write_bytes(b"source")
    RELEASE["stage"](tmp_path)

    recipe, trial = ((dist / name / "meta.yaml").read_text() for name in ("bioconda", "trial"))
    assert f"sha256: {hashlib.sha256(b'source').hexdigest()}\n" in recipe
    address = re.search(r"url: (https://pypi.org/.*)", recipe)[1]
    assert trial == recipe.replace(address, archive.as_uri())
    needs = xml_macros.load(dist / "galaxy/enhound_run.xml").find("requirements")
    assert [(each.text, each.get("version")) for each in needs] == [("enhound", __version__)]
