// Written by `make generate`. Edit the step, not this file.
include { given ; scriptsOnPath ; sheet ; touched ; wanted ; written } from '../arguments'

// Rank one sample's enhancers, from its peaks and any calls of REPTILE and GEP.
process COMBINE {
    tag "${meta.id}"
    label 'process_low'
    container "${task.ext.registry ?: 'localhost'}/enhound-combine:${task.ext.image_tag ?: '0.2.0'}"

    input:
    tuple val(meta), path(genome, stageAs: 'genome/?/*'), path(reptile, stageAs: 'reptile/?/*'), path(gep, stageAs: 'gep/?/*'), path(files, stageAs: 'input/?/*'), val(file_rows), path(annotation, stageAs: 'annotation/?/*'), path(dmrs, stageAs: 'dmrs/?/*'), path(blacklist, stageAs: 'blacklist/?/*'), path(gep_model, stageAs: 'gep_model/?/*')

    output:
    tuple val(meta), path("${prefix}.enhancers.bed", glob: false), optional: true, emit: output
    tuple val(meta), path("${prefix}.combined.tsv", glob: false), optional: true, emit: table
    tuple val(meta), path("${prefix}.promoter_proximal.bed", glob: false), optional: true, emit: promoter_proximal
    tuple val(meta), path("${prefix}.states.bed", glob: false), optional: true, emit: states
    tuple val(meta), path("${prefix}.combine.notes.json", glob: false), optional: true, emit: notes
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'enhancers.bed', table: 'combined.tsv', promoter_proximal: 'promoter_proximal.bed', states: 'states.bed', notes: 'combine.notes.json'], [:])
    """
    ${scriptsOnPath()}
    combine.py \\
        ${given('--genome', genome)} \\
        ${given('--reptile', reptile)} \\
        ${given('--gep', gep)} \\
        ${sheet('input', files, file_rows, [sample: meta.id])} \\
        ${given('--annotation', annotation)} \\
        ${given('--dmrs', dmrs)} \\
        ${given('--blacklist', blacklist)} \\
        ${given('--gep-model', gep_model)} \\
        ${written(outputs)} \\
        --threads ${task.cpus} \\
        ${task.ext.options ?: ''} \\
        ${task.ext.args ?: ''}
    """

    stub:
    prefix = task.ext.prefix ?: meta.id
    def outputs = wanted(task.ext.outputs, prefix, [output: 'enhancers.bed', table: 'combined.tsv', promoter_proximal: 'promoter_proximal.bed', states: 'states.bed', notes: 'combine.notes.json'], [:])
    sheet('input', files, file_rows, [sample: meta.id])
    """
    ${touched(outputs, [:])}
    """
}
