"""How far each sample can be trusted, and whatever looks wrong."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum

import pandas as pd

from enhound.formats.results.run_record import Run
from enhound.report.checks import OF_THE_SHEET, is_inconclusive, margin, out_of_range
from enhound.report.methods import listed

OUTLIER_FOLD = 3


class Status(StrEnum):
    """The worst first."""

    LEFT_OUT = "Left out"
    FAILED = "Failed a check"
    DOUBTFUL = "Doubtful"
    INCONCLUSIVE = "Inconclusive"
    WARNED = "Has warnings"
    UNCHECKED = "Not checked"
    PASSED = "Passed"


IN_DOUBT = (Status.FAILED, Status.DOUBTFUL, Status.INCONCLUSIVE)
_OF_VERDICT = {"clear failure": Status.FAILED, "doubtful": Status.DOUBTFUL}


def odd_counts(counts: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    usual = pd.Series(counts, dtype=float).median()
    for sample, count in counts.items():
        if not count:
            yield sample, "No enhancer was found. Check this sample's files."
        elif len(counts) > 2 and not usual / OUTLIER_FOLD <= count <= usual * OUTLIER_FOLD:
            text = (
                f"It has {count:,} enhancers, where the typical sample has {usual:,.0f}. So large "
                "a difference more often comes from the data than from biology."
            )
            yield sample, text


def standings(run: Run, doubts: Iterable[tuple[str, str]]) -> pd.DataFrame:
    """Each sample's worst `Status` and `Why`, the worst sample first."""
    names = [sample.name for sample in run.samples]
    found = [(s.name, Status.LEFT_OUT, why) for s in run.samples for why in s.left_out]
    for check in sorted(run.checks, key=margin):
        whom = [check["sample"]] if check["sample"] else names
        if status := _OF_VERDICT.get(check["verdict"]):
            found += [(name, status, check["message"]) for name in whom]
        elif is_inconclusive(check):
            found += [(name, Status.INCONCLUSIVE, out_of_range(check)) for name in whom]
    found += [(sample, Status.DOUBTFUL, why) for sample, why in doubts]
    found += [(n.sample, Status.WARNED, text) for n in run.steps for text in n.warnings]
    of_data = (check for check in run.checks if check["check"] not in OF_THE_SHEET)
    checked = {check["sample"] for check in of_data if check["verdict"] == "pass"}
    for name in names:
        untried = name, Status.UNCHECKED, "No check of its data could run."
        found.append((name, Status.PASSED, "") if name in checked else untried)
    table = pd.DataFrame(found, columns=["Sample", "Status", "Why"])
    table = table[table["Sample"].isin(names)].assign(
        worst=lambda rows: rows["Status"].map(list(Status).index),
        # What is said of one sample alone tells more than what is said of all.
        usual=lambda rows: rows.groupby("Why")["Sample"].transform("nunique"),
        order=lambda rows: rows["Sample"].map({name: n for n, name in enumerate(names)}),
    )
    table = table.sort_values(["worst", "usual", "order"], kind="stable").drop_duplicates("Sample")
    return table.set_index("Sample")[["Status", "Why"]].astype(str)


def concerns(run: Run, others: Iterable[tuple[str, str]]) -> pd.DataFrame:
    """Each warning once, with the samples that it is about."""
    found = [("", text) for text in [*_left_out(run), *run.warnings]]
    found += [(notes.sample, text) for notes in run.steps for text in notes.warnings]
    checked: dict[str, list[str]] = {}
    for check in run.checks:
        checked.setdefault(check["message"], []).append(check["sample"])
    samples: dict[str, dict[str, None]] = {}
    for sample, text in [*found, *others]:
        whom = [sample] if sample else checked.get(text, [])
        samples.setdefault(text, {}).update(dict.fromkeys(whom))
    rows = [(", ".join(filter(None, names)), text) for text, names in samples.items()]
    return pd.DataFrame(rows, columns=["Samples", "Warning"])


def _left_out(run: Run) -> Iterator[str]:
    """Each reason once."""
    lost: dict[str, list[str]] = {}
    for sample in run.samples:
        for why in sample.left_out:
            lost.setdefault(why, []).append(sample.name)
    for why, names in lost.items():
        yield f"{listed(names)} {'is' if len(names) == 1 else 'are'} left out: {why}"


def concerns_of(table: pd.DataFrame, samples: list[str]) -> Iterator[tuple[list[str], str]]:
    """Those of the `concerns` that are about any of these samples, each with which ones."""
    for names, text in table.itertuples(index=False):
        if own := [sample for sample in samples if f", {sample}, " in f", {names}, "]:
            yield own, text
