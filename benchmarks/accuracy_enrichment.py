"""The nulls of `enrich` on real data. Give the results of a run on K562, GM12878 and HUVEC."""

import itertools
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import REAL_DATA
from scipy import stats

import enhound
from enhound.evaluate.enrichment import chance_of_at_least
from enhound.evaluate.enrichment_matching import (
    match,
    matched_overlap_enrichment,
    subset_enrichment,
)
from enhound.evaluate.enrichment_shifts import Neighbourhoods
from enhound.evaluate.enrichment_variants import lead_variants, matched_trait_enrichment
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.annotation.variant_lists import read_variants
from enhound.formats.bed import read_regions, write_bed
from enhound.formats.results.enhancers import read_enhancers
from enhound.genome import intervals
from enhound.genome.places import PLACE

SIZES = REAL_DATA / "hg19/hg19.chrom.sizes"
GATA1 = REAL_DATA / "k562/wgEncodeAwgTfbsSydhK562Gata1UcdUniPk.narrowPeak.gz"
B_CELL = REAL_DATA / "gm12878/wgEncodeAwgTfbsSydhGm12878P300bUniPk.narrowPeak.gz"
BROAD = REAL_DATA / "k562/wgEncodeBroadHistoneK562H3k36me3StdPk.broadPeak.gz"
LINES = ("K562", "GM12878", "HUVEC")
LUPUS = "Systemic lupus erythematosus"
UNRELATED = re.compile(
    "schizo|bipolar|depress|attention|cognit|alzheim|parkinson|amyotroph|smok|alcohol|conduct"
    "|personal|menarche|menopause|body mass|obesity|weight|waist|bone|QT|electrocard|pulmonary"
    "|prostate|breast|colorectal|brain|antipsych|hair|panic|information|hippocamp|ventricular",
    re.IGNORECASE,
)
LISTS = 200
random = np.random.default_rng(0)


def show(label, pvalues):
    pvalues = np.asarray(pvalues)
    print(
        f"{label}: {(pvalues < 0.05).sum()} of {len(pvalues)} below 0.05, least "
        f"{pvalues.min():.1g}, mean "
        f"{pvalues.mean():.2f}, uniform by KS at p = {stats.kstest(pvalues, 'uniform').pvalue:.2g}"
    )


def factors(results, consensus, scratch):
    write_bed(consensus.loc[consensus["specific_to"] == "K562", PLACE], scratch / "K562-only")
    for regions in (results / "K562/K562.enhancers.bed", scratch / "K562-only"):
        for background in (None, results / "consensus.tsv"):
            enhound.enrich(
                regions=regions,
                background=background,
                genome=SIZES,
                overlap=[GATA1, B_CELL],
                overlap_name=["GATA1", "GM12878 P300"],
                output=scratch / "out",
            )
            print(regions.name, "against", "the consensus" if background else "shuffles")
            print((scratch / "out").read_text())


def subsets(consensus, genome):
    features = {"GATA1": read_regions(GATA1, genome)}
    widths = (consensus["end"] - consensus["start"]).to_numpy()
    for label, weights in (("Random subsets", widths**0), ("Subsets drawn by width", widths)):
        drawn = (
            consensus[random.random(len(widths)) < 0.2 * weights / weights.mean()]
            for _ in range(LISTS)
        )
        matches = (match(intervals.merge(each, -1), consensus, genome) for each in drawn)
        show(label, [matched_overlap_enrichment(each, features)["pvalue"][0] for each in matches])


def clustered_subsets(consensus, genome):
    """The sites in random blocks, whose borders move from one draw to the next."""
    random = np.random.default_rng(1)
    files = {"H3K36me3": BROAD, "GATA1": GATA1}
    held = {n: intervals.overlaps(consensus, read_regions(f, genome)) for n, f in files.items()}
    marks, gc = {"overlap": pd.DataFrame(held)}, np.zeros(len(consensus))
    places = consensus["chrom"].cat.codes.to_numpy(np.int64) * 2**32 + consensus["start"].to_numpy()
    for share, size in itertools.product((0.1, 0.005), (1, 100_000, 1_000_000)):
        tables = []
        for _ in range(LISTS):
            block = pd.factorize((places + random.integers(size)) // size)[0]
            chosen = random.random(block.max() + 1) < share
            tables += subset_enrichment(consensus, chosen[block], gc, marks)
        for name, pvalues in pd.concat(tables).groupby("name")["pvalue"]:
            show(f"{name} in {share:.1%} of the blocks of {size:,} bp", pvalues)


def variants(results, consensus, genome):
    tss = read_annotation(REAL_DATA / "hg19/gencode.v19.coding_tss.tsv.gz", genome).tss
    leads = lead_variants(read_variants(REAL_DATA / "hg19/gwascatalog20120320.txt.gz", genome), 0)
    lists = dict(list(leads.groupby("trait")))
    unrelated = [name for name, own in lists.items() if len(own) >= 15 and UNRELATED.search(name)]

    def moved(places, spread):
        start = places["start"] + random.integers(-spread, spread, len(places))
        start = start.clip(0, genome.lengths_of(places["chrom"]) - 1)
        return places.assign(start=start, end=start + 1, strength=0).reset_index(drop=True)

    kinds = {
        "unrelated traits": [lists[name] for name in unrelated],
        "those with 20 close copies of each SNP": [
            moved(pd.concat([lists[name]] * 20), 2000) for name in unrelated
        ],
        "64 places within 20 kb of a TSS": [
            moved(tss.sample(64, random_state=n), 20_000) for n in range(100)
        ],
    }
    for line in LINES:
        calls = intervals.merge(read_regions(results / line / f"{line}.enhancers.bed", genome), -1)
        for genes in (None, tss):
            nearby = Neighbourhoods(calls, genome, tss=genes)
            print(line, "without genes" if genes is None else "with genes")
            for label, each in (kinds | {"lupus": [lists[LUPUS]]}).items():
                observed, expected, pvalues = np.array([shifted(o, calls, nearby) for o in each]).T
                print(
                    f"  {label}: fold {observed.sum() / expected.sum():.2f}, least p "
                    f"{pvalues.min():.2g}, {(pvalues < 0.05).sum()} of {len(each)} below 0.05"
                )
        table = matched_trait_enrichment(
            match(calls, consensus, genome), leads, [*unrelated, LUPUS]
        )
        show("  unrelated traits against the consensus", table["pvalue"][table["name"] != LUPUS])
        print(table[table["name"] == LUPUS].to_string())


def shifted(listed, calls, nearby):
    chances, observed = nearby.chances(listed), intervals.overlaps(listed, calls).sum()
    expected = sum(locus @ np.arange(len(locus)) for locus in chances)
    return observed, expected, chance_of_at_least(observed, chances)


if __name__ == "__main__":
    folder, hg19 = Path(sys.argv[1]), read_genome(SIZES)
    sites = read_enhancers(folder / "consensus.tsv", hg19)
    with tempfile.TemporaryDirectory() as temporary:
        factors(folder, sites, Path(temporary))
    subsets(sites[PLACE], hg19)
    clustered_subsets(sites[PLACE], hg19)
    variants(folder, sites, hg19)
