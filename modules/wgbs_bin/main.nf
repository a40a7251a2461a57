// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Turn one sample's methylation calls into a bigWig of levels.
process WGBS_BIN {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-wgbs-bin:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(calls, stageAs: 'calls/?/*'), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.bw", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.wgbs-bin.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'bw', notes: 'wgbs-bin.notes.json'], [:])
    """
    ${scriptsOnPath()}
    wgbs_bin.py \\
        ${given(null, calls)} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'bw', notes: 'wgbs-bin.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
