from unittest import mock

import numpy as np
import pyBigWig

from enhound.formats.bigwig.reader import BigWig
from enhound.formats.bigwig.writer import write_bigwig
from enhound.genome.chromosomes import Genome


def seeds(folder):
    genome = Genome({"chr1": 1050, "chr2": 700})
    tracks = [("chr1", np.arange(11.0)), ("chr2", np.array([1, np.nan, 2, 3, np.nan, 4, 5]))]
    write_bigwig(folder / "ours", genome, 100, tracks)
    # Without compression there is no checksum, so damage reaches the decoder.
    with (
        mock.patch("enhound.formats.bigwig.writer.zlib_block", bytes),
        mock.patch("enhound.formats.bigwig.writer._BLOCK_BYTES", 0),
    ):
        write_bigwig(folder / "uncompressed", genome, 100, tracks)
    with pyBigWig.open(str(folder / "theirs"), "w") as track:
        track.addHeader(list(genome.sizes.items()), maxZooms=0)
        track.addEntries(["chr1", "chr2"], [0, 40], ends=[10, 45], values=[1.5, -2.0])
    return [folder / name for name in ("ours", "uncompressed", "theirs")]


def read(path):
    track = BigWig(path)
    minimum, maximum = track.value_range
    assert not minimum > maximum
    for chrom, length in track.genome.sizes.items():
        for steps in (track.steps(chrom), track.steps(chrom, near=([5], [300]))):
            assert np.all(np.diff([0, *np.c_[steps.starts, steps.ends].ravel(), length]) >= 0)
            assert np.isfinite(steps.values).all()
            steps.means([0, 50], [100, length])
