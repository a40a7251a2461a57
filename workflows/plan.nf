include { LIST_FILES   } from '../modules/list_files'
include { INSPECT_FILE } from '../modules/inspect_file'
include { PLAN_JOBS    } from '../modules/plan_jobs'
include { readJson ; textFile ; fileIfAny } from './files'

// Ask the library what to run. Each file is opened in a task of its own.
workflow PLAN {
    take:
    options // map of the options of `enhound run`, as text

    main:
    def launch = groovy.json.JsonOutput.toJson([params: options, folder: launchDir.toUriString()])
    def listing = LIST_FILES(
        textFile(launch),
        file(options.input, glob: false, checkIfExists: true),
        options.evidence ? file(options.evidence, glob: false, checkIfExists: true) : [],
    )
    def findings = INSPECT_FILE(
        listing.flatMap { path -> readJson(path).files }.map { job -> [job, fileIfAny(job.location)] }
    )
    def plan = PLAN_JOBS(
        listing,
        findings.toSortedList(),
        fileIfAny(options.model),
        fileIfAny(options.gep_model ?: options.gepModel),
    ).map { path -> readJson(path) }
    plan.subscribe { made -> made.announcement.each { line -> log.info(line) } }

    emit:
    jobs  = plan.flatMap { made -> made.jobs } // job
    files = plan.flatMap { made ->             // [name, path]
        made.sources.collect { location -> [location, file(location, glob: false)] } + made.texts.collect { name, text -> [name, textFile(text)] }
    }
}
