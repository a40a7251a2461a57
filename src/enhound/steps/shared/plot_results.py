"""A results folder, read only as far as a figure needs."""

import logging
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError, UsageError, require_samples, suggestion
from enhound.base.kinds import Kind
from enhound.base.marks import canonical_mark
from enhound.base.options import Texts
from enhound.figures.conditions import by_condition
from enhound.formats.results import tables
from enhound.formats.results.declaration import Table
from enhound.formats.results.run_record import PEAKS, SCORES, read_run
from enhound.formats.sheets.samplesheet import Row
from enhound.genome.places import PLACE
from enhound.report.signal import Lane, one_for_each_mark
from enhound.steps.shared import report_inputs
from enhound.steps.shared.lanes import read_lanes

log = logging.getLogger(__name__)


class RunResults:
    def __init__(
        self, path: Path, moved: list[Row], consensus: Path | None, samples: Texts, marks: Texts
    ):
        record = path / "run.json" if path.is_dir() else path
        if path.is_dir() and not record.is_file():
            raise InputError("it has no run.json, so it is not the folder of a finished run.", path)
        self.run, self.folder, self._record = read_run(record), record.parent, record
        self.files = report_inputs.sample_files(self.run, self.folder, moved)
        self.shared = report_inputs.at_hand(self.run.cohort, self.folder)
        self.shared |= {Kind.CONSENSUS: consensus} if consensus else {}
        self.records = {each.name: each for each in self.run.samples if not each.left_out}
        self.conditions = report_inputs.conditions_of(self.run)
        self.searched = [name for name, each in self.records.items() if each.methods]
        self.is_chosen = bool(samples)
        everyone = by_condition(self.searched or self.records, self.conditions)
        self.samples = self._chosen(samples) if samples else everyone
        self.marks = [canonical_mark(mark) for mark in marks or []]

    def _chosen(self, names: Sequence[str]) -> list[str]:
        """In the order given. A name of both a sample and a condition means the sample."""
        members: dict[str, list[str]] = {}
        for sample in self.records:
            if (condition := self.conditions.get(sample, sample)) not in self.records:
                members.setdefault(condition, []).append(sample)
        require_samples(names, list(self.records), list(members))
        return list(dict.fromkeys(each for name in names for each in members.get(name, [name])))

    def require_unused(self, *outputs: Path | None) -> None:
        own = {(self.folder / name).resolve() for name in self.run.results}
        own |= {path.resolve() for files in self.files.values() for path in files.values()}
        for output in filter(None, outputs):
            if output.resolve() in own:
                raise UsageError(f"{output} is one of the run's files. Choose another name.")

    def enhancers(self, sample: str) -> Path:
        if Kind.ENHANCERS not in self.files[sample]:
            raise report_inputs.without_enhancers(self.records[sample], self._record)
        return self.files[sample][Kind.ENHANCERS]

    def table(self, sample: str, kind: Kind, table: Table, *needed: str) -> pd.DataFrame | None:
        path = self.files[sample].get(kind)
        return table.read(path, needed, self.run.genome) if path else None

    @cached_property
    def calls(self) -> dict[str, pd.DataFrame]:
        columns, genome = [*PLACE, "score"], self.run.genome
        return {n: tables.ENHANCERS.read(self.enhancers(n), columns, genome) for n in self.searched}

    @cached_property
    def sites(self) -> pd.DataFrame:
        consensus = self.shared.get(Kind.CONSENSUS)
        return report_inputs.read_sites(self.run, consensus, {} if consensus else self.calls)

    def mark_rows(self, sample: str) -> list[Row]:
        return report_inputs.mark_rows(self.run, self.records[sample], self.files[sample])

    def lanes(self, usual: Callable[[Sequence[Lane]], list[Lane]]) -> dict[str, list[Lane]]:
        """By sample: the marks that were asked for, or else the `usual` ones."""
        every = {sample: self._lanes(sample) for sample in self.samples}
        known = {lane.mark for own in every.values() for lane in own}
        for mark in (mark for mark in self.marks if mark not in known):
            has = f"They have: {', '.join(sorted(known)) or 'none at hand'}."
            raise UsageError(f'No sample has the mark "{mark}".{suggestion(mark, known)} {has}')
        return {
            sample: [lane for lane in own if lane.mark in self.marks] if self.marks else usual(own)
            for sample, own in every.items()
        }

    def _lanes(self, sample: str) -> list[Lane]:
        record, files = self.records[sample], self.files[sample]
        lanes = read_lanes(
            sample, self.mark_rows(sample), self.run.genome, files.get(Kind.RANKED_PEAKS)
        )
        lost = [key for key in record.tracks if key != SCORES and key not in files]
        if Kind.RANKED_PEAKS not in files:
            lost += [key for key in record.files if key.endswith(PEAKS) and key not in files]
        if lost := [key for key in lost if not self.marks or key.removesuffix(PEAKS) in self.marks]:
            log.warning(
                "%s is drawn without its files of %s, which are not where the run had them; any "
                'peaks stand in. To show one, give --file "%s" "%s" FILE.',
                *(sample, ", ".join(lost), sample, lost[0]),
            )
        return one_for_each_mark(lanes)
