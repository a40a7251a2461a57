// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Test which regions change between groups of libraries, or along a time course.
process COMPARE {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-compare:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(counts, stageAs: 'counts/?/*'), path(design, stageAs: 'design/?/*'), path(regions, stageAs: 'regions/?/*'), path(enhancers, stageAs: 'enhancers/?/*'), path(super_enhancers, stageAs: 'super_enhancers/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows)

    output:
    tuple val(meta), path("${prefix}.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.gained.bed", glob: false), optional: true, emit: gained
    tuple val(meta), path("${prefix}.lost.bed", glob: false), optional: true, emit: lost
    tuple val(meta), path("${prefix}.genes.tsv", glob: false), optional: true, emit: genes
    tuple val(meta), path("${prefix}.patterns.tsv", glob: false), optional: true, emit: patterns
    tuple val(meta), path("${prefix}.libraries.tsv", glob: false), optional: true, emit: libraries
    tuple val(meta), path("${prefix}.super_enhancers.tsv", glob: false), optional: true, emit: super_changes
    tuple val(meta), path("${prefix}.compare.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'tsv', gained: 'gained.bed', lost: 'lost.bed', genes: 'genes.tsv', patterns: 'patterns.tsv', libraries: 'libraries.tsv', super_changes: 'super_enhancers.tsv', notes: 'compare.notes.json'], [:])
    """
    ${scriptsOnPath()}
    compare.py \\
        ${given('--counts', counts)} \\
        ${given('--design', design)} \\
        ${given('--regions', regions)} \\
        ${given('--enhancers', enhancers)} \\
        ${given('--super-enhancers', super_enhancers)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'tsv', gained: 'gained.bed', lost: 'lost.bed', genes: 'genes.tsv', patterns: 'patterns.tsv', libraries: 'libraries.tsv', super_changes: 'super_enhancers.tsv', notes: 'compare.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
