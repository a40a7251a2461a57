// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Count each library's fragments in regions, or measure its methylation there.
process COUNT_REGIONS {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry ?: 'localhost'}/enhound-count-regions:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(regions, stageAs: 'regions/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows), val(mark), path(genome, stageAs: 'genome/?/*'), path(control_files, stageAs: 'controls/?/*'), val(control_file_rows)

    output:
    tuple val(meta), path("${prefix}.counts.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.design.tsv", glob: false), optional: true, emit: design
    tuple val(meta), path("${prefix}.count-regions.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'counts.tsv', design: 'design.tsv', notes: 'count-regions.notes.json'], [:])
    """
    ${scriptsOnPath()}
    count_regions.py \\
        ${given('--regions', regions)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--mark', mark)} \\
        ${given('--genome', genome)} \\
        ${sheet('controls', control_files, control_file_rows, [sample: meta.id])} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'counts.tsv', design: 'design.tsv', notes: 'count-regions.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    sheet('controls', control_files, control_file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
