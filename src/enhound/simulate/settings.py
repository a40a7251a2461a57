"""What to simulate. The defaults are the demo."""

from typing import Annotated, Literal

from enhound.base.options import Option, Seed, Settings

CallsFormat = Literal[
    "bismark", "allc", "methyldackel", "modkit", "cytosine-report", "bedmethyl", "cgmap", "mixed"
]
ReadsFormat = Literal["bam", "paired-bam", "tagalign", "mixed"]


class Design(Settings):
    """The genome, the samples and what is planted in them."""

    genome_size: Annotated[int, Option("Bases in the genome.", minimum=10_000)] = 12_000_000
    chromosomes: Annotated[int, Option("Chromosomes in the genome.", minimum=1)] = 3
    samples: Annotated[int, Option("Samples in the cohort.", minimum=1)] = 4
    enhancers_per_mb: Annotated[
        float, Option("Active enhancers in each sample, per million bases.", minimum=0)
    ] = 25.0
    other_dmrs_per_mb: Annotated[
        float, Option("DMRs that are neither enhancer nor promoter, per million bases.", minimum=0)
    ] = 40.0
    same_methylation: Annotated[
        bool, Option("Plant no DMR: every sample gets the first sample's methylation.")
    ] = False
    time_course: Annotated[
        bool, Option("Make the samples days, with early, transient and late enhancers.")
    ] = False
    seed: Seed = 1


class Sequencing(Settings):
    """How well the samples are measured. None of this changes the planted truth."""

    chip_depth: Annotated[
        float, Option("ChIP fragments per kb; 10 is 27 million on a mouse genome.", minimum=0.01)
    ] = 12.0
    control_depth: Annotated[float, Option("Control fragments per kb.", minimum=0.01)] = 12.0
    antibody_strength: Annotated[
        float, Option("Share of the usual enrichment: 1 is good, 0 failed.", minimum=0, maximum=1)
    ] = 1.0
    wgbs_depth: Annotated[
        float, Option("Mean reads on a CpG, both strands together.", minimum=0.01, maximum=1000)
    ] = 30.0
    replicates: Annotated[
        int, Option("Biological replicates of each ChIP's reads.", minimum=1, maximum=100)
    ] = 1
    bare_reads: Annotated[
        bool, Option("Leave bases and qualities out of BAM files, which makes them small.")
    ] = False


class Files(Settings):
    """Which files to write, and in which formats."""

    marks: Annotated[
        str, Option("Marks with signal, separated by commas: Meth and histone marks; or 'none'.")
    ] = "Meth,H3K4me1,H3K4me3,H3K27ac"
    peaks: Annotated[str, Option("Marks with peak files, separated by commas; or 'none'.")] = (
        "DNase,H3K4me1,H3K4me3,H3K27ac,H3K27me3,H3K36me3,P300"
    )
    calls_format: Annotated[
        CallsFormat,
        Option("Format of the methylation calls; 'mixed' gives each sample another."),
    ] = "mixed"
    reads_format: Annotated[
        ReadsFormat,
        Option("Format of the reads; 'mixed' gives each sample another."),
    ] = "mixed"
    bigwigs: Annotated[bool, Option("Write finished tracks in place of calls and reads.")] = False
    skip_annotation: Annotated[
        bool, Option("Write no sequence, genes, motifs, evidence, expression or variants.")
    ] = False
