// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Stitch neighbouring enhancers, and find those with outstanding H3K27ac by ROSE's rule.
process SUPER_ENHANCERS {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-super-enhancers:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(regions, stageAs: 'regions/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows), path(control, stageAs: 'control/?/*'), path(genome, stageAs: 'genome/?/*'), path(links, stageAs: 'links/?/*'), path(annotation, stageAs: 'annotation/?/*')

    output:
    tuple val(meta), path("${prefix}.super_enhancers.bed", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.stitched.tsv", glob: false), optional: true, emit: table
    tuple val(meta), path("${prefix}.super-enhancers.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'super_enhancers.bed', table: 'stitched.tsv', notes: 'super-enhancers.notes.json'], [:])
    """
    ${scriptsOnPath()}
    super_enhancers.py \\
        ${given('--regions', regions)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--control', control)} \\
        ${given('--genome', genome)} \\
        ${given('--links', links)} \\
        ${given('--annotation', annotation)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'super_enhancers.bed', table: 'stitched.tsv', notes: 'super-enhancers.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
