include { given } from '../modules/arguments'

// A sample's consecutive small steps in one task, since a task can cost more than they do.
process RUN_JOBS {
    tag "${meta.id}"
    label 'process_medium'
    container "${task.ext.registry}/enhound:${task.ext.image_tag}"

    input:
    tuple val(meta), path(files, stageAs: 'in/?/*'), path(jobs, stageAs: 'jobs.json')

    output:
    tuple val(meta), path('made/*'), optional: true, emit: made
    tuple val(task.process), val('enhound'), eval("${workflow.stubRun ? 'echo stub' : 'enhound --version | cut -c9-'}"), topic: versions
    tuple val(task.executor), val(task.container), topic: images

    script:
    """
    enhound run-jobs ${given(null, files)} --jobs jobs.json --outdir made --threads ${task.cpus} --retriable
    """

    stub:
    """
    mkdir made && cd made && touch ${given(null, meta.products.keySet())}
    """
}
