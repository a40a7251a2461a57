"""One task with its real paths, as this process or a worker performs it."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from enhound import steps
from enhound.base import aliases
from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.pipeline.workspace import Checksum, files_in, read_checksum


class Outcome(NamedTuple):
    error: str  # what was wrong with the data
    checksums: list[Checksum]
    seconds: float
    cpu_seconds: float


@dataclass(frozen=True)
class Job:
    step: str
    values: dict[str, Any]
    names: dict[str, str]  # for the run's own files, in messages
    # Read for their checksums once the step is done, while the system still holds them in memory.
    to_sum: list[Path]

    def perform(self) -> Outcome:
        started, cpu = time.monotonic(), time.process_time()
        problem, checksums = "", []
        with aliases.using(self.names):
            try:
                steps.load(self.step).perform(self.values)
            except InputError as error:
                problem = aliases.renamed(str(error))
        if not problem:
            files = [file for path in self.to_sum for file in files_in(path)]
            checksums = list(ordered_map(read_checksum, files, self.values["threads"]))
        return Outcome(problem, checksums, time.monotonic() - started, time.process_time() - cpu)
