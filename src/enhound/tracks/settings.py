"""The constants of methylation and ChIP tracks."""

from typing import Annotated

from enhound.base.options import Option, Settings

_LONGEST = 10**6


class MethylationBins(Settings):
    wgbs_bin_size: Annotated[
        int, Option("Width of a bin of methylation, in bp.", 1, _LONGEST, short="bin_size")
    ] = 100


class CountSettings(Settings):
    chip_bin_size: Annotated[int, Option("Width of a bin of reads, in bp.", 1, _LONGEST)] = 100
    chip_fragment_length: Annotated[
        int, Option("Single-end reads are extended to this many bp.", 0, _LONGEST)
    ] = 300
    chip_min_mapq: Annotated[int, Option("Lowest mapping quality to count.", 0, 255)] = 10
    chip_max_insert: Annotated[
        int, Option("A pair that spans more bp than this counts as a single read.", 1, _LONGEST)
    ] = 2000


class FoldChangeSettings(Settings):
    chip_pseudocount: Annotated[
        float, Option("Reads per million added to both ChIP and control.", 1e-9, 1e9)
    ] = 0.01
    chip_control_flank: Annotated[
        int, Option("The control is averaged over this many bins on each side.", 0, _LONGEST)
    ] = 2
