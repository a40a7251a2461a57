"""What kind of data a samplesheet's row holds, told from its content unless the row says."""

from pathlib import Path
from typing import Literal

from enhound.base.errors import InputError, suggestion
from enhound.base.marks import METH
from enhound.formats.bed import is_bedgraph, read_regions
from enhound.formats.bigwig.reader import is_bigwig
from enhound.formats.methylation import sniffing
from enhound.formats.reads import any_format
from enhound.formats.sheets.samplesheet import Row
from enhound.formats.stored.archive import archive_kind
from enhound.formats.text.reading import read_columns

Kind = Literal["methylation", "reads", "bigwig", "peaks", "sample"]
LOG_RATIO = "logratio"  # the format of a bigWig that is known to hold log2 fold change
HEAD_ROWS = 1000
_SHORT_GENE = 2000  # bp
_NAMED: dict[str, Kind] = {
    **dict.fromkeys(("bigwig", LOG_RATIO), "bigwig"),
    **dict.fromkeys(("reads", "bam", "cram", "tagalign", "bedpe", "fragments"), "reads"),
    **dict.fromkeys(("peaks", "narrowpeak", "broadpeak", "gappedpeak"), "peaks"),
}


def kind_of(row: Row) -> Kind:
    named = (row.format or "auto").casefold()
    if named in _NAMED:
        return _NAMED[named]
    if row.mark != METH and named not in ("auto", "bed"):
        raise InputError(
            f'the format "{row.format}" is not one of {", ".join(_NAMED)}.'
            + suggestion(named, _NAMED),
            row.file,
        )
    if is_bigwig(row.file):
        return "bigwig"
    if (stored := archive_kind(row.file)) == "sample":
        return "sample"
    if row.mark == METH:
        return "reads" if any_format.binary_format(row.file) else "methylation"
    if stored or any_format.sniff(row.file):
        return "reads"
    _require_peaks(row.file, row.mark)
    return "peaks"


def _require_peaks(path: Path, mark: str) -> None:
    """Methylation calls and bedGraph also parse as BED, and would pass for peaks."""
    if sniffing.sniff(path):
        raise InputError(f"it holds methylation calls, but its mark is {mark}, not {METH}.", path)
    if is_bedgraph(read_columns(path, rows=HEAD_ROWS)):
        raise InputError("this is a bedGraph of signal. Convert it to bigWig, or give peaks.", path)
    regions = read_regions(path, rows=HEAD_ROWS)  # a file that is none of these is no peaks either
    is_stranded = min((regions["strand"] == strand).mean() for strand in "+-") > 0.2
    if is_stranded and (regions["end"] - regions["start"]).median() > _SHORT_GENE:
        raise InputError(
            f"its rows are long and on both strands, so they look like genes and not {mark} peaks. "
            'If they are peaks, put "peaks" in a format column.',
            path,
        )
