// Written by `make generate`. Edit the step, not this file.
include { given ; touched ; wanted ; written } from '../arguments'

// Test which regions change between two groups of libraries.
process COMPARE {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-compare:${task.ext.image_tag ?: '0.2.0.dev0'}"

    input:
    tuple val(meta), path(counts, stageAs: 'counts/?/*'), path(design, stageAs: 'design/?/*'), val(contrast)

    output:
    tuple val(meta), path("${prefix}.changes.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.compare.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'changes.tsv', notes: 'compare.notes.json'], [:])
    """
    enhound compare \\
        ${given('--counts', counts)} \\
        ${given('--design', design)} \\
        ${given('--contrast', contrast)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'changes.tsv', notes: 'compare.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
