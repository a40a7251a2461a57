"""Lay out a genome and decide what is active in each sample."""

import numpy as np
from numpy.typing import NDArray

from enhound.base.errors import UsageError
from enhound.genome.chromosomes import Genome
from enhound.simulate.chance import stream
from enhound.simulate.levels import HISTONE_MARKS
from enhound.simulate.settings import Design
from enhound.simulate.time_course import as_time_course
from enhound.simulate.truth import Kind, PlantedElements, PlantedTruth, State, locate

TISSUES = ("heart", "limb", "liver", "brain", "kidney", "lung", "stomach", "spleen", "thymus")
SLOT = 4000  # elements lie one to a slot, so their centres are 3 kb apart or more
PER_MB = {Kind.PROMOTER: 12.0, Kind.INSULATOR: 15.0, Kind.GAP: 6.0, Kind.ARTEFACT: 0.5}
REACH = {
    Kind.ENHANCER: (700, 1500),
    Kind.PROMOTER: (700, 1400),
    Kind.INSULATOR: (150, 300),
    Kind.DMR: (200, 700),
    Kind.GAP: (800, 2000),
    Kind.ARTEFACT: (300, 1200),
}
SHARED_BY_ALL = 0.3  # of a sample's enhancers
PRIMED = 0.15  # of the enhancer loci that a sample does not use
PROMOTERS_ON = 0.45  # of those that are not housekeeping; in all, six in ten, as in cell lines
PLANTED_MOTIFS = 4


def plant(design: Design) -> PlantedTruth:
    rng = stream(design.seed, "truth")
    genome = _genome(design)
    chrom, centre, kind = _places(design, genome, rng)
    count = len(kind)
    island = (kind == Kind.PROMOTER) & (rng.random(count) < 0.55)
    state = _states(kind, island, design.samples, rng)
    shortest, longest = np.array([REACH[each] for each in Kind])[kind].T
    strength = 0.87 * rng.normal(size=(count, 1)) + 0.5 * rng.normal(size=state.shape)
    demethylation = _demethylation(kind, state, rng)
    if design.same_methylation:
        demethylation[:] = demethylation[:, :1]
    # A motif goes with the first sample that uses the enhancer, as a tissue's factors would.
    motif = (state == State.ENHANCER).argmax(axis=1) % PLANTED_MOTIFS
    elements = PlantedElements(
        chrom=chrom,
        centre=centre,
        reach=rng.integers(shortest, longest, count),
        kind=kind,
        island=island,
        motif=np.where((kind == Kind.ENHANCER) & (rng.random(count) < 0.7), motif, -1),
        floor=np.where(island, 0.02, rng.beta(1.2, 8, count)),
        quirk=rng.standard_normal((count, len(HISTONE_MARKS)), dtype=np.float32),
        state=state,
        strength=strength.astype(np.float32),
        demethylation=demethylation,
    )
    samples = [
        TISSUES[index] if index < len(TISSUES) else f"sample{index + 1}"
        for index in range(design.samples)
    ]
    truth = PlantedTruth(genome, samples, elements, design.seed)
    return as_time_course(truth) if design.time_course else truth


def _genome(design: Design) -> Genome:
    shares = np.linspace(3, 1, design.chromosomes)
    lengths = (design.genome_size * shares / shares.sum()).astype(np.int64)
    lengths[0] += design.genome_size - lengths.sum()
    if lengths[-1] < 500 or lengths[0] > 2**29:
        raise UsageError(
            f"the chromosomes would be {lengths[-1]:,} to {lengths[0]:,} bases long, and must be "
            f"500 to {2**29:,}. Change --genome-size or --chromosomes."
        )
    return Genome({f"chr{index + 1}": int(length) for index, length in enumerate(lengths)})


def _loci_per_enhancer(samples: int) -> float:
    """More samples use more loci between them, up to a limit."""
    return min((1 + samples) / 2, 3)


def _places(
    design: Design, genome: Genome, rng: np.random.Generator
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    slots = genome.lengths // SLOT
    total = int(slots.sum())
    per_mb = {**PER_MB, Kind.ENHANCER: design.enhancers_per_mb * _loci_per_enhancer(design.samples)}
    counts = [round(density * total * SLOT / 1e6) for density in per_mb.values()]
    dmrs = round(design.other_dmrs_per_mb * total * SLOT / 1e6)
    if max(sum(counts), dmrs) > total:
        raise UsageError(
            "there is no room for so many elements. "
            "Lower --enhancers-per-mb or --other-dmrs-per-mb."
        )
    kind = np.repeat([*per_mb, Kind.DMR], [*counts, dmrs])
    chrom, slot = locate(
        np.r_[rng.permutation(total)[: sum(counts)], rng.permutation(total)[:dmrs]], slots
    )
    # The other DMRs have slots of their own, between those of the rest.
    centre = slot * SLOT + np.where(kind == Kind.DMR, 500, SLOT // 2)
    centre += rng.integers(-500, 500, len(kind))
    order = np.lexsort((centre, chrom))
    return chrom[order], centre[order], kind[order]


def _states(
    kind: NDArray[np.int64], island: NDArray[np.bool_], samples: int, rng: np.random.Generator
) -> NDArray[np.int8]:
    by_locus = rng.random((len(kind), 1))
    by_sample = rng.random((len(kind), samples))
    loci = _loci_per_enhancer(samples)
    used = (1 - SHARED_BY_ALL) / (loci - SHARED_BY_ALL)
    enhancer, promoter = kind[:, None] == Kind.ENHANCER, kind[:, None] == Kind.PROMOTER
    housekeeping = island[:, None] & (by_locus < 0.6)
    rules = {
        State.ENHANCER: enhancer & ((by_locus < SHARED_BY_ALL / loci) | (by_sample < used)),
        State.PRIMED: enhancer & (by_sample < used + PRIMED * (1 - used)),
        State.PROMOTER: promoter & (housekeeping | (by_sample < PROMOTERS_ON)),
        State.BIVALENT: island[:, None],
        State.INSULATOR: kind[:, None] == Kind.INSULATOR,
    }
    return np.select(list(rules.values()), list(rules), State.SILENT).astype(np.int8)


def _demethylation(
    kind: NDArray[np.int64], state: NDArray[np.int8], rng: np.random.Generator
) -> NDArray[np.float32]:
    loss = np.select([state == State.SILENT, state == State.PRIMED], [0, 0.45], 1)
    dmrs = np.flatnonzero(kind == Kind.DMR)
    lowered = rng.random((len(dmrs), state.shape[1])) < 0.2
    lowered[np.arange(len(dmrs)), rng.integers(state.shape[1], size=len(dmrs))] = True
    loss[dmrs] = lowered * rng.uniform(0.4, 1, (len(dmrs), 1))
    return loss.astype(np.float32)
