// Check the pipeline's parameters and list its files.
// The three planning processes have no stub: a stub run needs the real plan.
process LIST_FILES {
    label 'process_planning'
    container "${params.registry}/enhound-list-files:${params.image_tag}"

    input:
    path launch, stageAs: 'launch.json'
    path samplesheet, stageAs: 'samplesheet'
    path evidence, stageAs: 'evidence'

    output:
    path 'listing.json'

    script:
    """
    list_files.py --launch launch.json --samplesheet samplesheet ${evidence ? '--evidence-sheet evidence' : ''} --output listing.json
    """
}
