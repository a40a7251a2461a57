import logging
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.base.options import Input, Output
from enhound.formats.results.checks import write_checks
from enhound.formats.results.run_record import Run
from enhound.formats.stored.profiles import read_profiles
from enhound.quality.checks import check_profiles
from enhound.quality.settings import Overrides
from enhound.quality.verdicts import triage
from enhound.report.checks import checks_sentence
from enhound.steps.shared import Findings, Section, step

log = logging.getLogger(__name__)


class CheckFindings(Findings):
    """Each check with its value, expected range and verdict; and why samples are refused."""

    checks: list[dict[str, Any]]
    refused: dict[str, list[str]]

    @property
    def exit_code(self) -> int:
        return 3 if self.refused else 0


def _sentence(run: Run) -> str:
    return checks_sentence(run.checks, run.options.get("override_check") or ())


@step(Section.CHECKS, sentence=_sentence)
def check_samples(
    profiles: Annotated[
        list[Path], Input("Each sample's file from profile-sample.", Kind.PROFILES)
    ],
    *,
    output: Annotated[Path, Output("Table of the checks.", "checks.tsv", Kind.CHECKS)],
    overrides: Overrides = Overrides(),
) -> CheckFindings:
    """Look for swapped files, marks and samples, and for files of another assembly.

    The exit code is 3 if a sample is refused; the table says why.
    """
    read = [read_profiles(path) for path in profiles]
    if len({(genes, len(each.levels)) for own, genes in read for each in own}) > 1:
        raise InputError("the profiles were not all made with one --genome and --annotation.")
    results = check_profiles([each for own, _ in read for each in own], read[0][1])
    refused, warnings = triage(results, overrides.override_check or ())
    if "" in refused:
        raise InputError(" ".join(refused[""]))
    for warning in warnings:
        log.warning("%s", warning)
    verdicts = Counter(result.verdict for result in results)
    log.info("Verdicts: %s", ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))
    write_checks(results, output)
    return CheckFindings(checks=list(map(asdict, results)), refused=refused)
