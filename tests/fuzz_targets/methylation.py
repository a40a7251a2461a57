"""Methylation calls in every format, and counts archives, with and without a FASTA."""

import contextlib

from methylation_files import STYLES, Cytosine, calls_text, fasta_text, sizes_text

from enhound.base.errors import InputError
from enhound.formats.methylation.sniffing import COUNTS_KIND, head_sites, sniff
from enhound.steps.shared.methylation import open_sample
from enhound.steps.wgbs_count import wgbs_count
from enhound.tracks.methylation import bin_levels

SIZES = {"chr1": 1050, "chrM": 300}
CYTOSINES = [
    Cytosine(chrom, start + minus, minus, 3 + minus, 7)
    for chrom in SIZES
    for start in (0, 100, 298)
    for minus in (False, True)
]


def seeds(folder):
    (folder / "sizes").write_text(sizes_text(SIZES))
    (folder / "fasta").write_text(fasta_text(SIZES, CYTOSINES))
    for style in STYLES:
        (folder / style).write_text(calls_text(CYTOSINES, style))
    wgbs_count([folder / "allc"], genome=folder / "sizes", output=folder / "counts")
    return [folder / name for name in (*STYLES, "counts")]


def read(path):
    sniffed = sniff(path)
    if sniffed and sniffed.format != COUNTS_KIND:
        head_sites(path, sniffed)
    for genome, formats in (("sizes", []), ("fasta", []), ("fasta", ["modkit"])):
        with (
            contextlib.suppress(InputError),
            open_sample([path], path.parent / genome, formats, 1) as (methylome, axis, _),
        ):
            for _, levels in bin_levels(methylome, axis, 100):
                assert not ((levels < 0) | (levels > 1)).any()
