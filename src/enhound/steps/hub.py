import logging
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import pandas as pd

from enhound.base.errors import UsageError
from enhound.base.kinds import Kind
from enhound.base.marks import METH
from enhound.base.options import Input, Option, Output, Rows, Settings, Texts
from enhound.compare.design import ChangeFdr, CompareSettings
from enhound.formats.annotation.fasta import is_fasta
from enhound.formats.annotation.sizes import assembly_of, read_genome
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.hub import items, text
from enhound.formats.hub.bigbed import write_bigbed
from enhound.formats.hub.items import Items
from enhound.formats.hub.text import Group
from enhound.formats.hub.two_bit import write_two_bit
from enhound.formats.results import tables
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.text.output import atomic
from enhound.genome.assemblies import is_assembly, ucsc_name
from enhound.genome.chromosomes import Genome
from enhound.genome.places import PLACE
from enhound.steps.shared import Findings, Section, options, step

log = logging.getLogger(__name__)

TABLES = (Kind.ENHANCERS, Kind.STITCHED, Kind.LINKS)
_UCSC_NAMES = {"TAIR10": "GCF_000001735.4"}  # it goes by its accession there
_NO_ONE = "nobody@example.invalid"  # a hub must have an address
_FIRST_VIEW = 100_000


class HubSettings(Settings):
    hub_genome: Annotated[
        str | None,
        Option("UCSC's name or accession for the assembly, if enhound does not know it."),
    ] = None
    hub_email: Annotated[str | None, Option("The email address that the hub shows.")] = None

    def __post_init__(self) -> None:
        for flag, text_given in ("--hub-genome", self.hub_genome), ("--hub-email", self.hub_email):
            if text_given is not None and not re.fullmatch(r"[\w.@+-]+", text_given):
                raise UsageError(f'{flag} must be one word, and not "{text_given}".')

    def name_at_ucsc(self, genome: Genome) -> str | None:
        known = assembly_of(genome)
        if not self.hub_genome:
            return known and _UCSC_NAMES.get(known, known)
        if not (claimed := ucsc_name(self.hub_genome)):
            return self.hub_genome
        if claimed != known and not is_assembly(genome, claimed):
            way_out = (
                f"It is {known}, so leave the option out."
                if known
                else (
                    "Give UCSC's name for its own assembly, or leave the option out and give the "
                    "FASTA as --genome."
                )
            )
            raise UsageError(
                f"The genome is not {self.hub_genome}, as --hub-genome says: none of its "
                f"chromosomes has that assembly's length. {way_out}"
            )
        return _UCSC_NAMES.get(claimed, claimed)


class HubFindings(Findings):
    genome: str
    tracks: int


@step(Section.RECORD, "medium")
def hub(
    *,
    genome: options.GenomeFile,
    output: Annotated[Path, Output("Folder for hub.txt and its tracks.", "hub/")],
    results: Annotated[
        list[Row],
        Rows(
            "Sheet of result tables: sample, kind (enhancers, stitched or links) and file.",
            sheet_flag="tables",
            row_flag="table",
            label="kind",
        ),
    ],
    sheet: Annotated[list[Row] | None, Rows("Samplesheet of the bigWigs to show.")] = None,
    changes: Annotated[Sequence[Path], Input("A table of compare.")] = (),
    changes_name: Annotated[Texts, Option("A name for each --changes, in order.")] = None,
    change_fdr: ChangeFdr = CompareSettings().change_fdr,
    settings: HubSettings = HubSettings(),
) -> HubFindings:
    """Write a UCSC track hub of enhancers, super-enhancers, changes, links and signal.

    The folder holds all that it needs, so it can be copied to a web server as it is. For an
    assembly that enhound does not know, give --hub-genome, or else the FASTA as --genome.
    """
    if unknown := [row.mark for row in results if row.mark not in TABLES]:
        raise UsageError(f'A table\'s kind is {", ".join(TABLES)}, and not "{unknown[0]}".')
    chromosomes = read_genome(genome)
    compared = options.by_name(changes, changes_name, "--changes")
    groups: dict[str, Group] = {}
    for group, label, found in _items(results, compared, change_fdr, chromosomes):
        if len(found.rows):  # a bigBed cannot be empty
            kind = "bigInteract" if group.name == "links" else _bed_type(found)
            file = groups.setdefault(group.name, group).add(label, kind)
            write_bigbed(*found, chromosomes, output / file)
    shown = [*groups.values(), *_copy_signal(sheet or [], chromosomes, output)]
    stanza = _genome_stanza(genome, chromosomes, settings, output)
    text.write_hub(shown, stanza, settings.hub_email or _NO_ONE, output)
    return HubFindings(genome=stanza["genome"], tracks=sum(len(each.tracks) for each in shown))


def _bed_type(found: Items) -> str:
    return f"bigBed {found.standard} {'+' if len(found.fields) > found.standard else '.'}"


def _items(
    results: list[Row], changes: dict[str, Path], fdr: float, genome: Genome
) -> Iterator[tuple[Group, str, Items]]:
    """Each track's group, label and items, from the top of the browser down."""

    def read(kind: Kind, table: tables.Table, *needed: str) -> Iterator[tuple[str, pd.DataFrame]]:
        for row in (row for row in results if row.mark == kind):
            yield row.sample, table.read(row.file, [*PLACE, *needed], genome, all_columns=True)

    dense, named = ({"visibility": mode, "itemRgb": "on"} for mode in ("dense", "pack"))
    meaning = "Predicted active enhancers. The darker, the surer: tier 1, 2 or 3."
    group = Group("enhancers", "Enhancers", "enh", meaning, dense)
    for sample, table in read(Kind.ENHANCERS, tables.ENHANCERS, "score"):
        yield group, sample, items.enhancer_items(table)

    meaning = "Each is named by its first genes. Click one for them all."
    group = Group("superEnhancers", "Super-enhancers", "SE", meaning, named)
    for sample, table in read(Kind.STITCHED, tables.STITCHED, "is_super", "signal", "genes"):
        yield group, sample, items.super_enhancer_items(table)

    meaning = (
        f"Sites that change at a false discovery rate of {fdr:g}, named by the group in which "
        "they are highest. Where a test has a direction, gains are orange and losses blue."
    )
    group = Group("changes", "Changes", "", meaning, named)
    for name, path in changes.items():
        table = tables.CHANGES.read(path, [*PLACE, "fdr", "higher_in"], genome, all_columns=True)
        yield group, name, items.change_items(table, fdr)

    meaning = "From enhancers to genes that look expressed. The darker, the higher the score."
    arcs = {"visibility": "full", "spectrum": "on", "maxHeightPixels": "300:60:20"}
    group = Group("links", "Links to genes", "links", meaning, arcs)
    needed = ("id", "gene", "tss", "score", "called", "silent")
    for sample, table in read(Kind.LINKS, tables.LINKS, *needed):
        yield group, sample, items.link_items(table, sample)


def _copy_signal(sheet: list[Row], genome: Genome, folder: Path) -> Iterator[Group]:
    """A group for each mark, whose samples share a scale."""
    bars = {"visibility": "full", "autoScale": "group", "alwaysZero": "on"}
    for number, mark in enumerate(dict.fromkeys(row.mark for row in sheet), 1):
        settings = bars | {"maxHeightPixels": "100:32:8"}
        settings["color"] = items.GREY if mark == METH else items.BLUE
        meaning = "The signal, in the unit of its file. From reads, that is log2 fold change."
        meaning = "The level of methylation." if mark == METH else meaning
        group = Group(f"signal{number}_{text.word(mark)}", mark, mark, meaning, settings)
        for row in (row for row in sheet if row.mark == mark):
            genome.require_same(BigWig(row.file).genome, row.file)
            label = " ".join(filter(None, (row.sample, row.replicate)))
            with atomic(folder / group.add(label, "bigWig")) as scratch:
                shutil.copyfile(row.file, scratch)
        yield group


def _genome_stanza(
    source: Path, genome: Genome, settings: HubSettings, folder: Path
) -> dict[str, str]:
    if name := settings.name_at_ucsc(genome):
        return {"genome": name}
    if not is_fasta(source):
        log.warning(
            "UCSC cannot show the hub until it knows the assembly. Give UCSC's name for it as "
            "--hub-genome, or the FASTA as --genome."
        )
        return {"genome": "unknown"}
    write_two_bit(source, genome, folder / text.SEQUENCE)
    first, length = next(iter(genome.sizes.items()))
    return {
        "genome": "ownAssembly",
        "twoBitPath": text.SEQUENCE,
        "organism": "Own assembly",
        "description": "The genome of the run",
        "defaultPos": f"{first}:1-{min(length, _FIRST_VIEW)}",
    }
