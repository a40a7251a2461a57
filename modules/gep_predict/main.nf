// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Score windows or given regions from one sample's peaks; above 0.5 is an enhancer.
process GEP_PREDICT {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-gep-predict:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(files, stageAs: 'input/?/*'), val(file_rows), path(genome, stageAs: 'genome/?/*'), path(annotation, stageAs: 'annotation/?/*'), path(regions, stageAs: 'regions/?/*'), path(model, stageAs: 'model/?/*'), path(blacklist, stageAs: 'blacklist/?/*')

    output:
    tuple val(meta), path("${prefix}.gep.tsv", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.gep.bed", glob: false), optional: true, emit: calls
    tuple val(meta), path("${prefix}.gep-predict.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'gep.tsv', calls: 'gep.bed', notes: 'gep-predict.notes.json'], [:])
    """
    ${scriptsOnPath()}
    gep_predict.py \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--genome', genome)} \\
        ${given('--annotation', annotation)} \\
        ${given('--regions', regions)} \\
        ${given('--model', model)} \\
        ${given('--blacklist', blacklist)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'gep.tsv', calls: 'gep.bed', notes: 'gep-predict.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
