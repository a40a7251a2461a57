from pathlib import Path
from typing import Annotated

from enhound.base.options import Output, Threads
from enhound.formats.methylation.counts import write_counts
from enhound.steps.shared.methylation import CallFiles, Formats, GenomeFile, open_sample


def wgbs_count(
    calls: CallFiles,
    *,
    genome: GenomeFile,
    output: Annotated[Path, Output("Counts, which wgbs-bin and call-dmrs take in place of calls.")],
    format: Formats = None,
    threads: Threads = 1,
) -> None:
    """Parse one sample's methylation calls once, into compact counts.

    CALLS are replicates, whose CG rows are pooled.
    """
    with open_sample(calls, genome, format, threads) as (methylome, axis):
        write_counts(methylome, axis.genome, output, threads)
