"""The table of the checks for mix-ups."""

from pathlib import Path

import pandas as pd

from enhound.formats.results.tables import CHECKS
from enhound.quality.verdicts import CheckResult


def write_checks(results: list[CheckResult], path: Path) -> None:
    rows = [(r.sample, r.check, r.verdict, r.value, *r.expected, r.message) for r in results]
    CHECKS.write(pd.DataFrame(rows, columns=CHECKS.names), path)
