"""Small random regions, and the sets of bases that plain implementations work on."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st

from enhound.genome.chromosomes import Genome
from enhound.gep.peaks import pool_peaks

GENOME = Genome({"chrB": 310, "chrA": 200, "tiny": 7})


@st.composite
def region(draw, widest=60):
    chrom = draw(st.sampled_from(GENOME.names))
    start = draw(st.integers(0, GENOME.sizes[chrom] - 1))
    return chrom, start, min(start + draw(st.integers(1, widest)), GENOME.sizes[chrom])


def regions(least=0, widest=60):
    return st.lists(region(widest), min_size=least, max_size=12)


def frame(rows, genome=GENOME, **columns):
    table = pd.DataFrame(list(rows), columns=["chrom", "start", "end"])
    types = {"chrom": pd.CategoricalDtype(genome.names), "start": np.int64, "end": np.int64}
    return table.astype(types).assign(**columns)


def as_peaks(rows, genome=GENOME, signal=np.nan, summit=np.nan):
    return pool_peaks([frame(rows, genome, strength=signal, summit=summit)])


def listed(table):
    return list(table[["chrom", "start", "end"]].itertuples(False, None))


def bases(*rows):
    return {(chrom, place) for chrom, start, end in rows for place in range(start, end)}


def in_genome_order(rows):
    return sorted(rows, key=lambda row: (GENOME.names.index(row[0]), *row[1:]))
