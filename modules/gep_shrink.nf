// Shrink and cluster positive windows into enhancers.
process GEP_SHRINK {
    tag "${job.tag}"
    label 'process_low'
    container "${params.registry}/enhound-gep-shrink:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    tuple val(job), path('out/*', arity: '1..*'), emit: made
    tuple val(task.process), eval('enhound --version'), topic: versions

    script:
    """
    gep_shrink.py ${job.arguments} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir out
    touch ${job.outputs.keySet().join(' ')}
    """
}
