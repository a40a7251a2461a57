#!/usr/bin/env nextflow

include { PLAN  } from './workflows/plan'
include { STEPS } from './workflows/steps'

// Nextflow's own codes are 0 and 1. The hook runs once it has published everything.
def exitWith(code) {
    def run = workflow
    Runtime.runtime.addShutdownHook(new Thread({ run.success ? Runtime.runtime.halt(code) : null }))
}

workflow {
    if (!params.input) {
        error('Give a samplesheet with --input. The other parameters are those of `enhound run --help`.')
    }
    def own = ['outdir', 'registry', 'image_tag']
    def options = params
        .findAll { name, value -> !(name in own) && value != null }
        .collectEntries { name, value -> [name, value instanceof List ? value : value.toString()] }

    PLAN(options)
    STEPS(PLAN.out.request, PLAN.out.plan)

    STEPS.out.combine(PLAN.out.plan).subscribe { last, first ->
        (last.warnings - first.warnings).each { line -> log.warn(line) }
        if (last.left_out) {
            log.warn("The run goes on without ${last.left_out.join(', ')}, and will end with exit code 3.")
            exitWith(3)
        }
    }

    channel.topic('versions')
        .map { process, _tool, version -> "${process.tokenize(':').last()}: ${version}".toString() }
        .mix(channel.of("Nextflow: ${nextflow.version}".toString()))
        .unique()
        .collectFile(name: 'versions.yml', storeDir: "${params.outdir}/pipeline_info", newLine: true, sort: true)
}
