// Turn the inspected files into jobs.
process PLAN_JOBS {
    label 'process_planning'
    container "${params.registry}/enhound-plan-jobs:${params.image_tag}"

    input:
    path listing, stageAs: 'listing.json'
    path findings, stageAs: 'findings/?'
    path model, stageAs: 'reptile.model'
    path gep_model, stageAs: 'gep.model'

    output:
    path 'jobs.json'

    script:
    """
    plan_jobs.py findings/* --listing listing.json ${model ? '--model reptile.model' : ''} ${gep_model ? '--gep-model gep.model' : ''} --output jobs.json
    """
}
