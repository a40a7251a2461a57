"""The checks for mix-ups as the report tells them: which ran, and each value against its range."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from enhound.quality.verdicts import CheckName
from enhound.report.methods import listed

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
_SOUGHT: dict[CheckName, str] = {
    "sample-name": "misspelt samples",
    "repeated-file": "repeated files",
    "track-range": "tracks that are no fold changes",
    "track-shape": "tracks that are no fold changes",
    "chip-control": "swapped controls",
    "genes-assembly": "genes of another assembly",
    "promoter-signal": "marks that miss promoters",
    "mark-agreement": "marks that disagree",
    "inactive-mark": "swapped marks",
    "mark-order": "swapped marks",
    "sample-swap": "swapped samples",
}
OF_THE_SHEET = ("sample-name", "repeated-file")  # they say nothing of the data
INCONCLUSIVE = "inconclusive"  # it could not run, but the value that it measured is out of range
VERDICTS = ("clear failure", "doubtful", INCONCLUSIVE, "could not run", "pass")  # the worst first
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
        return bool(self.verdicts.keys() - {"could not run", INCONCLUSIVE})


def margin(check: Mapping[str, Any]) -> float:
    """How far inside its range the value lies."""
    value, (low, high) = check["value"], check["expected"]
    if value is None:
        return 0
    return high - value if low is None else value - low


def is_inconclusive(check: Mapping[str, Any]) -> bool:
    return check["verdict"] == "could not run" and margin(check) < 0


def out_of_range(check: Mapping[str, Any]) -> str:
    if check["check"] == "sample-swap":  # its value is made from those that the message quotes
        return str(check["message"])
    return (
        f"The check {check['check']} measured {check['value']:.3g}, where sound data give "
        f"{_range(*check['expected'])}, but had too few data to judge. {check['message']}"
    )


def _range(low: float | None, high: float | None) -> str:
    return f"{high:.3g} or less" if low is None else f"{low:.3g} or more"


def checks_sentence(checks: list[dict[str, Any]], overridden: Collection[str]) -> str:
    """For the methods: only what was judged, and whatever did not pass."""
    judged = {check["check"] for check in checks if check["verdict"] != "could not run"}
    sentences = []
    if sought := listed(text for name, text in _SOUGHT.items() if name in judged):
        sentences.append(f"Where the data allowed, the files were checked for {sought}.")
    outcomes: dict[tuple[CheckName, str], list[str]] = {}
    for check in checks:
        if check["verdict"] == "clear failure" and check["check"] in overridden:
            outcome = "failed{}, and was overridden"
        elif check["verdict"] == "doubtful":
            outcome = "raised a doubt{}"
        elif is_inconclusive(check):
            outcome = "was out of range{}, with too few data to judge"
        else:
            continue
        outcomes.setdefault((check["check"], outcome), []).append(check["sample"])
    for (name, outcome), samples in outcomes.items():
        whom = f" for {listed(samples)}" if any(samples) else ""
        sentences.append(f"The check for {_SOUGHT[name]} ({name}) {outcome.format(whom)}.")
    return " ".join(sentences)


def check_summaries(checks: list[dict[str, Any]]) -> list[CheckSummary]:
    table = pd.DataFrame(
        [
            check | {"verdict": INCONCLUSIVE} if is_inconclusive(check) else check
            for check in checks
        ],
        columns=["check", "sample", "verdict", "value", "expected", "message"],
    ).assign(margin=list(map(margin, checks)))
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
    share = (results["margin"] / results["margin"].abs().max()).fillna(0).clip(-1, 1)
    words = [_range(*bounds) for bounds in results["expected"]]
    placed = results.assign(
        value=results["value"].astype(float),
        range=pd.Series(words, results.index, object),
        place=LIMIT_AT
        + share * (1 - LIMIT_AT - 0.02) * (share > 0)
        + share * LIMIT_AT * (share < 0),
        order=results["verdict"].map(VERDICTS.index),
    )
    placed = placed.sort_values(["order", "place"], kind="stable")
    return placed.head((placed["order"] < VERDICTS.index("could not run")).sum() + MOST_VALUES)
