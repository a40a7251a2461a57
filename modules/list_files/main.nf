// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; wanted ; written } from '../arguments'

// Check a workflow's parameters and sheets, and list their files without opening any.
process LIST_FILES {
    tag "${meta.id}"
    label 'process_planning'
    container "${task.ext.registry ?: 'localhost'}/enhound-list-files:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(launch, stageAs: 'launch/?/*'), path(samplesheet, stageAs: 'samplesheet/?/*'), path(evidence_sheet, stageAs: 'evidence_sheet/?/*'), path(resources_record, stageAs: 'resources_record/?/*')

    output:
    tuple val(meta), path("${prefix}.listing.json", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.list-files.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'listing.json', notes: 'list-files.notes.json'], [:])
    """
    ${scriptsOnPath()}
    list_files.py \\
        ${given('--launch', launch)} \\
        ${given('--samplesheet', samplesheet)} \\
        ${given('--evidence-sheet', evidence_sheet)} \\
        ${given('--resources-record', resources_record)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    // A stub run needs the real plan.
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'listing.json', notes: 'list-files.notes.json'], [:])
    """
    ${scriptsOnPath()}
    list_files.py \\
        ${given('--launch', launch)} \\
        ${given('--samplesheet', samplesheet)} \\
        ${given('--evidence-sheet', evidence_sheet)} \\
        ${given('--resources-record', resources_record)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """
}
