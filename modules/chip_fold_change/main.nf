// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Turn ChIP and control reads into a bigWig of log2 fold change.
process CHIP_FOLD_CHANGE {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-chip-fold-change:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(chip, stageAs: 'chip/?/*'), path(control, stageAs: 'control/?/*'), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.bw", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.model.bw", glob: false), optional: true, emit: model_track
    tuple val(meta), path("${prefix}.chip-fold-change.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'bw', model_track: 'model.bw', notes: 'chip-fold-change.notes.json'], [:])
    """
    ${scriptsOnPath()}
    chip_fold_change.py \\
        ${given('--chip', chip)} \\
        ${given('--control', control)} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'bw', model_track: 'model.bw', notes: 'chip-fold-change.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
