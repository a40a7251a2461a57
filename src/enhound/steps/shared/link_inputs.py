"""What the steps on links read of one sample."""

import logging
import tempfile
from collections.abc import Collection
from pathlib import Path

import pandas as pd

from enhound.annotate.targets import gene_names
from enhound.base.errors import InputError
from enhound.base.marks import Role, marks_with
from enhound.formats.annotation.expression import by_gene_name, levels_in, read_expression_table
from enhound.formats.annotation.gene_list import read_gene_list
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row, chosen_sample
from enhound.genome.chromosomes import Genome
from enhound.links.genes import listed
from enhound.links.inputs import PROMOTER_MARKS, LinkInputs
from enhound.sample.sample import Sample
from enhound.steps.call_peaks import call_peaks
from enhound.steps.shared.loading import Loader, load_evidence, load_sample

log = logging.getLogger(__name__)

# What each mark and each category of evidence is to a link model.
_ROLES = PROMOTER_MARKS | {"factors": Role.COACTIVATOR, "ctcf": Role.INSULATOR}
_FROM_TRACKS = marks_with(Role.OPEN | Role.ACTIVITY)
_CATEGORIES = ("tf_binding", "loops")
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
        if row.sample != sample and row.sample.casefold() == sample.casefold():
            raise InputError(f'it is for "{row.sample}". Did you mean "{sample}"?', row.file)
    rows = [row for row in sheet if row.sample in ("", sample)]
    loaded = load_sample(rows, sample, genome, from_tracks=_FROM_TRACKS)
    peaks = {
        kind: _peaks(loaded, rows, marks_with(role), genome, genome_file)
        for kind, role in _ROLES.items()
    }
    # A file counts once, though it is listed as a mark and as evidence.
    in_sheet = {file.source for file in loaded.sound_files(marks_with(Role.COACTIVATOR))}
    own = (row for row in evidence if row.sample in ("", sample))
    files = load_evidence(own, genome, _CATEGORIES)
    bound = {
        f.source: f.sites for f in files if f.category == "tf_binding" and f.source not in in_sheet
    }
    loops = {file.source: file.sites for file in files if file.category == "loops"}
    return LinkInputs(
        tss,
        open=peaks["open"],
        acetylated=peaks["acetylated"],
        trimethylated=peaks["trimethylated"],
        regions=regions,
        ctcf=peaks["ctcf"],
        factors=[*peaks["factors"], *bound.values()],
        loops=_pooled_loops(list(loops.values())),
        ubiquitous=_ubiquitous(ubiquitous_genes, tss) if ubiquitous_genes else (),
        expression=_levels(expression, expression_column, sample, tss) if expression else None,
    )


def _peaks(
    sample: Sample, rows: list[Row], marks: Collection[str], genome: Genome, genome_file: Path
) -> list[pd.DataFrame]:
    """A frame for each peak file. Where none has a peak, reads serve, or else tracks."""
    found = [file.peaks for file in sample.sound_files(marks)]
    if not found:
        reads = [row for row in rows if row.mark in marks and kind_of(row) == "reads"]
        found = [
            _called([row for row in reads if row.mark == mark], genome, genome_file)
            for mark in dict.fromkeys(row.mark for row in reads)
        ]
    if not any(map(len, found)):
        files = sample.sound_files(marks, from_tracks=True)
        found = [file.peaks for file in files if file.mark in _FROM_TRACKS]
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
        return Loader(genome).peak_file(Row(reads[0].sample, reads[0].mark, peaks)).peaks


def _pooled_loops(files: list[pd.DataFrame]) -> pd.DataFrame | None:
    if not files:
        return None
    anchors = pd.concat((each.assign(file=n) for n, each in enumerate(files)), ignore_index=True)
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
        levels = by_gene_name(levels, tss, path)
    except InputError as error:
        log.warning("Links are scored without expression: %s", error)
        return None
    return levels
