"""What a user can ask of a run. `run`, `check`, Nextflow and Galaxy share these names."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, ClassVar

from enhound.annotate.settings import Activity, CombineSettings, SpecificitySettings
from enhound.base.errors import InputError
from enhound.base.kinds import Kind
from enhound.base.options import (
    ContrastFile,
    Input,
    NameOrFile,
    Option,
    Rows,
    Seed,
    Settings,
    Texts,
)
from enhound.compare.design import CompareSettings
from enhound.compare.super_enhancers import SuperEnhancerSettings
from enhound.dmr.settings import DmrSettings
from enhound.formats.annotation.variant_places import GENOME_WIDE
from enhound.formats.sheets.samplesheet import DESIGN, Row, samples_of
from enhound.gep.settings import GepCalling, GepShares, GepWindows
from enhound.peaks.settings import PeakSettings
from enhound.pipeline.inspection import GivenFile
from enhound.quality.settings import Overrides
from enhound.reptile.settings import (
    CallSettings,
    TrainingSetSettings,
    TrainingSettings,
    WindowSettings,
)
from enhound.steps.hub import HubSettings
from enhound.steps.report import PageSize
from enhound.steps.shared import Section, options
from enhound.tracks.settings import CountSettings, FoldChangeSettings, MethylationBins

_COLUMNS = f"sample, mark, file and, optionally, control, format, {', '.join(DESIGN)} and others"
MAX_SAMPLES = 5000


class Constants(Settings):
    """The settings of every step that a run can take."""

    methylation_bins: MethylationBins = MethylationBins()
    counting: CountSettings = CountSettings()
    fold_change: FoldChangeSettings = FoldChangeSettings()
    peak_calling: PeakSettings = PeakSettings()
    overrides: Overrides = Overrides()
    dmr_calling: DmrSettings = DmrSettings()
    reptile_training_set: TrainingSetSettings = TrainingSetSettings()
    reptile_training: TrainingSettings = TrainingSettings()
    reptile_windows: WindowSettings = WindowSettings()
    reptile_calling: CallSettings = CallSettings()
    gep_windows: GepWindows = GepWindows()
    gep_shares: GepShares = GepShares()
    gep_calling: GepCalling = GepCalling()
    combining: CombineSettings = CombineSettings()
    activity: Activity = Activity()
    super_enhancers: SuperEnhancerSettings = SuperEnhancerSettings()
    specificity: SpecificitySettings = SpecificitySettings()
    comparing: CompareSettings = CompareSettings()
    page_size: PageSize = PageSize()
    track_hub: HubSettings = HubSettings()

    headings: ClassVar = {
        f"{Section.TRACKS} (settings)": [
            "methylation_bins",
            "counting",
            "fold_change",
            "peak_calling",
        ],
        f"{Section.CHECKS} (settings)": ["overrides"],
        f"{Section.REPTILE} (settings)": [
            *("dmr_calling", "reptile_training_set", "reptile_training"),
            *("reptile_windows", "reptile_calling"),
        ],
        f"{Section.GEP} (settings)": ["gep_windows", "gep_shares", "gep_calling"],
        f"{Section.ENHANCERS} (settings)": ["combining", "activity", "super_enhancers"],
        f"{Section.COHORT} (settings)": ["specificity", "comparing"],
        f"{Section.RECORD} (settings)": ["page_size", "track_hub"],
    }


class Request(Settings):
    sheet: Annotated[list[Row], Rows(f"Samplesheet with the columns {_COLUMNS}.", commented=True)]
    genome: Annotated[
        Path | None,
        NameOrFile(
            "A name such as hg38, sizes or FASTA; optional if a BAM or bigWig gives the sizes."
        ),
    ] = None
    annotation: Annotated[
        Path | None,
        Input("Genes as GTF or GFF3, or a table of TSSs. GEP and links need it."),
    ] = None
    dmrs: Annotated[Path | None, Input("BED of DMRs, in place of calling them.", Kind.DMRS)] = None
    evidence: options.Evidence | None = None
    expression: options.Expression = None
    expression_column: options.ExpressionColumn = None
    ubiquitous_genes: options.UbiquitousGenes = None
    blacklist: options.Blacklist = None
    variants: options.Variants = None
    resources: Annotated[
        Path | None,
        Input("Folder from `enhound download`. It gives the reference files that you do not."),
    ] = None
    motifs: options.Motifs = None
    gene_sets: options.GeneSets = None
    rna_changes: Annotated[
        list[ContrastFile] | None,
        Input("Two groups, and their genes' changes from DESeq2, edgeR or limma."),
    ] = None
    gwas_pvalue: options.GwasPvalue = GENOME_WIDE
    regions: Annotated[Path | None, Input("BED of regions to score too, in each sample.")] = None
    model: options.ReptileModel = None
    gep_model: options.GepModel = None
    link_model: options.LinkModel = None
    link_min_score: options.LinkMinScore = None
    ep300_peaks: Annotated[
        Path | None, Input("EP300 peaks of the training sample, to train REPTILE on.")
    ] = None
    known_enhancers: Annotated[
        Path | None, Input("BED of enhancers active in the training sample, to train GEP on.")
    ] = None
    training_sample: Annotated[
        str | None, Option("The sample to train on, if more than one could be meant.")
    ] = None
    contrast: Annotated[
        Texts, Option("Two groups to compare, as B:A for B over A, or one against all as B:rest.")
    ] = None
    test: Annotated[
        Texts, Option("A term to test, such as condition for any difference between groups.")
    ] = None
    formula: Annotated[
        str | None,
        Option('The model of the tests over the sheet\'s columns, such as "~ donor + condition".'),
    ] = None
    sites: options.Sites = None
    reference: options.References = None
    keep_failed_marks: options.KeepFailedMarks = False
    figures: Annotated[bool, Option("Add PNGs and the report's tables to figures/.")] = False
    hub: Annotated[bool, Option("Also write a track hub for the UCSC Genome Browser.")] = False
    seed: Seed = 0
    constants: Constants = Constants()

    headings: ClassVar = {
        "Options": ["sheet", "genome", "annotation", "blacklist", "resources"],
        "Tests between groups": ["contrast", "test", "formula", "sites"],
        "More inputs": ["dmrs", "evidence", "regions"],
        "What the enhancers mean": [
            "gene_sets",
            "motifs",
            "rna_changes",
            "variants",
            "gwas_pvalue",
        ],
        "Links to genes": ["expression", "expression_column", "ubiquitous_genes", "link_min_score"],
        "Your own models": [
            *("model", "gep_model", "link_model"),
            *("ep300_peaks", "known_enhancers", "training_sample"),
        ],
        "Other options": ["reference", "keep_failed_marks", "figures", "hub", "seed"],
    }
    advanced: ClassVar = [
        *("sites", "dmrs", "regions", "gwas_pvalue"),
        *("expression_column", "ubiquitous_genes", "link_min_score"),
        *headings["Your own models"],
        *("reference", "keep_failed_marks", "seed", "constants"),
    ]

    @cached_property
    def rows(self) -> list[Row]:
        """Without the sheet's other columns, so that a change to those redoes only the tests."""
        return [replace(row, covariates={}) for row in self.sheet if not row.is_commented]

    def given_files(self) -> list[GivenFile]:
        """Each file to inspect, once. Too many are refused before any is opened."""
        if len(samples_of(self.rows)) > MAX_SAMPLES:
            raise InputError(f"there are more samples than the limit of {MAX_SAMPLES:,}.")
        beds = (self.dmrs, self.blacklist, self.regions, self.ep300_peaks, self.known_enhancers)
        files = [GivenFile("genome", self.genome)] if self.genome else []
        files += map(given_in, self.rows)
        files += [GivenFile("control", row.control) for row in self.rows if row.control]
        files += [GivenFile("annotation", self.annotation)] if self.annotation else []
        files += [GivenFile("expression", self.expression)] if self.expression else []
        files += [GivenFile("genes", self.ubiquitous_genes)] if self.ubiquitous_genes else []
        files += [GivenFile("variants", self.variants)] if self.variants else []
        files += [GivenFile("regions", file) for file in (*beds, self.sites) if file]
        files += [GivenFile("motifs", self.motifs)] if self.motifs else []
        files += [GivenFile("gene_sets", file) for file in self.gene_sets or []]
        files += [GivenFile("rna_changes", each.file) for each in self.rna_changes or []]
        files += [GivenFile("evidence", row.file, row.mark) for row in self.evidence or []]
        return list(dict.fromkeys(files))


def given_in(row: Row) -> GivenFile:
    return GivenFile("sample", row.file, row.mark, row.format)
