// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Cut positive windows to their DNase, H3K4me1 or H3K27ac peaks, and merge what overlaps.
process GEP_SHRINK {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-gep-shrink:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(files, stageAs: 'input/?/*'), val(file_rows), path(scores, stageAs: 'scores/?/*'), path(genome, stageAs: 'genome/?/*'), path(blacklist, stageAs: 'blacklist/?/*')

    output:
    tuple val(meta), path("${prefix}.gep.bed", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.gep-shrink.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'gep.bed', notes: 'gep-shrink.notes.json'], [:])
    """
    ${scriptsOnPath()}
    gep_shrink.py \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--scores', scores)} \\
        ${given('--genome', genome)} \\
        ${given('--blacklist', blacklist)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'gep.bed', notes: 'gep-shrink.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
