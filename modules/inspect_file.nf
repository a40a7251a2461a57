// Identify one file and take its checksum.
process INSPECT_FILE {
    tag "${job.tag}"
    label 'process_planning'
    container "${params.registry}/enhound-inspect-file:${params.image_tag}"

    input:
    tuple val(job), path(files, stageAs: 'in/?')

    output:
    path 'findings.json'

    script:
    """
    inspect_file.py in/1 ${job.arguments} --output findings.json
    """
}
