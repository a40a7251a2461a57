// Fit a model to labelled regions.
process REPTILE_TRAIN {
    tag "${job.tag}"
    label 'process_medium'
    container "${params.registry}/enhound-reptile-train:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    tuple val(job), path('out/*', arity: '1..*'), emit: made
    tuple val(task.process), eval('enhound --version'), topic: versions

    script:
    """
    reptile_train.py ${job.arguments} --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir out
    touch ${job.outputs.keySet().join(' ')}
    """
}
