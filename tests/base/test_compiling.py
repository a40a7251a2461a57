"""Kernels where nothing can be written, and on other processors than the builder's."""

import os
import platform
import subprocess
import sys

import pytest

from enhound.base.compiling import portable_level

# Root may write anywhere, so the folders are made read-only from inside the process.
PROGRAM = """import errno, os, sys
from enhound.base.kernels import kernel

def refuse_writes(event, arguments):
    if event == "os.mkdir" or event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        if str(arguments[0]).startswith(tuple(sys.argv[1:])):
            raise OSError(errno.EROFS, "Read-only file system")

sys.addaudithook(refuse_writes)

@kernel
def double(x):
    return 2 * x

assert double(21) == 42
print("loaded" if double.dispatcher.stats.cache_hits else "compiled")
"""
x86_only = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 processor")


@pytest.fixture
def run(tmp_path):
    program = tmp_path / "package/program.py"
    program.parent.mkdir()
    program.write_text(PROGRAM)
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("NUMBA", "XDG", "ENHOUND"))}

    def run(*read_only, **variables):
        command = [sys.executable, program, *(tmp_path / folder for folder in read_only)]
        environment = clean | {"HOME": str(tmp_path / "home")} | variables
        return subprocess.check_output(command, env=environment, text=True).strip()

    return run


def test_a_read_only_package_keeps_its_code_in_the_home_folder_if_it_can(run, tmp_path):
    assert run("package", "home") == "compiled"
    assert not list(tmp_path.rglob("*.nbi"))
    assert [run("package"), run("package")] == ["compiled", "loaded"]


@x86_only
def test_portable_code_is_read_from_a_read_only_package_by_level(run):
    def on(level, *read_only):
        return run(*read_only, ENHOUND_PORTABLE_KERNELS="1", NUMBA_CPU_NAME=level)

    assert on("x86-64-v2") == "compiled"
    assert on("x86-64-v2", "package") == on("x86-64-v2", "package", "home") == "loaded"
    assert on("x86-64", "package", "home") == "compiled"


@x86_only
def test_a_processor_gets_the_highest_level_that_it_has_in_full():
    haswell = dict.fromkeys(
        ["avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"], True
    )
    wide = {f"avx512{part}": True for part in ("f", "cd", "bw", "dq", "vl")}
    assert portable_level({"avx": True, "avx2": False}) == "x86-64-v2"
    assert portable_level(haswell) == portable_level(haswell | {"avx512f": True}) == "x86-64-v3"
    assert portable_level(haswell | wide) == "x86-64-v4"
    assert portable_level(haswell | wide | {"bmi2": False}) == "x86-64-v2"
