"""The table of marks: how each is spelt, the shape of its peaks, and the roles that it can fill.

Other code asks for a role, so a new mark takes one row here.
"""

import re
from enum import Flag, auto
from typing import Literal, NamedTuple


class Role(Flag):
    NONE = 0
    METHYLATION = auto()
    OPEN = auto()  # open chromatin
    ACETYLATION = auto()  # on active enhancers and promoters alike
    ACTIVITY = auto()  # the measure of an enhancer's activity, for links, changes and ranks
    PRIMING = auto()  # on enhancers, whether or not they are active
    FLANK = auto()  # beside both promoters and enhancers
    PROMOTER = auto()
    COACTIVATOR = auto()
    POLYMERASE = auto()
    INSULATOR = auto()
    GENE_BODY = auto()  # along transcribed genes, away from their promoters
    SILENCING = auto()
    POLYCOMB = auto()  # silencing that shares bivalent promoters with active marks


ACTIVE = Role.OPEN | Role.ACETYLATION | Role.PRIMING | Role.FLANK | Role.PROMOTER

# Open chromatin and factors are narrow, a histone mark spans nucleosomes, and a domain is broad.
Shape = Literal["open", "factor", "histone", "domain"]


class Mark(NamedTuple):
    name: str
    shape: Shape
    roles: Role = Role.NONE
    spellings: tuple[str, ...] = ()  # letter case, spaces, _ and - never matter


_METHYLATION = ("WGBS", "mCG", "mCpG", "methylation", "DNAme", "DNA methylation", "5mC", "BS-seq")
_ATAC = ("ATAC-seq", "scATAC", "scATAC-seq", "snATAC", "snATAC-seq", "Omni-ATAC")
# Of the marks that fill a role, the first is preferred.
MARKS = (
    Mark("Meth", "domain", Role.METHYLATION, _METHYLATION),
    Mark("DNase", "open", Role.OPEN, ("DNase-seq", "DNaseI", "DNase1", "DHS")),
    Mark("ATAC", "open", Role.OPEN, _ATAC),
    Mark("H3K27ac", "histone", Role.ACETYLATION | Role.ACTIVITY),
    Mark("H3K4me1", "histone", Role.PRIMING),
    Mark("H3K4me3", "histone", Role.PROMOTER),
    Mark("H3K4me2", "histone", Role.FLANK),
    Mark("H3K9ac", "histone", Role.ACETYLATION),
    Mark("P300", "factor", Role.COACTIVATOR, ("EP300",)),
    Mark("Pol2", "factor", Role.POLYMERASE, ("PolII", "POLR2A", "RNAPII", "RNAPol2")),
    Mark("CTCF", "factor", Role.INSULATOR),
    Mark("H3K27me3", "domain", Role.SILENCING | Role.POLYCOMB),
    Mark("H3K9me3", "domain", Role.SILENCING),
    Mark("H3K9me2", "domain", Role.SILENCING),
    Mark("H2AK119ub", "domain", Role.SILENCING | Role.POLYCOMB, ("H2AK119ub1",)),
    Mark("H3K36me3", "domain", Role.GENE_BODY),
    Mark("H3K27me2", "domain"),
    Mark("H3K36me2", "domain"),
    Mark("H3K79me2", "domain"),
    Mark("H3K79me3", "domain"),
    Mark("H4K20me1", "domain"),
    Mark("H4K20me2", "domain"),
    Mark("H4K20me3", "domain"),
)
KNOWN_MARKS = tuple(mark.name for mark in MARKS)
SPELLINGS = {each: mark.name for mark in MARKS for each in (mark.name, *mark.spellings)}
_HISTONE = re.compile(r"H(2A|2B|3|4)", re.IGNORECASE)
_MODIFICATION = re.compile(
    r"(H2[AB]K\d+|H4K\d+|H3K(4|9|14|18|23|27|36|56|64|79|122))(ac|me[123]|ub1?)", re.IGNORECASE
)


def _plain(text: str) -> str:
    return re.sub(r"[\s_-]", "", text).casefold()


_BY_SPELLING = {_plain(each): mark for mark in MARKS for each in (mark.name, *mark.spellings)}


def mark_named(text: str) -> Mark:
    """A mark that the table lacks keeps the user's spelling, and has no role."""
    if known := _BY_SPELLING.get(_plain(text)):
        return known
    name = text.strip()
    # A suffix, as in H3K27me3_Abcam, leaves the shape as it is.
    if (stem := _MODIFICATION.match(name)) and stem[0] != name:
        return Mark(name, mark_named(stem[0]).shape)
    return Mark(name, "histone" if _HISTONE.match(name) else "factor")


def canonical_mark(text: str) -> str:
    return mark_named(text).name


def is_real_mark(name: str) -> bool:
    """H3K27me1 is close to H3K27me3, but is no slip."""
    return name in KNOWN_MARKS or bool(_MODIFICATION.fullmatch(name))


def marks_with(roles: Role) -> tuple[str, ...]:
    """Those that fill any of the roles."""
    return tuple(mark.name for mark in MARKS if mark.roles & roles)


def main_mark(role: Role) -> str:
    return marks_with(role)[0]


def fills(mark: str, roles: Role) -> bool:
    return bool(mark_named(mark).roles & roles)


METH = main_mark(Role.METHYLATION)
OPEN_CHROMATIN = marks_with(Role.OPEN)
ACETYLATION = marks_with(Role.ACETYLATION)
ACTIVITY_MARK = main_mark(Role.ACTIVITY)


def mark_name(mark: str) -> str:
    """As a reader is shown it."""
    return "Methylation" if mark == METH else mark
