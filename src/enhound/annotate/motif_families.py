"""Which motifs are copies of each other, and which factors they are named after."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from enhound.genome.sequence import Motif

ALIKE = 0.6  # the mean likeness within a cluster
KIN = 0.75  # the likeness of two motifs that joins their clusters
BEST = 5  # motifs that speak for a family
SHORTEST_STEM = 3
_ACCESSION = re.compile(r"[A-Z]{2,3}\d{4}\.\d+|M\d+_\d\.\d+")
# What follows the factor in JASPAR's, HOMER's, HOCOMOCO's and CIS-BP's names.
_REMARKS = re.compile(r"\(var\.\d+\).*|(\([^()]*\))?/.*|\.H\d\d.*|\)?[_ ].*")
_IUPAC = "NACMGRSVTWYHKDBN"  # by the sum of 1 for A, 2 for C, 4 for G and 8 for T


def factors_of(motif_name: str) -> list[str]:
    """GATA1 and TAL1, for "MA0140.3 GATA1::TAL1"."""
    name = _REMARKS.sub("", _ACCESSION.sub("", motif_name).lstrip(" _.("))
    return re.findall("[^:]+", name) or [motif_name]


def likeness(motifs: Sequence[Motif]) -> np.ndarray:
    """The correlation of each pair of matrices, at their best shift and on either strand."""
    width = max(len(motif.probabilities) for motif in motifs)
    forward, reverse = np.zeros((2, len(motifs), 4 * width), np.float32)
    for row, motif in enumerate(motifs):
        preferences = (motif.probabilities - 0.25).ravel()
        preferences /= np.linalg.norm(preferences) or 1
        forward[row, : len(preferences)] = preferences
        reverse[row, : len(preferences)] = preferences[::-1]
    best = np.eye(len(motifs), dtype=np.float32)
    for shift in range(0, 4 * width, 4):
        for one, other in (forward, forward), (forward, reverse), (reverse, forward):
            np.maximum(best, one[:, shift:] @ other[:, : 4 * width - shift].T, out=best)
    return np.maximum(best, best.T).clip(max=1)


class MotifFamilies:
    def __init__(self, motifs: Sequence[Motif]) -> None:
        self.motifs = {motif.name: motif for motif in motifs}
        self._rows = {name: row for row, name in enumerate(self.motifs)}
        self._likeness = likeness(list(self.motifs.values()))
        self._clusters = np.zeros(1, int)
        if len(self.motifs) > 1:
            tree = hierarchy.linkage(squareform(1 - self._likeness, checks=False), "average")
            self._clusters = hierarchy.fcluster(tree, 1 - ALIKE, "distance")

    def of_ranked(self, names: Sequence[str]) -> list[list[str]]:
        """Motifs that come best first as families, in the same order.

        Clusters of matrices are often finer than families, since a factor can bind in two ways.
        So a cluster joins a better family if their best motifs are alike or of the same factor.
        """
        family_of: dict[int, list[str]] = {}
        families: list[list[str]] = []
        for name in names:
            cluster = self._clusters[self._rows[name]]
            if cluster not in family_of:
                kin = (own for own in families if any(self._are_kin(m, name) for m in own[:BEST]))
                family_of[cluster] = next(kin, [])
                if not family_of[cluster]:
                    families.append(family_of[cluster])
            family_of[cluster].append(name)
        return families

    def _are_kin(self, one: str, other: str) -> bool:
        alike = self._likeness[self._rows[one], self._rows[other]] >= KIN
        return alike or factors_of(one.upper()) == factors_of(other.upper())


def common_stem(motif_names: Sequence[str]) -> str:
    """The start of the first motif's factor that most of the best share: GATA, FOX or HNF4."""
    names = [factor.upper() for motif in motif_names[:BEST] for factor in factors_of(motif)]
    stems = Counter(name[:n] for name in names for n in range(SHORTEST_STEM, len(name) + 1))
    # A stem does not end within a number, as ZNF2 of ZNF234 would.
    own = [stem for stem in stems if re.match(rf"{re.escape(stem)}(?!(?<=\d)\d)", names[0])]
    return max(own, key=lambda stem: (stems[stem], len(stem)), default=names[0])


def consensus(motif: Motif) -> str:
    """In IUPAC's letters, with each base that is at least half as likely as the likeliest."""
    likely = motif.probabilities >= motif.probabilities.max(axis=1, keepdims=True) / 2
    return "".join(_IUPAC[code] for code in likely @ [1, 2, 4, 8])
