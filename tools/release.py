"""The parts of `make dist` and `make release` that no packaging tool does.

release.py check    Stop unless this commit can be released
release.py stage    Write the Bioconda recipe and the Tool Shed's files beside dist/pypi
"""

import hashlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

from enhound import __version__

ARCHIVE = f"enhound-{__version__}.tar.gz"


def check(root: Path) -> None:
    def git(*words: str) -> str:
        return subprocess.check_output(["git", *words], cwd=root, text=True)

    newest = re.findall(r"^## (\S+)", (root / "CHANGELOG.md").read_text(), re.MULTILINE)[0]
    if newest != __version__:
        sys.exit(f'The version is {__version__}, but CHANGELOG.md starts with "{newest}".')
    if git("status", "--porcelain"):
        sys.exit("Commit your changes first.")
    if git("tag", "--list", f"v{__version__}"):
        sys.exit(f"{__version__} has been released. Raise the version.")


def stage(root: Path) -> None:
    """The trial recipe differs from Bioconda's only in that its archive is not yet uploaded."""
    dist = root / "dist"
    archive = dist / "pypi" / ARCHIVE
    recipe = (root / "containers/bioconda/meta.yaml").read_text()
    recipe = re.sub(r"\A(#.*\n)+", "", recipe)
    recipe = recipe.replace("CHECKSUM", hashlib.sha256(archive.read_bytes()).hexdigest())
    trial = re.sub(r"(?m)^  url: .*", f"  url: {archive.absolute().as_uri()}", recipe)
    for folder, text in ("bioconda", recipe), ("trial", trial):
        (dist / folder).mkdir()
        (dist / folder / "meta.yaml").write_text(text)

    # With no image named, a server finds the package in Bioconda and its image in BioContainers.
    shutil.copytree(root / "galaxy_wrappers", dist / "galaxy")
    macros = dist / "galaxy/macros.xml"
    macros.write_text(re.sub(r" *<container .*\n", "", macros.read_text()))


if __name__ == "__main__":
    {"check": check, "stage": stage}[sys.argv[1]](Path(__file__).parents[1])
