// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Score the chance that each enhancer acts on each gene within 2 Mb.
process LINK_GENES {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-link-genes:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(regions, stageAs: 'regions/?/*'), path(genome, stageAs: 'genome/?/*'), path(annotation, stageAs: 'annotation/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows), path(evidence_files, stageAs: 'evidence/?/*'), val(evidence_file_rows), path(expression, stageAs: 'expression/?/*'), path(ubiquitous_genes, stageAs: 'ubiquitous_genes/?/*'), path(blacklist, stageAs: 'blacklist/?/*'), path(link_model, stageAs: 'link_model/?/*')

    output:
    tuple val(meta), path("${prefix}.region_links.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.links.tsv", glob: false), optional: true, emit: site_links
    tuple val(meta), path("${prefix}.links.bedpe", glob: false), optional: true, emit: bedpe
    tuple val(meta), path("${prefix}.genes.tsv", glob: false), optional: true, emit: genes
    tuple val(meta), path("${prefix}.linked.tsv", glob: false), optional: true, emit: table
    tuple val(meta), path("${prefix}.link-genes.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'region_links.tsv', site_links: 'links.tsv', bedpe: 'links.bedpe', genes: 'genes.tsv', table: 'linked.tsv', notes: 'link-genes.notes.json'], [:])
    """
    ${scriptsOnPath()}
    link_genes.py \\
        ${given('--regions', regions)} \\
        ${given('--genome', genome)} \\
        ${given('--annotation', annotation)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${sheet('evidence', evidence_files, evidence_file_rows, [:])} \\
        ${given('--expression', expression)} \\
        ${given('--ubiquitous-genes', ubiquitous_genes)} \\
        ${given('--blacklist', blacklist)} \\
        ${given('--link-model', link_model)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'region_links.tsv', site_links: 'links.tsv', bedpe: 'links.bedpe', genes: 'genes.tsv', table: 'linked.tsv', notes: 'link-genes.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    sheet('evidence', evidence_files, evidence_file_rows, [:])
    """
    ${touched(outputs, [:])}
    """
}
