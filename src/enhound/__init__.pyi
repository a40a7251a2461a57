# Written by `make generate`. Edit the step, not this file.
from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypeAlias

from pandas import DataFrame

from enhound.base.errors import InputError as InputError
from enhound.base.errors import UsageError as UsageError
from enhound.formats.results.run_tables import read_results as read_results
from enhound.formats.sheets.samplesheet import Row
from enhound.pipeline.check import PlanFindings
from enhound.pipeline.run import RunFindings
from enhound.steps.activity_score import ActivityFindings
from enhound.steps.call_dmrs import DmrFindings
from enhound.steps.call_peaks import PeakFindings
from enhound.steps.check_samples import CheckFindings
from enhound.steps.chip_count import LibraryFindings
from enhound.steps.chip_fold_change import ChipFindings
from enhound.steps.collect_fragments import FragmentFindings
from enhound.steps.combine import EnhancerFindings
from enhound.steps.compare import ChangeFindings
from enhound.steps.consensus import ConsensusFindings
from enhound.steps.convert_track import ConversionFindings
from enhound.steps.count_regions import RegionCountFindings
from enhound.steps.download import DownloadFindings
from enhound.steps.enrich import EnrichmentFindings
from enhound.steps.enrich_rna import RnaFindings
from enhound.steps.enrich_subsets import SubsetFindings
from enhound.steps.gep_predict import GepFindings
from enhound.steps.gep_preselect import PreselectionFindings
from enhound.steps.gep_train import GepTrainingFindings
from enhound.steps.gep_training_set import WindowFindings
from enhound.steps.hub import HubFindings
from enhound.steps.link_genes import LinkFindings
from enhound.steps.link_train import LinkTrainingFindings
from enhound.steps.link_variants import VariantFindings
from enhound.steps.master_list import MasterListFindings
from enhound.steps.models import ModelFindings
from enhound.steps.plot import PlotFindings
from enhound.steps.prepare_genes import GeneFindings
from enhound.steps.prepare_sample import SampleFindings
from enhound.steps.profile_sample import ProfileFindings
from enhound.steps.record_run import RecordFindings
from enhound.steps.report import ReportFindings
from enhound.steps.report_sample import PartFindings
from enhound.steps.reptile_features import FeatureFindings
from enhound.steps.reptile_predict import ReptileFindings
from enhound.steps.reptile_references import PanelFindings
from enhound.steps.reptile_score import ScoreFindings
from enhound.steps.reptile_train import TrainingFindings
from enhound.steps.reptile_training_set import LabelFindings
from enhound.steps.shared.evaluation import MetricFindings
from enhound.steps.shared.gep_calls import GepCallFindings
from enhound.steps.shared.methylation import MethylationFindings
from enhound.steps.simulate import SimulationFindings
from enhound.steps.super_enhancers import SuperEnhancerFindings

__version__: str
_File: TypeAlias = str | PathLike[str]
_Input: TypeAlias = _File | DataFrame  # a table may be a data frame

def run(
    *,
    outdir: _File,
    threads: int | None = None,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    genome: _Input | None = None,
    annotation: _Input | None = None,
    dmrs: _Input | None = None,
    evidence: _Input | Sequence[Row] | None = None,
    evidence_file: Sequence[tuple[str, str, _File]] | None = None,
    expression: _Input | None = None,
    expression_column: str | None = None,
    ubiquitous_genes: _Input | None = None,
    blacklist: _Input | None = None,
    variants: _Input | None = None,
    resources: _Input | None = None,
    motifs: _Input | None = None,
    gene_sets: _Input | Sequence[_Input] | None = None,
    rna_changes: tuple[str, _File] | Sequence[tuple[str, _File]] | None = None,
    gwas_pvalue: float = 5e-08,
    regions: _Input | None = None,
    model: _Input | None = None,
    gep_model: _Input | None = None,
    link_model: _Input | None = None,
    link_min_score: float | None = None,
    ep300_peaks: _Input | None = None,
    known_enhancers: _Input | None = None,
    training_sample: str | None = None,
    contrast: str | Sequence[str] | None = None,
    test: str | Sequence[str] | None = None,
    formula: str | None = None,
    sites: _Input | None = None,
    reference: str | Sequence[str] | None = None,
    keep_failed_marks: bool = False,
    figures: bool = False,
    hub: bool = False,
    seed: int = 0,
    wgbs_bin_size: int = 100,
    chip_bin_size: int = 100,
    chip_fragment_length: int = 300,
    chip_min_mapq: int = 10,
    chip_max_insert: int = 2000,
    chip_keep_duplicates: bool = False,
    chip_pseudocount: float = 0.01,
    chip_control_flank: int = 2,
    peak_fdr: float = 0.05,
    peak_shape: Literal["auto", "open", "factor", "histone", "domain"] = 'auto',
    peak_fragment_length: int = 0,
    override_check: Literal["sample-name", "repeated-file", "track-range", "track-shape", "chip-control", "genes-assembly", "promoter-signal", "mark-agreement", "inactive-mark", "mark-order", "sample-swap"] | Sequence[Literal["sample-name", "repeated-file", "track-range", "track-shape", "chip-control", "genes-assembly", "promoter-signal", "mark-agreement", "inactive-mark", "mark-order", "sample-swap"]] | None = None,
    fdr: float = 0.01,
    merge_strands: bool = False,
    dmr_max_gap: int = 250,
    dmr_min_sites: int = 2,
    dmr_extension: int = 150,
    dmr_residual_tail: float = 0.01,
    reptile_positives: int = 5000,
    reptile_promoter_ratio: float = 1.0,
    reptile_background_ratio: float = 6.0,
    reptile_region_width: int = 2000,
    reptile_recipe: Literal["forest", "logistic", "reporter"] = 'forest',
    reptile_trees: int = 2000,
    reptile_leaf_size: int = 1,
    reptile_no_deviation: bool = False,
    reptile_window: int = 2000,
    reptile_step: int = 100,
    reptile_cutoff: float = 0.5,
    reptile_peak_distance: int = 1000,
    gep_window: int = 500,
    gep_step: int = 250,
    gep_promoter_upstream: int = 1000,
    gep_promoter_downstream: int = 500,
    gep_promoter_share: float = 50.0,
    gep_gene_body_share: float = 30.0,
    gep_heterochromatin_share: float = 20.0,
    gep_primed_share: float = 25.0,
    gep_cutoff: float = 0.5,
    site_width: int = 500,
    split_width: int = 2000,
    flank_width: int = 1000,
    join_width: int = 3000,
    lone_score: int = 700,
    max_sites: int = 100000,
    promoter_distance: int = 1000,
    noncoding_distance: int = 200,
    motif_chance: float = 0.05,
    eqtl_tss_distance: int = 2000,
    stitch_distance: int = 12500,
    super_gene_distance: int = 50000,
    specific_margin: float = 3.5,
    specific_fdr: float = 0.05,
    change_fdr: float = 0.05,
    change_scaling: Literal["unchanged", "loess"] = 'unchanged',
    libraries_as_given: bool = False,
    report_megabytes: float = 25.0,
    hub_genome: str | None = None,
    hub_email: str | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> RunFindings:
    """Find the enhancers of every sample in a samplesheet.

    Each sample gets one ranked list, from its reads, bigWigs or peaks. With --annotation, its
    enhancers are linked to the genes that they may act on. Several samples get a consensus, and
    groups with replicated reads are tested for changes.

    A second run into the same folder redoes only the steps whose inputs, options or version
    changed.

    Args:
        outdir: Folder for the results.
        threads: Threads to use; all cores by default.
        input: Samplesheet with the columns sample, mark, file and, optionally, control, format, replicate, condition, batch, size_factor and others.
        genome: A name such as hg38, sizes or FASTA; optional if a BAM or bigWig gives the sizes.
        annotation: Genes as GTF or GFF3, or a table of TSSs. GEP and links need it.
        dmrs: BED of DMRs, in place of calling them.
        evidence: Evidence sheet with the columns sample, category and file; no sample means all samples.
        expression: Table of all genes' expression, for links; a column for each sample.
        expression_column: The column of expression, if it is not named after the sample.
        ubiquitous_genes: Genes expressed in every tissue, one on a line, for links.
        blacklist: BED of places where calls are dropped.
        variants: Summary statistics, credible sets, a VCF, a BED or the GWAS Catalog.
        resources: Folder from `enhound download`. It gives the reference files that you do not.
        motifs: Matrices, as JASPAR, MEME or HOMER, to find the driving factors.
        gene_sets: Pathways or other gene sets, as GMT.
        rna_changes: Two groups, and their genes' changes from DESeq2, edgeR or limma.
        gwas_pvalue: Of summary statistics, variants with at most this p-value count.
        regions: BED of regions to score too, in each sample.
        model: REPTILE model: a file or a bundled name; by default the best for the marks at hand.
        gep_model: GEP model: a file or a bundled name; by default the best for the marks at hand.
        link_model: Model from link-train; by default the bundled one.
        link_min_score: Weakest link to write; by default the score that keeps 70% of true links.
        ep300_peaks: EP300 peaks of the training sample, to train REPTILE on.
        known_enhancers: BED of enhancers active in the training sample, to train GEP on.
        training_sample: The sample to train on, if more than one could be meant.
        contrast: Two groups to compare, as B:A for B over A, or one against all as B:rest.
        test: A term to test, such as condition for any difference between groups.
        formula: The model of the tests over the sheet's columns, such as "~ donor + condition".
        sites: BED of the cohort's sites, such as an earlier consensus.bed, to keep its ids.
        reference: A sample to measure deviations from; by default all others.
        keep_failed_marks: Use a track even if it shows no enrichment.
        figures: Add PNGs and the report's tables to figures/.
        hub: Also write a track hub for the UCSC Genome Browser.
        seed: Seed for random sampling.
        wgbs_bin_size: Width of a bin of methylation, in bp.
        chip_bin_size: Width of a bin of reads, in bp.
        chip_fragment_length: Single-end reads are extended to this many bp.
        chip_min_mapq: Lowest mapping quality to count.
        chip_max_insert: A pair that spans more bp than this counts as a single read.
        chip_keep_duplicates: Also count reads that are flagged as duplicates, as is usual for CUT&Tag.
        chip_pseudocount: Reads per million added to both ChIP and control.
        chip_control_flank: The control is averaged over this many bins on each side.
        peak_fdr: False discovery rate among the peaks.
        peak_shape: The kind of peak to look for; by default the mark's usual one.
        peak_fragment_length: Single-end reads are extended to this many bp; 0 measures it.
        override_check: A check whose clear failure only warns, where you know that the files are right.
        fdr: False discovery rate among differentially methylated sites.
        merge_strands: Pool the two strands of each CpG before testing for DMRs.
        dmr_max_gap: Largest distance between neighbouring sites of a DMR, in bp.
        dmr_min_sites: Fewest significant sites in a DMR.
        dmr_extension: Bases added to each side of a DMR.
        dmr_residual_tail: A sample is hyper- or hypomethylated at a site if its residual is in this tail of those at sites that are not significant.
        reptile_positives: How many of the strongest distal EP300 peaks are enhancers.
        reptile_promoter_ratio: Promoters for each enhancer.
        reptile_background_ratio: Random regions for each enhancer.
        reptile_region_width: Width of the training regions, in bp.
        reptile_recipe: forest: the paper's. logistic: logistic regression in its place. reporter: the default models' recipe, which is best for labels from a reporter assay.
        reptile_trees: Trees in each forest.
        reptile_leaf_size: Fewest regions in a tree's leaf.
        reptile_no_deviation: Train without deviation features.
        reptile_window: Width of the sliding windows, in bp.
        reptile_step: Step between sliding windows, in bp.
        reptile_cutoff: Score that a window or DMR must exceed.
        reptile_peak_distance: Windows centred this near a better one are part of its peak.
        gep_window: Width of GEP's windows, in bp.
        gep_step: Step between GEP's windows, in bp.
        gep_promoter_upstream: Bases upstream of a TSS that GEP counts as promoter.
        gep_promoter_downstream: Bases from a TSS downstream that GEP counts as promoter.
        gep_promoter_share: Promoters' part of the negatives.
        gep_gene_body_share: Gene bodies' part.
        gep_heterochromatin_share: Heterochromatin's part.
        gep_primed_share: The part of open sites without H3K27ac; the paper has none.
        gep_cutoff: GEP calls the windows that score above this.
        site_width: Width of an enhancer centred on open chromatin, in bp.
        split_width: Without open chromatin, wide peaks are split to at most this many bp.
        flank_width: A call within this many bp of a sharper site is its flank.
        join_width: REPTILE calls that flank each other join, if they span at most this.
        lone_score: The score that a site must reach if it has only a weak peak or only REPTILE's call, and other data that find most sites miss it.
        max_sites: The most enhancers in a whole genome, and in proportion where only some chromosomes have data; 0 keeps all.
        promoter_distance: Calls centred within this many bp of a promoter's TSS are set apart.
        noncoding_distance: Calls centred within this many bp of any other TSS in use are set apart too.
        motif_chance: How often random sequence of an enhancer's length and GC content may earn the motif point, over all the matrices.
        eqtl_tss_distance: Ignore eQTLs within this many bp of a TSS.
        stitch_distance: Enhancers at most this many bp apart are stitched together.
        super_gene_distance: A super-enhancer without links names the genes within this many bp.
        specific_margin: How many times better a specific site must rank than in any other sample or condition, multiplied over the shared marks.
        specific_fdr: With replicates, the false discovery rate of specific sites.
        change_fdr: False discovery rate of the gained and lost regions.
        change_scaling: Scale libraries on the unchanged regions, or by a curve over depth, which can remove real changes.
        libraries_as_given: Keep a library that looks failed, and size factors that look upside down.
        report_megabytes: Size of the report beyond which it lists only the best calls.
        hub_genome: UCSC's name or accession for the assembly, if enhound does not know it.
        hub_email: The email address that the hub shows.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def check(
    *,
    json: bool = False,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    genome: _Input | None = None,
    annotation: _Input | None = None,
    dmrs: _Input | None = None,
    evidence: _Input | Sequence[Row] | None = None,
    evidence_file: Sequence[tuple[str, str, _File]] | None = None,
    expression: _Input | None = None,
    expression_column: str | None = None,
    ubiquitous_genes: _Input | None = None,
    blacklist: _Input | None = None,
    variants: _Input | None = None,
    resources: _Input | None = None,
    motifs: _Input | None = None,
    gene_sets: _Input | Sequence[_Input] | None = None,
    rna_changes: tuple[str, _File] | Sequence[tuple[str, _File]] | None = None,
    gwas_pvalue: float = 5e-08,
    regions: _Input | None = None,
    model: _Input | None = None,
    gep_model: _Input | None = None,
    link_model: _Input | None = None,
    link_min_score: float | None = None,
    ep300_peaks: _Input | None = None,
    known_enhancers: _Input | None = None,
    training_sample: str | None = None,
    contrast: str | Sequence[str] | None = None,
    test: str | Sequence[str] | None = None,
    formula: str | None = None,
    sites: _Input | None = None,
    reference: str | Sequence[str] | None = None,
    keep_failed_marks: bool = False,
    figures: bool = False,
    hub: bool = False,
    seed: int = 0,
    wgbs_bin_size: int = 100,
    chip_bin_size: int = 100,
    chip_fragment_length: int = 300,
    chip_min_mapq: int = 10,
    chip_max_insert: int = 2000,
    chip_keep_duplicates: bool = False,
    chip_pseudocount: float = 0.01,
    chip_control_flank: int = 2,
    peak_fdr: float = 0.05,
    peak_shape: Literal["auto", "open", "factor", "histone", "domain"] = 'auto',
    peak_fragment_length: int = 0,
    override_check: Literal["sample-name", "repeated-file", "track-range", "track-shape", "chip-control", "genes-assembly", "promoter-signal", "mark-agreement", "inactive-mark", "mark-order", "sample-swap"] | Sequence[Literal["sample-name", "repeated-file", "track-range", "track-shape", "chip-control", "genes-assembly", "promoter-signal", "mark-agreement", "inactive-mark", "mark-order", "sample-swap"]] | None = None,
    fdr: float = 0.01,
    merge_strands: bool = False,
    dmr_max_gap: int = 250,
    dmr_min_sites: int = 2,
    dmr_extension: int = 150,
    dmr_residual_tail: float = 0.01,
    reptile_positives: int = 5000,
    reptile_promoter_ratio: float = 1.0,
    reptile_background_ratio: float = 6.0,
    reptile_region_width: int = 2000,
    reptile_recipe: Literal["forest", "logistic", "reporter"] = 'forest',
    reptile_trees: int = 2000,
    reptile_leaf_size: int = 1,
    reptile_no_deviation: bool = False,
    reptile_window: int = 2000,
    reptile_step: int = 100,
    reptile_cutoff: float = 0.5,
    reptile_peak_distance: int = 1000,
    gep_window: int = 500,
    gep_step: int = 250,
    gep_promoter_upstream: int = 1000,
    gep_promoter_downstream: int = 500,
    gep_promoter_share: float = 50.0,
    gep_gene_body_share: float = 30.0,
    gep_heterochromatin_share: float = 20.0,
    gep_primed_share: float = 25.0,
    gep_cutoff: float = 0.5,
    site_width: int = 500,
    split_width: int = 2000,
    flank_width: int = 1000,
    join_width: int = 3000,
    lone_score: int = 700,
    max_sites: int = 100000,
    promoter_distance: int = 1000,
    noncoding_distance: int = 200,
    motif_chance: float = 0.05,
    eqtl_tss_distance: int = 2000,
    stitch_distance: int = 12500,
    super_gene_distance: int = 50000,
    specific_margin: float = 3.5,
    specific_fdr: float = 0.05,
    change_fdr: float = 0.05,
    change_scaling: Literal["unchanged", "loess"] = 'unchanged',
    libraries_as_given: bool = False,
    report_megabytes: float = 25.0,
    hub_genome: str | None = None,
    hub_email: str | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> PlanFindings:
    """Check a samplesheet and print what a run with the same options would do.

    Only the head of each file is read, and all the problems are listed at once.

    Args:
        json: Print the plan as JSON.
        input: Samplesheet with the columns sample, mark, file and, optionally, control, format, replicate, condition, batch, size_factor and others.
        genome: A name such as hg38, sizes or FASTA; optional if a BAM or bigWig gives the sizes.
        annotation: Genes as GTF or GFF3, or a table of TSSs. GEP and links need it.
        dmrs: BED of DMRs, in place of calling them.
        evidence: Evidence sheet with the columns sample, category and file; no sample means all samples.
        expression: Table of all genes' expression, for links; a column for each sample.
        expression_column: The column of expression, if it is not named after the sample.
        ubiquitous_genes: Genes expressed in every tissue, one on a line, for links.
        blacklist: BED of places where calls are dropped.
        variants: Summary statistics, credible sets, a VCF, a BED or the GWAS Catalog.
        resources: Folder from `enhound download`. It gives the reference files that you do not.
        motifs: Matrices, as JASPAR, MEME or HOMER, to find the driving factors.
        gene_sets: Pathways or other gene sets, as GMT.
        rna_changes: Two groups, and their genes' changes from DESeq2, edgeR or limma.
        gwas_pvalue: Of summary statistics, variants with at most this p-value count.
        regions: BED of regions to score too, in each sample.
        model: REPTILE model: a file or a bundled name; by default the best for the marks at hand.
        gep_model: GEP model: a file or a bundled name; by default the best for the marks at hand.
        link_model: Model from link-train; by default the bundled one.
        link_min_score: Weakest link to write; by default the score that keeps 70% of true links.
        ep300_peaks: EP300 peaks of the training sample, to train REPTILE on.
        known_enhancers: BED of enhancers active in the training sample, to train GEP on.
        training_sample: The sample to train on, if more than one could be meant.
        contrast: Two groups to compare, as B:A for B over A, or one against all as B:rest.
        test: A term to test, such as condition for any difference between groups.
        formula: The model of the tests over the sheet's columns, such as "~ donor + condition".
        sites: BED of the cohort's sites, such as an earlier consensus.bed, to keep its ids.
        reference: A sample to measure deviations from; by default all others.
        keep_failed_marks: Use a track even if it shows no enrichment.
        figures: Add PNGs and the report's tables to figures/.
        hub: Also write a track hub for the UCSC Genome Browser.
        seed: Seed for random sampling.
        wgbs_bin_size: Width of a bin of methylation, in bp.
        chip_bin_size: Width of a bin of reads, in bp.
        chip_fragment_length: Single-end reads are extended to this many bp.
        chip_min_mapq: Lowest mapping quality to count.
        chip_max_insert: A pair that spans more bp than this counts as a single read.
        chip_keep_duplicates: Also count reads that are flagged as duplicates, as is usual for CUT&Tag.
        chip_pseudocount: Reads per million added to both ChIP and control.
        chip_control_flank: The control is averaged over this many bins on each side.
        peak_fdr: False discovery rate among the peaks.
        peak_shape: The kind of peak to look for; by default the mark's usual one.
        peak_fragment_length: Single-end reads are extended to this many bp; 0 measures it.
        override_check: A check whose clear failure only warns, where you know that the files are right.
        fdr: False discovery rate among differentially methylated sites.
        merge_strands: Pool the two strands of each CpG before testing for DMRs.
        dmr_max_gap: Largest distance between neighbouring sites of a DMR, in bp.
        dmr_min_sites: Fewest significant sites in a DMR.
        dmr_extension: Bases added to each side of a DMR.
        dmr_residual_tail: A sample is hyper- or hypomethylated at a site if its residual is in this tail of those at sites that are not significant.
        reptile_positives: How many of the strongest distal EP300 peaks are enhancers.
        reptile_promoter_ratio: Promoters for each enhancer.
        reptile_background_ratio: Random regions for each enhancer.
        reptile_region_width: Width of the training regions, in bp.
        reptile_recipe: forest: the paper's. logistic: logistic regression in its place. reporter: the default models' recipe, which is best for labels from a reporter assay.
        reptile_trees: Trees in each forest.
        reptile_leaf_size: Fewest regions in a tree's leaf.
        reptile_no_deviation: Train without deviation features.
        reptile_window: Width of the sliding windows, in bp.
        reptile_step: Step between sliding windows, in bp.
        reptile_cutoff: Score that a window or DMR must exceed.
        reptile_peak_distance: Windows centred this near a better one are part of its peak.
        gep_window: Width of GEP's windows, in bp.
        gep_step: Step between GEP's windows, in bp.
        gep_promoter_upstream: Bases upstream of a TSS that GEP counts as promoter.
        gep_promoter_downstream: Bases from a TSS downstream that GEP counts as promoter.
        gep_promoter_share: Promoters' part of the negatives.
        gep_gene_body_share: Gene bodies' part.
        gep_heterochromatin_share: Heterochromatin's part.
        gep_primed_share: The part of open sites without H3K27ac; the paper has none.
        gep_cutoff: GEP calls the windows that score above this.
        site_width: Width of an enhancer centred on open chromatin, in bp.
        split_width: Without open chromatin, wide peaks are split to at most this many bp.
        flank_width: A call within this many bp of a sharper site is its flank.
        join_width: REPTILE calls that flank each other join, if they span at most this.
        lone_score: The score that a site must reach if it has only a weak peak or only REPTILE's call, and other data that find most sites miss it.
        max_sites: The most enhancers in a whole genome, and in proportion where only some chromosomes have data; 0 keeps all.
        promoter_distance: Calls centred within this many bp of a promoter's TSS are set apart.
        noncoding_distance: Calls centred within this many bp of any other TSS in use are set apart too.
        motif_chance: How often random sequence of an enhancer's length and GC content may earn the motif point, over all the matrices.
        eqtl_tss_distance: Ignore eQTLs within this many bp of a TSS.
        stitch_distance: Enhancers at most this many bp apart are stitched together.
        super_gene_distance: A super-enhancer without links names the genes within this many bp.
        specific_margin: How many times better a specific site must rank than in any other sample or condition, multiplied over the shared marks.
        specific_fdr: With replicates, the false discovery rate of specific sites.
        change_fdr: False discovery rate of the gained and lost regions.
        change_scaling: Scale libraries on the unchanged regions, or by a curve over depth, which can remove real changes.
        libraries_as_given: Keep a library that looks failed, and size factors that look upside down.
        report_megabytes: Size of the report beyond which it lists only the best calls.
        hub_genome: UCSC's name or accession for the assembly, if enhound does not know it.
        hub_email: The email address that the hub shows.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def demo(
    *,
    outdir: _File = 'enhound-demo',
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> RunFindings:
    """Simulate a small cohort, run on it, and compare with the planted truth.

    Args:
        outdir: Folder for the results.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def prepare_genes(
    annotation: _Input,
    *,
    genome: _Input,
    output: _File,
    quiet: bool = False,
    notes: _File | None = None,
) -> GeneFindings:
    """Parse an annotation once, into a compact file of genes.

    Args:
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: The genes, for any step's --annotation.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def wgbs_count(
    calls: _Input | Sequence[_Input],
    *,
    genome: _Input,
    output: _File,
    format: Literal["auto", "allc", "bismark-cov", "bismark-merged", "bismark-zero-cov", "bismark-report", "bismark-zero-report", "methyldackel", "methylkit", "modkit", "modbam2bed", "modbam2bed-extended", "pb-cpg-tools", "bedmethyl", "gembs", "cgmap", "atcgmap", "biscuit", "biscuit-counts", "biscuit-context", "biscuit-context-counts", "bedgraph", "bedgraph-fraction"] | Sequence[Literal["auto", "allc", "bismark-cov", "bismark-merged", "bismark-zero-cov", "bismark-report", "bismark-zero-report", "methyldackel", "methylkit", "modkit", "modbam2bed", "modbam2bed-extended", "pb-cpg-tools", "bedmethyl", "gembs", "cgmap", "atcgmap", "biscuit", "biscuit-counts", "biscuit-context", "biscuit-context-counts", "bedgraph", "bedgraph-fraction"]] | None = None,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> MethylationFindings:
    """Parse one sample's methylation calls once, into compact counts.

    CALLS are replicates, whose CG rows are pooled.

    Args:
        calls: One sample's methylation calls, or counts of them.
        genome: A name such as hg38, sizes, or a FASTA, which also settles origins and strands.
        output: Counts, which wgbs-bin and call-dmrs take in place of calls.
        format: Format of the calls, once for all or once for each; by default told by content.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def wgbs_bin(
    calls: _Input | Sequence[_Input],
    *,
    genome: _Input,
    output: _File,
    format: Literal["auto", "allc", "bismark-cov", "bismark-merged", "bismark-zero-cov", "bismark-report", "bismark-zero-report", "methyldackel", "methylkit", "modkit", "modbam2bed", "modbam2bed-extended", "pb-cpg-tools", "bedmethyl", "gembs", "cgmap", "atcgmap", "biscuit", "biscuit-counts", "biscuit-context", "biscuit-context-counts", "bedgraph", "bedgraph-fraction"] | Sequence[Literal["auto", "allc", "bismark-cov", "bismark-merged", "bismark-zero-cov", "bismark-report", "bismark-zero-report", "methyldackel", "methylkit", "modkit", "modbam2bed", "modbam2bed-extended", "pb-cpg-tools", "bedmethyl", "gembs", "cgmap", "atcgmap", "biscuit", "biscuit-counts", "biscuit-context", "biscuit-context-counts", "bedgraph", "bedgraph-fraction"]] | None = None,
    bin_size: int = 100,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> MethylationFindings:
    """Turn one sample's methylation calls into a bigWig of levels.

    A bin's level is its methylated reads over all its reads, at CG sites and across the
    replicates in CALLS. Bins without reads are left out.

    Args:
        calls: One sample's methylation calls, or counts of them.
        genome: A name such as hg38, sizes, or a FASTA, which also settles origins and strands.
        output: bigWig of CG methylation from 0 to 1.
        format: Format of the calls, once for all or once for each; by default told by content.
        bin_size: Width of a bin of methylation, in bp.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def collect_fragments(
    reads: _Input | Sequence[_Input],
    *,
    output: _File,
    genome: _Input | None = None,
    chip_min_mapq: int = 10,
    chip_max_insert: int = 2000,
    chip_keep_duplicates: bool = False,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> FragmentFindings:
    """Decode one library's reads once, into a compact file of fragments.

    Give the result to call-peaks and chip-fold-change in place of the reads.

    Args:
        reads: BAM, CRAM, tagAlign, BED, BEDPE or fragments; several are pooled.
        output: The library's fragments.
        genome: A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA.
        chip_min_mapq: Lowest mapping quality to count.
        chip_max_insert: A pair that spans more bp than this counts as a single read.
        chip_keep_duplicates: Also count reads that are flagged as duplicates, as is usual for CUT&Tag.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def chip_fold_change(
    *,
    chip: _Input | Sequence[_Input],
    control: _Input | Sequence[_Input] | None = None,
    output: _File,
    model_track: _File | None = None,
    genome: _Input | None = None,
    open_chromatin: bool = False,
    chip_bin_size: int = 100,
    chip_fragment_length: int = 300,
    chip_min_mapq: int = 10,
    chip_max_insert: int = 2000,
    chip_keep_duplicates: bool = False,
    chip_pseudocount: float = 0.01,
    chip_control_flank: int = 2,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> ChipFindings:
    """Turn ChIP and control reads into a bigWig of log2 fold change.

    Reads may be single or paired, in any order, and need no index. With no control, the ChIP is
    compared with its own mean, and in the model track with its local background.

    Args:
        chip: ChIP reads: BAM, CRAM, tagAlign, BED, BEDPE or fragments, or counts. Replicates are pooled.
        control: Control reads, likewise.
        output: bigWig of log2 fold change.
        model_track: bigWig of enrichment that does not move with depth, for prediction.
        genome: A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA.
        open_chromatin: The reads are DNase or ATAC, so do not extend them.
        chip_bin_size: Width of a bin of reads, in bp.
        chip_fragment_length: Single-end reads are extended to this many bp.
        chip_min_mapq: Lowest mapping quality to count.
        chip_max_insert: A pair that spans more bp than this counts as a single read.
        chip_keep_duplicates: Also count reads that are flagged as duplicates, as is usual for CUT&Tag.
        chip_pseudocount: Reads per million added to both ChIP and control.
        chip_control_flank: The control is averaged over this many bins on each side.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def call_peaks(
    *,
    reads: _Input | Sequence[_Input],
    control: _Input | Sequence[_Input] | None = None,
    mark: str,
    output: _File,
    genome: _Input | None = None,
    peak_fdr: float = 0.05,
    peak_shape: Literal["auto", "open", "factor", "histone", "domain"] = 'auto',
    peak_fragment_length: int = 0,
    chip_min_mapq: int = 10,
    chip_max_insert: int = 2000,
    chip_keep_duplicates: bool = False,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> PeakFindings:
    """Call peaks from ChIP, CUT&Tag, CUT&RUN, ATAC or DNase reads.

    The mark decides whether peaks are narrow or broad, and whether cut sites are counted.

    Args:
        reads: Reads: BAM, CRAM, tagAlign, BED, BEDPE or fragments. Replicates are pooled.
        control: Input or IgG reads, likewise.
        mark: The mark or assay, such as H3K27ac, ATAC or CTCF.
        output: narrowPeak, with summits.
        genome: A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA.
        peak_fdr: False discovery rate among the peaks.
        peak_shape: The kind of peak to look for; by default the mark's usual one.
        peak_fragment_length: Single-end reads are extended to this many bp; 0 measures it.
        chip_min_mapq: Lowest mapping quality to count.
        chip_max_insert: A pair that spans more bp than this counts as a single read.
        chip_keep_duplicates: Also count reads that are flagged as duplicates, as is usual for CUT&Tag.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def convert_track(
    track: _Input,
    *,
    output: _File,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> ConversionFindings:
    """Turn a bigWig of linear signal into the log2 enrichment that models read.

    The REPTILE steps do this by themselves, but each would do it anew.

    Args:
        track: bigWig of coverage, linear fold change or -log10 p.
        output: bigWig of enrichment, for prediction.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def prepare_sample(
    *,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    derived: _Input | Sequence[Row] | None = None,
    derived_file: Sequence[tuple[str, str, _File]] | None = None,
    evidence: _Input | Sequence[Row] | None = None,
    evidence_file: Sequence[tuple[str, str, _File]] | None = None,
    sample: str | None = None,
    genome: _Input,
    output: _File,
    signal: _File | None = None,
    sites: _File | None = None,
    ranked_peaks: _File | None = None,
    keep_coverage: bool = False,
    keep_failed_marks: bool = False,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> SampleFindings:
    """Read a sample's peaks, bigWigs and evidence once, and leave out what failed.

    Every step that takes those files takes the result in their place, as a row with the mark
    "all". A mammal's track takes about 100 MB.

    Args:
        input: Samplesheet of peaks and bigWigs.
        derived: Sheet of the peaks and bigWigs that enhound made, which need fewer checks.
        evidence: Evidence sheet with the columns sample, category and file; no sample means all samples.
        sample: The sample to use; needed if the inputs list several.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: The prepared sample.
        signal: Its tracks, in a file of their own.
        sites: Its evidence, in a file of its own.
        ranked_peaks: Its peaks in brief, for `plot`.
        keep_coverage: Do not convert linear signal, for a model that was trained on it.
        keep_failed_marks: Use a track even if it shows no enrichment.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def profile_sample(
    *,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    genome: _Input,
    output: _File,
    sample: str | None = None,
    controls: _Input | Sequence[Row] | None = None,
    control_file: Sequence[tuple[str, str, _File]] | None = None,
    converted: str | Sequence[str] | None = None,
    annotation: _Input | None = None,
    blacklist: _Input | None = None,
    chip_bin_size: int = 100,
    chip_fragment_length: int = 300,
    chip_min_mapq: int = 10,
    chip_max_insert: int = 2000,
    chip_keep_duplicates: bool = False,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> ProfileFindings:
    """Reduce each of a sample's files to what the checks for mix-ups need.

    Args:
        input: Samplesheet with the columns sample, mark and file.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: The profiles, for check-samples.
        sample: The sample to use; needed if the inputs list several.
        controls: A sheet of the marks' controls, in place of the control column.
        converted: A mark whose tracks are from convert-track, and so are log ratios.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        blacklist: BED of places where calls are dropped.
        chip_bin_size: Width of a bin of reads, in bp.
        chip_fragment_length: Single-end reads are extended to this many bp.
        chip_min_mapq: Lowest mapping quality to count.
        chip_max_insert: A pair that spans more bp than this counts as a single read.
        chip_keep_duplicates: Also count reads that are flagged as duplicates, as is usual for CUT&Tag.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def chip_count(
    reads: _Input | Sequence[_Input],
    *,
    output: _File,
    genome: _Input | None = None,
    open_chromatin: bool = False,
    chip_bin_size: int = 100,
    chip_fragment_length: int = 300,
    chip_min_mapq: int = 10,
    chip_max_insert: int = 2000,
    chip_keep_duplicates: bool = False,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> LibraryFindings:
    """Count reads in bins once, for a control that several marks share.

    Give the result to chip-fold-change in place of the reads, with the same options.

    Args:
        reads: BAM, CRAM, tagAlign, BED, BEDPE or fragments; several are pooled.
        output: The counts, for chip-fold-change.
        genome: A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA.
        open_chromatin: The reads are DNase or ATAC, so do not extend them.
        chip_bin_size: Width of a bin of reads, in bp.
        chip_fragment_length: Single-end reads are extended to this many bp.
        chip_min_mapq: Lowest mapping quality to count.
        chip_max_insert: A pair that spans more bp than this counts as a single read.
        chip_keep_duplicates: Also count reads that are flagged as duplicates, as is usual for CUT&Tag.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def check_samples(
    profiles: _Input | Sequence[_Input],
    *,
    output: _File,
    override_check: Literal["sample-name", "repeated-file", "track-range", "track-shape", "chip-control", "genes-assembly", "promoter-signal", "mark-agreement", "inactive-mark", "mark-order", "sample-swap"] | Sequence[Literal["sample-name", "repeated-file", "track-range", "track-shape", "chip-control", "genes-assembly", "promoter-signal", "mark-agreement", "inactive-mark", "mark-order", "sample-swap"]] | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> CheckFindings:
    """Look for swapped files, marks and samples, and for files of another assembly.

    The exit code is 3 if a sample is refused; the table says why.

    Args:
        profiles: Each sample's file from profile-sample.
        output: Table of the checks.
        override_check: A check whose clear failure only warns, where you know that the files are right.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def call_dmrs(
    *,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    genome: _Input,
    output: _File,
    sites: _File | None = None,
    fdr: float = 0.01,
    merge_strands: bool = False,
    dmr_max_gap: int = 250,
    dmr_min_sites: int = 2,
    dmr_extension: int = 150,
    dmr_residual_tail: float = 0.01,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> DmrFindings:
    """Find regions whose CG methylation differs between two or more samples.

    The sheet's rows of methylation calls or counts are used, and those of one sample are pooled.

    Args:
        input: Samplesheet with the columns sample, mark and file.
        genome: A name such as hg38, sizes, or a FASTA, which also settles origins and strands.
        output: BED of the extended DMRs, with directions and levels.
        sites: Table of significant sites and p-values.
        fdr: False discovery rate among differentially methylated sites.
        merge_strands: Pool the two strands of each CpG before testing for DMRs.
        dmr_max_gap: Largest distance between neighbouring sites of a DMR, in bp.
        dmr_min_sites: Fewest significant sites in a DMR.
        dmr_extension: Bases added to each side of a DMR.
        dmr_residual_tail: A sample is hyper- or hypomethylated at a site if its residual is in this tail of those at sites that are not significant.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def reptile_training_set(
    *,
    peaks: _Input | Sequence[_Input],
    annotation: _Input,
    genome: _Input,
    output: _File,
    labels: _File,
    exclude: _Input | Sequence[_Input] | None = None,
    reptile_positives: int = 5000,
    reptile_promoter_ratio: float = 1.0,
    reptile_background_ratio: float = 6.0,
    reptile_region_width: int = 2000,
    seed: int = 0,
    quiet: bool = False,
    notes: _File | None = None,
) -> LabelFindings:
    """Label regions to train on, from EP300 peaks and an annotation.

    The strongest distal peaks are enhancers, and promoters and random regions are not.

    Args:
        peaks: EP300 peaks, best as narrowPeak.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: BED of regions with their ids, for reptile-features.
        labels: Table of each id's label, for reptile-train.
        exclude: BED of places to keep out of, such as a blacklist or test set.
        reptile_positives: How many of the strongest distal EP300 peaks are enhancers.
        reptile_promoter_ratio: Promoters for each enhancer.
        reptile_background_ratio: Random regions for each enhancer.
        reptile_region_width: Width of the training regions, in bp.
        seed: Seed for random sampling.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def reptile_features(
    *,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    regions: _Input,
    output: _File,
    dmrs: _Input | None = None,
    genome: _Input | None = None,
    keep_coverage: bool = False,
    mark: str | Sequence[str] | None = None,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> FeatureFindings:
    """Tabulate each bigWig's exact mean over each region, and over the DMRs inside them.

    A region without coverage gets NA. The background file holds each track's genome-wide
    distribution, by which reptile-train and reptile-score normalise the tables.

    Args:
        input: Samplesheet with the columns sample, mark and file.
        regions: BED of regions; names in column 4 become their ids.
        output: Prefix for PREFIX.regions.tsv, PREFIX.dmrs.tsv and PREFIX.background.
        dmrs: BED of differentially methylated regions.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        keep_coverage: Do not convert linear signal, for a model that was trained on it.
        mark: A mark to read; by default all in the samplesheet.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def reptile_train(
    *,
    regions: _Input,
    output: _File,
    dmrs: _Input | None = None,
    background: _Input | None = None,
    labels: _Input | None = None,
    sample: str | Sequence[str] | None = None,
    reference: str | Sequence[str] | None = None,
    mark: str | Sequence[str] | None = None,
    name: str = 'custom',
    reptile_recipe: Literal["forest", "logistic", "reporter"] = 'forest',
    reptile_trees: int = 2000,
    reptile_leaf_size: int = 1,
    reptile_no_deviation: bool = False,
    keep_failed_marks: bool = False,
    seed: int = 0,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> TrainingFindings:
    """Fit a model to labelled regions, by the paper's recipe unless told otherwise.

    Without --labels, the regions' table must have a label column.

    Args:
        regions: Table of regions, from reptile-features.
        output: The model file.
        dmrs: Table of the regions' DMRs, from reptile-features.
        background: The tables' genome-wide background; by default PREFIX.background, if it is there.
        labels: Table of id and 1, 0 or NA, in a column for each sample or one named label.
        sample: A sample that the labels are for.
        reference: A sample to measure deviations from; by default all others.
        mark: A mark to use; by default all.
        name: The model's name in logs and reports.
        reptile_recipe: forest: the paper's. logistic: logistic regression in its place. reporter: the default models' recipe, which is best for labels from a reporter assay.
        reptile_trees: Trees in each forest.
        reptile_leaf_size: Fewest regions in a tree's leaf.
        reptile_no_deviation: Train without deviation features.
        keep_failed_marks: Use a track even if it shows no enrichment.
        seed: Seed for random sampling.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def reptile_references(
    *,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    output: _File,
    dmrs: _Input | None = None,
    genome: _Input | None = None,
    model: _Input | None = None,
    reference: str | Sequence[str] | None = None,
    reptile_window: int = 2000,
    reptile_step: int = 100,
    mark: str | Sequence[str] | None = None,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> PanelFindings:
    """Sum a cohort's bigWigs once, so that predicting in a sample reads only that sample's.

    The file also serves for new samples, as a panel of references.

    Args:
        input: Samplesheet with the columns sample, mark and file.
        output: The file for reptile-predict --references-file.
        dmrs: BED of differentially methylated regions.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        model: REPTILE model: a file or a bundled name; by default the best for the marks at hand.
        reference: A sample to measure deviations from; by default all others.
        reptile_window: Width of the sliding windows, in bp.
        reptile_step: Step between sliding windows, in bp.
        mark: A mark to read; by default all in the samplesheet.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def reptile_predict(
    *,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    sample: str,
    output: _File,
    dmrs: _Input | None = None,
    model: _Input | None = None,
    scores: _File | None = None,
    genome: _Input | None = None,
    blacklist: _Input | None = None,
    reference: str | Sequence[str] | None = None,
    references_file: _Input | None = None,
    reptile_window: int = 2000,
    reptile_step: int = 100,
    reptile_cutoff: float = 0.5,
    reptile_peak_distance: int = 1000,
    keep_failed_marks: bool = False,
    mark: str | Sequence[str] | None = None,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> ReptileFindings:
    """Call enhancers across the genome from bigWigs of methylation and ChIP signal.

    Args:
        input: Samplesheet with the columns sample, mark and file.
        sample: The sample to call enhancers in.
        output: BED6 of enhancers, with scores from 0 to 1000.
        dmrs: BED of differentially methylated regions.
        model: REPTILE model: a file or a bundled name; by default the best for the marks at hand.
        scores: bigWig of scores from 0 to 1.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        blacklist: BED of places where calls are dropped.
        reference: A sample to measure deviations from; by default all others.
        references_file: From reptile-references, in place of the other samples' bigWigs.
        reptile_window: Width of the sliding windows, in bp.
        reptile_step: Step between sliding windows, in bp.
        reptile_cutoff: Score that a window or DMR must exceed.
        reptile_peak_distance: Windows centred this near a better one are part of its peak.
        keep_failed_marks: Use a track even if it shows no enrichment.
        mark: A mark to read; by default all in the samplesheet.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def reptile_score(
    *,
    regions: _Input,
    output: _File,
    sample: str | None = None,
    dmrs: _Input | None = None,
    background: _Input | None = None,
    model: _Input | None = None,
    reference: str | Sequence[str] | None = None,
    keep_failed_marks: bool = False,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> ScoreFindings:
    """Score given regions: each gets the highest of its own score and its DMRs'.

    Args:
        regions: Table of regions, from reptile-features.
        output: Table of each region's id and score, from 0 to 1.
        sample: The sample to score the regions in.
        dmrs: Table of the regions' DMRs, from reptile-features.
        background: The tables' genome-wide background; by default PREFIX.background, if it is there.
        model: REPTILE model: a file or a bundled name; by default the best for the marks at hand.
        reference: A sample to measure deviations from; by default all others.
        keep_failed_marks: Use a track even if it shows no enrichment.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def gep_training_set(
    *,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    positives: _Input,
    genome: _Input,
    annotation: _Input,
    output: _File,
    sample: str | None = None,
    negatives: _Input | None = None,
    genes: _Input | None = None,
    heterochromatin: _Input | None = None,
    bed: _File | None = None,
    gep_window: int = 500,
    gep_step: int = 250,
    gep_promoter_upstream: int = 1000,
    gep_promoter_downstream: int = 500,
    gep_promoter_share: float = 50.0,
    gep_gene_body_share: float = 30.0,
    gep_heterochromatin_share: float = 20.0,
    gep_primed_share: float = 25.0,
    seed: int = 0,
    quiet: bool = False,
    notes: _File | None = None,
) -> WindowFindings:
    """Tabulate the features of known enhancers and of as many matched negatives.

    Run it once for each cell type, and give all the tables to gep-train to pool them.

    Args:
        input: Samplesheet with the columns sample, mark and file.
        positives: BED of enhancers known to be active in the sample.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        output: Feature table, for gep-train.
        sample: The sample to use; needed if the inputs list several.
        negatives: BED of regions that tested inactive, in place of sampled negatives.
        genes: BED of gene bodies; by default the annotation's transcripts.
        heterochromatin: BED of heterochromatin; by default the silencing marks' peaks, or else no peak.
        bed: BED of the windows, named by their kind.
        gep_window: Width of GEP's windows, in bp.
        gep_step: Step between GEP's windows, in bp.
        gep_promoter_upstream: Bases upstream of a TSS that GEP counts as promoter.
        gep_promoter_downstream: Bases from a TSS downstream that GEP counts as promoter.
        gep_promoter_share: Promoters' part of the negatives.
        gep_gene_body_share: Gene bodies' part.
        gep_heterochromatin_share: Heterochromatin's part.
        gep_primed_share: The part of open sites without H3K27ac; the paper has none.
        seed: Seed for random sampling.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def gep_train(
    tables: _Input | Sequence[_Input],
    *,
    output: _File,
    classifier: Literal["forest", "svm"] = 'forest',
    feature: str | Sequence[str] | None = None,
    screen: _Input | Sequence[_Input] | None = None,
    importances: _File | None = None,
    cross_validation: _File | None = None,
    name: str = 'gep-custom',
    trees: int = 100,
    folds: int = 10,
    seed: int = 0,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> GepTrainingFindings:
    """Fit a random forest or an SVM, choosing its parameters by cross-validation.

    Args:
        tables: Tables from gep-training-set or the original GEP.
        output: The model file.
        classifier: What to fit.
        feature: A feature to use, or "all"; by default the paper's nine and your own marks.
        screen: Table of a screen's active and inactive regions, from gep-training-set --negatives. The model then ranks enhancers by peak strength, as the default models do.
        importances: Table of the features, best first.
        cross_validation: Table of the parameters tried, with their accuracy.
        name: What logs and reports call the model.
        trees: Trees in the forest.
        folds: Folds of the cross-validation.
        seed: Seed for random sampling.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def gep_predict(
    *,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    genome: _Input,
    annotation: _Input,
    sample: str | None = None,
    regions: _Input | None = None,
    output: _File | None = None,
    calls: _File | None = None,
    model: _Input | None = None,
    skip_if_no_model: bool = False,
    blacklist: _Input | None = None,
    gep_window: int = 500,
    gep_step: int = 250,
    gep_promoter_upstream: int = 1000,
    gep_promoter_downstream: int = 500,
    gep_cutoff: float = 0.5,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> GepFindings:
    """Score windows or given regions from one sample's peaks; above 0.5 is an enhancer.

    With --calls and no --regions, this one command does all three steps of GEP's scan.

    Args:
        input: Samplesheet with the columns sample, mark and file.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        sample: The sample to use; needed if the inputs list several.
        regions: BED of regions to score; by default the windows of gep-preselect.
        output: Table of chrom, start, end, id and a score from 0 to 1.
        calls: BED6 of enhancers, as gep-shrink would write.
        model: GEP model: a file or a bundled name; by default the best for the marks at hand.
        skip_if_no_model: If the peaks fit no model, warn and write empty results.
        blacklist: BED of places where calls are dropped.
        gep_window: Width of GEP's windows, in bp.
        gep_step: Step between GEP's windows, in bp.
        gep_promoter_upstream: Bases upstream of a TSS that GEP counts as promoter.
        gep_promoter_downstream: Bases from a TSS downstream that GEP counts as promoter.
        gep_cutoff: GEP calls the windows that score above this.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def gep_preselect(
    *,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    genome: _Input,
    annotation: _Input,
    output: _File,
    sample: str | None = None,
    gep_window: int = 500,
    gep_step: int = 250,
    gep_promoter_upstream: int = 1000,
    gep_promoter_downstream: int = 500,
    quiet: bool = False,
    notes: _File | None = None,
) -> PreselectionFindings:
    """Choose the windows that overlap an H3K27ac or H3K9ac peak and no promoter.

    Args:
        input: Samplesheet with the columns sample, mark and file.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        output: BED of windows, for gep-predict --regions.
        sample: The sample to use; needed if the inputs list several.
        gep_window: Width of GEP's windows, in bp.
        gep_step: Step between GEP's windows, in bp.
        gep_promoter_upstream: Bases upstream of a TSS that GEP counts as promoter.
        gep_promoter_downstream: Bases from a TSS downstream that GEP counts as promoter.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def gep_shrink(
    *,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    scores: _Input,
    genome: _Input,
    output: _File,
    sample: str | None = None,
    blacklist: _Input | None = None,
    gep_cutoff: float = 0.5,
    quiet: bool = False,
    notes: _File | None = None,
) -> GepCallFindings:
    """Cut positive windows to their DNase, H3K4me1 or H3K27ac peaks, and merge what overlaps.

    Args:
        input: Samplesheet with the columns sample, mark and file.
        scores: Scored windows, from gep-predict --output.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: BED6 of enhancers, with scores from 0 to 1000.
        sample: The sample to use; needed if the inputs list several.
        blacklist: BED of places where calls are dropped.
        gep_cutoff: GEP calls the windows that score above this.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def combine(
    *,
    genome: _Input,
    output: _File,
    reptile: _Input | None = None,
    gep: _Input | None = None,
    table: _File | None = None,
    promoter_proximal: _File | None = None,
    states: _File | None = None,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    sample: str | None = None,
    annotation: _Input | None = None,
    dmrs: _Input | None = None,
    blacklist: _Input | None = None,
    gep_model: _Input | None = None,
    gep_window: int = 500,
    site_width: int = 500,
    split_width: int = 2000,
    flank_width: int = 1000,
    join_width: int = 3000,
    lone_score: int = 700,
    max_sites: int = 100000,
    promoter_distance: int = 1000,
    noncoding_distance: int = 200,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> EnhancerFindings:
    """Rank one sample's enhancers, from its peaks and any calls of REPTILE and GEP.

    Peaks of H3K27ac or of open chromatin are enough. The list never overlaps itself, and its
    scores are on one scale whatever was measured.

    Args:
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: BED6 of enhancers, with scores from 0 to 1000.
        reptile: The calls of reptile-predict.
        gep: The calls of gep-shrink or gep-predict.
        table: The same rows with methods, scores and genes.
        promoter_proximal: BED6 of the calls set apart.
        states: BED of the active, primed and poised distal sites.
        input: Samplesheet of peaks. For a mark with none, a bigWig serves.
        sample: The sample to use; needed if the inputs list several.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        dmrs: BED of DMRs, to centre wide calls on.
        blacklist: BED of places where calls are dropped.
        gep_model: GEP model: a file or a bundled name; by default the best for the marks at hand.
        gep_window: Width of GEP's windows, in bp.
        site_width: Width of an enhancer centred on open chromatin, in bp.
        split_width: Without open chromatin, wide peaks are split to at most this many bp.
        flank_width: A call within this many bp of a sharper site is its flank.
        join_width: REPTILE calls that flank each other join, if they span at most this.
        lone_score: The score that a site must reach if it has only a weak peak or only REPTILE's call, and other data that find most sites miss it.
        max_sites: The most enhancers in a whole genome, and in proportion where only some chromosomes have data; 0 keeps all.
        promoter_distance: Calls centred within this many bp of a promoter's TSS are set apart.
        noncoding_distance: Calls centred within this many bp of any other TSS in use are set apart too.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def link_genes(
    *,
    regions: _Input,
    genome: _Input,
    annotation: _Input,
    output: _File | None = None,
    site_links: _File | None = None,
    bedpe: _File | None = None,
    genes: _File | None = None,
    table: _File | None = None,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    sample: str | None = None,
    evidence: _Input | Sequence[Row] | None = None,
    evidence_file: Sequence[tuple[str, str, _File]] | None = None,
    expression: _Input | None = None,
    expression_column: str | None = None,
    ubiquitous_genes: _Input | None = None,
    blacklist: _Input | None = None,
    link_model: _Input | None = None,
    link_min_score: float | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> LinkFindings:
    """Score the chance that each enhancer acts on each gene within 2 Mb.

    It reads the sample's DNase or ATAC, H3K27ac, H3K4me3, P300 and CTCF, and the evidence sheet's
    loops and tf_binding. Any of them may be missing.

    Args:
        regions: Enhancers: any BED, or the table from `combine`.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        output: Table of the regions' links to genes.
        site_links: The same for every open or acetylated site, called or not.
        bedpe: The genes' enhancers as arcs, for a browser.
        genes: Table of genes, each with its enhancers.
        table: The regions' table with each one's best gene.
        input: Samplesheet of peaks. For a mark with none, reads or a bigWig serve.
        sample: The sample to use; needed if the inputs list several.
        evidence: Evidence sheet with the columns sample, category and file; no sample means all samples.
        expression: Table of all genes' expression, for links; a column for each sample.
        expression_column: The column of expression, if it is not named after the sample.
        ubiquitous_genes: Genes expressed in every tissue, one on a line, for links.
        blacklist: BED of places where calls are dropped.
        link_model: Model from link-train; by default the bundled one.
        link_min_score: Weakest link to write; by default the score that keeps 70% of true links.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def activity_score(
    *,
    regions: _Input,
    output: _File,
    evidence: _Input | Sequence[Row] | None = None,
    evidence_file: Sequence[tuple[str, str, _File]] | None = None,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    sample: str | None = None,
    genome: _Input | None = None,
    annotation: _Input | None = None,
    motif_chance: float = 0.05,
    eqtl_tss_distance: int = 2000,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> ActivityFindings:
    """Score regions by independent evidence of activity, and name their target genes.

    Each category that overlaps a region earns it one point: chromatin, motifs, validated,
    tf_binding and loops. A sixth, eqtls, only names target genes. Where the evidence lists no
    chromatin, the sample's DNase, ATAC, H3K4me1 and H3K4me3 peaks in the samplesheet stand in.

    Args:
        regions: Enhancers: any BED, or the table from `combine`.
        output: The regions' table with evidence, score and target genes.
        evidence: Evidence sheet with the columns sample, category and file; no sample means all samples.
        input: Samplesheet with the columns sample, mark and file.
        sample: The sample to use; needed if the inputs list several.
        genome: A name such as hg38, sizes or FASTA; a FASTA for motif matrices.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        motif_chance: How often random sequence of an enhancer's length and GC content may earn the motif point, over all the matrices.
        eqtl_tss_distance: Ignore eQTLs within this many bp of a TSS.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def super_enhancers(
    *,
    regions: _Input,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    sample: str | None = None,
    output: _File,
    table: _File | None = None,
    control: _Input | Sequence[_Input] | None = None,
    genome: _Input | None = None,
    links: _Input | None = None,
    annotation: _Input | None = None,
    stitch_distance: int = 12500,
    super_gene_distance: int = 50000,
    chip_fragment_length: int = 300,
    chip_min_mapq: int = 10,
    chip_max_insert: int = 2000,
    chip_keep_duplicates: bool = False,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> SuperEnhancerFindings:
    """Stitch neighbouring enhancers, and find those with outstanding H3K27ac by ROSE's rule.

    Args:
        regions: Enhancers: any BED, or enhancers.tsv.
        input: Samplesheet with H3K27ac reads, or else its peaks or a bigWig.
        sample: The sample to use; needed if the inputs list several.
        output: BED6, named by their genes.
        table: Table of all stitched regions, by rank.
        control: Control reads, besides the samplesheet's.
        genome: A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA.
        links: links.tsv from link-genes, whose genes name them.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        stitch_distance: Enhancers at most this many bp apart are stitched together.
        super_gene_distance: A super-enhancer without links names the genes within this many bp.
        chip_fragment_length: Single-end reads are extended to this many bp.
        chip_min_mapq: Lowest mapping quality to count.
        chip_max_insert: A pair that spans more bp than this counts as a single read.
        chip_keep_duplicates: Also count reads that are flagged as duplicates, as is usual for CUT&Tag.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def consensus(
    *,
    enhancers: _Input | Sequence[_Input],
    sample: str | Sequence[str],
    genome: _Input,
    output: _File,
    bed: _File | None = None,
    site_calls: _File | None = None,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    calls: _Input | Sequence[Row] | None = None,
    calls_file: Sequence[tuple[str, str, _File]] | None = None,
    states: _Input | Sequence[_Input] | None = None,
    states_name: str | Sequence[str] | None = None,
    annotation: _Input | None = None,
    dmrs: _Input | None = None,
    blacklist: _Input | None = None,
    sites: _Input | None = None,
    site_width: int = 500,
    split_width: int = 2000,
    flank_width: int = 1000,
    join_width: int = 3000,
    lone_score: int = 700,
    max_sites: int = 100000,
    promoter_distance: int = 1000,
    noncoding_distance: int = 200,
    specific_margin: float = 3.5,
    specific_fdr: float = 0.05,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> ConsensusFindings:
    """List a cohort's enhancers, score each in every sample, and find the specific ones.

    A site is specific only if the signal says so, which takes the samples' peaks or tracks. Give
    what combine was given, and each sample is scored on the scale of its own enhancers.

    Args:
        enhancers: A sample's enhancers.bed, or enhancers.tsv for its genes too.
        sample: The sample of each --enhancers, in the same order.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: Table of enhancers with a score for each sample.
        bed: The same enhancers as BED6.
        site_calls: Table of each sample's calls at each site.
        input: Samplesheet of the peaks or tracks that combine read, with any conditions.
        calls: Sheet of the calls that combine read: sample, method (reptile or gep) and file.
        states: A sample's states.bed, from combine.
        states_name: The sample of each --states, in order.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        dmrs: BED of the DMRs that combine read.
        blacklist: BED of places where calls are dropped.
        sites: BED of the cohort's sites, such as an earlier consensus.bed, to keep its ids.
        site_width: Width of an enhancer centred on open chromatin, in bp.
        split_width: Without open chromatin, wide peaks are split to at most this many bp.
        flank_width: A call within this many bp of a sharper site is its flank.
        join_width: REPTILE calls that flank each other join, if they span at most this.
        lone_score: The score that a site must reach if it has only a weak peak or only REPTILE's call, and other data that find most sites miss it.
        max_sites: The most enhancers in a whole genome, and in proportion where only some chromosomes have data; 0 keeps all.
        promoter_distance: Calls centred within this many bp of a promoter's TSS are set apart.
        noncoding_distance: Calls centred within this many bp of any other TSS in use are set apart too.
        specific_margin: How many times better a specific site must rank than in any other sample or condition, multiplied over the shared marks.
        specific_fdr: With replicates, the false discovery rate of specific sites.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def count_regions(
    *,
    regions: _Input,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    mark: str,
    output: _File,
    design: _File | None = None,
    genome: _Input | None = None,
    controls: _Input | Sequence[Row] | None = None,
    control_file: Sequence[tuple[str, str, _File]] | None = None,
    chip_fragment_length: int = 300,
    chip_min_mapq: int = 10,
    chip_max_insert: int = 2000,
    chip_keep_duplicates: bool = False,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> RegionCountFindings:
    """Count each library's fragments in regions, or measure its methylation there.

    A sample's rows are lanes of one library, unless they differ in `replicate`.

    Args:
        regions: Any BED, or consensus.tsv.
        input: Samplesheet with the columns sample, mark and file.
        mark: The mark or assay whose reads are counted.
        output: Table of regions, with a column a library.
        design: Table of the libraries' groups, for `compare`.
        genome: A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA.
        controls: Sheet of each sample's controls, for copy number, if the samplesheet has none.
        chip_fragment_length: Single-end reads are extended to this many bp.
        chip_min_mapq: Lowest mapping quality to count.
        chip_max_insert: A pair that spans more bp than this counts as a single read.
        chip_keep_duplicates: Also count reads that are flagged as duplicates, as is usual for CUT&Tag.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def compare(
    *,
    counts: _Input,
    design: _Input,
    contrast: str | None = None,
    test: str | None = None,
    formula: str | None = None,
    methylation: bool = False,
    output: _File,
    gained: _File | None = None,
    lost: _File | None = None,
    genes: _File | None = None,
    patterns: _File | None = None,
    libraries: _File | None = None,
    super_changes: _File | None = None,
    regions: _Input | None = None,
    enhancers: _Input | Sequence[_Input] | None = None,
    enhancers_of: str | Sequence[str] | None = None,
    super_enhancers: _Input | Sequence[_Input] | None = None,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    change_fdr: float = 0.05,
    change_scaling: Literal["unchanged", "loess"] = 'unchanged',
    libraries_as_given: bool = False,
    quiet: bool = False,
    notes: _File | None = None,
) -> ChangeFindings:
    """Test which regions change between groups of libraries, or along a time course.

    Without replicates there are fold changes but no p-values.

    Args:
        counts: Raw counts in regions, from count-regions, featureCounts, deepTools or DiffBind.
        design: Table of sample (a column of the counts), condition, and any other columns.
        contrast: The groups to compare, as B:A for B over A, or B:rest.
        test: In place of --contrast, a term to test, such as condition or hours.
        formula: The model, such as "~ donor + condition". By default, batch and condition.
        methylation: --counts holds methylation levels, not counts.
        output: Table of fold changes, p-values and FDRs.
        gained: BED6 of the regions higher in B.
        lost: BED6 of the regions lower in B.
        genes: Table of each gene's changes.
        patterns: Table of the patterns over three or more groups.
        libraries: Table of each library's scale and verdict.
        super_changes: Table of the super-enhancers' changes.
        regions: The consensus.tsv that was counted, for its genes.
        enhancers: A sample's enhancers.tsv, to take a region's gene from the higher group.
        enhancers_of: The sample of each --enhancers, in order.
        super_enhancers: BED of a sample's super-enhancers.
        input: Samplesheet of Meth bigWigs, for each group's level at a region.
        change_fdr: False discovery rate of the gained and lost regions.
        change_scaling: Scale libraries on the unchanged regions, or by a curve over depth, which can remove real changes.
        libraries_as_given: Keep a library that looks failed, and size factors that look upside down.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def enrich_subsets(
    *,
    consensus: _Input,
    evidence: _Input | Sequence[Row] | None = None,
    evidence_file: Sequence[tuple[str, str, _File]] | None = None,
    genome: _Input,
    output: _File,
    factors: _File | None = None,
    logos: _File | None = None,
    subset: _Input | Sequence[_Input] | None = None,
    subset_name: str | Sequence[str] | None = None,
    changes: _Input | Sequence[_Input] | None = None,
    changes_name: str | Sequence[str] | None = None,
    whole: bool = False,
    motifs: _Input | None = None,
    gene_sets: _Input | Sequence[_Input] | None = None,
    annotation: _Input | None = None,
    expression: _Input | None = None,
    expression_column: str | None = None,
    super_enhancers: _Input | Sequence[_Input] | None = None,
    super_enhancers_name: str | Sequence[str] | None = None,
    blacklist: _Input | None = None,
    seed: int = 0,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> SubsetFindings:
    """Test each group's specific sites, and any others, against the rest of the consensus.

    It tests --gene-sets, --motifs, and the evidence sheet's motifs and tf_binding, whichever sample
    they are for.

    Args:
        consensus: A cohort's consensus.tsv.
        evidence: Evidence sheet with the columns sample, category and file; no sample means all samples.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: Table with a row for each subset and test.
        factors: Table of each subset's families of motifs.
        logos: SVG of the best families' logos.
        subset: BED of further sites, such as the gained ones.
        subset_name: A name for each --subset, in order.
        changes: A table of compare, for its patterns.
        changes_name: A name for each --changes, in order.
        whole: Test all the sites against the genome, as for a lone sample.
        motifs: Matrices, as JASPAR, MEME or HOMER, to find the driving factors.
        gene_sets: Pathways or other gene sets, as GMT.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        expression: Table of all genes' expression, for links; a column for each sample.
        expression_column: The column of expression, if it is not named after the sample.
        super_enhancers: A sample's super_enhancers.bed.
        super_enhancers_name: The sample of each, in order.
        blacklist: BED of places where calls are dropped.
        seed: Seed for random sampling.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def enrich_rna(
    *,
    rna_changes: _Input,
    contrast: str,
    sites: _Input,
    opposite: bool = False,
    sample_b: str | Sequence[str] | None = None,
    sample_a: str | Sequence[str] | None = None,
    annotation: _Input,
    genome: _Input,
    output: _File,
    change_fdr: float = 0.05,
    change_scaling: Literal["unchanged", "loess"] = 'unchanged',
    libraries_as_given: bool = False,
    quiet: bool = False,
    notes: _File | None = None,
) -> RnaFindings:
    """Test whether genes follow their enhancers, and list those that do.

    Args:
        rna_changes: Table of DESeq2, edgeR or limma.
        contrast: What it compares, as B:A for B over A.
        sites: The table of compare, or else consensus.tsv.
        opposite: The table of compare is A over B.
        sample_b: With consensus.tsv, a sample of B.
        sample_a: With consensus.tsv, a sample of A.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: Table of genes, first those that follow.
        change_fdr: False discovery rate of the gained and lost regions.
        change_scaling: Scale libraries on the unchanged regions, or by a curve over depth, which can remove real changes.
        libraries_as_given: Keep a library that looks failed, and size factors that look upside down.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def link_variants(
    *,
    variants: _Input | Sequence[_Input],
    enhancers: _Input | Sequence[_Input],
    sample: str | Sequence[str],
    genome: _Input,
    output: _File,
    credible_sets: _File | None = None,
    traits: _File | None = None,
    annotation: _Input | None = None,
    blacklist: _Input | None = None,
    gwas_pvalue: float = 5e-08,
    quiet: bool = False,
    notes: _File | None = None,
) -> VariantFindings:
    """Give each variant its enhancer, samples and genes, and test traits in each sample.

    Of several files of variants, one that names no trait is a trait by the file's name.

    Args:
        variants: Summary statistics, credible sets, a VCF, a BED or the Catalog.
        enhancers: A sample's enhancers.tsv, or any BED.
        sample: The sample of each --enhancers, in the same order.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: Table of variants, with enhancers and genes.
        credible_sets: The same for credible sets.
        traits: Table of traits by samples.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        blacklist: BED of places where calls are dropped.
        gwas_pvalue: Of summary statistics, variants with at most this p-value count.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def download(
    *,
    genome: str,
    outdir: _File,
    mirror: str | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> DownloadFindings:
    """Fetch an assembly's sequence, genes, blacklist, motifs and gene sets from their makers.

    resources.json records each file's address, version, licence and checksum. Run it again to
    finish or mend a folder. No other command uses the network.

    Args:
        genome: The assembly: hg38, hg19, mm39, mm10, dm6, ce11, danRer11.
        outdir: The folder to give to `run --resources`.
        mirror: Fetch https://HOST/PATH from MIRROR/HOST/PATH, such as your own copy.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def enrich(
    *,
    regions: _Input,
    genome: _Input,
    output: _File,
    background: _Input | None = None,
    hits: _File | None = None,
    gwas: _Input | None = None,
    gwas_pvalue: float = 5e-08,
    trait_column: str = 'DISEASE/TRAIT',
    min_variants: int = 5,
    locus_gap: int = 10000,
    keep_coding: bool = False,
    variant_null: Literal["auto", "traits", "nearby"] = 'auto',
    motifs: _Input | None = None,
    motif_pvalue: float = 0.0001,
    factors: _File | None = None,
    logos: _File | None = None,
    super_enhancers: _Input | None = None,
    gene_sets: _Input | Sequence[_Input] | None = None,
    rna_changes: _Input | None = None,
    rna_genes: _File | None = None,
    overlap: _Input | Sequence[_Input] | None = None,
    overlap_name: str | Sequence[str] | None = None,
    eqtls: _Input | None = None,
    expression: _Input | None = None,
    expression_column: str | None = None,
    annotation: _Input | None = None,
    eqtl_tss_distance: int = 2000,
    blacklist: _Input | None = None,
    seed: int = 0,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> EnrichmentFindings:
    """Test calls for enrichment. The files that you give decide what is tested.

    --gwas tests each trait's variants against all traits', or a list of your own against the
    places nearby. --motifs tests known motifs against GC-matched sequence. --overlap tests a BED
    against shuffled calls. With --background, these three compare with its regions of like width
    and GC content. --eqtls with --expression compares the genes that have an eQTL in a call with
    the other eQTL genes. --gene-sets finds the pathways whose genes have more of the calls than
    other genes, and --rna-changes tests whether those genes go up.

    Args:
        regions: The calls to test: any BED.
        genome: A name such as hg38, sizes or FASTA; a FASTA for --motifs.
        output: Table with one row for each trait, motif or set.
        background: Regions to compare with, such as all enhancers when testing some.
        hits: Table of the variants that lie in a region.
        gwas: A VCF, a BED, the GWAS Catalog, summary statistics or credible sets.
        gwas_pvalue: Of summary statistics, variants with at most this p-value count.
        trait_column: The Catalog's column to group by, such as MAPPED_TRAIT.
        min_variants: Test traits with this many variants.
        locus_gap: Against all traits, variants this many bp apart or less count once.
        keep_coding: Also count the variants in coding sequence.
        variant_null: Compare a trait's variants with all traits', or with the places nearby.
        motifs: Matrices in JASPAR, pfm, MEME or HOMER format.
        motif_pvalue: P-value at which a window is a motif's site.
        factors: Table of the motifs' families and their factors.
        logos: SVG of the best families' logos.
        super_enhancers: BED of super-enhancers, to flag the factors whose gene has one.
        gene_sets: Pathways or other gene sets, as GMT.
        rna_changes: Table of DESeq2, edgeR or limma, with the regions' side as up.
        rna_genes: Table of genes, first those that follow their enhancers.
        overlap: A BED to test for overlap.
        overlap_name: A name for each --overlap, in order; by default its path.
        eqtls: GTEx's significant pairs, or a BED with the gene in column 4.
        expression: Table of genes and their levels, for --eqtls or --factors.
        expression_column: The column of levels, if there are several.
        annotation: GTF, GFF3 or TSS table. Gene sets and RNA need it; variants and eQTLs gain by it.
        eqtl_tss_distance: Ignore eQTLs within this many bp of a TSS.
        blacklist: BED of places, such as assembly gaps, closed to calls and background.
        seed: Seed for random sampling.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def evaluate(
    *,
    output: _File,
    calls: _Input | Sequence[_Input] | None = None,
    scores: _Input | Sequence[_Input] | None = None,
    name: str | Sequence[str] | None = None,
    state: str | Sequence[str] | None = None,
    labels: _Input | None = None,
    label_column: str | None = None,
    where: str | Sequence[str] | None = None,
    score_column: str | Sequence[str] | None = None,
    sample: str | None = None,
    regions: _Input | None = None,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    annotation: _Input | None = None,
    dhs: _Input | Sequence[_Input] | None = None,
    tfbs: _Input | Sequence[_Input] | None = None,
    evidence: _Input | Sequence[Row] | None = None,
    evidence_file: Sequence[tuple[str, str, _File]] | None = None,
    genome: _Input | None = None,
    top: int | Sequence[int] | None = None,
    width: int | None = None,
    near: int = 1000,
    cutoff: float = 0.5,
    bootstraps: int = 1000,
    seed: int = 0,
    quiet: bool = False,
    notes: _File | None = None,
) -> MetricFindings:
    """Judge any tool's calls or scores, by every measure that the inputs allow.

    With --labels: weighted F1, AUROC, average precision and more, with bootstrap intervals.
    --regions, --input (bigWigs) and --dhs add single-mark and DHS baselines.

    With --annotation, --dhs and --tfbs: the calls' misclassification and validation rates,
    resolution and categories. With --evidence: PPV, recall and F by bases and by count.

    Args:
        output: Table of method, against, top, metric, value, low, high.
        calls: BED of any tool's calls.
        scores: Table of id and score, for the labelled elements.
        name: A name for each --calls, then for each --scores.
        state: A segmentation's state that counts as an enhancer.
        labels: Table of tested elements, labelled 1 or 0.
        label_column: By default the column label, class, active, regulated or --sample.
        where: Use only the labelled rows with COLUMN=VALUE.
        score_column: A column of --labels to judge; all, if there is nothing else to judge.
        sample: The sample to use; needed if the inputs list several.
        regions: The elements' table from reptile-features, for places and baselines.
        input: Samplesheet with the columns sample, mark and file.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        dhs: Open-chromatin peaks; replicates form a master list.
        tfbs: Peaks of a transcription factor.
        evidence: Evidence sheet with the columns sample, category and file; no sample means all samples.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        top: Also judge the best N calls; by default as many as the smallest set has.
        width: Resize every call to this width.
        near: How far a site may be from a call's centre, in bp.
        cutoff: A score of 0 to 1 above this is a call.
        bootstraps: Resamples for the 95% intervals; 0 for none.
        seed: Seed for random sampling.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def evaluate_model(
    *,
    output: _File,
    importances: _File | None = None,
    split: Literal["stratified", "chromosome", "sample"] = 'stratified',
    folds: int = 5,
    learning_curve: bool = False,
    sample: str | Sequence[str] | None = None,
    regions: _Input | None = None,
    dmrs: _Input | None = None,
    background: _Input | None = None,
    labels: _Input | None = None,
    reference: str | Sequence[str] | None = None,
    mark: str | Sequence[str] | None = None,
    reptile_recipe: Literal["forest", "logistic", "reporter"] = 'forest',
    reptile_trees: int = 2000,
    reptile_leaf_size: int = 1,
    reptile_no_deviation: bool = False,
    ablations: bool = False,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    other_reference: str | Sequence[str] | None = None,
    table: _Input | Sequence[_Input] | None = None,
    feature: str | Sequence[str] | None = None,
    classifier: Literal["forest", "svm"] = 'forest',
    gep_trees: int = 100,
    gep_leaf_size: int = 1,
    gep_svm_c: float = 1,
    cutoff: float = 0.5,
    bootstraps: int = 1000,
    seed: int = 0,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> MetricFindings:
    """Cross-validate REPTILE's recipe (--regions) or GEP's (--table) on your labels.

    The inputs are those of reptile-train and gep-train. With --ablations, the bigWigs in --input
    let DMRs be shuffled as in the paper; without them, the regions swap their DMRs.

    Args:
        output: Table of the metrics on held-out rows.
        importances: Table of the features, best first.
        split: What is held out together.
        folds: Folds; with --split sample, one a sample.
        learning_curve: Also train on 10% to 75% of the rows.
        sample: A sample with labels; for GEP, each table's name.
        regions: REPTILE: table of regions.
        dmrs: Table of the regions' DMRs, from reptile-features.
        background: The tables' genome-wide background; by default PREFIX.background, if it is there.
        labels: REPTILE: table of id and each sample's labels.
        reference: A sample to measure deviations from; by default all others.
        mark: REPTILE: a mark to use; by default all.
        reptile_recipe: forest: the paper's. logistic: logistic regression in its place. reporter: the default models' recipe, which is best for labels from a reporter assay.
        reptile_trees: Trees in each forest.
        reptile_leaf_size: Fewest regions in a tree's leaf.
        reptile_no_deviation: Train without deviation features.
        ablations: REPTILE: also try no references, no DMRs and misplaced DMRs.
        input: Samplesheet with the columns sample, mark and file.
        other_reference: REPTILE: also try only these references.
        table: GEP: a cell type's training table.
        feature: GEP: a feature to use, or "all".
        classifier: GEP: what to fit.
        gep_trees: GEP: trees in the forest.
        gep_leaf_size: GEP: fewest rows in a tree's leaf.
        gep_svm_c: GEP: the SVM's penalty for errors.
        cutoff: A score of 0 to 1 above this is a call.
        bootstraps: Resamples for the 95% intervals; 0 for none.
        seed: Seed for random sampling.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def link_train(
    *,
    screen: _Input,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    genome: _Input,
    annotation: _Input,
    output: _File,
    sample: str | None = None,
    evidence: _Input | Sequence[Row] | None = None,
    evidence_file: Sequence[tuple[str, str, _File]] | None = None,
    expression: _Input | None = None,
    expression_column: str | None = None,
    ubiquitous_genes: _Input | None = None,
    name: str = 'links-custom',
    quiet: bool = False,
    notes: _File | None = None,
) -> LinkTrainingFindings:
    """Fit a model of links to your own CRISPR screen and the screened cells' peaks.

    It learns from every subset of the inputs, so that it also serves samples that have fewer.

    Args:
        screen: Table of tested pairs: chrom, start, end, gene and regulated (1 or 0).
        input: Samplesheet of peaks. For a mark with none, reads or a bigWig serve.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        annotation: Genes as GTF, GFF3 or BED, or a table of TSSs.
        output: The model file, for --link-model.
        sample: The sample to use; needed if the inputs list several.
        evidence: Evidence sheet with the columns sample, category and file; no sample means all samples.
        expression: Table of all genes' expression, for links; a column for each sample.
        expression_column: The column of expression, if it is not named after the sample.
        ubiquitous_genes: Genes expressed in every tissue, one on a line, for links.
        name: What logs and reports call the model.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def master_list(
    peaks: _Input | Sequence[_Input],
    *,
    output: _File,
    genome: _Input | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> MasterListFindings:
    """Join replicates' open-chromatin peaks into one list that does not overlap itself.

    Of peaks that overlap, the one with the highest signal (or score) is kept as it is.

    Args:
        peaks: Each replicate's peaks: narrowPeak, broadPeak or BED.
        output: BED6 of the kept peaks, scored by their signal.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def models(
    model: _Input | None = None,
    *,
    json: bool = False,
    output: _File | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> ModelFindings:
    """List the bundled models with their training data and credit.

    Given MODEL, a model file or a bundled model's name, check it and describe it in full.

    Args:
        model: A model file, or a bundled model's name.
        json: Write JSON in place of text.
        output: Where to write; standard output by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def plot(
    *,
    results: _Input,
    figure: str,
    output: _File,
    numbers: _File | None = None,
    caption: _File | None = None,
    at: str | None = None,
    sites: _Input | Sequence[_Input] | None = None,
    sites_name: str | Sequence[str] | None = None,
    reach: int | None = None,
    sample: str | Sequence[str] | None = None,
    mark: str | Sequence[str] | None = None,
    variants: _Input | None = None,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    consensus: _Input | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> PlotFindings:
    """Draw a figure from a run's results: a locus, heat maps, or any plot of the report.

    Text stays editable, and the width is one or two columns of a journal.

    Args:
        results: A run's results folder, or its run.json.
        figure: locus, heatmap, volcano, libraries, or any other name in figures/.
        output: The figure, as SVG, PDF or PNG by its ending.
        numbers: Table of the numbers behind it.
        caption: Its caption, as text.
        at: For a locus: a gene, a variant, chr8:127,700,000-128,000,000 or a base.
        sites: For a heat map: BED of a group of sites; by default enhancers.
        sites_name: A name for each --sites, in order.
        reach: Bases to show on each side of a site, base or gene's start.
        sample: A sample or condition to show; by default all.
        mark: A mark to show; by default the main ones.
        variants: For a locus: VCF, BED or GWAS Catalog; by default the run's.
        input: Where a sample's files are, if not where run.json says. The mark is a key of its files.
        consensus: consensus.tsv, if it is not where run.json says.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def simulate(
    *,
    outdir: _File,
    genome_size: int = 12000000,
    chromosomes: int = 3,
    samples: int = 4,
    enhancers_per_mb: float = 25.0,
    other_dmrs_per_mb: float = 40.0,
    same_methylation: bool = False,
    time_course: bool = False,
    seed: int = 1,
    chip_depth: float = 12.0,
    control_depth: float = 12.0,
    antibody_strength: float = 1.0,
    wgbs_depth: float = 30.0,
    replicates: int = 1,
    bare_reads: bool = False,
    marks: str = 'Meth,H3K4me1,H3K4me3,H3K27ac',
    peaks: str = 'DNase,H3K4me1,H3K4me3,H3K27ac,H3K27me3,H3K36me3,P300',
    calls_format: Literal["bismark", "allc", "methyldackel", "modkit", "cytosine-report", "bedmethyl", "cgmap", "mixed"] = 'mixed',
    reads_format: Literal["bam", "paired-bam", "tagalign", "mixed"] = 'mixed',
    bigwigs: bool = False,
    skip_annotation: bool = False,
    threads: int | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> SimulationFindings:
    """Simulate a cohort with planted enhancers, promoters and DMRs.

    The folder gets raw files in real formats, samplesheet.csv and evidence.csv to run on, and the
    planted truth in truth/.

    Args:
        outdir: Folder for the cohort.
        genome_size: Bases in the genome.
        chromosomes: Chromosomes in the genome.
        samples: Samples in the cohort.
        enhancers_per_mb: Active enhancers in each sample, per million bases.
        other_dmrs_per_mb: DMRs that are neither enhancer nor promoter, per million bases.
        same_methylation: Plant no DMR: every sample gets the first sample's methylation.
        time_course: Make the samples days, with early, transient and late enhancers.
        seed: Seed for random sampling.
        chip_depth: ChIP fragments per kb; 10 is 27 million on a mouse genome.
        control_depth: Control fragments per kb.
        antibody_strength: Share of the usual enrichment: 1 is good, 0 failed.
        wgbs_depth: Mean reads on a CpG, both strands together.
        replicates: Biological replicates of each ChIP's reads.
        bare_reads: Leave bases and qualities out of BAM files, which makes them small.
        marks: Marks with signal, separated by commas: Meth and histone marks; or 'none'.
        peaks: Marks with peak files, separated by commas; or 'none'.
        calls_format: Format of the methylation calls; 'mixed' gives each sample another.
        reads_format: Format of the reads; 'mixed' gives each sample another.
        bigwigs: Write finished tracks in place of calls and reads.
        skip_annotation: Write no sequence, genes, motifs, evidence, expression or variants.
        threads: Threads to use; all cores by default.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def hub(
    *,
    genome: _Input,
    output: _File,
    tables: _Input | Sequence[Row] | None = None,
    table: Sequence[tuple[str, str, _File]] | None = None,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    changes: _Input | Sequence[_Input] | None = None,
    changes_name: str | Sequence[str] | None = None,
    change_fdr: float = 0.05,
    hub_genome: str | None = None,
    hub_email: str | None = None,
    quiet: bool = False,
    notes: _File | None = None,
) -> HubFindings:
    """Write a UCSC track hub of enhancers, super-enhancers, changes, links and signal.

    The folder holds all that it needs, so it can be copied to a web server as it is. For an
    assembly that enhound does not know, give --hub-genome, or else the FASTA as --genome.

    Args:
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: Folder for hub.txt and its tracks.
        tables: Sheet of result tables: sample, kind (enhancers, stitched or links) and file.
        input: Samplesheet of the bigWigs to show.
        changes: A table of compare.
        changes_name: A name for each --changes, in order.
        change_fdr: False discovery rate of the gained and lost regions.
        hub_genome: UCSC's name or accession for the assembly, if enhound does not know it.
        hub_email: The email address that the hub shows.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def record_run(
    *,
    outline: _Input,
    step_notes: _Input | Sequence[_Input],
    output: _File,
    quiet: bool = False,
    notes: _File | None = None,
) -> RecordFindings:
    """Write run.json: versions, options, input checksums, models, and each step's findings.

    Args:
        outline: What the plan knew before the run.
        step_notes: Each step's --notes, in the outline's order.
        output: run.json.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def report_sample(
    *,
    enhancers: _Input,
    genome: _Input,
    output: _File,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    sample: str | None = None,
    links: _Input | None = None,
    genes: _Input | None = None,
    stitched: _Input | None = None,
    promoter_proximal: _Input | None = None,
    consensus: _Input | None = None,
    main_mark_only: bool = False,
    vector_only: bool = False,
    quiet: bool = False,
    notes: _File | None = None,
) -> PartFindings:
    """Draw one sample's part of the report, and measure its marks at the cohort's sites.

    The report then needs none of the sample's tracks.

    Args:
        enhancers: The sample's enhancers.tsv.
        genome: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig.
        output: Its part of the report.
        input: Samplesheet of its bigWigs and peaks.
        sample: The sample to use; needed if the inputs list several.
        links: Its links.tsv.
        genes: Its genes.tsv.
        stitched: Its stitched.tsv.
        promoter_proximal: Its promoter_proximal.bed.
        consensus: The cohort's consensus.tsv.
        main_mark_only: Measure only one mark for the heat map.
        vector_only: Draw no PNGs.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """

def report(
    *,
    run: _Input,
    output: _File,
    igv: _File | None = None,
    multiqc: _File | None = None,
    figures: _File | None = None,
    vector_only: bool = False,
    variants: _Input | None = None,
    input: _Input | Sequence[Row] | None = None,
    file: Sequence[tuple[str, str, _File]] | None = None,
    consensus: _Input | None = None,
    genes: _Input | None = None,
    enrichment: _Input | None = None,
    factors: _Input | None = None,
    traits: _Input | None = None,
    credible_sets: _Input | None = None,
    variant_table: _Input | None = None,
    rna: _Input | Sequence[_Input] | None = None,
    rna_name: str | Sequence[str] | None = None,
    changes: _Input | Sequence[_Input] | None = None,
    changes_name: str | Sequence[str] | None = None,
    counts: _Input | Sequence[_Input] | None = None,
    counts_name: str | Sequence[str] | None = None,
    sketch: _Input | Sequence[_Input] | None = None,
    report_megabytes: float = 25.0,
    quiet: bool = False,
    notes: _File | None = None,
) -> ReportFindings:
    """Write a run's report: one HTML page that opens anywhere, with no network.

    It tells which samples can be trusted, lists every call to search and filter, opens any of them
    at its locus, and gives plots and a methods paragraph.

    Args:
        run: The run's run.json.
        output: The HTML page.
        igv: IGV session of the tracks and calls; keep it beside run.json.
        multiqc: Folder for tables that MultiQC reads.
        figures: Folder for the figures and the page's tables.
        vector_only: Leave the PNGs and tables out of --figures.
        variants: Summary statistics, credible sets, a VCF, a BED or the GWAS Catalog.
        input: Where a sample's files are, if not where run.json says. The mark is a key of its files.
        consensus: consensus.tsv, if it is not where run.json says.
        genes: Any sample's genes.tsv, if it is not where run.json says.
        enrichment: enrichment.tsv, if it is not where run.json says.
        factors: factors.tsv, if it is not where run.json says.
        traits: traits.tsv, if it is not where run.json says.
        credible_sets: credible_sets.tsv, if it is not where run.json says.
        variant_table: variants.tsv, if it is not where run.json says.
        rna: A comparison's rna.tsv, if it is not where run.json says.
        rna_name: Each --rna's name, as B_vs_A.MARK.
        changes: A comparison's table, if it is not where run.json says.
        changes_name: Each --changes' name, as B_vs_A.MARK.
        counts: A mark's counts.tsv, if it is not where run.json says.
        counts_name: Each --counts' mark.
        sketch: A sample's part, from report-sample, in place of its files.
        report_megabytes: Size of the report beyond which it lists only the best calls.
        quiet: Give only warnings and errors.
        notes: JSON of the options, findings and warnings.
    """
