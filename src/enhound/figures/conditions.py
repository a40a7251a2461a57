"""Samples that stand together by their condition."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from enhound.figures.labels import distinct

Conditions = Mapping[str, str]  # by sample; one that has none is missing, or is its own


class Span(NamedTuple):
    name: str
    first: int
    end: int  # the place after its last sample


def by_condition(samples: Iterable[str], conditions: Conditions) -> list[str]:
    """Each condition comes where its first sample did."""
    groups: dict[str, list[str]] = {}
    for sample in samples:
        groups.setdefault(conditions.get(sample, sample), []).append(sample)
    return [sample for own in groups.values() for sample in own]


def condition_spans(samples: Sequence[str], conditions: Conditions) -> list[Span]:
    """The neighbours of one condition. None if no two share one, as their names then suffice."""
    found, first = [], 0
    for name, group in groupby(samples, lambda sample: conditions.get(sample, sample)):
        own = list(group)
        if own != [name]:
            found.append(Span(name, first, first + len(own)))
        first += len(own)
    if all(span.end - span.first == 1 for span in found):
        return []
    names = distinct([span.name for span in found])
    return [span._replace(name=name) for span, name in zip(found, names, strict=True)]
