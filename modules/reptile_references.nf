// Sum a cohort's tracks once, for all its samples.
process REPTILE_REFERENCES {
    tag "${job.tag}"
    label 'process_high'
    container "${params.registry}/enhound-reptile-references:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    tuple val(job), path('out/*', arity: '1..*'), emit: made
    tuple val(task.process), eval('enhound --version'), topic: versions

    script:
    """
    reptile_references.py ${job.arguments} --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir out
    touch ${job.outputs.keySet().join(' ')}
    """
}
