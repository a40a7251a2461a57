// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Test whether genes follow their enhancers, and list those that do.
process ENRICH_RNA {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-enrich-rna:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(rna_changes, stageAs: 'rna_changes/?/*'), val(contrast), path(sites, stageAs: 'sites/?/*'), path(annotation, stageAs: 'annotation/?/*'), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.rna.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.enrich-rna.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'rna.tsv', notes: 'enrich-rna.notes.json'], [:])
    """
    ${scriptsOnPath()}
    enrich_rna.py \\
        ${given('--rna-changes', rna_changes)} \\
        ${given('--contrast', contrast)} \\
        ${given('--sites', sites)} \\
        ${given('--annotation', annotation)} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'rna.tsv', notes: 'enrich-rna.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
