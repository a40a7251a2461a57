"""One sample's answer: sites with their methods, scores and nearest genes."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from enhound.genome import intervals


def score_sites(sites: pd.DataFrame, scores: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """Sites with an id, a score from 0 to 1000, and the methods that called them.

    `scores` are each method's, from 0 to 1 and NaN where it made no call. A site has the better
    of them, so a score means the same whichever methods ran. If the other is above 0.5 too, it
    closes a part of the gap to 1.
    """
    other, best = np.sort(np.nan_to_num([scores["reptile"], scores["gep"]]), axis=0)
    agreed = best + (1 - best) * np.maximum(2 * other - 1, 0)
    by_reptile, by_gep = ~np.isnan(scores["reptile"]), ~np.isnan(scores["gep"])
    return sites[["chrom", "start", "end"]].assign(
        id=region_ids(sites),
        score=np.rint(1000 * agreed).astype(np.int64),
        methods=np.array(["", "reptile", "gep", "reptile,gep"])[by_reptile + 2 * by_gep],
        reptile_score=np.rint(1000 * scores["reptile"]),
        gep_score=np.rint(1000 * scores["gep"]),
        centred_on=sites["centred_on"],
    )


def region_ids(regions: pd.DataFrame) -> list[str]:
    """Names made of the coordinates, which no other call or option can change."""
    places = zip(*(regions[name].tolist() for name in ("chrom", "start", "end")), strict=True)
    return [f"{chrom}:{start}-{end}" for chrom, start, end in places]


def with_nearest_tss(sites: pd.DataFrame, tss: pd.DataFrame | None) -> pd.DataFrame:
    """Adds the TSS closest to each centre; the cells are missing where there is none."""
    if tss is None:
        return sites.assign(nearest_tss=np.nan, tss_distance=np.nan, nearest_gene=np.nan)
    # The first row at a position is its coding transcript, if it has one.
    tss = tss.drop_duplicates(["chrom", "start"], ignore_index=True)
    closest, distance = intervals.nearest(intervals.centres(sites), tss)
    found = tss.astype({"start": "Int64"}).reindex(closest).set_index(sites.index)
    return sites.assign(
        nearest_tss=found["start"],
        tss_distance=pd.array(np.where(closest < 0, np.nan, distance), dtype="Int64"),
        nearest_gene=found["gene"].where(found["gene"] != ""),
    )


def near_promoter(sites: pd.DataFrame, promoter_tss: pd.DataFrame, distance: int) -> np.ndarray:
    return intervals.nearest(intervals.centres(sites), promoter_tss)[1] <= distance


def without_weakest(enhancers: pd.DataFrame, most: int) -> pd.DataFrame:
    """At most `most` rows, if dropping those that only GEP called can do it.

    The number of peaks follows the caller's leniency and the depth; the number of enhancers
    should not. Of equal scores, the later position goes first.
    """
    spare = enhancers.loc[enhancers["methods"] == "gep", "score"].iloc[::-1]
    weakest = spare.sort_values(kind="stable").index[: max(len(enhancers) - most, 0)]
    return enhancers.drop(weakest)
