import numpy as np
import pytest
from scipy import special, stats

from enhound.evaluate.enrichment_fisher import log_tail


@pytest.mark.parametrize("largest", [4, 40, 900])
def test_every_tail_equals_that_of_a_plain_convolution_of_logs(largest):
    rng = np.random.default_rng(largest)
    ours, theirs = rng.integers(1, largest, (2, 6))
    marked = rng.integers(ours + theirs + 1)
    logs = np.zeros(1)
    for own, other, hits in zip(ours, theirs, marked, strict=True):
        counts = np.arange(min(own, hits) + 1)
        wider = np.full(len(logs) + counts[-1], -np.inf)
        for count, log in enumerate(stats.hypergeom.logpmf(counts, own + other, hits, own)):
            part = wider[count : count + len(logs)]
            part[:] = np.logaddexp(part, logs + log)
        logs = wider
    for observed in np.linspace(0, len(logs) - 1, 25).astype(int):
        plain = special.logsumexp(logs[observed:])
        assert log_tail(observed, ours, theirs, marked) == pytest.approx(plain, abs=1e-8)
