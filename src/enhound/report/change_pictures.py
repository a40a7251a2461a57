"""The pictures of a test's libraries and patterns."""

from collections.abc import Iterator

import pandas as pd

from enhound.report import change_plots as plots
from enhound.report.picture import Picture


def library_picture(libraries: pd.DataFrame, title: str, number: int) -> Picture:
    libraries = libraries.set_index("library")
    is_doubted = libraries["verdict"] != "pass"
    return Picture(
        f"libraries_{number}",
        f"Libraries: {title}",
        "Principal components of the libraries' counts. Replicates should lie together."
        + (" Those in doubt are ringed; the warnings say why." if is_doubted.any() else ""),
        plots.libraries(libraries, is_doubted),
    )


def pattern_pictures(
    patterns: pd.DataFrame, title: str, unit: str, number: int
) -> Iterator[Picture]:
    reach = 1.1 * patterns[["lower_quartile", "upper_quartile"]].abs().to_numpy().max()
    for pattern, groups in patterns.groupby("pattern"):
        sites, highest_in = groups[["sites", "highest_in"]].iloc[0]
        yield Picture(
            f"pattern_{number}_{pattern}",
            f"Pattern {pattern}: {title}",
            f"{sites:,} sites, highest in {highest_in}. The line is their median and the band "
            "their middle half, each site against its own mean.",
            plots.pattern(groups, reach, unit),
        )
