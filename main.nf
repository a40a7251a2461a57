#!/usr/bin/env nextflow

include { showFailureIn } from './workflows/failure'
include { helpText ; hideSecrets ; requireRegistry ; requireSessionId ; resultsFolder ; runOptions ; sharesTasks } from './workflows/launch'
include { PLAN    } from './workflows/plan'
include { STEPS   } from './workflows/steps'
include { RESULTS } from './workflows/results'

workflow {
    main:
    def results = channel.empty()
    if (params.help) {
        log.info(helpText())
    }
    else {
        def outdir = resultsFolder(params.outdir)
        showFailureIn(outdir)
        def options = runOptions(params)
        requireSessionId(args)
        requireRegistry(params.registry)
        hideSecrets()

        PLAN(options, sharesTasks(params))
        STEPS(PLAN.out.request, PLAN.out.plan)
        results = RESULTS(PLAN.out.request, PLAN.out.plan, STEPS.out.last, STEPS.out.made, outdir)
    }

    publish:
    results = results
}

output {
    results {
        path { result -> result.file >> result.target }
    }
}
