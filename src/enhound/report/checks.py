"""The checks for mix-ups as the report tells them: which ran, and each value against its range."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from enhound.quality.verdicts import CheckName

# What each asks, and what it needs.
QUESTIONS: dict[CheckName, tuple[str, str]] = {
    "sample-name": ("Samples' names differ", "a sample"),
    "repeated-file": ("No file is used twice", "a file"),
    "track-range": ("Tracks are in range", "a track that goes below 0"),
    "track-shape": ("Tracks are fold changes", "a track that goes below 0"),
    "chip-control": ("ChIP is above its control", "reads with a control"),
    "genes-assembly": ("Genes fit the data", "genes, and a mark that promoters carry"),
    "promoter-signal": ("Marks rise at promoters", "genes, and a mark that promoters carry"),
    "mark-agreement": ("Active marks agree", "two active marks of a sample"),
    "inactive-mark": ("Inactive marks lie apart", "a mark of silent chromatin or of gene bodies"),
    "mark-order": ("Marks are not swapped", "genes, and two marks that differ at promoters"),
    "sample-swap": ("Samples are not swapped", "two samples with two marks in common"),
}
OF_THE_SHEET = ("sample-name", "repeated-file")  # they say nothing of the data
VERDICTS = ("clear failure", "doubtful", "could not run", "pass")  # the worst first
MOST_VALUES = 200  # listed for one check, beyond its alarms
LIMIT_AT = 0.3  # of the width of the strip that shows a value, with the range to its right


@dataclass(frozen=True, eq=False)
class CheckSummary:
    name: str
    question: str
    verdicts: dict[str, int]
    why_not: str  # it could not run, for all files or for some
    values: pd.DataFrame  # the worst first

    @property
    def has_run(self) -> bool:
        return bool(self.verdicts.keys() - {"could not run"})


def check_summaries(checks: list[dict[str, Any]]) -> list[CheckSummary]:
    table = pd.DataFrame(
        checks, columns=["check", "sample", "verdict", "value", "expected", "message"]
    )
    summaries = []
    for name, (question, need) in QUESTIONS.items():
        own = table[table["check"] == name]
        counts = own["verdict"].value_counts()
        skipped = own.loc[own["verdict"] == "could not run", "message"]
        why_not = next(iter(skipped), "") if len(own) else f"It needs {need}."
        if not checks:
            why_not = "The release that made this run did not have it."
        verdicts = {verdict: int(counts[verdict]) for verdict in VERDICTS if verdict in counts}
        summaries.append(CheckSummary(name, question, verdicts, why_not, _placed(own)))
    return summaries


def _placed(results: pd.DataFrame) -> pd.DataFrame:
    """With its `range` in words, and its `place` on a strip from 0 to 1."""
    bounds = pd.DataFrame(results["expected"].tolist(), results.index, ["low", "high"], float)
    value = results["value"].astype(float)
    margin = (value - bounds["low"]).fillna(bounds["high"] - value)
    share = (margin / margin.abs().max()).fillna(0).clip(-1, 1)
    words = [
        f"from {low:g}" if low == low else f"up to {high:g}" for low, high in bounds.to_numpy()
    ]
    placed = results.assign(
        value=value,
        range=pd.Series(words, results.index, object),
        place=LIMIT_AT
        + share * (1 - LIMIT_AT - 0.02) * (share > 0)
        + share * LIMIT_AT * (share < 0),
        order=results["verdict"].map(VERDICTS.index),
    )
    placed = placed.sort_values(["order", "place"], kind="stable")
    return placed.head((placed["order"] < VERDICTS.index("could not run")).sum() + MOST_VALUES)
