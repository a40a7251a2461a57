"""A hub's text files, as UCSC's Track Database Definition lays them out."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from enhound.formats.text.output import write_text

SHORT_LABEL, LONG_LABEL = 17, 76
SHOWN = 12  # tracks of a group that are on at first
SEQUENCE, DESCRIPTION = "genome.2bit", "hub.html"
_LONGEST_WORD = 40
Stanza = Mapping[str, object]


@dataclass(frozen=True)
class Track:
    file: str  # its stem is the track's name
    label: str
    type: str


@dataclass(frozen=True)
class Group:
    """Tracks of one kind, with a row for each sample or test."""

    name: str
    label: str
    abbreviation: str  # for its tracks' short labels
    meaning: str
    settings: Stanza
    tracks: list[Track] = field(default_factory=list)

    def add(self, label: str, type: str) -> str:
        """Gives the name of the new track's file."""
        ending = "bw" if type.startswith("bigWig") else "bb"
        file = f"{self.name}_{len(self.tracks) + 1}_{word(label)}.{ending}"
        self.tracks.append(Track(file, label, type))
        return file


def word(text: str) -> str:
    """Fit for a track's name and for an address."""
    return re.sub(r"[^A-Za-z0-9]+", "_", _plain(text))[:_LONGEST_WORD].strip("_") or "x"


def _plain(text: str) -> str:
    """Printable ASCII that is no markup, comment or continued line."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[^A-Za-z0-9 _.,:;+()/=%-]", "_", "".join(letters)).strip()


def _label(text: str, longest: int) -> str:
    """Its middle is cut, as names often differ only at their end."""
    plain, end = _plain(text), longest // 2 - 1
    return plain if len(plain) <= longest else f"{plain[: longest - end - 2]}..{plain[-end:]}"


def write_hub(groups: Sequence[Group], genome: Stanza, email: str, folder: Path) -> None:
    """hub.txt comes last, so that it names no file that is missing."""
    stanzas = (each for n, group in enumerate(groups, 1) for each in _stanzas(group, n))
    write_text(_text(stanzas), folder / "trackDb.txt")
    write_text(_text([{**genome, "trackDb": "trackDb.txt"}]), folder / "genomes.txt")
    write_text(_description(groups), folder / DESCRIPTION)
    samples = ", ".join(track.label for group in groups[:1] for track in group.tracks)
    hub = {
        "hub": "enhound",
        "shortLabel": "Enhancers",
        "longLabel": _label(f"Enhancers predicted by enhound: {samples}", LONG_LABEL),
        "genomesFile": "genomes.txt",
        "email": email,
        "descriptionUrl": DESCRIPTION,
    }
    write_text(_text([hub]), folder / "hub.txt")


def _stanzas(group: Group, priority: int) -> Iterator[Stanza]:
    yield {
        "track": group.name,
        "compositeTrack": "on",
        "type": group.tracks[0].type,
        "shortLabel": _label(group.label, SHORT_LABEL),
        "longLabel": _label(group.label, LONG_LABEL),
        "html": DESCRIPTION,
        "priority": priority,
        **group.settings,
    }
    kind = _label(group.abbreviation, SHORT_LABEL // 2)
    for number, track in enumerate(group.tracks, 1):
        yield {
            "track": Path(track.file).stem,
            "parent": f"{group.name} {'on' if number <= SHOWN else 'off'}",
            "type": track.type,
            "bigDataUrl": track.file,
            "shortLabel": f"{_label(track.label, SHORT_LABEL - len(kind) - 1)} {kind}".strip(),
            "longLabel": _label(f"{track.label}: {group.label}", LONG_LABEL),
            "priority": number,
        }


def _text(stanzas: Iterable[Stanza]) -> str:
    return "\n".join("".join(f"{key} {each[key]}\n" for key in each) for each in stanzas)


def _description(groups: Sequence[Group]) -> str:
    lines = ['<meta charset="utf-8">', "<h2>Enhancers predicted by enhound</h2>"]
    for group in groups:
        labels = ", ".join(track.label for track in group.tracks)
        lines.append(f"<h3>{html.escape(group.label)}</h3>")
        lines.append(f"<p>{html.escape(group.meaning)} Tracks: {html.escape(labels)}.</p>")
    return "\n".join(lines) + "\n"
