"""Small genomes and large cohorts give chance much room, and must draw no alarm for it."""

import numpy as np
import pytest
from sheet_windows import File, swap_samples

from enhound.genome.chromosomes import Genome
from enhound.quality import agreement
from enhound.quality.checks import check_profiles
from enhound.quality.grid import Grid
from enhound.quality.profile import Source

GRID = Grid(Genome({"chr1": 2_000_000}))


def alarms(files):
    found = check_profiles([file.profile(GRID) for file in files])
    return {(finding.check, finding.sample) for finding in found if finding.is_alarm}


def cohort(samples, own_share):
    """Two marks on the same sites, of which a share is each sample's own."""
    rng = np.random.default_rng(0)
    common, files = rng.random(GRID.size) < 0.06, []
    for number in range(samples):
        sites = np.where(rng.random(GRID.size) < own_share, rng.random(GRID.size) < 0.06, common)
        for mark in "H3K27ac", "DNase":
            windows = rng.lognormal(0, 0.5, GRID.size) * (1 + 9 * sites)
            files.append(File(Source(f"s{number}", mark, "bigwig", f"{mark}{number}"), windows))
    return files


def test_none_of_many_replicates_is_taken_for_another():
    assert not alarms(cohort(200, own_share=0))


def test_a_swap_is_found_among_many_samples():
    swapped = swap_samples(cohort(200, own_share=0.45), "DNase", "s3", "s7")
    assert alarms(swapped) == {("sample-swap", "s3"), ("sample-swap", "s7")}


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
