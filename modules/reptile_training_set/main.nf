// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Label regions to train on, from EP300 peaks and an annotation.
process REPTILE_TRAINING_SET {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-reptile-training-set:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(peaks, stageAs: 'peaks/?/*'), path(annotation, stageAs: 'annotation/?/*'), path(genome, stageAs: 'genome/?/*'), path(exclude, stageAs: 'exclude/?/*')

    output:
    tuple val(meta), path("${prefix}.training.bed", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.labels.tsv", glob: false), optional: true, emit: labels
    tuple val(meta), path("${prefix}.reptile-training-set.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'training.bed', labels: 'labels.tsv', notes: 'reptile-training-set.notes.json'], [:])
    """
    ${scriptsOnPath()}
    reptile_training_set.py \\
        ${given('--peaks', peaks)} \\
        ${given('--annotation', annotation)} \\
        ${given('--genome', genome)} \\
        ${given('--exclude', exclude)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'training.bed', labels: 'labels.tsv', notes: 'reptile-training-set.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
