// Test calls for variants, motifs, overlaps and expression.
process ENRICH {
    tag "${job.tag}"
    label 'process_medium'
    container "${params.registry}/enhound-enrich:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    tuple val(job), path('out/*', arity: '1..*'), emit: made
    tuple val(task.process), eval('enhound --version'), topic: versions

    script:
    """
    enrich.py ${job.arguments} --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    mkdir out
    touch ${job.outputs.keySet().join(' ')}
    """
}
