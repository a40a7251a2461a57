// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Test calls for enrichment. The files that you give decide what is tested.
process ENRICH {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-enrich:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(regions, stageAs: 'regions/?/*'), path(genome, stageAs: 'genome/?/*'), path(background, stageAs: 'background/?/*'), path(gwas, stageAs: 'gwas/?/*'), path(motifs, stageAs: 'motifs/?/*'), path(super_enhancers, stageAs: 'super_enhancers/?/*'), path(gene_sets, stageAs: 'gene_sets/?/*'), path(rna_changes, stageAs: 'rna_changes/?/*'), path(overlap, stageAs: 'overlap/?/*'), path(eqtls, stageAs: 'eqtls/?/*'), path(expression, stageAs: 'expression/?/*'), path(annotation, stageAs: 'annotation/?/*'), path(blacklist, stageAs: 'blacklist/?/*')

    output:
    tuple val(meta), path("${prefix}.enrichment.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.hits.tsv", glob: false), optional: true, emit: hits
    tuple val(meta), path("${prefix}.factors.tsv", glob: false), optional: true, emit: factors
    tuple val(meta), path("${prefix}.logos.svg", glob: false), optional: true, emit: logos
    tuple val(meta), path("${prefix}.rna.tsv", glob: false), optional: true, emit: rna_genes
    tuple val(meta), path("${prefix}.enrich.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'enrichment.tsv', hits: 'hits.tsv', factors: 'factors.tsv', logos: 'logos.svg', rna_genes: 'rna.tsv', notes: 'enrich.notes.json'], [:])
    """
    ${scriptsOnPath()}
    enrich.py \\
        ${given('--regions', regions)} \\
        ${given('--genome', genome)} \\
        ${given('--background', background)} \\
        ${given('--gwas', gwas)} \\
        ${given('--motifs', motifs)} \\
        ${given('--super-enhancers', super_enhancers)} \\
        ${given('--gene-sets', gene_sets)} \\
        ${given('--rna-changes', rna_changes)} \\
        ${given('--overlap', overlap)} \\
        ${given('--eqtls', eqtls)} \\
        ${given('--expression', expression)} \\
        ${given('--annotation', annotation)} \\
        ${given('--blacklist', blacklist)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'enrichment.tsv', hits: 'hits.tsv', factors: 'factors.tsv', logos: 'logos.svg', rna_genes: 'rna.tsv', notes: 'enrich.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
