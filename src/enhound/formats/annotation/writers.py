"""Write the small formats that only the simulator makes."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from enhound.formats.deflate import write_bgzf
from enhound.formats.text.output import write_text

FASTA_WIDTH = 80


def write_gtf(frame: pd.DataFrame, path: Path) -> None:
    write_text(frame.to_csv(sep="\t", header=False, index=False, quoting=csv.QUOTE_NONE), path)


def write_csv(frame: pd.DataFrame, path: Path) -> None:
    write_text(frame.to_csv(index=False), path)


def write_fasta(sequences: Iterable[tuple[str, NDArray[np.uint8]]], path: Path) -> None:
    """Compressed as bgzip does, so that samtools can index it."""

    def blocks() -> Iterator[bytes]:
        for name, bases in sequences:
            yield f">{name}\n".encode()
            breaks = np.r_[FASTA_WIDTH : len(bases) : FASTA_WIDTH, len(bases)]
            yield np.insert(bases, breaks, ord("\n")).tobytes()

    write_bgzf(blocks(), path)


def write_jaspar(matrices: dict[str, NDArray[np.int64]], path: Path) -> None:
    lines = []
    for number, (name, counts) in enumerate(matrices.items(), 1):
        lines.append(f">SIM{number:04d}.1 {name}\n")
        for base, row in zip("ACGT", counts, strict=True):
            lines.append(f"{base} [ {' '.join(f'{count:3d}' for count in row)} ]\n")
    write_text("".join(lines), path)


def write_gmt(sets: Mapping[str, Iterable[str]], path: Path) -> None:
    write_text("".join("\t".join([name, "", *genes]) + "\n" for name, genes in sets.items()), path)
