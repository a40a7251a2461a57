"""The file that keeps a library's fragments between steps, so that its reads are decoded once."""

from collections.abc import Iterator
from pathlib import Path

from enhound.formats.stored.archive import Archive, ArchiveWriter, archive_kind
from enhound.genome.chromosomes import Genome
from enhound.genome.library import Fragments, Library, from_pieces
from enhound.tracks.settings import ReadFilter, require_same_options

KIND = "fragments"
_VERSION = 1


def is_fragments(path: Path) -> bool:
    return archive_kind(path) == KIND


def write_fragments(library: Library, rules: ReadFilter, path: Path) -> None:
    with ArchiveWriter.create(path, KIND, _VERSION) as archive:
        for number, (steps, shapes) in enumerate(library.pieces()):
            archive.add(f"steps{number}", steps)
            archive.add(f"shapes{number}", shapes)
            archive.header["pieces"] = number + 1
        archive.header.update(
            sizes=library.genome.sizes, rules=rules._asdict(), reads=library.reads_given
        )


def fragments_genome(path: Path) -> Genome:
    with Archive(path, KIND, _VERSION) as archive, archive.damage_reported():
        return Genome.from_json(archive.header["sizes"])


def read_fragments(path: Path, rules: ReadFilter) -> Iterator[Fragments]:
    """A piece at a time. The reads must have been chosen by these `rules`."""
    with Archive(path, KIND, _VERSION) as archive, archive.damage_reported():
        header = archive.header
        require_same_options(header["rules"], rules._asdict(), path)
        pieces = ((archive[f"steps{n}"], archive[f"shapes{n}"]) for n in range(header["pieces"]))
        for number, batch in enumerate(from_pieces(Genome.from_json(header["sizes"]), pieces)):
            yield batch._replace(reads=0 if number else int(header["reads"]))
