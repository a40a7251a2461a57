"""What a user can ask of a run. `run`, `check`, Nextflow and Galaxy share these names."""

from pathlib import Path
from typing import Annotated, ClassVar

from enhound import steps
from enhound.base.options import Input, NameOrFile, Option, Rows, Seed, Settings, Texts
from enhound.formats.sheets.samplesheet import DESIGN, Row
from enhound.pipeline.inspection import GivenFile
from enhound.steps.index import IN_RUN
from enhound.steps.shared import options

_SETTINGS = {
    each.settings.__name__: each.settings
    for name in IN_RUN
    for each in steps.load(name).parameters
    if each.settings
}
_COLUMNS = f"sample, mark, file and, optionally, control, format, {', '.join(DESIGN)}"


def _by_section() -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for step in map(steps.load, IN_RUN):
        names = sections.setdefault(f"{step.declared.section} (settings)", [])
        names += [each.settings.__name__ for each in step.parameters if each.settings]
    return sections


class Constants(Settings):
    """The settings of every step that a run can take."""

    __annotations__ = _SETTINGS
    headings = _by_section()
    vars().update({name: kind() for name, kind in _SETTINGS.items()})


class Request(Settings):
    sheet: Annotated[list[Row], Rows(f"Samplesheet with the columns {_COLUMNS}.", commented=True)]
    genome: Annotated[
        Path | None,
        NameOrFile(
            "A name such as hg38, sizes or FASTA; optional if a BAM or bigWig gives the sizes."
        ),
    ] = None
    annotation: Annotated[
        Path | None,
        Input("Genes as GTF or GFF3, or a table of TSSs. GEP and links need it.", "annotation"),
    ] = None
    dmrs: Annotated[Path | None, Input("BED of DMRs, in place of calling them.", "dmrs")] = None
    evidence: options.Evidence | None = None
    expression: options.Expression = None
    expression_column: options.ExpressionColumn = None
    ubiquitous_genes: options.UbiquitousGenes = None
    blacklist: options.Blacklist = None
    variants: options.Variants = None
    regions: Annotated[Path | None, Input("BED of regions to score too, in each sample.")] = None
    model: options.ReptileModel = None
    gep_model: options.GepModel = None
    link_model: options.LinkModel = None
    link_min_score: options.LinkMinScore = None
    ep300_peaks: Annotated[
        Path | None, Input("EP300 peaks of the training sample, to train REPTILE on.")
    ] = None
    known_enhancers: Annotated[
        Path | None, Input("BED of enhancers active in the training sample, to train GEP on.")
    ] = None
    training_sample: Annotated[
        str | None, Option("The sample to train on, if more than one could be meant.")
    ] = None
    contrast: Annotated[
        Texts, Option("Two groups to compare, as B:A for B over A. Needed with more than two.")
    ] = None
    reference: options.References = None
    keep_failed_marks: options.KeepFailedMarks = False
    figures: Annotated[bool, Option("Also write the report's plots and tables as files.")] = False
    seed: Seed = 0
    constants: Constants = Constants()

    headings: ClassVar = {
        "Options": ["sheet", "genome", "annotation", "blacklist", "contrast"],
        "More inputs": ["dmrs", "evidence", "regions", "variants"],
        "Links to genes": ["expression", "expression_column", "ubiquitous_genes", "link_min_score"],
        "Your own models": [
            *("model", "gep_model", "link_model"),
            *("ep300_peaks", "known_enhancers", "training_sample"),
        ],
        "Other options": ["reference", "keep_failed_marks", "figures", "seed"],
    }

    @property
    def rows(self) -> list[Row]:
        return [row for row in self.sheet if not row.is_commented]

    def given_files(self) -> list[GivenFile]:
        """Each file to inspect, once."""
        beds = (self.dmrs, self.blacklist, self.regions, self.ep300_peaks, self.known_enhancers)
        files = [GivenFile("genome", self.genome)] if self.genome else []
        files += map(given_in, self.rows)
        files += [GivenFile("control", row.control) for row in self.rows if row.control]
        files += [GivenFile("annotation", self.annotation)] if self.annotation else []
        files += [GivenFile("expression", self.expression)] if self.expression else []
        files += [GivenFile("genes", self.ubiquitous_genes)] if self.ubiquitous_genes else []
        files += [GivenFile("variants", self.variants)] if self.variants else []
        files += [GivenFile("regions", file) for file in beds if file]
        files += [GivenFile("evidence", row.file, row.mark) for row in self.evidence or []]
        return list(dict.fromkeys(files))


def given_in(row: Row) -> GivenFile:
    return GivenFile("sample", row.file, row.mark, row.format)
