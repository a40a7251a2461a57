// Written by `make generate`. Edit the step, not this file.
include { PREPARE_GENES } from '../modules/prepare_genes'
include { WGBS_COUNT } from '../modules/wgbs_count'
include { WGBS_BIN } from '../modules/wgbs_bin'
include { COLLECT_FRAGMENTS } from '../modules/collect_fragments'
include { CHIP_FOLD_CHANGE } from '../modules/chip_fold_change'
include { CALL_PEAKS } from '../modules/call_peaks'
include { CONVERT_TRACK } from '../modules/convert_track'
include { PREPARE_SAMPLE } from '../modules/prepare_sample'
include { PROFILE_SAMPLE } from '../modules/profile_sample'
include { CHECK_SAMPLES } from '../modules/check_samples'
include { CALL_DMRS } from '../modules/call_dmrs'
include { REPTILE_TRAINING_SET } from '../modules/reptile_training_set'
include { REPTILE_FEATURES } from '../modules/reptile_features'
include { REPTILE_TRAIN } from '../modules/reptile_train'
include { REPTILE_REFERENCES } from '../modules/reptile_references'
include { REPTILE_PREDICT } from '../modules/reptile_predict'
include { REPTILE_SCORE } from '../modules/reptile_score'
include { GEP_TRAINING_SET } from '../modules/gep_training_set'
include { GEP_TRAIN } from '../modules/gep_train'
include { GEP_PREDICT } from '../modules/gep_predict'
include { COMBINE } from '../modules/combine'
include { LINK_GENES } from '../modules/link_genes'
include { ACTIVITY_SCORE } from '../modules/activity_score'
include { SUPER_ENHANCERS } from '../modules/super_enhancers'
include { CONSENSUS } from '../modules/consensus'
include { COUNT_REGIONS } from '../modules/count_regions'
include { COMPARE } from '../modules/compare'
include { ENRICH_SUBSETS } from '../modules/enrich_subsets'
include { ENRICH_RNA } from '../modules/enrich_rna'
include { LINK_VARIANTS } from '../modules/link_variants'
include { HUB } from '../modules/hub'
include { RECORD_RUN } from '../modules/record_run'
include { REPORT_SAMPLE } from '../modules/report_sample'
include { REPORT } from '../modules/report'
include { RUN_JOBS as METHYLATION } from './shared'
include { RUN_JOBS as READS } from './shared'
include { RUN_JOBS as PREPARE } from './shared'
include { RUN_JOBS as ANSWER } from './shared'
include { REPLAN as REPLAN_1 } from './plan'
include { REPLAN as REPLAN_2 } from './plan'
include { REPLAN as REPLAN_3 } from './plan'
include { ready ; readyToShare ; taken ; texts ; withMade ; withShared } from './files'

// Fan the jobs out. Each step may read whatever the steps above it made. After each round, the run
// is planned again without the samples that have failed.
workflow STEPS {
    take:
    request // the input of PLAN_JOBS, and the user's files
    first   // the first plan

    main:
    def files = request.flatMap { known -> known.paths.collect { at, path -> [at, path] } }
    def jobs = null
    def plan = first
    jobs = taken(plan, 0, ['prepare-genes', 'wgbs-count', 'wgbs-bin', 'METHYLATION', 'collect-fragments', 'chip-fold-change', 'call-peaks', 'READS', 'convert-track', 'prepare-sample', 'profile-sample', 'PREPARE'])
    files = files.mix(texts(plan, false))
    PREPARE_GENES(ready('prepare-genes', jobs, files))
    files = withMade(files, [output: PREPARE_GENES.out.output, notes: PREPARE_GENES.out.notes])
    WGBS_COUNT(ready('wgbs-count', jobs, files))
    files = withMade(files, [output: WGBS_COUNT.out.output, notes: WGBS_COUNT.out.notes])
    WGBS_BIN(ready('wgbs-bin', jobs, files))
    files = withMade(files, [output: WGBS_BIN.out.output, notes: WGBS_BIN.out.notes])
    METHYLATION(readyToShare('METHYLATION', jobs, files))
    files = withShared(files, METHYLATION.out.made)
    COLLECT_FRAGMENTS(ready('collect-fragments', jobs, files))
    files = withMade(files, [output: COLLECT_FRAGMENTS.out.output, notes: COLLECT_FRAGMENTS.out.notes])
    CHIP_FOLD_CHANGE(ready('chip-fold-change', jobs, files))
    files = withMade(files, [output: CHIP_FOLD_CHANGE.out.output, model_track: CHIP_FOLD_CHANGE.out.model_track, notes: CHIP_FOLD_CHANGE.out.notes])
    CALL_PEAKS(ready('call-peaks', jobs, files))
    files = withMade(files, [output: CALL_PEAKS.out.output, notes: CALL_PEAKS.out.notes])
    READS(readyToShare('READS', jobs, files))
    files = withShared(files, READS.out.made)
    CONVERT_TRACK(ready('convert-track', jobs, files))
    files = withMade(files, [output: CONVERT_TRACK.out.output, notes: CONVERT_TRACK.out.notes])
    PREPARE_SAMPLE(ready('prepare-sample', jobs, files))
    files = withMade(files, [output: PREPARE_SAMPLE.out.output, signal: PREPARE_SAMPLE.out.signal, sites: PREPARE_SAMPLE.out.sites, ranked_peaks: PREPARE_SAMPLE.out.ranked_peaks, notes: PREPARE_SAMPLE.out.notes])
    PROFILE_SAMPLE(ready('profile-sample', jobs, files))
    files = withMade(files, [output: PROFILE_SAMPLE.out.output, notes: PROFILE_SAMPLE.out.notes])
    PREPARE(readyToShare('PREPARE', jobs, files))
    files = withShared(files, PREPARE.out.made)

    plan = REPLAN_1(request, plan, files)
    jobs = taken(plan, 1, ['check-samples'])
    CHECK_SAMPLES(ready('check-samples', jobs, files))
    files = withMade(files, [output: CHECK_SAMPLES.out.output, notes: CHECK_SAMPLES.out.notes])

    plan = REPLAN_2(request, plan, files)
    jobs = taken(plan, 2, ['call-dmrs', 'reptile-training-set', 'reptile-features', 'reptile-train', 'reptile-references', 'reptile-predict', 'reptile-score', 'gep-training-set', 'gep-train', 'gep-predict', 'combine', 'link-genes', 'activity-score', 'super-enhancers', 'ANSWER'])
    CALL_DMRS(ready('call-dmrs', jobs, files))
    files = withMade(files, [output: CALL_DMRS.out.output, sites: CALL_DMRS.out.sites, notes: CALL_DMRS.out.notes])
    REPTILE_TRAINING_SET(ready('reptile-training-set', jobs, files))
    files = withMade(files, [output: REPTILE_TRAINING_SET.out.output, labels: REPTILE_TRAINING_SET.out.labels, notes: REPTILE_TRAINING_SET.out.notes])
    REPTILE_FEATURES(ready('reptile-features', jobs, files))
    files = withMade(files, [regions: REPTILE_FEATURES.out.regions, dmrs: REPTILE_FEATURES.out.dmrs, background: REPTILE_FEATURES.out.background, notes: REPTILE_FEATURES.out.notes])
    REPTILE_TRAIN(ready('reptile-train', jobs, files))
    files = withMade(files, [output: REPTILE_TRAIN.out.output, notes: REPTILE_TRAIN.out.notes])
    REPTILE_REFERENCES(ready('reptile-references', jobs, files))
    files = withMade(files, [output: REPTILE_REFERENCES.out.output, notes: REPTILE_REFERENCES.out.notes])
    REPTILE_PREDICT(ready('reptile-predict', jobs, files))
    files = withMade(files, [output: REPTILE_PREDICT.out.output, scores: REPTILE_PREDICT.out.scores, notes: REPTILE_PREDICT.out.notes])
    REPTILE_SCORE(ready('reptile-score', jobs, files))
    files = withMade(files, [output: REPTILE_SCORE.out.output, notes: REPTILE_SCORE.out.notes])
    GEP_TRAINING_SET(ready('gep-training-set', jobs, files))
    files = withMade(files, [output: GEP_TRAINING_SET.out.output, bed: GEP_TRAINING_SET.out.bed, notes: GEP_TRAINING_SET.out.notes])
    GEP_TRAIN(ready('gep-train', jobs, files))
    files = withMade(files, [output: GEP_TRAIN.out.output, importances: GEP_TRAIN.out.importances, cross_validation: GEP_TRAIN.out.cross_validation, notes: GEP_TRAIN.out.notes])
    GEP_PREDICT(ready('gep-predict', jobs, files))
    files = withMade(files, [output: GEP_PREDICT.out.output, calls: GEP_PREDICT.out.calls, notes: GEP_PREDICT.out.notes])
    COMBINE(ready('combine', jobs, files))
    files = withMade(files, [output: COMBINE.out.output, table: COMBINE.out.table, promoter_proximal: COMBINE.out.promoter_proximal, states: COMBINE.out.states, notes: COMBINE.out.notes])
    LINK_GENES(ready('link-genes', jobs, files))
    files = withMade(files, [output: LINK_GENES.out.output, site_links: LINK_GENES.out.site_links, bedpe: LINK_GENES.out.bedpe, genes: LINK_GENES.out.genes, table: LINK_GENES.out.table, notes: LINK_GENES.out.notes])
    ACTIVITY_SCORE(ready('activity-score', jobs, files))
    files = withMade(files, [output: ACTIVITY_SCORE.out.output, notes: ACTIVITY_SCORE.out.notes])
    SUPER_ENHANCERS(ready('super-enhancers', jobs, files))
    files = withMade(files, [output: SUPER_ENHANCERS.out.output, table: SUPER_ENHANCERS.out.table, notes: SUPER_ENHANCERS.out.notes])
    ANSWER(readyToShare('ANSWER', jobs, files))
    files = withShared(files, ANSWER.out.made)

    plan = REPLAN_3(request, plan, files)
    jobs = taken(plan, 3, ['consensus', 'count-regions', 'compare', 'enrich-subsets', 'enrich-rna', 'link-variants', 'hub', 'record-run', 'report-sample', 'report'])
    files = files.mix(texts(plan, true))
    CONSENSUS(ready('consensus', jobs, files))
    files = withMade(files, [output: CONSENSUS.out.output, bed: CONSENSUS.out.bed, site_calls: CONSENSUS.out.site_calls, notes: CONSENSUS.out.notes])
    COUNT_REGIONS(ready('count-regions', jobs, files))
    files = withMade(files, [output: COUNT_REGIONS.out.output, design: COUNT_REGIONS.out.design, notes: COUNT_REGIONS.out.notes])
    COMPARE(ready('compare', jobs, files))
    files = withMade(files, [output: COMPARE.out.output, gained: COMPARE.out.gained, lost: COMPARE.out.lost, genes: COMPARE.out.genes, patterns: COMPARE.out.patterns, libraries: COMPARE.out.libraries, super_changes: COMPARE.out.super_changes, notes: COMPARE.out.notes])
    ENRICH_SUBSETS(ready('enrich-subsets', jobs, files))
    files = withMade(files, [output: ENRICH_SUBSETS.out.output, factors: ENRICH_SUBSETS.out.factors, logos: ENRICH_SUBSETS.out.logos, notes: ENRICH_SUBSETS.out.notes])
    ENRICH_RNA(ready('enrich-rna', jobs, files))
    files = withMade(files, [output: ENRICH_RNA.out.output, notes: ENRICH_RNA.out.notes])
    LINK_VARIANTS(ready('link-variants', jobs, files))
    files = withMade(files, [output: LINK_VARIANTS.out.output, credible_sets: LINK_VARIANTS.out.credible_sets, traits: LINK_VARIANTS.out.traits, notes: LINK_VARIANTS.out.notes])
    HUB(ready('hub', jobs, files))
    files = withMade(files, [output: HUB.out.output, notes: HUB.out.notes])
    RECORD_RUN(ready('record-run', jobs, files))
    files = withMade(files, [output: RECORD_RUN.out.output, notes: RECORD_RUN.out.notes])
    REPORT_SAMPLE(ready('report-sample', jobs, files))
    files = withMade(files, [output: REPORT_SAMPLE.out.output, notes: REPORT_SAMPLE.out.notes])
    REPORT(ready('report', jobs, files))
    files = withMade(files, [output: REPORT.out.output, igv: REPORT.out.igv, multiqc: REPORT.out.multiqc, figures: REPORT.out.figures, notes: REPORT.out.notes])

    emit:
    last = plan
    made = files // [name, path]
}
