// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Find regions whose CG methylation differs between two or more samples.
process CALL_DMRS {
    tag "${meta.id}"
    label 'process_high'
    container "${task.ext.registry ?: 'localhost'}/enhound-call-dmrs:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(files, stageAs: 'input/?/*'), val(file_rows), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.dmrs.bed", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.dmr_sites.tsv", glob: false), optional: true, emit: sites
    tuple val(meta), path("${prefix}.call-dmrs.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'dmrs.bed', sites: 'dmr_sites.tsv', notes: 'call-dmrs.notes.json'], [:])
    """
    ${scriptsOnPath()}
    call_dmrs.py \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'dmrs.bed', sites: 'dmr_sites.tsv', notes: 'call-dmrs.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
