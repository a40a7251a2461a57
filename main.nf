#!/usr/bin/env nextflow

include { PLAN  } from './workflows/plan'
include { STEPS } from './workflows/steps'

workflow {
    if (!params.input) {
        error('Give a samplesheet with --input. The other parameters are those of `enhound run --help`.')
    }
    def own = ['outdir', 'registry', 'image_tag']
    def options = params
        .findAll { name, value -> !(name in own) && value != null }
        .collectEntries { name, value -> [name, value instanceof List ? value : value.toString()] }

    PLAN(options)
    STEPS(PLAN.out.jobs, PLAN.out.files)

    channel.topic('versions')
        .map { process, _tool, version -> "${process.tokenize(':').last()}: ${version}".toString() }
        .mix(channel.of("Nextflow: ${nextflow.version}".toString()))
        .unique()
        .collectFile(name: 'versions.yml', storeDir: "${params.outdir}/pipeline_info", newLine: true, sort: true)
}
