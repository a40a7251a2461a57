"""Which gene an enhancer is named for: the nearest active one, unless a loop says otherwise.

No rule built on the link scores named known targets more often in every cell type.
"""

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.links.landscape import REACH, Landscape
from enhound.links.loops import Loops

# Only where the nearest active gene is further than this did a loop's gene do better.
FAR = 100_000


def best_gene_rows(regions: pd.DataFrame, landscape: Landscape) -> np.ndarray:
    """For each region a row of the landscape's genes, or -1 if none is within reach."""
    rows = np.flatnonzero(landscape.genes["active"])
    closest, distance = intervals.nearest(intervals.centres(regions), landscape.genes.iloc[rows])
    best = np.append(rows, -1)[np.where(distance <= REACH * landscape.scale, closest, -1)]
    if landscape.inputs.loops is not None:
        far = np.flatnonzero(distance > FAR * landscape.scale)
        looped = _nearest_across_loops(regions.iloc[far], landscape, landscape.inputs.loops)
        best[far[looped["region"]]] = looped["gene"]
    return best


def _nearest_across_loops(
    regions: pd.DataFrame, landscape: Landscape, anchors: pd.DataFrame
) -> pd.DataFrame:
    """Each `region` that a loop joins to an active gene, with the nearest such `gene`."""
    element, gene = Loops(anchors, landscape).joined()
    joined = pd.DataFrame({"element": element, "gene": gene})
    joined["distance"] = landscape.distance(element, gene)
    joined = joined[landscape.genes["active"].to_numpy()[gene] & landscape.linkable(element, gene)]
    region, element = intervals.overlap_pairs(regions, landscape.elements)
    under = pd.DataFrame({"region": region, "element": element}).merge(joined)
    return under.sort_values("distance", kind="stable").drop_duplicates("region")
