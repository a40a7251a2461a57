from pathlib import Path
from typing import Annotated

from enhound.base.kinds import Kind
from enhound.base.options import INTERNAL, Output, Threads
from enhound.formats.methylation.counts import write_counts
from enhound.steps.shared import Section, methylation, step


@step(Section.TRACKS, "medium")
def wgbs_count(
    calls: methylation.CallFiles,
    *,
    genome: methylation.GenomeOrFasta,
    output: Annotated[
        Path,
        Output(
            "Counts, which wgbs-bin and call-dmrs take in place of calls.",
            "counts",
            Kind.METHYLATION_COUNTS,
            INTERNAL,
        ),
    ],
    format: methylation.Formats = None,
    threads: Threads = 1,
) -> methylation.MethylationFindings:
    """Parse one sample's methylation calls once, into compact counts.

    CALLS are replicates, whose CG rows are pooled.
    """
    with methylation.open_sample(calls, genome, format, threads) as (methylome, axis, found):
        write_counts(methylome, axis.genome, output)
    return found
