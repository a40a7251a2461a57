// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Write a run's report: one HTML page that opens anywhere, with no network.
process REPORT {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-report:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(run, stageAs: 'run/?/*'), path(variants, stageAs: 'variants/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows), path(consensus, stageAs: 'consensus/?/*'), path(genes, stageAs: 'genes/?/*'), path(enrichment, stageAs: 'enrichment/?/*'), path(factors, stageAs: 'factors/?/*'), path(traits, stageAs: 'traits/?/*'), path(credible_sets, stageAs: 'credible_sets/?/*'), path(variant_table, stageAs: 'variant_table/?/*'), path(rna, stageAs: 'rna/?/*'), path(changes, stageAs: 'changes/?/*'), path(counts, stageAs: 'counts/?/*'), path(sketch, stageAs: 'sketch/?/*')

    output:
    tuple val(meta), path("${prefix}.report.html", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.igv_session.xml", glob: false), optional: true, emit: igv
    tuple val(meta), path("${prefix}.multiqc/*"), optional: true, emit: multiqc
    tuple val(meta), path("${prefix}.figures/*"), optional: true, emit: figures
    tuple val(meta), path("${prefix}.report.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'report.html', igv: 'igv_session.xml', multiqc: 'multiqc/', figures: 'figures/', notes: 'report.notes.json'], [:])
    """
    ${scriptsOnPath()}
    report.py \\
        ${given('--run', run)} \\
        ${given('--variants', variants)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--consensus', consensus)} \\
        ${given('--genes', genes)} \\
        ${given('--enrichment', enrichment)} \\
        ${given('--factors', factors)} \\
        ${given('--traits', traits)} \\
        ${given('--credible-sets', credible_sets)} \\
        ${given('--variant-table', variant_table)} \\
        ${given('--rna', rna)} \\
        ${given('--changes', changes)} \\
        ${given('--counts', counts)} \\
        ${given('--sketch', sketch)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'report.html', igv: 'igv_session.xml', multiqc: 'multiqc/', figures: 'figures/', notes: 'report.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
