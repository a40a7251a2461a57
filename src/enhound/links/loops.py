"""What chromatin loops say of a pair: whether one joins it, and how many part it."""

import numpy as np
import pandas as pd

from enhound.genome import intervals
from enhound.links.landscape import REACH, Landscape, Pairs

_SLACK = 10_000  # loop callers place an anchor only to within a bin or so
_SPAN = 1 << 33  # longer than any loop


class Loops:
    def __init__(self, anchors: pd.DataFrame, landscape: Landscape):
        self.landscape = landscape
        starts, ends = intervals.on_axis(anchors, landscape.elements)
        by_loop = pd.Series((starts + ends) // 2).groupby(anchors["loop"].to_numpy())
        lefts, rights = by_loop.min().to_numpy(), by_loop.max().to_numpy()
        slack = round(_SLACK * landscape.scale)
        # This also drops loops between chromosomes, and those with one known anchor.
        kept = (rights - lefts > 2 * slack) & (rights - lefts <= REACH * landscape.scale)
        lefts, rights = lefts[kept], rights[kept]
        self._joined = np.union1d(
            self._joins(lefts, rights, slack), self._joins(rights, lefts, slack)
        )
        lefts, rights = lefts - slack, rights + slack
        self._around_element = _depth(lefts, rights, landscape.centres)
        self._around_gene = _depth(lefts, rights, landscape.tss)
        # For each gene, how far each loop around it reaches to the left, and to the right.
        loop, gene = _inside(lefts, rights, landscape.tss)
        tss = landscape.tss[gene]
        reaches = [
            2 * gene * _SPAN + tss - lefts[loop],
            (2 * gene + 1) * _SPAN + rights[loop] - tss,
        ]
        self._reaches = np.sort(np.concatenate(reaches))

    def join(self, element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        """Whether the element is at one anchor of a loop, and the TSS at the other."""
        keys = self._key(element, gene)
        return np.searchsorted(self._joined, keys, "right") > np.searchsorted(self._joined, keys)

    def joined(self) -> Pairs:
        """Every pair that a loop joins."""
        gene, element = np.divmod(self._joined, len(self.landscape.centres))
        return element, gene

    def part(self, element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        """Of the loops around either, the share around only one. A count would grow with depth."""
        offset = self.landscape.centres[element] - self.landscape.tss[gene]
        side = (2 * gene + (offset > 0)) * _SPAN
        both = np.searchsorted(self._reaches, side + _SPAN) - np.searchsorted(
            self._reaches, side + np.abs(offset)
        )
        either = self._around_element[element] + self._around_gene[gene] - both
        return (either - both) / (either + 1)

    def _joins(self, near: np.ndarray, far: np.ndarray, slack: int) -> np.ndarray:
        loop, gene = _inside(far - slack, far + slack, self.landscape.tss)
        row, element = _inside(near[loop] - slack, near[loop] + slack, self.landscape.centres)
        return self._key(element, gene[row])

    def _key(self, element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        return gene * len(self.landscape.centres) + element


def _inside(lefts: np.ndarray, rights: np.ndarray, points: np.ndarray) -> intervals.Span:
    """Each span beside each point in it, ends included."""
    order = np.argsort(points, kind="stable")
    ordered = points[order]
    span, point = intervals.expand_ranges(
        np.searchsorted(ordered, lefts), np.searchsorted(ordered, rights, "right")
    )
    return span, order[point]


def _depth(lefts: np.ndarray, rights: np.ndarray, points: np.ndarray) -> np.ndarray:
    return np.searchsorted(np.sort(lefts), points, "right") - np.searchsorted(
        np.sort(rights), points
    )
