"""Called peaks as ENCODE's narrowPeak."""

from pathlib import Path

import pandas as pd

from enhound.formats.bed import write_bed
from enhound.genome.places import PLACE


def write_narrow_peaks(peaks: pd.DataFrame, path: Path) -> None:
    """`pvalue` and `qvalue` are -log10, and `summit` is a position."""
    columns = peaks[PLACE].assign(
        name=[f"peak_{number}" for number in range(1, len(peaks) + 1)],
        score=(10 * peaks["qvalue"]).clip(upper=1000).astype(int),
        strand=".",
        **peaks[["signal", "pvalue", "qvalue"]],
        summit=peaks["summit"] - peaks["start"],
    )
    write_bed(columns, path)
