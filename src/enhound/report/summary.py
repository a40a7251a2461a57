"""The answer in a few tables, and whatever looks wrong."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from enhound.formats.results.run_record import Run, left_out_text

ENHANCERS, COVERED, SPECIFIC = "Enhancers", "% of genome", "Specific"
OUTLIER_FOLD = 3


def answer_table(
    run: Run, calls: Mapping[str, pd.DataFrame], near_promoters: Mapping[str, int]
) -> pd.DataFrame:
    """A row for each sample that was searched for enhancers."""
    size = sum(run.genome.sizes.values())
    rows = {
        sample.name: {
            ENHANCERS: len(own := calls[sample.name]),
            COVERED: 100 * float((own["end"] - own["start"]).sum()) / size,
            "Near promoters": near_promoters.get(sample.name),
            "Method (model)": ", ".join(
                f"{method} ({sample.models[method]})" if method in sample.models else method
                for method in sample.methods
            ),
        }
        for sample in run.samples
        if sample.name in calls
    }
    table = by_sample(rows)
    return table.astype({COVERED: float}) if rows else table


def quality_table(
    run: Run, measures: Iterable[tuple[str, dict[str, float | None]]]
) -> pd.DataFrame:
    """Coverage, depth and enrichment, as far as the run's steps measured them for each sample."""
    rows: dict[str, dict[str, Any]] = {sample.name: {} for sample in run.samples}
    for sample, own in measures:
        row = rows.get(sample, {})
        # Of a sample's several controls, the shallowest counts.
        row |= {name: min(n, row.get(name, n)) for name, n in own.items() if n is not None}
    measured = {sample: pd.Series(row, dtype=float) for sample, row in rows.items() if row}
    table = pd.DataFrame(measured).T.dropna(axis="columns", how="all").rename_axis("Sample")
    order = sorted(
        table.columns, key=lambda name: ("enrichment" in name, "depth" in name, "Control" in name)
    )
    return table[order]


def by_sample(rows: dict[str, dict[str, Any]]) -> pd.DataFrame:
    table = pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name="Sample"))
    return table.dropna(axis="columns", how="all").convert_dtypes()


def concerns(run: Run, counts: Mapping[str, int]) -> pd.DataFrame:
    """Each warning once, with the samples that it is about."""
    lost = {sample.name: sample.left_out for sample in run.samples}
    found = [(text, "") for text in [*left_out_text(lost), *run.warnings]]
    found += [(text, notes.sample) for notes in run.steps for text in notes.warnings]
    usual = pd.Series(counts, dtype=float).median()
    for sample, count in counts.items():
        if not count:
            found.append(("No enhancer was found. Check this sample's files.", sample))
        elif len(counts) > 2 and not usual / OUTLIER_FOLD <= count <= usual * OUTLIER_FOLD:
            text = (
                f"It has {count:,} enhancers, where the typical sample has {usual:,.0f}. So large "
                "a difference more often comes from the data than from biology."
            )
            found.append((text, sample))
    samples: dict[str, list[str]] = {}
    for text, sample in dict.fromkeys(found):
        samples.setdefault(text, []).append(sample)
    rows = [(", ".join(filter(None, names)), text) for text, names in samples.items()]
    return pd.DataFrame(rows, columns=["Samples", "Warning"])
