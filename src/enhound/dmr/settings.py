"""The constants of DMR calling. Defaults are those of He et al. 2017."""

from typing import Annotated

from enhound.base.options import Option, Settings


class DmrSettings(Settings):
    fdr: Annotated[
        float, Option("False discovery rate among differentially methylated sites.", 1e-9, 0.5)
    ] = 0.01
    merge_strands: Annotated[
        bool, Option("Pool the two strands of each CpG before testing for DMRs.")
    ] = False
    dmr_max_gap: Annotated[
        int, Option("Largest distance between neighbouring sites of a DMR, in bp.", 1, 100_000)
    ] = 250
    dmr_min_sites: Annotated[int, Option("Fewest significant sites in a DMR.", minimum=1)] = 2
    dmr_extension: Annotated[
        int, Option("Bases added to each side of a DMR.", minimum=0, maximum=1_000_000)
    ] = 150
    dmr_residual_tail: Annotated[
        float,
        Option(
            "A sample is hyper- or hypomethylated at a site if its residual is in this tail of "
            "those at sites that are not significant.",
            1e-4,
            0.5,
        ),
    ] = 0.01
