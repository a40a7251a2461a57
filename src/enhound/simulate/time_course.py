"""A cohort as the days of a time course, over which enhancers switch on and off in waves."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.base.errors import UsageError
from enhound.simulate.truth import Kind, PlantedTruth, State

WAVES = ("early", "transient", "late")  # each is active in a third of the days
STEADY = 0.6  # of the enhancers


def as_time_course(truth: PlantedTruth) -> PlantedTruth:
    """Every day is as the first sample, except for the waves."""
    elements, days = truth.elements, len(truth.samples)
    if days < len(WAVES):
        raise UsageError(f"--time-course needs {len(WAVES)} or more --samples.")
    rng = truth.stream("time course")
    wave = rng.integers(len(WAVES), size=(len(elements), 1))
    is_on = (rng.random(wave.shape) < STEADY) | (wave == _thirds(days))
    is_enhancer = (elements.kind == Kind.ENHANCER)[:, None]
    state = np.where(
        is_enhancer, np.where(is_on, State.ENHANCER, State.SILENT), elements.state[:, :1]
    )
    demethylation = np.where(is_enhancer, is_on, elements.demethylation[:, :1])
    planted = replace(
        elements,
        state=state.astype(np.int8),
        strength=np.repeat(elements.strength[:, :1], days, axis=1),
        demethylation=demethylation.astype(np.float32),
    )
    names = [f"day{day}" for day in range(days)]
    return replace(truth, samples=names, elements=planted, is_time_course=True)


def _thirds(days: int) -> NDArray[np.int64]:
    return ((np.arange(days) + 0.5) * len(WAVES) / days).astype(np.int64)


def waves(truth: PlantedTruth) -> pd.DataFrame:
    """The enhancers that change, each named by its wave."""
    enhancers = truth.elements.of_kind(Kind.ENHANCER)
    changing = enhancers[(enhancers.state != State.ENHANCER).any(axis=1)]
    wave = _thirds(len(truth.samples))[(changing.state == State.ENHANCER).argmax(axis=1)]
    return truth.regions(changing.chrom, changing.centre, 500).assign(name=np.array(WAVES)[wave])
