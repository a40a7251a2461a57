"""The planted truth: where each element lies, and its state in each sample."""

from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.genome.chromosomes import Genome
from enhound.simulate import chance


class Kind(IntEnum):
    ENHANCER = 0
    PROMOTER = 1
    INSULATOR = 2
    DMR = 3  # methylation differs between samples, chromatin does not
    GAP = 4  # no read maps here
    ARTEFACT = 5  # reads pile up in every library; blacklisted


class State(IntEnum):
    SILENT = 0
    ENHANCER = 1
    PRIMED = 2  # an enhancer with some H3K4me1 and lost methylation, but not active
    PROMOTER = 3
    BIVALENT = 4  # the CpG island of a silent gene
    INSULATOR = 5


@dataclass(frozen=True)
class PlantedElements:
    """One row for each element, in genome order."""

    chrom: NDArray[np.int64]  # index into the genome's names
    centre: NDArray[np.int64]
    reach: NDArray[np.int64]  # half the width of the gap, artefact or change in methylation
    kind: NDArray[np.int64]
    island: NDArray[np.bool_]
    motif: NDArray[np.int64]  # index of the motif at the centre, or -1
    floor: NDArray[np.float64]  # methylation at the centre when wholly demethylated
    quirk: NDArray[np.float32]  # by mark: standard normal taste of this locus for it
    state: NDArray[np.int8]  # by sample
    strength: NDArray[np.float32]  # by sample: standard normal
    demethylation: NDArray[np.float32]  # by sample: 0 is as the surroundings, 1 is the floor

    def __len__(self) -> int:
        return len(self.centre)

    def __getitem__(self, rows: slice | NDArray[Any]) -> "PlantedElements":
        return PlantedElements(*(getattr(self, column.name)[rows] for column in fields(self)))

    def poised(self, sample: int) -> NDArray[np.bool_]:
        """The third of the primed enhancers that also carry H3K27me3."""
        return (self.state[:, sample] == State.PRIMED) & (self.centre % 3 == 0)

    def of_kind(self, kind: Kind) -> "PlantedElements":
        return self[self.kind == kind]


@dataclass(frozen=True)
class PlantedTruth:
    genome: Genome
    samples: list[str]
    elements: PlantedElements
    seed: int
    is_time_course: bool = False

    def on(self, chrom: str) -> PlantedElements:
        first, last = np.searchsorted(self.elements.chrom, self.genome.number(chrom) + np.arange(2))
        return self.elements[first:last]

    def stream(self, *purpose: object) -> np.random.Generator:
        return chance.stream(self.seed, *purpose)

    def in_state(self, sample: str, state: State) -> PlantedElements:
        return self.elements[self.elements.state[:, self.samples.index(sample)] == state]

    def regions(
        self, chrom: NDArray[np.int64], centre: NDArray[np.int64], reach: NDArray[np.int64] | int
    ) -> pd.DataFrame:
        """Regions around the centres, cut at the chromosomes' ends."""
        return self.genome.spans(chrom, centre - reach, centre + reach)

    def anywhere(
        self, rng: np.random.Generator, count: int
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The chromosomes and positions of bases drawn evenly from the genome, in genome order."""
        sizes = self.genome.lengths
        return locate(np.sort(rng.integers(sizes.sum(), size=count)), sizes)

    def enhancers(self, sample: str) -> pd.DataFrame:
        """The sample's active enhancers as BED6; the score grows with their strength."""
        active = self.in_state(sample, State.ENHANCER)
        sharing = (active.state == State.ENHANCER).sum(axis=1)
        strength = active.strength[:, self.samples.index(sample)]
        return self.regions(active.chrom, active.centre, 500).assign(
            name=np.where(sharing == 1, "specific", "shared"),
            score=np.clip(500 + 150 * strength, 0, 1000).astype(int),
            strand=".",
        )

    def dmrs(self) -> pd.DataFrame:
        """Outside these regions all samples have the same true methylation."""
        differing = self.elements[np.ptp(self.elements.demethylation, axis=1) > 0]
        names = np.array([kind.name.lower() for kind in Kind])
        regions = self.regions(differing.chrom, differing.centre, differing.reach)
        return regions.assign(name=names[differing.kind])

    def extent(self, kind: Kind) -> pd.DataFrame:
        chosen = self.elements.of_kind(kind)
        return self.regions(chosen.chrom, chosen.centre, chosen.reach)


def locate(
    offsets: NDArray[np.int64], sizes: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Turn offsets into the joined chromosomes into chromosomes and offsets within them."""
    ends = np.cumsum(sizes)
    chrom = np.searchsorted(ends, offsets, side="right")
    return chrom, offsets - (ends - sizes)[chrom]
