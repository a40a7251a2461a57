"""Write a simulated cohort as a folder of files that `enhound run` takes."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import get_args

import pandas as pd

from enhound.base.errors import UsageError
from enhound.base.marks import METH, canonical_mark
from enhound.base.threads import ordered_map
from enhound.formats.annotation.writers import (
    write_csv,
    write_fasta,
    write_gmt,
    write_gtf,
    write_jaspar,
)
from enhound.formats.bed import write_bed
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.methylation.writers import write_calls
from enhound.formats.reads.writers import write_bam, write_tag_align
from enhound.formats.text.tables import write_table
from enhound.simulate import evidence, fine_mapping, genes, meaning, motifs
from enhound.simulate.chromatin import BIN, CONTROL, SimulatedLibrary, fold_change_track
from enhound.simulate.levels import HISTONE_MARKS
from enhound.simulate.methylome import methylation_calls, methylation_track
from enhound.simulate.peaks import NARROW_MARKS, PEAK_MARKS, TISSUE_FACTOR, peaks
from enhound.simulate.reads import alignments
from enhound.simulate.sequence import sequence
from enhound.simulate.settings import CallsFormat, Files, ReadsFormat, Sequencing
from enhound.simulate.time_course import waves
from enhound.simulate.truth import Kind, PlantedTruth, State


@dataclass(frozen=True)
class Job:
    """A file to write, and the samplesheet's row for it. A control has no mark and no row."""

    sample: str
    mark: str
    file: str
    write: Callable[[Path], None]
    control: str = ""
    replicate: int = 1


def write_cohort(
    truth: PlantedTruth, sequencing: Sequencing, files: Files, folder: Path, threads: int = 1
) -> None:
    marks = _marks(files.marks, (METH, *HISTONE_MARKS), "--marks")
    peak_marks = _marks(files.peaks, PEAK_MARKS, "--peaks")
    if any(folder.glob("*")) and not (folder / "truth" / "gaps.bed").is_file():
        raise UsageError(f"{folder} holds files that were not simulated. Choose an empty folder.")
    _write_truth(truth, folder / "truth")
    jobs = []
    for sample in truth.samples:
        signal_jobs = _track_jobs if files.bigwigs else _raw_jobs
        jobs += signal_jobs(truth, sample, marks, sequencing, files)
        for mark in peak_marks:
            name = f"{sample}/{sample}_{mark}.{'narrow' if mark in NARROW_MARKS else 'broad'}Peak"
            called = peaks(truth, sample, mark, sequencing)
            jobs.append(Job(sample, mark, name, partial(write_bed, called)))
    list(ordered_map(lambda job: job.write(folder / job.file), jobs, threads))
    write_bed(truth.genome.regions()[["chrom", "end"]], folder / "genome.sizes")
    write_bed(truth.extent(Kind.ARTEFACT), folder / "blacklist.bed")
    if not files.skip_annotation:
        _write_annotation(truth, folder)
        _write_evidence(truth, sequencing, folder)
    columns = ["sample", "mark", "file", "control", *["replicate"] * (sequencing.replicates > 1)]
    sheet = pd.DataFrame([vars(job) for job in jobs if job.mark], columns=columns)
    if truth.is_time_course:
        sheet["day"] = sheet["sample"].map(truth.samples.index)
        write_bed(waves(truth), folder / "truth" / "waves.bed")
    write_csv(sheet, folder / "samplesheet.csv")


def write_reads(library: SimulatedLibrary, layout: str, path: Path) -> None:
    """`layout` is bam, paired-bam or tagalign."""
    reads = alignments(library, paired=layout == "paired-bam")
    if layout == "tagalign":
        write_tag_align(reads, path)
    else:
        write_bam(reads, library.truth.genome, path, with_bases=not library.sequencing.bare_reads)


def _marks(listed: str, known: Collection[str], option: str) -> list[str]:
    names = [name.strip() for name in listed.split(",")]
    marks = [canonical_mark(name) for name in names if name.lower() not in ("", "none")]
    if unknown := [mark for mark in marks if mark not in known]:
        raise UsageError(f"{option} cannot simulate {unknown[0]}. Choose from {', '.join(known)}.")
    return list(dict.fromkeys(marks))


def _layout(chosen: str, choices: tuple[str, ...], turn: int) -> str:
    layouts = [choice for choice in choices if choice != "mixed"]
    return layouts[turn % len(layouts)] if chosen == "mixed" else chosen


def _raw_jobs(
    truth: PlantedTruth, sample: str, marks: list[str], sequencing: Sequencing, files: Files
) -> list[Job]:
    turn, stem, jobs = truth.samples.index(sample), f"{sample}/{sample}", []
    if METH in marks:
        layout = _layout(files.calls_format, get_args(CallsFormat), turn)
        write = partial(write_calls, methylation_calls(truth, sample, sequencing), layout)
        suffix = {"bismark": "bismark.cov", "methyldackel": "bedGraph"}.get(layout, f"{layout}.tsv")
        jobs.append(Job(sample, METH, f"{stem}_{METH}.{suffix}.gz", write))
    if chips := [mark for mark in marks if mark != METH]:
        layout = _layout(files.reads_format, get_args(ReadsFormat), turn)
        suffix = "tagAlign.gz" if layout == "tagalign" else "bam"
        control = f"{stem}_{CONTROL}.{suffix}"
        for mark, number in (*product(chips, range(1, sequencing.replicates + 1)), (CONTROL, 1)):
            library = SimulatedLibrary(truth, sample, mark, sequencing, number)
            file = f"{stem}_{mark}{f'_{number}' * (number > 1)}.{suffix}"
            write = partial(write_reads, library, layout)
            jobs.append(Job(sample, "" if mark == CONTROL else mark, file, write, control, number))
    return jobs


def _track_jobs(
    truth: PlantedTruth, sample: str, marks: list[str], sequencing: Sequencing, _: Files
) -> list[Job]:
    def write(mark: str, path: Path) -> None:
        if mark == METH:
            track = methylation_track(truth, sample, sequencing)
        else:
            track = fold_change_track(truth, sample, mark, sequencing)
        write_bigwig(path, truth.genome, BIN, track)

    return [
        Job(sample, mark, f"{sample}/{sample}_{mark}.bw", partial(write, mark)) for mark in marks
    ]


def _write_truth(truth: PlantedTruth, folder: Path) -> None:
    for sample in truth.samples:
        write_bed(truth.enhancers(sample), folder / f"{sample}.enhancers.bed")
        primed = truth.in_state(sample, State.PRIMED)
        write_bed(truth.regions(primed.chrom, primed.centre, 500), folder / f"{sample}.primed.bed")
        poised = truth.elements[truth.elements.poised(truth.samples.index(sample))]
        write_bed(truth.regions(poised.chrom, poised.centre, 500), folder / f"{sample}.poised.bed")
        write_bed(genes.targets(truth, sample), folder / f"{sample}.targets.bed")
    write_bed(truth.extent(Kind.PROMOTER), folder / "promoters.bed")
    write_bed(truth.extent(Kind.GAP), folder / "gaps.bed")
    write_bed(truth.dmrs(), folder / "dmrs.bed")
    write_bed(fine_mapping.causal_variants(truth), folder / "causal_variants.bed")


def _write_annotation(truth: PlantedTruth, folder: Path) -> None:
    sequences = ((chrom, sequence(truth, chrom)) for chrom in truth.genome.names)
    write_fasta(sequences, folder / "genome.fa.gz")
    write_gtf(genes.gtf_rows(truth), folder / "genes.gtf")
    levels = pd.concat([genes.expression(truth), meaning.factor_expression(truth)])
    write_table(levels, folder / "expression.tsv")
    write_gmt(meaning.gene_sets(truth), folder / "gene_sets.gmt")
    b, *others = truth.samples
    for a in others:
        write_table(meaning.rna_changes(truth, b, a), folder / f"rna.{b}_vs_{a}.tsv")
    write_table(evidence.eqtls(truth), folder / "eqtls.tsv")
    write_table(evidence.gwas_variants(truth), folder / "gwas.tsv")
    write_table(fine_mapping.credible_sets(truth), folder / "credible_sets.tsv")
    write_table(fine_mapping.summary_statistics(truth), folder / "summary_statistics.tsv")


def _write_evidence(truth: PlantedTruth, sequencing: Sequencing, folder: Path) -> None:
    matrices = {name: motifs.count_matrix(word) for name, word in motifs.CONSENSUS.items()}
    write_jaspar(matrices, folder / "motifs.jaspar")
    paralogues = {name: matrices[twin] for name, twin in motifs.PARALOGUES.items()}
    write_jaspar(paralogues, folder / "paralogues.jaspar")
    sheet = [("", "motifs", "motifs.jaspar")]
    for sample in truth.samples:
        for category, ending, table in (
            ("tf_binding", "TF.narrowPeak", peaks(truth, sample, TISSUE_FACTOR, sequencing)),
            ("validated", "validated.bed", evidence.validated(truth, sample)),
            ("loops", "loops.bedpe", evidence.loops(truth, sample)),
        ):
            sheet.append((sample, category, f"{sample}/{sample}_{ending}"))
            write_bed(table, folder / sheet[-1][-1])
    write_csv(pd.DataFrame(sheet, columns=["sample", "category", "file"]), folder / "evidence.csv")
