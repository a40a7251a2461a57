"""Small samples, and a screen whose outcomes follow a known rule."""

import numpy as np
import pandas as pd

from enhound.links.inputs import LinkInputs
from enhound.links.landscape import Landscape
from enhound.links.model import Scorer, assemble
from enhound.models.linear import Linear
from enhound.models.model import Card

CHROMOSOMES = [f"chr{number}" for number in range(1, 7)]


def spans(*rows, chrom="chr1"):
    """From (start, end) or (start, end, strength)."""
    columns = ["start", "end", "strength"][: len(rows[0])]
    return (
        pd.DataFrame(rows, columns=columns)
        .reindex(columns=["start", "end", "strength"])
        .assign(chrom=chrom)
    )


def starts(genes, positions, chrom="chr1"):
    positions = np.asarray(positions)
    columns = {"chrom": chrom, "start": positions, "end": positions + 1}
    return pd.DataFrame(columns).assign(gene=genes, gene_id=genes, coding=True)


def random_inputs(seed=0, genes=30, sites=200, length=5_000_000):
    """Every kind of input but regions. Most promoters are open."""
    rng = np.random.default_rng(seed)

    def scattered(count, width):
        start = rng.integers(1_000, length, count)
        end = start + rng.integers(width // 2, width, count)
        chrom = rng.choice(CHROMOSOMES, count)
        return pd.DataFrame(
            {"chrom": chrom, "start": start, "end": end, "strength": rng.lognormal(2, 1, count)}
        )

    places = scattered(genes, 300)
    tss = starts([f"G{n}" for n in range(genes)], places["start"], places["chrom"].to_numpy())
    opened = pd.concat([scattered(sites, 300), places[: genes * 4 // 5]], ignore_index=True)
    acetylated = opened.sample(frac=0.6, random_state=seed).eval("end = end + 1500")
    left = opened.sample(genes, random_state=seed, ignore_index=True)
    right = left.assign(start=left["start"] + rng.integers(30_000, 2_500_000, genes))
    anchors = pd.concat([left.assign(side=0), right.assign(side=1)]).reset_index(names="loop")
    return LinkInputs(
        tss,
        open=[opened],
        acetylated=[pd.concat([acetylated, scattered(sites // 10, 6_000)])],
        ctcf=[scattered(sites, 200)],
        factors=[opened[::3], opened[::4]],
        loops=anchors.eval("end = start + 5000"),
        ubiquitous=list(tss["gene"][::5]),
        expression=pd.Series(rng.lognormal(0, 5, genes), tss["gene"]),
    )


def all_pairs(landscape):
    blocks = landscape.pairs(np.arange(len(landscape.genes)))
    return tuple(map(np.concatenate, zip(*blocks, strict=True)))


def abc_model(*names, cutoff=0.2):
    """Its score is abc / (1 + abc)."""
    scorer = Scorer(["abc"], Linear(np.ones(1), 0.0, np.ones(1)), cutoff)
    return assemble("plain", dict.fromkeys(names or ["regions", "open"], scorer), Card())


def planted_screen(inputs, seed=0, count=3_000):
    """Only genes that are on are tested. `chance` rises with ABC's score, and nothing else."""
    rng = np.random.default_rng(seed)
    landscape = Landscape(inputs)
    element, gene = all_pairs(landscape)
    testable = landscape.linkable(element, gene) & landscape.genes["likely_on"].to_numpy()[gene]
    tested = rng.choice(np.flatnonzero(testable), count, replace=False)
    element, gene = element[tested], gene[tested]
    chance = 1 / (1 + (landscape.abc(element, gene) / 0.03) ** -2)
    return (
        landscape.elements[["chrom", "start", "end"]]
        .iloc[element]
        .reset_index(drop=True)
        .assign(gene=landscape.genes["gene"].to_numpy()[gene], chance=chance)
        .assign(gene_on=landscape.genes["chance_on"].to_numpy()[gene])
        .assign(regulated=rng.random(count) < chance)
    )
