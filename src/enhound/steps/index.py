# Written by `make generate`. Edit the step, not this file.
"""The steps in order, so that listing them imports none."""

SUMMARIES = {
    "Each sample's files": {
        "prepare-genes": "Parse an annotation once, into a compact file of genes.",
        "wgbs-count": "Parse one sample's methylation calls once, into compact counts.",
        "wgbs-bin": "Turn one sample's methylation calls into a bigWig of levels.",
        "collect-fragments": "Decode one library's reads once, into a compact file of fragments.",
        "chip-fold-change": "Turn ChIP and control reads into a bigWig of log2 fold change.",
        "call-peaks": "Call peaks from ChIP, CUT&Tag, CUT&RUN, ATAC or DNase reads.",
        "convert-track": "Turn a bigWig of linear signal into the log2 enrichment that models read.",
        "prepare-sample": "Read a sample's peaks, bigWigs and evidence once, and leave out what failed.",
        "profile-sample": "Reduce each of a sample's files to what the checks for mix-ups need.",
        "chip-count": "Count reads in bins once, for a control that several marks share."
    },
    "Checks": {
        "check-samples": "Look for swapped files, marks and samples, and for files of another assembly."
    },
    "DMRs and REPTILE, from signal": {
        "call-dmrs": "Find regions whose CG methylation differs between two or more samples.",
        "reptile-training-set": "Label regions to train on, from EP300 peaks and an annotation.",
        "reptile-features": "Tabulate each bigWig's exact mean over each region, and over the DMRs inside them.",
        "reptile-train": "Fit a model to labelled regions, by the paper's recipe unless told otherwise.",
        "reptile-references": "Sum a cohort's bigWigs once, so that predicting in a sample reads only that sample's.",
        "reptile-predict": "Call enhancers across the genome from bigWigs of methylation and ChIP signal.",
        "reptile-score": "Score given regions: each gets the highest of its own score and its DMRs'."
    },
    "GEP, from peaks": {
        "gep-training-set": "Tabulate the features of known enhancers and of as many matched negatives.",
        "gep-train": "Fit a random forest or an SVM, choosing its parameters by cross-validation.",
        "gep-predict": "Score windows or given regions from one sample's peaks; above 0.5 is an enhancer.",
        "gep-preselect": "Choose the windows that overlap an H3K27ac or H3K9ac peak and no promoter.",
        "gep-shrink": "Cut positive windows to their DNase, H3K4me1 or H3K27ac peaks, and merge what overlaps."
    },
    "Each sample's enhancers and their genes": {
        "combine": "Rank one sample's enhancers, from its peaks and any calls of REPTILE and GEP.",
        "link-genes": "Score the chance that each enhancer acts on each gene within 2 Mb.",
        "activity-score": "Score regions by independent evidence of activity, and name their target genes.",
        "super-enhancers": "Stitch neighbouring enhancers, and find those with outstanding H3K27ac by ROSE's rule."
    },
    "The cohort": {
        "consensus": "List a cohort's enhancers, score each in every sample, and find the specific ones.",
        "count-regions": "Count each library's fragments in regions, or measure its methylation there.",
        "compare": "Test which regions change between groups of libraries, or along a time course.",
        "enrich-subsets": "Test each group's specific sites, and any others, against the rest of the consensus.",
        "enrich-rna": "Test whether genes follow their enhancers, and list those that do.",
        "link-variants": "Give each variant its enhancer, samples and genes, and test traits in each sample."
    },
    "Analysis": {
        "download": "Fetch an assembly's sequence, genes, blacklist, motifs and gene sets from their makers.",
        "enrich": "Test calls for enrichment. The files that you give decide what is tested.",
        "evaluate": "Judge any tool's calls or scores, by every measure that the inputs allow.",
        "evaluate-model": "Cross-validate REPTILE's recipe (--regions) or GEP's (--table) on your labels.",
        "link-train": "Fit a model of links to your own CRISPR screen and the screened cells' peaks.",
        "master-list": "Join replicates' open-chromatin peaks into one list that does not overlap itself.",
        "models": "List the bundled models with their training data and credit.",
        "plot": "Draw a figure from a run's results: a locus, heat maps, or any plot of the report.",
        "simulate": "Simulate a cohort with planted enhancers, promoters and DMRs."
    },
    "The record of a run": {
        "hub": "Write a UCSC track hub of enhancers, super-enhancers, changes, links and signal.",
        "record-run": "Write run.json: versions, options, input checksums, models, and each step's findings.",
        "report-sample": "Draw one sample's part of the report, and measure its marks at the cohort's sites.",
        "report": "Write a run's report: one HTML page that opens anywhere, with no network."
    }
}
STEPS = [name for section in SUMMARIES.values() for name in section]
USUAL = ["download", "enrich", "models", "plot", "report"]
