// Write run.json from a pipeline's plan and notes.
process RECORD_RUN {
    tag "${job.tag}"
    label 'process_low'
    container "${params.registry}/enhound-record-run:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    tuple val(job), path('out/*', arity: '1..*'), emit: made
    tuple val(task.process), eval('enhound --version'), topic: versions

    script:
    """
    record_run.py ${job.arguments} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir out
    touch ${job.outputs.keySet().join(' ')}
    """
}
