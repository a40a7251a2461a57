"""A genome's chromosome sizes, from its name or any file that states them."""

import itertools
import re
from functools import lru_cache
from pathlib import Path

import pandas as pd

from enhound.base.errors import InputError
from enhound.formats.annotation import fasta
from enhound.formats.bigwig.reader import BigWig, is_bigwig
from enhound.formats.reads.any_format import reads_genome
from enhound.formats.text.reading import positions, read_columns, reject
from enhound.genome.assemblies import ASSEMBLIES, assembly_named, shipped_genome
from enhound.genome.chromosomes import MAX_CONTIGS, Genome, plain_name, require_few_contigs
from enhound.genome.contigs import main_chromosomes


def read_genome(path: Path) -> Genome:
    """Read chromosome sizes, a .fai, a FASTA, or the header of a BAM, CRAM or bigWig.

    Where there is no such file, `path` may be the name of an assembly.
    """
    if assembly := assembly_named(path):
        return shipped_genome(assembly)
    if not path.exists() and re.fullmatch(r"[\w-]+", str(path)):
        names = ", ".join(ASSEMBLIES)
        raise InputError(f"there is no such file, and it is none of the assemblies {names}.", path)
    if header := BigWig(path).genome if is_bigwig(path) else reads_genome(path):
        sizes = list(header.sizes.items())
    elif fasta.is_fasta(path):
        status = path.stat()
        sizes = _fasta_sizes(path, (status.st_ino, status.st_size, status.st_mtime_ns))
    else:
        sizes = _read_sizes(path)
    require_few_contigs(len(sizes), path)
    _require_distinct(sizes, path)
    genome = Genome({name: size for name, size in sizes if size}, path)
    if not genome.names:
        raise InputError("it lists no chromosome.", path)
    return genome


def assembly_of(genome: Genome) -> str | None:
    """UCSC's name for the one assembly whose chromosomes have these very lengths."""
    lengths = {genome.sizes[name] for name in main_chromosomes(genome)}
    fitting = [name for name in ASSEMBLIES if lengths <= set(shipped_genome(name).sizes.values())]
    return fitting[0] if len(fitting) == 1 else None


# Measuring a FASTA is a whole pass over it, and a step may ask for it more than once.
@lru_cache(maxsize=1)
def _fasta_sizes(path: Path, _version: tuple[int, ...]) -> list[tuple[str, int]]:
    return list(itertools.islice(fasta.lengths(path), MAX_CONTIGS + 1))


def _require_distinct(sizes: list[tuple[str, int]], path: Path) -> None:
    names = pd.Index([name for name, _ in sizes])
    if names.has_duplicates:
        raise InputError(f'"{names[names.duplicated()][0]}" is listed twice.', path)
    # Files that spell such a chromosome differently would never meet on it.
    spellings: dict[tuple[str, int], str] = {}
    for name, size in sizes:
        if (first := spellings.setdefault((plain_name(name), size), name)) != name:
            raise InputError(
                f'"{first}" and "{name}" are one chromosome, listed twice. Keep one: '
                "other files are matched to it in either spelling.",
                path,
            )


def _read_sizes(path: Path) -> list[tuple[str, int]]:
    table = read_columns(path, rows=MAX_CONTIGS + 3, as_text=[1])  # with a title and a header
    if table.empty:
        return []
    looks_like_bed = table.shape[1] > 2 and pd.api.types.is_numeric_dtype(table[2])
    is_index = table.shape[1] == 5 and all(map(pd.api.types.is_integer_dtype, table.dtypes[2:]))
    if table.shape[1] < 2 or (looks_like_bed and not is_index):
        raise InputError(
            "the genome must be chromosome sizes (name, length), a .fai or a FASTA, "
            f"but this has {table.shape[1]} column(s).",
            path,
            table.index[0],
        )
    reject(table[0] == "", table[0], path, "a chromosome needs a name")
    grouped = table[1].str.fullmatch(r"\d+\.\d{3}")
    reject(grouped, table[1], path, "the length must have no separator of thousands")
    return list(zip(table[0], positions(table[1], path, "the length").tolist(), strict=True))
