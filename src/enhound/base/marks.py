"""The names of epigenetic marks, and the other spellings that people use for them."""

import re

METH = "Meth"
OPEN_CHROMATIN = ("DNase", "ATAC")

_HISTONES = [
    "H3K4me1",
    "H3K4me2",
    "H3K4me3",
    "H3K9ac",
    "H3K9me3",
    "H3K27ac",
    "H3K27me3",
    "H3K36me3",
    "H3K79me2",
    "H4K20me1",
]
_ALIASES = {
    METH: ("WGBS", "mCG", "mCpG", "methylation", "DNAme", "DNA methylation", "5mC", "BS-seq"),
    "DNase": ("DNase-seq", "DNaseI", "DNase1", "DHS"),
    "ATAC": ("ATAC-seq", "scATAC", "scATAC-seq", "snATAC", "snATAC-seq", "Omni-ATAC"),
    "P300": ("EP300",),
    "Pol2": ("PolII", "POLR2A", "RNAPII", "RNAPol2"),
    "CTCF": (),
    **dict.fromkeys(_HISTONES, ()),
}
KNOWN_MARKS = tuple(_ALIASES)
SPELLINGS = {alias: mark for mark, aliases in _ALIASES.items() for alias in (mark, *aliases)}


def _spelling(text: str) -> str:
    return re.sub(r"[\s_-]", "", text).casefold()


_CANONICAL = {_spelling(alias): mark for alias, mark in SPELLINGS.items()}


def canonical_mark(text: str) -> str:
    """Our name for a mark; one that we do not know keeps the user's spelling."""
    return _CANONICAL.get(_spelling(text), text.strip())
