// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; wanted ; written } from '../arguments'

// Identify files and take their checksums.
process INSPECT_FILE {
    tag "${meta.id}"
    label 'process_planning'
    container "${task.ext.registry ?: 'localhost'}/enhound-inspect-file:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(copies, stageAs: 'copies/?/*'), path(batch, stageAs: 'batch/?/*')

    output:
    tuple val(meta), path("${prefix}.inspection.json", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.inspect-file.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'inspection.json', notes: 'inspect-file.notes.json'], [:])
    """
    ${scriptsOnPath()}
    inspect_file.py \\
        ${given(null, copies)} \\
        ${given('--batch', batch)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    // A stub run needs the real plan.
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'inspection.json', notes: 'inspect-file.notes.json'], [:])
    """
    ${scriptsOnPath()}
    inspect_file.py \\
        ${given(null, copies)} \\
        ${given('--batch', batch)} \\
        ${written(outputs)} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """
}
