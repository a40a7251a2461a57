// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// List a cohort's enhancers, score each in every sample, and find the specific ones.
process CONSENSUS {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-consensus:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(enhancers, stageAs: 'enhancers/?/*'), val(sample), path(genome, stageAs: 'genome/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows), path(calls_files, stageAs: 'calls/?/*'), val(calls_file_rows), path(states, stageAs: 'states/?/*'), path(annotation, stageAs: 'annotation/?/*'), path(dmrs, stageAs: 'dmrs/?/*'), path(blacklist, stageAs: 'blacklist/?/*'), path(sites, stageAs: 'sites/?/*')

    output:
    tuple val(meta), path("${prefix}.consensus.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.consensus.bed", glob: false), optional: true, emit: bed
    tuple val(meta), path("${prefix}.consensus.calls.tsv", glob: false), optional: true, emit: site_calls
    tuple val(meta), path("${prefix}.consensus.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'consensus.tsv', bed: 'consensus.bed', site_calls: 'consensus.calls.tsv', notes: 'consensus.notes.json'], [:])
    """
    ${scriptsOnPath()}
    consensus.py \\
        ${given('--enhancers', enhancers)} \\
        ${given('--sample', sample)} \\
        ${given('--genome', genome)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${sheet('calls', calls_files, calls_file_rows, [:])} \\
        ${given('--states', states)} \\
        ${given('--annotation', annotation)} \\
        ${given('--dmrs', dmrs)} \\
        ${given('--blacklist', blacklist)} \\
        ${given('--sites', sites)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'consensus.tsv', bed: 'consensus.bed', site_calls: 'consensus.calls.tsv', notes: 'consensus.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    sheet('calls', calls_files, calls_file_rows, [:])
    """
    ${touched(outputs, [:])}
    """
}
