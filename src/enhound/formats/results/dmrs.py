"""Writing DMRs as BED6 with extra columns, which a comment line names."""

from pathlib import Path

import numpy as np
import pandas as pd

from enhound.formats.text.tables import write_table

_LEVELS = pd.Index([*(f"{thousandths / 1000:.3f}" for thousandths in range(1001)), "NA"])


def write_dmrs(dmrs: pd.DataFrame, levels: pd.DataFrame, path: Path) -> None:
    """The score is the number of significant sites, which BED caps at 1000."""
    table = dmrs.rename(columns={"chrom": "#chrom"})
    table.insert(3, "name", [f"dmr_{number}" for number in range(1, len(dmrs) + 1)])
    table.insert(4, "score", dmrs["sites"].clip(upper=1000))
    table.insert(5, "strand", ".")
    # Looking the text up is several times faster than formatting millions of numbers.
    spelled = {
        f"level_{sample}": pd.Categorical.from_codes(
            np.nan_to_num(np.rint(level * 1000), nan=1001).astype(np.int16), _LEVELS
        )
        for sample, level in levels.items()
    }
    write_table(pd.concat([table, pd.DataFrame(spelled)], axis=1), path)
