// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Tabulate each bigWig's exact mean over each region, and over the DMRs inside them.
process REPTILE_FEATURES {
    tag "${meta.id}"
    label 'process_high'
    container "${task.ext.registry ?: 'localhost'}/enhound-reptile-features:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(files, stageAs: 'input/?/*'), val(file_rows), path(regions, stageAs: 'regions/?/*'), path(dmrs, stageAs: 'dmrs/?/*'), path(genome, stageAs: 'genome/?/*')

    output:
    tuple val(meta), path("${prefix}.features.regions.tsv", glob: false), optional: true, emit: regions
    tuple val(meta), path("${prefix}.features.dmrs.tsv", glob: false), optional: true, emit: dmrs
    tuple val(meta), path("${prefix}.features.background", glob: false), optional: true, emit: background
    tuple val(meta), path("${prefix}.reptile-features.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'features', notes: 'reptile-features.notes.json'], [output: ['regions.tsv', 'dmrs.tsv', 'background']])
    """
    ${scriptsOnPath()}
    reptile_features.py \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--regions', regions)} \\
        ${given('--dmrs', dmrs)} \\
        ${given('--genome', genome)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'features', notes: 'reptile-features.notes.json'], [output: ['regions.tsv', 'dmrs.tsv', 'background']])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [output: ['regions.tsv', 'dmrs.tsv', 'background']])}
    """
}
