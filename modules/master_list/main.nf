// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Join replicates' open-chromatin peaks into one list that does not overlap itself.
process MASTER_LIST {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-master-list:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(peaks, stageAs: 'peaks/?/*'), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.master_list.bed", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.master-list.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'master_list.bed', notes: 'master-list.notes.json'], [:])
    """
    ${scriptsOnPath()}
    master_list.py \\
        ${given(null, peaks)} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'master_list.bed', notes: 'master-list.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
