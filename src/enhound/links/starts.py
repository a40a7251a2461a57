"""Which of an annotation's TSSs a sample uses.

A full annotation lists ten TSSs for each coding gene. Most are rare, or start an RNA that is
made at an enhancer, and would turn that enhancer into a promoter.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.genome.places import PLACE
from enhound.links.genes import MOST_CODING, PROMOTER_FLANK, identified
from enhound.links.inputs import PeakFiles, pooled
from enhound.links.strength import Ruler, widened

Marks = Mapping[str, PeakFiles]  # by kind, of `PROMOTER_MARKS`
_FIRST_NUCLEOSOMES = 2_000  # an active gene's histone marks lie downstream of its TSS
_OPEN_FLANK = 1_000
_USUALLY_MARKED = 0.6  # the share of coding genes with a peak at the promoter
# About 60% of coding genes are on, so this is the rank of a rather weak active promoter.
PROMOTER_RANK = 0.6
_ENHANCER_LEAD = 0.25  # how far an enhancer's rank in H3K27ac exceeds that in H3K4me3


def used_starts(tss: pd.DataFrame, marks: Marks) -> pd.DataFrame:
    """The TSSs that count: each coding gene's main one, and others that look like promoters."""
    starts = gene_starts(identified(tss), marks)
    return starts[starts["used"] | (starts["main"] & _are_weak_promoters(starts))]


def _are_weak_promoters(starts: pd.DataFrame) -> pd.Series:
    """With some H3K4me3, and too little H3K27ac for that to be a strong enhancer's."""
    ranks = starts.reindex(columns=["trimethylated_rank", "acetylated_rank"])
    lead = ranks["acetylated_rank"] - ranks["trimethylated_rank"]
    return (ranks["trimethylated_rank"] > 0) & (lead < _ENHANCER_LEAD)


def gene_starts(tss: pd.DataFrame, marks: Marks) -> pd.DataFrame:
    """A row for each promoter of `identified` TSSs, with whether it is `used`, and `main`.

    Each mark adds its `KIND_rank` among coding genes and its `KIND_cover`, both from 0 to 1.
    """
    starts = _promoters(tss)
    marks = {kind: files for kind, files in marks.items() if any(map(len, files))}
    for kind, files in marks.items():
        windows = _windows(starts, kind)
        starts[f"{kind}_rank"] = _rank(starts, windows, files)
        widths = (windows["end"] - windows["start"]).to_numpy()
        starts[f"{kind}_cover"] = intervals.covered_bases(windows, pooled(files)) / widths
    # Enhancers are as open and as acetylated as promoters. H3K4me3 tells them apart best.
    telling = ["trimethylated"] if "trimethylated" in marks else marks
    rank = starts[[f"{kind}_rank" for kind in telling]].min(axis=1).fillna(0)
    is_promoter = rank >= PROMOTER_RANK
    merits = starts.assign(is_promoter=is_promoter, rank=rank)
    merits = merits.sort_values(["coding", "is_promoter", "transcripts", "rank"], kind="stable")
    main = ~merits.duplicated("number", keep="last")
    used = is_promoter | (main & starts["coding"]) | (not marks)
    return starts.assign(main=main, used=used)


def _promoters(tss: pd.DataFrame) -> pd.DataFrame:
    """A gene's close TSSs as one, at the middle one, with the number of its `transcripts`."""
    ordered = tss.sort_values(["number", "coding", "start"])
    gaps = ordered.groupby(["number", "coding"])["start"].diff()
    by_promoter = ordered.groupby((~(gaps <= PROMOTER_FLANK)).cumsum())
    counts = by_promoter["start"].transform("size")
    middles = ordered.assign(transcripts=counts)[by_promoter.cumcount() == counts // 2]
    return middles.sort_index().reset_index(drop=True)


def _windows(starts: pd.DataFrame, kind: str) -> pd.DataFrame:
    """Where an active promoter has this mark. With no strand, that is on both sides."""
    if kind == "open":
        return widened(starts, _OPEN_FLANK)
    strand = starts.get("strand", pd.Series(".", starts.index))
    return starts[PLACE].assign(
        start=(starts["start"] - np.where(strand == "+", 0, _FIRST_NUCLEOSOMES)).clip(lower=0),
        end=starts["end"] + np.where(strand == "-", 0, _FIRST_NUCLEOSOMES),
    )


def _rank(starts: pd.DataFrame, windows: pd.DataFrame, files: PeakFiles) -> np.ndarray:
    """The share of coding genes that have no more signal; 0 where there is no peak.

    It is unknown on a chromosome with no peak at all. An annotation without biotypes lists far
    more genes than a genome has coding ones, and its surplus of unmarked ones does not count.
    """
    ruler = Ruler(windows, np.ones(len(windows), bool), 1)
    signal = np.mean([ruler.area(peaks) for peaks in files], axis=0)
    measured = starts["chrom"].isin(pooled(files)["chrom"].unique())
    rivals = starts["coding"] & measured
    genes = np.sort(pd.Series(signal)[rivals].groupby(starts["number"]).max())
    genes = genes[-max(MOST_CODING, round(np.count_nonzero(genes) / _USUALLY_MARKED)) :]
    weaker = np.searchsorted(genes, signal, "right")
    ranks = np.where(signal > 0, weaker / max(len(genes), 1), 0)
    return np.where(measured, ranks, np.nan)
