// Write the HTML report.
process REPORT {
    tag "${job.tag}"
    label 'process_medium'
    container "${params.registry}/enhound-report:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    // Files, not folders: publishing a folder would replace one that the user has there.
    tuple val(job), path('out/**', type: 'file', arity: '1..*'), emit: made
    tuple val(task.process), eval('enhound --version'), topic: versions

    script:
    """
    report.py ${job.arguments} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir out
    touch ${job.outputs.keySet().join(' ')}
    """
}
