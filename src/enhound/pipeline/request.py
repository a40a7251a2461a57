"""What a user can ask of a run. `run`, `check`, Nextflow and Galaxy share these names."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from enhound.annotate.combine_settings import CombineSettings
from enhound.annotate.settings import Activity
from enhound.base.options import Input, Option, Seed
from enhound.dmr.settings import DmrSettings
from enhound.formats.sheets.samplesheet import Evidence, Row, Sheet
from enhound.gep.settings import GepCalling, GepShares, GepWindows
from enhound.pipeline.inspection import Subject
from enhound.reptile.settings import (
    CallSettings,
    KeepFailedMarks,
    References,
    TrainingSetSettings,
    TrainingSettings,
    WindowSettings,
)
from enhound.tracks.chip_settings import CountSettings, FoldChangeSettings


@dataclass(frozen=True)
class Constants:
    """The papers' constants."""

    wgbs_bin_size: Annotated[int, Option("Width of a bin of methylation, in bp.", 1, 10**6)] = 100
    counting: CountSettings = CountSettings()
    fold_change: FoldChangeSettings = FoldChangeSettings()
    dmr: DmrSettings = DmrSettings()
    reptile_windows: WindowSettings = WindowSettings()
    reptile_calling: CallSettings = CallSettings()
    reptile_training_set: TrainingSetSettings = TrainingSetSettings()
    reptile_training: TrainingSettings = TrainingSettings()
    gep_windows: GepWindows = GepWindows()
    gep_calling: GepCalling = GepCalling()
    gep_shares: GepShares = GepShares()
    combining: CombineSettings = CombineSettings()
    activity: Activity = Activity()


@dataclass(frozen=True)
class Request:
    sheet: Sheet
    genome: Annotated[
        Path | None,
        Input("Chromosome sizes, .fai or FASTA; optional if a BAM or bigWig gives the sizes."),
    ] = None
    annotation: Annotated[
        Path | None, Input("Genes as GTF or GFF3, or a table of TSSs. GEP needs it.")
    ] = None
    dmrs: Annotated[Path | None, Input("BED of DMRs, in place of calling them.")] = None
    evidence: Evidence | None = None
    blacklist: Annotated[Path | None, Input("BED of places where calls are dropped.")] = None
    regions: Annotated[Path | None, Input("BED of regions to score as well, in each sample.")] = (
        None
    )
    model: Annotated[
        str | None,
        Option("REPTILE model: a file or a bundled name; by default the best that fits."),
    ] = None
    gep_model: Annotated[
        str | None, Option("GEP model: a file or a bundled name; by default the best that fits.")
    ] = None
    ep300_peaks: Annotated[
        Path | None, Input("EP300 peaks of the training sample, to train REPTILE on.")
    ] = None
    known_enhancers: Annotated[
        Path | None, Input("BED of enhancers active in the training sample, to train GEP on.")
    ] = None
    training_sample: Annotated[
        str | None, Option("The sample to train on, if more than one could be meant.")
    ] = None
    reference: References = None
    keep_failed_marks: KeepFailedMarks = False
    figures: Annotated[bool, Option("Also write the report's plots and tables as files.")] = False
    seed: Seed = 0
    constants: Constants = Constants()

    def subjects(self) -> list[Subject]:
        """Each file to inspect, once."""
        beds = (self.dmrs, self.blacklist, self.regions, self.ep300_peaks, self.known_enhancers)
        subjects = [Subject("genome", self.genome)] if self.genome else []
        subjects += map(subject_of, self.sheet)
        subjects += [Subject("control", row.control) for row in self.sheet if row.control]
        subjects += [Subject("annotation", self.annotation)] if self.annotation else []
        subjects += [Subject("regions", file) for file in beds if file]
        subjects += [Subject("evidence", row.file, row.mark) for row in self.evidence or []]
        return list(dict.fromkeys(subjects))


def subject_of(row: Row) -> Subject:
    return Subject("sample", row.file, row.mark, row.format)
