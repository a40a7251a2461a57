// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Call enhancers across the genome from bigWigs of methylation and ChIP signal.
process REPTILE_PREDICT {
    tag "${meta.id}"
    label 'process_high'
    container "${task.ext.registry ?: 'localhost'}/enhound-reptile-predict:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(files, stageAs: 'input/?/*'), val(file_rows), val(sample), path(dmrs, stageAs: 'dmrs/?/*'), path(model, stageAs: 'model/?/*'), path(genome, stageAs: 'genome/?/*'), path(blacklist, stageAs: 'blacklist/?/*'), path(references_file, stageAs: 'references_file/?/*')

    output:
    tuple val(meta), path("${prefix}.reptile.bed", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.reptile_scores.bw", glob: false), optional: true, emit: scores
    tuple val(meta), path("${prefix}.reptile-predict.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'reptile.bed', scores: 'reptile_scores.bw', notes: 'reptile-predict.notes.json'], [:])
    """
    ${scriptsOnPath()}
    reptile_predict.py \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--sample', sample)} \\
        ${given('--dmrs', dmrs)} \\
        ${given('--model', model)} \\
        ${given('--genome', genome)} \\
        ${given('--blacklist', blacklist)} \\
        ${given('--references-file', references_file)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'reptile.bed', scores: 'reptile_scores.bw', notes: 'reptile-predict.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
