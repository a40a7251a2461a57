// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Test each group's specific sites, and any others, against the rest of the consensus.
process ENRICH_SUBSETS {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-enrich-subsets:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(consensus, stageAs: 'consensus/?/*'), path(evidence_files, stageAs: 'evidence/?/*'), val(evidence_file_rows), path(genome, stageAs: 'genome/?/*'), path(subset, stageAs: 'subset/?/*'), path(changes, stageAs: 'changes/?/*'), path(motifs, stageAs: 'motifs/?/*'), path(gene_sets, stageAs: 'gene_sets/?/*'), path(annotation, stageAs: 'annotation/?/*'), path(expression, stageAs: 'expression/?/*'), path(super_enhancers, stageAs: 'super_enhancers/?/*'), path(blacklist, stageAs: 'blacklist/?/*')

    output:
    tuple val(meta), path("${prefix}.enrichment.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.factors.tsv", glob: false), optional: true, emit: factors
    tuple val(meta), path("${prefix}.factors.svg", glob: false), optional: true, emit: logos
    tuple val(meta), path("${prefix}.enrich-subsets.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'enrichment.tsv', factors: 'factors.tsv', logos: 'factors.svg', notes: 'enrich-subsets.notes.json'], [:])
    """
    ${scriptsOnPath()}
    enrich_subsets.py \\
        ${given('--consensus', consensus)} \\
        ${sheet('evidence', evidence_files, evidence_file_rows, [:])} \\
        ${given('--genome', genome)} \\
        ${given('--subset', subset)} \\
        ${given('--changes', changes)} \\
        ${given('--motifs', motifs)} \\
        ${given('--gene-sets', gene_sets)} \\
        ${given('--annotation', annotation)} \\
        ${given('--expression', expression)} \\
        ${given('--super-enhancers', super_enhancers)} \\
        ${given('--blacklist', blacklist)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'enrichment.tsv', factors: 'factors.tsv', logos: 'factors.svg', notes: 'enrich-subsets.notes.json'], [:])
    sheet('evidence', evidence_files, evidence_file_rows, [:])
    """
    ${touched(outputs, [:])}
    """
}
