// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Decode one library's reads once, into a compact file of fragments.
process COLLECT_FRAGMENTS {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-collect-fragments:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(reads, stageAs: 'reads/?/*'), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.fragments", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.collect-fragments.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'fragments', notes: 'collect-fragments.notes.json'], [:])
    """
    ${scriptsOnPath()}
    collect_fragments.py \\
        ${given(null, reads)} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'fragments', notes: 'collect-fragments.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
