// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Fit a random forest or an SVM, choosing its parameters by cross-validation.
process GEP_TRAIN {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-gep-train:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(tables, stageAs: 'tables/?/*'), path(screen, stageAs: 'screen/?/*')

    output:
    tuple val(meta), path("${prefix}.gep.model", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.importances.tsv", glob: false), optional: true, emit: importances
    tuple val(meta), path("${prefix}.cross_validation.tsv", glob: false), optional: true, emit: cross_validation
    tuple val(meta), path("${prefix}.gep-train.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'gep.model', importances: 'importances.tsv', cross_validation: 'cross_validation.tsv', notes: 'gep-train.notes.json'], [:])
    """
    ${scriptsOnPath()}
    gep_train.py \\
        ${given(null, tables)} \\
        ${given('--screen', screen)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'gep.model', importances: 'importances.tsv', cross_validation: 'cross_validation.tsv', notes: 'gep-train.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
