// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Tabulate the features of known enhancers and of as many matched negatives.
process GEP_TRAINING_SET {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-gep-training-set:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(files, stageAs: 'input/?/*'), val(file_rows), path(positives, stageAs: 'positives/?/*'), path(genome, stageAs: 'genome/?/*'), path(annotation, stageAs: 'annotation/?/*'), path(negatives, stageAs: 'negatives/?/*'), path(genes, stageAs: 'genes/?/*'), path(heterochromatin, stageAs: 'heterochromatin/?/*')

    output:
    tuple val(meta), path("${prefix}.gep_training.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.gep_training.bed", glob: false), optional: true, emit: bed
    tuple val(meta), path("${prefix}.gep-training-set.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'gep_training.tsv', bed: 'gep_training.bed', notes: 'gep-training-set.notes.json'], [:])
    """
    ${scriptsOnPath()}
    gep_training_set.py \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--positives', positives)} \\
        ${given('--genome', genome)} \\
        ${given('--annotation', annotation)} \\
        ${given('--negatives', negatives)} \\
        ${given('--genes', genes)} \\
        ${given('--heterochromatin', heterochromatin)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'gep_training.tsv', bed: 'gep_training.bed', notes: 'gep-training-set.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
