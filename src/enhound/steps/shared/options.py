"""Inputs and options that mean the same in several steps."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from enhound.base.errors import UsageError
from enhound.base.kinds import Kind
from enhound.base.options import Input, NameOrFile, Option, Paths, Rows, Texts
from enhound.formats.sheets.samplesheet import Row

_SHEET = "Samplesheet with the columns sample, mark and file."
Sheet = Annotated[list[Row], Rows(_SHEET)]
PeakSheet = Annotated[list[Row], Rows(_SHEET, Kind.SAMPLE)]
Evidence = Annotated[
    list[Row],
    Rows(
        "Evidence sheet with the columns sample, category and file; no sample means all samples.",
        sheet_flag="evidence",
        row_flag="evidence_file",
        label="category",
    ),
]
GenomeFile = Annotated[
    Path,
    NameOrFile("A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.", Kind.SIZES),
]
AnnotationFile = Annotated[
    Path, Input("Genes as GTF, GFF3 or BED, or a table of TSSs.", Kind.ANNOTATION)
]
Blacklist = Annotated[Path | None, Input("BED of places where calls are dropped.", Kind.BLACKLIST)]
Dmrs = Annotated[Path | None, Input("BED of differentially methylated regions.", Kind.DMRS)]
Sample = Annotated[str | None, Option("The sample to use; needed if the inputs list several.")]

_MODEL = "model: a file or a bundled name; by default the best for the marks at hand."
GepModel = Annotated[str | Path | None, NameOrFile(f"GEP {_MODEL}", Kind.GEP_MODEL)]
ReptileModel = Annotated[str | Path | None, NameOrFile(f"REPTILE {_MODEL}", Kind.REPTILE_MODEL)]

References = Annotated[Texts, Option("A sample to measure deviations from; by default all others.")]
Marks = Annotated[Texts, Option("A mark to read; by default all in the samplesheet.")]
KeepCoverage = Annotated[
    bool, Option("Do not convert linear signal, for a model that was trained on it.")
]
KeepFailedMarks = Annotated[bool, Option("Use a track even if it shows no enrichment.")]
RegionsTable = Annotated[Path, Input("Table of regions, from reptile-features.")]
DmrsTable = Annotated[Path | None, Input("Table of the regions' DMRs, from reptile-features.")]
BackgroundFile = Annotated[
    Path | None,
    Input("The tables' genome-wide background; by default PREFIX.background, if it is there."),
]

LinkSheet = Annotated[
    list[Row],
    Rows("Samplesheet of peaks. For a mark with none, reads or a bigWig serve.", Kind.SAMPLE),
]
LinkModel = Annotated[
    str | Path | None,
    NameOrFile("Model from link-train; by default the bundled one.", Kind.LINK_MODEL),
]
LinkMinScore = Annotated[
    float | None,
    Option("Weakest link to write; by default the score that keeps 70% of true links.", 0, 1),
]
Expression = Annotated[
    Path | None,
    Input("Table of all genes' expression, for links; a column for each sample.", Kind.EXPRESSION),
]
ExpressionColumn = Annotated[
    str | None, Option("The column of expression, if it is not named after the sample.")
]
UbiquitousGenes = Annotated[
    Path | None,
    Input("Genes expressed in every tissue, one on a line, for links.", Kind.UBIQUITOUS),
]
GwasPvalue = Annotated[
    float, Option("Of summary statistics, variants with at most this p-value count.", 1e-300, 1)
]
Variants = Annotated[
    Path | None,
    Input("Summary statistics, credible sets, a VCF, a BED or the GWAS Catalog.", Kind.VARIANTS),
]
Sites = Annotated[
    Path | None,
    Input(
        "BED of the cohort's sites, such as an earlier consensus.bed, to keep its ids.", Kind.SITES
    ),
]
Motifs = Annotated[
    Path | None,
    Input("Matrices, as JASPAR, MEME or HOMER, to find the driving factors.", Kind.MOTIFS),
]
GeneSets = Annotated[Paths, Input("Pathways or other gene sets, as GMT.", Kind.GENE_SETS)]


def by_name(files: Sequence[Path], names: Texts, flag: str) -> dict[str, Path]:
    if len(files) != len(names or []):
        raise UsageError(f"Give each {flag} a {flag}-name.")
    return dict(zip(names or [], files, strict=True))
