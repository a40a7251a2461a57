"""The names of the checks, and what each reports."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Literal, Self

from enhound.quality.profile import Source

CheckName = Literal[
    "sample-name",
    "repeated-file",
    "track-range",
    "track-shape",
    "chip-control",
    "genes-assembly",
    "promoter-signal",
    "mark-agreement",
    "inactive-mark",
    "mark-order",
    "sample-swap",
]
Verdict = Literal["pass", "doubtful", "clear failure", "could not run"]

_STANDARD_ERRORS = 2.5


def error_of_worst(error: float, comparisons: int) -> float:
    """Widened until the worst of many comparisons alarms by chance no more often than one would."""
    normal = NormalDist()
    return error * normal.inv_cdf(normal.cdf(-_STANDARD_ERRORS) / comparisons) / -_STANDARD_ERRORS


@dataclass(frozen=True)
class Range:
    """What right files give, where doubt begins, and where a failure is clear.

    The three run downwards if low values are bad, and upwards if high values are.
    """

    typical: float
    limit: float
    clear: float

    @property
    def expected(self) -> tuple[float | None, float | None]:
        return (self.limit, None) if self.clear < self.limit else (None, self.limit)

    def verdict(self, value: float, error: float = 0) -> Verdict:
        """The value gets the benefit of its standard error, so few data make no alarm."""
        sign = 1 if self.clear < self.limit else -1
        if sign * value >= sign * self.limit:
            return "pass"
        at_best = sign * value + _STANDARD_ERRORS * error
        if at_best < sign * self.clear:
            return "clear failure"
        return "doubtful" if at_best < sign * self.typical else "could not run"


@dataclass(frozen=True)
class CheckResult:
    """One check of one file, sample or run. All its fields are plain JSON."""

    check: CheckName
    sample: str  # empty if it concerns the whole run
    files: tuple[str, ...]
    verdict: Verdict
    value: float | None
    expected: tuple[float | None, float | None]  # None where there is no bound
    message: str

    @property
    def is_alarm(self) -> bool:
        return self.verdict in ("doubtful", "clear failure")

    def excused(self, excuse: str) -> Self:
        """A clear failure as a doubt, if there is a sentence to say why the data may be sound."""
        if self.verdict != "clear failure" or not excuse:
            return self
        return replace(self, verdict="doubtful", message=f"{self.message} {excuse}")


@dataclass(frozen=True)
class Check:
    """A check about to be made on some files."""

    name: CheckName
    sample: str
    files: tuple[str, ...]
    range: Range

    @classmethod
    def of(cls, name: CheckName, source: Source, range: Range, *others: str) -> Self:
        return cls(name, source.sample, (source.file, *others), range)

    def judge(self, value: float, error: float, measured: str, cause: str) -> CheckResult:
        """`measured` is a sentence that gives the value; `cause` leads in an alarm."""
        if not math.isfinite(value):
            return self.skip("There are too few data to measure this.")
        verdict = self.range.verdict(value, error)
        unsure = f"{measured} That may be chance, with so few data."
        message = {"pass": measured, "could not run": unsure}.get(verdict, f"{cause} {measured}")
        return self._finding(verdict, round(float(value), 3), message)

    def skip(self, reason: str) -> CheckResult:
        return self._finding("could not run", None, reason)

    def _finding(self, verdict: Verdict, value: float | None, message: str) -> CheckResult:
        expected = self.range.expected
        return CheckResult(self.name, self.sample, self.files, verdict, value, expected, message)


def triage(
    results: Iterable[CheckResult], overridden: Collection[str] = ()
) -> tuple[dict[str, list[str]], list[str]]:
    """By sample, the reasons to refuse it; and the warnings. No sample means the whole run."""
    refused: dict[str, list[str]] = {}
    warnings, reasons = [], set()
    for result in (result for result in results if result.is_alarm):
        if result.verdict == "clear failure" and result.check not in overridden:
            way_out = f"If the files are right, give --override-check {result.check}."
            refused.setdefault(result.sample, []).append(f"{result.message} {way_out}")
            reasons.add(result.message)
        else:
            warnings.append(result.message)
    once = {sample: list(dict.fromkeys(own)) for sample, own in refused.items()}
    return once, [text for text in dict.fromkeys(warnings) if text not in reasons]
