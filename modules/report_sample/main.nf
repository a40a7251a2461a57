// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Draw one sample's part of the report, and measure its marks at the cohort's sites.
process REPORT_SAMPLE {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-report-sample:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(enhancers, stageAs: 'enhancers/?/*'), path(genome, stageAs: 'genome/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows), path(links, stageAs: 'links/?/*'), path(genes, stageAs: 'genes/?/*'), path(stitched, stageAs: 'stitched/?/*'), path(promoter_proximal, stageAs: 'promoter_proximal/?/*'), path(consensus, stageAs: 'consensus/?/*')

    output:
    tuple val(meta), path("${prefix}.sketch", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.report-sample.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'sketch', notes: 'report-sample.notes.json'], [:])
    """
    ${scriptsOnPath()}
    report_sample.py \\
        ${given('--enhancers', enhancers)} \\
        ${given('--genome', genome)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--links', links)} \\
        ${given('--genes', genes)} \\
        ${given('--stitched', stitched)} \\
        ${given('--promoter-proximal', promoter_proximal)} \\
        ${given('--consensus', consensus)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'sketch', notes: 'report-sample.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
