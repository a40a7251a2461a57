// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Draw a figure from a run's results: a locus, heat maps, or any plot of the report.
process PLOT {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-plot:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(results, stageAs: 'results/?/*'), val(figure), path(sites, stageAs: 'sites/?/*'), path(variants, stageAs: 'variants/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows), path(consensus, stageAs: 'consensus/?/*')

    output:
    tuple val(meta), path("${prefix}.figure.pdf", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.numbers.tsv", glob: false), optional: true, emit: numbers
    tuple val(meta), path("${prefix}.caption.txt", glob: false), optional: true, emit: caption
    tuple val(meta), path("${prefix}.plot.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'figure.pdf', numbers: 'numbers.tsv', caption: 'caption.txt', notes: 'plot.notes.json'], [:])
    """
    ${scriptsOnPath()}
    plot.py \\
        ${given('--results', results)} \\
        ${given('--figure', figure)} \\
        ${given('--sites', sites)} \\
        ${given('--variants', variants)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--consensus', consensus)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'figure.pdf', numbers: 'numbers.tsv', caption: 'caption.txt', notes: 'plot.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
