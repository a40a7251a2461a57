from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from enhound.base.aliases import renamed
from enhound.base.marks import METH, OPEN_CHROMATIN
from enhound.base.options import INTERNAL, Option, Output, Rows, Threads
from enhound.base.threads import ordered_map
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_blacklist, read_regions
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row, rows_of
from enhound.formats.stored.profiles import write_profiles
from enhound.quality.grid import WIDTH, Grid, Windows
from enhound.quality.profile import Profile, Source, make_profile
from enhound.steps.shared import Findings, Section, options, read_counting, step
from enhound.steps.shared.methylation import open_sample
from enhound.tracks.methylation import bin_levels
from enhound.tracks.settings import CountSettings

Controls = Annotated[
    list[Row],
    Rows(
        "A sheet of the marks' controls, in place of the control column.",
        sheet_flag="controls",
        row_flag="control_file",
    ),
]


class ProfileFindings(Findings):
    files: int


@step(Section.TRACKS, "reads", "medium", after="convert-track")
def profile_sample(
    *,
    sheet: options.Sheet,
    genome: options.GenomeFile,
    output: Annotated[
        Path, Output("The profiles, for check-samples.", "profiles", "profiles", INTERNAL)
    ],
    sample: options.Sample = None,
    controls: Controls | None = None,
    converted: Annotated[
        Sequence[str], Option("A mark whose tracks are from convert-track, and so are log ratios.")
    ] = (),
    annotation: options.AnnotationFile | None = None,
    blacklist: options.Blacklist = None,
    counting: CountSettings = CountSettings(),
    threads: Threads = 1,
) -> ProfileFindings:
    """Reduce each of a sample's files to what the checks for mix-ups need."""
    chromosomes = read_genome(genome)
    tss = read_annotation(annotation, chromosomes).promoter_tss if annotation else None
    grid = Grid(chromosomes, tss, read_blacklist(blacklist, chromosomes))
    rows, listed = rows_of(sample, sheet), rows_of(sample, controls or [])

    @cache
    def of_reads(files: tuple[Path, ...], is_open: bool) -> Windows:
        rules = read_counting.count_rules(counting, is_open)
        counts = read_counting.count_library(files, chromosomes, genome, rules, 1)
        bins = zip(
            chromosomes.names, map(counts.chromosome, range(len(chromosomes.names))), strict=True
        )
        return grid.from_counts(bins, counts.bin_size, counts.size_on(counts.telling))

    def profile(row: Row) -> Profile:
        kind, control = kind_of(row), None
        against = [each.file for each in listed if each.mark == row.mark]
        against += [row.control] if row.control else []
        if kind == "reads":
            is_open = row.mark in OPEN_CHROMATIN
            windows = of_reads((row.file,), is_open)
            control = of_reads(tuple(against), is_open) if against else None
        elif kind == "bigwig":
            track = BigWig(row.file)
            windows = grid.from_steps((name, track.steps(name)) for name in chromosomes.names)
        elif kind == "peaks":
            windows = grid.from_peaks(read_regions(row.file, chromosomes))
        else:
            formats: Any = [row.format or "auto"]
            with open_sample([row.file], genome, formats, 1) as (methylome, axis, _):
                windows = grid.from_windows(bin_levels(methylome, axis, WIDTH))
        names = renamed(str(row.file)), renamed(", ".join(map(str, against * (kind == "reads"))))
        shown = "methylation" if row.mark == METH else kind
        source = Source(row.sample, row.mark, shown, *names, row.mark in converted)
        return make_profile(source, grid, windows, control)

    profiles = list(ordered_map(profile, rows, threads))
    write_profiles(profiles, renamed(str(annotation or "")), output)
    return ProfileFindings(files=len(profiles))
