// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Choose the windows that overlap an H3K27ac or H3K9ac peak and no promoter.
process GEP_PRESELECT {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-gep-preselect:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(files, stageAs: 'input/?/*'), val(file_rows), path(genome, stageAs: 'genome/?/*'), path(annotation, stageAs: 'annotation/?/*')

    output:
    tuple val(meta), path("${prefix}.windows.bed", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.gep-preselect.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'windows.bed', notes: 'gep-preselect.notes.json'], [:])
    """
    ${scriptsOnPath()}
    gep_preselect.py \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--genome', genome)} \\
        ${given('--annotation', annotation)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'windows.bed', notes: 'gep-preselect.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
