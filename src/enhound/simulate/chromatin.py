"""ChIP and control libraries: the expected fragments in each bin, and fragments drawn from that."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from enhound.base.marks import Role, fills
from enhound.simulate.chance import lognormal_field
from enhound.simulate.levels import HISTONE_MARKS
from enhound.simulate.settings import Sequencing
from enhound.simulate.truth import Kind, PlantedElements, PlantedTruth, State
from enhound.tracks.fold_change import Track, fold_change
from enhound.tracks.settings import FoldChangeSettings

BIN = 100
CONTROL = "control"
OFFSETS = np.arange(-40, 41)  # the bins around an element that it can enrich
# How often a 300 bp fragment touches each of the five bins around its middle, in halves.
HALVES = np.array([1, 2, 2, 2, 1])
ARTEFACT_PILE_UP = 25
POISED_EXCESS = 2.5  # log2, of H3K27me3
OPEN_CHROMATIN_BIAS = 0.3  # open chromatin shears more easily, in ChIP and control alike


def enrichment(elements: PlantedElements, sample: int, mark: str) -> NDArray[np.float32]:
    """Each element's log2 excess of the mark over the background."""
    model = HISTONE_MARKS[mark]
    table = np.zeros((len(State), 3), dtype=np.float32)
    for state, level in model.levels().items():
        table[state] = level.mean - model.background, level.slope, level.scatter
    mean, slope, scatter = table[elements.state[:, sample]].T
    quirk = elements.quirk[:, list(HISTONE_MARKS).index(mark)]
    if fills(mark, Role.POLYCOMB):
        mean = np.where(elements.poised(sample), POISED_EXCESS, mean)
    return mean + slope * elements.strength[:, sample] + scatter * quirk


def _profiles(elements: PlantedElements, sample: int, mark: str) -> NDArray[np.float64]:
    """The fold excess around each element: a hill with a dip where the nucleosome is missing."""
    distance = OFFSETS * BIN
    width = 700 + 0.6 * elements.reach[:, None]
    shape = np.exp(-((distance / width) ** 2)) * (1 - 0.25 * np.exp(-((distance / 150) ** 2)))
    shape /= shape[:, np.abs(distance) <= 1000].mean(axis=1, keepdims=True)
    return np.exp2(enrichment(elements, sample, mark)[:, None] * shape) - 1


def _spread(
    elements: PlantedElements, profiles: NDArray[np.float64], bins: int
) -> NDArray[np.float32]:
    """The sum of the elements' profiles along a chromosome."""
    margin = OFFSETS[-1]
    places = elements.centre[:, None] // BIN + OFFSETS + margin
    sums = np.bincount(places.ravel(), profiles.ravel(), minlength=bins + 2 * margin)
    return sums[margin : margin + bins].astype(np.float32)


def _bias(truth: PlantedTruth, chrom: str) -> NDArray[np.float32]:
    """The unevenness that every library shares: mappability, GC content, gaps and pile-ups."""
    bins = -(-truth.genome.sizes[chrom] // BIN)
    bias = lognormal_field(truth.stream("bias", chrom), bins, {8: 0.25, 500: 0.15})
    elements = truth.on(chrom)
    odd = elements[np.isin(elements.kind, [Kind.GAP, Kind.ARTEFACT]) | elements.island]
    change = np.select(
        [odd.kind == Kind.GAP, odd.kind == Kind.ARTEFACT],
        [-1, ARTEFACT_PILE_UP],
        OPEN_CHROMATIN_BIAS,
    )
    inside = np.abs(OFFSETS * BIN) <= odd.reach[:, None]
    bias *= np.maximum(1 + _spread(odd, change[:, None] * inside, bins), 0)
    return bias


@dataclass(frozen=True)
class SimulatedLibrary:
    """One sample's ChIP of one mark, or its `CONTROL`."""

    truth: PlantedTruth
    sample: str
    mark: str
    sequencing: Sequencing
    replicate: int = 1

    def stream(self, purpose: str, chrom: str, *more: object) -> np.random.Generator:
        later = (self.replicate,) * (self.replicate > 1)  # more replicates leave the first as it is
        return self.truth.stream(purpose, self.sample, self.mark, chrom, *more, *later)

    @property
    def depth(self) -> float:
        """Fragments per kb."""
        return self.sequencing.control_depth if self.mark == CONTROL else self.sequencing.chip_depth

    def counts(self) -> Iterator[tuple[str, NDArray[np.int64]]]:
        """For each chromosome, the fragments whose middle lies in each bin."""
        scale = np.float32(self.depth * BIN / 1000 / self._mean_binding())
        for chrom in self.truth.genome.names:
            rate = _bias(self.truth, chrom)
            rate *= scale * self._binding(chrom, len(rate))
            yield chrom, self.stream("reads", chrom, float(self.depth)).poisson(rate)

    def _marked(self, elements: PlantedElements) -> tuple[PlantedElements, NDArray[np.float64]]:
        column = self.truth.samples.index(self.sample)
        marked = elements[np.isin(elements.state[:, column], [*HISTONE_MARKS[self.mark].levels()])]
        return marked, self.sequencing.antibody_strength * _profiles(marked, column, self.mark)

    def _mean_binding(self) -> float:
        """Peaks take reads from the background. Some thousand elements show how many."""
        if self.mark == CONTROL:
            return 1
        step = 1 + len(self.truth.elements) // 20_000
        _, profiles = self._marked(self.truth.elements[::step])
        return 1 + float(profiles.sum()) * step * BIN / sum(self.truth.genome.sizes.values())

    def _binding(self, chrom: str, bins: int) -> NDArray[np.float32]:
        rng = self.stream("binding", chrom)
        if self.mark == CONTROL:
            return lognormal_field(rng, bins, {2: 0.3, 20: 0.2})
        unevenness = HISTONE_MARKS[self.mark].unevenness * self.sequencing.antibody_strength
        background = lognormal_field(rng, bins, {20: 0.85 * unevenness, 300: 0.5 * unevenness})
        excess = _spread(*self._marked(self.truth.on(chrom)), bins)
        # A peak adds to the background; a mark that is lost takes its share away.
        binding = background * np.clip(1 + excess, 0.02, 1) + np.maximum(excess, 0)
        binding *= lognormal_field(rng, bins, {2: 0.3})
        return binding


def fold_change_track(truth: PlantedTruth, sample: str, mark: str, sequencing: Sequencing) -> Track:
    """Straight from the counts, for cohorts too large to make as reads."""
    chip, control = (SimulatedLibrary(truth, sample, name, sequencing) for name in (mark, CONTROL))
    kilobases = sum(truth.genome.sizes.values()) / 1000
    chip_size, control_size = (round(2 * each.depth * kilobases) for each in (chip, control))
    for (chrom, above), (_, below) in zip(chip.counts(), control.counts(), strict=True):
        above, below = (np.convolve(counts, HALVES)[2:-2] for counts in (above, below))
        yield chrom, fold_change(above, below, chip_size, control_size, FoldChangeSettings())
