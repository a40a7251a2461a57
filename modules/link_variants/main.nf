// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Give each variant its enhancer, samples and genes, and test traits in each sample.
process LINK_VARIANTS {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-link-variants:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(variants, stageAs: 'variants/?/*'), path(enhancers, stageAs: 'enhancers/?/*'), val(sample), path(genome, stageAs: 'genome/?/*'), path(annotation, stageAs: 'annotation/?/*'), path(blacklist, stageAs: 'blacklist/?/*')

    output:
    tuple val(meta), path("${prefix}.variants.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.credible_sets.tsv", glob: false), optional: true, emit: credible_sets
    tuple val(meta), path("${prefix}.traits.tsv", glob: false), optional: true, emit: traits
    tuple val(meta), path("${prefix}.link-variants.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'variants.tsv', credible_sets: 'credible_sets.tsv', traits: 'traits.tsv', notes: 'link-variants.notes.json'], [:])
    """
    ${scriptsOnPath()}
    link_variants.py \\
        ${given('--variants', variants)} \\
        ${given('--enhancers', enhancers)} \\
        ${given('--sample', sample)} \\
        ${given('--genome', genome)} \\
        ${given('--annotation', annotation)} \\
        ${given('--blacklist', blacklist)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'variants.tsv', credible_sets: 'credible_sets.tsv', traits: 'traits.tsv', notes: 'link-variants.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
