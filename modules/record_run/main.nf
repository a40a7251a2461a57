// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Write run.json: versions, options, input checksums, models, and each step's findings.
process RECORD_RUN {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-record-run:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(outline, stageAs: 'outline/?/*'), path(step_notes, stageAs: 'step_notes/?/*')

    output:
    tuple val(meta), path("${prefix}.run.json", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.record-run.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'run.json', notes: 'record-run.notes.json'], [:])
    """
    ${scriptsOnPath()}
    record_run.py \\
        ${given('--outline', outline)} \\
        ${given('--step-notes', step_notes)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'run.json', notes: 'record-run.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
