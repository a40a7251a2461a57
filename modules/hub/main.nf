// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Write a UCSC track hub of enhancers, super-enhancers, changes, links and signal.
process HUB {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-hub:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(genome, stageAs: 'genome/?/*'), path(tables, stageAs: 'tables/?/*'), val(table_rows), path(files, stageAs: 'input/?/*'), val(file_rows), path(changes, stageAs: 'changes/?/*')

    output:
    tuple val(meta), path("${prefix}.hub/*"), optional: true, emit: output
    tuple val(meta), path("${prefix}.hub.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'hub/', notes: 'hub.notes.json'], [:])
    """
    ${scriptsOnPath()}
    hub.py \\
        ${given('--genome', genome)} \\
        ${sheet('tables', tables, table_rows, [:])} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--changes', changes)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'hub/', notes: 'hub.notes.json'], [:])
    sheet('tables', tables, table_rows, [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
