"""Where peak callers keep their columns: told by the header, or else by the look of the rows."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from enhound.formats.text.reading import header_names, named_columns

_SAMPLE_ROWS = 100
_MAX_FDR, _LOOSEST_FILTER = 0.05, 0.1
_IDR_PLACES = (7, 10, 11)  # of -log10 of the global IDR, for BED, broadPeak and narrowPeak


@dataclass(frozen=True)
class Layout:
    """`columns` gives each role's place, from 0, or its name in the header.

    A summit is a `summit` (a position), an `offset` from the start, or a `plateau` such as
    chr1:10-20. A `control` is subtracted from the signal.
    """

    columns: Mapping[str, int | str] = field(default_factory=dict)
    origin: int = 0
    is_log2: bool = False  # of the signal
    is_total: bool = False  # the signal is a sum over the peak, and not a height
    fits: Callable[[pd.DataFrame], bool] = lambda rows: True


def _numbers(rows: pd.DataFrame, place: int | str) -> pd.Series:
    return pd.to_numeric(rows[place], errors="coerce")


def _has_thick_part(rows: pd.DataFrame) -> bool:
    """BED9 is as wide as broadPeak, but has positions in columns 7 and 8."""
    start, end, thick_start, thick_end = (_numbers(rows, place) for place in (1, 2, 6, 7))
    return bool(((thick_start >= start) & thick_end.between(thick_start, end)).all())


def _is_from_rose(rows: pd.DataFrame) -> bool:
    return bool(rows[3].astype(str).str.endswith("_lociStitched").any())


# A header's names for each role, reduced to letters and digits. The first that a table has is used.
_NAMES = {
    "chrom": "chrom chr chromosome seqnames seqname contig",
    "start": "chromstart start begin peakstart",
    "end": "chromend end stop peakend",
    "name": "name id peakid peakname regionid intervalid geneid",
    "score": "score peakscore findpeaksscore overallpeakscore",
    "strand": "strand",
    "signal": "signalvalue signal foldenrichment enrichment normalizedtagcount totalsignal auc "
    "chipcount foldchange value",
    "summit": "abssummit summitposition summitpos",
    "offset": "peak summit summitoffset peaksummit pointsource",
    "plateau": "maxsignalregion maxregion",
    "width": "width length",
}
_TOTALS = ("normalizedtagcount", "totalsignal", "auc", "chipcount")  # among the signal's names
_ROSE = "^regionid chrom start stop numloci constituentsize"
# What sets a tool's table apart, by a pattern of its header's names. The first match is used.
_BY_HEADER = {
    r"abssummit|length .*foldenrichment": Layout(origin=1),  # MACS
    r"^peakid chr start end strand|findpeaksscore|parentfiles": Layout(origin=1),  # HOMER
    # epic2
    r"^(?=.*chipcount).*\blog2foldchange\b": Layout({"signal": "log2foldchange"}, is_log2=True),
    rf"{_ROSE} \w+ (?!\w*rank\b)\w+": Layout({"signal": 6, "control": 7}, origin=1, is_total=True),
    rf"{_ROSE} \w+": Layout({"signal": 6}, origin=1, is_total=True),
    r"constituentsize": Layout(origin=1),
    r"\bconc\b": Layout({"signal": "conc"}, origin=1, is_log2=True, is_total=True),  # DiffBind
    r"\bseqnames\b": Layout(origin=1),  # Bioconductor
}

_PLACE = {"chrom": 0, "start": 1, "end": 2}
_BED4 = _PLACE | {"name": 3}
_BED5 = _BED4 | {"score": 4}
_BED6 = _BED5 | {"strand": 5}
_HOMER = {"name": 0, "chrom": 1, "start": 2, "end": 3, "strand": 4, "signal": 5}
_CELLS = {
    "any": r"[^\t]*",
    "text": r"(?![-+]?[\d.,]*\d(e[-+]?\d+)?(\t|$))[^\t]*",
    "number": r"([-+(\u2212]?[\d.,]+(e[-+]?\d+)?[-)]?|nan?|inf|)",
    "count": r"\d+(\.0)?",
    "decimal": r"-?\d+\.(?!0(\t|$))\d+(e-\d+)?",
    "strand": r"[-+.*]",
    "plateau": r"[^\t]+:\d+-\d+",
    "id": r"[^\t]+-\d+",
    "blocks": r"0(,\d+)*,?",
}
_SIX = "any any any any any strand"
# The first layout that most rows look like is used. "..." stands for any further cells.
_BY_SHAPE = [
    ("any text count count strand ...", Layout(_HOMER, origin=1, is_total=True)),
    ("id count count count strand number ...", Layout(_HOMER, origin=1, is_total=True)),
    ("any any any any count ...", Layout(_BED4, fits=_is_from_rose)),  # column 5 is a rank
    (
        "any any any number number plateau ...",
        Layout(_PLACE | {"signal": 3, "plateau": 5}, is_total=True),
    ),  # SEACR
    (  # epic2
        "any any any number number strand count count number decimal",
        Layout(_PLACE | {"score": 4, "signal": 9}, is_log2=True),
    ),
    (  # gappedPeak
        f"{_SIX} count count any count any blocks number number number ...",
        Layout(_BED6 | {"signal": 12}),
    ),
    (f"{_SIX} count count any count any blocks ...", Layout(_BED6)),  # BED12
    (f"{_SIX} count count ...", Layout(_BED6, fits=_has_thick_part)),
    (f"{_SIX} count count count count count ...", Layout(_BED6)),  # reads in several samples
    (f"{_SIX} number number number number ...", Layout(_BED6 | {"signal": 6, "offset": 9})),
    (f"{_SIX} number number number ...", Layout(_BED6 | {"signal": 6})),  # broadPeak
    (f"{_SIX} ...", Layout(_BED6)),
    (
        "any any any count count number number number",
        Layout(_PLACE | {"p": 5, "signal": 6, "fdr": 7}),
    ),  # SICER
    ("any any any text ...", Layout(_BED5)),
    ("any any any any any any ...", Layout(_PLACE)),  # nothing says what its numbers are
]


def layout_of(table: pd.DataFrame) -> Layout:
    """The layout of what `read_columns` gave, with a place for each role that the table has."""
    rows, header = table.head(_SAMPLE_ROWS), header_names(table)
    layout = _by_header(rows, header) or _by_shape(rows)
    return replace(layout, columns={role: at for role, at in layout.columns.items() if at in table})


def rejected_rows(table: pd.DataFrame, layout: Layout) -> pd.Series:
    """The candidates that failed, in a table of SICER or IDR that nobody has filtered."""
    rates = _false_discovery_rates(table, layout)
    if rates is None or not rates.max() > _LOOSEST_FILTER:
        return pd.Series(False, table.index)
    return rates > _MAX_FDR


def _false_discovery_rates(table: pd.DataFrame, layout: Layout) -> pd.Series | None:
    """These tables have no header, so every row must bear out what its columns are."""
    if "fdr" in layout.columns:
        p, fdr = (_numbers(table, layout.columns[role]) for role in ("p", "fdr"))
        return fdr if ((p >= 0) & fdr.between(p, 1)).all() else None
    # Scores that are all alike, such as 0, would agree with some other column by chance.
    if table.shape[1] > max(_IDR_PLACES) and _numbers(table, 4).nunique() > 1:
        for place in _IDR_PLACES:
            logs = _numbers(table, place)
            score = (125 * np.log2(10) * logs).clip(upper=1000)
            if ((score - _numbers(table, 4)).abs() < 4).all():  # both are rounded
                return 10 ** -logs.astype(float)
    return None


def _by_header(rows: pd.DataFrame, header: list[str]) -> Layout | None:
    found = named_columns(header, _NAMES)
    if not found.keys() >= _PLACE.keys():
        return None
    width = _numbers(rows, found["end"]) - _numbers(rows, found["start"])
    if (width >= 0).mean() < 0.5:  # converters pass on the comments of the file that they read
        return None
    line = " ".join(header)
    tool = next((each for sign, each in _BY_HEADER.items() if re.search(sign, line)), Layout())
    own = {
        role: header.index(at) if isinstance(at, str) else at for role, at in tool.columns.items()
    }
    origin = tool.origin
    if "width" in found:
        extra = _numbers(rows, found["width"]) - width
        origin = next((each for each in (0, 1) if np.all(extra == each)), origin)
    after = found["end"] + 1
    if after in rows and after not in found.values() and _numbers(rows, after).isna().any():
        found.setdefault("name", after)  # such as a trait or a gene
    columns = found | own
    is_total = tool.is_total or ("signal" in columns and header[columns["signal"]] in _TOTALS)
    return replace(tool, columns=columns, origin=origin, is_total=is_total)


def _by_shape(rows: pd.DataFrame) -> Layout:
    lines = ["\t".join(str(cell).strip(' "') for cell in row) for row in rows.to_numpy(object)]
    for shape, layout in _BY_SHAPE:
        cells = "\t".join(_CELLS[cell] for cell in shape.removesuffix(" ...").split())
        pattern = re.compile(cells + r"(\t.*)?" * shape.endswith("..."), re.IGNORECASE)
        # One odd or short row must not cost all the others their strand and signal.
        matches = sum(bool(pattern.fullmatch(line)) for line in lines)
        if matches and 2 * matches >= len(lines) and layout.fits(rows):
            return layout
    return Layout(_BED5)
