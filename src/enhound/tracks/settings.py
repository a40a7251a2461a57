"""The constants of methylation and ChIP tracks."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from enhound.base.errors import InputError
from enhound.base.options import Option, Settings, flag_of

_LONGEST = 10**6
MinMapq = Annotated[int, Option("Lowest mapping quality to count.", 0, 255)]
MaxInsert = Annotated[
    int, Option("A pair that spans more bp than this counts as a single read.", 1, _LONGEST)
]
FragmentLength = Annotated[
    int, Option("Single-end reads are extended to this many bp.", 0, _LONGEST)
]
KeepDuplicates = Annotated[
    bool, Option("Also count reads that are flagged as duplicates, as is usual for CUT&Tag.")
]
MIN_MAPQ, MAX_INSERT, FRAGMENT_LENGTH = 10, 2000, 300


class ReadFilter(NamedTuple):
    """The options that decide which read becomes which fragment."""

    chip_min_mapq: int = MIN_MAPQ
    chip_max_insert: int = MAX_INSERT
    chip_keep_duplicates: bool = False


class MethylationBins(Settings):
    wgbs_bin_size: Annotated[
        int, Option("Width of a bin of methylation, in bp.", 1, _LONGEST, short="bin_size")
    ] = 100


class CountSettings(Settings):
    chip_bin_size: Annotated[int, Option("Width of a bin of reads, in bp.", 1, _LONGEST)] = 100
    chip_fragment_length: FragmentLength = FRAGMENT_LENGTH
    chip_min_mapq: MinMapq = MIN_MAPQ
    chip_max_insert: MaxInsert = MAX_INSERT
    chip_keep_duplicates: KeepDuplicates = False


class FoldChangeSettings(Settings):
    chip_pseudocount: Annotated[
        float, Option("Reads per million added to both ChIP and control.", 1e-9, 1e9)
    ] = 0.01
    chip_control_flank: Annotated[
        int, Option("The control is averaged over this many bins on each side.", 0, _LONGEST)
    ] = 2


def require_same_options(used: Mapping[str, Any], wanted: Mapping[str, Any], path: Path) -> None:
    used = {"chip_keep_duplicates": False, **used}  # files of 0.2.0 do not state it
    for option, value in wanted.items():
        if used.get(option) != value:
            raise InputError(
                f"it was counted with {flag_of(option)} {used.get(option)}, but {value} is needed "
                "here. Count the reads again with the same options.",
                path,
            )
