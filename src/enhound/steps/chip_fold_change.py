import logging
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.base.options import Input, Output, Threads
from enhound.base.threads import ordered_map
from enhound.formats.bigwig.writer import write_bigwig
from enhound.genome.read_counts import PAIRED, SINGLE, ReadCounts
from enhound.quality.measure import Measure
from enhound.report.methods import listed
from enhound.steps.shared import Findings, Section, read_counting, step
from enhound.steps.shared.reach import part_of
from enhound.tracks.chip_quality import LEAST_ENRICHED_SHARE, enriched_share
from enhound.tracks.fold_change import fold_change_track
from enhound.tracks.model_track import model_track as steady_track
from enhound.tracks.settings import CountSettings, FoldChangeSettings

log = logging.getLogger(__name__)

_SHALLOW_PER_KB = 1.5  # 4 million fragments on a mouse genome


class ChipFindings(Findings):
    chip_reads: int
    chip_fragments: int
    chip_fragments_per_kb: float
    has_control: bool
    control_reads: int | None
    control_fragments: int | None
    control_fragments_per_kb: float | None
    chip_enriched_share: float | None
    chip_lacks: list[str] | None = None  # chromosomes
    control_lacks: list[str] | None = None
    layouts: list[str] | None = None  # "paired-end", "single-end" or both; counts do not tell

    def measures(self, mark: str) -> list[Measure]:
        return [
            Measure(f"{mark} depth", self.chip_fragments_per_kb, _SHALLOW_PER_KB),
            Measure("Control depth", self.control_fragments_per_kb, _SHALLOW_PER_KB),
            Measure(f"{mark} enriched share", self.chip_enriched_share, LEAST_ENRICHED_SHARE),
        ]


def _sentence(
    counting: CountSettings,
    found: list[ChipFindings],
    marks: list[str],
    open_chromatin: bool = False,
) -> str:
    alike = defaultdict(list)
    for mark, each in zip(marks, found, strict=True):
        alike[tuple(each.layouts or ()), each.has_control].append(mark)
    extended = f"extended to {counting.chip_fragment_length} bp"
    handling = {PAIRED: "joined into fragments", SINGLE: "kept" if open_chromatin else extended}
    return " ".join(
        f"{f'{listed(layouts)} reads'.strip().capitalize()} of {listed(own)} with mapping quality "
        f"of at least {counting.chip_min_mapq} were "
        f"{' or '.join(map(handling.__getitem__, layouts)) or 'kept'}, "
        f"counted in {counting.chip_bin_size} bp bins, and compared with "
        f"{'the control' if has_control else 'their local background'}."
        for (layouts, has_control), own in alike.items()
    )


@step(Section.TRACKS, "medium", sentence=_sentence)
def chip_fold_change(
    *,
    chip: Annotated[
        list[Path], Input(f"ChIP reads: {read_counting.FORMATS}, or counts. Replicates are pooled.")
    ],
    control: Annotated[Sequence[Path], Input("Control reads, likewise.")] = (),
    output: Annotated[
        Path, Output("bigWig of log2 fold change.", "bw", Kind.BROWSER_TRACK, "tracks")
    ],
    model_track: Annotated[
        Path | None,
        Output(
            "bigWig of enrichment that does not move with depth, for prediction.",
            "model.bw",
            Kind.BIGWIG,
            "tracks",
        ),
    ] = None,
    genome: read_counting.ReadsGenome = None,
    open_chromatin: read_counting.OpenChromatin = False,
    counting: CountSettings = CountSettings(),
    formula: FoldChangeSettings = FoldChangeSettings(),
    threads: Threads = 1,
) -> ChipFindings:
    """Turn ChIP and control reads into a bigWig of log2 fold change.

    Reads may be single or paired, in any order, and need no index. With no control, the ChIP is
    compared with its own mean, and in the model track with its local background.
    """
    rules = read_counting.count_rules(counting, open_chromatin)
    sizes = read_counting.genome_of(chip, genome, control)

    given = {"ChIP": chip, "control": control} if control else {"ChIP": chip}
    side_by_side = min(threads, len(given))  # that scales better than threads within one file

    def count(paths: Sequence[Path]) -> ReadCounts:
        return read_counting.count_library(paths, sizes, genome, rules, -(-threads // side_by_side))

    counted = dict(zip(given, ordered_map(count, given.values(), side_by_side), strict=True))
    per_kb = {role: read_counting.depth(counts, role) for role, counts in counted.items()}
    for role, paths in given.items():
        if per_kb[role] < _SHALLOW_PER_KB:
            log.warning(
                "The %s library (%s) is shallow: %.2g fragments per kb, where %g is the least that "
                "gives a steady track and 4 or more is usual. Expect weak enhancers to be missed.",
                *(role, ", ".join(map(str, paths)), per_kb[role], _SHALLOW_PER_KB),
            )
    signal, background = counted["ChIP"], counted.get("control")
    if background and not all(
        each.size_on(signal.telling & background.telling) for each in counted.values()
    ):
        message = f"it has reads on none of the chromosomes that the ChIP ({chip[0]}) has."
        raise InputError(message, control[0])
    chip_lacks = read_counting.warn_of_missing_reads(
        signal, chip, sizes, "The mark is missing there."
    )
    control_lacks = background and read_counting.warn_of_missing_reads(
        background,
        control,
        part_of(sizes, read_counting.reached(signal)),
        read_counting.WITHOUT_CONTROL,
    )
    share = enriched_share(signal, background) if background else None
    if share is None:
        log.info(
            "There is no control, so each bin is compared with the ChIP's own mean, and in "
            "the model track with its local background."
        )
    if is_flat := share is not None and share < LEAST_ENRICHED_SHARE:
        log.warning(
            "The ChIP (%s) shows no enrichment over its control. It may have failed, be too "
            "shallow, or have been swapped with the control.",
            ", ".join(map(str, chip)),
        )

    track = fold_change_track(signal, background, formula, threads)
    write_bigwig(output, sizes, signal.bin_size, track, threads)
    if model_track:
        track = steady_track(signal, background, threads, is_flat=is_flat)
        write_bigwig(model_track, sizes, signal.bin_size, track, threads)
    return ChipFindings(
        chip_reads=signal.reads,
        chip_fragments=signal.library_size,
        chip_fragments_per_kb=per_kb["ChIP"],
        has_control=bool(control),
        control_reads=background.reads if background else None,
        control_fragments=background.library_size if background else None,
        control_fragments_per_kb=per_kb.get("control"),
        chip_enriched_share=share,
        chip_lacks=chip_lacks or None,
        control_lacks=control_lacks or None,
        layouts=sorted(signal.layouts) or None,
    )
