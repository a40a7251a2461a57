"""Where peak callers keep their columns: told by the header, or else by the look of the rows."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from enhound.formats.text.reading import header_names, named_columns

_SAMPLE_ROWS, _ENOUGH_ROWS = 100, 20
_MAX_FDR, _LOOSEST_FILTER = 0.05, 0.1
_IDR_PLACES = (7, 10, 11)  # of -log10 of the global IDR, for BED, broadPeak and narrowPeak


@dataclass(frozen=True)
class Layout:
    """`columns` gives each role's place, from 0, or its name in the header.

    A summit is a `summit` (a position), an `offset` from the start, or a `plateau` such as
    chr1:10-20. A `control` is subtracted from the signal. A `log_p`, a `p` or a `rank` stands in
    for a signal that is lacking. A GFF's `attributes` may hold a signal and an offset.
    """

    columns: Mapping[str, int | str] = field(default_factory=dict)
    origin: int = 0
    is_log2: bool = False  # of the signal
    is_total: bool = False  # the signal is a sum over the peak, and not a height
    counts_windows: bool = False  # then an end may be the last base, and not the one after it
    repeats_rows: bool = False
    fits: Callable[[pd.DataFrame], bool] = lambda rows: True


def _numbers(rows: pd.DataFrame, place: int | str) -> pd.Series:
    return pd.to_numeric(rows[place], errors="coerce")


def _has_thick_part(rows: pd.DataFrame) -> bool:
    """BED9 is as wide as broadPeak, but has positions in columns 7 and 8."""
    start, end, thick_start, thick_end = (_numbers(rows, place) for place in (1, 2, 6, 7))
    return bool(((thick_start >= start) & thick_end.between(thick_start, end)).all())


def _is_from_rose(rows: pd.DataFrame) -> bool:
    return bool(rows[3].astype(str).str.endswith("_lociStitched").any())


def _is_gff_of_peaks(rows: pd.DataFrame) -> bool:
    return not rows[2].isin(["gene", "transcript", "mRNA", "exon", "CDS"]).any()


def _is_scored_gff(rows: pd.DataFrame) -> bool:
    """ROSE's converter numbers the rows where the score would be."""
    return _is_gff_of_peaks(rows) and not (
        len(rows) > 2 and (_numbers(rows, 5).diff()[1:] == 1).all()
    )


def _is_ranked_gff(rows: pd.DataFrame) -> bool:
    return bool(
        (rows[1].astype(str).str.extract(r"(?i)^rank\D?(\d+)$")[0] == rows[5].astype(str)).all()
    )


def _has_widths(rows: pd.DataFrame) -> bool:
    """Bioconductor's tables give the width after the end, and count from 1."""
    return bool((_numbers(rows, 3) == _numbers(rows, 2) - _numbers(rows, 1) + 1).all())


def _has_summits(rows: pd.DataFrame) -> bool:
    return bool(_numbers(rows, 9).between(1, _numbers(rows, 2) - _numbers(rows, 1)).all())


def _has_signal_for_score(rows: pd.DataFrame) -> bool:
    """A score that is a filler, and then numbers that are too large for p-values."""
    return rows[4].nunique() == 1 and _numbers(rows, 6).median() > 1


def _ends_in_windows(rows: pd.DataFrame) -> bool:
    """SICER writes the window from 200 to 400 as 200 and 399."""
    return bool(((_numbers(rows, 1) % 10 == 0) & (_numbers(rows, 2) % 10 == 9)).all())


def _are_islands(rows: pd.DataFrame) -> bool:
    return (
        len(rows) >= _ENOUGH_ROWS
        and _ends_in_windows(rows)
        and (_numbers(rows, 2) - _numbers(rows, 1)).nunique() > 1
    )


# A header's names for each role, reduced to letters and digits. The first that a table has is used.
_NAMES = {
    "chrom": "chrom chr chromosome seqnames seqname contig",
    "start": "chromstart start begin peakstart",
    "end": "chromend end stop peakend",
    "name": "name id peakid peakname regionid intervalid geneid",
    "score": "score peakscore findpeaksscore overallpeakscore",
    "strand": "strand",
    "signal": "signalvalue signal foldenrichment enrichment normalizedtagcount totalsignal auc "
    "chipcount foldchange fcsummit value pileup intensity rpkm chipislandreadcount readcount "
    "tagcount tags reads counts count cpm",
    "log_p": "neglog10pvaluesummit neglog10pvalue log10pvalue 10log10pvalue log10p log10qvalue",
    "summit": "abssummit summitposition summitpos",
    "offset": "peak summit relativesummitposition summitoffset peaksummit pointsource",
    "plateau": "maxsignalregion maxregion",
    "width": "width length size",
}
# These may mean other things, so they count only in a table that gives no better.
_STRENGTHS = {
    "signal": "fold fc fe fpkm tpm rpm basemean coverage maxcoverage density amplitude",
    "p": "pvalue pval p qvalue qval fdr padj",
}
_SUMMITS = {"summit": "apex maxpos peakcenter peakcentre center centre"}
# Failing those, the one column of numbers whose name holds such a word.
_WORDS = {
    "signal": "^(?!.*(input|control|igg)).*(signal|enrich|height|strength)",
    "offset": "^(?!.*(value|score)).*summit",
}
_TOTALS = re.compile("total|auc|count|tags|reads|cpm|rpm|basemean")  # among the signal's names
_ROSE = "^regionid chrom start stop numloci constituentsize"
_BAM = r"(?!\w*(rank|genes?)\b)\w+"
# What sets a tool's table apart, by a pattern of its header's names. The first match is used.
_BY_HEADER = {
    r"abssummit|length .*foldenrichment": Layout(origin=1),  # MACS
    r"^peakid chr start end strand|findpeaksscore|parentfiles": Layout(origin=1),  # HOMER
    # epic2
    r"^(?=.*chipcount).*\blog2foldchange\b": Layout(
        {"signal": "log2foldchange"}, is_log2=True, counts_windows=True
    ),
    r"chipcount|chipislandreadcount|readcounta": Layout(counts_windows=True),  # and SICER
    # ROSE passes on the starts of the BED that it was given.
    rf"{_ROSE} {_BAM} {_BAM}": Layout({"signal": 6, "control": 7}, is_total=True),
    rf"{_ROSE} {_BAM}": Layout({"signal": 6}, is_total=True),
    r"\bconc\b": Layout({"signal": "conc"}, origin=1, is_log2=True, is_total=True),  # DiffBind
    r"\bseqnames\b": Layout(origin=1),  # Bioconductor
}

_PLACE = {"chrom": 0, "start": 1, "end": 2}
_BED4 = _PLACE | {"name": 3}
_BED5 = _BED4 | {"score": 4}
_BED6 = _BED5 | {"strand": 5}
_NARROW = _BED6 | {"signal": 6, "log_p": 7, "offset": 9}
_HOMER = {"name": 0, "chrom": 1, "start": 2, "end": 3, "strand": 4, "signal": 5}
_GFF = {"chrom": 0, "start": 3, "end": 4, "strand": 6, "attributes": 8}
_RANGES = _PLACE | {"strand": 4}
_CELLS = {
    "any": r"[^\t]*",
    "text": r"(?![-+]?[\d.,]*\d(e[-+]?\d+)?(\t|$))[^\t]*",
    "number": r"([-+(\u2212]?[\d.,]+(e[-+]?\d+)?[-)%x]?|nan?|inf|)",
    "count": r"\d+(\.0)?",
    "decimal": r"-?\d+\.(?!0(\t|$))\d+(e-\d+)?",
    "strand": r"[-+.*]",
    "sign": r"[-+]",
    "plateau": r"[^\t]+:\d+-\d+",
    "id": r"[^\t]+-\d+",
    "blocks": r"0(,\d+)*,?",
}
_SIX = "any any any any any strand"
# The first layout that most rows look like is used. "..." stands for any further cells.
_BY_SHAPE = [
    (  # UCSC's database puts a bin first, and R a row's number
        "count text count count any count strand number number number ...",
        Layout({role: at + 1 for role, at in _NARROW.items()}),
    ),
    ("any text count count strand ...", Layout(_HOMER, origin=1, is_total=True)),
    ("id count count count strand number ...", Layout(_HOMER, origin=1, is_total=True)),
    (  # HOMER's, less its ids
        "any count count sign number number number number ...",
        Layout(_PLACE | {"strand": 3, "signal": 4}, origin=1, is_total=True),
    ),
    (
        "any text text count count count ...",
        Layout(_GFF | {"name": 1, "rank": 5}, origin=1, fits=_is_ranked_gff),
    ),
    (
        "any any text count count any any ...",
        Layout(_GFF | {"score": 5}, origin=1, fits=_is_scored_gff),
    ),
    ("any any text count count any any ...", Layout(_GFF, origin=1, fits=_is_gff_of_peaks)),
    (  # Signac
        "any count count count strand text number number number number count ...",
        Layout(
            _RANGES | {"name": 5, "score": 6, "signal": 7, "offset": 10}, origin=1, fits=_has_widths
        ),
    ),
    (  # DiffBind
        "any count count count strand number number number number number number ...",
        Layout(_RANGES | {"signal": 5}, origin=1, is_log2=True, is_total=True, fits=_has_widths),
    ),
    (  # MACS's table
        "any count count count count number number number number text",
        Layout(_PLACE | {"summit": 4, "signal": 7, "name": 9}, origin=1, fits=_has_widths),
    ),
    ("any count count count strand ...", Layout(_RANGES, origin=1, fits=_has_widths)),
    # Column 5 is a rank, and the super-enhancers come again as a second track.
    ("any any any any count ...", Layout(_BED4, repeats_rows=True, fits=_is_from_rose)),
    (
        "any any any number number plateau ...",
        Layout(_PLACE | {"signal": 3, "plateau": 5}, is_total=True),
    ),  # SEACR
    (  # epic2
        "any any any number number strand count count number decimal",
        Layout(_PLACE | {"score": 4, "signal": 9}, is_log2=True, counts_windows=True),
    ),
    (  # gappedPeak
        f"{_SIX} count count any count any blocks number number number ...",
        Layout(_BED6 | {"signal": 12}),
    ),
    (f"{_SIX} count count any count any blocks ...", Layout(_BED6)),  # BED12
    (f"{_SIX} count count ...", Layout(_BED6, fits=_has_thick_part)),
    (f"{_SIX} count count count count count ...", Layout(_BED6)),  # reads in several samples
    (f"{_SIX} number number number number ...", Layout(_NARROW)),
    (f"{_SIX} text number number count", Layout(_NARROW, fits=_has_summits)),  # to be refused
    (f"{_SIX} number number number ...", Layout(_BED6 | {"signal": 6, "log_p": 7})),  # broadPeak
    (f"{_SIX} decimal ...", Layout(_BED6 | {"signal": 6}, fits=_has_signal_for_score)),
    (f"{_SIX} ...", Layout(_BED6)),
    (
        "any any any count count number number number",
        Layout(_PLACE | {"p": 5, "signal": 6, "fdr": 7}, counts_windows=True),
    ),  # SICER
    (  # its islands, with their reads or scores
        "any count count number",
        Layout(_PLACE | {"signal": 3}, is_total=True, counts_windows=True, fits=_are_islands),
    ),
    ("any any any text ...", Layout(_BED5)),
    ("any any any any any any ...", Layout(_PLACE)),  # nothing says what its numbers are
]


def layout_of(table: pd.DataFrame) -> Layout:
    """The layout of what `read_columns` gave, with a place for each role that the table has."""
    rows, header = table.head(_SAMPLE_ROWS), header_names(table)
    layout = _by_header(rows, header) or _by_shape(rows)
    columns = {role: at for role, at in layout.columns.items() if at in table}
    if "control" in columns and not _is_ranked_less_control(rows, header):
        del columns["control"]
    return replace(
        layout, columns=columns, counts_windows=layout.counts_windows and _ends_in_windows(rows)
    )


def unused_numbers(table: pd.DataFrame) -> list[str]:
    """The headings, or else the numbers, of the columns of numbers that have no role."""
    used, header = layout_of(table).columns.values(), table.attrs["header"]
    return [
        header[at] if at < len(header) else str(at + 1)
        for at in range(1, table.shape[1])
        if at not in used and _numbers(table, at).nunique() > 1
    ]


def _is_ranked_less_control(rows: pd.DataFrame, header: list[str]) -> bool:
    """ROSE's second BAM may be a control or just another BAM. Its ranks tell which."""
    place = next((at for at, name in enumerate(header) if name.endswith("rank")), None)
    if place is None:
        return True
    ranked = rows.loc[_numbers(rows, place).sort_values().index]
    signal = _numbers(ranked, 6)
    less_control = (signal - _numbers(ranked, 7)).clip(lower=0).round(2)
    return less_control.is_monotonic_decreasing or not signal.is_monotonic_decreasing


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
    if "v5" in header:
        tool = replace(_behind_placeholders(rows, header, found), origin=tool.origin)
    own = {
        role: header.index(at) if isinstance(at, str) else at for role, at in tool.columns.items()
    }
    origin = tool.origin
    if "width" in found:
        extra = _numbers(rows, found["width"]) - width
        origin = next((each for each in (0, 1) if np.all(extra == each)), origin)
    for role, word in _WORDS.items():
        free = (
            at
            for at, name in enumerate(header)
            if at not in found.values() and re.search(word, name)
        )
        if len(numeric := [at for at in free if _numbers(rows, at).notna().any()]) == 1:
            found.setdefault(role, numeric[0])
    if not (found | own).keys() & {"signal", "score", "log_p"}:
        others = named_columns(header, _STRENGTHS).items()  # a change between groups has a sign
        found |= {role: at for role, at in others if not (_numbers(rows, at) < 0).any()}
    if not found.keys() & {"summit", "offset"}:
        found |= named_columns(header, _SUMMITS)
    after = found["end"] + 1
    is_free = after in rows and after not in found.values()
    if is_free and (after == rows.columns[-1] or _numbers(rows, after).isna().any()):
        found.setdefault("name", after)  # a trait, a gene or, as the only other column, a strength
    columns = found | own
    signal = header[columns["signal"]] if "signal" in columns else ""
    is_total = tool.is_total or bool(_TOTALS.search(signal))
    is_log2 = tool.is_log2 or signal.startswith("log2")
    return replace(tool, columns=columns, origin=origin, is_total=is_total, is_log2=is_log2)


def _behind_placeholders(rows: pd.DataFrame, header: list[str], found: dict[str, int]) -> Layout:
    """R, and so ChIPseeker, names the columns of a narrowPeak V4, V5 and so on."""
    unnamed = [at for at, name in enumerate(header) if re.fullmatch(r"v\d+", name)]
    unnamed.sort(key=lambda at: int(header[at][1:]))
    places = [*(found[role] for role in _PLACE), *unnamed]
    layout = _by_shape(rows[places].set_axis(range(len(places)), axis="columns"))
    roles = {at: role for role, at in layout.columns.items()}
    own = {roles[at]: place for at, place in enumerate(places) if at in roles}
    return replace(layout, columns=own | found)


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
