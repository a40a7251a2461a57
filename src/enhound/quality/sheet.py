"""Slips in the sheets themselves: a misspelt sample, or a file listed twice."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from enhound.base.marks import METH, OPEN_CHROMATIN
from enhound.quality.profile import Source
from enhound.quality.verdicts import Check, CheckResult, Range

_NONE_OR_FAIL = Range(0, 0, 0.5)
_NONE_OR_WARN = Range(0, 0, math.inf)
_TWINS_NAMED = 2
_SHORTEST_WORD = 4  # shorter names, such as "wt" and "wtA", differ by a letter on purpose


def check_names(sources: Iterable[Source]) -> list[CheckResult]:
    """A slip splits a sample in two, so the two names share no mark of one kind."""
    data: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for source in sources:
        data[source.sample].add((source.mark, source.kind))
    alike = _alike_names(data)
    findings = []
    for name, own in data.items():
        retyped = [other for other in alike[name] if _bare(other) == _bare(name)]
        split = [other for other in alike[name] if not own & data[other]]
        twins = sorted({*retyped, *split})
        is_clear = bool(set(retyped) & set(split))
        check = Check("sample-name", name, (), _NONE_OR_FAIL if is_clear else _NONE_OR_WARN)
        others = " and ".join(f'"{twin}"' for twin in twins) or "no other"
        cause = "A sample's name may be misspelt, and must be the same in all its rows."
        findings.append(
            check.judge(len(twins), 0, f'Sample "{name}" is named almost like {others}.', cause)
        )
    return findings


def _bare(name: str) -> str:
    """Less case and punctuation, but for that between digits and the signs of CD4+ and CD4-."""
    return re.sub(r"(?<!\d)[\s._]+|[\s._]+(?!\d)|(?<=[^\W\d])-(?=\w)", "", name).casefold()


def _slips(name: str) -> Iterator[str]:
    """The name with a letter left out, or with two letters in the wrong order."""
    for place, letter in enumerate(name):
        if letter.isalpha() and len(name) > _SHORTEST_WORD:
            before, after = name[:place], name[place + 1 :]
            yield before + after
            if after[:1].isalpha():
                yield before + after[0] + letter + after[1:]


def _alike_names(names: Iterable[str]) -> dict[str, set[str]]:
    spellings = defaultdict(list)
    for name in names:
        spellings[_bare(name)].append(name)
    alike: dict[str, set[str]] = defaultdict(set)
    for bare, group in spellings.items():
        for slip in {bare, *_slips(bare)} & spellings.keys():
            for first, second in combinations({*group, *spellings[slip]}, 2):
                alike[first].add(second)
                alike[second].add(first)
    return alike


def check_repeats(identities: Mapping[Source, Hashable], by_content: bool) -> list[CheckResult]:
    """`identities` are profiles' digests or else paths, which cannot tell a methylome's copy."""
    listings, by_sample = defaultdict(list), defaultdict(set)
    for source, identity in identities.items():
        listings[identity].append(source)
        if by_content or source.mark != METH:
            by_sample[source.sample].add((identity, source.control))
    findings = []
    for source, identity in identities.items():
        others = [
            s for s in listings[identity] if (s.sample, s.mark) != (source.sample, source.mark)
        ]
        if source.control == source.file:
            others.insert(0, replace(source, mark="control"))
        is_clear = any(_cannot_share(source, other, by_sample) for other in others)
        check = Check.of("repeated-file", source, _NONE_OR_FAIL if is_clear else _NONE_OR_WARN)
        uses = listings[identity] if others else [source]
        if source.control == source.file:
            uses = [source, others[0]]
        cause = "A file is used twice, as when a row of the samplesheet is copied."
        findings.append(check.judge(len(others), 0, _told(uses), cause))
    return findings


def _told(uses: list[Source]) -> str:
    """The same words for each use of one file, so that it is reported once."""
    first, *rest = {(use.sample, use.mark): use for use in uses}.values()
    text = f"{first.file} is the {first.mark} of {first.sample}"
    for twin in rest[:_TWINS_NAMED]:
        copy = "also" if twin.file == first.file else f"holds the same data as {twin.file},"
        text += f", and {copy} the {twin.mark} of {twin.sample}"
    more = len(rest) - _TWINS_NAMED
    return f"{text}, and is in {more} more of the rows." if more > 0 else f"{text}."


def _cannot_share(one: Source, other: Source, by_sample: Mapping[str, set]) -> bool:
    """Samples may borrow peaks, open chromatin or a methylome, or be two views of one sample."""
    if one.mark != other.mark:
        return not {one.mark, other.mark} <= set(OPEN_CHROMATIN)
    if one.kind == "peaks" or one.mark in (METH, *OPEN_CHROMATIN):
        return False
    ours, theirs = by_sample[one.sample], by_sample[other.sample]
    return not (ours <= theirs or theirs <= ours)
