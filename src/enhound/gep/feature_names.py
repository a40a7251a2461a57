"""What GEP's features are called, and which marks each one needs."""

from collections.abc import Collection, Iterable

from enhound.base.marks import OPEN_CHROMATIN, canonical_mark

OPEN = OPEN_CHROMATIN[0]
TSS_DISTANCE = "tss_distance"
LOG_TSS_DISTANCE = "log_tss_distance"
RATIOS = {
    "H3K4me1_H3K4me3": ("H3K4me1", "H3K4me3"),
    "H3K4me3_H3K27me3": ("H3K4me3", "H3K27me3"),
}
STRENGTH, NEARBY = "_strength", "_nearby"
PAPER_MARKS = (OPEN, "H3K27ac", "H3K27me3", "H3K36me3", "H3K4me1", "H3K4me3", "P300")
PAPER_FEATURES = (*PAPER_MARKS, "H3K4me1_H3K4me3", TSS_DISTANCE)
# The seven of its sixteen features that the paper found it could do without.
SPARE_FEATURES = ("CTCF", "H3K4me3_H3K27me3", "H3K79me2", "H3K9ac", "H3K9me3", "H4K20me1", "Pol2")
_FIXED = {name.casefold(): name for name in (*RATIOS, TSS_DISTANCE, LOG_TSS_DISTANCE)}


def gep_mark(text: str) -> str:
    """A mark's name among the features, where ATAC stands in for DNase."""
    mark = canonical_mark(text)
    return OPEN if mark in OPEN_CHROMATIN else mark


def canonical_feature(text: str) -> str:
    """Our name for a feature, given ours or the original tool's in any letter case."""
    folded = text.strip().casefold().replace(" ", "_")
    if folded == "tss_dist":
        return TSS_DISTANCE
    for suffix in (STRENGTH, NEARBY):
        if folded.endswith(suffix):
            return gep_mark(text.strip()[: -len(suffix)]) + suffix
    return _FIXED.get(folded) or gep_mark(text)


def named_as_in(own: Iterable[str], marks: Collection[str]) -> list[str]:
    """Those of a sample's `own` marks that GEP knows as one of `marks`, each once."""
    return [mark for mark in dict.fromkeys(own) if gep_mark(mark) in marks]


def marks_of(features: Iterable[str]) -> list[str]:
    """The marks whose peaks these features are made from."""
    marks: list[str] = []
    for name in features:
        if name not in (TSS_DISTANCE, LOG_TSS_DISTANCE):
            marks += RATIOS.get(name, [name.removesuffix(STRENGTH).removesuffix(NEARBY)])
    return list(dict.fromkeys(marks))


def unit_of(name: str) -> str:
    if name in RATIOS:
        return "ratio of peak signals"
    if name.endswith((STRENGTH, NEARBY)):
        return "log peak rank"
    return {TSS_DISTANCE: "bp", LOG_TSS_DISTANCE: "log bp"}.get(name, "peak overlap")


def is_graded(name: str) -> bool:
    """Whether this is one of our additions, which tell strong enhancers from weak ones."""
    return name == LOG_TSS_DISTANCE or name.endswith((STRENGTH, NEARBY))
