"""What the steps on links read of one sample."""

import logging
import tempfile
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from enhound.annotate.targets import gene_names
from enhound.base.errors import InputError
from enhound.base.marks import OPEN_CHROMATIN
from enhound.formats.annotation.expression import levels_in, read_expression_table
from enhound.formats.annotation.gene_list import read_gene_list
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.bed import read_regions
from enhound.formats.sheets.evidence import read_evidence, require_category
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row, chosen_sample
from enhound.genome.chromosomes import Genome
from enhound.links.genes import listed
from enhound.links.inputs import LinkInputs
from enhound.steps.call_peaks import call_peaks
from enhound.steps.shared.peaks import read_peak_file
from enhound.steps.shared.track_peaks import peaks_of_track

log = logging.getLogger(__name__)

# What each mark and each category of evidence is to a link model.
CHROMATIN_KINDS = dict.fromkeys(OPEN_CHROMATIN, "open") | {"H3K27ac": "acetylated"}
MARK_KINDS = CHROMATIN_KINDS | {"P300": "factors", "CTCF": "ctcf"}
EVIDENCE_KINDS = {"tf_binding": "factors", "loops": "loops"}
_ENOUGH_GENES, _LARGEST_LOGARITHM = 100, 30  # among that many genes, some have a far higher TPM


def read_link_inputs(
    genome: Genome,
    genome_file: Path,
    annotation: Path,
    regions: pd.DataFrame | None,
    sheet: list[Row],
    evidence: list[Row],
    sample: str | None,
    expression: Path | None,
    expression_column: str | None,
    ubiquitous_genes: Path | None,
) -> LinkInputs:
    sample = chosen_sample(sample, sheet or evidence)
    tss = read_annotation(annotation, genome).tss_with_spans
    for row in evidence:
        require_category(row)
        if row.sample != sample and row.sample.casefold() == sample.casefold():
            raise InputError(f'it is for "{row.sample}". Did you mean "{sample}"?', row.file)

    def rows(given: list[Row], kinds: dict[str, str], kind: str) -> list[Row]:
        own = (row for row in given if row.sample in ("", sample) and kinds.get(row.mark) == kind)
        return list({row.file: row for row in own}.values())

    def peaks(kind: str) -> list[pd.DataFrame]:
        return _peaks(rows(sheet, MARK_KINDS, kind), genome, genome_file, sheet)

    in_sheet = {row.file for row in rows(sheet, MARK_KINDS, "factors")}
    bound = [row for row in rows(evidence, EVIDENCE_KINDS, "factors") if row.file not in in_sheet]
    return LinkInputs(
        tss,
        open=peaks("open"),
        acetylated=peaks("acetylated"),
        regions=regions,
        ctcf=peaks("ctcf"),
        factors=[*peaks("factors"), *(read_evidence(row, genome) for row in bound)],
        loops=_loops(rows(evidence, EVIDENCE_KINDS, "loops"), genome),
        ubiquitous=_ubiquitous(ubiquitous_genes, tss) if ubiquitous_genes else (),
        expression=_levels(expression, expression_column, sample, tss) if expression else None,
    )


def _peaks(
    rows: list[Row], genome: Genome, genome_file: Path, sheet: list[Row]
) -> list[pd.DataFrame]:
    """A frame for each peak file. Where none has a peak, reads serve, or else tracks."""
    kinds = {row: kind_of(row) for row in rows}
    found = [read_peak_file(row, genome, sheet) for row in rows if kinds[row] == "peaks"]
    if not any(map(len, found)):
        reads = [row for row in rows if kinds[row] == "reads"]
        found = [
            _called([row for row in reads if row.mark == mark], genome, genome_file)
            for mark in dict.fromkeys(row.mark for row in reads)
        ]
    if not any(map(len, found)):
        tracks = (row for row in rows if kinds[row] == "bigwig" and row.mark in CHROMATIN_KINDS)
        found = [peaks_of_track(row, genome) for row in tracks]
    return found


def _called(reads: list[Row], genome: Genome, genome_file: Path) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        peaks = Path(folder) / "called.narrowPeak"
        call_peaks(
            reads=[row.file for row in reads],
            control=list(dict.fromkeys(row.control for row in reads if row.control)),
            mark=reads[0].mark,
            genome=genome_file,
            output=peaks,
            threads=1,
        )
        return read_regions(peaks, genome)


def _loops(rows: list[Row], genome: Genome) -> pd.DataFrame | None:
    if not rows:
        return None
    files = (read_evidence(row, genome).assign(file=place) for place, row in enumerate(rows))
    anchors = pd.concat(files, ignore_index=True)
    return anchors.assign(loop=anchors.groupby(["file", "loop"]).ngroup())


def _ubiquitous(path: Path, tss: pd.DataFrame) -> Collection[str]:
    names = sorted(set(gene_names(pd.Index(read_gene_list(path)), tss)))
    try:
        listed(tss, names, str(path))
    except InputError as error:
        log.warning("Links are scored without the ubiquitous genes: %s", error)
        return ()
    return names


def _levels(path: Path, column: str | None, sample: str, tss: pd.DataFrame) -> pd.Series | None:
    """A table may serve only some of a cohort's samples, and the others still get links."""
    table = read_expression_table(path)
    try:
        levels = levels_in(table, path, column or (sample if sample in table else None))
        if not (levels > 0).any():
            raise InputError("no gene has a level above 0.", path)
        can_tell = len(levels) >= _ENOUGH_GENES or levels.min() < 0
        if can_tell and levels.max() < _LARGEST_LOGARITHM:
            raise InputError("its levels look like logarithms. Give TPM, FPKM or counts.", path)
        levels = levels.set_axis(pd.Index(gene_names(levels.index, tss)))
        listed(tss, levels.index.unique(), str(path))
    except InputError as error:
        log.warning("Links are scored without expression: %s", error)
        return None
    return levels
