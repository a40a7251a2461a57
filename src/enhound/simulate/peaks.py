"""What a peak caller would report: most true sites, some false ones, and noisy signal values."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.marks import (
    OPEN_CHROMATIN,
    Role,
    fills,
    main_mark,
)
from enhound.genome import intervals
from enhound.simulate.chromatin import enrichment
from enhound.simulate.genes import genes
from enhound.simulate.levels import HISTONE_MARKS
from enhound.simulate.settings import Sequencing
from enhound.simulate.truth import Kind, PlantedTruth, State

TISSUE_FACTOR = "TF"
NOISE = 0.5  # standard deviation of a site's measured log2 excess
DETECTED = 1.2  # the excess that is called: 1% of unmarked sites reach it, as with the false peaks
FALSE_PEAKS_PER_MB = 4
_OPEN = {
    State.ENHANCER: 3.5,
    State.PRIMED: 1.2,
    State.PROMOTER: 4.5,
    State.BIVALENT: 2.0,
    State.INSULATOR: 3.0,
}
# Mean log2 excess by state, and half the peak's width.
NARROW_MARKS = {
    **{mark: (_OPEN, reach) for mark, reach in zip(OPEN_CHROMATIN, (110, 200), strict=False)},
    main_mark(Role.COACTIVATOR): (
        {State.ENHANCER: 1.5, State.PRIMED: -0.5, State.PROMOTER: -0.1},
        190,
    ),
    main_mark(Role.INSULATOR): ({State.INSULATOR: 4.0, State.PROMOTER: -0.5}, 120),
    main_mark(Role.POLYMERASE): ({State.PROMOTER: 3.0, State.ENHANCER: -0.3}, 300),
    TISSUE_FACTOR: ({State.ENHANCER: 1.4, State.PROMOTER: 0.1}, 140),
}
PEAK_MARKS = (*NARROW_MARKS, *HISTONE_MARKS, main_mark(Role.GENE_BODY))


def _excess(truth: PlantedTruth, column: int, mark: str) -> NDArray[np.float64]:
    elements = truth.elements
    if mark in NARROW_MARKS:
        means = np.array([NARROW_MARKS[mark][0].get(state, -9) for state in State])
        return np.asarray(means[elements.state[:, column]] + 0.9 * elements.strength[:, column])
    if fills(mark, Role.GENE_BODY):
        return np.where(elements.state[:, column] == State.PROMOTER, 2.0, -9)
    excess = enrichment(elements, column, mark).astype(np.float64)
    if fills(mark, Role.PRIMING):
        # Callers gather this mark over kilobases, and find it on the flanks of promoters too.
        flanked = elements.state[:, column] == State.PROMOTER
        excess = np.where(flanked, 1.7, excess + 0.8 * (excess > 0))
    return np.where(excess > 0, excess, -9)


def peaks(truth: PlantedTruth, sample: str, mark: str, sequencing: Sequencing) -> pd.DataFrame:
    """narrowPeak's ten columns for a narrow mark, else broadPeak's nine."""
    rng = truth.stream("peaks", sample, mark)
    elements, narrow = truth.elements, mark in NARROW_MARKS
    fold = np.exp2(_excess(truth, truth.samples.index(sample), mark))
    excess = np.log2(1 + sequencing.antibody_strength * (fold - 1).clip(-0.99))
    excess += rng.normal(0, NOISE, len(elements)) * (fold > 0.01)
    excess[elements.kind == Kind.ARTEFACT] = 3
    found = excess > DETECTED

    megabases = sum(truth.genome.sizes.values()) / 1e6
    chrom, centre = truth.anywhere(rng, rng.poisson(FALSE_PEAKS_PER_MB * megabases))
    if narrow:
        reach = np.full(found.sum() + len(centre), NARROW_MARKS[mark][1])
    else:
        true_reach = elements.reach[found] * np.sqrt(excess[found] / 2)
        reach = np.r_[true_reach, np.full(len(centre), 150)]
    reach = (reach * rng.lognormal(0, 0.2, len(reach))).astype(np.int64)
    if fills(mark, Role.POLYCOMB):  # most of it lies in wide domains, away from the elements
        reach[found.sum() :] = rng.integers(1000, 20_000, len(centre))
    signal = np.exp2(np.r_[excess[found], DETECTED + rng.exponential(0.3, len(centre))])
    shift = rng.normal(0, 0.1 * reach[: found.sum()]).astype(np.int64)
    centre = np.r_[elements.centre[found] + shift, centre]
    called = truth.regions(np.r_[elements.chrom[found], chrom], centre, reach)
    if fills(mark, Role.GENE_BODY):  # it covers the bodies of transcribed genes
        is_promoter = elements.kind == Kind.PROMOTER
        bodies = genes(truth).loc[found[is_promoter], ["start", "end"]]
        called.loc[np.flatnonzero(is_promoter[found]).tolist(), ["start", "end"]] = (
            bodies.to_numpy()
        )

    called = intervals.sort(called.assign(signal=2 * signal, summit=centre - called["start"]))
    table = called[["chrom", "start", "end"]].assign(
        name=[f"peak_{number + 1}" for number in range(len(called))],
        score=(30 * called["signal"]).clip(upper=1000).astype(int),
        strand=".",
        signal=called["signal"].round(3),
        p=(2.5 * called["signal"]).round(2),
        q=(2.5 * called["signal"] - 2).round(2),
    )
    return table.assign(summit=called["summit"]) if narrow else table
