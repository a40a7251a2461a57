import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import pandas as pd

from enhound.base.errors import InputError, UsageError
from enhound.base.kinds import Kind
from enhound.base.options import Input, Option, Output, Rows, Settings, Texts
from enhound.figures.picture import ENDINGS, VECTOR, Picture
from enhound.formats.annotation.variant_lists import read_variants
from enhound.formats.annotation.variant_places import GENOME_WIDE
from enhound.formats.results.figures import write_figures
from enhound.formats.results.igv import write_session
from enhound.formats.results.multiqc import write_multiqc
from enhound.formats.results.run_record import CHANGES, RNA, Run, read_run
from enhound.formats.results.tables import GENES
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.text.output import write_text
from enhound.formats.text.tables import write_spreadsheet
from enhound.report.methods import references
from enhound.report.sample_part import SamplePart, read_part
from enhound.report.signal import FEW_SAMPLES
from enhound.report.summary import ENHANCERS
from enhound.steps.report_sample import read_scored_enhancers, sample_part
from enhound.steps.shared import Findings, Section, options, report_inputs, step
from enhound.steps.shared.report_inputs import Files

# Matplotlib is slow to load, and planning a run loads every step.
if TYPE_CHECKING:
    from enhound.report.page import Report

MovedFiles = Annotated[
    list[Row] | None,
    Rows(
        "Where a sample's files are, if not where run.json says. The mark is a key of its files.",
    ),
]
_MOVED = "if it is not where run.json says."
_IGV_REACH = 10_000


class PageSize(Settings):
    report_megabytes: Annotated[
        float, Option("Size of the report beyond which it lists only the best calls.", 0.1, 100)
    ] = 25.0


class ReportFindings(Findings):
    concerns: list[str]
    methods: str
    status: dict[str, str] | None = None  # by sample


@step(Section.RECORD, "medium", is_usual=True)
def report(
    *,
    run: Annotated[Path, Input("The run's run.json.", Kind.RECORD)],
    output: Annotated[Path, Output("The HTML page.", "report.html")],
    igv: Annotated[
        Path | None,
        Output("IGV session of the tracks and calls; keep it beside run.json.", "igv_session.xml"),
    ] = None,
    multiqc: Annotated[
        Path | None, Output("Folder for tables that MultiQC reads.", "multiqc/")
    ] = None,
    figures: Annotated[
        Path | None, Output("Folder for the figures and the page's tables.", "figures/")
    ] = None,
    vector_only: Annotated[bool, Option("Leave the PNGs and tables out of --figures.")] = False,
    variants: options.Variants = None,
    sheet: MovedFiles = None,
    consensus: Annotated[Path | None, Input(f"consensus.tsv, {_MOVED}", Kind.CONSENSUS)] = None,
    genes: Annotated[Path | None, Input(f"Any sample's genes.tsv, {_MOVED}")] = None,
    enrichment: Annotated[Path | None, Input(f"enrichment.tsv, {_MOVED}", Kind.ENRICHMENT)] = None,
    factors: Annotated[Path | None, Input(f"factors.tsv, {_MOVED}", Kind.FACTORS)] = None,
    traits: Annotated[Path | None, Input(f"traits.tsv, {_MOVED}", Kind.TRAITS)] = None,
    credible_sets: Annotated[
        Path | None, Input(f"credible_sets.tsv, {_MOVED}", Kind.CREDIBLE_SETS)
    ] = None,
    variant_table: Annotated[
        Path | None, Input(f"variants.tsv, {_MOVED}", Kind.VARIANT_TABLE)
    ] = None,
    rna: Annotated[Sequence[Path], Input(f"A comparison's rna.tsv, {_MOVED}")] = (),
    rna_name: Annotated[Texts, Option("Each --rna's name, as B_vs_A.MARK.")] = None,
    changes: Annotated[Sequence[Path], Input(f"A comparison's table, {_MOVED}")] = (),
    changes_name: Annotated[Texts, Option("Each --changes' name, as B_vs_A.MARK.")] = None,
    counts: Annotated[Sequence[Path], Input(f"A mark's counts.tsv, {_MOVED}")] = (),
    counts_name: Annotated[Texts, Option("Each --counts' mark.")] = None,
    sketch: Annotated[
        Sequence[Path],
        Input("A sample's part, from report-sample, in place of its files.", Kind.REPORT_PART),
    ] = (),
    size: PageSize = PageSize(),
) -> ReportFindings:
    """Write a run's report: one HTML page that opens anywhere, with no network.

    It tells which samples can be trusted, lists every call to search and filter, opens any of them
    at its locus, and gives plots and a methods paragraph.
    """
    from enhound.report.page import render
    from enhound.steps.shared.report_content import gather
    from enhound.steps.shared.report_findings import read_story, read_variant_tables
    from enhound.steps.shared.report_meaning import read_meaning

    record = read_run(run)
    files = report_inputs.sample_files(record, run.parent, sheet or [])
    shared = report_inputs.at_hand(record.cohort, run.parent)
    compared = {n: shared[n + CHANGES] for n in record.comparisons if n + CHANGES in shared}
    compared |= options.by_name(changes, changes_name, "--changes")
    listed = {path.resolve() for own in [*files.values(), shared] for path in own.values()}
    if taken := [path for path in (output, igv) if path and path.resolve() in listed]:
        raise UsageError(f"{taken[0]} is one of the run's files. Choose another name.")

    sites, parts = _parts(record, files, sketch, consensus or shared.get("consensus"), run)
    calls = {name: each.calls for name, each in parts.items()}
    enrichment = enrichment or shared.get("enrichment")
    genes = genes or next(
        (own["genes"] for own in reversed(files.values()) if "genes" in own), None
    )
    given = report_inputs.at_hand({"variants": record.options.get("variants") or ""}, run.parent)
    variants = variants or given.get("variants")
    cohort = report_inputs.read_cohort(record, sites, calls, compared, enrichment)
    with_rna = {n: shared[n + RNA] for n in record.rna_comparisons if n + RNA in shared}
    meaning = read_meaning(
        *(record, sites, cohort.enrichment),
        factors or shared.get(Kind.FACTORS),
        with_rna | options.by_name(rna, rna_name, "--rna"),
    )
    of_variants = read_variant_tables(
        traits or shared.get(Kind.TRAITS),
        credible_sets or shared.get(Kind.CREDIBLE_SETS),
        variant_table or shared.get(Kind.VARIANT_TABLE),
    )
    significant = record.options.get("gwas_pvalue", GENOME_WIDE)
    content = gather(
        record,
        parts,
        cohort,
        GENES.read(genes, ["chrom", "gene", "tss"], record.genome, all_columns=True)
        if genes
        else None,
        read_variants(variants, record.genome, pvalue=significant) if variants else None,
        meaning,
        read_story(record, sites, parts, cohort, compared, of_variants),
        report_inputs.count_files(record, run.parent)
        | options.by_name(counts, counts_name, "--counts"),
    )
    write_text(render(content, size.report_megabytes), output)
    if igv:
        write_session(record, _best_locus(list(calls.values())), igv)
    if multiqc:
        table = content.standings.join([content.enhancers, content.quality])
        write_multiqc(table, [name for name in ("Status", ENHANCERS) if name in table], multiqc)
    if figures:
        write_figures(_pictures(content), VECTOR if vector_only else ENDINGS, figures)
    if figures and not vector_only:
        _write_tables(content, figures)
    return ReportFindings(
        concerns=content.concerns["Warning"].tolist(),
        methods=content.methods,
        status=dict(content.standings["Status"]),
    )


def _parts(
    run: Run, files: dict[str, Files], stored: Sequence[Path], consensus: Path | None, source: Path
) -> tuple[pd.DataFrame, dict[str, SamplePart]]:
    """The cohort's sites, and each sample's part: as it was given, or from the sample's files."""
    given = {part.sample: part for part in map(read_part, stored)}
    searched, calls = [sample for sample in run.samples if sample.methods], {}
    for sample in searched:
        if sample.name in given:
            calls[sample.name] = given[sample.name].calls
        elif path := files[sample.name].get("enhancers"):
            calls[sample.name] = read_scored_enhancers(path, run.genome)
        else:
            raise report_inputs.without_enhancers(sample, source)
    sites = report_inputs.read_sites(run, consensus, calls)
    for sample in searched:
        own, name = files[sample.name], sample.name
        if name in given and given[name].units and len(given[name].levels) != len(sites):
            raise InputError(f"{name}'s --sketch was made with another --consensus.")
        if name not in given:
            marks = report_inputs.mark_rows(run, sample, own)
            given[name] = sample_part(
                name, calls[name], sites, marks, run.genome, own, len(searched) > FEW_SAMPLES
            )
    return sites, {name: given[name] for name in calls}


def _best_locus(calls: list[pd.DataFrame]) -> str:
    """Around the first sample's best call, as a genome browser takes it."""
    for own in filter(len, calls):
        chrom, start, end = own.nlargest(1, "score").iloc[0][["chrom", "start", "end"]]
        return f"{chrom}:{max(start - _IGV_REACH, 0) + 1}-{end + _IGV_REACH}"
    return "All"


def _pictures(content: "Report") -> Iterator[Picture]:
    if content.heatmap:
        yield content.heatmap
    yield from (*content.changes, *content.meaning.pictures, *content.cohort)
    yield from (picture for part in content.listing.parts for picture in part.pictures)


def _write_tables(content: "Report", folder: Path) -> None:
    """A sample's starts with its number."""
    tables = {
        "summary": content.enhancers.join(content.standings, how="outer", sort=False).reset_index(),
        "quality": content.quality.reset_index(),
        "peaks": content.peaks.reset_index(),
        "warnings": content.concerns,
        **content.meaning.tables,
    }
    with_calls = (part for part in content.listing.parts if len(part.calls))
    for number, part in enumerate(with_calls, 1):
        stem = f"{number}_" + re.sub(r"[^A-Za-z0-9-]+", "_", part.sample)
        tables[f"{stem}_top_enhancers"] = part.best
    for name, table in tables.items():
        write_spreadsheet(table, folder / f"{name}.tsv")
    paragraphs = [content.methods, *references(content.methods)]
    write_text("\n\n".join(paragraphs) + "\n", folder / "methods.txt")
