"""A genome's chromosomes, and matching other files' names and lengths to them."""

import logging
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from enhound.base.errors import InputError

log = logging.getLogger(__name__)
SAME_ASSEMBLY = "Are all the files from the same assembly?"
MAX_CONTIGS = 500_000
_MINOR_SHARE = 0.1  # more than a spike-in or the unplaced contigs come to
# The organelles as Ensembl, FlyBase and RefSeq name them, and as UCSC and TAIR do.
_ORGANELLES = {
    **dict.fromkeys(["mt", "mtdna", "mito", "mitochondria", "mitochondrion"], "m"),
    **dict.fromkeys(["mitochondrion_genome", "dmel_mitochondrion_genome"], "m"),
    **dict.fromkeys(["pt", "pltd", "chloroplast"], "c"),
}


def require_few_contigs(count: int, path: Path) -> None:
    if count > MAX_CONTIGS:
        raise InputError(f"it has more than the limit of {MAX_CONTIGS:,} contigs.", path)


def plain_name(name: str) -> str:
    """What `1`, `chr1` and `Chr1`, or `MT` and `chrM`, have in common."""
    plain = name.casefold().removeprefix("chr")
    return _ORGANELLES.get(plain, plain)


def is_mitochondrion(name: str) -> bool:
    """Its length settles nothing: hg19 and GRCh37 differ in it alone."""
    return plain_name(name) == "m"


def name_lookup(names: Iterable[str]) -> dict[str, str]:
    """Each name under its own spelling and its plain one; the exact spelling wins."""
    names = list(names)
    return {plain_name(name): name for name in reversed(names)} | {name: name for name in names}


class Genome:
    """Chromosome names and lengths, in the order that results follow."""

    def __init__(self, sizes: Mapping[str, int], source: Path | None = None):
        self._doubt = SAME_ASSEMBLY + (f" The genome is from {source}." if source else "")
        self.sizes = dict(sizes)
        self.names = list(sizes)
        self._lookup = name_lookup(self.names)

    @classmethod
    def from_json(cls, sizes: Any) -> Self:
        """From stored `sizes`, which may be anything if their file is damaged."""
        return cls({str(name): int(size) for name, size in sizes.items()})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Genome) and list(self.sizes.items()) == list(other.sizes.items())

    def __reduce__(self) -> tuple[Any, ...]:
        return Genome, (self.sizes,)

    def __repr__(self) -> str:
        return f"Genome({len(self.names)} chromosomes, {sum(self.sizes.values()):,} bp)"

    def find(self, name: str) -> str | None:
        """This genome's spelling of a chromosome name."""
        return self._lookup.get(name) or self._lookup.get(plain_name(name))

    def number(self, name: str) -> int:
        """The place of a chromosome, in any spelling, among `names`; -1 if it is not there."""
        return self._numbers.get(self.find(name) or "", -1)

    def numbers(self, names: Iterable[str]) -> np.ndarray:
        return np.array([self.number(name) for name in names], np.int64)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.array(list(self.sizes.values()), np.int64)

    @cached_property
    def _categories(self) -> pd.CategoricalDtype:
        return pd.CategoricalDtype(self.names)

    def regions(self) -> pd.DataFrame:
        """Each chromosome as one region."""
        return self.spans(np.arange(len(self.names)), np.zeros_like(self.lengths), self.lengths)

    def spans(self, numbers: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> pd.DataFrame:
        """Regions on the chromosomes of these numbers, cut at their ends."""
        chrom = pd.Categorical.from_codes(numbers, dtype=self._categories, validate=False)
        starts, ends = np.maximum(starts, 0), np.minimum(ends, self.lengths[numbers])
        return pd.DataFrame({"chrom": chrom, "start": starts, "end": ends}, copy=False)

    def bases_of(self, names: Iterable[str]) -> int:
        """The length of those of these chromosomes that it has, in any spelling."""
        return sum(self.sizes[name] for name in set(filter(None, map(self.find, names))))

    def lengths_of(self, chromosomes: pd.Series) -> np.ndarray:
        """The length of the chromosome that each row lies on; 0 where it is unknown."""
        names = pd.Categorical(chromosomes)
        lengths = [self.sizes.get(self.find(name) or "", 0) for name in names.categories]
        return np.array(lengths, dtype=np.int64)[names.codes]

    def place(self, regions: pd.DataFrame, path: Path | str, *, clip: bool = True) -> pd.DataFrame:
        """Regions under this genome's names, less those on contigs that it lacks.

        One that overhangs its chromosome's end is cut there or, without `clip`, is an error.
        The frame's index is taken for line numbers in `path`, and is kept.
        """
        given = pd.Categorical(regions["chrom"])
        codes = self.numbers(given.categories)[given.codes]
        absent = codes < 0
        self.check_rows(len(regions), int(absent.sum()), given[absent].unique(), path)
        chrom = pd.Categorical.from_codes(codes, dtype=self._categories)
        placed = regions.assign(chrom=chrom)[~absent]
        lengths = self.lengths[codes[~absent]]
        beyond = placed[placed["end"] > lengths]
        if beyond.empty:
            return placed
        for line, name, start, end in beyond[["chrom", "start", "end"]].itertuples():
            if (start >= self.sizes[name] or not clip) and not is_mitochondrion(name):
                self.check_position(name, end, path, line)
        return placed.assign(end=np.minimum(placed["end"], lengths))[placed["start"] < lengths]

    def check_position(
        self, chrom: str, end: int, path: Path | str, line: int | None = None
    ) -> None:
        if end > self.sizes[chrom]:
            raise InputError(
                f"position {end} is past the end of {chrom}, which is {self.sizes[chrom]} bp "
                f"long in the genome. {self._doubt}",
                path,
                line,
            )

    def check_rows(self, total: int, skipped: int, absent: Iterable[str], path: Path | str) -> None:
        """Report the rows skipped for lying on `absent` contigs; an error if they are most."""
        if not skipped:
            return
        message = (
            f"{skipped:,} of {total:,} rows are on contigs that the genome lacks "
            f"({_examples(absent)})"
        )
        if 2 * skipped > total:
            raise InputError(f"{message}; it has {_examples(self.names)}. {self._doubt}", path)
        level = logging.WARNING if skipped > _MINOR_SHARE * total else logging.INFO
        log.log(level, "%s: %s, and are skipped", path, message)

    def require_same(self, other: "Genome", path: Path | str) -> None:
        """Stop unless `other`, the header of `path`, is of this assembly."""
        shared = {name: ours for name in other.names if (ours := self.find(name))}
        if not shared:
            raise InputError(
                f"none of its chromosomes ({_examples(other.names)}) is in the genome "
                f"({_examples(self.names)}). {self._doubt}",
                path,
            )
        for name, ours in shared.items():
            if other.sizes[name] != self.sizes[ours] and not is_mitochondrion(name):
                raise InputError(
                    f"{name} is {other.sizes[name]} bp long here but {self.sizes[ours]} bp in "
                    f"the genome. {self._doubt}",
                    path,
                )
        # Either may hold a part of the other. Two naming schemes tend to agree on chrM alone.
        smaller = min(sum(genome.sizes.values()) for genome in (self, other))
        if sum(other.sizes[name] for name in shared) < _MINOR_SHARE * smaller:
            absent = (name for name in other.names if name not in shared)
            raise InputError(
                f"it shares only {_examples(shared)} with the genome ({_examples(self.names)}), "
                f"which lacks {_examples(absent)}. {self._doubt}",
                path,
            )


def joined(headers: Iterable[Genome]) -> Genome:
    """The first header, and what related ones add: a bigWig lists only chromosomes with data."""
    genome = Genome({})
    for header in headers:
        new = {name: size for name, size in header.sizes.items() if not genome.find(name)}
        is_related = len(new) < len(header.names) or not genome.names
        if new and is_related:
            genome = Genome(genome.sizes | new)
    return genome


def common_genome(headers: Mapping[Any, Genome], given: Genome | None) -> Genome:
    """The given genome or else the headers', once every header is known to fit it."""
    genome = given or joined(headers.values())
    for path, header in headers.items():
        genome.require_same(header, path)
    return genome


def _examples(names: Iterable[str]) -> str:
    listed = [name[:40] for name in names]
    return ", ".join(listed[:3]) + (", ..." if len(listed) > 3 else "")
