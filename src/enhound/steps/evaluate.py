import logging
from pathlib import Path
from typing import Annotated

from enhound.base.errors import InputError, UsageError
from enhound.base.options import Input, Option, Output, Paths, Texts
from enhound.evaluate.call_sets import master_list, pooled
from enhound.evaluate.comparison import Truth, compare
from enhound.evaluate.genome_wide import Landmarks
from enhound.evaluate.results import Judge, records, summary
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.annotation.tested_elements import read_elements
from enhound.formats.sheets.samplesheet import rows_of
from enhound.formats.text.tables import write_spreadsheet
from enhound.genome import intervals
from enhound.genome.places import require_shared_chromosomes
from enhound.steps.shared import Section, options, step
from enhound.steps.shared import evaluation as inputs
from enhound.steps.shared.evaluation import MetricFindings

log = logging.getLogger(__name__)


@step(Section.ANALYSIS)
def evaluate(
    *,
    output: Annotated[
        Path, Output("Table of method, against, top, metric, value, low, high.", "evaluation.tsv")
    ],
    calls: Annotated[Paths, Input("BED of any tool's calls.")] = None,
    scores: Annotated[Paths, Input("Table of id and score, for the labelled elements.")] = None,
    name: Annotated[Texts, Option("A name for each --calls, then for each --scores.")] = None,
    state: Annotated[Texts, Option("A segmentation's state that counts as an enhancer.")] = None,
    labels: Annotated[Path | None, Input("Table of tested elements, labelled 1 or 0.")] = None,
    label_column: Annotated[
        str | None, Option("By default the column label, class, active, regulated or --sample.")
    ] = None,
    where: Annotated[Texts, Option("Use only the labelled rows with COLUMN=VALUE.")] = None,
    score_column: Annotated[
        Texts,
        Option("A column of --labels to judge; all, if there is nothing else to judge."),
    ] = None,
    sample: options.Sample = None,
    regions: Annotated[
        Path | None, Input("The elements' table from reptile-features, for places and baselines.")
    ] = None,
    sheet: options.Sheet | None = None,
    annotation: options.AnnotationFile | None = None,
    dhs: Annotated[Paths, Input("Open-chromatin peaks; replicates form a master list.")] = None,
    tfbs: Annotated[Paths, Input("Peaks of a transcription factor.")] = None,
    evidence: options.Evidence | None = None,
    genome: options.GenomeFile | None = None,
    top: Annotated[
        list[int] | None,
        Option("Also judge the best N calls; by default as many as the smallest set has.", 1),
    ] = None,
    width: Annotated[int | None, Option("Resize every call to this width.", 1, 10**9)] = None,
    near: Annotated[int, Option("How far a site may be from a call's centre, in bp.", 0)] = 1000,
    judge: Judge = Judge(),
) -> MetricFindings:
    """Judge any tool's calls or scores, by every measure that the inputs allow.

    With --labels: weighted F1, AUROC, average precision and more, with bootstrap intervals.
    --regions, --input (bigWigs) and --dhs add single-mark and DHS baselines.

    With --annotation, --dhs and --tfbs: the calls' misclassification and validation rates,
    resolution and categories. With --evidence: PPV, recall and F by bases and by count.
    """
    calls, scores = calls or [], scores or []
    if not labels and (scores or score_column or regions or sheet or label_column or where):
        raise UsageError("Scores and baselines are judged against labels. Give --labels.")
    if not (labels or annotation or evidence):
        raise UsageError("Give something to judge by: --labels, --annotation or --evidence.")
    if not calls and (annotation or evidence or top or width):
        raise UsageError("--annotation, --evidence, --top and --width are for calls. Give --calls.")
    if not annotation and (tfbs or (dhs and not labels)):
        raise UsageError("Give --annotation, since only sites far from a TSS count.")
    names = inputs.names_of(calls + scores, name, "--name")
    chromosomes = read_genome(genome) if genome else None
    call_sets = dict(
        zip(names, inputs.read_call_sets(calls, state or [], chromosomes), strict=False)
    )
    if width:
        call_sets = {n: intervals.resize(c, width, chromosomes) for n, c in call_sets.items()}
    sites = master_list(inputs.read_replicates(dhs, chromosomes)) if dhs else None
    bound = pooled(inputs.read_replicates(tfbs, chromosomes)) if tfbs else None
    tss = read_annotation(annotation, chromosomes).tss if annotation else None
    categories = inputs.read_evidence_sets(rows_of(sample, evidence or []), chromosomes)

    outcomes = places = None
    columns: inputs.Scores = {}
    baselines: inputs.Scores = {}
    if labels:
        judged = score_column or (() if calls or scores or regions or sheet or dhs else None)
        elements = read_elements(
            labels, label_column, sample, _conditions(where), judged, chromosomes
        )
        elements = inputs.with_scores(elements, dict(zip(names[len(calls) :], scores, strict=True)))
        if judged is None and not len(elements.columns.columns):
            raise InputError("it has no predictions to judge. Give --calls or --scores.", labels)
        if regions:
            elements = inputs.with_places(elements, regions)
            baselines = inputs.table_baselines(regions, sample, elements.labels.index)
        outcomes, places = elements.labels.to_numpy(), elements.regions
        columns = {str(title): values.to_numpy() for title, values in elements.columns.items()}
        if places is not None:
            baselines |= inputs.signal_baselines(places, rows_of(sample, sheet or []), sites)
        elif calls or sheet or dhs:
            raise InputError("it needs columns chrom, start and end, or else --regions.", labels)

    require_shared_chromosomes(
        {**call_sets, "--labels": places, "--dhs": sites, "--tfbs": bound, "--annotation": tss}
        | {f"the evidence {category}": found for category, found in categories.items()}
    )
    landmarks = None if tss is None else Landmarks.distal(tss, sites, bound, near)
    truth = Truth(outcomes, places, landmarks, categories)
    table = compare(truth, call_sets, columns, baselines, top or (), judge)
    write_spreadsheet(table, output)
    log.info("%s", summary(table, ["against", "top", "method"]))
    return MetricFindings(metrics=records(table))


def _conditions(texts: Texts) -> dict[str, str]:
    if not all("=" in text for text in texts or []):
        raise UsageError("--where takes COLUMN=VALUE, such as IncludeInModel=TRUE.")
    return dict(text.split("=", 1) for text in texts or [])
