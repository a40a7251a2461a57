// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Fit a model of links to your own CRISPR screen and the screened cells' peaks.
process LINK_TRAIN {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-link-train:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(screen, stageAs: 'screen/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows), path(genome, stageAs: 'genome/?/*'), path(annotation, stageAs: 'annotation/?/*'), path(evidence_files, stageAs: 'evidence/?/*'), val(evidence_file_rows), path(expression, stageAs: 'expression/?/*'), path(ubiquitous_genes, stageAs: 'ubiquitous_genes/?/*')

    output:
    tuple val(meta), path("${prefix}.links.model", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.link-train.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'links.model', notes: 'link-train.notes.json'], [:])
    """
    ${scriptsOnPath()}
    link_train.py \\
        ${given('--screen', screen)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--genome', genome)} \\
        ${given('--annotation', annotation)} \\
        ${sheet('evidence', evidence_files, evidence_file_rows, [:])} \\
        ${given('--expression', expression)} \\
        ${given('--ubiquitous-genes', ubiquitous_genes)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'links.model', notes: 'link-train.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    sheet('evidence', evidence_files, evidence_file_rows, [:])
    """
    ${touched(outputs, [:])}
    """
}
