// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; touched ; wanted ; written } from '../arguments'

// Score given regions: each gets the highest of its own score and its DMRs'.
process REPTILE_SCORE {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-reptile-score:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(regions, stageAs: 'regions/?/*'), val(sample), path(dmrs, stageAs: 'dmrs/?/*'), path(background, stageAs: 'background/?/*'), path(model, stageAs: 'model/?/*')

    output:
    tuple val(meta), path("${prefix}.reptile.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.reptile-score.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'reptile.tsv', notes: 'reptile-score.notes.json'], [:])
    """
    ${scriptsOnPath()}
    reptile_score.py \\
        ${given('--regions', regions)} \\
        ${given('--sample', sample)} \\
        ${given('--dmrs', dmrs)} \\
        ${given('--background', background)} \\
        ${given('--model', model)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'reptile.tsv', notes: 'reptile-score.notes.json'], [:])
    """
    ${touched(outputs, [:])}
    """
}
