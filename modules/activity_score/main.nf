// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Score regions by independent evidence of activity, and name their target genes.
process ACTIVITY_SCORE {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-activity-score:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(regions, stageAs: 'regions/?/*'), path(evidence_files, stageAs: 'evidence/?/*'), val(evidence_file_rows), path(files, stageAs: 'input/?/*'), val(file_rows), path(genome, stageAs: 'genome/?/*'), path(annotation, stageAs: 'annotation/?/*')

    output:
    tuple val(meta), path("${prefix}.enhancers.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.activity-score.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'enhancers.tsv', notes: 'activity-score.notes.json'], [:])
    """
    ${scriptsOnPath()}
    activity_score.py \\
        ${given('--regions', regions)} \\
        ${sheet('evidence', evidence_files, evidence_file_rows, [:])} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--genome', genome)} \\
        ${given('--annotation', annotation)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'enhancers.tsv', notes: 'activity-score.notes.json'], [:])
    sheet('evidence', evidence_files, evidence_file_rows, [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
