"""Writers of small read files, and fold change done the slow, obvious way with pysam."""

from typing import NamedTuple

import numpy as np
import pysam


class Read(NamedTuple):
    chrom: str
    start: int
    flag: int = 0
    quality: int = 30
    cigar: str = "36M"
    insert: int = 0


def pair(chrom, start, end):
    return [
        Read(chrom, start, 99, insert=end - start),
        Read(chrom, end - 36, 147, insert=start - end),
    ]


def write_alignments(path, sizes, reads, fasta=None, **options):
    """A BAM, or a CRAM if there is a FASTA."""
    header = pysam.AlignmentHeader.from_references(list(sizes), list(sizes.values()))
    mode, reference = ("wc", str(fasta)) if fasta else ("wb", None)
    with pysam.AlignmentFile(
        str(path), mode, header=header, reference_filename=reference, **options
    ) as file:
        for number, read in enumerate(reads):
            record = pysam.AlignedSegment(header)
            record.query_name, record.flag = f"read{number}", read.flag
            record.reference_name, record.reference_start = read.chrom, read.start
            record.mapping_quality, record.cigarstring = read.quality, read.cigar
            record.query_sequence = "A" * record.infer_query_length()
            record.template_length = read.insert
            file.write(record)
    return path


def write_fasta(path, sizes):
    path.write_text("".join(f">{name}\n{'A' * size}\n" for name, size in sizes.items()))
    return path


def write_sizes(path, sizes):
    path.write_text("".join(f"{name}\t{size}\n" for name, size in sizes.items()))
    return path


def fragment(read, extension):
    if read.flag & 3844 or read.mapping_quality < 10:
        return None
    if read.is_paired and read.is_proper_pair and 0 < abs(read.template_length) <= 2000:
        if read.template_length < 0:
            return None
        return read.reference_start, read.reference_start + read.template_length
    if read.is_paired and not read.is_read1 and not read.mate_is_unmapped:
        return None
    length = max(extension, read.reference_length)
    if read.is_reverse:
        return read.reference_end - length, read.reference_end
    return read.reference_start, read.reference_start + length


def plain_counts(path, extension=300, bin_size=100):
    """Each chromosome's counts, and the library size."""
    with pysam.AlignmentFile(str(path)) as file:
        sizes = dict(zip(file.references, file.lengths, strict=True))
        counts = {chrom: np.zeros(-(-size // bin_size), int) for chrom, size in sizes.items()}
        total = 0
        for read in file:
            if span := fragment(read, extension):
                start, end = max(span[0], 0), min(span[1], sizes[read.reference_name])
                counts[read.reference_name][start // bin_size : (end - 1) // bin_size + 1] += 1
                total += read.reference_name != "chrM"
    return counts, total


def plain_fold_change(chip_path, control_path, chrom):
    (chip, chip_size), (control, control_size) = plain_counts(chip_path), plain_counts(control_path)
    window = np.ones(5)
    bins = np.convolve(np.ones(len(control[chrom])), window)[2:-2]
    smooth = np.convolve(control[chrom], window)[2:-2] / bins
    return np.log2((chip[chrom] / chip_size * 1e6 + 0.01) / (smooth / control_size * 1e6 + 0.01))
