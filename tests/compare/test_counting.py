import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from enhound.compare.counting import count_fragments
from enhound.genome.chromosomes import Genome
from enhound.genome.library import WHOLE, Fragments

GENOME = Genome({"chr2": 100, "chr1": 100})
SPANS = st.lists(
    st.tuples(st.sampled_from(["1", "chr2", "chrUn"]), st.integers(0, 30), st.integers(1, 12)),
    max_size=25,
).map(lambda rows: [(chrom, start, start + width) for chrom, start, width in rows])


def whole(rows):
    return Fragments((), *rows.T.copy(), np.full(len(rows), WHOLE))


@given(SPANS, SPANS)
def test_counts_equal_a_plain_count(regions, fragments):
    known = [fragment for fragment in fragments if GENOME.find(fragment[0])]
    touches = [[r[0] == f[0] and r[1] < f[2] and f[1] < r[2] for f in known] for r in regions]
    touches = np.array(touches, bool).reshape(len(regions), len(known))
    rows = np.array([(GENOME.number(c), *span) for c, *span in fragments], int).reshape(-1, 3)
    counted = count_fragments(
        pd.DataFrame(regions, columns=["chrom", "start", "end"]),
        GENOME,
        map(whole, np.array_split(rows, 3)),
        300,
    )
    assert counted.inside.tolist() == touches.sum(axis=1).tolist()
    assert counted.background == (~touches.any(axis=0)).sum()


def test_the_mitochondrion_is_no_background():
    regions = pd.DataFrame({"chrom": ["chr1"], "start": 10, "end": 20})
    batch = whole(np.array([(0, 0, 11), (0, 50, 60), (1, 50, 60)]))
    counted = count_fragments(regions, Genome({"chr1": 100, "chrM": 100}), [batch], 300)
    assert (counted.inside.tolist(), counted.background) == ([1], 1)
