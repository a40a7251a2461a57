// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Reduce each of a sample's files to what the checks for mix-ups need.
process PROFILE_SAMPLE {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-profile-sample:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(files, stageAs: 'input/?/*'), val(file_rows), path(genome, stageAs: 'genome/?/*'), path(control_files, stageAs: 'controls/?/*'), val(control_file_rows), path(annotation, stageAs: 'annotation/?/*'), path(blacklist, stageAs: 'blacklist/?/*')

    output:
    tuple val(meta), path("${prefix}.profiles", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.profile-sample.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'profiles', notes: 'profile-sample.notes.json'], [:])
    """
    ${scriptsOnPath()}
    profile_sample.py \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--genome', genome)} \\
        ${sheet('controls', control_files, control_file_rows, [sample: meta.id])} \\
        ${given('--annotation', annotation)} \\
        ${given('--blacklist', blacklist)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'profiles', notes: 'profile-sample.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    sheet('controls', control_files, control_file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
