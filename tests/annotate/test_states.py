import numpy as np

from enhound.annotate.states import joined, marked_sites, states_at, strong_peaks
from enhound.genome.chromosomes import Genome

GENOME = Genome({"a": 1_000_000, "unmeasured": 50_000_000})


def spans(*pairs):
    starts, ends = np.array(pairs, int).reshape(-1, 2).T
    return GENOME.spans(np.zeros(len(starts), int), starts, ends)


def test_faint_domains_do_not_count_as_a_mark():
    peaks = spans((0, 300_000), (400_000, 440_000), (500_000, 520_000), (600_000, 601_000))
    strong = strong_peaks(peaks.assign(strength=[2, 5, 4, 9]), GENOME)
    assert sorted(strong["start"]) == [400_000, 500_000, 600_000]
    assert len(strong_peaks(peaks.assign(strength=0), GENOME)) == 4


def test_each_site_gets_the_first_state_that_fits():
    pieces = marked_sites(
        enhancers=spans((100, 600)),
        priming=spans((10_000, 13_000), (20_000, 21_000), (30_000, 31_000)),
        acetylated=spans((10_000, 10_500), (30_000, 31_000)),
        silenced=spans((20_500, 90_000)),
    )
    states = joined(pieces)
    assert states[["start", "end", "state"]].to_numpy().tolist() == [
        [100, 600, "active"],
        [10_000, 11_000, "active"],
        [11_000, 13_000, "primed"],
        [20_000, 21_000, "poised"],
        [30_000, 31_000, "active"],
    ]
    sites = spans((0, 500), (10_900, 11_400), (20_000, 20_500), (50_000, 50_500))
    assert list(states_at(sites, {"x": states})["x"]) == ["active", "primed", "poised", "none"]
