import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from enhound.base.errors import UsageError
from enhound.base.options import Input, Option, Output, Texts
from enhound.figures.picture import ENDINGS
from enhound.formats.results.figures import write_figure
from enhound.formats.text.output import write_text
from enhound.formats.text.tables import write_spreadsheet
from enhound.steps.report import MovedFiles
from enhound.steps.shared import Findings, Section, step

log = logging.getLogger(__name__)


class PlotFindings(Findings):
    figure: str
    caption: str


@step(Section.ANALYSIS, "medium", is_usual=True)
def plot(
    *,
    results: Annotated[Path, Input("A run's results folder, or its run.json.")],
    figure: Annotated[
        str, Option("locus, heatmap, volcano, libraries, or any other name in figures/.")
    ],
    output: Annotated[Path, Output("The figure, as SVG, PDF or PNG by its ending.", "figure.pdf")],
    numbers: Annotated[
        Path | None, Output("Table of the numbers behind it.", "numbers.tsv")
    ] = None,
    caption: Annotated[Path | None, Output("Its caption, as text.", "caption.txt")] = None,
    at: Annotated[
        str | None,
        Option("For a locus: a gene, a variant, chr8:127,700,000-128,000,000 or a base."),
    ] = None,
    sites: Annotated[
        Sequence[Path], Input("For a heat map: BED of a group of sites; by default enhancers.")
    ] = (),
    sites_name: Annotated[Texts, Option("A name for each --sites, in order.")] = None,
    reach: Annotated[
        int | None,
        Option("Bases to show on each side of a site, base or gene's start.", 100, 10**7),
    ] = None,
    sample: Annotated[Texts, Option("A sample or condition to show; by default all.")] = None,
    mark: Annotated[Texts, Option("A mark to show; by default the main ones.")] = None,
    variants: Annotated[
        Path | None, Input("For a locus: VCF, BED or GWAS Catalog; by default the run's.")
    ] = None,
    sheet: MovedFiles = None,
    consensus: Annotated[
        Path | None, Input("consensus.tsv, if it is not where run.json says.")
    ] = None,
) -> PlotFindings:
    """Draw a figure from a run's results: a locus, heat maps, or any plot of the report.

    Text stays editable, and the width is one or two columns of a journal.
    """
    # Matplotlib is slow to load, and planning a run loads every step.
    from enhound.steps.shared import plot_catalogue, plot_locus, plot_results

    ending = output.suffix.lower().removeprefix(".")
    if ending not in ENDINGS:
        raise UsageError(f"--output must end in .svg, .pdf or .png, and {output.name} does not.")
    kind, subject = plot_catalogue.parsed(figure)
    only_for = {
        "--at": (at, ["locus"]),
        "--variants": (variants, ["locus"]),
        "--sites": (sites, ["heatmap"]),
        "--reach": (reach, ["locus", "heatmap"]),
    }
    for flag, (given, kinds) in only_for.items():
        if given and kind not in kinds:
            raise UsageError(f"{flag} is for the figure {' or '.join(kinds)}, not for {kind}.")
    run = plot_results.RunResults(results, sheet or [], consensus, sample, mark)
    run.require_unused(output, numbers, caption)
    if kind == "locus":
        picture = plot_locus.locus(run, at, reach, variants)
    elif kind == "heatmap":
        picture = plot_catalogue.heatmap(run, sites, sites_name, reach)
    else:
        picture = plot_catalogue.of_report(run, kind, subject)
    write_figure(picture, ending, output)
    if numbers:
        write_spreadsheet(picture.drawing.numbers, numbers)
    if caption:
        write_text(picture.legend + "\n", caption)
    log.info("%s", picture.legend)
    return PlotFindings(figure=picture.full_name, caption=picture.legend)
