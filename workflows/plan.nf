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
    def sheets = [options.input, options.evidence].collect { sheet -> sheet ? file(sheet, glob: false, checkIfExists: true) : [] }
    def models = [options.model, options.gep_model ?: options.gepModel].collect { model -> fileIfAny(model) }

    LIST_FILES([[id: 'sheets'], textFile(launch)] + sheets)
    def listing = LIST_FILES.out.output.map { _meta, path -> path }
    INSPECT_FILE(
        listing.flatMap { path -> readJson(path).files }.map { job -> [job.meta, fileIfAny(job.location), job.role, job.location] }
    )
    def inspections = INSPECT_FILE.out.output.map { _meta, path -> path }.toSortedList()
    PLAN_JOBS(inspections.map { paths -> [[id: 'cohort'], paths] }.combine(listing).map { first -> first + models })
    def plan = PLAN_JOBS.out.output.map { _meta, path -> readJson(path) }
    plan.subscribe { made -> made.announcement.each { line -> log.info(line) } }

    emit:
    jobs  = plan.map { made -> made.jobs } // [job, ...]
    files = plan.flatMap { made ->         // [name, path]
        made.sources.collect { location -> [location, file(location, glob: false)] } + made.texts.collect { name, text -> [name, textFile(text)] }
    }
}
