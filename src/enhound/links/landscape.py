"""A sample's elements and genes on one axis, the pairs within reach, and ABC's score."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from enhound.genome import intervals
from enhound.links.elements import candidate_elements, with_promoter_neighbours, with_strengths
from enhound.links.expressed import WEIGHTS, Weights, chance_from_marks, with_states
from enhound.links.genes import (
    are_promoters,
    at_promoter,
    distance_scale,
    identified,
    tpm_of,
    with_promoter_strengths,
)
from enhound.links.inputs import LinkInputs
from enhound.links.promoters import assumed_active, misses_promoters
from enhound.links.starts import gene_starts
from enhound.links.strength import FLOOR

# Distances are human ones, and are scaled to the genome.
REACH = 2_000_000
FULL_CONTACT = 5_000
_PAIRS_AT_ONCE = 1 << 16
Pairs = tuple[np.ndarray, np.ndarray]  # rows of `elements`, and of `genes`


class Landscape:
    """Elements that are not sites are scored, but change the score of no other."""

    def __init__(self, inputs: LinkInputs, weights: Weights = WEIGHTS):
        tss = identified(inputs.tss)
        self.inputs = inputs
        self.scale = distance_scale(tss)
        self.assumes_promoters = misses_promoters(tss, inputs)
        starts = gene_starts(tss, inputs.promoter_marks)
        genes = starts[starts["main"]].reset_index(drop=True)
        coding = genes[genes["coding"]]
        assumed = assumed_active(coding) if self.assumes_promoters else coding[:0]
        elements = candidate_elements(inputs, assumed)
        elements = with_promoter_neighbours(elements, inputs.regions, coding)
        elements = with_strengths(elements, inputs, assumed, self.scale)
        genes = with_promoter_strengths(genes, elements)
        by_marks = chance_from_marks(genes, weights)
        if self.assumes_promoters:
            by_h3k4me3 = chance_from_marks(genes, {"trimethylated": weights["trimethylated"]})
            by_marks[coding.index] = np.nan_to_num(by_h3k4me3[coding.index], nan=1)
        tpm = tpm_of(genes, inputs.expression)
        self.genes = with_states(genes, by_marks, tpm, inputs.promoter_marks)
        self.elements = elements.assign(promoter=are_promoters(elements, coding))
        self.starts, self.ends = intervals.on_axis(elements)
        self.centres = (self.starts + self.ends) // 2
        self.tss = intervals.on_axis(self.genes, elements)[0]
        self.activity = elements["activity"].to_numpy()
        self.site_activity = self.activity * elements["site"].to_numpy()
        self.gene_activity = self.genes["activity"].to_numpy()
        self.rival_activity = self.gene_activity * self.genes["active"].to_numpy()

    def pairs(self, genes: np.ndarray) -> Iterator[Pairs]:
        """Every pair of these genes within reach, a few genes at a time."""
        firsts, lasts = self.around(self.tss, REACH)
        blocks = np.cumsum((lasts - firsts)[genes]) // _PAIRS_AT_ONCE
        for block in np.split(genes, np.flatnonzero(np.diff(blocks)) + 1):
            gene, element = intervals.expand_ranges(firsts[block], lasts[block])
            yield element, block[gene]

    def around(self, positions: np.ndarray, distance: int) -> tuple[np.ndarray, np.ndarray]:
        """The range of elements within a distance of each position."""
        bases = round(distance * self.scale)
        return (
            np.searchsorted(self.centres, positions - bases),
            np.searchsorted(self.centres, positions + bases, "right"),
        )

    def distance(self, element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        return np.abs(self.centres[element] - self.tss[gene])

    def linkable(self, element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        """Within reach, and not the gene's own promoter."""
        own = at_promoter(self.starts[element], self.ends[element], self.tss[gene])
        return ~own & (self.distance(element, gene) <= round(REACH * self.scale))

    def contact(self, element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        """How often they touch, by the power law that Hi-C follows."""
        full = FULL_CONTACT * self.scale
        return full / np.maximum(self.distance(element, gene), full)

    def abc(self, element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        """The element's share of the activity by contact that reaches the gene."""
        contact, activity = self.contact(element, gene), self.activity[element]
        uncounted = activity - self.site_activity[element]
        return activity * contact / (self._totals[0][gene] + uncounted * contact)

    def gene_share(self, element: np.ndarray, gene: np.ndarray) -> np.ndarray:
        """ABC turned round: the gene's share among the active genes that vie for the element."""
        contact, activity = self.contact(element, gene), self.gene_activity[gene]
        uncounted = activity + FLOOR - self.rival_activity[gene]
        return (activity + FLOOR) * contact / (self._totals[1][element] + uncounted * contact)

    @cached_property
    def _totals(self) -> tuple[np.ndarray, np.ndarray]:
        """Activity by contact: of all sites at each gene, and of all promoters at each element."""
        at_gene, at_element = np.zeros(len(self.tss)), np.zeros(len(self.centres))
        for element, gene in self.pairs(np.arange(len(self.tss))):
            contact = self.contact(element, gene)
            np.add.at(at_gene, gene, contact * self.site_activity[element])
            np.add.at(at_element, element, contact * self.rival_activity[gene])
        return at_gene, at_element
