"""A genome's chromosomes, and matching other files' names and lengths to them."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from enhound.errors import InputError

log = logging.getLogger(__name__)
SAME_ASSEMBLY = "Are all the files from the same assembly?"


def plain_name(name: str) -> str:
    """What `1`, `chr1` and `Chr1`, or `MT` and `chrM`, have in common."""
    plain = name.casefold().removeprefix("chr")
    return "m" if plain == "mt" else plain


def name_lookup(names: Iterable[str]) -> dict[str, str]:
    """Each name under its own spelling and its plain one; the exact spelling wins."""
    names = list(names)
    return {plain_name(name): name for name in reversed(names)} | {name: name for name in names}


class Genome:
    """Chromosome names and lengths, in the order that results follow."""

    def __init__(self, sizes: Mapping[str, int]):
        self.sizes = dict(sizes)
        self.names = list(sizes)
        self._lookup = name_lookup(self.names)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Genome) and list(self.sizes.items()) == list(other.sizes.items())

    def __repr__(self) -> str:
        return f"Genome({len(self.names)} chromosomes, {sum(self.sizes.values()):,} bp)"

    def find(self, name: str) -> str | None:
        """This genome's spelling of a chromosome name."""
        return self._lookup.get(name) or self._lookup.get(plain_name(name))

    def regions(self) -> pd.DataFrame:
        """Each chromosome as one region."""
        chrom = pd.Categorical(self.names, categories=self.names)
        return pd.DataFrame({"chrom": chrom, "start": 0, "end": list(self.sizes.values())})

    def lengths_of(self, chromosomes: pd.Series) -> np.ndarray:
        """The length of the chromosome that each row lies on; 0 where it is unknown."""
        names = pd.Categorical(chromosomes)
        lengths = [self.sizes.get(self.find(name) or "", 0) for name in names.categories]
        return np.array(lengths, dtype=np.int64)[names.codes]

    def place(self, regions: pd.DataFrame, path: Path | str) -> pd.DataFrame:
        """Regions under this genome's names, less those on contigs that it lacks.

        The frame's index is taken for line numbers in `path`, and is kept.
        """
        given = pd.Categorical(regions["chrom"])
        found = pd.Index(self.names).get_indexer(pd.Index([self.find(n) for n in given.categories]))
        codes = found[given.codes]
        absent = codes < 0
        self.check_rows(len(regions), int(absent.sum()), given[absent].unique(), path)
        chrom = pd.Categorical.from_codes(codes, categories=pd.Index(self.names))
        placed = regions.assign(chrom=chrom)[~absent]
        beyond = placed[placed["end"] > self.lengths_of(placed["chrom"])]
        if len(beyond):
            first = beyond.iloc[0]
            self.check_position(first["chrom"], first["end"], path, int(beyond.index[0]))
        return placed

    def check_position(
        self, chrom: str, end: int, path: Path | str, line: int | None = None
    ) -> None:
        if end > self.sizes[chrom]:
            raise InputError(
                f"position {end} is past the end of {chrom}, which is {self.sizes[chrom]} bp "
                f"long in the genome. {SAME_ASSEMBLY}",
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
            raise InputError(f"{message}; it has {_examples(self.names)}. {SAME_ASSEMBLY}", path)
        log.info("%s: %s, and are skipped", path, message)

    def require_same(self, other: "Genome", path: Path | str) -> None:
        """Stop unless `other`, the header of `path`, is of this assembly."""
        shared = {name: ours for name in other.names if (ours := self.find(name))}
        if not shared:
            raise InputError(
                f"none of its chromosomes ({_examples(other.names)}) is in the genome "
                f"({_examples(self.names)}). {SAME_ASSEMBLY}",
                path,
            )
        for name, ours in shared.items():
            if other.sizes[name] != self.sizes[ours]:
                raise InputError(
                    f"{name} is {other.sizes[name]} bp long here but {self.sizes[ours]} bp in "
                    f"the genome. {SAME_ASSEMBLY}",
                    path,
                )


def _examples(names: Iterable[str]) -> str:
    listed = [name[:40] for name in names]
    return ", ".join(listed[:3]) + (", ..." if len(listed) > 3 else "")
