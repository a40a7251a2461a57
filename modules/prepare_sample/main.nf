// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Read a sample's peaks, bigWigs and evidence once, and leave out what failed.
process PREPARE_SAMPLE {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-prepare-sample:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(files, stageAs: 'input/?/*'), val(file_rows), path(derived_files, stageAs: 'derived/?/*'), val(derived_file_rows), path(evidence_files, stageAs: 'evidence/?/*'), val(evidence_file_rows), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.sample", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.signal", glob: false), optional: true, emit: signal
    tuple val(meta), path("${prefix}.evidence", glob: false), optional: true, emit: sites
    tuple val(meta), path("${prefix}.peaks.npz", glob: false), optional: true, emit: ranked_peaks
    tuple val(meta), path("${prefix}.prepare-sample.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'sample', signal: 'signal', sites: 'evidence', ranked_peaks: 'peaks.npz', notes: 'prepare-sample.notes.json'], [:])
    """
    ${scriptsOnPath()}
    prepare_sample.py \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${sheet('derived', derived_files, derived_file_rows, [sample: meta.id])} \\
        ${sheet('evidence', evidence_files, evidence_file_rows, [:])} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'sample', signal: 'signal', sites: 'evidence', ranked_peaks: 'peaks.npz', notes: 'prepare-sample.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    sheet('derived', derived_files, derived_file_rows, [sample: meta.id])
    sheet('evidence', evidence_files, evidence_file_rows, [:])
    """
    ${touched(outputs, [:])}
    """
}
