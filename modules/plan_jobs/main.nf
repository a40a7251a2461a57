// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; wanted ; written } from '../arguments'

// Plan a run from files inspected elsewhere.
process PLAN_JOBS {
    tag "${meta.id}"
    label 'process_planning'
    container "${task.ext.registry ?: 'localhost'}/enhound-plan-jobs:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(inspections, stageAs: 'inspections/?/*'), path(listing, stageAs: 'listing/?/*'), path(model, stageAs: 'model/?/*'), path(gep_model, stageAs: 'gep_model/?/*'), path(link_model, stageAs: 'link_model/?/*'), path(failures, stageAs: 'failures/?/*')

    output:
    tuple val(meta), path("${prefix}.jobs.json", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.plan-jobs.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'jobs.json', notes: 'plan-jobs.notes.json'], [:])
    """
    ${scriptsOnPath()}
    plan_jobs.py \\
        ${given(null, inspections)} \\
        ${given('--listing', listing)} \\
        ${given('--model', model)} \\
        ${given('--gep-model', gep_model)} \\
        ${given('--link-model', link_model)} \\
        ${given('--failures', failures)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    // A stub run needs the real plan.
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'jobs.json', notes: 'plan-jobs.notes.json'], [:])
    """
    ${scriptsOnPath()}
    plan_jobs.py \\
        ${given(null, inspections)} \\
        ${given('--listing', listing)} \\
        ${given('--model', model)} \\
        ${given('--gep-model', gep_model)} \\
        ${given('--link-model', link_model)} \\
        ${given('--failures', failures)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """
}
