// Merge both methods' calls into one list.
process COMBINE {
    tag "${job.tag}"
    label 'process_low'
    container "${params.registry}/enhound-combine:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    tuple val(job), path('out/*', arity: '1..*'), emit: made
    tuple val(task.process), eval('enhound --version'), topic: versions

    script:
    """
    combine.py ${job.arguments} --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir out
    touch ${job.outputs.keySet().join(' ')}
    """
}
