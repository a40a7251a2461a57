// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Judge any tool's calls or scores, by every measure that the inputs allow.
process EVALUATE {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-evaluate:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(calls, stageAs: 'calls/?/*'), path(scores, stageAs: 'scores/?/*'), path(labels, stageAs: 'labels/?/*'), path(regions, stageAs: 'regions/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows), path(annotation, stageAs: 'annotation/?/*'), path(dhs, stageAs: 'dhs/?/*'), path(tfbs, stageAs: 'tfbs/?/*'), path(evidence_files, stageAs: 'evidence/?/*'), val(evidence_file_rows), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.evaluation.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.evaluate.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'evaluation.tsv', notes: 'evaluate.notes.json'], [:])
    """
    ${scriptsOnPath()}
    evaluate.py \\
        ${given('--calls', calls)} \\
        ${given('--scores', scores)} \\
        ${given('--labels', labels)} \\
        ${given('--regions', regions)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--annotation', annotation)} \\
        ${given('--dhs', dhs)} \\
        ${given('--tfbs', tfbs)} \\
        ${sheet('evidence', evidence_files, evidence_file_rows, [:])} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'evaluation.tsv', notes: 'evaluate.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    sheet('evidence', evidence_files, evidence_file_rows, [:])
    """
    ${touched(outputs, [:])}
    """
}
