"""The table of the checks for mix-ups."""

from pathlib import Path

import pandas as pd

from enhound.formats.text.tables import write_spreadsheet
from enhound.quality.verdicts import CheckResult

_COLUMNS = ["sample", "check", "verdict", "value", "expected_from", "expected_to", "message"]


def write_checks(results: list[CheckResult], path: Path) -> None:
    rows = [(r.sample, r.check, r.verdict, r.value, *r.expected, r.message) for r in results]
    write_spreadsheet(pd.DataFrame(rows, columns=_COLUMNS), path)
