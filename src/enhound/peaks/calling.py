"""Peaks: where a library lies deeper than its background and its control explain."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.genome.contigs import foreign_contigs
from enhound.genome.library import Library, Reads
from enhound.peaks import background, outlines, strands
from enhound.peaks.background import Depth
from enhound.peaks.pileup import Pileup, footprints
from enhound.peaks.settings import PeakSettings, Shape, shape_of
from enhound.peaks.significance import adjusted, poisson_scores

_EDGE_CHANCE = 1e-3  # a peak reaches as far as its points have a p-value below this
_MOST_BIAS = 3  # fold, over a few kb, as seen in input libraries


@dataclass(frozen=True, eq=False)
class Called:
    """`peaks` has chrom, start, end, summit, signal, and pvalue and qvalue as -log10."""

    peaks: pd.DataFrame
    shape: Shape
    fragment_length: int  # that single reads were extended to
    has_mates: bool  # single reads that are both ends of fragments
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
    sample = list(strands.sample(library, numbers))
    has_mates, length = strands.are_mates(sample), 0
    if not shape.cut_sites:
        length = settings.peak_fragment_length or strands.fragment_length(sample)
    chip = _Measured.of(library, numbers, shape, length, threads)
    other = None
    if control is not None:
        other = _Measured.of(control, _nuclear(control, "control"), shape, length, threads)

    found = list(ordered_map(partial(_candidates, chip, other, has_mates), numbers, threads))
    columns = {name: np.concatenate([each[name] for each in found]) for name in found[0]}
    peaks = pd.DataFrame(columns)
    peaks["chrom"] = pd.Categorical.from_codes(columns["chrom"], pd.Index(library.genome.names))
    peaks = peaks[peaks["end"] - peaks["start"] >= shape.least_width].copy()
    # Every point is a test but a peak is one discovery, so the rate holds for peaks, not bases.
    peaks["qvalue"] = adjusted(peaks["pvalue"].to_numpy(), chip.depth.span / shape.step)
    peaks = peaks[10.0 ** -peaks["qvalue"] <= settings.peak_fdr].reset_index(drop=True)
    return Called(peaks, shape, length, has_mates, chip.depth)


def _nuclear(library: Library, role: str) -> list[int]:
    """The chromosomes with reads, less spike-ins and the mitochondrion, which can hold most."""
    names, foreign = library.genome.names, foreign_contigs(library.genome)
    numbers = np.flatnonzero(library.fragments).tolist()
    numbers = [number for number in numbers if names[number] not in foreign]
    if not numbers:
        raise InputError(
            f"the {role} library has no usable reads outside the mitochondrion and spike-ins."
        )
    return numbers


@dataclass(frozen=True)
class _Measured:
    library: Library
    shape: Shape
    length: int
    depth: Depth
    reads: Callable[[int], Reads]

    @classmethod
    def of(
        cls, library: Library, numbers: list[int], shape: Shape, length: int, threads: int
    ) -> "_Measured":
        # The mates of a short fragment are one observation, and those of a long one are two.
        rejoins = shape.cut_sites and strands.are_mates(list(strands.sample(library, numbers)))

        def reads(number: int) -> Reads:
            return strands.rejoined(library.reads(number)) if rejoins else library.reads(number)

        each = ordered_map(lambda n: footprints(reads(n), shape, length), numbers, threads)
        return cls(library, shape, length, Depth.of(each), reads)

    def pileup(self, number: int) -> Pileup:
        return Pileup.of(self.reads(number), self.shape, self.length)


def _candidates(
    chip: _Measured, control: _Measured | None, has_mates: bool, number: int
) -> dict[str, np.ndarray]:
    """One chromosome's peaks, before the false discovery rate is applied."""
    shape, depth, genome = chip.shape, chip.depth, chip.library.genome
    size, mean = genome.sizes[genome.names[number]], depth.within()
    pileup = chip.pileup(number)
    least = max(background.least_count(mean, _EDGE_CHANCE), int(shape.least_fold * mean))
    points, depths = pileup.deep_points(least, shape.step, size)

    regional = mean * background.regional_fold(pileup, depth, points, shape.region, size)
    usual = np.maximum(regional, mean)  # in a nearly empty background a few reads are no peak
    # A broad peak raises its own surroundings, so only a mild rise there is put down to bias.
    most = np.inf if shape.narrow else _MOST_BIAS * regional
    nearby = np.minimum(mean * background.nearby_fold(pileup, depth, points), most)
    dispersion = np.full(len(points), 2.0 if has_mates and not shape.cut_sites else 1.0)
    if control:
        theirs = control.pileup(number)
        nearby = np.minimum(nearby, mean * background.nearby_limit(theirs, control.depth, points))
        folds, grains = background.control_fold(theirs, control.depth, points)
        # A level that rests on a few of the control's reads is itself uncertain.
        dispersion += np.where(mean * folds > usual, mean * grains, 0)
        usual = np.maximum(usual, mean * folds)
    expected = np.maximum(usual, nearby)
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
