"""The one option of the checks."""

from typing import Annotated

from enhound.base.options import Option, Settings
from enhound.quality.verdicts import CheckName


class Overrides(Settings):
    override_check: Annotated[
        list[CheckName] | None,
        Option("A check whose clear failure only warns, where you know that the files are right."),
    ] = None
