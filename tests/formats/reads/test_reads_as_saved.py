"""Files of reads that hold more, or less, than they seem to."""

import logging

import numpy as np
import pytest
from plain_chip import Read, write_alignments, write_fasta

from enhound.base.errors import InputError
from enhound.formats.reads import bam
from enhound.formats.reads.any_format import sniff
from enhound.formats.reads.fragments import write_fragments
from enhound.genome.chromosomes import Genome
from enhound.genome.library import WHOLE
from enhound.steps.shared.read_counting import read_library
from enhound.tracks.settings import ReadFilter

SIZES = {"chr1": 500_000}
STARTS = np.arange(1000, 400_000, 200)
FRAGMENTS = list(
    zip(STARTS, STARTS + np.random.default_rng(0).integers(60, 700, len(STARTS)), strict=True)
)


def library(path, sizes=SIZES, **rules):
    return read_library([path], Genome(sizes), None, ReadFilter(**rules), 1)


def whole_fragments(path, **rules):
    starts, ends, kinds = library(path, **rules).reads(0)
    return list(zip(starts[kinds == WHOLE], ends[kinds == WHOLE], strict=True))


def mates(extra_flag=0):
    for number, (start, end) in enumerate(FRAGMENTS):
        forward, reverse = (99, 147) if number % 2 else (163, 83)
        yield Read("chr1", start, forward + extra_flag, insert=end - start, mate_start=end - 36)
        yield Read("chr1", end - 36, reverse + extra_flag, insert=start - end, mate_start=start)


@pytest.mark.parametrize("kept", [[64], [128], [64, 128]])
def test_each_pair_counts_once_whichever_mates_are_there(tmp_path, monkeypatch, kept):
    monkeypatch.setattr(bam, "_CHUNK", 1 << 12)  # so that first mates fill the first batches
    reads = [read for flag in kept for read in mates() if read.flag & flag]
    assert whole_fragments(write_alignments(tmp_path / "bam", SIZES, reads)) == FRAGMENTS


@pytest.mark.parametrize("copies", ["", "\t2"])
def test_chromaps_pairs_are_whole_fragments(tmp_path, copies):
    rows = (f"chr1\t{s}\t{e}\tN\t60\t{'+-'[e % 2]}{copies}\n" for s, e in FRAGMENTS)
    (path := tmp_path / "bed").write_text("".join(rows))
    assert sniff(path) and whole_fragments(path) == FRAGMENTS


def test_chromaps_short_pairs_are_whole_fragments_too(tmp_path):
    short = [(s, e) for s, e in FRAGMENTS if e - s <= 120]
    rows = (f"chr1\t{s}\t{e}\tN\t60\t{'+-'[e % 2]}\t1\n" for s, e in short)
    (path := tmp_path / "bed").write_text("".join(rows))
    assert whole_fragments(path) == short


@pytest.mark.parametrize("length", [50, 150, 250])
def test_chromaps_trimmed_single_reads_stay_reads(tmp_path, length):
    rows = (f"chr1\t{s}\t{min(e, s + length)}\tN\t60\t{'+-'[e % 2]}\t1\n" for s, e in FRAGMENTS)
    (path := tmp_path / "bed").write_text("".join(rows))
    assert len(library(path)) == len(FRAGMENTS) and not whole_fragments(path)


def test_flagged_duplicates_are_counted_or_kept(tmp_path, caplog):
    path = write_alignments(tmp_path / "bam", SIZES, [*mates(), *mates(1024), *mates(1024)])
    assert whole_fragments(path) == FRAGMENTS
    ((_, level, message),) = caplog.record_tuples
    assert level == logging.WARNING and "7,980 of 11,970 reads are flagged as duplicates" in message
    assert whole_fragments(path, chip_keep_duplicates=True) == sorted(FRAGMENTS * 3)
    write_fragments(library(path), ReadFilter(), tmp_path / "stored")
    with pytest.raises(InputError, match="--chip-keep-duplicates"):
        library(tmp_path / "stored", chip_keep_duplicates=True)


@pytest.mark.parametrize("is_cram", [False, True])
@pytest.mark.parametrize(
    ("output", "copies"),
    [
        ("h3k27ac_R1.target.markdup.bam", 2),
        ("IgG_ctrl_R1.target.markdup.bam", 1),
        ("heart_REP1.mLb.mkD.sorted.bam", 1),
    ],
)
def test_cutandruns_duplicates_count_by_default(tmp_path, output, copies, is_cram):
    fasta = write_fasta(tmp_path / "fasta", SIZES) if is_cram else None
    command = f"MarkDuplicates --INPUT in.bam --OUTPUT {output} --REMOVE_DUPLICATES false"
    path = write_alignments(tmp_path / "reads", SIZES, [*mates(), *mates(1024)], fasta, command)
    found = read_library([path], Genome(SIZES), fasta, ReadFilter(), 1)
    write_fragments(found, ReadFilter(), tmp_path / "stored")
    assert len(found) == len(library(tmp_path / "stored")) == copies * len(FRAGMENTS)


@pytest.mark.parametrize("name", ["mitochondrion_genome", "MtDNA", "Mito", "MT", "Pt"])
@pytest.mark.parametrize("organelles", [{}, {"chrM": 20_000, "ChrC": 20_000}])
def test_reads_of_organelles_are_no_sign_of_another_assembly(tmp_path, caplog, name, organelles):
    reads = [Read("1", 100), *(Read(name, start) for start in range(9))]
    path = write_alignments(tmp_path / "bam", {"1": 500_000, name: 20_000}, reads)
    assert len(library(path, SIZES | organelles)) == (10 if organelles else 1)
    assert not caplog.messages
