from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.annotate.activity import CHROMATIN_MARKS, SCORED
from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.base.options import INTERNAL, Input, Option, Output, Rows
from enhound.figures.picture import ENDINGS, VECTOR
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_regions
from enhound.formats.results import tables as results
from enhound.formats.results.enhancers import read_enhancers
from enhound.formats.sheets.samplesheet import Row, chosen_sample, rows_of
from enhound.formats.text.reading import numbers
from enhound.genome import intervals
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.report.calls import compact_calls, gene_ties, texts
from enhound.report.sample_part import SamplePart, write_part
from enhound.report.signal import Lane, usual_lanes
from enhound.steps.shared import Findings, Section, options, step
from enhound.steps.shared.lanes import read_lanes

_APART = "promoter_proximal"
_TABLES = {  # by their keys in run.json, with the columns that are read
    "stitched": (results.STITCHED, [*PLACE, "signal", "rank", "is_super", "genes"]),
    "links": (results.LINKS, [*PLACE, "gene", "tss", "score", "silent"]),
    "genes": (results.GENES, ["chrom", "gene", "tss"]),
}


class PartFindings(Findings):
    pictures: int


@step(Section.RECORD)
def report_sample(
    *,
    enhancers: Annotated[Path, Input("The sample's enhancers.tsv.")],
    genome: options.GenomeFile,
    output: Annotated[
        Path, Output("Its part of the report.", "sketch", Kind.REPORT_PART, INTERNAL)
    ],
    sheet: Annotated[list[Row] | None, Rows("Samplesheet of its bigWigs and peaks.")] = None,
    sample: options.Sample = None,
    links: Annotated[Path | None, Input("Its links.tsv.")] = None,
    genes: Annotated[Path | None, Input("Its genes.tsv.")] = None,
    stitched: Annotated[Path | None, Input("Its stitched.tsv.")] = None,
    promoter_proximal: Annotated[Path | None, Input("Its promoter_proximal.bed.")] = None,
    consensus: Annotated[Path | None, Input("The cohort's consensus.tsv.", Kind.CONSENSUS)] = None,
    main_mark_only: Annotated[bool, Option("Measure only one mark for the heat map.")] = False,
    vector_only: Annotated[bool, Option("Draw no PNGs.")] = False,
) -> PartFindings:
    """Draw one sample's part of the report, and measure its marks at the cohort's sites.

    The report then needs none of the sample's tracks.
    """
    chromosomes, name = read_genome(genome), chosen_sample(sample, sheet or [])
    calls = read_scored_enhancers(enhancers, chromosomes)
    sites = (
        results.CONSENSUS.read(consensus, [*PLACE, "specific_to", f"called_{name}"], chromosomes)
        if consensus
        else intervals.sort(calls)
    )
    given = {"stitched": stitched, "links": links, "genes": genes, _APART: promoter_proximal}
    tables = {key: path for key, path in given.items() if path}
    rows = rows_of(name, sheet or [])
    part = sample_part(name, calls, sites, rows, chromosomes, tables, main_mark_only)
    write_part(part, VECTOR if vector_only else ENDINGS, output)
    return PartFindings(pictures=len(part.pictures))


def read_scored_enhancers(path: Path, genome: Genome) -> pd.DataFrame:
    table = read_enhancers(path, genome)
    if not {"id", "score", "methods"} <= set(table):
        raise InputError("the report needs a sample's enhancers.tsv, with its header.", path)
    return table.assign(score=numbers(table["score"], path, "the score").astype(int))


def sample_part(
    sample: str,
    calls: pd.DataFrame,
    sites: pd.DataFrame,
    marks: list[Row],
    genome: Genome,
    tables: Mapping[str, Path],
    main_mark_only: bool = False,
) -> SamplePart:
    # Matplotlib is slow to load, and planning a run loads every step.
    from enhound.report.heat_pictures import signal_around, usual_sites
    from enhound.report.sample_pictures import best_table, sample_pictures

    if not _is_made_from(sites, sample, calls):
        raise InputError(f"{sample}'s enhancers are not those that the consensus was made from.")
    lanes = read_lanes(sample, marks, genome, tables.get(Kind.RANKED_PEAKS))
    calls = _without_own_evidence(calls, lanes)
    ranked, linked, listed = (
        table.read(tables[key], columns, genome) if key in tables else None
        for key, (table, columns) in _TABLES.items()
    )
    reached = set(calls["chrom"].unique()).union(*(lane.chromosomes(genome) for lane in lanes))
    return SamplePart(
        sample,
        compact_calls(calls, ranked),
        gene_ties(calls, linked, listed),
        pd.DataFrame({lane.name: lane.levels(sites[PLACE]) for lane in lanes}),
        (read_regions(tables[_APART], genome) if _APART in tables else calls.iloc[:0])[PLACE],
        {lane.name: lane.unit for lane in lanes},
        [name for name in SCORED if len(texts(calls, name))],
        [name for name in genome.names if name in reached],
        list(sample_pictures(sample, calls, lanes, ranked)) if len(calls) else [],
        best_table(calls),
        signal_around(sample, usual_lanes(lanes, only_main=main_mark_only), usual_sites(sites)),
    )


def _is_made_from(sites: pd.DataFrame, sample: str, calls: pd.DataFrame) -> bool:
    """A frozen list of sites need not hold every call, but says which of its sites are called."""
    if f"called_{sample}" in sites:
        return bool((intervals.overlaps(sites, calls) == sites[f"called_{sample}"]).all())
    return bool(intervals.overlaps(calls, sites).all())


def _without_own_evidence(calls: pd.DataFrame, lanes: list[Lane]) -> pd.DataFrame:
    """An activity score says nothing if its one point is for the peaks that made the calls."""
    scored = [name for name in SCORED if len(texts(calls, name))]
    has_peaks = any(lane.unit == "peaks" and lane.mark in CHROMATIN_MARKS for lane in lanes)
    if scored == ["chromatin"] and has_peaks:
        return calls.assign(chromatin="NA", activity_score="NA", categories_available="NA")
    return calls
