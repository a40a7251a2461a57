"""What users can set in peak calling, and the shape of peak that each mark is expected to have."""

from dataclasses import dataclass
from typing import Annotated, Literal

from enhound.base.marks import mark_named
from enhound.base.options import Option, Settings


class PeakSettings(Settings):
    peak_fdr: Annotated[float, Option("False discovery rate among the peaks.", 0, 1)] = 0.05
    peak_shape: Annotated[
        Literal["auto", "open", "factor", "histone", "domain"],
        Option("The kind of peak to look for; by default the mark's usual one."),
    ] = "auto"
    peak_fragment_length: Annotated[
        int, Option("Single-end reads are extended to this many bp; 0 measures it.", 0, 10_000)
    ] = 0


@dataclass(frozen=True)
class Shape:
    """Lengths are in bp."""

    name: str
    reach: int  # a fragment, or a cut site, counts this far to either side
    step: int  # between the points that are tested
    gap: int  # enriched points this close are one peak
    least_width: int
    least_fold: float  # deep libraries make mere bias significant
    region: int  # the scale on which a rise is taken for copy number, not for enrichment
    cut_sites: bool = False
    narrow: bool = False


SHAPES = {
    shape.name: shape
    for shape in (
        Shape("open", 75, 10, 50, 50, 2, 200_000, cut_sites=True, narrow=True),
        Shape("factor", 0, 10, 50, 50, 2, 200_000, narrow=True),
        Shape("histone", 200, 50, 500, 200, 2, 500_000),
        Shape("domain", 2_000, 500, 5_000, 2_000, 1.5, 5_000_000),
    )
}


def shape_of(mark: str, settings: PeakSettings = PeakSettings()) -> Shape:
    return SHAPES[mark_named(mark).shape if settings.peak_shape == "auto" else settings.peak_shape]
