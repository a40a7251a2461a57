from pathlib import Path
from typing import Annotated

from enhound.base.kinds import Kind
from enhound.base.options import Output, Threads
from enhound.formats.bigwig.writer import write_bigwig
from enhound.steps.shared import Section, methylation, step
from enhound.tracks.methylation import bin_levels
from enhound.tracks.settings import MethylationBins


def _sentence(bins: MethylationBins) -> str:
    return f"CpG methylation was averaged over reads in {bins.wgbs_bin_size} bp bins."


@step(Section.TRACKS, "medium", sentence=_sentence)
def wgbs_bin(
    calls: methylation.CallFiles,
    *,
    genome: methylation.GenomeOrFasta,
    output: Annotated[
        Path, Output("bigWig of CG methylation from 0 to 1.", "bw", Kind.BIGWIG, "tracks")
    ],
    format: methylation.Formats = None,
    bins: MethylationBins = MethylationBins(),
    threads: Threads = 1,
) -> methylation.MethylationFindings:
    """Turn one sample's methylation calls into a bigWig of levels.

    A bin's level is its methylated reads over all its reads, at CG sites and across the
    replicates in CALLS. Bins without reads are left out.
    """
    with methylation.open_sample(calls, genome, format, threads) as (methylome, axis, found):
        levels = bin_levels(methylome, axis, bins.wgbs_bin_size)
        write_bigwig(output, axis.genome, bins.wgbs_bin_size, levels, threads)
    return found
