"""Unusual but sound data are at worst doubted, while the mix-ups that they resemble are refused."""

import numpy as np
import pandas as pd
import pytest
from sheet_windows import File, refusals, swap_control, swap_marks, swap_samples

from enhound.genome.chromosomes import Genome
from enhound.quality.checks import check_profiles
from enhound.quality.grid import WIDTH, Grid
from enhound.quality.profile import Source

WINDOWS = 60_000
RNG = np.random.default_rng(0)
PROMOTERS, ENHANCERS = np.split(RNG.permutation(np.arange(30, WINDOWS - 30, 6))[:3000], [800])
TSS = pd.DataFrame({"chrom": "chr1", "start": PROMOTERS * WIDTH, "end": PROMOTERS * WIDTH + 1})
GRID = Grid(Genome({"chr1": WINDOWS * WIDTH}), TSS)
STRENGTH = RNG.lognormal(0, 0.5, WINDOWS)
DOMAINS = np.flatnonzero((RNG.random(WINDOWS // 20) < 0.15).repeat(20))


def library(mark, *piles, sample="s", control=None):
    """Reads on a flat background. Each pile is some windows, and their usual number of reads."""
    rate = np.full(WINDOWS, 6.0)
    for windows, reads in piles:
        rate[windows] += reads * STRENGTH[windows]
    counts = np.random.default_rng(list(f"{sample}{mark}".encode())).poisson(rate).astype(float)
    source = Source(sample, mark, "reads", f"{sample}_{mark}", "" if control is None else "IgG")
    return File(source, counts, control)


ACETYL = library("H3K27ac", (PROMOTERS, 80), (ENHANCERS, 50))
OPEN = library("ATAC", (PROMOTERS, 80), (ENHANCERS, 40))
TRIMETHYL = library("H3K4me3", (PROMOTERS, 200), (ENHANCERS, 5))
OVER_GENES = library("H3K4me1", (PROMOTERS + 2, 40), (PROMOTERS + 3, 40))
IN_DOMAINS = library("H3K4me3", (DOMAINS, 40))


def findings(files):
    return check_profiles([file.profile(GRID) for file in files], "genes.gtf")


def course(waves_open, waves_acetylated, days=5):
    """`waves_*` say, for a day and a wave of enhancers, whether it has the mark."""
    wave = np.arange(len(ENHANCERS)) % 6
    return [
        library(mark, (PROMOTERS, 80), (ENHANCERS[has(day, wave)], 60), sample=str(day))
        for day in range(days)
        for mark, has in (("ATAC", waves_open), ("H3K27ac", waves_acetylated))
    ]


SOUND = {
    "plant H3K4me1": [ACETYL, OPEN, OVER_GENES],
    "plant H3K4me1 and H3K27ac alone": [ACETYL, OVER_GENES],
    "plant H3K36me3 too": [ACETYL, OPEN, OVER_GENES, library("H3K36me3", (PROMOTERS, 80))],
    "oocyte H3K4me3": [ACETYL, OPEN, IN_DOMAINS],
    "oocyte H3K4me3 and H3K27ac alone": [ACETYL, IN_DOMAINS],
    "oocyte H3K4me3 alone": [IN_DOMAINS],
    "H3K4me3 in domains and on promoters": [
        library("H3K27ac", (PROMOTERS, 120), (ENHANCERS, 40)),
        library("H3K4me3", (DOMAINS, 60), (PROMOTERS, 60)),
    ],
    "open sites without promoters": [ACETYL, TRIMETHYL, library("ATAC", (ENHANCERS, 40))],
    "opening comes first": course(lambda d, w: w <= d + 1, lambda d, w: w <= d),
    "passing waves": course(lambda d, w: w == d + 1, lambda d, w: w == d),
    "two days of them": course(lambda d, w: w == d + 1, lambda d, w: w == d, days=2),
    "three days of them": course(lambda d, w: w == d + 1, lambda d, w: w == d, days=3),
    "a daily cycle": course(lambda d, w: w == (d + 1) % 5, lambda d, w: w == d),
}


@pytest.mark.parametrize("case", SOUND)
def test_sound_data_are_doubted_and_not_refused(case):
    found = findings(SOUND[case])
    assert any(finding.is_alarm for finding in found)
    assert not refusals(found)


@pytest.mark.parametrize("copies", [10, 40, 200])
def test_an_igg_full_of_duplicates_is_not_taken_for_the_chip(copies):
    rng = np.random.default_rng(0)
    igg = rng.poisson(0.2, WINDOWS) * rng.geometric(1 / copies, WINDOWS).astype(float)
    assert not refusals(findings([library("H3K27ac", (ENHANCERS[:900], 40), control=igg)]))


def test_an_input_in_the_chips_place_is_refused():
    chip = library("H3K27ac", (ENHANCERS, 60), control=library("input").windows)
    assert [each.check for each in refusals(findings([swap_control(chip)]))] == ["chip-control"]


@pytest.mark.parametrize("mark", ["H3K4me1", "H3K4me3"])
def test_two_files_that_fit_each_others_mark_are_refused(mark):
    primed = library("H3K4me1", (ENHANCERS, 50))
    files = [ACETYL, OPEN, TRIMETHYL, primed, library("H3K27me3", (DOMAINS, 20))]
    assert not any(finding.is_alarm for finding in findings(files))
    refused = refusals(findings(swap_marks(files, "s", mark, "H3K27me3")))
    assert refused and all("fit each other's mark" in each.message for each in refused)


def test_narrow_h3k4me3_that_lies_on_nothing_is_refused():
    assert refusals(findings([ACETYL, OPEN, library("H3K4me3", (PROMOTERS + 21, 200))]))


@pytest.mark.parametrize("ring", ["03", "024"])
def test_samples_that_fit_each_others_file_are_refused(ring):
    files = course(lambda d, w: w == d, lambda d, w: w == d)
    for other in ring[1:]:
        files = swap_samples(files, "H3K27ac", ring[0], other)
    assert {finding.sample for finding in refusals(findings(files))} == set(ring)
