"""Compile every kernel for every processor level, so that no task in an image has to.

A small run shows the types that each kernel is called with. The other levels are then compiled
from those types without being run, since the builder's processor may lack them.
"""

import gc
import importlib
import multiprocessing
import os
import pkgutil
import tempfile
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import enhound
from enhound.base.kernels import kernel
from enhound.cli.main import enhound as command
from enhound.genome.library import Reads
from enhound.peaks.strands import rejoined

MARKS = ("ATAC", "CTCF", "H3K27ac")  # each has its own shape of peak


def kernels():
    for module in pkgutil.walk_packages(enhound.__path__, "enhound."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    found = (each for each in gc.get_objects() if type(each) is kernel)
    return {f"{each.__module__}.{each.__qualname__}": each.dispatcher for each in found}


def run_a_small_cohort():
    with tempfile.TemporaryDirectory() as folder:
        bam = f"{folder}/heart/heart_H3K27ac.bam"
        for line in (
            f"simulate --outdir {folder} --genome-size 2000000 --samples 4 --marks Meth,H3K27ac "
            "--replicates 2",
            f"run --input {folder}/samplesheet.csv --genome {folder}/genome.fa.gz "
            f"--annotation {folder}/genes.gtf --evidence {folder}/evidence.csv "
            f"--contrast heart:brain --outdir {folder}/results --threads 1",
            *(f"call-peaks --reads {bam} --mark {mark} --output {folder}/peaks" for mark in MARKS),
        ):
            command([*line.split(), "--quiet"], standalone_mode=False)
    # The simulator writes no mates as single reads.
    rejoined(Reads(*np.zeros((2, 1), np.int32), np.zeros(1, np.uint8)))


def compile_all(signatures):
    for name, dispatcher in kernels().items():
        for signature in signatures[name]:
            dispatcher.compile(signature)


if __name__ == "__main__":
    os.environ["ENHOUND_PORTABLE_KERNELS"] = "1"
    from enhound.base.compiling import PORTABLE_LEVELS

    run_a_small_cohort()
    signatures = {name: dispatcher.signatures for name, dispatcher in kernels().items()}
    if missed := [name for name, types in signatures.items() if not types]:
        raise SystemExit(f"The run in {__file__} never calls {', '.join(missed)}.")
    # In turn: two processes that wrote one kernel's index would lose each other's entries.
    for level in set(PORTABLE_LEVELS) - {os.environ["NUMBA_CPU_NAME"]}:
        os.environ["NUMBA_CPU_NAME"] = level
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            fresh.submit(compile_all, signatures).result()
