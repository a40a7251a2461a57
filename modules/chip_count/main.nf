// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Count reads in bins once, for a control that several marks share.
process CHIP_COUNT {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-chip-count:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(reads, stageAs: 'reads/?/*'), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.counts", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.chip-count.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'counts', notes: 'chip-count.notes.json'], [:])
    """
    ${scriptsOnPath()}
    chip_count.py \\
        ${given(null, reads)} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'counts', notes: 'chip-count.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
