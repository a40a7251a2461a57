// Join replicate DHS peaks into one list.
process MASTER_LIST {
    tag "${job.tag}"
    label 'process_low'
    container "${params.registry}/enhound-master-list:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    tuple val(job), path('out/*', arity: '1..*'), emit: made
    tuple val(task.process), eval('enhound --version'), topic: versions

    script:
    """
    master_list.py ${job.arguments} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir out
    touch ${job.outputs.keySet().join(' ')}
    """
}
