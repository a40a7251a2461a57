#!/usr/bin/env nextflow

include { helpText ; hideQueries ; runOptions ; requireRegistry } from './workflows/launch'
include { PLAN    } from './workflows/plan'
include { STEPS   } from './workflows/steps'
include { RESULTS } from './workflows/results'

workflow {
    if (params.help) {
        log.info(helpText())
    }
    else {
        def options = runOptions(params)
        requireRegistry(params.registry)
        hideQueries()

        PLAN(options)
        STEPS(PLAN.out.request, PLAN.out.plan)
        RESULTS(PLAN.out.request, PLAN.out.plan, STEPS.out.last, STEPS.out.made, file(params.outdir, glob: false))
    }
}
