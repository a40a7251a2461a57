import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from enhound.compare.counting import count_fragments
from enhound.genome.chromosomes import Genome

GENOME = Genome({"chr2": 100, "chr1": 100})
SPANS = st.lists(
    st.tuples(st.sampled_from(["1", "chr2", "chrUn"]), st.integers(0, 30), st.integers(1, 12)),
    max_size=25,
).map(lambda rows: [(chrom, start, start + width) for chrom, start, width in rows])


@given(SPANS, SPANS)
def test_counts_equal_a_plain_count(regions, fragments):
    known = [fragment for fragment in fragments if GENOME.find(fragment[0])]
    touches = [[r[0] == f[0] and r[1] < f[2] and f[1] < r[2] for f in known] for r in regions]
    touches = np.array(touches, bool).reshape(len(regions), len(known))
    rows = np.array([(GENOME.number(c), *span) for c, *span in fragments], int).reshape(-1, 3)
    counted = count_fragments(
        pd.DataFrame(regions, columns=["chrom", "start", "end"]),
        GENOME,
        (tuple(batch.T) for batch in np.array_split(rows, 3)),
    )
    assert counted.inside.tolist() == touches.sum(axis=1).tolist()
    assert counted.background == (~touches.any(axis=0)).sum()


def test_a_batch_may_name_its_chromosome_once():
    regions = pd.DataFrame({"chrom": ["chr1", "chr2"], "start": 10, "end": 20})
    batch = 1, np.array([0, 0, 19, 20], np.int32), np.array([10, 11, 30, 30], np.int32)
    counted = count_fragments(regions, GENOME, [batch])
    assert (counted.inside.tolist(), counted.background) == ([2, 0], 2)
