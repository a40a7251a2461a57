"""Small genomes and large cohorts give chance much room, and must draw no alarm for it."""

import numpy as np
import pytest
from sheet_windows import File, refusals, swap_samples

from enhound.genome.chromosomes import Genome
from enhound.quality import agreement
from enhound.quality.checks import check_profiles
from enhound.quality.grid import Grid
from enhound.quality.profile import Source
from enhound.simulate.peaks import peaks
from enhound.simulate.planting import plant
from enhound.simulate.settings import Design, Sequencing

GRID = Grid(Genome({"chr1": 2_000_000}))
MARKS = ("H3K27ac", "DNase", "H3K4me1")


def alarms(files):
    found = check_profiles([file.profile(GRID) for file in files])
    return {(finding.check, finding.sample) for finding in found if finding.is_alarm}


def test_many_replicates_are_never_refused_and_seldom_doubted():
    """The allowance of 2.5 standard errors leaves 0.6% of files to chance."""
    rng = np.random.default_rng(0)
    folds = 1 + 9 * (rng.random(GRID.size) < 0.06)
    sources = [Source(f"s{n}", m, "bigwig", f"{m}{n}") for n in range(200) for m in MARKS[:2]]
    files = [File(source, folds * rng.lognormal(0, 0.5, GRID.size)) for source in sources]
    found = check_profiles([file.profile(GRID) for file in files])
    assert not refusals(found)
    assert sum(finding.is_alarm for finding in found) < 0.02 * len(files)


def test_a_swap_is_found_among_many_samples():
    truth = plant(Design(genome_size=2_000_000, chromosomes=1, samples=100))
    files = [
        File(
            Source(sample, mark, "peaks", sample + mark),
            GRID.from_peaks(
                peaks(truth, sample, mark, Sequencing()).rename(columns={"signal": "strength"})
            ),
        )
        for sample in truth.samples
        for mark in MARKS
    ]
    swapped = swap_samples(files, "H3K27ac", "heart", "limb")
    assert set() < alarms(swapped) <= {("sample-swap", "heart"), ("sample-swap", "limb")}


@pytest.mark.parametrize(("domains", "expected"), [(1, set()), (20, {("inactive-mark", "s")})])
def test_one_shared_domain_is_no_proof_of_a_swap_but_many_are(domains, expected):
    rng = np.random.default_rng(0)
    shared = np.isin(np.arange(GRID.size) // 50, range(domains))
    shared &= np.arange(GRID.size) % 50 < 40 // domains
    files = [
        File(Source("s", mark, "bigwig", mark), rng.random(GRID.size) + 9 * shared)
        for mark in ("H3K27ac", "H3K27me3")
    ]
    assert alarms(files) == expected


def test_the_jackknife_equals_a_plain_one():
    rng = np.random.default_rng(0)
    ours, other = (rng.exponential(1, 25).repeat(40).astype(np.float32) for _ in range(2))
    theirs, stretch = ours + 2 * other, np.arange(1000) // 50
    values = [np.corrcoef(ours[stretch != n], theirs[stretch != n])[0, 1] for n in range(20)]
    plain = np.corrcoef(ours, theirs)[0, 1], np.std(values) * np.sqrt(19)
    assert agreement.correlation_and_error(ours, theirs) == pytest.approx(plain, rel=1e-4)
