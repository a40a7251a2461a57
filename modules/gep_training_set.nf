// Tabulate known enhancers and matched negatives.
process GEP_TRAINING_SET {
    tag "${job.tag}"
    label 'process_low'
    container "${params.registry}/enhound-gep-training-set:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    tuple val(job), path('out/*', arity: '1..*'), emit: made
    tuple val(task.process), eval('enhound --version'), topic: versions

    script:
    """
    gep_training_set.py ${job.arguments} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir out
    touch ${job.outputs.keySet().join(' ')}
    """
}
