// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Cross-validate REPTILE's recipe (--regions) or GEP's (--table) on your labels.
process EVALUATE_MODEL {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-evaluate-model:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(regions, stageAs: 'regions/?/*'), path(dmrs, stageAs: 'dmrs/?/*'), path(background, stageAs: 'background/?/*'), path(labels, stageAs: 'labels/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows), path(table, stageAs: 'table/?/*')

    output:
    tuple val(meta), path("${prefix}.evaluation.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.importances.tsv", glob: false), optional: true, emit: importances
    tuple val(meta), path("${prefix}.evaluate-model.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'evaluation.tsv', importances: 'importances.tsv', notes: 'evaluate-model.notes.json'], [:])
    """
    ${scriptsOnPath()}
    evaluate_model.py \\
        ${given('--regions', regions)} \\
        ${given('--dmrs', dmrs)} \\
        ${given('--background', background)} \\
        ${given('--labels', labels)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--table', table)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'evaluation.tsv', importances: 'importances.tsv', notes: 'evaluate-model.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
