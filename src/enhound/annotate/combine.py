"""Where sites lie among the genes."""

import numpy as np
import pandas as pd

from enhound.genome import intervals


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
