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
    mate_start: int = -1


def pair(chrom, start, end):
    return [
        Read(chrom, start, 99, insert=end - start, mate_start=end - 36),
        Read(chrom, end - 36, 147, insert=start - end, mate_start=start),
    ]


def write_alignments(path, sizes, reads, fasta=None, command="", **options):
    """A BAM, or a CRAM if there is a FASTA."""
    contigs = [{"SN": name, "LN": int(size)} for name, size in sizes.items()]
    programs = [{"ID": "program", "CL": command}] if command else []
    header = pysam.AlignmentHeader.from_dict({"SQ": contigs, "PG": programs})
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
            if read.mate_start >= 0:
                record.next_reference_name = read.chrom
                record.next_reference_start = read.mate_start
            file.write(record)
    return path


def write_fasta(path, sizes):
    path.write_text("".join(f">{name}\n{'A' * size}\n" for name, size in sizes.items()))
    return path


def write_sizes(path, sizes):
    path.write_text("".join(f"{name}\t{size}\n" for name, size in sizes.items()))
    return path


def aligned_span(read):
    """From the 5' end up to a gap of over 50 bp."""
    bases = read.get_reference_positions()
    runs = np.split(bases, np.flatnonzero(np.diff(bases) > 51) + 1)
    run = runs[-1] if read.is_reverse else runs[0]
    return run[0], run[-1] + 1


def fragment(read, extension, alone=False):
    if read.flag & 3844 or read.mapping_quality < 10:
        return None
    (start, end), insert, mate = aligned_span(read), read.template_length, read.next_reference_start
    left = min(start, mate) if mate >= 0 else start
    is_proper = read.is_paired and read.is_proper_pair
    opposite = read.is_reverse != read.mate_is_reverse
    if is_proper and 0 < abs(insert) <= 2000:
        first = start if insert > 0 else left
        if opposite and read.is_reverse:  # as its mate would have it
            first = max(end - abs(insert), 0) if mate < 0 else mate if insert < 0 else left
        counts = alone or (read.is_forward if opposite else read.is_read1)
        return (first, first + abs(insert)) if counts else None
    if is_proper and opposite and insert == 0 and mate >= 0:
        if read.is_forward and not alone:
            return None
        if read.is_reverse and end - left <= 2000:
            return left, end
    elif read.is_paired and not read.is_read1 and not read.mate_is_unmapped and not alone:
        return None
    length = max(extension, end - start)
    return (end - length, end) if read.is_reverse else (start, start + length)


def plain_counts(path, extension=300, bin_size=100):
    """Each chromosome's counts, and the library size."""
    with pysam.AlignmentFile(str(path)) as file:
        sizes = dict(zip(file.references, file.lengths, strict=True))
        counts = {chrom: np.zeros(-(-size // bin_size), int) for chrom, size in sizes.items()}
        total = 0
        reads = list(file)
        alone = any(each.is_read1 for each in reads) != any(each.is_read2 for each in reads)
        for read in reads:
            if span := fragment(read, extension, alone):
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
