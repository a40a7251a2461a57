import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from enhound import notes
from enhound.base.options import Input, Output, Threads
from enhound.base.threads import ordered_map
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.reads.counts import ReadCounts, is_read_counts
from enhound.steps.shared import read_counting
from enhound.steps.shared.read_counting import OpenChromatin, ReadsGenome
from enhound.tracks.chip_quality import LEAST_ENRICHED_SHARE, enriched_share
from enhound.tracks.chip_settings import CountSettings, FoldChangeSettings
from enhound.tracks.fold_change import fold_change_track
from enhound.tracks.model_track import model_track as steady_track

log = logging.getLogger(__name__)


def chip_fold_change(
    *,
    chip: Annotated[
        list[Path], Input("ChIP reads: BAM, CRAM, tagAlign, BED or counts. Replicates are pooled.")
    ],
    control: Annotated[Sequence[Path], Input("Control reads, likewise.")] = (),
    output: Annotated[Path, Output("bigWig of log2 fold change.")],
    model_track: Annotated[
        Path | None, Output("bigWig of enrichment that does not move with depth, for prediction.")
    ] = None,
    genome: ReadsGenome = None,
    open_chromatin: OpenChromatin = False,
    counting: CountSettings = CountSettings(),
    formula: FoldChangeSettings = FoldChangeSettings(),
    threads: Threads = 1,
) -> None:
    """Turn ChIP and control reads into a bigWig of log2 fold change.

    Reads may be single or paired, in any order, and need no index. With no control, the ChIP is
    compared with its own mean.
    """
    rules = read_counting.count_rules(counting, open_chromatin)
    sizes = read_counting.common_genome([*chip, *control], genome)

    given = {"ChIP": chip, "control": control} if control else {"ChIP": chip}
    # Files side by side scale better than threads within one. Counts take no time to read.
    side_by_side = min(threads, sum(not is_read_counts(paths[0]) for paths in given.values())) or 1

    def count(paths: Sequence[Path]) -> ReadCounts:
        return read_counting.count_library(paths, sizes, genome, rules, -(-threads // side_by_side))

    counted = dict(zip(given, ordered_map(count, given.values(), side_by_side), strict=True))
    for role, counts in counted.items():
        read_counting.warn_if_shallow(read_counting.record_depth(counts, role), role, given[role])
    signal, background = counted["ChIP"], counted.get("control")
    notes.record(has_control=bool(control))
    if not control:
        log.info("There is no control, so each bin is compared with the ChIP's own mean.")
    failed = background is not None and _has_failed(signal, background, chip)

    track = fold_change_track(signal, background, formula, threads)
    write_bigwig(output, sizes, signal.bin_size, track, threads)
    if model_track:
        track = steady_track(signal, background, threads, failed=failed)
        write_bigwig(model_track, sizes, signal.bin_size, track, threads)


def _has_failed(chip: ReadCounts, control: ReadCounts, paths: Sequence[Path]) -> bool:
    share = enriched_share(chip, control)
    notes.record(chip_enriched_share=share)
    if share < LEAST_ENRICHED_SHARE:
        log.warning(
            "The ChIP (%s) shows no enrichment over its control. It may have failed, be too "
            "shallow, or have been swapped with the control.",
            ", ".join(map(str, paths)),
        )
    return share < LEAST_ENRICHED_SHARE
