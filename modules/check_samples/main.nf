// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Look for swapped files, marks and samples, and for files of another assembly.
process CHECK_SAMPLES {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-check-samples:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(profiles, stageAs: 'profiles/?/*')

    output:
    tuple val(meta), path("${prefix}.checks.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.check-samples.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'checks.tsv', notes: 'check-samples.notes.json'], [:])
    """
    ${scriptsOnPath()}
    check_samples.py \\
        ${given(null, profiles)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'checks.tsv', notes: 'check-samples.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
