// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Parse an annotation once, into a compact file of genes.
process PREPARE_GENES {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-prepare-genes:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(annotation, stageAs: 'annotation/?/*'), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.genes", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.prepare-genes.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'genes', notes: 'prepare-genes.notes.json'], [:])
    """
    ${scriptsOnPath()}
    prepare_genes.py \\
        ${given(null, annotation)} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'genes', notes: 'prepare-genes.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
