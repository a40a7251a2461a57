// ChIP and control reads to a bigWig of log2 fold change.
process CHIP_FOLD_CHANGE {
    tag "${job.tag}"
    label 'process_medium'
    container "${params.registry}/enhound-chip-fold-change:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    tuple val(job), path('out/*', arity: '1..*'), emit: made
    tuple val(task.process), eval('enhound --version'), topic: versions

    script:
    """
    chip_fold_change.py ${job.arguments} --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir out
    touch ${job.outputs.keySet().join(' ')}
    """
}
