// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Call peaks from ChIP, CUT&Tag, CUT&RUN, ATAC or DNase reads.
process CALL_PEAKS {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-call-peaks:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(reads, stageAs: 'reads/?/*'), path(control, stageAs: 'control/?/*'), val(mark), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.narrowPeak", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.call-peaks.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'narrowPeak', notes: 'call-peaks.notes.json'], [:])
    """
    ${scriptsOnPath()}
    call_peaks.py \\
        ${given('--reads', reads)} \\
        ${given('--control', control)} \\
        ${given('--mark', mark)} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'narrowPeak', notes: 'call-peaks.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
