"""What one sample offers for linking, and the names by which a model knows each kind."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd

from enhound.base.marks import Role
from enhound.genome.places import PLACE

CHROMATIN = ("open", "acetylated")
PROMOTER_MARKS = {"open": Role.OPEN, "acetylated": Role.ACTIVITY, "trimethylated": Role.PROMOTER}
EVIDENCE = ("ctcf", "factors", "loops", "ubiquitous", "expression")
NO_PEAKS = "regions"
# A frame for each file: chrom, start, end and `strength`.
PeakFiles = Sequence[pd.DataFrame]


@dataclass(frozen=True, eq=False)
class LinkInputs:
    """`tss` and at least one of `open`, `acetylated` and `regions` are needed."""

    tss: pd.DataFrame  # with `gene`, `gene_id` and `coding`
    open: PeakFiles = ()  # DNase or ATAC
    acetylated: PeakFiles = ()  # H3K27ac
    regions: pd.DataFrame | None = None  # the enhancer calls, or a BED of the user's
    ctcf: PeakFiles = ()
    factors: PeakFiles = ()  # P300 and transcription factors
    loops: pd.DataFrame | None = None  # anchors, with `loop` and `side`
    ubiquitous: Collection[str] = ()  # gene names or identifiers
    expression: pd.Series | None = None  # by gene name or identifier
    trimethylated: PeakFiles = ()  # H3K4me3, which only says which promoters are active

    def __post_init__(self) -> None:
        """A file with no peak is a failed experiment, not a sign that nothing is there."""
        for kind in (*PROMOTER_MARKS, "ctcf", "factors"):
            object.__setattr__(self, kind, [peaks for peaks in getattr(self, kind) if len(peaks)])

    @property
    def kinds(self) -> tuple[str, ...]:
        """Those given, of the kinds that decide which of a model's classifiers applies."""
        return tuple(kind for kind in (*CHROMATIN, *EVIDENCE) if _given(getattr(self, kind)))

    @property
    def promoter_marks(self) -> dict[str, PeakFiles]:
        return {kind: getattr(self, kind) for kind in PROMOTER_MARKS if getattr(self, kind)}

    def only(self, kinds: Collection[str]) -> Self:
        blank = type(self)(self.tss)
        dropped: dict[str, Any] = {k: getattr(blank, k) for k in self.kinds if k not in kinds}
        return replace(self, **dropped)

    def variants(self) -> Iterator[Self]:
        """Every subset that linking can use, the smallest first."""
        for count in range(len(self.kinds) + 1):
            for kinds in itertools.combinations(self.kinds, count):
                if "acetylated" in kinds or "factors" not in kinds:
                    yield self.only(kinds)


def pooled(files: PeakFiles) -> pd.DataFrame:
    return pd.concat([peaks[PLACE] for peaks in files], ignore_index=True)


def _given(value: Collection | None) -> bool:
    return value is not None and len(value) > 0


def classifier_name(kinds: Iterable[str]) -> str:
    return "+".join(kinds) or NO_PEAKS


def classifier_kinds(name: str) -> list[str]:
    return [] if name == NO_PEAKS else name.split("+")
