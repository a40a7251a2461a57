from pathlib import Path
from typing import Annotated

from enhound.base.options import Option, Output, Threads
from enhound.formats.bigwig.writer import write_bigwig
from enhound.steps.shared.methylation import CallFiles, Formats, GenomeFile, open_sample
from enhound.tracks.methylation import bin_levels


def wgbs_bin(
    calls: CallFiles,
    *,
    genome: GenomeFile,
    output: Annotated[Path, Output("bigWig of CG methylation from 0 to 1.")],
    format: Formats = None,
    bin_size: Annotated[int, Option("Width of a bin, in bp.", 1, 1_000_000)] = 100,
    threads: Threads = 1,
) -> None:
    """Turn one sample's methylation calls into a bigWig of levels.

    A bin's level is its methylated reads over all its reads, at CG sites and across the
    replicates in CALLS. Bins without reads are left out.
    """
    with open_sample(calls, genome, format, threads) as (methylome, axis):
        levels = bin_levels(methylome, axis, bin_size, threads)
        write_bigwig(output, axis.genome, bin_size, levels, threads)
