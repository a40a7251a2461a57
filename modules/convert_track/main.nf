// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Turn a bigWig of linear signal into the log2 enrichment that models read.
process CONVERT_TRACK {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-convert-track:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(track, stageAs: 'track/?/*')

    output:
    tuple val(meta), path("${prefix}.model.bw", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.convert-track.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'model.bw', notes: 'convert-track.notes.json'], [:])
    """
    ${scriptsOnPath()}
    convert_track.py \\
        ${given(null, track)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'model.bw', notes: 'convert-track.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
