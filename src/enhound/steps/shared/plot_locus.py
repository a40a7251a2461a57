"""Finding a locus in a run's results, and reading what lies there."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError, UsageError, suggestion
from enhound.base.kinds import Kind
from enhound.figures.locus import AT_PROMOTER, ENHANCER, SUPER, Window
from enhound.figures.picture import Picture
from enhound.formats.annotation.sizes import assembly_of
from enhound.formats.annotation.variant_lists import read_variants
from enhound.formats.annotation.variant_places import GENOME_WIDE
from enhound.formats.bed import read_regions
from enhound.formats.results import tables
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.report.locus_pictures import SampleAtLocus, locus_picture
from enhound.report.signal import Lane, usual_lanes
from enhound.steps.shared.plot_results import RunResults

log = logging.getLogger(__name__)

REACH = 50_000  # on each side of a base, and at least of a gene's start
ALL_MARKS_UP_TO, MAIN_MARKS_UP_TO = 3, 10  # samples; beyond, one mark
_POSITION = re.compile(r"(.+):\s*(\d[\d,]*)(?:\s*(?:-|\u2013|\.\.)\s*(\d[\d,]*))?")

_WITH_ALLELES = re.compile(r"(.+?)[-_:](\d+)[-_:][ACGTN]+[-_:>/][ACGTN]+", re.IGNORECASE)


def locus(run: RunResults, at: str | None, reach: int | None, variants: Path | None) -> Picture:
    def usual(lanes: Sequence[Lane]) -> list[Lane]:
        if len(run.samples) <= ALL_MARKS_UP_TO:
            return list(lanes)
        return usual_lanes(lanes, only_main=len(run.samples) > MAIN_MARKS_UP_TO)

    samples = {name: _sample(run, name, own) for name, own in run.lanes(usual).items()}
    genes, listed = _genes(run), _variants(run, variants)
    links = [own.links for own in samples.values() if own.links is not None]
    window = _window((at or _best(samples)).strip(), reach, run.run.genome, genes, links, listed)
    return locus_picture(
        window, samples, genes, listed, assembly_of(run.run.genome), run.conditions
    )


def _sample(run: RunResults, name: str, lanes: list[Lane]) -> SampleAtLocus:
    files, genome, calls = run.files[name], run.run.genome, {}
    if (
        stitched := run.table(name, Kind.STITCHED, tables.STITCHED, *PLACE, "is_super")
    ) is not None:
        calls[SUPER] = stitched[stitched["is_super"] == 1]
    if Kind.PROMOTER_PROXIMAL in files:
        calls[AT_PROMOTER] = read_regions(files[Kind.PROMOTER_PROXIMAL], genome)
    if name in run.searched:
        calls[ENHANCER] = tables.ENHANCERS.read(run.enhancers(name), [*PLACE, "score"], genome)
    links = run.table(name, Kind.LINKS, tables.LINKS, *PLACE, "gene", "tss", "score", "silent")
    return SampleAtLocus(lanes, calls, None if links is None else links[links["silent"] == 0])


def _genes(run: RunResults) -> pd.DataFrame | None:
    """Any sample's table lists them all. A gene with no known extent is drawn as its start."""
    if not (path := next((f[Kind.GENES] for f in run.files.values() if Kind.GENES in f), None)):
        return None
    genes = tables.GENES.read(path, ["chrom", "gene", "tss"], run.run.genome, all_columns=True)
    extent = genes.reindex(columns=["gene_start", "gene_end", "strand"])
    return genes.assign(
        start=extent["gene_start"].fillna(genes["tss"]).astype(int),
        end=extent["gene_end"].fillna(genes["tss"] + 1).astype(int),
        strand=extent["strand"].astype(object).fillna(""),
    )


def _variants(run: RunResults, given: Path | None) -> pd.DataFrame | None:
    of_run = run.run.options.get("variants")
    if not given and of_run and not (given := run.folder / of_run).is_file():
        log.warning("No variants are drawn, as %s is not at hand. Give --variants.", of_run)
        return None
    significant = run.run.options.get("gwas_pvalue", GENOME_WIDE)
    return read_variants(given, run.run.genome, pvalue=significant) if given else None


def _best(samples: dict[str, SampleAtLocus]) -> str:
    for calls in (own.calls.get(ENHANCER) for own in samples.values()):
        if calls is not None and len(calls):
            chrom, start, end = calls.nlargest(1, "score").iloc[0][PLACE]
            log.info("This is the first sample's best enhancer. Choose another place with --at.")
            return f"{chrom}:{(start + end) // 2 + 1}"
    raise UsageError("Say where with --at: a gene, or a range such as chr1:100,000-200,000.")


def _window(
    at: str,
    reach: int | None,
    genome: Genome,
    genes: pd.DataFrame | None,
    links: list[pd.DataFrame],
    variants: pd.DataFrame | None,
) -> Window:
    def around(chrom: str, base: int, focus: str = "") -> Window:
        return Window(chrom, base - (reach or REACH), base + (reach or REACH), focus)

    if position := _POSITION.fullmatch(at):
        chrom, first, last = _placed(position, genome)
        window = around(chrom, first - 1)._replace(guide=max(first - 1, 0))
        if last is not None:
            window = around(chrom, (first + last) // 2) if reach else Window(chrom, first, last)
    elif genes is not None and len(named := _named(genes, at)):
        gene = named.iloc[0]
        if len(named) > 1:
            log.warning("%d genes are called %s; this one is on %s.", len(named), at, gene["chrom"])
        window = (
            around(gene["chrom"], gene["tss"], gene["gene"]) if reach else _with_links(gene, links)
        )
    elif variants is not None and len(held := variants[variants["id"].str.lower() == at.lower()]):
        chrom, base, name = held.iloc[0][["chrom", "start", "id"]]
        window = around(chrom, base, name)._replace(guide=int(base))
    elif variant := _WITH_ALLELES.fullmatch(at):
        return _window(f"{variant[1]}:{variant[2]}", reach, genome, genes, links, variants)
    elif genes is None:
        raise InputError(
            f'"{at}" is not a range such as chr1:100,000-200,000, and no table of genes is at '
            "hand. A run makes one if it has --annotation."
        )
    else:
        raise InputError(
            f'"{at}" is no gene or variant of this run, nor a range such as chr1:100,000-200,000.'
            + suggestion(at, genes["gene"])
        )
    end = min(int(window.end), genome.sizes[window.chrom])
    return window._replace(start=max(int(window.start), 0), end=end)


def _placed(position: re.Match[str], genome: Genome) -> tuple[str, int, int | None]:
    if not (chrom := genome.find(position[1])):
        example = ", ".join(genome.names[:3])
        raise InputError(f'The run has no chromosome "{position[1]}". It has such as {example}.')
    first = int(position[2].replace(",", ""))
    last = int(position[3].replace(",", "")) if position[3] else None
    if last is not None and last <= first:
        raise UsageError(f"--at {position[0]} must end after it starts.")
    if first >= genome.sizes[chrom] + (last is None):
        raise InputError(
            f"{position[0]} is beyond the end of {chrom}, which has {genome.sizes[chrom]:,} bases. "
            "Is it from another assembly?"
        )
    return chrom, first, last


def _named(genes: pd.DataFrame, name: str) -> pd.DataFrame:
    """By its name as typed, or in any case, or by its identifier in any version."""
    identifiers = genes.get("gene_id", genes["gene"]).str.replace(r"\.\d+$", "", regex=True)
    ways = (
        genes["gene"] == name,
        genes["gene"].str.lower() == name.lower(),
        identifiers == re.sub(r"\.\d+$", "", name),
    )
    return genes[next((fits for fits in ways if fits.any()), ways[0])]


def _with_links(gene: pd.Series, links: list[pd.DataFrame]) -> Window:
    """The gene, and the sites that are linked to it."""
    chrom, tss = gene["chrom"], gene["tss"]
    bases = [tss - REACH, tss + REACH, gene["start"], gene["end"]]
    for own in links:
        sites = own[(own["gene"] == gene["gene"]) & (own["chrom"] == chrom)]
        bases += [*sites["start"], *sites["end"]]
    margin = (max(bases) - min(bases)) // 20
    return Window(chrom, min(bases) - margin, max(bases) + margin, gene["gene"])
