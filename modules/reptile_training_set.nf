// Label regions from EP300 peaks and an annotation.
process REPTILE_TRAINING_SET {
    tag "${job.tag}"
    label 'process_low'
    container "${params.registry}/enhound-reptile-training-set:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    tuple val(job), path('out/*', arity: '1..*'), emit: made
    tuple val(task.process), eval('enhound --version'), topic: versions

    script:
    """
    reptile_training_set.py ${job.arguments} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir out
    touch ${job.outputs.keySet().join(' ')}
    """
}
