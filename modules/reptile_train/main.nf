// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Fit a model to labelled regions, by the paper's recipe unless told otherwise.
process REPTILE_TRAIN {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-reptile-train:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(regions, stageAs: 'regions/?/*'), path(dmrs, stageAs: 'dmrs/?/*'), path(background, stageAs: 'background/?/*'), path(labels, stageAs: 'labels/?/*'), val(sample)

    output:
    tuple val(meta), path("${prefix}.reptile.model", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.reptile-train.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'reptile.model', notes: 'reptile-train.notes.json'], [:])
    """
    ${scriptsOnPath()}
    reptile_train.py \\
        ${given('--regions', regions)} \\
        ${given('--dmrs', dmrs)} \\
        ${given('--background', background)} \\
        ${given('--labels', labels)} \\
        ${given('--sample', sample)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'reptile.model', notes: 'reptile-train.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
