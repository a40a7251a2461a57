import logging
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import pandas as pd

from enhound.annotate.score import SCORE_MODEL
from enhound.base.errors import InputError, UsageError, require_samples
from enhound.base.marks import METH, OPEN_CHROMATIN
from enhound.base.options import Input, Output, Rows
from enhound.formats.bed import read_regions
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.results.igv import write_session
from enhound.formats.results.multiqc import write_multiqc
from enhound.formats.results.run_record import PEAKS, SCORES, Run, SampleRecord, read_run
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.stored.catalogue import bundled_models
from enhound.formats.text.output import atomic, write_text
from enhound.formats.text.reading import numbers
from enhound.formats.text.tables import write_spreadsheet
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.report import summary
from enhound.report.methods import references
from enhound.report.signal import Lane
from enhound.steps.combine import AnswerFindings
from enhound.steps.consensus import ConsensusFindings
from enhound.steps.gep_predict import GepFindings
from enhound.steps.shared import Findings, Section, step
from enhound.steps.shared.methods_text import methods_paragraph, recorded_findings

# Planning reads this step's signature where matplotlib and jinja2 are not installed.
if TYPE_CHECKING:
    from enhound.report.page import Report

log = logging.getLogger(__name__)

MovedFiles = Annotated[
    list[Row] | None,
    Rows(
        "Where a sample's files are, if not where run.json says. The mark is a key of its files.",
    ),
]
PEAKS_SHOWN = (*OPEN_CHROMATIN, "H3K27ac", "H3K4me1", "H3K4me3")
LANES: dict[str, Any] = {SCORES: ("REPTILE score", "score"), METH: ("Methylation", "methylation")}
LARGE_COHORT = 12


class ReportFindings(Findings):
    concerns: list[str]
    methods: str


@step(Section.RECORD, "plots", "medium", after="record-run")
def report(
    *,
    run: Annotated[Path, Input("The run's run.json.", "record")],
    output: Annotated[Path, Output("The HTML page.", "report.html")],
    igv: Annotated[
        Path | None,
        Output("IGV session of the tracks and calls; keep it beside run.json.", "igv_session.xml"),
    ] = None,
    multiqc: Annotated[
        Path | None, Output("Folder for tables that MultiQC reads.", "multiqc/")
    ] = None,
    figures: Annotated[
        Path | None, Output("Folder for the page's pictures and tables.", "figures/")
    ] = None,
    sheet: MovedFiles = None,
) -> ReportFindings:
    """Write a run's report: one HTML page that opens anywhere, with no network.

    It gives the enhancers found in each sample and whatever looks wrong in the inputs, then plots,
    the top calls and a methods paragraph.
    """
    from enhound.report.page import render

    record = read_run(run)
    files = _locate(record, run.parent, sheet or [])
    listed = {path.resolve() for own in files.values() for path in own.values()}
    if taken := [path for path in (output, igv) if path and path.resolve() in listed]:
        raise UsageError(f"{taken[0]} is one of the run's files. Choose another name.")
    content = _gather(record, files, run)
    write_text(render(content), output)
    if igv:
        locus = content.sections[0].locus if content.sections else "All"
        write_session(record, locus, igv)
    if multiqc:
        table = content.answer.join(content.quality, how="outer", sort=False)
        write_multiqc(table, [summary.ENHANCERS] if len(content.answer) else [], multiqc)
    if figures:
        _write_figures(content, figures)
    return ReportFindings(concerns=content.concerns["Warning"].tolist(), methods=content.methods)


def _locate(run: Run, folder: Path, moved: list[Row]) -> dict[str, dict[str, Path]]:
    """Each sample's files that are at hand."""
    files = {
        sample.name: {key: folder / file for key, file in sample.files.items()}
        for sample in run.samples
    }
    files = {name: {k: p for k, p in own.items() if p.is_file()} for name, own in files.items()}
    keys = {sample.name: sample.files for sample in run.samples}
    for row in moved:
        if not row.sample:  # the cohort's files are named in the IGV session but never read
            continue
        require_samples([row.sample], list(keys))
        if row.mark not in keys[row.sample]:
            known = ", ".join(keys[row.sample])
            raise UsageError(f'{row.sample} has no file "{row.mark}". It has: {known}.')
        files[row.sample][row.mark] = row.file
    return files


def _gather(run: Run, files: dict[str, dict[str, Path]], source: Path) -> "Report":
    from enhound.report.page import Report
    from enhound.report.sections import (
        compare_samples,
        sample_section,
        similarity_picture,
        specificity_picture,
    )

    searched = [sample for sample in run.samples if sample.methods]
    calls, near_promoters, sections = {}, {}, []
    for sample in searched:
        own = files[sample.name]
        if "enhancers" not in own:
            raise InputError(
                f"{sample.name}'s enhancers are not at {sample.files.get('enhancers')}. Keep "
                "run.json in its results folder, or give --file SAMPLE enhancers FILE.",
                source,
            )
        table = _read_calls(own["enhancers"], run.genome)
        calls[sample.name] = table[[*PLACE, "score"]].copy()
        if "promoter_proximal" in own and run.options.get("annotation"):
            near_promoters[sample.name] = len(read_regions(own["promoter_proximal"]))
        if len(table):
            lanes, brief = _lanes(sample, own, run.genome), len(searched) > LARGE_COHORT
            methods = len(sample.methods)
            sections.append(sample_section(sample.name, table, lanes, methods, brief=brief))

    answer, cohort = summary.answer_table(run, calls, near_promoters), []
    if len(sections) > 1:
        cohort.append(similarity_picture(compare_samples(calls)))
    concerns = summary.concerns(run, {name: len(table) for name, table in calls.items()})
    found = [(notes, recorded_findings(notes)) for notes in run.steps]
    for _, each in found:
        if isinstance(each, ConsensusFindings) and each.groups and each.called:
            specific = {name: each.specific[group] for name, group in each.groups.items()}
            answer.insert(1, summary.SPECIFIC, pd.Series(specific))
            cohort.append(specificity_picture(each.called, each.specific))
    quality = summary.quality_table(run, [(n.sample, each.measures(n.mark)) for n, each in found])
    with_peaks = [(n.sample, f) for n, f in found if isinstance(f, GepFindings | AnswerFindings)]
    peaks = summary.by_sample({sample: f.peaks for sample, f in with_peaks if f.peaks})
    used = {name for sample in searched for name in sample.models.values()}
    used |= {SCORE_MODEL for _, f in found if isinstance(f, AnswerFindings) and f.marks}
    cards = {model.name: model.card for model in bundled_models() if model.name in used}
    return Report(
        run, answer, quality, peaks, concerns, cohort, sections, methods_paragraph(run), cards
    )


def _read_calls(path: Path, genome: Genome) -> pd.DataFrame:
    table = read_enhancers(path, genome)
    if not {"id", "score", "methods"} <= set(table):
        raise InputError("the report needs a sample's enhancers.tsv, with its header.", path)
    return table.assign(score=numbers(table["score"], path, "the score").astype(int))


def _lanes(sample: SampleRecord, files: dict[str, Path], genome: Genome) -> list[Lane]:
    """The sample's tracks, and peaks in place of the tracks that it lacks."""
    lanes = []
    for key in sorted(sample.tracks, key=lambda key: (key != SCORES, key == METH, key)):
        if key not in files:
            log.info("%s: %s is not at hand, so it is not drawn", sample.name, sample.files[key])
            continue
        track = BigWig(files[key])
        genome.require_same(track.genome, files[key])
        name, kind = LANES.get(key, (key, "signal"))
        lanes.append(Lane(name, kind, track))
    for mark in PEAKS_SHOWN:
        if mark not in files and mark + PEAKS in files:
            lanes.append(Lane(mark + PEAKS, "peaks", read_regions(files[mark + PEAKS], genome)))
    return lanes


def _write_figures(content: "Report", folder: Path) -> None:
    """For Galaxy, which strips pictures from a page. A sample's files start with its number."""
    pictures = {f"cohort_{picture.name}": picture for picture in content.cohort}
    tables = {
        "summary": content.answer.reset_index(),
        "quality": content.quality.reset_index(),
        "peaks": content.peaks.reset_index(),
        "warnings": content.concerns,
    }
    for number, section in enumerate(content.sections, 1):
        stem = f"{number}_" + re.sub(r"[^A-Za-z0-9-]+", "_", section.sample)
        pictures |= {f"{stem}_{each.name}": each for each in (*section.pictures, *section.loci)}
        tables[f"{stem}_top_enhancers"] = section.best
    for name, picture in pictures.items():
        with atomic(folder / f"{name}.png") as scratch:
            scratch.write_bytes(picture.png)
    for name, table in tables.items():
        write_spreadsheet(table, folder / f"{name}.tsv")
    paragraphs = [content.methods, *references(content.methods)]
    write_text("\n\n".join(paragraphs) + "\n", folder / "methods.txt")
