import numpy as np
import pandas as pd
import pytest
from reptile_cohort import (
    BINS,
    GENOME,
    SAMPLES,
    SITES,
    Cohort,
    Prediction,
    bins_of,
    site_regions,
    write_track,
)

from enhound.formats.bed import write_bed
from enhound.genome import intervals
from enhound.genome.windows import Windows
from enhound.reptile.surroundings import surrounding_levels

IN_DOMAIN = np.arange(BINS) // 3000 % 2 == 1


def test_they_are_the_median_of_100_kb_on_the_same_chromosome():
    grid, rng = Windows(GENOME, 2000, 100), np.random.default_rng(0)
    windows = grid.within(range(2))
    levels = rng.random(len(windows), np.float32)
    levels[(rng.random(len(levels)) < 0.2) | windows["start"].between(300_000, 500_000)] = np.nan
    apart = windows.assign(level=levels).query("start % 2000 == 0").dropna()
    found = surrounding_levels(levels, grid, range(2))
    for row in windows[::200].itertuples():
        near = apart["start"].between(row.start - 50_000, row.start + 50_000, inclusive="left")
        around = apart.loc[near & (apart["chrom"] == row.chrom), "level"]
        if row.start % 2000 == 0:
            plain = around.median() if len(around) >= 10 else np.nan
            assert found[row.Index] == pytest.approx(plain, nan_ok=True)


@pytest.mark.parametrize("samples", [SAMPLES[:1], SAMPLES])
@pytest.mark.parametrize("kept", [0.5, 0.3])
def test_partly_methylated_domains_change_no_call(cli, tmp_path, samples, kept):
    cohort = Cohort.write(tmp_path)
    domains = write_track(tmp_path / "tumour.bw", bins_of("heart", "Meth") * kept**IN_DOMAIN)
    normal, tumour = (
        Prediction.run(cli, tmp_path, *cohort.rows(samples, **meth), "--dmrs", cohort.dmrs).calls
        for meth in ({}, {"Meth": domains})
    )
    there = intervals.best_overlap(tumour, normal, normal["score"].to_numpy())
    assert len(tumour) == len(normal)
    assert np.abs(tumour["score"] - there).mean() < 5


def test_nor_do_they_change_the_scores_of_given_regions(cli, tmp_path):
    cohort = Cohort.write(tmp_path)
    domains = write_track(tmp_path / "tumour.bw", bins_of("heart", "Meth") * 0.4**IN_DOMAIN)
    write_bed(site_regions(SITES, flank=1000), tmp_path / "sites")

    def scores(**meth):
        files = "--regions", tmp_path / "sites", "--dmrs", cohort.dmrs
        cli("reptile-features", *cohort.rows(**meth), *files, "--output", tmp_path / "t")
        tables = "--regions", tmp_path / "t.regions.tsv", "--dmrs", tmp_path / "t.dmrs.tsv"
        cli("reptile-score", *tables, "--sample=heart", "--output", tmp_path / "scores")
        return pd.read_table(tmp_path / "scores")["score"]

    assert (scores(Meth=domains) - scores()).abs().quantile(0.9) < 0.002
