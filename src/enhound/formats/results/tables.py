"""Every result table of a run: its columns, their types and their meanings.

A site's `id` is the same in each, so they join on it.
"""

from enhound.annotate.activity import SCORED
from enhound.formats.results.declaration import Column, Table

_PLACE = [
    Column("chrom", "name", "The chromosome."),
    Column("start", "integer", "The first base, counted from 0."),
    Column("end", "integer", "The base after the last."),
]
_SITE = [*_PLACE, Column("id", "name", "`chrom:start-end`.")]
_BEST_GENE = [
    Column(
        "best_gene",
        "text",
        "The gene that the site most likely acts on: as a rule, the nearest active one.",
    ),
    Column("link_score", "number", "The score of that link."),
    Column("other_genes", "text", "The other coding genes that it is linked to, likeliest first."),
]
_SILENT = Column("silent", "flag", "The gene looks silent, that is, not expressed.")
_CHANCE_ON = Column("chance_on", "number", "The chance that the gene reaches 1 TPM.")
_TSS = Column("tss", "integer", "The gene's transcription start site (TSS), counted from 0.")

ENHANCERS = Table(
    "SAMPLE/SAMPLE.enhancers.tsv",
    "enhancer of the sample",
    [
        *_SITE,
        Column("score", "integer", "From 0 to 1000, as in the BED."),
        Column(
            "methods", "text", "`reptile`, `gep` or `reptile,gep`; `peaks` if neither called it."
        ),
        Column(
            "reptile_score", "number", "REPTILE's own score, from 0 to 1000, where it made a call."
        ),
        Column("gep_score", "number", "GEP's. Given peaks and genes, its model scores every site."),
        Column(
            "centred_on",
            "text",
            "`open_chromatin`, `dmr`, or `call` if it keeps a call's or a peak's own place.",
        ),
        Column("tier", "integer", "1, 2 or 3. Calls of tier 1 are the surest."),
        Column(
            "nearest_tss", "integer", "The TSS of any transcript that is closest to the centre."
        ),
        Column("tss_distance", "integer", "The bases from there to the centre."),
        Column("nearest_gene", "text", "Its gene."),
        *(
            Column(name, "flag", f"It overlaps {category.phrase}; `NA` if none were given.")
            for name, category in SCORED.items()
        ),
        Column("activity_score", "integer", "One point for each of those."),
        Column(
            "categories_available", "integer", "The most points possible: 2 of 2 is not 2 of 5."
        ),
        Column("best_motif", "text", "The motif that earned the motif point."),
        Column(
            "loop_genes",
            "text",
            "Genes with a TSS in a loop's other anchor. An unnamed one goes by its position.",
        ),
        Column("eqtl_genes", "text", "Genes of the eQTLs inside it."),
        *_BEST_GENE,
    ],
    is_passed_on=True,
)
LINKS = Table(
    "SAMPLE/SAMPLE.links.tsv",
    "link from an open or acetylated site, called or not, to a gene",
    [
        *_SITE,
        Column("gene", "text", "The gene."),
        _TSS,
        Column("distance", "integer", "The bases from the TSS to the site's centre."),
        Column("abc", "number", "Activity by contact, from 0 to 1."),
        Column("score", "number", "The link's score, from 0 to 1."),
        Column("promoter", "flag", "The site is the promoter of another coding gene."),
        _SILENT,
        Column("called", "flag", "The site overlaps one of the sample's enhancers."),
        Column("enhancer", "text", "Their `id`s in `enhancers.tsv`, with commas between."),
        _CHANCE_ON,
    ],
)
GENES = Table(
    "SAMPLE/SAMPLE.genes.tsv",
    "gene, with its links that reach the default cutoff",
    [
        Column("gene", "text", "Its name."),
        Column("gene_id", "text", "Its identifier."),
        _PLACE[0],
        _TSS,
        Column("promoter_activity", "number", "From 0 to 1."),
        _SILENT,
        Column("enhancer_count", "integer", "How many enhancers are linked to it."),
        Column("total_score", "number", "The sum of its links' scores, to called sites or not."),
        Column("best_score", "number", "The best of them."),
        Column("enhancers", "name", "Its enhancers' `id`s in `enhancers.tsv`, best first."),
        Column("strand", "text", "Where the annotation gives it, as with the next two."),
        Column("gene_start", "integer", "The first base of any of its transcripts."),
        Column("gene_end", "integer", "The base after their last."),
        Column(
            "uncalled_sites", "name", "The `id`s in `links.tsv` of its sites that are no enhancer."
        ),
        _CHANCE_ON,
    ],
)
STITCHED = Table(
    "SAMPLE/SAMPLE.stitched.tsv",
    "cluster of enhancers",
    [
        *_PLACE,
        Column("enhancers", "integer", "How many it holds."),
        Column("signal", "number", "What it is ranked by."),
        Column("rank", "integer", "1 is the strongest."),
        Column("is_super", "flag", "It is a super-enhancer."),
        Column("genes", "text", "A super-enhancer's linked genes, best first, or else those near."),
        Column("copy_gain", "number", "The gain that the control shows, which divides `signal`."),
    ],
)
CONSENSUS = Table(
    "consensus.tsv",
    "site where any sample has an enhancer, placed as the call that stands for it",
    [
        *_SITE,
        Column("score", "integer", "That call's."),
        Column("samples", "integer", "How many samples have a call there."),
        Column(
            "specific_to", "name", "The sample, or its `condition` if it has one; otherwise empty."
        ),
        Column(
            "score_SAMPLE",
            "number",
            "The sample's score; 0 where nothing marks the site or there are no data.",
        ),
        Column("called_SAMPLE", "flag", "The sample has a call there."),
        Column("state_SAMPLE", "text", "`active`, `primed`, `poised` or `none`, given H3K4me1."),
        Column("verdict", "text", "`specific`, or why not."),
        Column(
            "lead",
            "number",
            "How many times better the site ranks than in the closest other group.",
        ),
        Column("fdr", "number", "With replicates, the false discovery rate of that."),
        Column("only_in", "name", "The one group that calls it, if its `lead` is above 1."),
        *_BEST_GENE,
    ],
)
CONSENSUS_CALLS = Table(
    "consensus.calls.tsv",
    "call of a sample at a site of the consensus. Samples place a site a little differently",
    [
        Column("id", "name", "The site, in `consensus.tsv` and in the changes."),
        Column("sample", "name", "The sample."),
        Column("enhancer", "name", "The call's `id` in that sample's tables."),
    ],
)
COUNTS = Table(
    "changes/MARK.counts.tsv",
    "site of the consensus",
    [
        *_PLACE,
        Column(
            "LIBRARY.copy_ratio", "number", "Its copies over the typical sample's, if any differ."
        ),
        Column(
            "LIBRARY", "number", "The fragments, or methylation, of `SAMPLE` or `SAMPLE.REPLICATE`."
        ),
    ],
    is_passed_on=True,
)
DESIGN = Table(
    "changes/MARK.design.tsv",
    "library",
    [
        Column("sample", "name", "Its column in the counts."),
        Column("condition", "name", "Its group."),
        Column("batch", "name", "As in the samplesheet, like any columns of `--formula`."),
        Column("size_factor", "number", "As in the samplesheet."),
        Column("library_of", "name", "Its sample."),
        Column("background", "integer", "Its fragments outside the sites."),
    ],
    is_passed_on=True,
)
_TESTED = [
    Column("pvalue", "number", "`NA` without replicates."),
    Column("fdr", "number", "The false discovery rate."),
]
_HIGHER_IN = Column("higher_in", "text", "The group in which it is highest.")
_COUNT_CHANGES = [
    *_PLACE,
    Column("mean_count", "number", "The mean of the libraries' scaled counts."),
    Column(
        "log2_fold_change",
        "number",
        "B over A; for a trend, in one unit; for several groups, the highest over the lowest.",
    ),
    *_TESTED,
    Column("mean_GROUP", "number", "The mean scaled count in each group."),
    _HIGHER_IN,
    Column("depends_on_scale", "flag", "It changes against the sites or the background, not both."),
]
_PATTERN = Column("pattern", "integer", "Over three or more groups, the pattern of its change.")
CHANGES = Table(
    "changes/NAME.MARK.tsv",
    "site of the consensus",
    [
        *_COUNT_CHANGES,
        _PATTERN,
        Column("methylation_GROUP", "number", "The mean level in each group, if it was measured."),
        *_BEST_GENE,
        _SITE[-1],
    ],
)
METHYLATION_CHANGES = Table(
    "changes/NAME.Meth.tsv",
    "site of the consensus",
    [
        *_PLACE,
        Column("mean_level", "number", "The mean methylation, from 0 to 1."),
        Column("difference", "number", "B less A, or as for `log2_fold_change`."),
        *_TESTED,
        Column("mean_GROUP", "number", "The mean level in each group."),
        *(_HIGHER_IN, _PATTERN, *_BEST_GENE, _SITE[-1]),
    ],
)
SUPER_ENHANCER_CHANGES = Table(
    "changes/NAME.MARK.super_enhancers.tsv",
    "super-enhancer of any sample, merged with those that it overlaps",
    [*_COUNT_CHANGES, Column("sites", "integer", "How many sites' counts were added up.")],
)
CHANGED_GENES = Table(
    "changes/NAME.MARK.genes.tsv",
    "gene that is some site's best gene",
    [
        Column("gene", "text", "Its name."),
        Column("enhancers", "integer", "How many such sites it has."),
        Column("gained", "integer", "How many are higher in B."),
        Column("lost", "integer", "How many of the gene's sites are lower in B."),
        Column(
            "changed",
            "integer",
            "In place of `gained` and `lost`, if the test has no one direction.",
        ),
        Column(
            "log2_fold_change", "number", "The sites' mean, weighted by counts and link scores."
        ),
        Column("difference", "number", "In place of that, for methylation."),
        Column("best_fdr", "number", "The lowest of their false discovery rates."),
        Column("best_link_score", "number", "The best of their links."),
    ],
)
PATTERNS = Table(
    "changes/NAME.MARK.patterns.tsv",
    "pattern and group",
    [
        Column("pattern", "integer", "Its number. Those that peak in earlier groups come first."),
        Column("sites", "integer", "How many changing sites follow it."),
        Column("highest_in", "name", "The group at its peak."),
        Column("group", "name", "The group."),
        Column("median", "number", "Of the sites' log2 levels there, each against its own mean."),
        Column("lower_quartile", "number", "Of the same."),
        Column("upper_quartile", "number", "Of the same."),
    ],
)
LIBRARIES = Table(
    "changes/NAME.MARK.libraries.tsv",
    "library of the test",
    [
        Column("library", "name", "Its column in the counts."),
        Column("sample", "name", "Its sample."),
        Column("group", "name", "Its group."),
        Column("fragments", "integer", "Its fragments in the sites."),
        Column(
            "size_factor", "number", "What its counts were divided by. `NA` if it was left out."
        ),
        Column("verdict", "text", "`pass`, `no_enrichment`, `other_group` or `copy`."),
        Column("resembles", "text", "That other group."),
        Column("pc1", "number", "Its place on the first principal component."),
        Column("pc2", "number", "That on the second."),
        Column("pc1_share", "number", "The share of the variance that the first explains."),
        Column("pc2_share", "number", "That of the second."),
    ],
)
RNA = Table(
    "changes/B_vs_A.MARK.rna.tsv",
    "gene of `--rna-changes`, first those that follow. Without reads, the name has no MARK",
    [
        Column("gene", "text", "Its name."),
        Column("gained", "integer", "How many sites whose best gene it is are higher in B."),
        Column("lost", "integer", "How many of the gene's sites are lower in B."),
        Column("enhancer_change", "number", "All nearby sites' changes, weighted by distance."),
        Column("rna_log2_fold_change", "number", "B over A."),
        Column("rna_fdr", "number", "The table's false discovery rate."),
        Column("follows", "text", "`yes` if its RNA, one of its sites and that sum agree."),
    ],
)
_SUBSET = Column("subset", "name", "A group's own sites, the gained or lost ones, or a pattern's.")
_LOG_PVALUE = Column("log10_pvalue", "number", "It ranks motifs even where the p-value is 0.")
ENRICHMENT = Table(
    "enrichment.tsv",
    "subset of the consensus and thing that it was tested for",
    [
        _SUBSET,
        Column("test", "text", "`gene_set`, `motif` or `overlap`."),
        Column("name", "name", "The gene set, the motif or the file."),
        Column("size", "integer", "The subset's sites that were tested, or the set's genes."),
        Column("observed", "number", "How many of them have it, or the genes' weighted sites."),
        Column("expected", "number", "How many would, going by the other sites."),
        Column("fold", "number", "Observed over expected."),
        Column("pvalue", "number", "One-sided."),
        Column("qvalue", "number", "The false discovery rate."),
        Column("background_size", "integer", "The other sites, or all the genes."),
        _LOG_PVALUE,
        Column("genes", "text", "The set's genes with more sites than expected, the best first."),
        Column("similar", "text", "The sets that were folded into this row."),
    ],
)
FACTORS = Table(
    "factors.tsv",
    "subset of the consensus and family of motifs, the best first",
    [
        _SUBSET,
        Column("family", "name", "Named after its best motifs."),
        Column("factor", "name", "The member most likely at work, by its motif and expression."),
        Column("motif", "name", "The family's best motif, which the test's numbers describe."),
        Column("fold", "number", "As in `enrichment.tsv`."),
        Column("qvalue", "number", "The false discovery rate."),
        _LOG_PVALUE,
        Column("consensus", "name", "In IUPAC's letters."),
        Column("expression", "number", "The factor's level, where the sites are active."),
        Column("own_sites", "integer", "The subset's sites whose nearest gene is the factor's."),
        Column("super_enhancer", "text", "`yes` if one lies within 50 kb of that gene's TSS."),
        Column("members", "name", "The factors of all the family's motifs, the best first."),
        Column("matrix", "name", "The motif's percentages of A/C/G/T at each position."),
    ],
)
_TRAIT = Column("trait", "name", "`variants` if the file names none.")
_VARIANT = [
    _PLACE[0],
    Column("position", "integer", "Counted from 1, as in a VCF."),
    Column("variant", "name", "Its name."),
]
_SET = Column("credible_set", "name", "The set's name; empty for a variant in none.")
_PROBABILITY = Column("probability", "number", "That of the variant's being causal.")
_ITS_ENHANCER = [
    Column(
        "enhancer", "text", "The variant's, by its `id` in the first of `active_in`; else `NA`."
    ),
    Column("active_in", "text", "The samples with an enhancer there, the best scoring first."),
    *_BEST_GENE,
    Column("nearest_gene", "text", "The coding gene whose body is closest."),
]
VARIANTS = Table(
    "variants.tsv",
    "variant of a trait, in an enhancer or not",
    [
        _TRAIT,
        *_VARIANT,
        Column("neg_log10_pvalue", "number", "As the file gives it."),
        _SET,
        _PROBABILITY,
        *_ITS_ENHANCER,
        Column("gene_distance", "integer", "The bases to `nearest_gene`; 0 inside it."),
    ],
)
CREDIBLE_SETS = Table(
    "credible_sets.tsv",
    "credible set, with its likeliest variant and the enhancer and genes of most probability",
    [
        _TRAIT,
        _SET,
        *_VARIANT,
        _PROBABILITY,
        Column("variants", "integer", "How many the set has."),
        Column("probability_in_enhancers", "number", "The sum over those in any sample's."),
        *_ITS_ENHANCER,
    ],
)
TRAITS = Table(
    "traits.tsv",
    "trait with at least five variants",
    [
        _TRAIT,
        Column("variants", "integer", "How many were tested."),
        Column("best_sample", "text", "The most significant, if its q-value is 0.05 or less."),
        Column("fold_SAMPLE", "number", "Observed over expected."),
        Column("qvalue_SAMPLE", "number", "The false discovery rate over the whole table."),
        Column(
            "observed_SAMPLE", "number", "The variants, or their probability, in its enhancers."
        ),
    ],
)
CHECKS = Table(
    "checks.tsv",
    "check of a file, a sample or the run",
    [
        Column("sample", "name", "Empty if it concerns the whole run."),
        Column("check", "text", "Its name, as `--override-check` takes it."),
        Column("verdict", "text", "`pass`, `doubtful`, `clear failure` or `could not run`."),
        Column("value", "number", "What was measured."),
        Column("expected_from", "number", "The lower end of the expected range, if it has one."),
        Column("expected_to", "number", "The upper end."),
        Column("message", "text", "The same in words."),
    ],
)

TABLES = [each for each in list(globals().values()) if isinstance(each, Table)]
