"""The candidate elements: every open or acetylated site, and the regions that have neither."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.links.genes import PROMOTER_FLANK, are_promoters
from enhound.links.inputs import LinkInputs, PeakFiles, pooled
from enhound.links.strength import FLOOR, Ruler, widened

NARROWEST = 500  # about what CRISPRi silences
WIDEST = 2_000
# Some callers report an amplified region as one peak, on top of the real ones within it.
_WIDEST_PEAK = 200_000
TYPICAL_PROMOTER = 0.3  # about the median activity at the genes that the screens tested


def candidate_elements(inputs: LinkInputs, promoters: pd.DataFrame) -> pd.DataFrame:
    """Sorted elements that do not overlap. `site` is false for those that only `regions` gave.

    Open sites come first, as they are the most exact; a later source adds only what they miss.
    With no peaks, the regions are sites. So are `promoters`, which are assumed to be active.
    """
    regions = [] if inputs.regions is None else [inputs.regions]
    if not (inputs.open or inputs.acetylated or regions):
        raise InputError("there is nothing to link: give DNase, ATAC or H3K27ac peaks, or regions.")
    if inputs.open or inputs.acetylated:
        exact = [peaks[peaks["end"] - peaks["start"] < _WIDEST_PEAK] for peaks in inputs.acetylated]
        vast = [peaks[peaks["end"] - peaks["start"] >= _WIDEST_PEAK] for peaks in inputs.acetylated]
        sites = (inputs.open, exact, vast, [promoters])
        sources = [*((files, True) for files in sites), (regions, False)]
    else:
        sources = [(regions, True), ([promoters], True)]
    found: list[pd.DataFrame] = []
    for files, site in sources:
        if any(map(len, files)):
            spans = pooled(files)
            padded = widened(
                spans, (NARROWEST - (spans["end"] - spans["start"])).clip(lower=0) // 2
            )
            new = _beside(spans, padded, pd.concat(found)) if found else padded
            found.append(_pieces(intervals.merge(new, -1)).assign(site=site))
    return intervals.sort(pd.concat(found).astype({"chrom": "category"}))


def with_promoter_neighbours(
    elements: pd.DataFrame, regions: pd.DataFrame | None, tss: pd.DataFrame
) -> pd.DataFrame:
    """Adds the regions that lie beside a promoter, but overlap only the promoter's own site.

    Scored as that site, they could be linked to any gene but the one next to them.
    """
    if regions is None:
        return elements
    promoter = are_promoters(elements, tss)
    beside = intervals.overlaps(regions, elements[promoter]) & ~are_promoters(regions, tss)
    beside &= ~intervals.overlaps(regions, elements[~promoter])
    added = regions.loc[beside, PLACE].drop_duplicates().assign(site=False)
    together = pd.concat([elements, added]).astype({"chrom": elements["chrom"].dtype})
    # They overlap a site, so sorting by start would not sort their centres.
    centres = intervals.on_axis(intervals.centres(together))[0]
    return together.iloc[np.argsort(centres, kind="stable")].reset_index(drop=True)


def _beside(spans: pd.DataFrame, padded: pd.DataFrame, taken: pd.DataFrame) -> pd.DataFrame:
    """The spans that overlap nothing taken, padded where there is room."""
    free, roomy = ~intervals.overlaps(spans, taken), ~intervals.overlaps(padded, taken)
    return pd.concat([padded[roomy], spans[free & ~roomy]])


def _pieces(spans: pd.DataFrame) -> pd.DataFrame:
    starts, widths = spans["start"].to_numpy(), (spans["end"] - spans["start"]).to_numpy()
    counts = -(-widths // WIDEST)
    row, piece = intervals.expand_ranges(np.zeros_like(counts), counts)
    start, end = (starts[row] + widths[row] * cut // counts[row] for cut in (piece, piece + 1))
    return spans.iloc[row].assign(start=start, end=end)


def with_strengths(
    elements: pd.DataFrame, inputs: LinkInputs, promoters: pd.DataFrame, scale: float
) -> pd.DataFrame:
    """Adds a column from 0 to 1 for each measure that the inputs allow, and ABC's `activity`.

    Sites at the assumed `promoters` are at least as strong as a typical one.
    """
    ruler = Ruler(elements, elements["site"].to_numpy(), scale)
    measures: dict[str, tuple[Callable[[pd.DataFrame], np.ndarray], PeakFiles]] = {
        "openness": (ruler.area, inputs.open),
        "acetylation": (ruler.area_around, inputs.acetylated),
        "acetylation_height": (ruler.height, inputs.acetylated),
        "acetylation_domain": (ruler.domain, inputs.acetylated),
        "factors": (lambda peaks: intervals.overlaps(elements, peaks), inputs.factors),
    }
    strengths = {
        name: np.mean([measure(peaks) for peaks in files], axis=0)
        for name, (measure, files) in measures.items()
        if files
    }
    assumed = ruler.sites & intervals.overlaps(elements, widened(promoters, PROMOTER_FLANK))
    for name in strengths.keys() - {"factors"}:
        strengths[name] = np.maximum(strengths[name], TYPICAL_PROMOTER * assumed)
    marks = [strengths[name] + FLOOR for name in ("openness", "acetylation") if name in strengths]
    activity = np.prod(marks, axis=0) ** (1 / len(marks)) if marks else 1.0
    return elements.assign(**strengths, activity=activity)
