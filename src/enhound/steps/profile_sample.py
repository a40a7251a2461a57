import operator
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any

from enhound.base.aliases import renamed
from enhound.base.kinds import Kind
from enhound.base.marks import METH, OPEN_CHROMATIN
from enhound.base.options import INTERNAL, Option, Output, Rows, Threads
from enhound.base.threads import ordered_map
from enhound.formats.annotation.genes import read_annotation
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bed import read_blacklist
from enhound.formats.sheets.samplesheet import Row, chosen_sample, rows_of
from enhound.formats.stored.profiles import write_profiles
from enhound.quality.grid import WIDTH, Grid, Windows
from enhound.quality.profile import Profile, Source, make_profile
from enhound.sample.sample import PeakFile
from enhound.steps.shared import Findings, Section, options, read_counting, step
from enhound.steps.shared.loading import Loader, joined
from enhound.steps.shared.methylation import open_sample
from enhound.tracks.methylation import bin_levels
from enhound.tracks.settings import CountSettings
from enhound.tracks.track import TrackFile
from enhound.tracks.units import LOG_RATIOS, Unit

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


@step(Section.TRACKS, "medium")
def profile_sample(
    *,
    sheet: options.Sheet,
    genome: options.GenomeFile,
    output: Annotated[
        Path, Output("The profiles, for check-samples.", "profiles", Kind.PROFILES, INTERNAL)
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
    name, loader = chosen_sample(sample, sheet), Loader(chromosomes)
    loaded = joined(name, loader.open(name, rows_of(name, sheet)))
    listed = rows_of(sample, controls or [])

    @cache
    def of_reads(files: tuple[Path, ...], is_open: bool) -> Windows:
        rules = read_counting.count_rules(counting, is_open)
        counts = read_counting.count_library(files, chromosomes, genome, rules, 1)
        bins = zip(
            chromosomes.names, map(counts.chromosome, range(len(chromosomes.names))), strict=True
        )
        return grid.from_counts(bins, counts.bin_size, counts.size_on(counts.telling))

    def profile(row: Row) -> Profile:
        """Of reads or methylation calls."""
        against = [each.file for each in listed if each.mark == row.mark]
        against += [row.control] if row.control else []
        if loader.unread[row] == "reads":
            is_open = row.mark in OPEN_CHROMATIN
            control = of_reads(tuple(against), is_open) if against else None
            names = renamed(str(row.file)), renamed(", ".join(map(str, against)))
            source = Source(
                row.sample, row.mark, "methylation" if row.mark == METH else "reads", *names
            )
            return make_profile(source, grid, of_reads((row.file,), is_open), control)
        formats: Any = [row.format or "auto"]
        with open_sample([row.file], genome, formats, 1) as (methylome, axis, _):
            windows = grid.from_windows(bin_levels(methylome, axis, WIDTH))
        return make_profile(
            Source(row.sample, row.mark, "methylation", renamed(str(row.file))), grid, windows
        )

    # What was made from reads says no more than they do.
    from_reads = {row.mark for row, kind in loader.unread.items() if kind == "reads"}
    jobs = [
        partial(_track_profile, name, mark, track.unit, file, grid, mark in converted)
        for mark, track in loaded.tracks.items()
        for file in track.files
        if not (file.is_derived and mark in from_reads)
    ]
    jobs += [partial(profile, row) for row in loader.unread]
    jobs += [
        partial(_peak_profile, name, f, grid)
        for f in loaded.peak_files
        if f.origin == "given" and len(f.peaks)
    ]
    profiles = list(ordered_map(operator.call, jobs, threads))
    write_profiles(profiles, renamed(str(annotation or "")), output)
    return ProfileFindings(files=len(profiles))


def _track_profile(
    sample: str, mark: str, unit: Unit, file: TrackFile, grid: Grid, is_converted: bool
) -> Profile:
    windows = grid.from_steps(
        (name, file.signal.steps(name)) for name in file.signal.chromosomes_with_data
    )
    is_log_ratio = unit in LOG_RATIOS and not (file.is_derived or is_converted)
    kind: Any = "methylation" if mark == METH else "bigwig"
    return make_profile(Source(sample, mark, kind, file.source, "", is_log_ratio), grid, windows)


def _peak_profile(sample: str, file: PeakFile, grid: Grid) -> Profile:
    return make_profile(
        Source(sample, file.mark, "peaks", file.source), grid, grid.from_peaks(file.peaks)
    )
