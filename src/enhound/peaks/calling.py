"""Peaks: where a library lies deeper than its background and its control explain."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from enhound.errors import InputError
from enhound.genome.chromosomes import plain_name
from enhound.parallel import ordered_map
from enhound.peaks import background, outlines
from enhound.peaks.background import Depth
from enhound.peaks.fragment_length import fragment_length
from enhound.peaks.library import Library
from enhound.peaks.pileup import Pileup, footprints
from enhound.peaks.settings import PeakSettings, Shape, shape_of
from enhound.peaks.significance import adjusted, poisson_scores

_EDGE_CHANCE = 1e-3  # a peak reaches as far as its points have a p-value below this
_MITOCHONDRION = {"m", "mito", "mtdna", "mitochondrion_genome"}


@dataclass(frozen=True, eq=False)
class Called:
    """`peaks` has chrom, start, end, summit, signal, and pvalue and qvalue as -log10."""

    peaks: pd.DataFrame
    shape: Shape
    fragment_length: int  # that single reads were extended to
    depth: Depth


def call_peaks(
    library: Library,
    control: Library | None,
    mark: str,
    settings: PeakSettings = PeakSettings(),
    threads: int = 1,
) -> Called:
    if control is not None and control.genome != library.genome:
        raise ValueError("a library and its control must be on one genome")
    shape = shape_of(mark, settings)
    numbers = _nuclear(library, mark)
    length = 0
    if not shape.cut_sites:
        length = settings.peak_fragment_length or fragment_length(library, numbers)
    chip = _Measured.of(library, numbers, shape, length, threads)
    other = None
    if control is not None:
        other = _Measured.of(control, _nuclear(control, "control"), shape, length, threads)

    found = list(ordered_map(lambda number: _candidates(chip, other, number), numbers, threads))
    columns = {name: np.concatenate([each[name] for each in found]) for name in found[0]}
    peaks = pd.DataFrame(columns)
    peaks["chrom"] = pd.Categorical.from_codes(columns["chrom"], pd.Index(library.genome.names))
    # Every point is a test but a peak is one discovery, so the rate holds for peaks, not bases.
    peaks["qvalue"] = adjusted(columns["pvalue"], chip.depth.span / shape.step)
    peaks = peaks[10.0 ** -peaks["qvalue"] <= settings.peak_fdr].reset_index(drop=True)
    return Called(peaks, shape, length, chip.depth)


def _nuclear(library: Library, role: str) -> list[int]:
    """The chromosomes with reads, less the mitochondrion, which can hold most of an ATAC."""
    names = library.genome.names
    numbers = np.flatnonzero(library.fragments).tolist()
    numbers = [number for number in numbers if plain_name(names[number]) not in _MITOCHONDRION]
    if not numbers:
        raise InputError(f"the {role} library has no usable reads outside the mitochondrion.")
    return numbers


@dataclass(frozen=True)
class _Measured:
    library: Library
    shape: Shape
    length: int
    depth: Depth

    @classmethod
    def of(
        cls, library: Library, numbers: list[int], shape: Shape, length: int, threads: int
    ) -> "_Measured":
        each = ordered_map(lambda n: footprints(library.reads(n), shape, length), numbers, threads)
        return cls(library, shape, length, Depth.of(each))

    def pileup(self, number: int) -> Pileup:
        return Pileup.of(self.library.reads(number), self.shape, self.length)


def _candidates(chip: _Measured, control: _Measured | None, number: int) -> dict[str, np.ndarray]:
    """One chromosome's peaks, before the false discovery rate is applied."""
    shape, depth, genome = chip.shape, chip.depth, chip.library.genome
    size, mean = genome.sizes[genome.names[number]], depth.within()
    pileup = chip.pileup(number)
    least = max(background.least_count(mean, _EDGE_CHANCE), int(shape.least_fold * mean))
    points, depths = pileup.deep_points(least, shape.step, size)

    usual = mean * background.regional_fold(pileup, depth, points, shape.region, size)
    expected, dispersion = usual, np.full(len(points), depth.clumping)
    if control:
        folds, grains = background.control_fold(control.pileup(number), control.depth, points)
        dispersion += np.where(mean * folds > usual, mean * grains, 0)
        expected = usual = np.maximum(usual, mean * folds)
    elif shape.narrow:
        expected = np.maximum(usual, mean * background.nearby_fold(pileup, depth, points))
    scores = poisson_scores(depths / dispersion, expected / dispersion)

    is_enriched = (scores >= -np.log10(_EDGE_CHANCE)) & (depths >= shape.least_fold * expected)
    points, depths, usual, scores = (each[is_enriched] for each in (points, depths, usual, scores))
    firsts = outlines.first_points(points, depths, shape)
    tops, summits = outlines.summits(points, depths, firsts)
    return {
        "chrom": np.full(len(firsts), number),
        "start": np.maximum(points[firsts] - shape.step // 2, 0),
        "end": np.minimum(np.maximum.reduceat(points, firsts) + shape.step // 2, size),
        "summit": summits,
        "signal": depths[tops] / usual[tops],
        "pvalue": np.maximum.reduceat(scores, firsts),
    }
