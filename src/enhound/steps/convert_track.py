import logging
from pathlib import Path
from typing import Annotated

from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.base.options import Input, Output, Threads
from enhound.base.threads import ordered_map
from enhound.formats.bigwig.reader import BigWig
from enhound.formats.bigwig.writer import write_bigwig
from enhound.genome.bins import BIN_SIZE
from enhound.steps.shared import Findings, Section, step
from enhound.tracks.linear_signal import Converted
from enhound.tracks.units import Unit, require_readable, unit_of

log = logging.getLogger(__name__)


class ConversionFindings(Findings):
    background: float  # in the given track's units


def _sentence() -> str:
    return (
        f"Tracks of linear signal were averaged in {BIN_SIZE} bp bins and converted to log2 "
        "enrichment over their own background."
    )


@step(Section.TRACKS, "medium", sentence=_sentence)
def convert_track(
    track: Annotated[Path, Input("bigWig of coverage, linear fold change or -log10 p.")],
    *,
    output: Annotated[
        Path, Output("bigWig of enrichment, for prediction.", "model.bw", Kind.BIGWIG, "tracks")
    ],
    threads: Threads = 1,
) -> ConversionFindings:
    """Turn a bigWig of linear signal into the log2 enrichment that models read.

    The REPTILE steps do this by themselves, but each would do it anew.
    """
    given = BigWig(track)
    require_readable(unit := unit_of(given, ""), "it", track)
    if unit != Unit.COVERAGE:
        raise InputError("it holds log2 fold change, which models read as it is.", track)
    converted, names = Converted(given), given.genome.names
    log.info("The track's background is %.3g", converted.background)
    bins = zip(names, ordered_map(converted.bins, names, threads), strict=True)
    write_bigwig(output, given.genome, BIN_SIZE, bins, threads)
    return ConversionFindings(background=converted.background)
