"""Whether a sample's peaks tell which promoters are active.

Peaks miss active promoters if the list is short or was filtered. Taken for inactive, those would
leave each gene without rivals and with a weak promoter, and both raise all its scores.
"""

import logging
from collections.abc import Iterable
from dataclasses import replace

import pandas as pd

from enhound.base.marks import ACTIVITY_MARK
from enhound.genome import intervals
from enhound.links.genes import MOST_CODING, PROMOTER_FLANK, identified
from enhound.links.inputs import CHROMATIN, LinkInputs, pooled
from enhound.links.strength import NUCLEOSOME, widened

log = logging.getLogger(__name__)

# In three cell lines, H3K27ac reaches 53 to 58% of coding promoters, and DNase about 70%.
FEWEST_REACHED = 0.4
# Beside the other mark. Open peaks place the sites, so a short list of them does more harm.
_FEWEST_TO_HELP = {"open": FEWEST_REACHED, "acetylated": 0.25}
_MARKS = {"open": "open chromatin", "acetylated": ACTIVITY_MARK}


def with_telling_marks(inputs: LinkInputs) -> LinkInputs:
    """Without a mark that misses promoters, if the other finds them: that does better alone."""
    tss = identified(inputs.tss)
    if _cannot_tell(_reached(tss, inputs, ["trimethylated"])):
        inputs = replace(inputs, trimethylated=())
    reached = _reached(tss, inputs, CHROMATIN)
    if _cannot_tell(reached):
        poor = _surely_below(reached, dict.fromkeys(reached, FEWEST_REACHED), inputs)
        which = " with H3K4me3" if inputs.trimethylated else ""
        _warn(poor, f"links assume that every coding gene{which} has an active promoter")
        return inputs
    poor = _surely_below(reached, _FEWEST_TO_HELP, inputs)
    _warn(poor, "links are scored without them")
    return inputs.only(set(inputs.kinds).difference(poor))


def misses_promoters(tss: pd.DataFrame, inputs: LinkInputs) -> bool:
    """If so, the `assumed_active` genes count as active, whatever these peaks say."""
    return _cannot_tell(_reached(tss, inputs, CHROMATIN))


def assumed_active(coding: pd.DataFrame) -> pd.DataFrame:
    """All of these genes, but for those at which the sample's H3K4me3 finds nothing."""
    return coding[coding["trimethylated_rank"] != 0] if "trimethylated_rank" in coding else coding


def _cannot_tell(reached: dict[str, float]) -> bool:
    return all(share < FEWEST_REACHED for share in reached.values())


def _surely_below(
    reached: dict[str, float], limits: dict[str, float], inputs: LinkInputs
) -> dict[str, float]:
    """By two standard errors, as among a dozen genes few may be on by chance."""
    genes = max(int(inputs.tss["coding"].sum()), 1)
    return {
        kind: share
        for kind, share in reached.items()
        if share + 2 * (limits[kind] * (1 - limits[kind]) / genes) ** 0.5 < limits[kind]
    }


def _warn(reached: dict[str, float], outcome: str) -> None:
    if reached:
        log.warning(
            "The peaks of %s of promoters, where over half is usual, so %s. "
            "The cause may be a weak ChIP, a short or filtered peak list, or many non-coding "
            "genes in an annotation without biotypes.",
            " and those of ".join(f"{_MARKS[k]} reach {share:.0%}" for k, share in reached.items()),
            outcome,
        )


def _reached(tss: pd.DataFrame, inputs: LinkInputs, kinds: Iterable[str]) -> dict[str, float]:
    """For each mark, the share of coding genes with a peak at a TSS, on the peaks' chromosomes.

    With no biotypes all genes pass for coding, though most are pseudogenes and the like, which are
    off and seldom have a second TSS. So there a gene counts once for each TSS, and as many as
    exceed a genome's coding genes do not count.
    """
    coding = tss[tss["coding"]]
    counted = coding if tss["coding"].all() else coding.drop_duplicates("number")
    surplus = 1 - MOST_CODING / max(coding["number"].nunique(), MOST_CODING)

    def share(peaks: pd.DataFrame) -> float:
        genes = counted.loc[counted["chrom"].isin(peaks["chrom"].unique()), "number"]
        found = intervals.overlaps(widened(coding, PROMOTER_FLANK + NUCLEOSOME), peaks)
        total = len(genes) - surplus * genes.nunique()
        return genes.isin(coding.loc[found, "number"]).sum() / total if total else 1.0

    marks = inputs.promoter_marks
    return {kind: share(pooled(marks[kind])) for kind in kinds if kind in marks}
