// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Sum a cohort's bigWigs once, so that predicting in a sample reads only that sample's.
process REPTILE_REFERENCES {
    tag "${meta.id}"
    label 'process_high'
    container "${task.ext.registry ?: 'localhost'}/enhound-reptile-references:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(files, stageAs: 'input/?/*'), val(file_rows), path(dmrs, stageAs: 'dmrs/?/*'), path(genome, stageAs: 'genome/?/*'), path(model, stageAs: 'model/?/*')

    output:
    tuple val(meta), path("${prefix}.references", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.reptile-references.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'references', notes: 'reptile-references.notes.json'], [:])
    """
    ${scriptsOnPath()}
    reptile_references.py \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--dmrs', dmrs)} \\
        ${given('--genome', genome)} \\
        ${given('--model', model)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'references', notes: 'reptile-references.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
